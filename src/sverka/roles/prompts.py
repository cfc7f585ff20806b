"""Prompts are Jinja files beside the code that uses them."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


def render(package: str, name: str, /, **values: object) -> str:
    """Fill `<package>/prompts/<name>.md`. A value that is missing is an error."""
    return _environment(package).get_template(f"{name}.md").render(values).strip()


@cache
def _environment(package: str) -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(package, "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
