"""One module per format: read a file, apply an edit."""
