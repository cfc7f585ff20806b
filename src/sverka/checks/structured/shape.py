"""A delivered JSON file must parse, and have the fields that the task's example shows."""

import re
from collections.abc import Iterator

from sverka.evidence.case import Case
from sverka.records.finding import Finding

INVALID, MISSING = "invalid-json", "missing-field"
# Examples in tasks are seldom valid JSON: they hold dots, types and comments.
_KEY = re.compile(r'[{,]\s*"([^"\n]{1,60})"\s*:')
_OPTIONAL = re.compile(r"optional|if any|omit|необязат|при наличии|可[选選]", re.IGNORECASE)


def check_syntax(case: Case) -> Iterator[Finding]:
    for rollout in case.rollouts:
        for document in rollout.documents:
            # A gap at a line is the parser's complaint. One without a line is a limit of ours.
            for gap in document.gaps if document.format == "json" else ():
                if gap.locator:
                    yield Finding(
                        rollout=rollout.name,
                        file=document.name,
                        locator=gap.locator,
                        text=f"{document.name} is JSON.",
                        verdict="refuted",
                        check=INVALID,
                        reason=gap.reason[0].upper() + gap.reason[1:],
                        binding=True,
                        stakes=1,
                    )


def check_fields(case: Case) -> Iterator[Finding]:
    keys = list(dict.fromkeys(_KEY.findall(case.task)))
    if len(keys) < 2 or _OPTIONAL.search(case.task):
        return
    for rollout in case.rollouts:
        for document in rollout.documents:
            if document.format != "json" or document.gaps:
                continue
            paths = {re.sub(r"\[\d+\]", "", passage.locator) for passage in document.passages}
            names = {name for path in paths for name in re.split(r'\.|\["|"\]', path)}
            missing = [key for key in keys if key not in names and "." not in key]
            # An empty list has none of its items' fields, and a file with under half of the
            # example's fields is some other file.
            empty = any(passage.text.endswith("[]") for passage in document.passages)
            if empty or len(missing) * 2 > len(keys):
                continue
            for key in missing:
                yield Finding(
                    rollout=rollout.name,
                    file=document.name,
                    text=f'{document.name} has the field "{key}".',
                    verdict="suspect",
                    check=MISSING,
                    reason=f'The example in the task has "{key}", and this file does not.',
                    stakes=0.7,
                )
