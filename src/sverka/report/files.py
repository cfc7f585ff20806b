"""Write a run's report as a page and as Markdown."""

from pathlib import Path

from sverka.records.result import Result
from sverka.report.grid import Grid
from sverka.report.links import PAGE, delivered
from sverka.report.markdown import twin
from sverka.report.outline import Outline
from sverka.report.pages import render


def write_reports(result: Result, folder: Path, tied_out: object = None) -> None:
    """Write `report.html` and `report.md` into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    outline, grid, links = Outline(result), Grid(result), delivered(result, folder)
    page = render("report.html", result=result, outline=outline, grid=grid, links=links)
    (folder / PAGE).write_text(page, encoding="utf-8")
    (folder / "report.md").write_text(twin(outline, grid, links), encoding="utf-8")
