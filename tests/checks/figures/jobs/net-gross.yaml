task: Nennen Sie den Nettoumsatz im März.
sources:
  kasse.csv: |
    Filiale;Umsatz brutto (EUR);USt (EUR);Umsatz netto (EUR)
    Nord;59500,00;9500,00;50000,00
    Süd;87465,00;13965,00;73500,00
    Gesamt;146965,00;23465,00;123500,00
right: |
  Der Nettoumsatz betrug 123.500 €.
slips:
  '123.500': '146.965'
