"""Keep keys out of what a run stores. Providers and programs echo them in their errors."""

import os
import re

_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_LOGIN = re.compile(r"(?<=://)[^/\s@]+@")
SHORTEST = 8


def without_secrets(text: str) -> str:
    for name, value in os.environ.items():
        if len(value) >= SHORTEST and _NAME.search(name):
            text = text.replace(value, f"${name}")
    return _LOGIN.sub("", text).encode(errors="replace").decode()
