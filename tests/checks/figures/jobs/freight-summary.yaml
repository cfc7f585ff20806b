task: What is the yearly cost of the courier runs?
sources:
  runs.csv: |
    Run,Trips per year,Distance (km)
    Lab,520,87
    Depot,260,143
    Clinic,780,31
  terms.md: |
    # Courier terms

    The charge is £1.46 per mile.
right: |
  The runs cover 66,238 miles a year and cost £96,708.
slips:
  66,238: 106,600
  96,708: 155,636
