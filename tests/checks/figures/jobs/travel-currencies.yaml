task: Total the team's travel claims in euros, by traveller.
sources:
  claims.csv: |
    Claim,Traveller,Currency,Amount
    1,Ito,USD,1840.00
    2,Ito,EUR,612.40
    3,Novak,GBP,955.20
    4,Novak,EUR,1310.75
    5,Sand,USD,420.50
    6,Sand,GBP,1288.00
  rates.csv: |
    Currency,EUR per unit
    USD,0.92
    GBP,1.17
right: |
  # Travel claims

  Claims total €6,627.35: Ito €2,305.20, Novak €2,428.33 and Sand €1,893.82.
slips:
  6,627.35: 6,426.85
  2,305.20: 2,452.40
  2,428.33: 2,265.95
  1,893.82: 1,708.50
mendable: false
