task: How many units were sold in 2025?
sources:
  u.csv: |
    Quarter,Units sold,Cumulative units
    Q1 2025,4120,4120
    Q2 2025,4630,8750
    Q3 2025,3985,12735
    Q4 2025,5210,17945
right: |
  We sold 17,945 units in 2025.
slips:
  17,945: 43,550
mendable: false
