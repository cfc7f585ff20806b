from contextlib import contextmanager

import pytest
from support.providers import KEY, provider

from sverka.roles import pool


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(pool, "FIRST_PAUSE", 0.001)


@pytest.fixture
def serving(monkeypatch):
    @contextmanager
    def start(*script, **options):
        with provider(*script, **options) as wire:
            for name in ("OPENAI", "VLLM", "LLAMACPP"):
                monkeypatch.setenv(f"{name}_BASE_URL", f"{wire.url}/v1")
            for name in ("ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "OLLAMA_HOST"):
                monkeypatch.setenv(name, wire.url)
            for name in ("OPENAI", "ANTHROPIC", "GOOGLE", "AZURE_OPENAI"):
                monkeypatch.setenv(f"{name}_API_KEY", KEY)
            monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", f"{wire.url}/openai/v1")
            yield wire

    return start
