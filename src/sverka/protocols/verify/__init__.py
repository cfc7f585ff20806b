"""`verify` and `check`: pick the best rollout, correct it, and say what is left."""
