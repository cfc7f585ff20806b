"""What the roles of one run share: its journal, its budget, its clock and its progress."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from sverka.evidence.corpus import Corpus
from sverka.records.document import Document
from sverka.records.usage import RoleRun
from sverka.roles.budget import KEPT_BACK, Budget
from sverka.roles.models.model import Request
from sverka.roles.pool import Pool
from sverka.roles.role import Role
from sverka.runs.events import Event, Progress
from sverka.runs.journal import Journal

T = TypeVar("T")


class RunState:
    def __init__(
        self,
        folder: Path,
        pool: Pool,
        *,
        case: str = "",
        progress: Progress | None = None,
        dry: bool = False,
        reuse: Path | None = None,
        kept: bool = True,
    ) -> None:
        self.folder = folder
        self.pool = pool
        self.settings = pool.settings
        self.case = case
        self.is_dry = dry
        self.journal = Journal(folder if kept else None, reuse)
        self.budget = Budget(self.settings, within=pool.budget)
        for entry in self.journal.entries:
            self.budget.charge({"roles": 1} if entry.kind == "brief" else entry.charged)
        self.records: dict[str, RoleRun] = {}
        self.notes: list[str] = []
        """Limits on how far to trust the run, for the report."""
        self.planned: list[tuple[Role[Any], Request]] = []
        """The roles that a dry run would have played."""
        self.tied_out: tuple[list[Document], Corpus] | None = None
        """The files that were tied out and their sources, which the report shows."""
        self.unfinished = 0
        self.progress = progress
        self._started = time.monotonic()
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def play_all(self, plays: Iterable[Awaitable[T]]) -> list[T]:
        """Await plays, or whole lanes of them, at the same time. If one raises, all stop."""
        tasks = [asyncio.ensure_future(play) for play in plays]
        try:
            return await asyncio.gather(*tasks)
        except BaseException:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            raise

    def tell(self, kind: Any, text: str, role: RoleRun | None = None) -> None:
        if self.progress:
            self.progress(Event(kind, self.case, text, self.journal.usage, role))

    def seconds_for(self, essential: bool) -> float:
        """How long a role that starts now may take."""
        cap = self.settings.max_seconds
        if cap is None:
            return self.settings.role_seconds
        used = time.monotonic() - self.pool.started
        left = cap * (1 if essential else 1 - KEPT_BACK) - used
        return min(left, self.settings.role_seconds)
