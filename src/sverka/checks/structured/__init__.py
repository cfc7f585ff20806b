"""Checks of JSON and tables, field by field."""
