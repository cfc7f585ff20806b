task: Give the headline figures of the project estimate.
sources:
  estimate_rev2.md: |
    # Bridge repair estimate

    Revision 2, 3 May 2025

    | Item | Cost (USD) |
    |---|---|
    | Deck | 1,284,000 |
    | Bearings | 356,500 |
    | Traffic control | 118,200 |
    | Total | 1,758,700 |
  estimate_rev3.md: |
    # Bridge repair estimate

    Revision 3, 21 May 2025

    | Item | Cost (USD) |
    |---|---|
    | Deck | 1,412,000 |
    | Bearings | 356,500 |
    | Traffic control | 131,900 |
    | Total | 1,900,400 |
right: |
  The repair will cost $1.90 million. The deck is $1.41 million, or 74% of that, and the bearings $356,500.
slips:
  $1.90: $1.76
  $1.41: $1.28
  74%: 73%
