import re
from pathlib import Path

from support.inspecting import case_of

from sverka.checks import registry
from sverka.checks.check import Check
from sverka.checks.coverage import coverage

PAGE = Path(__file__).parents[2] / "docs" / "checks.md"


def test_ids_are_unique():
    ids = [check.id for check in registry.all_checks()]
    assert len(ids) == len(set(ids))


def test_the_docs_list_every_check_and_no_other():
    page = PAGE.read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `([a-z-]+)` \| (.+) \|$", page.partition("## The checks")[2])
    rows = [(check.id, check.explanation) for check in registry.all_checks()]
    missing = "\n".join(f"| `{id}` | {text} |" for id, text in rows if (id, text) not in listed)
    assert sorted(listed) == sorted(rows), f"Rows that docs/checks.md lacks:\n{missing}"


def test_a_check_that_breaks_is_unchecked_and_the_others_still_run(monkeypatch):
    def broken(case):
        raise KeyError("x")

    checks = [Check("broken", "It works.", broken), *registry.all_checks()]
    monkeypatch.setattr(registry, "all_checks", lambda: checks)
    first, second = registry.run_checks(case_of("Note.", "Rent is €950.", "Rent is €950.")).findings
    assert (first.check, first.verdict, second.verdict) == ("broken", "unchecked", "supported")


def test_coverage_counts_each_verdict_by_file_and_lists_what_went_unread():
    sources = {"lease.md": "The rent is €950.", "scan.pdf": b"%PDF-1.4 broken"}
    files = {"a.md": "The rent is €950. The tenants seem quite happy.", "b.md": "# Notes"}
    case = case_of("Write a note.", sources, files)
    covered = coverage(case, registry.run_checks(case).findings)
    assert [(file.file, file.claims, file.verdicts) for file in covered.files] == [
        ("a.md", 2, {"supported": 1, "unchecked": 1}),
        ("b.md", 0, {}),
    ]
    assert [unread.file for unread in covered.unread] == ["scan.pdf"]
