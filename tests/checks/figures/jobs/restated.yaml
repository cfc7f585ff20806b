task: Give the growth in turnover in 2025.
sources:
  annual_2024.md: |
    # Annual report 2024

    | EUR thousand | 2024 | 2023 |
    |---|---|---|
    | Turnover | 15,820 | 14,905 |
  annual_2025.md: |
    # Annual report 2025

    | EUR thousand | 2025 | 2024 (restated) |
    |---|---|---|
    | Turnover | 16,940 | 15,310 |
right: |
  Turnover rose by 10.6% to €16.94 million in 2025, from €15.31 million in 2024.
slips:
  10.6%: 7.1%
  '15.31': '15.82'
