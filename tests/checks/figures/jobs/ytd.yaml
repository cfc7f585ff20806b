task: What were sales in the third quarter of 2025?
sources:
  sales.md: |
    # Interim report

    | USD thousand | Q3 2025 | Nine months 2025 |
    |---|---|---|
    | Sales | 4,612 | 13,208 |
    | Costs | 3,870 | 11,455 |
right: |
  Sales in the third quarter of 2025 were $4.61 million.
slips:
  $4.61: $13.21
