"""Charts, diagrams, pictures and equations, which Word and PowerPoint store alike."""

from collections.abc import Iterator

from sverka.documents.package import Element, Package, R, local_name, whole_number
from sverka.documents.pieces import Piece, Sheaf, text_of
from sverka.documents.workbook.dates import from_serial
from sverka.documents.workbook.formats import is_date
from sverka.records.document import Passage

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"

_SIGNS = {"f": "/", "sSup": "^", "sSub": "_"}


def children(element: Element) -> Iterator[Element]:
    """The children, with content that is stored in two alternative forms given once."""
    for child in element:
        if child.tag != f"{MC}AlternateContent":
            yield child
        elif len(child):
            yield from children(child[0])


def equation_text(element: Element) -> str:
    """An equation on one line, such as `(a+b)/2`."""
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    parts = [text for child in element if (text := equation_text(child))]
    grouped = [text if text.isalnum() else f"({text})" for text in parts]
    if name in _SIGNS:
        return _SIGNS[name].join(grouped)
    if name == "rad":
        return "√".join(grouped if len(grouped) > 1 else ["", *grouped])
    if name == "d":
        return f"{_sign(element, 'begChr', '(')}{', '.join(parts)}{_sign(element, 'endChr', ')')}"
    if name == "nary":
        return " ".join([_sign(element, "chr", "∫"), *grouped])
    return (" " if name in ("func", "m", "mr", "eqArr", "sSubSup") else "").join(parts)


def _sign(element: Element, name: str, default: str) -> str:
    sign = element.find(f"*/{M}{name}")
    return default if sign is None else sign.get(f"{M}val", default)


def picture_key(package: Package, part: str, picture: Element) -> str:
    """The key by which `pictures.picture_png` draws what this element shows."""
    image = next(picture.iter(f"{A}blip"), picture)
    name = package.target(part, image.get(f"{R}embed") or image.get(f"{R}id"))
    if not name:
        return f"missing:{part}:{picture.getroottree().getpath(picture)}"
    cut = picture.find(f".//{A}srcRect")
    crop = [whole_number(cut.get(side)) for side in "ltrb"] if cut is not None else []
    return f"part:{','.join(map(str, crop)) if any(crop) else ''}:{package.original(name)}"


def add_graphic(sheaf: Sheaf, package: Package, part: str, data: Element, locator: str) -> None:
    """Read the chart or diagram in an `a:graphicData`, or name what it holds as not read."""
    content = next(children(data), data)
    target = package.target(part, content.get(f"{R}id") or content.get(f"{R}dm"))
    if target and content.tag == f"{C}chart":
        _add_chart(sheaf, package.tree(target), locator)
    elif target and local_name(content) == "relIds":
        for paragraph in package.tree(target).iter(f"{A}p"):
            if text := _drawn_text(paragraph):
                sheaf.add(Passage(locator, text, "item"), data)
    elif local_name(content) == "chart":
        sheaf.add_gap(locator, "The data of a chart could not be read. Supply it as a table.")
    else:
        sheaf.add_gap(locator, "An embedded object was not read. Supply it as a file of its own.")


def _drawn_text(element: Element) -> str:
    return "".join(node.text or "" for node in element.iter(f"{A}t", f"{C}v")).strip()


def _add_chart(sheaf: Sheaf, chart: Element, locator: str) -> None:
    """One table for each set of categories: a row per category, a column per series."""
    caption = " ".join(filter(None, map(_drawn_text, chart.iter(f"{C}title"))))
    if caption:
        sheaf.add(Passage(locator, caption), chart)
    groups: dict[tuple[tuple[int, str], ...], list[Element]] = {}
    for series in chart.iter(f"{C}ser"):
        labels = _points(series, "cat", "xVal")
        groups.setdefault(tuple((i, text_of(p)) for i, p in labels.items()), []).append(series)
    for group in groups.values():
        labels = _points(group[0], "cat", "xVal")
        columns = [_points(series, "val", "yVal") for series in group]
        if not any(columns):
            sheaf.add_gap(locator, "A chart stores no values. Supply its data as a table.")
            continue
        rows = [[[], *(_points(series, "tx").get(0, []) for series in group)]]
        for index in sorted(set(labels).union(*columns)):
            rows.append([points.get(index, []) for points in (labels, *columns)])
        name = f"{locator} chart"
        sheaf.add_table(name, rows, [chart] * len(rows), caption=caption, locator=locator)


def _points(series: Element, *names: str) -> dict[int, list[Piece]]:
    """The values that a chart stores for one dimension of a series, by index."""
    holder = next(series.iterchildren(*(C + name for name in names)), None)
    if holder is None:
        return {}
    if (literal := holder.find(f"{C}v")) is not None:
        return {0: [Piece((literal.text or "").strip())]}
    code = holder.findtext(f".//{C}formatCode")
    points: dict[int, list[Piece]] = {}
    for point in holder.iter(f"{C}pt"):
        value = point.find(f"{C}v")
        if value is not None and (text := (value.text or "").strip()):
            inner = points.setdefault(whole_number(point.get("idx")), [])
            # Outer levels of categories come later in the file, and first to a reader.
            inner[:0] = [Piece(shown_point(text, code), value), *([Piece(" ")] if inner else [])]
    return points


def shown_point(text: str, code: str | None) -> str:
    """A chart's stored value under its number format."""
    if code is None:
        return text
    try:
        number = float(text)
    except ValueError:
        return text
    if is_date(code):
        return str(from_serial(number))
    return f"{number * 100:.12g}%" if "%" in code else f"{number:.15g}"
