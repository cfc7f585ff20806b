"""The checks of JSON and tables."""

from sverka.checks.check import Check
from sverka.checks.structured import records, shape

CHECKS = [
    Check(shape.INVALID, "A delivered JSON file parses.", shape.check_syntax),
    Check(
        shape.MISSING,
        "A delivered JSON file has every field of the example in the task.",
        shape.check_fields,
    ),
    Check(
        records.VALUE,
        "In a column copied from a source, each value equals that of the same record there.",
        records.check_values,
    ),
    Check(
        records.UNKNOWN,
        "In a table of records from a source, every record is in some source.",
        records.check_unknown,
    ),
    Check(
        records.MISSING,
        "Where the task asks for every record of a source, none is left out.",
        records.check_missing,
    ),
]
