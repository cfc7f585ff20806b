import json
from pathlib import Path

from markdown_it import MarkdownIt
from support.reviewing import LEAK, SCOPED, UNSCOPED, blocks, repo, reviewers  # noqa: F401

from sverka import review


def written(*findings, **prisms):
    run = Path(review(model=reviewers({"tenancy": blocks(*findings), **prisms})).run)
    inline = (run / "review.rdjsonl").read_text().splitlines()
    return (run / "report.md").read_text(), list(map(json.loads, inline))


def test_a_fault_is_told_once_with_its_severity_and_its_class(repo):  # noqa: F811
    again = LEAK | {"title": "No tenant filter", "severity": "major"}
    comment, inline = written(LEAK | {"reason": "`db.one` is unscoped."}, security=blocks(again))
    assert comment.count(LEAK["title"]) == comment.count("No tenant filter") == 1
    assert "(critical, tenancy, security)" in comment
    assert "`db.one` is unscoped." in comment
    assert "stands at `shop/customers.py L6`, `shop/invoices.py L6`." in comment
    assert "refuted" not in comment
    assert [d["severity"] for d in inline] == ["ERROR"] * 3


def test_a_models_words_make_no_link_picture_markup_or_mention(repo):  # noqa: F811
    words = "[a](http://x) ![b](y) <img src=z> </details> @team ``a`b`` \\`<b>` and a lone ` <i>"
    comment, inline = written(LEAK | {"title": words, "reason": f"# {words}"})
    for markdown in (comment.rpartition("<sub>")[0], inline[0]["message"]):
        html = MarkdownIt().render(markdown)
        assert "<code>a`b</code>" in html
        assert not any(
            tag in html for tag in ("<a ", "<img", "<b>", "<i>", "<h1", "</det", "@team")
        )


def test_a_suggestion_is_whole_lines_and_only_where_the_quote_is_exact(repo):  # noqa: F811
    lines = repo.read("shop/orders.py").split("\n")
    both = LEAK | {
        "line": 10,
        "quote": "\n".join(lines[9:11]),
        "replacement": "pass",
        "shape": None,
    }
    loose = LEAK | {"line": 9, "quote": f"{lines[8]}\nnot there", "replacement": "x", "shape": None}
    _, inline = written(LEAK | {"quote": UNSCOPED, "replacement": SCOPED}, both, loose)
    assert inline[0]["suggestions"] == []
    two = {"start": {"line": 10}, "end": {"line": 11}}
    assert inline[1]["suggestions"] == [{"range": two, "text": "pass"}]
    assert inline[1]["location"] == {"path": "shop/orders.py", "range": two}
    assert inline[2]["suggestions"][0]["text"] == lines[10].replace(UNSCOPED, SCOPED)
