"""Plant one slip at a time in real workbooks, and see whether it is found and how it is mended.

    python benchmarks/workbook_slips.py DATA [--show]

A mend is right if it gives back the formula that was there. `--show` lists the others, and leaves
out the third that is set aside.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from sverka.checks.workbooks.arithmetic import evaluate
from sverka.checks.workbooks.findings import flags
from sverka.checks.workbooks.sheets import delivered
from sverka.documents.reader import read_document
from sverka.documents.workbook.equality import same
from sverka.documents.workbook.formulas import parse, rewrite, shift, with_area
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.records.finding import FAULTS

EACH = 4


def typed(formula):
    return ""


def shortened(formula):
    def short(reference):
        area = reference.area
        down = area.bottom > area.top
        return with_area(
            reference, area._replace(bottom=area[2] - down, right=area[3] - (not down))
        )

    references = parse(formula).references
    return (
        rewrite(formula, short) if len(references) == 1 and references[0].area.size > 3 else formula
    )


def shifted(formula):
    return shift(formula, -1, 0)


def workbook(document):
    return delivered(Case("", "", Corpus(), [Rollout("r", [document])]))[0]


def score(path, show):
    document, chance, counts = read_document(path, rollout="r"), random.Random(path.name), Counter()
    book = workbook(document)
    known = flags(book)
    cells = [
        (sheet, cell)
        for sheet in book
        for cell in sheet.formulas
        if cell.value and parse(cell.formula).references and evaluate(sheet, cell.formula)
        if (sheet.name, cell.row, cell.column) not in known
    ]
    for slip in (typed, shortened, shifted):
        chance.shuffle(cells)
        planted = 0
        for sheet, cell in cells:
            right, value, wrong = cell.formula, cell.value, slip(cell.formula)
            result = evaluate(sheet, wrong) if wrong else round(evaluate(sheet, right) * 1.07, 2)
            if planted == EACH or result is None or same(result, value):
                continue
            planted, text = planted + 1, cell.text
            cell.formula, cell.value, cell.text = wrong, result, str(result)
            found = flags(workbook(document)).get((sheet.name, cell.row, cell.column))
            cell.formula, cell.value, cell.text = right, value, text
            outcome = "missed" if not found or found.verdict not in FAULTS else "found"
            if outcome == "found" and found.formula:
                is_right = same(evaluate(sheet, found.formula), evaluate(sheet, right))
                outcome = "mended" if is_right else "mended wrongly"
            counts[slip.__name__, outcome] += 1
            if show and outcome in ("missed", "mended wrongly"):
                where = sheet.locator(cell.row, cell.column)
                print(outcome, path.name[:12], where, right, wrong, found and found.formula)
    return counts


def main():
    paths, show = sorted(Path(sys.argv[1], "workbook-faults").glob("*.xlsx")), "--show" in sys.argv
    parts = {"tuning": [path for index, path in enumerate(paths) if index % 3]}
    if not show:
        parts["set aside"] = paths[::3]
    for part, chosen in parts.items():
        print(f"{part}:", sorted(sum((score(path, show) for path in chosen), Counter()).items()))


if __name__ == "__main__":
    main()
