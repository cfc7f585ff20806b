task: What is the approved marketing budget for 2026?
sources:
  proposal.md: |
    # Marketing proposal 2026

    We request a marketing budget of €480,000, including €120,000 for trade fairs.
  minutes.md: |
    # Board minutes, 12 November 2025

    The board did not accept the proposal in full. It approved a marketing budget of €415,000, including €90,000 for trade fairs.
right: |
  The marketing budget for 2026 is €415,000, including €90,000 for trade fairs.
slips:
  415,000: 480,000
  90,000: 120,000
