"""The terminal summary, the Markdown twin and the summary of a batch."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from support.deciding import memo
from support.results import crowded, finding, pool, quote, tainted

from sverka.records.result import EXIT_CODES, Result
from sverka.records.usage import Usage
from sverka.report.batch import write_batch
from sverka.report.files import write_reports
from sverka.report.highlight import marked
from sverka.report.markdown import text
from sverka.report.terminal import summary
from sverka.report.wording import figure

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def forms(result, folder):
    write_reports(result, folder)
    page = html.fromstring((folder / "report.html").read_text("utf-8"))
    # The script draws the rest from the data's strings.
    strings = re.findall(r'"(?:[^"\\]|\\.)*"', page.get_element_by_id("data").text)
    words = " ".join([page.find(".//main").text_content(), *map(json.loads, strings)])
    return summary(result), (folder / "report.md").read_text("utf-8"), words


def test_the_summary_gives_outcome_changes_open_points_coverage_and_files():
    run = Path.cwd() / "runs" / "one"
    result = pool().model_copy(update={"run": str(run), "deliverables": str(run / "out")})
    assert summary(result).splitlines() == [
        "Needs a person: board-note",
        "Picked r02 of 3 rollouts. Made 1 correction.",
        "",
        "Changed",
        "  F4 note.md L3: 20% → 25%",
        "    From 96 to 120 is 25%.",
        "    See ledger.csv L7",
        "",
        "Needs a person",
        "  Q1: Gross or net?",
        "    (1) Gross: 120",
        "    (2) Net: 110",
        "  F5 note.md L3: It was a record year. [unsupported]",
        "    No source goes back that far.",
        "  scan.pdf p2: not read",
        "    The page has no text.",
        "",
        "Not picked",
        "  r01, r03: 100 million is refuted. That is the draft's figure.",
        "",
        "Checked  3 claims in r02, before the changes: 1 supported, 1 refuted, 1 unsupported.",
        "Models   4 model calls; tokens unknown; cost unknown.",
        "Note     Two roles shared a model.",
        f"Result   {Path('runs/one/out')}",
        f"Report   {Path('runs/one/report.html')}",
    ]


def test_the_summary_stays_short_and_says_how_much_it_left_out():
    lines = summary(crowded(5000)).splitlines()
    assert len(lines) < 40
    assert "  … and 92 more in the report" in lines


def test_what_follows_from_a_cause_is_folded_under_it_and_unchecked_claims_are_a_count():
    _, result = memo()
    said, twin = summary(result), Path(result.run, "report.md").read_text("utf-8")
    assert said.startswith("Not fully checked: 2 claims left in memo. Run: sverka open ")
    assert "With it: 30% → 20% (paragraph 2); $130 → $120 (paragraph 2)" in said
    assert "F4 memo.docx paragraph 3: 2 claims with no source, from “$150”" in said
    assert "- Not checked: 2 claims." in twin
    for form in (said, twin):
        assert form.count("The sources hold no forecast.") == 1
        assert "We employ" not in form


def test_control_characters_reach_no_form_of_the_report(tmp_path):
    result = tainted(pool(), "\x1b[2J\x1b]0;x\x07\x9b\r\x08\u202e")
    for form in forms(result, tmp_path):
        assert "record year" in form
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", form)


@pytest.mark.parametrize("status", EXIT_CODES)
def test_no_outcome_is_worded_as_a_guarantee(tmp_path, status):
    sound = finding("F1", "r01", "5", "supported", "Same.", [])
    result = Result(protocol="verify", case="c", status=status, findings=[sound])
    _, twin, page = shown = forms(result, tmp_path)
    assert not re.search(r"(?i)\b(true|verified|correct|accurate)\b", " ".join(shown))
    for form in (twin, page):
        assert ("only for what was checked" in form) == (result.exit_code == 0)


def test_every_form_tells_unknown_cost_from_none(tmp_path):
    for form in forms(pool(), tmp_path):
        assert "cost unknown" in form
        assert "$0.00" not in form


def test_an_answer_comes_first_and_what_was_left_out_stands_apart(tmp_path):
    dropped = finding("F1", "", "9", "refuted", "It was 7.", [])
    answer = "# Ports\n\nThe port is 80. [1]"
    result = Result(protocol="research", case="c", status="passed", text=answer, findings=[dropped])
    for form in forms(result, tmp_path)[:2]:
        assert form.index("The port is 80.") < form.index("Left out") < form.index("It was 7.")
        assert "Needs a person" not in form


def test_a_review_keeps_code_whole_and_tells_blocking_findings_from_others(tmp_path):
    code = [quote("mode = READ | WRITE", file="a.py")]
    grave = finding("F1", "", "", "refuted", "Opens for writing.", code, severity="critical")
    slight = finding("F2", "", "", "suspect", "An unclear name.", [], severity="minor")
    result = Result(
        protocol="review", case="c", status="blocked", findings=[slight, grave], remaining=[grave]
    )
    shown = forms(result, tmp_path)
    for form in shown[:2]:
        assert form.index("critical") < form.index("Also found") < form.index("An unclear name.")
    assert "mode = READ | WRITE" in shown[2]


def test_markup_stays_text_in_the_twin(tmp_path):
    markup = "<img src=x> [a](b) ![c](d) **e** `f` ~~g~~ | &lt; _h_\n# i"
    prose = {"text": "- <img src=x> \\\\[a](b) ![c][d]\n\n[d]: e"}
    _, twin, _ = forms(tainted(pool(), markup).model_copy(update=prose), tmp_path)
    page = html.fromstring(GITHUB.render(twin))
    assert not page.xpath("//img | //a | //code | //s | //em")
    assert len(page.xpath("//h1")) == 1
    assert f"{' '.join(markup.split())} It was a record year." in page.text_content()


@given(st.text("ab1 \\`*_[]()<>|~&#;:/.!-+=$", min_size=1).map(lambda s: " ".join(s.split())))
def test_any_text_renders_as_itself(line):
    for markdown in (text(line), f"- {text(line)}", f"| {text(line)} |\n|-|", f"# {text(line)}"):
        rendered = html.fromstring(f"<div>{GITHUB.render(markdown)}</div>")
        assert rendered.text_content().strip() == line


def test_only_the_whole_value_is_highlighted_however_long_the_quote():
    assert marked("120, 20.5, 1,20 and 20.", "20") == ("120, 20.5, 1,20 and ", "20", ".")
    long = marked("word " * 500 + "42" + " word" * 500, "42")
    assert long.mark == "42"
    assert len("".join(long)) < 700
    assert marked("32 | 34 | 32", "32", 10) == ("32 | 34 | ", "32", "")


def test_a_computed_value_is_shown_in_full_without_binary_noise():
    values = [0.1 + 0.2, 100.0, 25 / 6, -2.5e13, 0.0]
    assert list(map(figure, values)) == ["0.3", "100", "4.1667", "-25,000,000,000,000", "0"]


def test_a_batch_lists_trouble_first_and_links_each_report(tmp_path):
    results = [
        Result(protocol="verify", case=f"case {n}", status="passed", run=str(tmp_path / f"a #{n}"))
        for n in range(1000)
    ]
    results[700].status, results[700].usage = "needs_human", Usage(model_calls=2, cost=None)
    results[900].status, results[900].case, results[900].run = "error", "<b>|x", ""
    write_reports(results[700], Path(results[700].run))
    page = html.fromstring(write_batch(iter(results), tmp_path).read_text("utf-8"))
    twin = html.fromstring(GITHUB.render((tmp_path / "summary.md").read_text("utf-8")))
    for form in (page, twin):
        rows = form.xpath("//tbody/tr")
        assert len(rows) == 1000
        assert [row[0].text_content() for row in rows[:3]] == ["<b>|x", "case 700", "case 0"]
        assert rows[1].xpath(".//a/@href") == ["a%20%23700/report.html"]
        assert "cost unknown for 1 case." in form.text_content()
