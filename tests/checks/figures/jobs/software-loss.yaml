task: Summarise the 2025 results for investors.
sources:
  results.md: |
    # Results

    (in thousands of US dollars)

    | | 2025 | 2024 |
    |---|---|---|
    | Revenue | 18,742 | 14,306 |
    | Gross profit | 13,869 | 10,157 |
    | Operating income | (2,418) | (3,905) |
    | Cash | 21,530 | 9,874 |
right: |
  # 2025 results

  Revenue grew 31% to $18.7 million. Gross margin rose 3.0 percentage points to 74.0%.

  | $ million | 2025 | 2024 |
  |---|---|---|
  | Operating income | -2.4 | -3.9 |
  | Cash | 21.5 | 9.9 |
slips:
  3.0 percentage points: 3.0%
  '| -2.4': '| 2.4'
  $18.7 million: $18.7 billion
