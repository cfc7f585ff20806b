"""The simpler ways to use a model, which a protocol has to beat."""
