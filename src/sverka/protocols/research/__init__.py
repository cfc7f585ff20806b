"""A report of only those claims that survived a hostile check."""
