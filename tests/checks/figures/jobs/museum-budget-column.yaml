task: Write a note on actual spending against budget for 2025.
sources:
  spend.csv: |
    Spending 2025 (GBP)

    Area,Budget,Actual
    Exhibitions,412000,438650
    Conservation,186500,171220
    Education,97300,102480
    Security,143000,141905
right: |
  # Spending in 2025

  | Area | Actual (£) | Variance (£) |
  |---|---|---|
  | Exhibitions | 438,650 | 26,650 |
  | Conservation | 171,220 | -15,280 |
  | Education | 102,480 | 5,180 |
  | Security | 141,905 | -1,095 |
  | Total | 854,255 | 15,455 |

  Spending was £15,455, or 1.8%, above budget.
slips:
  '| 171,220': '| 186,500'
  854,255: 869,535
