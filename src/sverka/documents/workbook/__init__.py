"""Workbooks: read, recalculate and edit."""
