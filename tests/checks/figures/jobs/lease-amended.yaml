task: Fassen Sie die geltenden Konditionen des Mietvertrags zusammen.
sources:
  mietvertrag.md: |
    # Mietvertrag

    ## § 3 Miete

    Die monatliche Grundmiete beträgt 8.400 €. Die Fläche beträgt 560 m².

    ## § 4 Kaution

    Die Kaution beträgt 25.200 €.
  nachtrag_1.md: |
    # Nachtrag Nr. 1 zum Mietvertrag

    Unterzeichnet am 12.03.2025.

    Die monatliche Grundmiete wird von 8.400 € auf 8.960 € erhöht.
right: |
  # Konditionen

  Die Grundmiete beträgt 8.960 € im Monat, also 107.520 € im Jahr oder 16,00 € je Quadratmeter bei 560 m².

  Die Kaution beträgt 25.200 €.
slips:
  8.960 €: 8.400 €
  107.520 €: 100.800 €
  16,00 €: 15,00 €
