task: Summarise 2025 revenue and operating cost.
sources:
  ledger.csv: |
    Line,2024,2025
    Revenue,8412,9127
    Operating cost,6930,7315
  README.txt: |
    About the export

    All figures in ledger.csv are in thousands of Swiss francs.
right: |
  Revenue was CHF 9.13 million and operating cost CHF 7,315,000 in 2025.
slips:
  9.13 million: 9.13 thousand
  7,315,000: 7,315
