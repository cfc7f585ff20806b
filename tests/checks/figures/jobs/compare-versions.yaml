task: List what changed between version 1 and version 2 of the estimate.
sources:
  estimate_v1.csv: |
    Item,Cost (USD)
    Roof,41200
    Windows,18750
  estimate_v2.csv: |
    Item,Cost (USD)
    Roof,44900
    Windows,17300
right: |
  | Item | v1 | v2 | Change |
  |---|---|---|---|
  | Roof | $41,200 | $44,900 | $3,700 |
  | Windows | $18,750 | $17,300 | -$1,450 |

  The total went from $59,950 to $62,200.
slips:
  $3,700: $7,300
mendable: false
