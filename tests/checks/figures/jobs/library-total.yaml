task: List loans by branch, with the total.
sources:
  loans.csv: |
    Branch,Loans
    Central,48216
    Riverside,17934
    Hillside,12508
    Mobile,3377
right: |
  | Branch | Loans | Share |
  |---|---|---|
  | Central | 48,216 | 58.8% |
  | Riverside | 17,934 | 21.9% |
  | Hillside | 12,508 | 15.2% |
  | Mobile | 3,377 | 4.1% |
  | Total | 82,035 | 100% |
slips:
  82,035: 78,658
  15.2%: 12.5%
