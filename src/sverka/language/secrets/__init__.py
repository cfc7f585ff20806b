"""Find the secrets in a text, and mask them.

A mask is as long as what it hides, so every position in a masked text holds in the real one too.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from sverka.language.secrets.credentials import labelled_values, logins
from sverka.language.secrets.keys import private_keys, provider_keys
from sverka.language.secrets.labels import MASK

MASKS = re.compile(rf"\[secret{MASK}+\]|{MASK}+")
PASSWORD, KEY, PRIVATE_KEY, LOGIN = "password", "key or token", "private key", "login in a URL"
_PROGRAMS = (
    ".py .pyi .js .jsx .mjs .cjs .ts .tsx .vue .svelte .go .rs .java .kt .scala .rb .php .c .h"
    " .cc .cpp .hpp .cs .swift .m .dart .ex .exs .lua .pl .r .jl .sql .tf .patch .diff"
)


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


def is_program(name: str) -> bool:
    """Whether a file of this name is source code, where a bare word is a variable."""
    return PurePosixPath(name).suffix.lower() in _PROGRAMS.split()


def find_secrets(text: str, *, is_code: bool = True) -> list[Secret]:
    """The secrets in order. Unless `is_code` is off, `password = word` is left alone."""
    found = [Secret(*span, PRIVATE_KEY) for span in private_keys(text)]
    found += [Secret(*span, KEY) for span in provider_keys(text)]
    found += [Secret(*span, LOGIN) for span in logins(text)]
    found += [Secret(*span, kind_of(label)) for span, label in labelled_values(text, is_code)]
    return merged(found)


def kind_of(label: str) -> str:
    return PASSWORD if label == "password" else KEY


def merged(secrets: Iterable[Secret]) -> list[Secret]:
    """In order, with those that overlap made one."""
    apart: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if apart and secret.start < apart[-1].end:
            apart[-1] = apart[-1]._replace(end=max(secret.end, apart[-1].end))
        else:
            apart.append(secret)
    return apart


def numbered(text: str, secrets: Iterable[Secret]) -> Iterator[tuple[int, Secret]]:
    """Each of these secrets, which are in order, after the number of its line."""
    line, at = 1, 0
    for secret in secrets:
        line, at = line + text.count("\n", at, secret.start), secret.start
        yield line, secret


def covered(text: str, secrets: Iterable[Secret]) -> str:
    """`text` with a mask over each of these secrets, which are in order. Line ends stay."""
    parts, at = [], 0
    for start, end, _ in secrets:
        parts += [text[at:start], re.sub(r"[^\r\n]+", _mask, text[start:end])]
        at = end
    return "".join([*parts, text[at:]])


def restored(new: str, shown: str, real: str) -> str | None:
    """`new`, a rewording of the masked `shown`, with each secret of `real` back under its mask.

    None if a mask in it is cut, or could stand for either of two secrets.
    """
    behind: dict[str, list[str]] = {}
    for mask in MASKS.finditer(shown):
        behind.setdefault(mask[0], []).append(real[mask.start() : mask.end()])
    masks = [mask for mask in MASKS.findall(new) if mask in behind or has_mask(mask)]
    for mask in set(masks):
        if len(set(behind.get(mask, ()))) == 1:
            behind[mask] *= masks.count(mask)
        elif len(behind.get(mask, ())) != masks.count(mask):
            return None
    return MASKS.sub(lambda mask: behind[mask[0]].pop(0) if mask[0] in masks else mask[0], new)


def has_mask(text: str) -> bool:
    """Whether a mask stands in it. Fewer than four dots are a list's bullets."""
    return MASK * 4 in text or f"[secret{MASK}" in text


def _mask(secret: re.Match[str]) -> str:
    room = len(secret[0]) - len("[secret]")
    return f"[secret{MASK * room}]" if room > 0 else MASK * len(secret[0])
