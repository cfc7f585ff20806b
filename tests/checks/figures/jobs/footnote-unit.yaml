task: Total the fuel used.
sources:
  fuel.csv: |
    Depot,Fuel,Unit
    Leeds,18400,litres
    Denver,2600,gallons
    Lyon,12950,litres
right: |
  The depots used 41,192 litres of fuel.
slips:
  41,192: 33,950
mendable: false
