"""Keys that their own shape gives away, with no label beside them.

Kingfisher's rules know some hundreds of providers. Loading them takes a moment, so they are asked
only about words that look random, which most documents do not have.
"""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_letters, digits
from typing import TYPE_CHECKING

from sverka.language.secrets.columns import Span

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner


_STRETCH = b"a" * 16
_CLASSES = bytes(97 if chr(n) in f"{ascii_letters}{digits}_+/" else 32 for n in range(256))
_HYPHENATED = ("xox", "sk-proj-", "sk-ant-", "glpat-", "AIza")
_HASH = r"(?:0x)?[0-9a-fA-F-]++"
HASH = re.compile(_HASH)
"""A number, a digest or a UUID. Only a label can make one a secret."""
_WORD = re.compile(rf"(?<![\w+/.:=~-])(?!{_HASH}(?![\w+/.:=~-]))[\w+/.:=~-]{{20,}}+", re.ASCII)
_RANDOM = re.compile(r"(?<![A-Za-z\d])(?=[A-Za-z]*+\d)(?=\d*+[A-Za-z])[A-Za-z\d]{16}")
# The library wants each key's exact length and checksum, which one that is cut short or wrapped
# over two lines fails. The commonest kinds are therefore known by their prefix too.
_PREFIXED = re.compile(
    r"(?:(?<![A-Za-z\d-])|(?<=\\n))(?:"
    r"(?:sk-(?:proj|ant|svcacct|admin|or)-|[sr]k_(?:live|test)_|github_pat_|glpat-|xox[abeprs]-"
    r"|AIza|ya29\.)[\w-]{16,}"
    r"|(?:sk-|gh[opsur]_|hf_|npm_|gsk_|whsec_)[A-Za-z\d]{20,}[\w-]*"
    r"|A[KS]IA[A-Z\d]{16}\b"
    r"|SG\.[\w-]{16,}\.[\w-]{16,}"
    r"|(?<!_)eyJ[\w-]{10,}+\.eyJ[\w-]{6,}+\.[\w-]+"
    r")",
    re.ASCII,
)
_BEGIN = re.compile(r"BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?[-–—]|Private-Lines: \d+")
_END = re.compile(r"[-–—] ?END |Private-MAC")
_BASE64 = re.compile(r"\\[nr]|([A-Za-z\d+/=]+)")
_LONGEST_KEY = 16_000
_FULL_LINE = 20


def provider_keys(text: str) -> Iterator[Span]:
    """Where the API keys and tokens of known providers stand."""
    has_stretch = _STRETCH in text.encode("ascii", "replace").translate(_CLASSES)
    if not has_stretch and not any(prefix in text for prefix in _HYPHENATED):
        return
    words = set(_WORD.findall(" ".join(word for word in text.split() if len(word) >= 20)))
    keys = {
        word: spans for word in words if (spans := [k.span() for k in _PREFIXED.finditer(word)])
    }
    unknown = [word for word in words if word not in keys and _RANDOM.search(word)]
    keys |= _known_to_library(unknown) if unknown else {}
    for word in _WORD.finditer(text) if keys else ():
        for start, end in keys.get(word[0], ()):
            yield word.start() + start, word.start() + end


def private_keys(text: str) -> Iterator[Span]:
    """Each line of each private key. Its BEGIN and END lines stay, to say what it was."""
    starts = [begin.end() for begin in _BEGIN.finditer(text)] if "BEGIN " in text else []
    starts = starts or ([b.end() for b in _BEGIN.finditer(text)] if "PuTTY-" in text else [])
    for start, following in zip(starts, [*starts[1:], len(text)], strict=False):
        limit = min(following, start + _LONGEST_KEY)
        end = _END.search(text, start, limit)
        runs = [
            r.span() for r in _BASE64.finditer(text, start, end.start() if end else limit) if r[1]
        ]
        in_key = False
        for first, last in runs:
            is_full = last - first >= _FULL_LINE
            # A key's last line may be short.
            if is_full or (end and (in_key or len(runs) == 1) and (first, last) == runs[-1]):
                in_key = True
                yield first, last
            elif in_key and not end:
                break


def _known_to_library(words: list[str]) -> dict[str, list[Span]]:
    """Each word is shown alone, so that its neighbours cannot make an id pass for a key."""
    lines = [word.rstrip(".:") for word in words]
    found: dict[str, list[Span]] = {}
    for finding in _scanner().scan("\n".join(lines)):
        number, key = finding.location["line"] - 1, finding.secret
        if finding.visible and not HASH.fullmatch(key) and (start := lines[number].find(key)) >= 0:
            found.setdefault(words[number], []).append((start, start + len(key)))
    return found


@cache
def _scanner() -> "Scanner":
    """It only matches patterns. No key is ever tried against its provider."""
    from kingfisher_sdk import Scanner

    return Scanner(base64=False)
