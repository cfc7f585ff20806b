"""Each row of "Ties are kept"."""

import json
import re
from pathlib import Path

import docx
import pytest
from support.tying import Folder, figures, finding, role
from support.verifying import delivered

import sverka
from sverka.api.verify import lay_out_demo
from sverka.claims.keep import read_ties
from sverka.claims.prove import Prover
from sverka.claims.reuse import reuse
from sverka.claims.split import Claims
from sverka.documents.reader import read_document
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus
from sverka.evidence.numbers import language_in
from sverka.language.numbers import restyle

NOTE = "North sold 40 units. All orders came to 30. That is 70 together. The fee is $5."
SOURCES = {
    "fee.md": "The fee is $5 for each order that we take.",
    "orders.csv": "order,amount\nA,10\nB,20\n",
    "regions.md": "| Region | 2025 | 2024 |\n|---|---|---|\n| North | 40 | 35 |\n"
    "| South | 70 | 60 |",
}
TIES = [
    "1 = 40@<North>",
    "2 = select sum(amount) from orders",
    "3 = [1] + [2]",
    "4 = 5@<fee>",
    "S1-S4 ok",
]


@pytest.fixture
def tied():
    folder = Folder(NOTE, SOURCES)
    result = folder.check(TIES)
    assert result.status == "passed"
    return folder, Path(result.run, "ties.json")


def test_the_same_files_pass_again_with_no_model_and_say_whose_ties_they_are(tied):
    folder, ties = tied
    result = folder.check(ties=ties.parent)
    assert (result.status, result.usage.model_calls) == ("passed", 0)
    assert all(f.saved for f in result.findings)
    assert "scripted" in " ".join(result.notes)
    assert str(Path.cwd()) not in ties.read_text()
    assert json.loads(ties.read_text())["format"] == 1


def test_a_changed_figure_is_caught_with_no_call_and_left_for_a_person(tied):
    folder, ties = tied
    result = folder.change(NOTE.replace("70", "75")).check(role(), role(), ties=ties)
    assert (finding(result, "75").verdict, finding(result, "75").derived) == ("refuted", "70")
    assert result.usage.model_calls == 0
    assert [change.state for change in result.changes] == ["listed"]


def test_only_a_reworded_sentence_goes_to_the_challenger(tied):
    folder, ties = tied
    folder.change("A new start. " + NOTE.replace("North sold", "South sold"))
    assert figures(folder.check(ties=ties)) == {
        "40": "unchecked",
        "30": "supported",
        "70": "supported",
        "$5": "supported",
    }
    result = folder.check(
        ["S1 opinion", "S2 ok", "1 = 70@<South>"], ["1 confirm | It is North's."], ties=ties
    )
    assert "All orders" not in folder.asked("challenger")[0].brief
    assert "South sold 70" in delivered(result)


def test_ties_follow_their_labels_and_queries_run_again(tied):
    folder, ties = tied
    table = "| Region | 2025 | 2024 |\n|---|---|---|\n| East | 40 | 1 |\n| North | -44 | 35 |"
    folder.change(sources={"regions.md": table, "orders.csv": "order,amount\nA,10\nB,20\nC,20\n"})
    result = folder.check(role(), role(), ties=ties)
    assert [f.derived for f in result.findings if f.kind == "figure"] == ["-44", "50", "6", ""]
    assert result.usage.model_calls == 0


def test_a_moved_column_is_followed_by_its_header(tied):
    folder, ties = tied
    folder.change(
        sources={"regions.md": "| Region | 2024 | 2025 |\n|---|---|---|\n| North | 40 | 35 |"}
    )
    assert finding(folder.check(ties=ties), "40").derived == "35"


@pytest.mark.parametrize(
    "change",
    [{"new.md": "The fee is now $6."}, {"fee.md": SOURCES["fee.md"] + "\n\nThe fee is now $6."}],
)
def test_new_words_in_a_source_may_overrule_anything(tied, change):
    folder, ties = tied
    blind = folder.change(sources=change).check(ties=ties, allow_unchecked=True)
    assert blind.status == "needs_human"
    assert folder.check(ties=blind.run, allow_unchecked=True).status == "needs_human"
    assert folder.check({"lines": []}, ties=ties).status == "needs_human"
    result = folder.check(["4 = 6@<now>"], ["4 confirm | The fee went up."], ties=ties)
    assert "The fee is now $6." in folder.asked("challenger")[0].brief
    assert delivered(result) == NOTE.replace("$5", "$6")


def test_a_tie_file_among_the_files_is_not_picked_up(tied):
    _, ties = tied
    assert set(
        figures(Folder(NOTE, SOURCES | {"ties.json": ties.read_text()}).check()).values()
    ) == {"unchecked"}


def test_a_flattering_tie_file_meets_the_same_limits(tied):
    folder, ties = tied
    ties.write_text(ties.read_text().replace("[1] + [2]", "[1] + 35"))
    assert (
        finding(folder.change(NOTE.replace("70", "75")).check(ties=ties), "75").verdict
        == "unchecked"
    )


@pytest.mark.parametrize(
    ("text", "cause"), [("[]", "not a tie file"), ('{"format": 9}', "Upgrade sverka")]
)
def test_a_wrong_tie_file_is_refused(tied, text, cause):
    folder, ties = tied
    ties.write_text(text)
    with pytest.raises(sverka.UsageError, match=cause):
        folder.check(ties=ties)


def test_the_demo_catches_a_change_to_any_one_of_its_figures():
    demo = lay_out_demo(Path("demo"))
    files = [read_document(path) for path in sorted((demo / "sources").iterdir())]
    sources = Corpus([read_document(demo / "task.md", name=TASK), *files])
    memo, kept = read_document(demo / "memo.docx"), read_ties(demo / "ties.json")
    claims = Claims([memo], sources)
    assert len(claims.numbers) >= 80
    prover = Prover(claims, sources, reuse(kept, claims, sources).ties)
    for id, number in claims.numbers.items():
        assert prover[id].tie.verb == "=", claims[id]
        # A day earlier, or two in the last digit, since a half may be rounded either way.
        value = number.value - (1 if number.kind == "date" else 2 * number.precision)
        changed = Claims([memo], sources)
        changed.numbers[id].value = value
        assert restyle(number, value, language_in(memo)) != number.text
        assert Prover(changed, sources, prover.ties)[id].state == "differs", claims[id]


def test_a_user_who_edits_the_demo_is_told_with_no_model():
    demo = lay_out_demo(Path("demo"))
    file = docx.Document(demo / "memo.docx")
    for run in (run for paragraph in file.paragraphs for run in paragraph.runs):
        run.text = re.sub("94 employees", "49 employees", run.text)
    file.save(demo / "memo.docx")
    given = {"sources": demo / "sources", "task": demo / "task.md", "ties": demo / "ties.json"}
    assert finding(sverka.check(demo / "memo.docx", **given), "49").derived == "94"


def test_a_changed_task_is_searched_for_omissions_again(tied):
    folder, ties = tied
    folder.task = "Give the South's units too."
    result = folder.check(["missing | the South"], ["M1 confirm | It is asked for."], ties=ties)
    assert [finding.id for finding in result.remaining] == ["M1"]


ROW = "| Region | 2025 | 2024 |\n|---|---|---|\n| North | {} | {} |\n| South | 7 | 6 |"


@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        ("# {}\n\nWe sold 40.\n\n# {}\n\nWe sold 70.", ("North", "South"), ("South", "North")),
        ("|a|b|\n|-|-|\n|North||\n|Sales|{}|\n|South||\n|Sales|{}|", (40, 70), (70, 40)),
        ("|a|b|c|\n|-|-|-|\n|North|x|1|\n||y|{}|\n|South|x|2|\n||y|{}|", (40, 70), (70, 40)),
        ("North:\n\n|a|b|\n|-|-|\n|x|{}|\n\nSouth:\n\n|a|b|\n|-|-|\n|x|{}|", (40, 70), (70, 40)),
        ("|shop|year|sales|\n|-|-|-|\n|North|{}|40|", (2024,), (2025,)),
        ("|shop|day|sales|\n|-|-|-|\n|North|{}|40|", ("2024-03-01",), ("2025-03-01",)),
        (ROW, (40, 40), (40, 45)),
    ],
)
def test_the_same_number_under_other_labels_is_no_tick(source, before, after):
    folder = Folder("North sold 40.", source.format(*before))
    first = folder.check(["S1 ok", "1 = 40@<40>"])
    assert first.status == "passed"
    result = folder.change(sources=source.format(*after)).check(ties=first.run)
    assert not finding(result, "40").holds


def test_a_dash_that_moved_to_another_column_is_no_tick():
    folder = Folder("North sold 0.", ROW.format("-", 35))
    first = folder.check(["S1 ok", "1 = 0@<North>"])
    result = folder.change(sources=ROW.format(35, "-")).check(ties=first.run)
    assert (first.status, figures(result)) == ("passed", {"0": "unchecked"})


@pytest.mark.parametrize(
    ("values", "verdicts"),
    [((40, 45), ["unchecked", "supported"]), ((41, 35), ["qualified", "refuted"])],
)
def test_words_lapse_when_a_value_that_their_figures_leave_out_changes(values, verdicts):
    folder = Folder("North grew to 40.", ROW.format(40, 35))
    first = folder.check(["S1 ok @<North>", "1 = 40@<North>"])
    result = folder.change(sources=ROW.format(*values)).check(ties=first.run)
    assert first.status == "passed"
    assert [finding.verdict for finding in result.findings] == verdicts


def test_a_year_does_not_carry_a_sentence_over_to_new_values():
    folder = Folder("North grew in 2025.", ROW.format(40, 35))
    first = folder.check(["S1 ok @<North>"])
    result = folder.change(sources=ROW.format(30, 35)).check(ties=first.run)
    assert (first.status, result.findings[0].verdict) == ("passed", "unchecked")


@pytest.mark.parametrize(
    ("tie", "ruling"),
    [
        ("S1 bad @<North> | shrank | grew | It grew.", "S1 confirm | It grew."),
        ("S1 if 40@<North> < 35@<North>", "S1 bad | shrank | grew | It grew."),
    ],
)
def test_words_that_new_values_have_made_right_are_not_edited(tie, ruling):
    folder = Folder("North shrank.", ROW.format(40, 35))
    first = folder.check([tie], [ruling])
    assert delivered(first) == delivered(folder.check(ties=first.run)) == "North grew."
    result = folder.change(sources=ROW.format(30, 35)).check(ties=first.run)
    assert delivered(result) == "North shrank."


def test_a_fault_is_confirmed_again_once_a_source_has_new_words():
    folder = Folder("The fee is $6.", "The fee is $5.")
    first = folder.check(["S1 ok", "1 = 5@<fee>"], ["1 confirm | It is less."])
    folder.change(sources={"new.md": "The fee may go up."})
    assert delivered(folder.check(ties=first.run)) == "The fee is $6."
    again = folder.check(role(), ["1 confirm | It has not yet."], ties=first.run)
    assert delivered(again) == "The fee is $5."


def test_a_new_row_is_searched_for_what_had_no_source():
    folder = Folder("East sold 9.", ROW.format(40, 35))
    first = folder.check(["S1 ok", "1 none | No East."], ["1 confirm | No East."])
    folder.change(sources=ROW.format(40, 35) + "\n| East | 9 | 1 |")
    assert folder.check(["1 = 9@<East>"], ties=first.run).status == "passed"


def test_figures_swapped_between_sentences_with_the_same_words_are_caught():
    note = "North did well. It sold {} units.\n\nSouth did badly. It sold {} units."
    folder = Folder(note.format(40, 7), ROW.format(40, 35))
    first = folder.check(["S1,S3 opinion", "S2,S4 ok", "1 = 40@<North>", "2 = 7@<South>"])
    result = folder.change(note.format(7, 40)).check(ties=first.run)
    assert [finding(result, value).derived for value in ("7", "40")] == ["40", "7"]
    moved = "\n\n".join(note.format(40, 7).split("\n\n")[::-1])
    assert folder.change(moved).check(ties=first.run).status == "passed"


def test_a_ruling_on_one_figure_does_not_edit_the_next_one_in_its_place():
    folder = Folder("North sold 45.", ROW.format(40, 35))
    first = folder.check(["S1 ok", "1 = 40@<North>"], ["1 confirm | It is less."])
    result = folder.change("North sold 35.").check(role(), role(), ties=first.run)
    assert [(change.after, change.state) for change in result.changes] == [("40", "listed")]
    assert result.usage.model_calls == 0
