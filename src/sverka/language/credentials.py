"""Passwords and keys that only their label gives away: `password = "..."`, or a column of them."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from sverka.language.keys import Span

Label = Literal["password", "key", "maybe"]
"""`maybe` is a word such as "token", which has other meanings: its value must look random."""

MASK = "•"
_PASSWORD = (
    r"pass(?:word|wd|phrase|code|wort)s?(?:[ _-]?(?:hash|\d))?|pwd|(?<=[_.])pass|(?<=_)pw"
    r"|kennwort|mot de passe|contraseña|senha|wachtwoord|пароль|密码|密碼|パスワード"
)
_KEY = (
    r"(?:api|access|secret|private|account|auth|app|encryption|signing|master|subscription)"
    r"[ _-]?key|(?:client|api|app|consumer|jwt|webhook|signing|session|totp)[ _-]?secret"
    r"|(?:api|access|auth|refresh|bearer|bot|session)[ _-]?token"
)
_LABEL = re.compile(
    rf"(?:(?P<password>{_PASSWORD})|(?P<key>{_KEY})"
    r"|(?P<maybe>secret|token|credentials?|auth|totp|(?<=[?&])(?:sig|signature|key)))\Z",
    re.IGNORECASE,
)
# Every label holds one of these. Finding them is many times quicker than running a pattern.
_STEMS = ("pass", "pw", "key", "secret", "token", "credential", "auth", "totp", "sig")
_STEMS += ("kennwort", "contrase", "senha", "wachtwoord", "bearer")
_WIDE_STEMS = ("пароль", "Пароль", "ПАРОЛЬ", "密码", "密碼", "パスワード")
_REST_OF_LABEL = re.compile(r"[^\W_]{0,12}(?:[_-]hash)?", re.IGNORECASE)
_ASSIGNED = re.compile(
    r"""(?:\\?["'`]\]?|\*\*)?(?:: ?(?:str|string|String)(?= ?=))?[ \t]{0,40}"""
    r"""(?P<sign>:=|=>|=(?!=)|:(?!:)|：|(?<=\w)>|(?<=["']),(?= ?["'][^"'\n]{1,200}["']\))"""
    r"""|(?<=") value=|(?<= )(?:is|was)\b:?|(?<= )(?=["']))(?:\*\* )?[ \t]{0,40}"""
    r"""(?:[bru]?(?P<quote>\\?["'`])(?P<quoted>(?:(?!(?P=quote))(?:\\.|.)){1,2000}+)(?P=quote)"""
    r"""|[“‘«](?P<curly>[^”’»\n]{1,200})[”’»]|(?P<bare>[^\s"'`<]{1,2000}))"""
)
_HEADER = re.compile(
    r"""(?:bearer|authorization["']?\]? ?[:=,] ?["']?(?:basic|token)) ([\w+/=.~-]{12,})""", re.I
)
_LOGIN = re.compile(
    r"://(?P<user>[^\s/:@\"'<>]{0,200})(?::(?P<word>[^\s/\"'<>]{1,300}))?@(?=[\w\[])"
)
_NOT_A_VALUE = re.compile(
    r"(?:\$\{.*|\$\(.*|\$[A-Za-z_]+|\{\{.*|#?\{[\w.\[\]'\"]*\}|<.*>|\[[A-Za-z _-]*\]|%\(?\w*\)?[s%]"
    r"|\W+|x+|(?:~|\.{0,2})/[a-z_.-]+/[\w./-]*|https?://[^@]*|yes|no|n/?a|none|null|nil|true|false"
    r"|required|optional|enabled|disabled|unknown|redacted|hidden|str|string|text|tbd)",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"[!&*@$]?[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)*[(\[].*|[A-Za-z_]+(?:\.\w+)+"
)
_NAME = re.compile(r"[^\W\d]+(?:[.'’/-][^\W\d]+)*")
_VARIABLE = re.compile(r"[a-z_]+\d|\w+_\w+|\W.*")
_PROSE = re.compile(r"[\d-]+[a-z-]*|[A-Z]+-?\d+|[^\W\d]+\W")
_FIGURE = re.compile(r"[-+−(]?[$€£¥]?\d[\d ,.:/T-]*(?:%|[kKmM]|bn)?\)?")
_MIXED = re.compile(r"(?=.*\d)(?=.*[A-Za-z])(?!0x[\da-fA-F]{40}$)\S+")
_LINE_ENDS = re.compile(r"[ \t]*(?:[\r\n;|<]|#|\Z)")
_FIELD = r'( *"(?:[^"]++|"")*+" *|[^{0}\r\n]*)({0}?)'
_SHORTEST, _SHORTEST_RANDOM, _LONGEST_LABEL = 4, 16, 40


def label_of(words: str) -> Label | None:
    """What a heading or a field's name says that its values are."""
    words = re.sub(r"\s*\([^()]*\)$", "", words).strip(" :*\"'`") if len(words) < 80 else ""
    found = _LABEL.search(words) if len(words) <= _LONGEST_LABEL else None
    return found.lastgroup if found else None  # type: ignore[return-value]


def is_value(label: Label, value: str) -> bool:
    """Whether this, standing whole under or after such a label, is a secret."""
    if MASK in value or _NOT_A_VALUE.fullmatch(value):
        return False
    if label == "maybe":
        return len(value) >= _SHORTEST_RANDOM and bool(_MIXED.fullmatch(value))
    return label == "password" or (len(value) >= 8 and " " not in value)


def is_lone_value(label: Label, value: str) -> bool:
    """The same for one value, which may also be a count, or words about passwords."""
    is_about = not _MIXED.fullmatch(value) and re.search(
        "pass|пароль|secret$|key$|token$", value, re.I
    )
    is_about = is_about and (" " in value or label_of(value) or value.isupper())
    is_count = _FIGURE.fullmatch(value) and not (value.isdigit() and len(value) > _SHORTEST)
    return len(value) >= _SHORTEST and not is_about and not is_count and is_value(label, value)


def secret_column(heading: str, values: Sequence[str]) -> list[bool]:
    """Which of a column's values are secrets. Under "Forgot password", numbers are counts."""
    label = label_of(heading)
    is_exact = heading.lower().strip() in ("password", "passcode")
    figures = [v for v in values if _FIGURE.fullmatch(v) or _NOT_A_VALUE.fullmatch(v) or not v]
    are_codes = is_exact and all(len(v) >= _SHORTEST and v.isdigit() for v in figures)
    if label is None or (len(figures) == len(values) and not are_codes):
        return [False] * len(values)
    return [bool(value) and is_value(label, value) for value in values]


def label_ends(text: str) -> Iterator[tuple[int, int]]:
    """Where each word that may be a label has its stem, and where the word ends."""
    lower = text.encode("ascii", "replace").lower().decode()
    searches = [(lower, _STEMS), (text, () if text.isascii() else _WIDE_STEMS)]
    for haystack, stems in searches:
        for stem in stems:
            at = haystack.find(stem)
            while at >= 0:
                end = at + len(stem)
                rest = _REST_OF_LABEL.match(text, end) if stem.isascii() else None
                yield at, rest.end() if rest else end
                at = haystack.find(stem, end)


def labelled_values(text: str, is_code: bool) -> Iterator[tuple[Span, Label]]:
    """Values after a label or under one. In code, a word with no quotes is a variable."""
    for start, end in label_ends(text):
        if header := _HEADER.match(text, start):
            if not _NAME.fullmatch(header[1]) or re.search("[a-z][A-Z].*[a-z][A-Z]", header[1]):
                yield header.span(1), "key"
        elif label := _LABEL.search(text, max(start - 16, 0), end):
            kind: Label = label.lastgroup  # type: ignore[assignment]
            if assigned := _ASSIGNED.match(text, end):
                yield from ((span, kind) for span in _assigned(assigned, label, is_code))
            if not is_code:
                yield from ((span, kind) for span in _column_below(text, end))


def url_logins(text: str) -> Iterator[Span]:
    """The password in `scheme://user:password@host`, or a token that stands for both."""
    for login in _LOGIN.finditer(text) if "@" in text else ():
        if login["word"] and is_value("password", login["word"]):
            yield login.span("word")
        if is_value("maybe", login["user"]):
            yield login.span("user")


def _assigned(found: re.Match[str], label: re.Match[str], is_code: bool) -> Iterator[Span]:
    kind: Label = label.lastgroup  # type: ignore[assignment]
    text, sign = found.string, found["sign"]
    if not found["bare"]:
        group = "quoted" if found["quoted"] else "curly"
        # In `input("Password: ") + "x"` the quote after the label closes a string.
        closes = found[group][0] in " ),;+"
        is_loose = sign in ("", ",") and not _MIXED.fullmatch(found[group])
        if not closes and not is_loose and is_lone_value(kind, found[group]):
            yield found.span(group)
        return
    value, start = found["bare"], found.start("bare")
    if text[label.start() - 1 : label.start()] in ("?", "&") or re.search(r"&\w+=", value):
        value = value.partition("&")[0]
    value = re.split(r";(?=\w+[ =]|$)|\\n", value)[0].rstrip(".,)}")
    is_call = found["bare"].rstrip(",;").endswith((")", "]", "(", "["))
    if _CODE.fullmatch(value) and (is_code or is_call or not _MIXED.fullmatch(value)):
        return
    is_setting = sign == "=" and found.end("sign") == start and label[0].isupper()
    if _NAME.fullmatch(value):
        is_last = _LINE_ENDS.match(text, start + len(value)) and sign[:1] not in ("i", "w")
        if not is_last or (is_code and not is_setting):
            return
    elif sign[:1] in ("i", "w"):
        if _PROSE.fullmatch(value):
            return
    elif is_code and not is_setting and _VARIABLE.fullmatch(value):
        return
    if is_lone_value(kind, value):
        yield start, start + len(value)


def _column_below(text: str, end: int) -> Iterator[Span]:
    """The values under a heading that ends here, in a table that is written as lines of text."""
    reach = max(end - 2000, 0)
    start = text.rfind("\n", reach, end) + 1
    if (reach and not start) or text[max(start - 3, 0) : start].strip("\r").count(
        "\n"
    ) == 1 < start:
        return
    first = text[start : end + 2000].partition("\n")[0]
    delimiter = max("\t|;,", key=first.count)
    rows = _rows(text, start, delimiter)
    header = next(rows, [])
    column = next((n for n, (_, last) in enumerate(header) if last >= end), None)
    if column is None or len(header) < 2 or max(b - a for a, b in header) > _LONGEST_LABEL:
        return
    cells = []
    for row in rows:
        if len(row) != len(header):
            break
        cells.append(row[column])
    heading, values = text[slice(*header[column])], [text[a:b] for a, b in cells]
    yield from (c for c, hit in zip(cells, secret_column(heading, values), strict=True) if hit)


def _rows(text: str, at: int, delimiter: str) -> Iterator[list[Span]]:
    field = re.compile(_FIELD.format(re.escape(delimiter)))
    row: list[Span] = []
    while at <= len(text) and (found := field.match(text, at)):
        value = found[1].strip(' "')
        start = at + found[1].find(value)
        row.append((start, start + len(value)))
        at = found.end()
        if not found[2]:
            yield row
            row, at = [], at + (2 if text.startswith("\r\n", at) else 1)
