"""The checks of workbooks."""

from functools import partial

from sverka.checks.check import Check
from sverka.checks.workbooks import (
    departures,
    faults,
    lookups,
    meaning,
    operands,
    ranges,
    scope,
    signs,
    totals,
    typed,
)
from sverka.checks.workbooks.findings import findings_of
from sverka.checks.workbooks.sound import SOUND, sound_formulas

_EXPLANATIONS = {
    scope.UNFILLED: "The cells in which the task wants the answer are filled.",
    scope.UNASKED: "An edited workbook keeps the cells and sheets that it was given.",
    faults.ERROR: "No cell shows an error such as #REF! or #DIV/0!.",
    faults.FAILED: "The workbook's own check cells pass.",
    faults.STALE: "The result stored for a formula is the one that it gives.",
    faults.UNCOMPUTED: "Every formula could be recalculated.",
    ranges.SHORT: "A range covers all of the amounts or records that it is about.",
    ranges.TWICE: "A total counts no amount twice.",
    ranges.TEXT: "A sum skips no number that is stored as text.",
    lookups.SLIDING: "The range of a copied lookup or conditional sum stays on its list.",
    lookups.LOOSE: "A lookup that takes the nearest match searches a sorted list.",
    meaning.LABEL: "A cell that fetches another fetches the one with its own label.",
    meaning.RATIOS: "The total of a column of ratios is the ratio of the totals.",
    totals.UNEVEN: "Totals side by side add up the same lines.",
    departures.BROKEN: "A formula follows the rule of its row or column.",
    typed.TYPED: "No typed number stands in a run of formulas.",
    typed.MISSING: "A run of formulas skips no cell whose inputs are there.",
    operands.EMPTY: "No formula multiplies by, divides by or fetches an empty cell.",
    signs.SIGN: "A deduction lowers the net amount that it is taken from.",
}

CHECKS = [
    *(Check(name, text, partial(findings_of, name)) for name, text in _EXPLANATIONS.items()),
    Check(SOUND, "A formula recalculates and breaks no pattern.", sound_formulas),
]
