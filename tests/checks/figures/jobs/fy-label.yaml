task: Report revenue for FY2025.
sources:
  r.csv: |
    Year,Revenue (AUD)
    FY2024,8420000
    FY2025,9135000
  n.md: |
    Our financial year ends on 30 June.
right: |
  Revenue in 2024/25 was $9.14 million, up 8.5% from $8.42 million in 2023/24.
slips:
  $9.14: $9.41
