task: 'Erstellen Sie eine Übersicht für den Beirat: Umsatz, Ergebnis, Eigenkapitalquote 2025.'
sources:
  abschluss.md: |
    # Jahresabschluss 2025

    Alle Beträge in TEUR

    | Position | 2025 | 2024 |
    |---|---|---|
    | Umsatzerlöse | 31.460 | 28.905 |
    | Materialaufwand | 12.118 | 11.370 |
    | Personalaufwand | 9.842 | 9.215 |
    | Abschreibungen | 2.076 | 1.988 |
    | Betriebsergebnis | 2.731 | 2.140 |
    | Jahresüberschuss | 1.693 | 1.287 |
    | Eigenkapital | 8.955 | 7.262 |
    | Bankverbindlichkeiten | 7.400 | 8.150 |
    | Liquide Mittel | 1.912 | 1.344 |
    | Bilanzsumme | 23.780 | 22.410 |
right: |
  # Kennzahlen 2025

  Der Umsatz stieg um 8,8 % auf 31,46 Mio. €. Der Jahresüberschuss betrug 1,69 Mio. € (Vorjahr: 1,29 Mio. €).

  Das EBITDA lag bei 4.807 T€, die EBITDA-Marge bei 15,3 %. Die Eigenkapitalquote verbesserte sich von 32,4 % auf 37,7 %.

  Die Nettoverschuldung beträgt 5,49 Mio. €, das 1,1-Fache des EBITDA.
slips:
  31,46 Mio. €: 31,46 Tsd. €
