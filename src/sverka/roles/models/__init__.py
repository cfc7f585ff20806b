"""Whatever can play a role: a provider's model, Ollama, an agent CLI or a host agent."""
