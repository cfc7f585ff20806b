"""Formats that are text underneath: Markdown, code, CSV, JSON, HTML, mail and patches."""
