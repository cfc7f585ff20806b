"""`raised.json`: what a run found that its ties cannot give again, kept for later decisions."""

from pathlib import Path

from pydantic import BaseModel

from sverka.documents.masking import mask_record
from sverka.protocols.verify.work import Work
from sverka.records.finding import Finding

NAME = "raised.json"


class _Raised(BaseModel):
    format: int = 1
    by_roles: dict[str, Finding] = {}
    """Faults that a role holds against a claim with no tie, such as the resolver's."""
    others: list[Finding] = []
    doubts: list[str] = []


def write_raised(work: Work, folder: Path) -> None:
    by_roles = {id: finding for id, finding in work.coded.items() if finding.by != "code"}
    raised = _Raised(by_roles=by_roles, others=work.others, doubts=work.doubts)
    (folder / NAME).unlink(missing_ok=True)
    if raised != _Raised():
        (folder / NAME).write_text(mask_record(raised).model_dump_json(indent=1), encoding="utf-8")


def add_raised(work: Work, folder: Path) -> None:
    """Give `work` what the run in `folder` had raised."""
    if (folder / NAME).exists():
        raised = _Raised.model_validate_json((folder / NAME).read_bytes())
        work.coded |= raised.by_roles
        work.others, work.doubts = raised.others, raised.doubts
