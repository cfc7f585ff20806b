"""Results for the reports to show."""

from sverka.records.citation import Computation, Observation, Operand, Quote, Search
from sverka.records.dispute import Dispute, Position
from sverka.records.edit import Replace
from sverka.records.finding import Finding
from sverka.records.result import (
    Change,
    Coverage,
    FileCoverage,
    Input,
    OpenQuestion,
    Result,
    Standing,
    Unread,
)
from sverka.records.usage import RoleRun, Usage


def quote(words, value="", file="ledger.csv", locator="L7"):
    header = {"96": "2024", "120": "2025"}.get(value, "") if " | " in words else ""
    return Quote(file=file, sha256="0", locator=locator, quote=words, value=value, header=header)


def finding(id, rollout, value, verdict, reason, evidence, claim="", **more):
    fields = {"file": "note.md", "locator": "L3", "check": "trace"} | more
    text = fields.pop("text", f"Revenue was {value} in 2025.")
    return Finding(
        id=id, rollout=rollout, text=text, value=value, verdict=verdict, reason=reason,
        evidence=evidence, claim=claim, **fields,
    )  # fmt: skip


def pool():
    """Three rollouts, one correction, and something of every kind left for a person."""
    row = "Total | 96 | 120"
    total = [quote("Of 1120 orders, revenue in 2025 was 120 million.", "120", "sales.md", "L6")]
    inputs = [
        Operand(name=n, value=v, source=quote(row, str(v))) for n, v in [("new", 120), ("old", 96)]
    ]
    growth = [Computation(expression="new / old - 1", inputs=inputs, result=0.25)]
    absent = [Search(query="record year"), Observation(tool="search", result="no hits")]
    findings = [
        finding("F1", "r01", "100 million", "refuted", "That is the draft's figure.", total, "C1"),
        finding("F2", "r02", "120 million", "supported", "The final one says so.", total, "C1"),
        finding("F3", "r03", "100 million", "refuted", "That is the draft's figure.", total, "C1"),
        finding("F4", "r02", "20%", "refuted", "From 96 to 120 is 25%.", growth, "C2",
                text="That is 20% more than in 2024.", binding=True, check="growth"),
        finding("F5", "r02", "record year", "unsupported", "No source goes back that far.",
                absent, text="It was a record year.", by="model", role="challenger",
                skill="superlatives"),
    ]  # fmt: skip
    edit = Replace(file="note.md", locator="L3", old="20%", new="25%")
    change = Change(
        finding="F4", file="note.md", locator="L3", before="20%", after="25%",
        reason="From 96 to 120 is 25%.", state="applied", edit=edit,
    )  # fmt: skip
    unknown = Usage(model_calls=1, input_tokens=None, output_tokens=None, cost=None)
    known = Usage(model_calls=3, input_tokens=5200, output_tokens=640, cost=0.021)
    return Result(
        protocol="verify",
        case="board-note",
        status="needs_human",
        summary="Picked r02 of 3 rollouts. Made 1 correction.",
        task="Write a note on revenue.",
        base="r02",
        findings=findings,
        changes=[change],
        remaining=[findings[4]],
        open=[OpenQuestion(id="Q1", question="Gross or net?", readings=["Gross: 120", "Net: 110"])],
        claims=[
            _claim("C1", "Revenue 2025", {"100 million": ["r01", "r03"], "120 million": ["r02"]}),
            _claim("C2", "Growth", {"20%": ["r02"], None: ["r01", "r03"]}),
        ],
        ranking=[Standing(rollout=r, score=0, reason="One fault.") for r in ("r02", "r01", "r03")],
        coverage=Coverage(
            files=[FileCoverage(file="note.md", rollout="r02", verdicts={"refuted": 1})],
            unread=[Unread(file="scan.pdf", locator="p2", reason="The page has no text.")],
        ),
        roles=[
            RoleRun(id="a", role="challenger", status="done", model="mini", seconds=8, usage=known),
            RoleRun(id="b", role="judge", status="timeout", model="large", started=8, seconds=70,
                    error="No answer in time.", usage=unknown),
        ],
        usage=unknown.model_copy(update={"model_calls": 4}),
        inputs=[Input(file="ledger.csv", path="ledger.csv", sha256="ab" * 32)],
        notes=["Two roles shared a model."],
    )  # fmt: skip


def _claim(id, label, positions):
    taken = [Position(value=value, rollouts=rollouts) for value, rollouts in positions.items()]
    return Dispute(id=id, label=label, stakes=0.5, positions=taken)


def crowded(number):
    findings = [
        finding(f"F{n}", "r01", f"{n} units", "supported" if n % 50 else "refuted", f"Row {n}.",
                [quote(f"Item {n} | {n}", str(n))])
        for n in range(number)
    ]  # fmt: skip
    faults = [found for found in findings if found.is_fault]
    return Result(
        protocol="verify", case="stock", status="needs_human", findings=findings, remaining=faults
    )


def tainted(result, words):
    """The result with `words` added to each of its free texts."""
    fixed = {"protocol", "status", "verdict", "kind", "by", "state", "run", "basis", "language"}

    def taint(value, key=""):
        if isinstance(value, dict) and key != "verdicts":
            return {name: taint(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [taint(inner) for inner in value]
        return f"{words} {value}" if isinstance(value, str) and key not in fixed else value

    return Result.model_validate(taint(result.model_dump()))
