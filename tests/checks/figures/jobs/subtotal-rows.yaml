task: Total the energy use.
sources:
  energy.csv: |
    Site,Building,Use (MWh)
    A,Hall,1240
    A,Office,385
    A,Subtotal,1625
    B,Hall,2110
    B,Office,460
    B,Subtotal,2570
right: |
  The sites used 4,195 MWh, or 4.2 GWh.
slips:
  4,195: 8,390
  4.2 GWh: 8.4 GWh
mendable: false
