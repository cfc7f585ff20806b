task: What is the gross margin?
sources:
  p.csv: |
    Line,2025 (USD)
    Revenue,842000
    Cost of sales,615400
    Gross profit,226600
right: |
  The gross margin is 26.9%.
slips:
  26.9%: 36.8%
mendable: false
