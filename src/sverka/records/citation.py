"""The five kinds of evidence. Code resolves each of them: see `evidence.citations`."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from sverka.records.locator import Locator


class Quote(BaseModel):
    """Words that stand in a file."""

    kind: Literal["quote"] = "quote"
    file: str
    rollout: str = ""
    """Empty for a source."""
    sha256: str
    locator: Locator
    quote: str
    value: str = ""
    """What the quote is cited for, as written there. The quote must hold it."""
    header: str = ""
    """For a value in a table, its column's header. It is shown to readers and proves nothing."""
    passage: int | None = None
    start: int | None = None
    """Where `value` stood when it was cited: the passage's index and the offset in it."""


class Operand(BaseModel):
    """One named input of a computation, and where it stands."""

    name: str
    value: float | str
    """A date is in ISO form."""
    source: Quote


class Computation(BaseModel):
    """A tie's formula, or Python whose last expression is the result, over cited inputs."""

    kind: Literal["computation"] = "computation"
    language: Literal["python", "formula"] = "python"
    expression: str
    inputs: list[Operand] = []
    values: dict[str, float | str] = {}
    """The other claims and the named values that it takes. Each has evidence of its own."""
    tables: list[Quote] = []
    """Files whose rows the expression reads through `rows(file, sheet)`."""
    result: float | str


class Query(BaseModel):
    """A read-only SQL query over source tables."""

    kind: Literal["query"] = "query"
    sql: str
    """With every input filled in."""
    views: dict[str, str] = {}
    """The views that it reads, by name, each after those that it needs."""
    tables: list[Quote] = []
    """The source tables that it read, each quoted by its header."""
    inputs: list[Quote] = []
    """Where the rates and thresholds in it stand."""
    rows: int = 0
    """How many rows it used."""
    position: int = 0
    """Which of its values is `result`, counting row by row."""
    result: float | str


class Search(BaseModel):
    """Evidence of an absence: a literal search, where it looked and what it found."""

    kind: Literal["search"] = "search"
    query: str
    scope: list[str] = []
    """File names. Empty means every source."""
    hits: int = 0


class Observation(BaseModel):
    """What a tool really returned, such as a test run."""

    kind: Literal["observation"] = "observation"
    tool: str
    arguments: str = ""
    result: str


Citation = Annotated[
    Quote | Computation | Query | Search | Observation, Field(discriminator="kind")
]


def quotes_in(citation: Citation) -> list[Quote]:
    """The quotes that a citation rests on."""
    if isinstance(citation, Computation):
        return [operand.source for operand in citation.inputs] + citation.tables
    if isinstance(citation, Query):
        return citation.inputs + citation.tables
    return [citation] if isinstance(citation, Quote) else []
