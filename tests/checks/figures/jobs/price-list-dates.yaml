task: Quote 250 licences at the current price.
sources:
  prices.csv: |
    Product,Price (USD),Valid from,Valid to
    Licence,184,2024-01-01,2024-12-31
    Licence,199,2025-01-01,2025-12-31
  request.md: |
    # Request of 14 May 2025

    The customer wants 250 licences.
right: |
  At $199 each, 250 licences cost $49,750.
slips:
  $199: $184
  49,750: 46,000
