"""A result as HTML, Markdown, SARIF or terminal text."""
