task: Report on bookings.
sources:
  b.csv: |
    Booking,Status,Value (EUR)
    B1,Confirmed,1240
    B2,Cancelled,860
    B3,Confirmed,2115
    B4,Confirmed,990
    B5,Cancelled,1430
right: |
  We took 5 bookings worth €6,635, of which €2,290 were later cancelled. That leaves €4,345.
slips:
  4,345: 4,435
mendable: false
