"""Read a set's labels, and make sure that no role could."""

import filecmp
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sverka.documents.text.decoding import decode
from sverka.evaluation.sets.bank import BankItem
from sverka.evaluation.sets.diffs import DiffItem
from sverka.evaluation.sets.item import Item
from sverka.evaluation.sets.labels import BankLabel, DiffLabel, PoolLabel
from sverka.evaluation.sets.pool import PoolItem
from sverka.records.errors import UsageError
from sverka.roles.role import complaints

FORMAT = 1
LABELS = "labels.json"
EXAMPLES = Path(__file__).parents[1] / "examples"


def find_sets(paths: Sequence[Path]) -> list[Path]:
    """Each path is a set, or a folder of sets."""
    sets: list[Path] = []
    for path in paths:
        path = path.parent if path.name == LABELS else path
        inside = [path] if (path / LABELS).is_file() else sorted(path.glob(f"*/{LABELS}"))
        if not inside:
            cause = f"has no {LABELS}" if path.exists() else "does not exist"
            raise UsageError(f"{path} {cause}. `sverka eval --example pool` shows a labelled set.")
        sets += [(p.parent if p.name == LABELS else p).resolve() for p in inside]
    sets = list(dict.fromkeys(sets))
    if len({path.name for path in sets}) < len(sets):
        raise UsageError("Two sets have the same folder name. Rename one.")
    return sets


def load_items(sets: Sequence[Path]) -> list[Item]:
    """Every case of the sets, by name. Every third from the first is marked as held out."""
    items: list[Item] = []
    for folder in sets:
        for number, (name, label) in enumerate(sorted(_labels(folder / LABELS).items())):
            items.append(item := _item(folder, name, label))
            item.held_out = number % 3 == 0
            _require_hidden(item, [each / LABELS for each in sets])
    if len({type(item) for item in items}) > 1:
        raise UsageError("Pools, questions and diffs are mixed. Measure one kind at a time.")
    return items


def _labels(path: Path) -> dict[str, Any]:
    try:
        labels = json.loads(decode(path.read_bytes()).text, object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise UsageError(f"{path} is not valid JSON: {error}. Correct it.") from error
    has_format = isinstance(labels, dict) and not isinstance(labels.get("format", {}), dict)
    if has_format and labels.pop("format") != FORMAT:
        raise UsageError(f"{path} is not in format {FORMAT}. Upgrade sverka to use it.")
    if not isinstance(labels, dict) or not labels:
        raise UsageError(f"{path} has no cases. Give an object with a label under each one's name.")
    return labels


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{key} stands twice")
        found[key] = value
    return found


def _item(folder: Path, name: str, label: Any) -> Item:
    keys = label if isinstance(label, dict) else {}
    try:
        if "diff" in keys:
            return DiffItem(folder, name, DiffLabel.model_validate(label))
        if "task" in keys and not (folder / name / "rollouts").exists():
            return BankItem(folder, name, BankLabel.model_validate(label))
        return PoolItem(folder, name, PoolLabel.model_validate(label))
    except ValidationError as error:
        problem = complaints(error)[0].replace("Value error, ", "")
        raise UsageError(f"In {folder / LABELS}, under {name}, {problem}. Correct it.") from error


def _require_hidden(item: Item, labels: list[Path]) -> None:
    """A copy or a link gives as much away as the file itself."""
    for path in item.reach():
        for own in labels:
            if own.is_relative_to(path) or (path.is_file() and filecmp.cmp(path, own, False)):
                raise UsageError(
                    f"The roles of {item.name} could read the labels through {path}. "
                    "Keep labels.json apart from the files of the cases."
                )
