"""The parts of a statement that code can look up: quotes, figures, versions, URLs and names."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sverka.language.numbers import Number, find_numbers
from sverka.language.words import fold
from sverka.roles.sources.addresses import URL

SMALL_COUNT = 10
CODE = re.compile(r"`([^`]+)`")
_QUOTED = re.compile(
    r'„([^„“”]+)[“”]|“([^“”]+)”|«([^«»]+)»|「([^「」]+)」|(?<!\w)"([^"]+)"'
    r"|(?<!\w)['‘]([^'‘’]+)['’](?!\w)"
)
_CUT = re.compile(r"\[?(?:\.\.\.|…)\]?")
_WORD = re.compile(r"\w+", re.ASCII)
_VARIABLE = re.compile(r"\b[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+\b", re.ASCII)
_MARKS = str.maketrans("‐‑–—−", "-----", "\"'“”„‘’«»`*")


def unfounded(text: str, passages: Sequence[str], *, names: str = "") -> list[str]:
    """What `text` states literally and the passages do not, each as a phrase such as `the URL x`.

    `names` holds words that may be used to name things, such as a file's path or the subject.
    They never vouch for a figure.
    """
    source = "\n".join(passages)
    everything = f"{source}\n{names}"
    urls = {url.rstrip("/") for url in URL.findall(everything)}
    found = [f"the URL {url}" for url in URL.findall(text) if not _is_known(url, urls)]
    plain = _plain(everything)
    prose = CODE.sub(lambda code: code[1].replace('"', "").replace("'", ""), text)
    found += [f"the quote “{q}”" for q in _quotes(prose) if not _is_quoted(q, plain)]
    text = URL.sub(" ", text)
    words = set(_WORD.findall(everything.casefold()))
    found += [f"the name {name}" for name in _names(text) if not _is_named(name.casefold(), words)]
    figures = [number for passage in passages for number in find_numbers(passage)]
    found += [f"the figure {value:,.0f}" for value in _miscounted(text, source, figures)]
    for number in (n for n in find_numbers(text) if not n.part(n.digits)[0].isalpha() or n.parts):
        if not any(_agrees(number, figure) for figure in figures) and not _only_names(
            number, names
        ):
            kind = number.kind if number.kind in ("version", "date", "year") else "figure"
            found.append(f"the {kind} {number.text}")
    return list(dict.fromkeys(found))


def _miscounted(text: str, source: str, figures: Sequence[Number]) -> list[float]:
    """Numbers in words that the source lacks. A small one may just count what the source lists."""
    new = set(_in_words(text)) - {value for f in figures for value in _readings(f)}
    counted = set(re.findall(r"\d (\w+)", source))
    words = re.findall(r"\w+", text)
    rivals = {v for word, noun in pairwise(words) if noun in counted for v in _in_words(word)}
    return sorted(value for value in new if value > SMALL_COUNT or value in rivals - {1})


def _in_words(text: str) -> list[float]:
    return [n.value for n in find_numbers(text) if n.part(n.digits)[0].isalpha() and not n.parts]


def _is_known(url: str, urls: set[str]) -> bool:
    return url.rstrip("/") in urls or url.partition("#")[0].rstrip("/") in urls


def _plain(text: str) -> str:
    """Without what a faithful quote may change: case, spacing, emphasis and the style of marks."""
    return "".join(fold(text).translate(_MARKS).split())


def _quotes(text: str) -> Iterator[str]:
    return (match[match.lastindex or 0] for match in _QUOTED.finditer(text))


def _is_quoted(quote: str, plain: str) -> bool:
    position = 0
    for part in _CUT.split(quote):
        words = _plain(part).strip(".,;:。")
        position = plain.find(words, position)
        if position < 0:
            return False
        position += len(words)
    return True


def _names(text: str) -> list[str]:
    in_code = [word for code in CODE.findall(text) for word in _WORD.findall(code)]
    return [name for name in in_code + _VARIABLE.findall(text) if not name[0].isdigit()]


def _is_named(name: str, words: set[str]) -> bool:
    """A name may be put together from a stated prefix, as APP_PORT is from `APP_` and `port`."""
    joints = (match.end() for match in re.finditer("_", name))
    return name in words or any(name[:at] in words and name[at:] in words for at in joints)


def _digits(number: Number) -> str:
    return number.part(number.digits)


def _only_names(number: Number, names: str) -> bool:
    """The 3 of S3 or of "line 3" states nothing."""
    return number.kind in ("code", "ordinal") and _digits(number) in re.findall(r"\d+", names)


def _agrees(stated: Number, source: Number) -> bool:
    kinds = {stated.kind, source.kind}
    if "version" in kinds:
        # 4.2 names the series that 4.2.1 belongs to, but a bare 4 is more likely a count.
        series = "." in _digits(stated) or stated.kind == "version"
        is_prefix = series and _digits(source).startswith(_digits(stated) + ".")
        return _digits(stated) == _digits(source) or is_prefix
    if "date" in kinds:
        if stated.kind == "year":
            return stated.value == source.value // 10_000
        return kinds == {"date"} and bool(_readings(stated) & _readings(source))
    if _differ(stated.unit, source.unit) or _differ(stated.currency, source.currency):
        return False
    if stated.unit or stated.currency or stated.scale != 1:
        # A table states its scale once, in a caption, and its cells are bare.
        bare = source.scale == 1 and not source.currency and not source.unit
        return any(map(stated.matches, _readings(source))) or (
            bare and stated.numeral.value == source.numeral.value
        )
    # A bare number may be a version, so it is not rounded, and 3.1 is not 3.10.
    same_places = stated.precision == source.precision or stated.numeral.decimals == 0
    either = stated.other is not None or source.other is not None
    return (same_places or either) and bool(_readings(stated) & _readings(source))


def _readings(number: Number) -> set[float]:
    return {number.value} if number.other is None else {number.value, number.other}


def _differ(first: str, second: str) -> bool:
    return bool(first and second and first != second)
