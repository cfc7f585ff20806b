"""A result as VeriHarness's four records and `out/deliverables/`, for scripts that read those."""

import json
import shutil
from pathlib import Path

from sverka.records.citation import Citation, Computation, Query, Quote, Search
from sverka.records.dispute import Dispute
from sverka.records.finding import Finding
from sverka.records.result import Change, Result

Json = dict[str, object]
HOLDS = {"supported": True, "qualified": True, "refuted": False, "unsupported": False}
LISTED, CHANGED = 20, 50


def write_records(result: Result, folder: Path) -> None:
    """Write them into the run's folder."""
    out = folder / "out" / "deliverables"
    shutil.rmtree(out, ignore_errors=True)
    shutil.copytree(folder / "deliverables", out)
    base = result.base or "none"
    made = [change for change in result.changes if change.state == "applied"]
    findings = {finding.id: finding for finding in result.findings}
    changes = [{"file": c.file, "what": _what(c), "evidence": _evidence(c, findings)} for c in made]
    records: dict[str, Json] = {
        "ledger_elim": {"disagreements": _disagreements(result), "notes": ""},
        "ledger_fals": {"challenges": _challenges(result), "notes": ""},
        "finish": {
            "base": base,
            "work": [
                {"what": f"{c.file} {_what(c)}", "to": c.after, "evidence": _evidence(c, findings)}
                for c in result.changes
            ],
            "open": [
                {"item": q.question, "readings": q.readings, "prefer": ""} for q in result.open
            ],
            "notes": result.summary,
            "repair": _delivery(result, out, made) | {"applied": bool(made), "changes": changes},
        },
        "repair": {
            "base": base,
            "applied": bool(made),
            "changes": changes,
            "open": [{"item": q.question, "delivered": "base"} for q in result.open],
            "summary": result.summary,
        },
    }
    for name, record in records.items():
        text = json.dumps(record, ensure_ascii=False, indent=1)
        (folder / f"{name}.json").write_text(text, encoding="utf-8")


def _disagreements(result: Result) -> list[Json]:
    by_claim: dict[str, list[Finding]] = {}
    for finding in result.findings:
        by_claim.setdefault(finding.claim, []).append(finding)
    disputes = [(c, by_claim.get(c.id, [])) for c in result.disputes if c.disputed]
    resolved: dict[str, list[Finding]] = {}
    for finding in result.findings:
        if finding.role == "resolver":
            resolved.setdefault(finding.text, []).append(finding)
    return [_disagreement(claim.label, found, claim) for claim, found in disputes] + [
        _disagreement(text, found, None) for text, found in resolved.items()
    ]


def _disagreement(question: str, findings: list[Finding], claim: Dispute | None) -> Json:
    fallen = {finding.rollout for finding in findings if finding.is_fault}
    standing = sorted({f.rollout for f in findings if HOLDS.get(f.verdict)} - fallen)
    stating = {r for p in claim.positions if p.value for r in p.rollouts} if claim else None
    return {
        "question": question,
        "checked": ", ".join(dict.fromkeys(f.check for f in findings)) or "nothing",
        "found": " ".join(dict.fromkeys(f.reason for f in findings)),
        "verdict": ", ".join(standing) or ("none of them" if fallen == stating else "cannot tell"),
    }


def _challenges(result: Result) -> list[Json]:
    disputed = {claim.id for claim in result.disputes if claim.disputed}
    return [
        {
            "claim": finding.text,
            "tried": finding.check,
            "found": "; ".join(map(cite, finding.evidence)),
            "holds": HOLDS.get(finding.verdict, "untested"),
            "because": finding.reason,
        }
        for finding in result.findings
        if finding.rollout == (result.base or result.ranking[0].rollout)
        and finding.claim not in disputed
        and finding.role != "resolver"
    ]


def _delivery(result: Result, out: Path, made: list[Change]) -> Json:
    before = {i.file for i in result.inputs if i.rollout == result.base}
    after = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    return {
        "written": True,
        "valid": bool(after),
        "n_base": len(before),
        "n_out": len(after),
        "added": sorted(after - before)[:LISTED],
        "restored": [],
        "changed": sorted({change.file for change in made} & before)[:CHANGED],
    }


def _what(change: Change) -> str:
    return f"{change.locator}: {change.before or '(nothing)'} -> {change.after}"


def _evidence(change: Change, findings: dict[str, Finding]) -> str:
    finding = findings.get(change.finding)
    cited = change.evidence or (finding.evidence if finding else [])
    return "; ".join([change.reason, *map(cite, cited)])


def cite(citation: Citation) -> str:
    """A citation in one line."""
    if isinstance(citation, Quote):
        return f"{citation.file}, {citation.locator}: “{citation.quote[:200]}”"
    if isinstance(citation, Computation):
        inputs = "; ".join(
            f"{o.name} = {o.value} ({o.source.file}, {o.source.locator})"
            for o in citation.inputs[:6]
        )
        result = citation.result
        shown = f"{result:.10g}" if isinstance(result, float) else result
        return f"{citation.expression[:200]} = {shown}" + (f", where {inputs}" if inputs else "")
    if isinstance(citation, Query):
        return f"{citation.sql[:200]} = {citation.result}"
    if isinstance(citation, Search):
        return f"{citation.hits} passages of the sources hold “{citation.query}”"
    return f"{citation.tool}: {citation.result[:200]}"
