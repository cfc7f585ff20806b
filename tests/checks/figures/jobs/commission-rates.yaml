task: Work out each agent's commission for March, and the total.
sources:
  bookings.csv: |
    Date,Agent,Value (CHF)
    2025-03-03,Arvo,12480
    2025-03-08,Belka,8315
    2025-03-11,Arvo,6930
    2025-03-19,Corin,15770
    2025-03-27,Belka,4460
    2025-04-02,Corin,9120
  agents.csv: |
    Agent,Commission rate
    Arvo,6%
    Belka,7.5%
    Corin,5%
right: |
  # Commission for March 2025

  Commission comes to CHF 2,911.23 on bookings of CHF 47,955. Arvo earns CHF 1,164.60, Belka CHF 958.13 and Corin CHF 788.50.
slips:
  47,955: 57,075
  2,911.23: 3,367.23
  '788.50': 1,244.50
mendable: false
