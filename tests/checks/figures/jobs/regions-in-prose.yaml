task: Write about regional sales in 2025.
sources:
  sales.csv: |
    Sales in thousands of euros

    Region,2023,2024,2025
    North,4120,4385,4871
    South,2960,3104,2987
    West,1875,2240,2719
    Total,8955,9729,10577
right: |
  # Sales in 2025

  North and West sold €4.87 million and €2.72 million respectively. Excluding North, sales were €5.71 million.

  Having reached €9.73 million in 2024, sales rose to €10.58 million. Two years ago they were only €8.96 million.

  South, unlike West, fell: €2.99 million against €3.10 million. West is now within €268 thousand of South.

  Since 2023 West has grown by 45%, from €1.88 million. In 2025 North passed its 2024 record of €4.39 million.

  If West keeps its pace, it could pass €3.3 million in 2026.
slips:
  €10.58 million: €10.85 million
