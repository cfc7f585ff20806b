task: Work out the volume bonus due from the supplier for 2025.
sources:
  purchases.csv: |
    Quarter,Purchases (GBP)
    Q1 2025,284300
    Q2 2025,311750
    Q3 2025,268900
    Q4 2025,402150
  agreement.md: |
    # Bonus terms

    No bonus is due on the first £500,000 of annual purchases. The bonus is 2% on purchases from £500,000 to £1,000,000, and 3.5% on purchases above £1,000,000.
right: |
  Purchases in 2025 were £1,267,100. The second band earns £10,000 and the £267,100 above it earns £9,348.50, so the bonus is £19,348.50.
slips:
  £1,267,100: £1,276,100
