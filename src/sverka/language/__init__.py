"""Numbers, dates, words and secrets, as people write them in any language."""
