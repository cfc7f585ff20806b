"""Passwords and keys that only their place gives away: after a label, under one, or in a login."""

import re
from collections.abc import Iterator
from typing import cast

from sverka.language.secrets.columns import Span, columns_at
from sverka.language.secrets.labels import (
    LABEL,
    MIXED,
    Label,
    is_lone_value,
    is_value,
    possible_labels,
    secret_column,
)

_ASSIGNED = re.compile(
    r"""
    (?:\\?["'`]\]?|\*\*)?                                     # the label's own quote or bold
    (?::\ ?(?:str|string|String)(?=\ ?=))?                    # a declared type
    (?:
        (?P<sign>
            [ \t]{0,40}(?::=|=>|=(?!=)|:(?!:)|：)
          | ,?\s{1,40}["']?value["']?[:=]                     # name: PASSWORD, value: ...
        )(?:\*\*\ )?
      | (?P<tag>(?<=\w)>)
      | (?P<prose>(?:\ (?:for|of|to|on)\ [^\n:=,;]{1,60}?)?
            (?:\ (?:is|was)\b:?|:(?=\s))|\ [-–—](?=\ ))
      | (?P<gap>,(?=\ ?["'][^"'\n]{1,200}["']\))|(?=\s))      # an argument, or a mere space
    )
    [ \t]{0,40}(?P<wrap>\(?\r?\n[ \t]{0,40})?
    (?:
        [bru]?(?P<quote>\\?["'`])(?P<quoted>(?:(?!(?P=quote))(?:\\.|.)){1,2000}+)(?P=quote)
      | [“‘«](?P<curly>[^”’»\n]{1,200})[”’»]
      | (?P<bare>[^\s"'`<]{1,2000})
    )
    """,
    re.VERBOSE,
)
_HEADER = re.compile(
    r"""(?:bearer|authorization["']?\]? ?[:=,] ?["']?(?:basic|token)) ([\w+/=.~-]{12,})"""
    r"""|auth ?= ?\w*\(["'][^"'\n]{0,99}["'], ?["']([^"'\n]{4,99})["']""",
    re.IGNORECASE,
)
_CONSTANT = re.compile(
    r"""(?<=[A-Z]_)KEY["']? ?[:=] ?["']?((?=[\w+/=-]*[A-Za-z\d]{16})[\w+/=-]+)"""
)
_LOGIN = re.compile(r"://([^\s/:@\"'<>]{0,200})(?::([^\s/\"'<>]{1,300}))?@(?=[\w\[])")
_CURL = re.compile(r"""curl [^\n]{0,300}?(?<= )(?:-u|--user) ["']?([^\s:]{0,200}):([^\s"']+)""")
_CODE = re.compile(r"[!&*@$\\]?[A-Za-z_][\w\\]*(?:(?:\??\.|::|->)\w+)*[(\[].*|[A-Za-z_]+(?:\.\w+)+")
_WORD = re.compile(r"[^\W\d]+(?:[.'’/-][^\W\d]+)*")
_VARIABLE = re.compile(r"[a-z_]+\d|\w+_\w+|\W.*")
_TERM = re.compile(r"[\d-]+[a-z-]*|[A-Z]{1,4}-?\d+[a-z]?|.*[:=]|.{,5}")
_IS_LAST = re.compile(r"[ \t]*(?:[\r\n\x1f;|#]|\Z)|,? +\w+: ")
_REST_OF_LINE = re.compile(r"[^\r\n<]{1,200}(?<!\s)")
_OWN_LINE = re.compile(r"(?:\A|\n)[\w.]*\Z")


def labelled_values(text: str, is_code: bool) -> Iterator[tuple[Span, Label]]:
    """Values after a label or under one. In code, a word with no quotes is a variable."""
    for start, end in possible_labels(text):
        if header := _HEADER.match(text, start):
            value = header[1] or header[2]
            is_word = header[1] and _WORD.fullmatch(value) and value[1:].islower()
            if not is_word and is_value("password", value):
                yield header.span(header.lastindex or 1), "key"
        elif label := LABEL.search(text, max(start - 16, 0), end):
            kind = cast(Label, label.lastgroup)
            if (assigned := _ASSIGNED.match(text, end)) and (
                span := _value(assigned, label, is_code)
            ):
                yield span, kind
            for heading, cells in columns_at(text, end, is_code):
                hits = secret_column(heading, [text[first:last] for first, last in cells])
                yield from ((cell, kind) for cell, hit in zip(cells, hits, strict=True) if hit)
        elif (constant := _CONSTANT.match(text, start)) and is_value("token", constant[1]):
            yield constant.span(1), "key"


def logins(text: str) -> Iterator[Span]:
    """The password in `://user:password@host` or `curl -u`, or a token in the user's place."""
    for pattern, mark in ((_LOGIN, "@"), (_CURL, "curl ")):
        for login in pattern.finditer(text) if mark in text else ():
            if login[2] and is_value("password", login[2]):
                yield login.span(2)
            if len(login[1]) >= 20 and "%40" not in login[1] and is_value("token", login[1]):
                yield login.span(1)


def _value(found: re.Match[str], label: re.Match[str], is_code: bool) -> Span | None:
    kind = cast(Label, label.lastgroup)
    if found["bare"]:
        start, value = found.start("bare"), _bare(found, label, is_code)
    else:
        group = "quoted" if found["quoted"] else "curly"
        start, value = found.start(group), found[group]
        # In `input("Password: ") + "x"` the quote after the label closes a string.
        is_joined = found["gap"] is None or label[0].isupper() or MIXED.fullmatch(value)
        is_next_line = found["wrap"] and not (found["sign"] or "").endswith("=")
        if value[0] in " ),;+" or not is_joined or is_next_line or found["tag"]:
            return None
        kind = "key" if kind == "word" and label[0].lower() == "secret" else kind
    return (start, start + len(value)) if is_lone_value(kind, value) else None


def _bare(found: re.Match[str], label: re.Match[str], is_code: bool) -> str:
    """The value that starts with an unquoted word, or nothing if that is code or prose."""
    text, start, written = found.string, found.start("bare"), found["bare"]
    before = text[max(label.start() - 60, 0) : label.start()]
    rest = _REST_OF_LINE.match(text, start)
    if found["tag"]:
        return rest[0] if rest and text.startswith("</", rest.end()) else ""
    if before.endswith(("?", "&")):
        return written.partition("&")[0].rstrip(".,)")
    value = re.split(r";(?=\w+[ =]|$)|&(?=\w+=)|\\n", written)[0].rstrip(".,:)]}")
    is_call = written.rstrip(",;").endswith((")", "]", "(", "["))
    if _CODE.fullmatch(value) and (is_code or is_call or not MIXED.fullmatch(value)):
        return ""
    if found["sign"] is None or found["wrap"]:
        # Words alone join them, so the value must look like no word or technical term.
        is_loose = found["prose"] is None and (is_code or label.lastgroup != "password")
        is_loose = is_loose and not before.endswith("-")
        is_loose |= bool(found["wrap"] and not found["sign"] and not _OWN_LINE.search(before))
        return (
            value if MIXED.fullmatch(value) and not (is_loose or _TERM.fullmatch(written)) else ""
        )
    if found["sign"] == "=" and found.end("sign") == start and label[0].isupper():
        return value
    if is_code:
        return "" if _WORD.fullmatch(value) or _VARIABLE.fullmatch(value) else value
    if found["sign"].strip() == "=" and rest and _OWN_LINE.search(before) and " " in rest[0]:
        return re.split(r";\w| [#;]", rest[0])[0]
    return value if not _WORD.fullmatch(value) or _IS_LAST.match(text, start + len(value)) else ""
