task: What did cleaning cost in the first half of 2025?
sources:
  hours.csv: |
    Month,Hours
    January 2025,410
    February 2025,388
    March 2025,425
    April 2025,402
    May 2025,431
    June 2025,397
  contract.md: |
    # Cleaning contract

    The hourly rate is £18.40.
  amendment_1.md: |
    # Amendment 1

    Signed 10 March 2025.

    With effect from 1 April 2025, the hourly rate increases from £18.40 to £19.25.
right: |
  In Q1 2025, 1,223 hours at £18.40 cost £22,503.20. In Q2 2025, 1,230 hours at £19.25 cost £23,677.50. The half year cost £46,180.70.
slips:
  £19.25: £18.40
  £23,677.50: £22,632.00
  £46,180.70: £45,135.20
mendable: false
