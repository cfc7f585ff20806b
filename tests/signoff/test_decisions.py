"""Decisions, their way through later checks, and the signature."""

import json
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from support.deciding import MEMO, comments, memo, plain_text
from support.pdfs import pdf, put
from support.tying import Folder, checked, finding

import sverka
from sverka.cli.main import run as command
from sverka.documents.reader import read_document
from sverka.documents.slides.create import create as deck
from sverka.documents.word.edit import create
from sverka.report.agenda import Agenda

SALES, FORECAST, FEE, STAFF = "F2", "F4", "F6", "F9"


def copy_of(result, name="memo.docx"):
    return " ".join(p.text for p in read_document(Path(result.deliverables, name)).passages)


def settle(run):
    sverka.decide(run, SALES, "accept")
    sverka.decide(run, FORECAST, "dismiss", reason="From the budget.", by="The controller")
    sverka.decide(run, STAFF, "tie")
    sverka.decide(run, "S7", "dismiss")
    return sverka.answer(run, "as signed")


def test_each_root_cause_is_one_item_and_what_is_open_is_a_comment():
    _, result = memo()
    items = [(item.state, [f.value for f in item.findings]) for item in Agenda(result).items]
    assert items == [
        ("made", ["$130", "30%", "$130"]),
        ("open", ["$40"]),
        ("open", ["$150", "12%"]),
    ]
    said = "\n".join(comments(Path(result.deliverables, "memo.docx")))
    assert "Open: “$150”. The sources hold no forecast. It bears on 1 other claim." in said
    assert "Which fee applies?" in said
    assert "Not checked: “94”" in said


def test_rejecting_a_cause_restores_all_that_followed_and_undo_brings_it_back():
    _, result = memo()
    rejected = sverka.decide(result.run, SALES, "reject", reason="Restated.")
    assert "rose 30% to $130. We repeat that sales were $130." in copy_of(rejected)
    assert (finding(rejected, "$130").basis, finding(rejected, "30%").basis) == (
        "person",
        "computed",
    )
    assert not rejected.changes
    assert "rose 20% to $120" in copy_of(sverka.decide(result.run, SALES, "undo"))


def test_a_typed_value_takes_the_authors_style_and_updates_what_rests_on_it():
    _, result = memo()
    typed = sverka.decide(result.run, SALES, "set", value="125")
    assert "rose 25% to $125. We repeat that sales were $125." in copy_of(typed)
    with pytest.raises(sverka.UsageError, match="not one figure"):
        sverka.decide(result.run, SALES, "set", value="a lot")


def test_a_sentence_can_be_reworded():
    _, result = memo()
    assert "Outcome" in copy_of(sverka.decide(result.run, "S1", "set", value="Outcome"))


def test_an_answer_gives_the_figures_that_its_option_promised():
    _, result = memo()
    assert result.open[0].options[1].figures == {FEE: "$45", "F8": "$90"}
    answered = sverka.answer(result.run, "2")
    assert "The fee is $45. Two fees come to $90." in copy_of(answered)
    assert not answered.unanswered
    assert "Which fee" not in str(comments(Path(result.deliverables, "memo.docx")))


def test_an_unconfirmed_correction_is_made_only_once_accepted():
    result = checked(
        "Sales were $130.", "Sales were $120.", ["1 = 120@<Sales>", "S1 ok"], ["S9 ok"]
    )
    assert "$130" in copy_of(result, "note.md")
    assert "$120" in copy_of(sverka.decide(result.run, "F1", "accept"), "note.md")


@pytest.mark.parametrize(
    ("id", "action", "said"),
    [
        ("F99", "accept", "no finding F99"),
        (FORECAST, "accept", "no correction"),
        ("F8", "dismiss", "holds"),
        (FORECAST, "tie", "0 leads"),
        (SALES, "undo", "no decision"),
        (SALES, "answer", "no question"),
    ],
)
def test_a_decision_that_does_not_fit_is_refused(id, action, said, capsys):
    _, result = memo()
    assert command(["decide", result.run, id, action]) == 2
    assert said in capsys.readouterr().err


def test_a_settled_run_is_corrected_but_a_check_of_the_untouched_file_still_fails():
    folder, result = memo()
    assert settle(result.run).status == "corrected"
    again = folder.check()
    assert (again.status, again.remaining, again.usage.model_calls) == ("needs_human", [], 0)
    assert "last check" in again.notes[0]
    assert not folder.check(fresh=True).decisions


def test_a_dismissal_outlives_other_edits_and_lapses_with_its_figure():
    folder, result = memo()
    sverka.decide(result.run, FORECAST, "dismiss", reason="From the budget.")
    moved = folder.change({"memo.docx": create("We made $7 more.\n\n" + MEMO)}).check()
    assert [finding(moved, value).basis for value in ("$150", "12%")] == ["person", "person"]
    changed = folder.change({"memo.docx": create(MEMO.replace("$150", "$160"))}).check()
    assert finding(changed, "$160").verdict == "unsupported"


def test_a_rejection_lapses_when_the_source_says_something_else():
    folder, result = memo()
    sverka.decide(result.run, SALES, "reject")
    changed = folder.change(sources={"sales.md": "Sales were $110 in 2025 and $100 in 2024."})
    assert finding(changed.check(), "$130").is_fault


def test_ties_that_were_edited_or_only_lie_there_are_not_taken_up():
    folder, result = memo()
    ties = Path(result.run, "ties.json")
    shutil.copy(ties, folder.root)
    ties.write_text(ties.read_text() + " ")
    assert not any(f.saved for f in folder.check().findings)


def test_nothing_is_decided_on_a_file_that_has_changed():
    folder, result = memo()
    folder.change({"memo.docx": create("Other words.")})
    with pytest.raises(sverka.UsageError, match="has changed since this run"):
        sverka.decide(result.run, SALES, "accept")


def test_the_signed_file_is_clean_and_passes_its_own_check():
    folder, result = memo()
    settle(result.run)
    sverka.decide(result.run, SALES, "set", value="125")
    record = sverka.sign(result.run, by="The controller")
    final = Path(result.run, "signed", "memo.docx")
    assert "Sales rose 25% to $125." in plain_text(final.read_bytes())
    assert not comments(final)
    assert b"sverka" not in zipfile.ZipFile(final).read("word/document.xml")
    assert (record.status, len(record.decisions), len(record.inputs)) == ("corrected", 5, 4)
    assert folder.change({"memo.docx": final.read_bytes()}).check().status == "passed"


def test_signing_needs_open_points_acknowledged_and_then_freezes_the_run():
    _, result = memo()
    with pytest.raises(sverka.UsageError, match="Still open: 4 points"):
        sverka.sign(result.run)
    record = sverka.sign(result.run, with_open=True)
    assert (record.status, record.signed.left_open) == ("needs_human", 4)
    assert [(d.finding, d.via) for d in record.decisions] == [(SALES, "signing")]
    for change in (
        lambda: sverka.decide(result.run, SALES, "reject"),
        lambda: sverka.resume(result.run),
    ):
        with pytest.raises(sverka.UsageError, match="--withdraw"):
            change()
    command(["sign", result.run, "--withdraw"])
    assert sverka.audit(result.run).signed is None
    assert not sverka.decide(result.run, SALES, "reject").changes


def test_the_audit_confirms_a_signature_and_fails_after_any_change():
    folder, result = memo()
    settle(result.run)
    record, run = sverka.sign(result.run, by="The controller"), Path(result.run)
    report = sverka.audit(run)
    assert (report.holds, report.fingerprint) == (True, record.fingerprint)
    for path in [
        *(run / name for name in record.files),
        *folder.files,
        folder.root / "sources/fee.md",
    ]:
        before = path.read_bytes()
        path.write_bytes(before + b" ")
        assert not sverka.audit(run).holds, path
        path.write_bytes(before)
    forged = json.loads((run / "signature.json").read_text())
    forged["signed"]["by"] = "Another"
    (run / "signature.json").write_text(json.dumps(forged))
    assert not sverka.audit(run).holds
    (run / "signature.json").unlink()
    assert not sverka.audit(run).holds


def test_a_signed_deck_has_none_of_our_comments():
    folder = Folder({"deck.pptx": deck("# Results\n\nSales were $130.")}, "Sales were $120.")
    result = folder.check(["1 = 120@<Sales>", "S1 opinion", "S2 ok"], ["1 confirm | It is less."])
    sverka.sign(result.run)
    passages = read_document(Path(result.run, "signed", "deck.pptx")).passages
    assert [(p.text, p.remarks) for p in passages if "$1" in str(p)] == [("Sales were $120.", ())]


def test_a_value_typed_into_a_workbook_is_recalculated_and_a_formula_is_not_typed_over(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Item", "Amount"], ["Rent", 130], ["Power", 20], ["Total", "=B2+B3"]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    folder = Folder({"book.xlsx": (tmp_path / "book.xlsx").read_bytes()}, "Rent is 120, power 20.")
    ties = ["1,2 = 120@<Rent>; 20@<Rent>", "3 = [1] + [2]", "S1 ok"]
    result = folder.check(ties, ["1 confirm | It is less."])
    with pytest.raises(sverka.UsageError, match="formula"):
        sverka.decide(result.run, "F3", "set", value="1")
    assert sverka.decide(result.run, "F1", "set", value="125").status == "corrected"
    sverka.sign(result.run)
    sheet = openpyxl.load_workbook(Path(result.run, "signed", "book.xlsx"), data_only=True).active
    assert (sheet["B2"].value, sheet["B4"].value) == (125, 145)


def test_a_dismissed_finding_that_is_about_no_claim_comes_back_on_undo():
    result = checked({"tool.py": "print(1)\n"}, "Any source.")
    assert sverka.decide(result.run, "C1", "dismiss", reason="I ran it.").status == "passed"
    assert sverka.decide(result.run, "C1", "undo").status == "needs_human"


def test_an_accepted_correction_that_a_pdf_cannot_take_stays_open():
    note = {"note.pdf": pdf([put(72, 100, "Sales were $130.")])}
    result = checked(note, "Sales were $120.", ["1 = 120@<Sales>", "S1 ok"], ["1 confirm | Less."])
    accepted = sverka.decide(result.run, "F1", "accept")
    assert (accepted.status, [f.id for f in accepted.remaining]) == ("needs_human", ["F1"])
    assert "1 correction to make by hand" in Path(result.run, "report.html").read_text("utf-8")
