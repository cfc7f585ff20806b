import pytest

from sverka.roles import pool


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(pool, "FIRST_PAUSE", 0.001)
