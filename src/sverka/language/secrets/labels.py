"""Words that name a secret, and what must stand with each of them to be one."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, cast

Label = Literal["password", "key", "word", "token"]
"""The last two have other meanings, so their value must mix letters and digits."""

MASK = "•"
_PASSWORD = (
    r"pass(?:word|wd|phrase|code|wort)s?|pwd|(?<=[_.])pass|(?<=_)pw|identified by"
    r"|kennwort|mot de passe|contraseña|senha|wachtwoord|пароль|密码|密碼|パスワード"
)
_KEY_KINDS = (
    *("api", "access", "secret", "private", "auth", "app"),
    *("encryption", "signing", "subscription"),
)
_KEY = (
    rf"(?:{'|'.join(_KEY_KINDS)}|(?-i:Account(?=Key)))[ _-]?key"
    r"|(?:client|api|app|consumer|jwt|webhook|signing|session|totp)[ _-]?secret"
    r"|(?:api|access|auth|refresh|bearer|bot|session)[ _-]?token"
)
_WHICH = r"(?:[ _-]?(?:hash|prod|production|staging|dev|test|live|old|new|\d{1,2}))?"
LABEL = re.compile(
    rf"(?:(?P<password>{_PASSWORD})|(?P<key>{_KEY})|(?P<word>secret|\bpass|\bpw)"
    rf"|(?P<token>token|credentials?|auth|totp|(?<=[?&])(?:sig|signature|key))){_WHICH}\Z",
    re.IGNORECASE,
)
# Every label holds one of these. Each starts with fixed letters, which makes it quick to find.
_STEMS = (
    r"pass(?=w|phrase|code|e?(?![a-z]))",
    r"pw(?=d|(?![a-z]))",
    "key(?:(?<![a-z]key)" + "".join(f"|(?<={kind}key)" for kind in (*_KEY_KINDS, "account")) + ")",
    r"auth(?=orization|(?![a-z]))",
    r"sig(?<=[?&]sig)",
    *("secret(?!ar)", "token", "credential", "totp", "bearer", "identified by"),
    *("kennwort", "contrase", "senha", "wachtwoord"),
)
_WIDE_STEMS = ("пароль", "Пароль", "ПАРОЛЬ", "密码", "密碼", "パスワード")
_REST = re.compile(r"[^\W_]{0,12}(?:[_-][^\W_]{1,10})?")
_PLACEHOLDER = re.compile(
    r"\$\{.*\}?|\$\([\w .-]*\)|\$[A-Z_]+|\$[a-z_]+|\{\{.*|#?\{[\w.\[\]'\"]*\}|<.*>|\[[A-Za-z _-]*\]"
    r"|%\(?\w*\)?[s%]|\W+|(?:~|\.{0,2})/[a-z_.-]+/[\w./-]*|https?://[^@]*"
    r"|(?i:x+|yes|no|n/?a|none|null|nil|true|false|required|optional|enabled|disabled|unknown"
    r"|redacted|hidden|str|string|text|tbd)"
)
_FIGURE = re.compile(r"[-+−(]?[$€£¥]?\d[\d ,.:/T-]*(?:%|[kKmM]|bn)?\)?|0x[\da-fA-F]{1,8}")
MIXED = re.compile(r"(?=.*\d)(?=.*[A-Za-z])(?!0x[\da-fA-F]{40}$)\S+")
"""Letters and digits with no space, other than a blockchain's public address."""
_SHORTEST: dict[Label, int] = {"password": 1, "key": 8, "word": 8, "token": 12}
_SHORTEST_ALONE, _LONGEST_LABEL = 4, 60


def label_of(words: str) -> Label | None:
    """What a heading or a field's name says that its values are."""
    if len(words) > _LONGEST_LABEL:
        return None
    found = LABEL.search(re.sub(r"\([^()]*\)$", "", words).strip(" :*\"'`"))
    return cast(Label, found.lastgroup) if found else None


def possible_labels(text: str) -> Iterator[tuple[int, int]]:
    """For each word that may be a label, where its stem starts and where the word ends."""
    lower = text.encode("ascii", "replace").lower().decode()
    for stem in _STEMS:
        for found in re.finditer(stem, lower):
            rest = _REST.match(text, found.end())
            yield found.start(), rest.end() if rest else found.end()
    for stem in () if text.isascii() else _WIDE_STEMS:
        yield from (found.span() for found in re.finditer(stem, text))


def is_value(label: Label, value: str) -> bool:
    """Whether this, standing whole under or after such a label, is a secret."""
    if len(value) < _SHORTEST[label] or MASK in value or _PLACEHOLDER.fullmatch(value):
        return False
    if label == "password":
        return True
    return " " not in value if label == "key" else bool(MIXED.fullmatch(value))


def is_lone_value(label: Label, value: str) -> bool:
    """The same for one value, which may also be a count, a variable, or words about passwords."""
    is_about = re.search("pass|пароль|secret$|key$|token$", value, re.IGNORECASE) and (
        " " in value or (not MIXED.fullmatch(value) and (label_of(value) or value.isupper()))
    )
    is_count = _FIGURE.fullmatch(value) and not (value.isdigit() and len(value) > _SHORTEST_ALONE)
    return len(value) >= _SHORTEST_ALONE and not (is_about or is_count) and is_value(label, value)


def secret_column(heading: str, values: Sequence[str]) -> list[bool]:
    """Which of a column's values are secrets. Under "Forgot password", numbers are counts."""
    label = label_of(heading)
    is_exact = heading.lower().strip() in ("password", "passcode")
    are_figures = all(not v or _FIGURE.fullmatch(v) or _PLACEHOLDER.fullmatch(v) for v in values)
    are_codes = is_exact and all(len(v) >= _SHORTEST_ALONE and v.isdigit() for v in values if v)
    if label is None or (are_figures and not are_codes):
        return [False] * len(values)
    return [is_value(label, value) for value in values]
