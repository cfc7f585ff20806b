task: Report energy use at the Bristol site.
sources:
  bristol.md: |
    # Bristol site

    Annual electricity use was 1,840 MWh.
  derby.md: |
    # Derby site

    In all, annual electricity use was 2,115 MWh.
right: |
  At Bristol, annual electricity use was 1,840 MWh.
slips:
  1,840: 2,115
mendable: false
