"""Keep keys out of what a run stores. Providers and programs echo them in their errors."""

import os
import re

from sverka.documents.masking import masked

_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_LOGIN = re.compile(r"(?<=://)[^/\s@]+@")
SHORTEST = 8


def without_secrets(text: str, source: str = "") -> str:
    """A program's or a provider's words, less this process's keys and any other secret."""
    for name, value in os.environ.items():
        if len(value) >= SHORTEST and _NAME.search(name):
            text = text.replace(value, f"${name}")
    return masked(_LOGIN.sub("", text), source).encode(errors="replace").decode()
