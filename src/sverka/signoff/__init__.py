"""`sverka open`: the page on which a person decides and signs."""
