task: Compare the two offers.
sources:
  offer_alfa.md: |
    # Offer from Alfa

    The annual licence fee is $48,000. Setup costs $6,500.
  offer_beta.md: |
    # Proposal from Beta

    The annual licence fee is $52,400. Setup costs $2,900.
right: |
  Alfa's annual licence fee is $48,000, plus $6,500 for setup.

  Beta's annual licence fee is $52,400, plus $2,900 for setup.
slips:
  $52,400: $54,200
