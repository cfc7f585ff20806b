"""Stop a query that would take text for a number or a date.

SQLite adds "about 1204.5" as 0 and "1,204" as 1, and holds any text greater than any number.
It also holds "pending" later than any date.
"""

import re
from collections.abc import Callable, Collection, Mapping

from sverka.evidence.sql_text import selections, words_of
from sverka.evidence.table_loading import Loaded, is_stray

_ADDED = re.compile(r"\b(?:sum|total|avg) \( (?:distinct )?(?:\w+ \. )?(\w+) \)")


def stray_text_problem(
    words: list[str],
    views: Collection[str],
    tables: Mapping[str, Loaded],
    has_rows: Callable[[str], bool],
) -> str:
    """Why a statement's result could not be trusted and how to mend it, or nothing.

    `views` and `tables` are all that it rests on. One that asks for a column's `typeof` or
    `date`, itself or in a view, has said what is to become of the text.
    """
    spaced = _spaced(words)
    for column in _ADDED.findall(spaced):
        if {table.types.get(column) for table in tables.values()} - {None} == {"text"} and not any(
            f" as {column} " in f"{_spaced(text)} " for text in (words, *map(words_of, views))
        ):
            return (
                f"The column {column} holds text, so it cannot be added up as it is. "
                f"Look at its cells, and cast those that are numbers."
            )
    strays = [(n, *stray) for n, t in tables.items() for stray in t.strays.items()]
    for name, column, cell in strays:
        kind = tables[name].types[column]
        # Text in a column of dates may still be looked for as it is.
        is_ordered = re.search(rf"\b{column}\b(?! (?:=|! =|< >|(?:not )?(?:in|like)\b))", spaced)
        if column not in words or (kind == "date" and not is_ordered):
            continue
        asks = "date" if kind == "date" else "typeof"
        asks_type = re.compile(rf"\b{asks} \( (?:\w+ \. )?{column} \)")
        if any(asks_type.search(_spaced(text)) for text in (words, *map(words_of, views))):
            continue
        if _may_meet_text(words, column, stray := is_stray(column, kind), has_rows):
            return (
                f"The {kind}s in {name}.{column} have text among them, such as {cell[:40]!r}. "
                f"Say what it counts as, with iif({stray}, ..., {column}), "
                f"or leave it out with where not ({stray})."
            )
    return ""


def _may_meet_text(
    words: list[str], column: str, stray: str, has_rows: Callable[[str], bool]
) -> bool:
    """False only for one SELECT that chooses its rows by other columns, and none with text."""
    chosen = selections(words, set(words)) if words.count("select") == 1 else []
    if not chosen or column in words_of(chosen[0].text):
        return True
    return has_rows(f"select 1 from (select {column} {chosen[0].text}) where {stray}")


def _spaced(words: list[str]) -> str:
    return " ".join(word for word in words if not word.isspace())
