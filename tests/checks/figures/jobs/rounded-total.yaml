task: List the grants in millions.
sources:
  g.csv: |
    Fund,Grant (USD)
    A,1449000
    B,2449000
    C,3449000
    Total,7347000
right: |
  | Fund | Grant ($M) |
  |---|---|
  | A | 1.4 |
  | B | 2.4 |
  | C | 3.4 |
  | Total | 7.3 |
slips:
  '7.3': '7.9'
