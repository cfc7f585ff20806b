"""Which model to suggest to someone who has named none. Nothing is contacted."""

import os
import shutil

KEYS = {
    "ANTHROPIC_API_KEY": ("anthropic", "anthropic:claude-sonnet-5-5"),
    "OPENAI_API_KEY": ("openai", "openai:gpt-6.1-sol"),
}
AGENTS = ("claude", "codex", "gemini")


def likeliest_model() -> str:
    """A value for --model that works on this machine. `host` needs nothing but a coding agent."""
    from importlib.util import find_spec

    for variable, (library, model) in KEYS.items():
        if os.environ.get(variable) and find_spec(library):
            return model
    return next((f"cli:{agent}" for agent in AGENTS if shutil.which(agent)), "host")
