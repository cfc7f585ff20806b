"""The tools that start a run. Their docstrings are what a client reads."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import Context
from pydantic import Field

from sverka.api.last_run import last_run
from sverka.api.running import RunOptions
from sverka.api.strings import save_strings
from sverka.api.verify import Request, check_async, start
from sverka.mcp_server.fence import Fence
from sverka.mcp_server.outcomes import Outcome, outcome, reporting
from sverka.protocols.verify.inputs import task_text
from sverka.records.errors import UsageError
from sverka.runs.events import Event
from sverka.runs.folder import TEXTS

Task = Annotated[str, Field(description="What the author was asked for: words, or a file")]
Sources = Annotated[tuple[str, ...], Field(description="Files and folders that the work rests on")]
Ties = Annotated[str, Field(description="A ties.json or an earlier run, to prove again")]
Model = Annotated[
    str,
    Field(description="host: you play the roles. none: code checks only. Empty: the user's choice"),
]


class Protocols:
    def __init__(self, fence: Fence, settings: Mapping[str, Any], search: str) -> None:
        """`settings` and `search` are the user's flags for every run."""
        self._fence = fence
        self._settings = settings
        self._search = search

    async def verify(
        self,
        context: Context,
        task: Task = "",
        sources: Sources = (),
        rollouts: Annotated[
            tuple[str, ...], Field(description="A file or folder for each attempt")
        ] = (),
        case: Annotated[
            str, Field(description="In place of those: a folder of spec/, workspace/, rollouts/")
        ] = "",
        pick_only: bool = False,
        ties: Ties = "",
        allow_unchecked: bool = False,
        model: Model = "",
    ) -> Outcome:
        """Pick the best of several attempts at a task, and correct it in a copy."""
        request = Request(
            case=self._fence.path(case) if case else None,
            rollouts=self._fence.paths(rollouts),
            pick_only=pick_only,
            ties=self._fence.ties(ties),
            allow_unchecked=allow_unchecked,
        )
        return await self._verify(context, request, task, sources, model)

    async def check(
        self,
        context: Context,
        files: tuple[str, ...] = (),
        sources: Sources = (),
        text: Annotated[str, Field(description="In place of files: the answer itself")] = "",
        passages: Annotated[tuple[str, ...], Field(description="What the text rests on")] = (),
        task: Task = "",
        ties: Ties = "",
        allow_unchecked: bool = False,
        fresh: Annotated[bool, Field(description="Ignore the last check of these files")] = False,
        model: Model = "",
    ) -> Outcome:
        """Check one result against its sources. The status is that of the untouched files."""
        if bool(files) == bool(text.strip()) or (files and passages):
            raise UsageError("Name the files to check, or else give a text with its passages.")
        request = Request(
            files=self._fence.paths(files),
            ties=self._fence.ties(ties),
            allow_unchecked=allow_unchecked,
        )
        if files:
            request.fresh = fresh or not self._fence.holds(last_run(request.files))
            return await self._verify(context, request, task, sources, model)
        request.sources = self._fence.paths(sources)
        task = task_text(self._fence.text(task))
        async with self._starting(context, model) as options:
            if "host" not in RunOptions(**options).settings().models:
                await asyncio.to_thread(self._fence.case, request)
                given = request.model_dump(include={"sources", "ties", "allow_unchecked"})
                result = await check_async(
                    text=text, passages=passages, task=task, **given, **options
                )
                return outcome(result)
        # A client plays its roles over several calls, and so the strings must be kept on disk.
        request.files, saved = save_strings(text, passages, self._fence.path(TEXTS))
        return await self._verify(context, request, task, (*sources, *map(str, saved)), model)

    async def research(
        self,
        context: Context,
        question: str,
        sources: Sources = (),
        subjects: tuple[str, ...] = (),
        model: Model = "",
    ) -> Outcome:
        """Answer a question with only the claims that survive a hostile check."""
        from sverka.api.research import research_async

        named = self._fence.sources(sources)
        async with self._starting(context, model) as options:
            result = await research_async(
                question, subjects=subjects, sources=named, search=self._search, **options
            )
        return outcome(result)

    async def write(
        self,
        context: Context,
        task: str,
        sources: Sources,
        format: Literal["md", "docx", "html"] = "md",
        model: Model = "",
    ) -> Outcome:
        """Write a document from files, with every figure worked out by code."""
        from sverka.api.write import write_async

        named = self._fence.sources(sources)
        async with self._starting(context, model) as options:
            return outcome(await write_async(task, sources=named, format=format, **options))

    async def review(
        self,
        context: Context,
        folder: str = ".",
        base: Annotated[str, Field(description="The branch or commit to compare with")] = "",
        head: str = "",
        staged: bool = False,
        file: Annotated[str, Field(description="A patch or a plan, to review instead")] = "",
        requirements: Task = "",
        model: Model = "",
    ) -> Outcome:
        """Pass or block a change in git. By default it is the uncommitted change."""
        from sverka.api.review import review_async

        async with self._starting(context, model) as options:
            result = await review_async(
                self._fence.path(file) if file else None,
                folder=self._fence.repository(folder),
                base=base,
                head=head,
                staged=staged,
                requirements=self._fence.text(requirements),
                **options,
            )
        return outcome(result)

    async def _verify(
        self, context: Context, request: Request, task: str, sources: Sources, model: str
    ) -> Outcome:
        request.task = task_text(self._fence.text(task))
        request.sources = self._fence.paths(sources)
        async with self._starting(context, model) as options:
            await asyncio.to_thread(self._fence.case, request)
            return outcome(await start(request, RunOptions(**options)))

    @asynccontextmanager
    async def _starting(self, context: Context, model: str) -> AsyncIterator[dict[str, Any]]:
        self._fence.own_folders()
        options = dict(self._settings)
        usual = RunOptions(**options).settings()
        if model and (model != usual.model or model in ("none", "host")):
            options["model"] = self._fence.model(model)
        elif not usual.models and "model" not in options:
            options["model"] = "host"
        if options.get("model") == "host":
            # The client pays its own way, and a run refuses a cap that it cannot hold.
            options.pop("max_cost", None)
        async with reporting(context) as report:

            def watch(event: Event) -> None:
                if event.kind == "opened":
                    self._fence.adopt(Path(event.text))
                report(event)

            yield options | {"progress": watch}
