task: Report net spend by supplier for 2025.
sources:
  ap.csv: |
    Doc,Supplier,Type,Amount (EUR)
    D1,Altmann,Invoice,48200
    D2,Altmann,Credit note,3150
    D3,Borel,Invoice,27640
    D4,Borel,Invoice,13980
    D5,Borel,Credit note,2210
    D6,Castor,Invoice,35775
    D7,Castor,Invoice,8120
  readme.md: |
    Credit notes are exported as positive amounts and must be deducted from spend.
right: |
  Net spend was €128,355: Altmann €45,050, Borel €39,410 and Castor €43,895.
slips:
  128,355: 139,075
  45,050: 51,350
  39,410: 43,830
