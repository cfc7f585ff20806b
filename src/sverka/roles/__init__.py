"""Playing one role: models, agent CLIs, the host, tools and budgets."""
