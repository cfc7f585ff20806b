"""Split a result into claims, hide its figures, prove ties, correct, and keep the ties."""
