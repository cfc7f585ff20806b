"""Read a typed answer out of whatever a model wrote around it."""

import json
import re
from typing import Any

from pydantic import ValidationError

from sverka.roles.role import Answer, Json, complaints

_TAG = r"(?:think|thinking|reasoning|thought)"
_CLOSING = re.compile(rf"</{_TAG}>|\[/THINK\]", re.IGNORECASE)
_OPENING = re.compile(rf"<{_TAG}>|\[THINK\]", re.IGNORECASE)
_MARK = re.compile(rf'\{{\s*["}}]|{_CLOSING.pattern}|{_OPENING.pattern}', re.IGNORECASE)
MOST_STARTS = 200


class AnswerError(Exception):
    """The text holds no answer of the right shape."""

    def __init__(self, problems: list[str], *, prose: bool = False) -> None:
        super().__init__("; ".join(problems))
        self.problems = problems
        self.prose = prose
        """It did not even begin a JSON object."""


def read_answer(text: str, shape: type[Answer]) -> Answer:
    """The one object of this shape. Of two that differ, neither can be taken for the verdict."""
    answers, problems = [], []
    for found in json_objects(text):
        if not found and text.strip() != "{}":
            continue
        try:
            answer = shape.model_validate_json(json.dumps(found))
        except ValidationError as error:
            problems = complaints(error)
            continue
        # Where every field has a default, any stray object would pass as "nothing found".
        if found and not answer.model_fields_set:
            problems = [f"it has none of the fields {', '.join(shape.model_fields)}"]
        elif answer not in answers:
            answers.append(answer)
    if len(answers) > 1:
        raise AnswerError(["it holds several JSON objects that differ, where one is needed"])
    if not answers or problems:
        raise AnswerError(problems or ["it holds no JSON object"], prose=not problems)
    return answers[0]


def json_objects(text: str) -> list[Json]:
    """The outermost JSON objects that stand outside the model's reasoning."""
    decoder = json.JSONDecoder(strict=False)
    found: list[Any] = []
    broken = ""
    thinking = False
    position = 0
    for _ in range(MOST_STARTS):
        mark = _MARK.search(text, position)
        if mark is None:
            break
        position = mark.end()
        if _CLOSING.fullmatch(mark[0]):
            # Some models leave out the opening tag, so all before a closing one is reasoning.
            found, broken, thinking = [], "", False
        elif _OPENING.fullmatch(mark[0]):
            closing = _CLOSING.search(text, position)
            position, thinking = closing.start() if closing else len(text), True
        else:
            # Decoding skips the whole object, so a tag that an answer quotes is not taken for ours.
            try:
                value, position = decoder.raw_decode(text, mark.start())
                found.append(value)
            except (ValueError, RecursionError) as error:
                broken = f"its JSON is broken: {error}"
                closing = _CLOSING.search(text, position)
                position = closing.start() if closing else len(text)
    else:
        broken = "it holds too many JSON objects"
    if broken or thinking:
        raise AnswerError([broken or "it ends inside its reasoning"])
    return found
