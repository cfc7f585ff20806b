task: Report November sales.
sources:
  s.csv: |
    Month,Sales (EUR),Note
    October 2025,184200,
    November 2025,231750,"Includes a duplicate posting of 38,400; correct figure is 193,350"
    December 2025,205900,
right: |
  Sales in November 2025 were €193,350.
slips:
  193,350: 231,750
