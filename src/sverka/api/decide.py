"""Decide what a run left open, and sign it."""

import asyncio
import getpass
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel

from sverka.api import last_run
from sverka.api.blocking import blocking
from sverka.api.reopen import read_back, reopen, unchanged_inputs
from sverka.api.running import load_result
from sverka.claims import decision_keys, keep
from sverka.claims.decision_keys import Undecided
from sverka.claims.final import write_clean
from sverka.documents.masking import mask_record, masked
from sverka.evidence import signature
from sverka.protocols.verify.delivery import deliver, undecided
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.tieout import TieOut
from sverka.records.decision import Action, Decision, Signed, Via
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.records.wording import count
from sverka.report.agenda import Agenda
from sverka.report.files import write_reports
from sverka.roles.pool import Pool
from sverka.roles.run import Run
from sverka.roles.settings import Settings
from sverka.runs import folder as folders

T = TypeVar("T")
_REDONE = ("findings", "changes", "open", "remaining", "doubts", "decisions", "deliverables")


class Choice(BaseModel):
    """One thing that a person asks for."""

    finding: str
    action: Action | Literal["undo"]
    value: str = ""
    """The words for `set`, the option for `answer`, or the lead's number for `tie`."""
    reason: str = ""


class _Request(BaseModel):
    """The parts of a stored request that bear on the status."""

    files: list[Path] = []
    pick_only: bool = False
    allow_unchecked: bool = False


class Signoff:
    """A finished run, held in memory so that each decision is quick. Hold its lock to change it."""

    def __init__(self, run: Path | str) -> None:
        self.folder = folders.find(run)
        self._load()

    def _load(self) -> None:
        self.result = result = load_result(self.folder)
        if result.status == "waiting":
            raise UsageError(f"The run has not ended. Run `{folders.resume_command(self.folder)}`.")
        if not (self.folder / keep.NAME).is_file():
            raise UsageError(
                f"{self.folder} has no ties, so there is nothing to decide. Run `sverka check`."
            )
        if not result.deliverables or result.status == "blocked":
            raise UsageError("The run has published nothing, so there is nothing to decide yet.")
        self._request = _Request.model_validate(folders.read_manifest(self.folder).request)
        self._base, sources = read_back(result, self.folder)
        self.tied_out = self._base.documents, sources
        self._proved: tuple[TieOut, Undecided] | None = None
        self._stamp, self._is_behind = self._stored(), False

    def prove(self) -> tuple[TieOut, Undecided]:
        """Prove the run's ties again, once. The page can be shown before that."""
        if self._proved is None:
            tied = reopen(self.result, self.folder, self._base, self.tied_out[1])
            self._proved = tied, undecided(tied.work)
        return self._proved

    async def locked(self, change: Callable[[], T]) -> T:
        """Make a change as the only process in the run, on top of any that another has made."""
        async with folders.locked(self.folder, wait=5):
            if self._stamp != self._stored():
                await asyncio.to_thread(self._load)
            return await asyncio.to_thread(change)

    def decide(
        self, choices: Sequence[Choice], by: str, via: Via, *, reports: bool = True
    ) -> Result:
        """Store the choices and correct the copy. Without `reports`, those wait for `catch_up`."""
        self._require_unsigned()
        self._deliver(self._with(choices, by, via))
        return self._keep(reports=reports)

    def catch_up(self) -> None:
        """Write the reports, if they lag behind the decisions."""
        if self._is_behind:
            write_reports(self.result, self.folder, self.tied_out)
            self._is_behind = False

    def sign(self, by: str, via: Via, *, with_open: bool = False) -> signature.Signature:
        """Accept the corrections that nobody has ruled on, and record all that is signed."""
        self._require_unsigned()
        # The sources may have changed while the page was open.
        unchanged_inputs(self.result, self.folder)
        self._deliver(self.result.decisions)
        agenda = Agenda(self.result)
        if self.result.exit_code and agenda.open_points and not with_open:
            self._keep()
            raise UsageError(
                f"Still open: {count(agenda.open_points, 'point')}. Decide them, or sign with "
                "--with-open to put on record that they were left."
            )
        if made := [Choice(finding=item.id, action="accept") for item in agenda.having("made")]:
            self._deliver(self._with(made, by, "signing", checked=False))
        final = self.folder / signature.FINAL
        shutil.rmtree(final, ignore_errors=True)
        paths = {d.name: write_clean(d, self.result, final) for d in self._base.documents}
        self.result.signed = signed = Signed(
            by=named(by),
            via=via,
            left_open=Agenda(self.result).open_points,
            files={name: signature.sha256_of(p) for name, p in paths.items() if p.exists()},
        )
        record = signature.signature_of(self._keep(), signed, self.folder)
        folders.write_whole(self.folder / signature.NAME, record.model_dump_json(indent=1))
        return record

    def withdraw(self) -> Result:
        """Take the signature back, so that decisions can change. Its record is kept aside."""
        path = self.folder / signature.NAME
        if not (path.exists() or self.result.signed):
            raise UsageError("The run is not signed.")
        if path.exists():
            path.replace(path.with_name(f"withdrawn-{signature.sha256_of(path)[:8]}-{path.name}"))
        shutil.rmtree(self.folder / signature.FINAL, ignore_errors=True)
        self.result.signed = None
        return self._keep()

    def final_file(self, name: str, *, clean: bool) -> bytes:
        """One of the result's files with its corrections: clean, or with our marks in it."""
        document = next((d for d in self._base.documents if d.name == name and d.sha256), None)
        if document is None:
            raise UsageError(f"The result has no file {name}.")
        if self.result.signed or not clean:
            return (
                self.folder / (signature.FINAL if clean else "deliverables") / name
            ).read_bytes()
        self._require_unchanged()
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            return write_clean(document, self.result, Path(scratch)).read_bytes()

    def _with(
        self, choices: Sequence[Choice], by: str, via: Via, *, checked: bool = True
    ) -> list[Decision]:
        """The run's decisions after these choices. One on the same finding is replaced."""
        agenda = Agenda(self.result)
        decisions = dict(agenda.decisions)
        claims = {question.id: question.claim for question in self.result.open}
        for choice in choices:
            id = claims.get(choice.finding, choice.finding)
            if choice.action == "undo":
                if decisions.pop(id, None) is None:
                    raise UsageError(f"There is no decision on {choice.finding} to undo.")
                continue
            value, reason = masked(choice.value), masked(choice.reason)
            made = self.prove()[1].decision(id, choice.action, value, reason, named(by), via)
            if checked:
                self._require_fit(made, agenda)
            decisions[id] = made
        return list(decisions.values())

    def _require_fit(self, decision: Decision, agenda: Agenda) -> None:
        id = decision.finding
        was = self.prove()[1].findings[id]
        states = was, agenda.findings.get(id, was)
        if decision.action == "accept" and not any(f.fix or f.derived for f in states):
            raise UsageError(
                f"{id} has no correction to accept. Use `dismiss` to let it stand, or `set` with "
                "--value to change it."
            )
        if decision.action in ("reject", "dismiss") and all(f.holds for f in states):
            raise UsageError(f"{id} holds, so there is nothing to {decision.action}.")

    def _deliver(self, decisions: list[Decision]) -> None:
        self._require_unchanged()
        stored = decision_keys.DecisionFile(decisions=decisions).model_dump_json(indent=1)
        folders.write_whole(self.folder / decision_keys.NAME, stored)
        old, request, is_own = self.result, self._request, last_run.is_own(self.folder)
        run = Run(self.folder, Pool(Settings(), {}), case=old.case)
        run.records = {role.id: role for role in old.roles}
        mode = Mode(allow_unchecked=request.allow_unchecked)
        tied, before = self.prove()
        new = deliver(run, tied, self._base, mode, before)
        if is_own and request.files:
            last_run.remember(request.files, self.folder)
        saved = {finding.id for finding in old.findings if finding.saved}
        for finding in new.findings:
            finding.saved = finding.saved and finding.id in saved
        files = {(file.rollout, file.file): file for file in new.coverage.files}
        old.coverage.files = [files.get((f.rollout, f.file), f) for f in old.coverage.files]
        new.findings += [f for f in old.findings if f.rollout not in ("", self._base.name)]
        # The questions of `research` and `write` are about no claim, and were answered before.
        new.open += [question for question in old.open if not question.claims]
        redone = {name: getattr(new, name) for name in (*_REDONE, "status", "summary")}
        self.result = mask_record(old.model_copy(update=redone))
        for document in self._base.documents:
            if old.text and document.format == "markdown":
                self.result.text = Path(new.deliverables or "", document.name).read_text("utf-8")
        # A check speaks of the untouched file, until a person has taken up the corrected one.
        is_gate = request.files or request.pick_only
        if is_gate and new.status == "corrected" and Agenda(self.result).having("made"):
            self.result.status = "needs_human"

    def _keep(self, *, reports: bool = True) -> Result:
        self._is_behind = True
        if reports:
            self.catch_up()
        folders.write_whole(self.folder / folders.RESULT, self.result.model_dump_json(indent=1))
        self._stamp = self._stored()
        return self.result

    def _stored(self) -> tuple[int, int]:
        status = (self.folder / folders.RESULT).stat()
        return status.st_mtime_ns, status.st_size

    def _require_unsigned(self) -> None:
        if self.result.signed:
            command = folders.quoted("sverka", "sign", self.folder, "--withdraw")
            raise UsageError(f"{self.result.signed.by} has signed this run. First run `{command}`.")

    def _require_unchanged(self) -> None:
        """Copies are made from the files on disk, which may have been edited meanwhile."""
        for document in (d for d in self._base.documents if d.sha256):
            if not document.path.is_file() or signature.sha256_of(document.path) != document.sha256:
                unchanged_inputs(self.result, self.folder)
                return


def named(by: str) -> str:
    """The name for the record: the one given, or else the user's login."""
    return " ".join(by.split())[:200] or getpass.getuser()


async def decide_async(
    run: Path | str,
    finding: str,
    action: Action | Literal["undo"],
    *,
    value: str = "",
    reason: str = "",
    by: str = "",
    via: Via = "command",
) -> Result:
    """Record one decision, and return the result with all that rests on it worked out again.

    `accept` and `reject` are for a correction, `dismiss` lets a doubted claim stand, `set` gives it
    a `value`, `tie` ties it to the lead numbered `value`, and `undo` takes a decision back.
    """
    opened = await asyncio.to_thread(Signoff, run)
    choice = Choice(finding=finding, action=action, value=value, reason=reason)
    return await opened.locked(lambda: opened.decide([choice], by, via))


async def sign_async(
    run: Path | str, *, by: str = "", with_open: bool = False, via: Via = "command"
) -> signature.Signature:
    """Sign a run. The clean final files go into its folder `signed`."""
    opened = await asyncio.to_thread(Signoff, run)
    return await opened.locked(lambda: opened.sign(by, via, with_open=with_open))


decide = blocking(decide_async)
sign = blocking(sign_async)
