task: Give the order value in euros.
sources:
  order.md: |
    # Order

    The order value is USD 184,000.
  fx.md: |
    Use an exchange rate of 0.92 euros per dollar.
right: |
  The order value is €169,280 (USD 184,000 at 0.92).
slips:
  €169,280 (USD 184,000 at 0.92): €184,000
mendable: false
