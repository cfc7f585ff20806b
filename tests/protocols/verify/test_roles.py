"""The control flow of verify, with scripted roles."""

import asyncio
import json

import pytest
from support.verifying import delivered, findings_in, id_in, letter_in, write_case

import sverka
from sverka.api import host
from sverka.api.verify import DEMO
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted, call

TASK = "Write a note for staff: who signs off refunds, and how soon they are paid."
POLICY = "Refunds need the store manager's signature.\n\nA refund is paid within 14 days.\n"
WRONG = "Any cashier signs off refunds."
NOTES = {
    "first": f"{WRONG}\n\nA refund is paid within 14 days.\n",
    "second": f"{WRONG}\n\nEach refund is paid within 14 days.\n",
}
NOTHING = {"entries": []}


@pytest.fixture
def case(tmp_path):
    return write_case(tmp_path / "refunds", TASK, {"policy.md": POLICY}, NOTES)


def challenge(request, **evidence):
    at = [{"id": id_in(request, WRONG, nth=n), "words": "Any cashier"} for n in (0, 1)]
    cites = [{"id": id_in(request, "signature"), "value": "store manager"}]
    entry = {
        "claim": "Who signs",
        "at": at,
        "verdict": "refuted",
        "reason": "Only the manager may.",
    }
    return {"entries": [entry | {"evidence": evidence or {"cites": cites}, "skill": "definitions"}]}


def rule(request, new="The store manager", **more):
    correction = {
        "findings": findings_in(request, "Who signs", "A"),
        "action": "replace",
        "at": id_in(request, WRONG),
        "old": "Any cashier",
        "new": new,
    }
    return {"base": "A", "reason": "Both are alike.", "corrections": [correction]} | more


def verify(case, **script):
    model = Scripted({"resolver": NOTHING, "challenger": challenge, "judge": rule} | script)
    return sverka.verify(case, model=model), model


def sent(model, role):
    return [request for request in model.requests if request.role == role]


def test_a_shared_mistake_is_found_ruled_on_and_corrected(case):
    result, model = verify(case)
    assert result.status == "corrected"
    assert delivered(result).startswith("The store manager signs off refunds.")
    assert sorted(r.role for r in model.requests) == ["challenger", "judge", "resolver"]
    [change] = result.changes
    finding = next(f for f in result.findings if f.id == change.finding)
    assert (finding.by, finding.role, finding.skill) == ("model", "challenger", "definitions")
    assert sverka.audit(result.run).holds


def test_the_investigators_run_at_once_and_cannot_see_each_other(case):
    both = asyncio.Barrier(2)

    def after_the_other(secret):
        async def answer(request):
            await asyncio.wait_for(both.wait(), 20)
            question = {"question": secret, "readings": ["yes", "no"]}
            return {"entries": [], "open": [question]}

        return [call("search", query=f"{secret} searched"), answer]

    _, model = verify(
        case,
        resolver=after_the_other("walrus"),
        challenger=after_the_other("heron"),
        judge={"base": "A", "reason": "Alike."},
    )
    seen = {role: repr(sent(model, role)) for role in ("resolver", "challenger", "judge")}
    assert "heron" not in seen["resolver"]
    assert "walrus" not in seen["challenger"]
    # The judge has both records, and neither transcript.
    assert "walrus" in seen["judge"]
    assert "heron" in seen["judge"]
    assert "searched" not in seen["judge"]


def test_roles_share_the_start_of_their_briefs_and_never_learn_the_rollouts_names(tmp_path):
    notes = {"vendor-x": NOTES["first"], "vendor-y": NOTES["second"]}
    result, model = verify(write_case(tmp_path, TASK, {"policy.md": POLICY}, notes))
    assert len({(r.instructions, r.shared) for r in model.requests}) == 1
    assert not any("vendor" in request.prompt for request in model.requests)
    assert sorted(result.details["letters"].values()) == ["A", "B"]


def test_phases_with_nothing_to_do_make_no_call(tmp_path):
    case = write_case(tmp_path, TASK, {"policy.md": POLICY}, {"a": POLICY, "b": POLICY})
    result, model = verify(case, challenger=NOTHING)
    assert (result.status, [r.role for r in model.requests]) == ("passed", ["challenger"])


def test_evidence_that_fails_gets_one_correction_and_then_is_unchecked(case):
    def invent(request):
        return challenge(request, cites=[{"id": id_in(request, "signature"), "value": "the owner"}])

    result, model = verify(case, challenger=invent, judge={"base": "A", "reason": "Alike."})
    first, second = sent(model, "challenger")
    assert "does not hold “the owner”" in second.turns[-1].words
    assert not first.turns
    assert {f.verdict for f in result.findings if f.role == "challenger"} == {"unchecked"}
    assert result.changes == []


def test_a_correction_with_a_figure_from_nowhere_is_set_aside(case):
    result, _ = verify(case, judge=lambda request: rule(request, "One of 250 managers"))
    assert result.status == "needs_human"
    assert delivered(result).startswith(WRONG)
    assert any("neither states nor computes 250" in note for note in result.notes)


def test_the_judge_can_overturn_a_models_finding(case):
    def overturn(request):
        ids = [i for letter in "AB" for i in findings_in(request, "Who signs", letter)]
        return {"decisions": [{"ids": ids, "ruling": "overturn"}], "base": "A", "reason": "Alike."}

    result, _ = verify(case, judge=overturn)
    assert not [f for f in result.findings if f.by == "model" and f.is_fault]


def test_an_open_question_is_marked_in_the_base_with_both_readings(case):
    def ask(request):
        at = id_in(request, "paid within", nth=1)
        question = {"question": "Which days are meant?", "readings": ["working", "calendar"]}
        return rule(request, open=[question | {"at": at}])

    result, _ = verify(case, judge=ask)
    assert result.status == "needs_human"
    assert "Which days are meant? (1) working (2) calendar" in delivered(result)


def test_an_omission_is_added(case):
    def omission(request):
        cites = [{"id": id_in(request, "signature"), "value": "store manager"}]
        entry = {"claim": "Signature", "missing_in": ["A", "B"], "verdict": "refuted"}
        return {"entries": [entry | {"reason": "It is asked for.", "evidence": {"cites": cites}}]}

    def add(request):
        correction = {"findings": findings_in(request, "Signature", "A"), "action": "insert_after"}
        correction |= {"at": id_in(request, "paid within"), "new": "The store manager signs."}
        return {"base": "A", "reason": "Alike.", "corrections": [correction]}

    result, _ = verify(case, challenger=omission, judge=add)
    assert result.status == "corrected"
    assert delivered(result).endswith("14 days.\n\nThe store manager signs.\n")


@pytest.mark.parametrize(("days", "status"), [(14, "corrected"), (90, "needs_human")])
def test_a_rebuilt_result_passes_the_same_checks(case, days, status):
    text = f"Refunds need the store manager's signature.\n\nRefunds take {days} days to process."
    result, _ = verify(
        case,
        judge={"base": "none", "reason": "Both mislead."},
        builder={"files": [{"name": "note.md", "text": text}]},
    )
    assert (result.base, result.status) == (None, status)
    assert delivered(result).startswith("Refunds need")


def test_a_rebuilt_file_stays_inside_the_deliverables(case, tmp_path):
    builder = {"files": [{"name": str(tmp_path / "elsewhere.md"), "text": POLICY}]}
    result, _ = verify(case, judge={"base": "none", "reason": "Both mislead."}, builder=builder)
    assert not (tmp_path / "elsewhere.md").exists()
    assert result.status == "incomplete"
    assert delivered(result).startswith(WRONG)


@pytest.mark.parametrize(
    "answer", [ModelError("request", "It broke."), "Looks fine to me!", "", {"verdict": "fine"}]
)
def test_a_useless_model_ends_incomplete_with_the_best_result_so_far(answer):
    result = sverka.verify(DEMO, model=Scripted({"*": answer}))
    assert (result.status, result.exit_code) == ("incomplete", 3)
    assert "€120 million" in delivered(result, "revenue_note.md")
    assert all(finding.by == "code" for finding in result.findings)


def test_no_model_can_undo_an_arithmetic_proof(tmp_path):
    table = "| Item | Cost |\n|---|---|\n| Fuel | 410 |\n| Tyres | 230 |\n| Oil | 75 |\n"
    case = write_case(
        tmp_path, "Total the costs.", {"costs.md": table}, {"a": table + "| Total | 745 |\n"}
    )

    def doubt(request):
        return {"entries": [], "open": [{"question": "Is it so?", "readings": ["yes", "no"]}]}

    def overturn(request):
        ids = findings_in(request, "a proof", "A")
        evidence = {"cites": [{"id": id_in(request, "Fuel", nth=1), "value": "410"}]}
        decision = {"ids": ids, "ruling": "overturn", "evidence": evidence}
        return {"decisions": [decision], "base": "A", "reason": "It is fine."}

    result, _ = verify(case, challenger=doubt, judge=overturn)
    assert "| Total | 715 |" in delivered(result)
    assert any("a proof by code, and it stands" in note for note in result.notes)


def test_the_judge_picks_the_base_by_its_letter(tmp_path):
    notes = {"plain": NOTES["first"], "polite": "Please note:\n\n" + NOTES["first"]}
    case = write_case(tmp_path, TASK, {"policy.md": POLICY}, notes)
    for name, words in [("polite", "Please"), ("plain", f"L1: {WRONG}")]:
        result, _ = verify(case, judge=lambda r, w=words: {"base": letter_in(r, w), "reason": "."})
        assert result.base == name


def test_briefs_fit_the_models_context(tmp_path):
    filler = "\n\n".join(f"Clause {n} concerns shelf {n} and its cleaning." for n in range(3000))
    case = write_case(tmp_path, TASK, {"policy.md": POLICY, "manual.md": filler}, NOTES)
    model = Scripted({"*": NOTHING, "judge": {"base": "A", "reason": "."}}, context_tokens=8000)
    sverka.verify(case, model=model)
    for request in model.requests:
        assert len(request.prompt) < 4000 * 4.5
        assert "store manager's signature" in request.prompt


def choosing(words):
    def answer(request):
        line = next((line for line in request.brief.splitlines() if words in line), "[none]")
        return {"passage": line[1 : line.index("]")]}

    return answer


def test_a_small_model_answers_closed_questions_by_id(tmp_path):
    note = "Nobody gets money back unless the person running the store signs.\n"
    case = write_case(tmp_path, TASK, {"policy.md": POLICY}, {"a": note})
    model = Scripted({"*": choosing("signature")}, tools=False)
    result = sverka.verify(case, model=model)
    assert [(r.role, list(r.tools)) for r in model.requests] == [("challenger", []), ("judge", [])]
    assert '"none"' in json.dumps(model.requests[0].schema)
    [finding] = [f for f in result.findings if f.by == "model"]
    assert (finding.verdict, finding.evidence[0].locator) == ("supported", "L1")


def test_a_small_model_that_always_takes_the_first_passage_settles_nothing():
    result = sverka.verify(DEMO, model=Scripted({"*": {"passage": "P1"}}, tools=False))
    assert {role.role for role in result.roles} >= {"resolver", "judge"}
    assert result.status == "corrected"


def test_a_small_model_that_sides_with_the_draft_only_opens_a_question():
    result = sverka.verify(DEMO, model=Scripted({"*": choosing("draft")}, tools=False))
    assert result.status == "needs_human"
    assert "came to €120 million" in delivered(result, "revenue_note.md")


def test_a_models_finding_joins_its_claim_in_the_grid():
    def doubt(request):
        at = [{"id": id_in(request, "came to"), "words": "up 25%"}]
        return {"entries": [{"claim": "Growth", "at": at, "verdict": "suspect", "reason": "Odd."}]}

    result, _ = verify(DEMO, challenger=doubt, judge={"base": "A", "reason": "."})
    [claim] = {f.claim for f in result.findings if f.rollout == "r02" and "25%" in f.value}
    assert claim


def test_the_judge_can_mend_a_fault_that_it_is_the_first_to_see(case):
    def doubt(request):
        return {"entries": [], "open": [{"question": "Is it so?", "readings": ["yes", "no"]}]}

    def mend(request):
        ruling = rule(request, decisions=[{"ids": ["Q1"], "ruling": "overturn"}])
        cites = [{"id": id_in(request, "signature"), "value": "store manager"}]
        ruling["corrections"][0] |= {
            "reason": "Only the manager may.",
            "evidence": {"cites": cites},
        }
        return ruling

    result, _ = verify(case, challenger=doubt, judge=mend)
    assert (result.status, result.changes[0].reason) == ("corrected", "Only the manager may.")


def test_clearing_a_figure_on_an_investigators_evidence_clears_what_follows_from_it(tmp_path):
    log = "Day,Kind,Crates\n" + "".join(
        f"{n},{'AB'[n % 2]},{17 + (n * 5 % 12) ** 2}\n" for n in range(1, 12)
    )
    note = "Heavy days filled 434 crates.\n\nThe charge is 434 × $865 = $375,410.\n"
    sources = {"log.csv": log, "rates.md": "The charge is $865 a crate."}
    case = write_case(tmp_path, "Work out the charge for heavy days.", sources, {"a": note})
    assert sverka.verify(case).status == "needs_human"

    def trace(request):
        sums = {
            "expression": "sum(r[2] for r in rows('log.csv')[1:] if r[2] > 70)",
            "result": "434",
        }
        at = [{"id": id_in(request, words), "words": "434"} for words in ("filled", "×")]
        entry = {"claim": "Crates", "at": at, "verdict": "supported", "reason": "They add up."}
        return {"entries": [entry | {"evidence": {"calculations": [sums]}}]}

    def clear(request):
        ids = findings_in(request, "“434", "A")
        return {"decisions": [{"ids": ids, "ruling": "overturn"}], "base": "A", "reason": "."}

    result, _ = verify(case, challenger=trace, judge=clear)
    assert (result.status, result.remaining) == ("passed", [])


def test_a_hosts_moves_do_not_run_the_checks_again(monkeypatch):
    run = sverka.verify(DEMO, model="host").run
    before = host.find_pending(run, "challenger")
    monkeypatch.setattr("sverka.protocols.verify.mode.run_checks", pytest.fail)
    seen = asyncio.run(host.call_tool(run, before.id, "search", {"query": "revenue"}))
    assert "sales_report_v3.md" in seen.result
    sverka.resume(run)
    assert host.find_pending(run, "challenger").brief == before.brief
