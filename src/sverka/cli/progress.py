"""Progress on standard error: a live line in a terminal, plain lines anywhere else."""

import sys
from typing import TYPE_CHECKING

from sverka.report.wording import harmless, spending
from sverka.runs.events import Event

if TYPE_CHECKING:
    from rich.progress import Progress
    from rich.status import Status


class Display:
    def __init__(self, *, quiet: bool = False) -> None:
        self._quiet = quiet
        self._live = sys.stderr.isatty()
        self._status: Status | None = None
        self._bar: Progress | None = None
        self._tenths = 0
        self._phase = ""
        self._playing: dict[str, str] = {}

    def __call__(self, event: Event) -> None:
        if event.kind == "stopped":
            self._stop()
            print(harmless(f"sverka: {event.text}"), file=sys.stderr)
        if self._quiet or event.kind == "stopped":
            return
        if event.kind in ("paused", "closed"):
            self._stop()
            return
        if event.kind in ("counted", "result"):
            self._count(event)
            return
        if event.kind in ("reading", "phase"):
            self._phase = event.text
        elif event.role and event.kind in ("started", "tool"):
            self._playing[event.role.id] = event.text
        elif event.role and event.kind == "ended":
            self._playing.pop(event.role.id, None)
        if self._is_worth_a_line(event):
            print(harmless(f"{event.case}: {event.text}"), file=sys.stderr, flush=True)
        if self._live and event.kind != "opened" and not self._bar:
            self._show(event)

    def _is_worth_a_line(self, event: Event) -> bool:
        if event.kind == "ended" and event.role:
            status = event.role.status
            return status != "waiting" and (status != "done" or not self._live)
        return event.kind == "retry" or (event.kind == "phase" and not self._live)

    def _show(self, event: Event) -> None:
        from rich.console import Console
        from rich.text import Text

        parts = [f"{event.case}: {self._phase}", ", ".join(self._playing.values())]
        if event.usage.model_calls:
            parts.insert(1, spending(event.usage))
        line = Text(harmless(" | ".join(filter(None, parts))), no_wrap=True, overflow="ellipsis")
        if self._status is None:
            self._status = Console(stderr=True).status(line)
            self._status.start()
        self._status.update(line)

    def _count(self, event: Event) -> None:
        """A batch has one bar, or a line for each tenth of its cases."""
        if event.kind == "result":
            # The case is about to be printed, so the bar gives up its line and is drawn below.
            if self._bar and sys.stdout.isatty():
                self._bar.stop()
            return
        spent = spending(event.usage) if event.usage.model_calls else ""
        if self._live:
            self._bar = self._bar or self._new_bar()
            self._bar.update(
                self._bar.task_ids[0], completed=event.done, total=event.total, description=spent
            )
            if event.done < event.total:
                self._bar.start()
            else:
                self._stop()
        elif event.done and (tenths := event.done * 10 // event.total) != self._tenths:
            self._tenths = tenths
            line = f"{event.done:,} of {event.total:,} cases. {spent}"
            print(line.strip(), file=sys.stderr, flush=True)

    def _new_bar(self) -> "Progress":
        from rich import progress
        from rich.console import Console

        self._stop()
        bar = progress.Progress(
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("{task.description}"),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task("")
        return bar

    def _stop(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
        if self._status:
            self._status.stop()
            self._status = None
