"""Checks of a workbook that rest on the structure of its formulas, and never on its labels."""
