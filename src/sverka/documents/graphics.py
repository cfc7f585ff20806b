"""The frames in Office files that hold a chart, a diagram or another program's object."""

from sverka.documents.charts import add_chart
from sverka.documents.drawings import A, add_drawn_text, children
from sverka.documents.package import Element, Package, R, local_name
from sverka.documents.pieces import PassageBuilder


def add_graphic(
    builder: PassageBuilder, package: Package, part: str, data: Element, locator: str
) -> None:
    """Read the chart or diagram in an `a:graphicData`, or name what it holds as not read."""
    content = next(children(data), data)
    target = package.target(part, content.get(f"{R}id") or content.get(f"{R}dm"))
    if target and local_name(content) == "chart":
        add_chart(builder, package, target, locator)
    elif target and local_name(content) == "relIds":
        add_drawn_text(builder, package.tree(target).iter(f"{A}p"), locator, "item", host=data)
    elif local_name(content) == "chart":
        builder.add_gap(locator, "The data of a chart could not be read. Supply it as a table.")
    else:
        builder.add_gap(locator, "An embedded object was not read. Supply it as a file of its own.")
