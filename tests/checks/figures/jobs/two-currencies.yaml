task: Summarise the two contracts.
sources:
  a.md: |
    # Hosting

    Hosting costs USD 36,000 a year.
  b.md: |
    # Support

    Support costs EUR 36,000 a year.
right: |
  Hosting costs $36,000 a year and support €36,000.
slips:
  support €: support $
