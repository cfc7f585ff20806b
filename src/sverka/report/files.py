"""Write a run's report: the page, its Markdown twin and, for a tie-out, the workbook."""

from pathlib import Path

from sverka.records.result import Result
from sverka.report.agenda import Agenda
from sverka.report.links import PAGE, delivered
from sverka.report.markdown import as_markdown
from sverka.report.pages import render
from sverka.report.view import TiedOut, view_of
from sverka.report.wording import open_command


def write_reports(result: Result, folder: Path, tied_out: TiedOut | None = None) -> None:
    """Write `report.html`, `report.md` and `tieout.xlsx` into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    agenda = Agenda(result)
    (folder / PAGE).write_text(page_of(result, folder, tied_out), encoding="utf-8")
    (folder / "report.md").write_text(
        as_markdown(agenda, delivered(result, folder)), encoding="utf-8"
    )
    if tied_out:
        from sverka.report.workbook import write_workbook

        write_workbook(agenda, folder)


def page_of(result: Result, folder: Path, tied_out: TiedOut | None, *, user: str = "") -> str:
    """With a `user` the page is live: it takes decisions, and asks its server for pictures."""
    live = bool(user)
    view = view_of(result, tied_out, offline=not live)
    links = [] if live else delivered(result, folder)
    own = {
        "live": live,
        "user": user,
        "links": links,
        "openCommand": open_command(result) * bool(tied_out),
    }
    return render("report.html", result=result, agenda=Agenda(result), view=view | own, live=live)
