"""The data and the words of a chart, which Word, PowerPoint and Excel store alike."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sverka.documents.drawings import A, C, drawn_line
from sverka.documents.package import Element, Package, local_name, whole_number
from sverka.documents.pieces import PassageBuilder, Piece, joined, text_of
from sverka.documents.workbook.dates import from_serial
from sverka.documents.workbook.formats import duration_unit, is_date, writer
from sverka.records.document import Passage

CX = "{http://schemas.microsoft.com/office/drawing/2014/chartex}"
"""Waterfalls, funnels, tree maps and the other kinds that came with Office 2016."""

_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
_FURTHER = {
    f"{C}bubbleSize": "size",
    f"{C}errBars/{C}plus": "error above",
    f"{C}errBars/{C}minus": "error below",
    f"{C}errBars/{C}val": "error",
    ".//{*}datalabelsRange": "label",
}

Points = dict[int, list[Piece]]


@dataclass(slots=True)
class _Column:
    """One dimension of a series, with the categories that it is drawn over."""

    name: list[Piece]
    categories: Points
    points: Points = field(default_factory=dict)
    formula: str = ""


def add_chart(
    builder: PassageBuilder,
    package: Package,
    part: str,
    locator: str,
    is_read: Callable[[str], bool] = lambda _: False,
) -> None:
    """Its titles, then a row per category and a column per series, then its other words.

    `is_read` tells by a series' formula whether its cells are read anyway.
    """
    chart = package.tree(part)
    titles = [title for title in chart.iter("{*}title") if _words(title)]
    for title in titles:
        builder.add(Passage(locator, text_of(_words(title))), chart, _words(title))
    caption = " ".join(text_of(_words(title)) for title in titles)
    groups: dict[tuple[tuple[int, str], ...], list[_Column]] = {}
    for column in [*_columns(chart), *_newer_columns(chart)]:
        if is_read(column.formula):
            continue
        if not column.points:
            builder.add_gap(
                locator, "A series of a chart stores no values. Supply them as a table."
            )
            continue
        key = tuple((index, text_of(label)) for index, label in column.categories.items())
        groups.setdefault(key, []).append(column)
    for group in groups.values():
        columns = [group[0].categories, *(column.points for column in group)]
        rows = [[[], *(column.name for column in group)]]
        rows += [[c.get(index, []) for c in columns] for index in sorted(set().union(*columns))]
        name = f"{locator} chart"
        builder.add_table(name, rows, [chart] * len(rows), caption=caption, locator=locator)
    notes = [*chart.iter(f"{C}trendlineLbl", f"{C}dispUnitsLbl")]
    if shapes := package.linked(part, "chartUserShapes"):
        notes += package.tree(shapes).iter("{*}txBody")
    for pieces in filter(None, map(_words, notes)):
        builder.add(Passage(locator, text_of(pieces)), chart, pieces)


def _words(element: Element) -> list[Piece]:
    typed = joined(drawn_line(paragraph).pieces for paragraph in element.iter(f"{A}p"))
    return typed or joined([Piece(v.text.strip())] for v in element.iter("{*}v") if v.text)


def _columns(chart: Element) -> Iterator[_Column]:
    for series in chart.iter(f"{C}ser"):
        categories = _points(next(series.iterchildren(f"{C}cat", f"{C}xVal"), None))
        name = _spaced(list(_points(series.find(f"{C}tx")).values()))
        values = next(series.iterchildren(f"{C}val", f"{C}yVal"), None)
        formula = "" if values is None else values.findtext(f".//{C}f") or ""
        yield _Column(name, categories, _points(values), formula)
        further = [
            (word, _points(holder))
            for path, word in _FURTHER.items()
            for holder in series.iterfind(path)
        ]
        # A label that was typed over is what a person reads, whatever the bar's height.
        typed = {
            whole_number(index.get("val")): words
            for index in series.iterfind(f"{C}dLbls/{C}dLbl/{C}idx")
            for text in index.itersiblings(f"{C}tx")
            if text.find(f".//{A}r") is not None and (words := _words(text))
        }
        for word, points in [*further, ("label", typed)]:
            if points:
                yield _Column([Piece(f"{text_of(name)} {word}".strip())], categories, points)


def _newer_columns(chart: Element) -> Iterator[_Column]:
    stores = {data.get("id"): data for data in chart.iter(f"{CX}data")}
    for series in chart.iter(f"{CX}series"):
        link = series.find(f"{CX}dataId")
        if link is None or series.get("hidden") in ("1", "true"):
            continue
        data = stores.get(link.get("val"), link)
        name = [Piece(series.findtext(f"{CX}tx//{CX}v") or "")]
        categories = _points(data.find(f"{CX}strDim"))
        for values in data.findall(f"{CX}numDim") or [data]:
            yield _Column(name, categories, _points(values), values.findtext(f"{CX}f") or "")


def _points(holder: Element | None) -> Points:
    """The values that a chart stores for one dimension of a series, by index."""
    if holder is None:
        return {}
    if literal := holder.findtext(f"{C}v") or holder.get("val"):
        return {0: [Piece(literal.strip())]}
    levels: list[Points] = []
    for level in dict.fromkeys(point.getparent() for point in holder.iter("{*}pt")):
        assert level is not None
        levels.append({})
        for point in level.iterfind("{*}pt"):
            value = point.find(f"{C}v")
            if text := shown_point(point if value is None else value):
                levels[-1][whole_number(point.get("idx"))] = [Piece(text, value)]
    # An outer category is stored once, and covers the inner ones up to the next.
    points: Points = {}
    outer: dict[int, list[Piece]] = {}
    for index in sorted(set().union(*levels)):
        outer = {n: [Piece(text_of(label))] for n, label in outer.items() if n}
        outer |= {n: level[index] for n, level in enumerate(levels) if index in level}
        points[index] = _spaced([outer[n] for n in sorted(outer, reverse=True)])
    return points


def _spaced(labels: list[list[Piece]]) -> list[Piece]:
    return [piece for label in labels for piece in (Piece(" "), *label)][1:]


def shown_point(value: Element) -> str:
    """A stored value as its label shows it, or else with all its digits."""
    text, code = (value.text or "").strip(), number_format(value)
    try:
        number = float(text)
    except ValueError:
        return text
    if code is None:
        return text
    if is_date(code):
        return str(from_serial(number))
    if duration_unit(code) or _label_settings(value) is not None:
        return writer(code)(number) or text
    return f"{number * 100:.12g}%" if "%" in _LITERAL.sub("", code) else f"{number:.15g}"


def number_format(value: Element) -> str | None:
    """The format of a stored value. None if it is text."""
    store = next(value.iterancestors(f"{C}numCache", f"{C}numLit", f"{CX}numDim"), None)
    if store is None:
        return None
    settings = _label_settings(value)
    own = None if settings is None else settings.find(f"{C}numFmt")
    if own is not None and own.get("sourceLinked") not in ("1", "true"):
        return own.get("formatCode", "")
    holder = value.getparent()
    assert holder is not None
    return holder.get("formatCode") or store.findtext(f"{C}formatCode") or ""


def _label_settings(value: Element) -> Element | None:
    """The settings of the labels that print this value on the chart, if any do."""
    values = next(value.iterancestors(f"{C}val", f"{C}yVal"), None)
    series = None if values is None else values.getparent()
    if series is None or local_name(series) != "ser":
        return None
    owners = (series, next(series.iterancestors()))
    settings = next((labels for owner in owners for labels in owner.iterfind(f"{C}dLbls")), None)
    shown = None if settings is None else settings.find(f"{C}showVal")
    return settings if shown is not None and shown.get("val", "1") in ("1", "true") else None
