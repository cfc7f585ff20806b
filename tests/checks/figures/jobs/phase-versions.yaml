task: Give the cost of both phases.
sources:
  plan_phase_1.md: |
    # Phase 1 plan

    The construction cost is €1,240,000.
  plan_phase_2_v2.md: |
    # Phase 2 plan

    Version 2

    The construction cost is €1,610,000.
right: |
  The construction cost of phase 1 is €1,240,000.

  The construction cost of phase 2 is €1,610,000.
slips:
  1,610,000: 1,160,000
