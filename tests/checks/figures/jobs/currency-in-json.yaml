task: Report the 2025 ticket income.
sources:
  income.csv: |
    Venue,Income 2025
    Opera,2841500
    Studio,612300
    Total,3453800
  export_settings.json: '{"export": "income.csv", "currency": "NOK", "generated": "2026-01-12"}'
right: |
  Ticket income was NOK 3.45 million, of which the Opera took NOK 2.84 million.
slips:
  NOK: SEK
