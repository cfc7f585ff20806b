"""The tools that need no model and no run."""

import asyncio
from pathlib import Path
from typing import Annotated

from pydantic import Field

from sverka.api import evidence
from sverka.documents.reader import read_document
from sverka.evidence.audit import Audit
from sverka.evidence.corpus import Corpus
from sverka.mcp_server.fence import Fence
from sverka.mcp_server.protocols import Sources
from sverka.roles.evidence_tools import read_file
from sverka.roles.sources.files import files_in

LISTED_FILES = 300


class Evidence:
    def __init__(self, fence: Fence) -> None:
        self._fence = fence

    def list_files(self, folder: str = ".") -> str:
        """The files in a folder and below it, as paths from there."""
        names = [file.name for file in files_in([self._fence.path(folder)]) if not file.refusal]
        if (more := len(names) - LISTED_FILES) > 0:
            names[LISTED_FILES:] = [f"... and {more:,} more. Name a folder further down."]
        return "\n".join(names) or "It holds no files."

    async def read(self, file: str, at: str = "") -> str:
        """Read a file of any format as the checks see it, from its start or `at` a place.

        A place is a locator (p12, L30-L60, slide 3, Sheet!A10:F40) or a passage's id, such as @431.
        """
        document = await asyncio.to_thread(read_document, self._fence.path(file))
        return read_file(Corpus([document]), document.name, at)

    def search(
        self, query: str, sources: Sources = (".",), limit: Annotated[int, Field(ge=1, le=50)] = 8
    ) -> evidence.Found:
        """Find the passages that best match some words or figures."""
        return evidence.search(query, self._sources(sources), limit=limit)

    def compute(
        self, code: str, inputs: dict[str, float | str] | None = None, sources: Sources = ()
    ) -> evidence.Answer:
        """Run Python in a sandbox, and get its last expression.

        An input is a number, or a place in the sources such as plan.xlsx:Budget!F14.
        """
        return evidence.compute(code, inputs, self._sources(sources))

    def audit(self, run: str) -> Audit:
        """Check a finished run's evidence against its sources as they are now."""
        return evidence.audit(self._fence.finished(run))

    def _sources(self, given: Sources) -> list[Path]:
        paths = self._fence.paths(given)
        self._fence.files(evidence.source_files(paths))
        return paths
