task: Was kostet die Wartung pro Jahr?
sources:
  wartung_alt.md: |
    # Wartungsvertrag

    Stand: 01.02.2023

    Die Wartungspauschale beträgt 1.150 € pro Monat.
  wartung_neu.md: |
    # Wartungsvertrag

    Stand: 01.03.2025

    Die Wartungspauschale beträgt 1.290 € pro Monat.
right: |
  Die Wartung kostet 1.290 € pro Monat, also 15.480 € im Jahr.
slips:
  '1.290': '1.150'
  '15.480': '13.800'
