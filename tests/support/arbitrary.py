"""Roles that give any well-formed answer: real ids and words in senseless places, among junk."""

import random
import re
from pathlib import Path

from support.tying import role
from support.verifying import snapshot, write_case

import sverka
from sverka.documents.edit import apply_edits
from sverka.records.edit import NewFile
from sverka.roles.scripted import Scripted

JUNK = [
    *(
        "",
        " ",
        "\n",
        "\0",
        "0",
        "-1",
        "1e999",
        "nan",
        "9" * 400,
        "=1/0",
        "=SUM(",
        "=B4",
        "@0",
        "[9]",
    ),
    *(
        "none",
        "../../out.md",
        "x" * 300,
        "итог 12 %",
        "总计 5万",
        "{1/0}",
        "{",
        "<script>",
        "| a |",
    ),
    *("1,000", "$100", "\u202e", "\x1b[2J", "10 ^ 400", "select", "\n## Candidate Z", "[1-99999]"),
]
VERBS = [
    "=",
    "=",
    "=",
    "~",
    "over",
    "ok",
    "ok",
    "if",
    "bad",
    "none",
    "given",
    "opinion",
    "confirm",
    "confirm",
    "open",
    "clear",
    "add",
    "formula",
]
SALES = "Region,Sales\nNorth,120\nSouth,230\nWest,410\n"
TABLE = "| Region | Sales |\n|---|---|\n| North | 120 |\n| South | 230 |\n| West | 410 |\n"
NOTE = f"# Sales\n\n{TABLE}| Total | 790 |\n\nNorth sold 120 units. Each shop opens at nine.\n"


class Player:
    """Draws the answer for one call, from what its brief shows."""

    def __init__(self, seed, request):
        self.request = request
        self.rng = rng = random.Random(f"{seed} {request.role} {request.lane} {len(request.turns)}")
        self.passages = re.findall(r"^(@\d+) (.+)", request.prompt, re.M) or [("@1", "")]
        self.noise = rng.choice([0, 0.05, 0.3])

    def one(self, *choices):
        return self.rng.choice(JUNK if self.rng.random() < self.noise else choices)

    def some(self, draw, most=3):
        return [draw() for _ in range(self.rng.randint(0, most))]

    def words(self):
        return self.one(*re.findall(r"\w+", NOTE), "210")

    def evidence(self):
        at, text = self.rng.choice(self.passages)
        number = self.rng.choice(re.findall(r"\d+", text) or ["7"]) + at
        return self.one(at, number, number, f"{number} > [1]", "select sum(sales) from sales")

    def line(self):
        id = self.one(*(f"{letter}{n}" for letter in ("", "S") for n in range(1, 7)), "M1")
        notes = "".join(f" | {words}" for words in self.some(self.words))
        return self.one(
            *[f"{id} {self.one(*VERBS)} {self.evidence()}{notes}"] * 9, f"missing{notes}"
        )

    def point(self):
        wrong = self.some(lambda: f"{self.one('A', 'B', 'A, B')}: {self.one(self.words(), '')}")
        is_open = self.rng.random() < 0.2
        return {
            "evidence": self.evidence(),
            "finding": self.words(),
            "wrong": wrong,
            "open": is_open,
        }

    def paragraph(self):
        text = f"{self.words()} {{{self.evidence()}}}."
        return {"text": self.one(text, "North sold most."), "passages": self.one("@2")}

    def answer(self):
        if self.request.role == "resolver":
            return {"points": self.some(self.point)}
        if self.request.role == "builder":
            return {"paragraphs": self.some(self.paragraph)}
        if self.request.lane == "pick":
            numbers = self.some(lambda: self.rng.randint(-1, 3))
            choice = {"why": self.words(), "base": self.one("A", "B", "none")}
            return choice | {"confirmed": numbers[:2], "overturned": numbers[2:]}
        planted = role()(self.request)["lines"]
        return {"lines": self.some(self.line, 25) + planted}


def any_case(root, seed):
    """Both attempts have a total that no source gives."""
    notes = {"a": NOTE, "b": NOTE.replace("North sold 120", "North sold 210")}
    case = write_case(root, "Report sales by region, with the total.", {"sales.csv": SALES}, notes)
    for name, text in notes.items() if seed % 3 == 0 else ():
        suffix = ("docx", "xlsx", "pptx", "csv")[seed // 3 % 4]
        path = case / "rollouts" / name / "deliverables" / f"more.{suffix}"
        content = SALES if suffix in ("xlsx", "csv") else text
        apply_edits(path, [(NewFile(file=path.name, text=content), "")])
    return case


def play_at_random(root: Path, seed: int):
    """One whole run, which must keep every promise that holds for any model."""
    case = any_case(root / "case", seed)
    before = snapshot(root)
    model = Scripted({"*": lambda request: Player(seed, request).answer()})
    result = sverka.verify(case, model=model, out=root / "deep" / "down" / "run")
    run = Path(result.run)
    outside = {path: data for path, data in snapshot(root).items() if not path.is_relative_to(run)}
    assert outside == before, "a file outside the run folder changed"
    totals = [finding for finding in result.findings if finding.value == "790"]
    assert all(finding.verdict != "supported" for finding in totals), "a wrong total was ticked"
    assert len({f.id for f in result.findings}) == len(result.findings), "a claim has two verdicts"
    for request in model.requests:
        assert not re.search(r"^## Candidate Z", request.prompt, re.M), "a forged heading"
    assert sverka.audit(run).holds, "its evidence does not hold"
    return result
