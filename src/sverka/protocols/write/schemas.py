"""What the roles of `write` return."""

from collections.abc import Sequence
from types import GenericAlias
from typing import TypeVar, get_args

from pydantic import BaseModel, Field, create_model

from sverka.protocols.cited.grounding import Ids
from sverka.roles.role import Json

# A small model does not stop by itself, and a schema's limit binds it while it writes.
MAX_NOTES = 12
MAX_STATEMENTS = 24
MAX_ISSUES = 8
MAX_SOURCES = 5
MAX_LISTED_IDS = 100
Output = TypeVar("Output", bound=BaseModel)


class Statement(BaseModel):
    text: str
    source: Ids


class Notes(BaseModel):
    notes: list[Statement] = Field(json_schema_extra={"maxItems": MAX_NOTES})


class Draft(BaseModel):
    statements: list[Statement] = Field(json_schema_extra={"maxItems": MAX_STATEMENTS})


class Issue(BaseModel):
    problem: str
    statement: int | None = None
    source: Ids = []
    requirement: str = ""
    skill: str = ""


class Review(BaseModel):
    issues: list[Issue] = Field(json_schema_extra={"maxItems": MAX_ISSUES})
    passed: bool


def citing(output: type[Output], ids: Sequence[str]) -> type[Output]:
    """`output`, with a schema in which `source` can hold only these ids.

    That keeps a small model from making one up. A model that is shown many needs no such help.
    """
    if len(ids) > MAX_LISTED_IDS:
        return output
    name, listed = next(iter(output.model_fields.items()))
    (item,) = get_args(listed.annotation)
    default = item.model_fields["source"].default
    only: Json = {"items": {"type": "string", "enum": list(ids)}, "maxItems": MAX_SOURCES}
    source = (Ids, Field(default, json_schema_extra=only))
    narrowed = create_model(item.__name__, __base__=item, source=source)
    fields: Json = {name: (GenericAlias(list, narrowed), listed)}
    return create_model(output.__name__, __base__=output, **fields)
