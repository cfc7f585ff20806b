"""Pass or block a change."""

import json
from dataclasses import dataclass
from os.path import isfile
from pathlib import Path
from typing import Any

from sverka.api import reviewed
from sverka.api.blocking import blocking
from sverka.api.running import RunOptions, execute
from sverka.evidence.git import GitError, git
from sverka.protocols.review import protocol
from sverka.protocols.review.briefs import split_requirements
from sverka.protocols.review.outcome import PATCH, result_of
from sverka.protocols.review.rounds import Terms
from sverka.protocols.review.rubrics import folder_files, load_rules, project_files
from sverka.protocols.review.subject import Selection, read_text, select
from sverka.protocols.verify.inputs import task_text
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.records.status import status_of
from sverka.report import files
from sverka.report.pull_request import COMMENT, INLINE, comment, inline_comments
from sverka.report.sarif import sarif
from sverka.roles.run import Run
from sverka.roles.settings import FILE
from sverka.runs.folder import quoted, write_whole

SARIF = "review.sarif"


@dataclass(frozen=True, kw_only=True)
class Order:
    """What the user asks for. By default, the working tree of the repository around `folder`."""

    folder: Path = Path()
    file: Path | None = None
    base: str = ""
    head: str = ""
    staged: bool = False
    requirements: str = ""
    prisms: Path | None = None
    test_command: str = ""
    sandbox: bool = True
    fix: bool = False
    apply: bool = False
    fresh: bool = False


class Request(Terms):
    label: str
    apply: bool = False


async def review_async(
    file: Path | str | None = None,
    *,
    folder: Path | str = ".",
    base: str = "",
    head: str = "",
    staged: bool = False,
    requirements: str = "",
    prisms: Path | str | None = None,
    test_command: str = "",
    sandbox: bool = True,
    fix: bool = False,
    apply: bool = False,
    fresh: bool = False,
    **options: Any,
) -> Result:
    """Review a repository's working tree, staged changes or range, or a patch or a plan.

    A `head` with no `base` is that one commit. `requirements` is text or a file. `options` are
    those of `RunOptions`, such as `model`.
    """
    order = Order(
        folder=Path(folder),
        file=Path(file) if file else None,
        base=base,
        head=head,
        staged=staged,
        requirements=requirements,
        prisms=Path(prisms) if prisms else None,
        test_command=test_command,
        sandbox=sandbox,
        fix=fix,
        apply=apply,
        fresh=fresh,
    )
    return await fulfil(order, RunOptions(**options))


review = blocking(review_async)


async def fulfil(order: Order, options: RunOptions) -> Result:
    """Whatever the last review of the same trees paid for is used again."""
    if not options.dry_run:
        options.settings().require_model("review")
    request = request_for(order, options)
    if not (order.fresh or options.reuse) and (last := reviewed.last(request.subject)):
        options = options.but(reuse=last.run)
        # Committing the same files, or rewording a message, must not buy a second review.
        if last.models == reviewed.models_of(options.settings()):
            request.messages = last.messages
    return await execute("review", request, options)


def request_for(order: Order, options: RunOptions) -> Request:
    """Rubrics come from the base, unless the user names a folder of them."""
    if order.apply and (order.file or order.head or order.staged):
        raise UsageError("--apply mends the working tree only. Use --fix, and apply its patch.")
    selection = select(
        order.folder,
        file=order.file,
        base=order.base,
        head=order.head,
        staged=order.staged,
        leave_out=[options.out] if options.out else [],
    )
    subject = selection.subject
    # A forgotten --base would otherwise pass every commit unseen.
    if subject.is_empty and not (order.base or order.head):
        raise UsageError(
            f"There is no change to review ({selection.label}). To review commits, say where "
            "they start, as in `--base main`."
        )
    rubrics = folder_files(order.prisms) if order.prisms else project_files(selection.trusted)
    request = Request(
        subject=subject,
        label=selection.label,
        rules=load_rules(rubrics),
        requirements=_requirements(order.requirements),
        messages=selection.messages,
        test_command=order.test_command or _usual_test_command(selection, options),
        sandbox=order.sandbox,
        fix=order.fix or order.apply,
        apply=order.apply,
    )
    if (request.fix or request.test_command) and not subject.is_change_of_tree:
        raise UsageError(
            "--fix and --test-command need a change to a repository. Leave them out, or run "
            "this where the patch applies."
        )
    return request


def _requirements(given: str) -> dict[str, str]:
    # os.path, unlike Path, does not raise when a long text is no possible name.
    text = read_text(Path(given)) if isfile(given) else task_text(given)  # noqa: PTH113
    return split_requirements(text)


def _usual_test_command(selection: Selection, options: RunOptions) -> str:
    """A project's file counts only as it was trusted, so an edit to it would drop the tests."""
    subject, command = selection.subject, options.settings().test_command
    if not subject.is_change_of_tree:
        return ""
    before, after = (subject.tree(id).text(FILE) or "" for id in (subject.base, subject.head))
    if not command and "test_command" in before and before != after:
        raise UsageError(f"The change edits {FILE}, which names the tests. Give --test-command.")
    return command


async def conduct(run: Run, request: Request) -> Result:
    result = None
    try:
        review = await protocol.review(run, request)
        result = result_of(review, request, request.label, run.folder)
    finally:
        if not run.is_dry:
            reviewed.record(run, request, passed=bool(result and result.status == "passed"))
    answered = {record.status for record in run.records.values()} == {"done"}
    if answered and not run.journal.usage.model_calls:
        result.notes.append("An earlier review of this very change answered. --fresh asks again.")
    if request.subject.patch:
        result.notes.append(
            "The patch fits no repository here, so it was judged by its lines alone."
        )
    if review.fix and review.second and review.second.status == "passed":
        await _hand_back(run, request, result, review.fix.left)
    return result


def write_reports(result: Result, folder: Path) -> None:
    """The usual page, a short comment in place of its Markdown twin, and the forms for CI."""
    files.write_reports(result, folder)
    write_whole(folder / COMMENT, comment(result))
    write_whole(folder / INLINE, inline_comments(result))
    write_whole(folder / SARIF, json.dumps(sarif(result), indent=1))


async def _hand_back(run: Run, request: Request, result: Result, left: dict[str, str]) -> None:
    patch, root = run.folder / PATCH, Path(request.subject.root)

    def apply() -> bool:
        git(root, "apply", "--whitespace=nowarn", data=patch.read_bytes())
        return True

    if not request.apply:
        command = quoted("git", "-C", root, "apply", patch)
        result.notes.append(f"Your files are untouched. To take the fix: {command}")
        return
    try:
        await run.remember(["applied", str(run.folder)], apply)
    except GitError as error:
        result.notes.append(f"The fix was not applied, since the files have changed: {error}")
        return
    result.remaining = [finding for finding in result.findings if finding.id in left]
    result.status = status_of(doubts=bool(left), corrected=True)
    result.notes.append("The fix is in your working tree. Nothing was staged or committed.")
