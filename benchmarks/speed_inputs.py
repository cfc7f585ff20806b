"""Seeded inputs of any size for `speed.py`: python benchmarks/speed_inputs.py KIND SIZE FOLDER"""

import csv
import random
import re
import sys
from pathlib import Path

import xlsxwriter

import sverka
from sverka.documents.reader import read_document
from sverka.evidence.corpus import Corpus
from sverka.roles.scripted import Scripted

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.batches import cases
from support.office import paragraph, write_word
from support.pdfs import pdf, put, statement
from support.tying import role
from support.verifying import write, write_case

REGIONS = ["North", "South", "East", "West"]
LINES = "Revenue, Materials, Wages, Freight, Rent, Energy, Insurance, Interest, Taxes, Repairs"
WORDS = (
    "the company expects that demand for its products will depend on prices weather and "
    "regulation in each market while suppliers customers and lenders may change their terms"
)
chance = random.Random(1)


def ledger(folder, rows=200, sources=1, rollouts=3):
    """Notes on a ledger. Each has a wrong total and a share that no source gives."""
    lines, totals = ["Order,Date,Region,Sales,Cost,Freight,Tax,Discount,Units,Weight"], [0] * 4
    for n in range(rows):
        amounts = [chance.randrange(100, 90_000) for _ in range(7)]
        totals[n % 4] += amounts[0]
        day = f"2025-{n % 12 + 1:02}-{n % 28 + 1:02}"
        lines.append(",".join(map(str, [f"O-{n}", day, REGIONS[n % 4], *amounts])))
    files = {"ledger.csv": "\n".join(lines)}
    for n in range(1, sources):
        visits = (f"Depot {d} shipped {chance.randrange(10**6):,} units." for d in range(20))
        files[f"visit_{n}.md"] = f"# Visit report {n}\n\n" + "\n\n".join(visits)
    notes = {}
    for n in range(rollouts):
        said = [
            f"{region} had sales of {total * (10 if at == n % 4 else 1):,} in 2025, "
            f"or {total / sum(totals):.1%} of the total."
            for at, (region, total) in enumerate(zip(REGIONS, totals, strict=True))
        ]
        notes[f"r{n}"] = "\n\n".join([*said, f"Market share was {chance.uniform(10, 90):.2f}%."])
    write_case(folder, "Report sales by region.", files, notes)


def statements(pages):
    """A PDF with prose and a statement on each page, and each page's amounts."""
    drawn, stated = [], []
    for page in range(pages):
        amounts = {
            line: [chance.randrange(1000, 90_000) for _ in range(2)] for line in LINES.split(", ")
        }
        rows = [("", "2025", "2024"), *((k, f"{a:,}", f"{b:,}") for k, (a, b) in amounts.items())]
        prose = (" ".join(chance.choices(WORDS.split(), k=14)) for _ in range(32))
        drawn.append(
            [
                put(72, 100, f"Segment A{page + 1}", size=14, bold=True),
                put(72, 120, "In thousands of dollars"),
                *(cell for row in statement(rows) for cell in row),
                *(put(72, 320 + 12 * n + 8 * (n // 4), line) for n, line in enumerate(prose)),
            ]
        )
        stated.append(amounts)
    return pdf(*drawn), stated


def filing(folder, pages):
    """A filing, and 16 answers to a question on one of its pages."""
    data, stated = statements(pages)
    segment = pages // 2
    now, before = stated[segment - 1]["Revenue"]
    answers = {
        f"r{n}": f"Revenue of segment A{segment} was ${now + 9 * n * (n % 3 == 0):,} thousand in "
        f"2025 and ${before:,} thousand in 2024, a change of {now / before - 1:.{n % 3}%}."
        for n in range(16)
    }
    task = f"How did the revenue of segment A{segment} change in 2025?"
    write_case(folder, task, {"filing.pdf": data}, answers)


def study(folder, figures, *, found=True):
    """A Word file with two figures for each page of a filing, and the ties of those it prints.

    One figure in twenty is wrong, so that there is something to decide.
    """
    data, stated = statements(figures // 2)
    write_case(folder, "Report each segment's results.", {"filing.pdf": data}, {})
    said = [
        (f"Segment A{page + 1} had {line.lower()} of $", line, amounts[line][0])
        for page, amounts in enumerate(stated)
        for line in ("Revenue", "Wages")
    ]
    shown = [
        f"{amount + 700 * (n % 20 == 0):,}" if found else f"{chance.uniform(10**5, 10**6):,.2f}"
        for n, (_, _, amount) in enumerate(said)
    ]
    lines = (paragraph(s[0], text, " thousand.") for s, text in zip(said, shown, strict=True))
    write_word(folder / "study.docx", *lines)
    if not found:
        return
    task, source = folder / "spec" / "task.md", folder / "workspace" / "filing.pdf"
    corpus = Corpus([read_document(task), read_document(source)])
    rows = {(p.passage.locator, p.passage.text.split()[0]): p for p in corpus.places()}
    ties = {
        start: f"{amount}@{corpus.number(rows[f'p{n // 2 + 1}', line])}"
        for n, (start, line, amount) in enumerate(said)
    }

    def challenger(request):
        blanks = re.findall(r"^(S\d+) (Segment A\d+ .*?\$)\[(\d+)\]", request.brief, re.M)
        lines = ((f"{blank} = {ties[start]}", f"{id} ok") for id, start, blank in blanks)
        return role(*(line for pair in lines for line in pair))(request)

    def judge(request):
        return role(*(f"{n} confirm | It differs." for n in range(1, figures + 1, 20)))(request)

    model = Scripted({"challenger": challenger, "judge": judge})
    options = {"task": task, "model": model, "out": folder / "tied", "max_tokens": 10**9}
    result = sverka.check(folder / "study.docx", sources=source, fresh=True, **options)
    assert sum(f.holds for f in result.findings if f.kind == "figure") == figures * 19 // 20


def long_ledger(folder, count, suffix):
    """Orders in seven columns, and a note on one region's sales."""
    rows, north = [["Order", "Date", "Region", "Product", "Units", "Price", "Sales"]], 0
    for n in range(count):
        units, cents = chance.randint(1, 90), chance.randint(100, 90_000)
        day = f"2025-{n % 12 + 1:02}-{n % 28 + 1:02}"
        names = [f"O-{n}", day, REGIONS[n % 4], f"Item {n % 500}"]
        rows.append([*names, units, cents / 100, units * cents / 100])
        north += units * cents * (n % 4 == 0)
    write(folder, {"note.md": f"Sales in the North were {north / 100:,.2f}."})
    if suffix == "csv":
        with (folder / "ledger.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return
    with xlsxwriter.Workbook(folder / "ledger.xlsx") as book:
        sheet = book.add_worksheet("Ledger")
        for n, row in enumerate(rows):
            sheet.write_row(n, 0, row)


def workbook(folder, cells, formulas=False):
    """Ten columns of orders. With formulas, one column is computed and a summary adds it up."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Orders")
    sheet.append(["Order", "Region", "Product", "Units", "Price", *"ABCD", "Amount"])
    for row in range(2, cells // 10 + 2):
        units, price = chance.randint(1, 90), chance.randint(100, 90_000) / 100
        others = [chance.randint(100, 99_999) / 100 for _ in range(4)]
        amount = f"=D{row}*E{row}" if formulas else round(units * price, 2)
        names = [f"A-{row}", f"Region {row % 8}", f"Item {row % 500}"]
        sheet.append([*names, units, price, *others, amount])
    if formulas:
        summary = book.create_sheet("Summary")
        for n in range(8):
            summary.append([f"Region {n}", f"=SUMIF(Orders!B:B,A{n + 1},Orders!J:J)"])
    book.save(folder / "orders.xlsx")


def diff(folder, lines):
    """New files of fifty lines each."""
    parts = []
    for n in range(lines // 50):
        body = "".join(f"+total = total + step_{n}_{at}(rows, 3)\n" for at in range(50))
        name = f"part_{n}.py"
        parts.append(f"diff --git a/{name} b/{name}\nnew file mode 100644\n")
        parts.append(f"--- /dev/null\n+++ b/{name}\n@@ -0,0 +1,50 @@\n{body}")
    write(folder, {"change.diff": "".join(parts)})


MAKERS = {
    "rollouts": lambda folder, size: ledger(folder, rollouts=size),
    "sources": lambda folder, size: ledger(folder, sources=size),
    "pages": filing,
    "values": workbook,
    "formulas": lambda folder, size: workbook(folder, size, formulas=True),
    "figures": study,
    "unfound": lambda folder, size: study(folder, size, found=False),
    "csv": lambda folder, size: long_ledger(folder, size, "csv"),
    "xlsx": lambda folder, size: long_ledger(folder, size, "xlsx"),
    "diff": diff,
    "cases": cases,
}

if __name__ == "__main__":
    kind, size, folder = sys.argv[1:]
    Path(folder).mkdir(parents=True)
    MAKERS[kind](Path(folder), int(size))
