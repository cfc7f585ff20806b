"""The four protocols, each with its prompts beside it."""
