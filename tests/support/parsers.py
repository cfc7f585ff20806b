"""Our own parsers, each with a sound input to damage. Any text gets a result or a refusal."""

import random
from contextlib import suppress
from pathlib import Path

from sverka.claims.manuscript import Manuscript
from sverka.documents.listing import File
from sverka.documents.reader import parse
from sverka.evidence.citations import as_figure
from sverka.evidence.places import places_at
from sverka.language.numbers import find_numbers, restyle
from sverka.protocols.review import change
from sverka.protocols.review.briefs import split_requirements
from sverka.protocols.review.rubrics import load_rules
from sverka.protocols.verify.resolver import Points
from sverka.records.errors import UsageError
from sverka.roles import settings
from sverka.roles.answers import AnswerError, read_answer
from sverka.skills.loader import read_lines, read_skill

PIECES = [
    *"\"'[]{}()*#-+.,:=%$€\\/\n\r\t \0²٣½万０",
    *(
        "1",
        "000",
        "1,",
        "9" * 40,
        "1e999",
        "nan",
        "\\x",
        "\\u12",
        "@@ ",
        "---\n",
        "&a ",
        "*a",
        "<think>",
    ),
    *(" million", "FY", "Q5 ", "-02-30", "null", "[]", "{}", "true", "\u2028", "\ufeff"),
]
FIGURES = "Q3 FY2024: $1,204.5m (12%) on 3 March 2025, 1.204,50 € – 3-5 млн ₽, 2024年3月 5万元, 1/2"
DIFF = (
    '--- "a/\\303.py"\n+++ "b/\\303.py"\n'
    "@@ -1,2 +1,2 @@ f\n a\n-b\n+c\n\\ No newline at end of file\n"
)


def numbers(text):
    as_figure(text)
    for language in ("en", "de"):
        for number in find_numbers(text, language):
            assert text[number.start : number.end] == number.text
            if number.kind == "amount":
                restyle(number, 12.5, language)


def locators(text):
    document = parse(File(Path("a.md"), "a.md"), b"One\n\nTwo\n\nThree\n")
    list(places_at(document, text))


def skills(text):
    list(read_lines(Path("a.md"), text))
    read_skill(Path("a/SKILL.md"), text)


def settings_file(text):
    Path("fuzzed.toml").write_text(text, encoding="utf-8")
    settings._read(Path("fuzzed.toml"))


PARSERS = {
    "numbers": (numbers, FIGURES),
    "manuscript": (
        lambda t: Manuscript([t]),
        f'"a b" `c` https://a.example/b v1.2.3 {FIGURES}',
    ),
    "locators": (locators, "L1-L3"),
    "skills": (skills, "---\nname: a\ndescription: b\nmetadata:\n  phases: [judge]\n---\nc -> d\n"),
    "answers": (
        lambda text: read_answer(text, Points),
        '<think>{}</think>```json\n{"base": "A", "reason": "b", "decisions": [], "n": 1}\n```',
    ),
    "diffs": (change._of_patch, DIFF),
    "requirements": (split_requirements, "# A\n\nIt must:\n\n- [ ] b\n1. c\n\nD. E."),
    "prisms": (
        lambda text: load_rules({"mine.md": text}),
        "---\nquestion: Is it?\nweight: 2\nveto: true\npaths: ['*.py']\n---\nLook.\n",
    ),
    "settings": (
        settings_file,
        'format = 1\nmodel = "a:b"\nmax_cost = 1.5\n[prices]\n"a:b" = {input = 1, output = 2}\n',
    ),
}


def damaged(text: str, rng: random.Random) -> str:
    for _ in range(rng.choice([1, 1, 2, 6])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 5])
        piece = rng.choice([*PIECES, text[start:end], ""]) * rng.choice([1, 1, 1, 1, 3, 400, 5000])
        text = text[:start] + piece[:20_000] + text[end:]
    return text


def feed(name: str, seed: int) -> None:
    parser, sound = PARSERS[name]
    with suppress(UsageError, AnswerError):
        parser(damaged(sound, random.Random(seed)))
