task: What is the venue's capacity and price?
sources:
  brochure.md: |
    # Venue brochure

    The hall's capacity is 420 guests. The hire price is £6,800.
  quote.md: |
    # Quote

    The hire price is £6,800. Catering costs £41.50 per guest.
right: |
  The hall holds 420 guests and costs £6,800 to hire. Catering for a full hall would be £17,430.
slips:
  £6,800: $6,800
