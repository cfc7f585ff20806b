"""Finding, citing and computing over what files really hold."""
