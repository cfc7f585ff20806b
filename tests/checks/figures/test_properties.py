"""Seeded random tables, with true statements about them in four languages."""

import random

import pytest
from support.verifying import write_case

from sverka.checks.figures.catalogue import CHECKS
from sverka.language.numerals import write_numeral
from sverka.protocols.verify.inputs import load_case

LANGUAGES = {
    "en": {
        "marks": ".,",
        "header": ["Branch", "Revenue 2024 (EUR)", "Revenue 2025 (EUR)", "Plan 2025 (EUR)"],
        "rows": ["Harbour", "Market", "Station", "Airport", "Total"],
        "up": ["rose", "fell"],
        "sentences": [
            "{row} had revenue of €{new} in 2025.",
            "In 2024, revenue at {row} was €{old}, and in 2025 it was €{new}.",
            "Revenue at {row} {moved} by {growth}% to €{new}, from €{old} in 2024.",
            "{row} (€{new}) and {other} (€{others}) are two of the branches.",
            "The plan for {row} was €{plan}, against revenue of €{new}.",
            "{row} brought in {share}% of the total.",
            "Next to {other}, {row} earned €{new}.",
            "{row}: €{new} (2024: €{old}).",
        ],
    },
    "de": {
        "marks": ",.",
        "header": ["Filiale", "Umsatz 2024 (EUR)", "Umsatz 2025 (EUR)", "Plan 2025 (EUR)"],
        "rows": ["Hafen", "Markt", "Bahnhof", "Flughafen", "Summe"],
        "up": ["stieg", "sank"],
        "sentences": [
            "Die Filiale {row} hat 2025 einen Umsatz von {new} € erzielt (Vorjahr: {old} €).",
            "Der Umsatz der Filiale {row} {moved} um {growth} % auf {new} €.",
            "Auf {row} und {other} entfielen {new} € bzw. {others} €.",
            "Bei einem Plan von {plan} € kam die Filiale {row} auf {new} €.",
        ],
    },
    "ru": {
        "marks": ", ",
        "header": ["Филиал", "Выручка 2024, руб.", "Выручка 2025, руб.", "План 2025, руб."],
        "rows": ["Порт", "Рынок", "Вокзал", "Центр", "Итого"],
        "up": ["выросла", "снизилась"],
        "sentences": [
            "Выручка филиала {row} составила {new} руб. при плане {plan} руб.",
            "Выручка филиала {row} {moved} на {growth}% — с {old} руб. до {new} руб.",
            "{row} — {new} руб. ({share}%), {other} — {others} руб.",
            "В 2024 году выручка филиала {row} была {old} руб.",
        ],
    },
    "zh": {
        "marks": ".,",
        "header": ["门店", "2024年收入（元）", "2025年收入（元）", "2025年计划（元）"],
        "rows": ["港口", "市场", "车站", "机场", "合计"],
        "up": ["增长", "下降"],
        "sentences": [
            "{row}2025年收入{new}元，同比{moved}{growth}%。",
            "{row}收入由2024年的{old}元变为{new}元，占{share}%。",
            "{row}和{other}的收入分别为{new}元和{others}元。",
            "{row}计划{plan}元，实际{new}元。",
        ],
    },
}


def job(rng, words):
    values = [[rng.randrange(20_000, 90_000) for _ in range(3)] for _ in range(4)]
    values.append([sum(column) for column in zip(*values, strict=True)])

    def written(value, decimals=0):
        return write_numeral(value, decimals, *words["marks"])

    rows = [[row, *map(str, cells)] for row, cells in zip(words["rows"], values, strict=True)]
    table = "\n".join(";".join(row) for row in [words["header"], *rows])
    lines = []
    for sentence in rng.sample(words["sentences"], 4):
        row, other = rng.sample(range(4), 2)
        old, new, plan = values[row]
        parts = {"old": old, "new": new, "plan": plan, "others": values[other][1]}
        lines.append(
            sentence.format(
                row=words["rows"][row],
                other=words["rows"][other],
                moved=words["up"][new < old],
                growth=written((new / old - 1) * 100, 1),
                share=written(new / values[-1][1] * 100, 1),
                **{name: written(value) for name, value in parts.items()},
            )
        )
    return table, "\n\n".join(["# 2025", *lines])


def findings(folder, table, text):
    case = load_case(write_case(folder, "2025", {"t.csv": table}, {"r": text}))
    return [finding for check in CHECKS for finding in check.run(case)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_true_statement_is_never_a_fault(tmp_path, language):
    rng = random.Random(5)
    for number in range(8):
        found = findings(tmp_path / str(number), *job(rng, LANGUAGES[language]))
        assert found
        assert [(f.value, f.text, f.reason) for f in found if f.is_fault] == []


def test_odd_values_break_nothing_and_every_edit_fits_its_place(tmp_path):
    rng = random.Random(6)
    values = [
        "0",
        "1",
        "100",
        "-5",
        "(12)",
        "0%",
        "100%",
        "12.5%",
        "$0.00",
        "$1,204",
        "2025",
        "3 kg",
    ]
    values += ["1e308", "9" * 30, "0.0001", "4,871", "€4.87 million", "", "n/a"]
    words = ["total", "rose", "=", "/", "+", "-", "(", ")", "per month", "average", "North", "2024"]
    for number in range(25):
        rows = [["Item", "2024", "2025", "Total"]]
        rows += [[name, *rng.choices(values, k=3)] for name in ("North", "South", "East", "Total")]
        table = "\n".join("|" + "|".join(row) + "|" for row in [rows[0], ["---"] * 4, *rows[1:]])
        prose = " ".join(rng.choice(pool) for _ in range(8) for pool in (words, values))
        text = f"{prose}\n\n{table.replace(rng.choice(values[:9]), rng.choice(values))}"
        for finding in findings(tmp_path / str(number), "\n".join(map(";".join, rows)), text):
            assert all(edit.old in text and edit.old != edit.new for edit in finding.fix)
