"""Write a run's report as a page and as Markdown."""

from html import escape
from pathlib import Path

from sverka.records.result import Result
from sverka.report.terminal import summary


def write_reports(result: Result, folder: Path) -> None:
    """Write `report.html` and `report.md` into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    text = summary(result)
    page = f'<!doctype html><meta charset="utf-8"><pre>{escape(text)}</pre>'
    (folder / "report.html").write_text(page, encoding="utf-8")
    lines = "".join(f"    {line}\n" for line in text.splitlines())
    (folder / "report.md").write_text(lines, encoding="utf-8")
