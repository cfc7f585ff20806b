task: State the cannery's revenue.
sources:
  results.md: |
    # Results

    Revenue was 7,418,200.
  export.csv: |
    Currency,NOK

    Batch,Tins,Price
    A1,41200,19
    A2,38150,23
right: |
  Revenue was NOK 7,418,200.
slips:
  NOK: EUR
mendable: false
