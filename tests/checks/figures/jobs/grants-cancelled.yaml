task: Report the grants awarded in 2025, in total and by programme. Exclude cancelled awards.
sources:
  awards.csv: |
    Award,Date,Programme,Status,Amount (USD)
    A-101,2025-01-14,Literacy,Paid,18400
    A-102,2025-02-03,Housing,Paid,42750
    A-103,2025-03-22,Literacy,Cancelled,12600
    A-104,2025-04-09,Health,Approved,27310
    A-105,2025-06-17,Housing,Paid,31980
    A-106,2025-08-01,Health,Paid,15240
    A-107,2025-09-26,Literacy,Approved,9875
    A-108,2025-11-12,Housing,Cancelled,20500
    A-109,2024-12-02,Health,Paid,11000
right: |
  # Grants in 2025

  We awarded $145,555 in 2025. Housing received $74,730 (51.3%), Health $42,550 (29.2%) and Literacy $28,275 (19.4%).
slips:
  $145,555: $178,655
  $74,730: $95,230
  51.3%: 53.3%
  29.2%: 23.8%
  $28,275: $40,875
  19.4%: 22.9%
