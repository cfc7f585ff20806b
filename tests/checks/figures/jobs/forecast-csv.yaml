task: Report actual output in 2025.
sources:
  plant.csv: |
    Line,Forecast 2025 (t),Actual 2025 (t)
    Kiln 1,48200,46915
    Kiln 2,39500,41270
right: |
  We made 88,185 t, against a forecast of 87,700 t.

  Kiln 1 made 46,915 t.
slips:
  46,915: 48,200
