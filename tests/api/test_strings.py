"""An answer checked in memory. The roles are scripted, so this never shows accuracy."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.tying import role

import sverka
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted

PASSAGES = ["Sales were $120 in 2025.", "The board rejected the merger."]
TEXT = "Sales were $120. The merger was turned down."
TIES = ["1 = 120@<Sales>", "S1 ok", "S2 ok @<merger>"]


def model(*ties, judge=()):
    return Scripted({"challenger": role(*ties or TIES), "judge": role(*judge)})


def test_a_right_answer_takes_one_call_and_opens_no_file_to_write():
    sverka.check(text=TEXT, passages=PASSAGES, model=model())
    written, watching = [], [True]

    def watch(event, arguments):
        is_open = event == "open" and set(arguments[1] or "") & set("wax+")
        if watching and (is_open or event in ("os.mkdir", "tempfile.mkstemp")):
            written.append(arguments[0])

    sys.addaudithook(watch)
    result = sverka.check(text=TEXT, passages=PASSAGES, task="What happened?", model=model())
    watching.clear()
    assert (result.status, result.share, result.usage.model_calls) == ("passed", 1, 1)
    assert (written, list(Path().iterdir()), result.run) == ([], [], "")
    assert [f.quotes[0].file for f in result.findings[1:]] == ["passage-1.md", "passage-2.md"]


def test_a_fault_has_its_offsets_its_evidence_and_the_right_value():
    text = TEXT.replace("120", "130")
    judge = ["1 confirm | Another amount."]
    result = asyncio.run(sverka.check_async(text=text, passages=PASSAGES, model=model(judge=judge)))
    (fault,) = result.remaining
    assert (text[fault.start : fault.end], fault.derived) == ("$130", "$120")
    assert (result.status, fault.verdict, result.share) == ("needs_human", "refuted", 2 / 3)
    assert result.model_dump()["share"] == result.share


@pytest.mark.parametrize(
    "text",
    [
        "# Costs of $5\n\n- **Rent** was $5, see [the $7 lease](http://example.com/7) or $7.",
        "Rent 😀 was $5\r\nand rates &amp; tax were $7.\r\n\r\n> Then $5 again.",
        "| Item | Cost |\n|---|---|\n| `Rent` | $5 |\n| Tax | *$7* |\n\n1. First 1 item\n2. 2",
        "\ufeff\n\n   租金为 **5 元**。 税为 7 元。\u2028Then $9.",
    ],
)
def test_offsets_are_in_the_given_text_whatever_its_marks(text):
    findings = sverka.check(text=text, passages=PASSAGES).findings
    figures = [finding for finding in findings if finding.kind == "figure"]
    assert figures
    assert [text[f.start : f.end] for f in figures] == [f.value for f in figures]
    assert [f.start for f in figures] == sorted({f.start for f in figures})
    for finding in findings:
        words = finding.value or finding.text
        assert (text[finding.start], text[finding.end - 1]) == (words[0], words[-1])


def test_with_no_model_or_a_failed_one_nothing_passes():
    assert sverka.check(text=TEXT, passages=PASSAGES).status == "needs_human"
    down = Scripted({"*": ModelError("request", "down")})
    result = sverka.check(text=TEXT, passages=PASSAGES, model=down)
    assert (result.status, result.share) == ("incomplete", 0)


def test_strings_never_name_files():
    Path("private.md").write_text("The private total is 555.")
    scripted = model()
    sverka.check(text=TEXT, passages=[*PASSAGES, "private.md"], task="private.md", model=scripted)
    assert "555" not in scripted.requests[0].prompt


def test_calls_from_many_threads_share_a_model_and_not_a_budget(monkeypatch):
    opened = []
    monkeypatch.setattr(
        "sverka.roles.pool.open_model", lambda *_: opened.append(model()) or opened[-1]
    )

    def status(_):
        return sverka.check(text=TEXT, passages=PASSAGES, model="x:y", max_calls=4).status

    assert status(0) == "passed"
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(status, range(8))) == {"passed"}
    assert len(opened) == 1


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"text": " "}, "nothing to check"),
        ({"text": TEXT, "passages": [{"text": "a"}]}, "must be a string"),
        ({"text": TEXT, "files": "a.md"}, "either files"),
        ({"files": "a.md", "passages": PASSAGES}, "either files"),
        ({"text": TEXT, "model": "host"}, "needs a run folder"),
        ({"text": TEXT, "out": "run"}, "no run folder"),
    ],
)
def test_wrong_use_is_named(given, words):
    with pytest.raises(sverka.UsageError, match=words):
        sverka.check(**given)
