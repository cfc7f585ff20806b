task: Summarise the price situation.
sources:
  prices.md: |
    # Steel prices

    The steel price was €610 per tonne in 2024.
  m.eml: |
    From: a@example.org
    To: b@example.org
    Date: Mon, 03 Nov 2025 09:00:00 +0000
    Subject: Market
    Content-Type: text/plain; charset=utf-8

    The steel price increased from €610 to €655 per tonne, the new market report says.
right: |
  Steel cost €610 per tonne in 2024 and now costs €655.
slips:
  €655: €565
mendable: false
