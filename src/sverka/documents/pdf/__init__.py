"""PDF: text, tables, OCR and pages as pictures."""
