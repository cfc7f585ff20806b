"""Our own parsers, each with a sound input to damage. Any text gets a result or a refusal."""

import random
from contextlib import suppress
from pathlib import Path

from support.logs import FORMATS, PASSED

from sverka.checks.logs import log_cost
from sverka.claims.causes import link_causes, open_questions
from sverka.claims.keep import keep, read_ties
from sverka.claims.manuscript import Manuscript
from sverka.claims.prove import Prover
from sverka.claims.reuse import reuse
from sverka.claims.split import Claims
from sverka.claims.verdicts import Verdicts, omissions
from sverka.documents.listing import File
from sverka.documents.logs.read import as_source
from sverka.documents.reader import parse
from sverka.evidence.citations import as_figure
from sverka.evidence.corpus import Corpus
from sverka.evidence.places import places_at
from sverka.language.numbers import find_numbers, restyle
from sverka.protocols.review import change
from sverka.protocols.review.briefs import split_requirements
from sverka.protocols.review.rubrics import load_rules
from sverka.protocols.verify.answers import Lines, Sheet
from sverka.protocols.verify.digest import digests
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
    *("@", "|", ";", "[1-9]", "[3]", "^", "<<", "&&"),
    *(" million", "FY", "Q5 ", "-02-30", "null", "[]", "{}", "true", "\u2028", "\ufeff"),
]
FIGURES = "Q3 FY2024: $1,204.5m (12%) on 3 March 2025, 1.204,50 € – 3-5 млн ₽, 2024年3月 5万元, 1/2"
DIFF = (
    '--- "a/\\303.py"\n+++ "b/\\303.py"\n'
    "@@ -1,2 +1,2 @@ f\n a\n-b\n+c\n\\ No newline at end of file\n"
)
SOURCES = {
    "sales.csv": "Region,Sales\nNorth,120\nSouth,230\n",
    "terms.md": "Signed on 3 March 2025 for ten days, at a rate of 5%.",
}
NOTE = """North sold 120 units, or 34%. All sold 7,913. The fee is about 18 or 6.

It ends on 13 March 2025. Sales fell. There is no penalty. It was not signed.
"""
TIES = """view sold = select * from sales where sales > 5@4
let rate = 5@4 / 100
1 = 120@2
2 = [1] / sum(120@2, 230@3) * 100
3 = select sum(sales) from sold
4 ~ [3] * rate
5 either North: [1] * rate; South: 230@3 * rate | Which region?
6 = "3 March 2025"@4 + "ten"@4
S1-3,S4 ok @2-4
S5 if [1] > [3]
S6 absent "penalty"
S7 bad @4 | not signed | signed at {rate * 100:0}% | It was.
3 confirm | The rows add up.
missing | the range
M1 add S7 @4 | It runs for ten days.
"""
STEPS = [("cat > a.py <<'E'\nx = 1\nE", "", 0), ("cd t && pytest -q | tail -3", PASSED, 0)]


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


def _note_and_sources(note):
    sources = Corpus(parse(File(Path(n), n), text.encode()) for n, text in SOURCES.items())
    return Claims([parse(File(Path("a.md"), "a.md", "r"), note.encode())], sources), sources


def _proved(claims, sources, ties):
    """Every claim gets a verdict, and none ticks the total that no source gives."""
    verdicts = Verdicts(Prover(claims, sources, ties), {})
    findings = [verdicts[claim.id] for claim in claims] + omissions(verdicts)
    link_causes(verdicts, findings)
    open_questions(verdicts)
    assert all(f.verdict != "supported" for f in findings if f.value == "7,913")
    return keep(verdicts, [])


def ties(text):
    sheet = Sheet("challenger")
    sheet.take(Lines(lines=[text]))
    return _proved(*_note_and_sources(NOTE), sheet.ties)


def tie_file(text):
    Path("fuzzed.json").write_text(text, encoding="utf-8")
    claims, sources = _note_and_sources(NOTE.replace("North sold", "Then North sold"))
    _proved(claims, sources, reuse(read_ties(Path("fuzzed.json")), claims, sources).ties)


def log(text):
    document = parse(File(Path("log.jsonl"), "log.jsonl"), text.encode())
    if document.log:
        as_source(document)
        log_cost(document.log)
        digests("Mend a.py.", {"A": document.log})


PARSERS = {
    "ties": (ties, TIES),
    "tie files": (tie_file, ties(TIES).model_dump_json(exclude_defaults=True)),
    **{f"{form.__name__} logs": (log, form(STEPS, "All tests pass.")) for form in FORMATS},
    "numbers": (numbers, FIGURES),
    "manuscript": (
        lambda t: Manuscript([t]),
        f'"a b" `c` https://a.example/b v1.2.3 {FIGURES}',
    ),
    "locators": (locators, "L1-L3"),
    "skills": (skills, "---\nname: a\ndescription: b\nmetadata:\n  phases: [judge]\n---\nc -> d\n"),
    "answers": (
        lambda text: read_answer(text, Points),
        '<think>{}</think>```json\n{"points": [], "base": "A", "reason": "b", "n": 1}\n```',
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
