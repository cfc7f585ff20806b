import json

from support.pdfs import pdf, put
from support.reading import written

from sverka.cli.main import run


def test_passages_with_their_locators(capfd):
    written("a.md", "# Note\n\nSales were ~~4~~ 5.\x1b[2J\n")
    assert run(["read", "a.md"]) == 0
    assert capfd.readouterr().out == "L1  Note\nL3  Sales were 5.\ufffd[2J\n    [deleted: 4]\n"


def test_json_has_the_live_text_apart_from_deleted_text_and_remarks(capfd):
    written("a.md", "Выручка ~~4~~ 5.\n\n> [sverka] Net or gross?\n")
    assert run(["read", "a.md", "--json"]) == 0
    [passage] = map(json.loads, capfd.readouterr().out.splitlines())
    assert [passage[key] for key in ("locator", "text", "deleted", "remarks")] == [
        "L1",
        "Выручка 5.",
        "4",
        ["Net or gross?"],
    ]


def test_a_printed_page_number_is_shown(capfd):
    labels = "/PageLabels << /Nums [0 << /S /r >>] >>"
    written("a.pdf", pdf([put(72, 90, "Preface")], catalog=labels))
    run(["read", "a.pdf"])
    assert capfd.readouterr().out == "p1  [printed as page i]\np1  Preface\n"


def test_a_part_that_was_not_read_exits_1(capfd):
    written("a.json", '{"a": ')
    assert run(["read", "a.json"]) == 1
    assert capfd.readouterr().err.startswith("Not read: a.json L1: it is not valid JSON")


def test_an_unreadable_file_exits_2_with_one_line(capfd):
    written("a.docx", "x")
    assert run(["read", "a.docx"]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert line.startswith("sverka: a.docx: ")
