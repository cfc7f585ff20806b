task: Report the group's revenue in 2025.
sources:
  group.md: |
    # Revenue 2025

    | Entity | Revenue (EUR thousand) |
    |---|---|
    | Parent | 12,480 |
    | Subsidiary | 5,315 |
    | Eliminations | (1,940) |
    | Group | 15,855 |
right: |
  Group revenue was €15.86 million.
slips:
  '15.86': '17.80'
