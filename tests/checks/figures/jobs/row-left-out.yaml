task: What is the total of the claims?
sources:
  c.csv: |
    Claim,Type,Amount (GBP)
    C1,Travel,1240
    C2,Hotel,2310
    C3,Travel,865
    C4,Meals,412
    C5,Hotel,1975
    C6,Meals,388
right: |
  The claims total £7,190.
slips:
  7,190: 6,802
mendable: false
