"""Several attempts. The roles are scripted, so this shows control flow and never accuracy."""

import asyncio
import re
from pathlib import Path
from tempfile import mkdtemp

import pytest
from support.pools import objects, picks
from support.tying import at, role
from support.verifying import delivered, write, write_case

import sverka
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted, call

SOURCE = "The offer was $100 a month.\n\nThe signed fee is $120 a month.\n\nThe term is 3 years."
WRONG, RIGHT = "The fee is $100. It runs for 3 years.", "The fee is $120. It runs for 3 years."
POOL = [WRONG, WRONG, f"{WRONG}\n\nGood terms.", RIGHT]
TIES = ["1 = 120@<signed>", "2 = 3@<The term>", "S1,S2 ok", "S3 opinion"]


def resolver(evidence="120@<signed>", **more):
    return objects("$100", evidence, **more)


def judge(words="$120", *rulings, **more):
    return picks(words, *rulings, **more)


def challenger(request):
    """It answers for the real claims alone, since the planted one takes the next id."""
    return role(*TIES[: 3 + ("Good terms" in request.brief)])(request)


def verified(notes, script=None, **options):
    files = {f"rollouts/r{n}/deliverables/note.md": note for n, note in enumerate(notes, 1)}
    files |= {"spec/task.md": "State the fee and the term.", "workspace/s.md": SOURCE}
    model = Scripted({"challenger": challenger, "resolver": resolver()} | (script or {}))
    options.setdefault("model", model)
    return sverka.verify(write(Path(mkdtemp(dir=".")), files), **options), model


def played(model):
    return sorted(f"{request.role} {request.lane}".strip() for request in model.requests)


def test_a_right_minority_wins_and_takes_over_the_leaders_ties():
    result, model = verified(POOL, {"judge": judge()})
    assert (result.base, result.status, delivered(result)) == ("r4", "passed", RIGHT)
    assert played(model) == ["challenger", "judge pick", "resolver"]
    assert result.ranking[0].rollout == "r4"
    assert not any(finding.saved for finding in result.findings)
    assert sverka.audit(result.run).holds


def test_what_the_losers_got_wrong_is_listed_and_decides_nothing():
    result, _ = verified(POOL, {"judge": judge()})
    faults = [finding for finding in result.findings if finding.is_fault]
    assert sorted((f.rollout, f.value, f.verdict) for f in faults) == [
        (name, "$100", "refuted") for name in ("r1", "r2", "r3")
    ]
    assert {fault.claim for fault in faults} == {result.disputes[0].id}
    assert len({finding.id for finding in result.findings}) == len(result.findings)
    assert result.remaining == []


def test_the_resolver_and_the_challenger_play_at_once():
    meeting = asyncio.Barrier(2)

    def after_the_other(step):
        async def answer(request):
            await asyncio.wait_for(meeting.wait(), 20)
            return step(request)

        return answer

    script = {"resolver": after_the_other(resolver()), "challenger": after_the_other(challenger)}
    assert verified(POOL, script | {"judge": judge()})[0].status == "passed"


def test_roles_see_letters_and_each_text_once():
    _, model = verified(POOL, {"judge": judge()})
    brief = next(request.brief for request in model.requests if request.role == "resolver")
    assert re.findall(r"## Candidate (.)", brief) == ["A", "B", "C"]
    assert not any(re.search(r"\br[1-4]\b", request.prompt) for request in model.requests)


def test_a_sound_leader_needs_no_judge_and_identical_rollouts_no_resolver():
    result, model = verified([RIGHT, RIGHT, WRONG])
    assert (result.status, played(model)) == ("passed", ["challenger", "resolver"])
    assert [f.verdict for f in result.findings if f.rollout == "r3"] == ["suspect"]
    assert played(verified([RIGHT] * 5)[1]) == ["challenger"]


def test_more_attempts_at_the_same_dispute_cost_no_more():
    def tokens(attempts):
        notes = [f"{WRONG}{'!' * n}" for n in range(attempts)]
        return verified([*notes, RIGHT], {"judge": judge()})[0].usage.input_tokens

    assert tokens(60) < 1.2 * tokens(25)


def test_a_tie_that_held_for_the_leader_edits_another_base_only_if_the_judge_confirms():
    notes = [WRONG, WRONG, WRONG, "The fee is $120. It runs for 4 years."]
    result, _ = verified(notes, {"judge": judge("$120", "2 confirm | It is shorter.")})
    assert (result.base, result.status, delivered(result)) == ("r4", "corrected", RIGHT)
    result, _ = verified(notes, {"judge": judge("$120")})
    assert (result.status, delivered(result)) == ("needs_human", notes[3])


def test_only_the_claims_that_differ_are_tied_out_again():
    def second(request):
        is_first = "runs for" in request.brief
        return challenger(request) if is_first else role("2 = 3@<The term>", "S2 ok")(request)

    notes = [WRONG, WRONG, WRONG, "The fee is $120. It lasts 3 years."]
    result, model = verified(notes, {"challenger": second, "judge": judge()})
    again = [request.brief for request in model.requests if request.role == "challenger"][1]
    assert (result.status, "It lasts" in again, "S1" in again) == ("passed", True, False)


def test_a_fault_of_the_base_that_the_challenger_missed_goes_to_the_judge():
    script = {
        "challenger": role("1 = 100@<offer>", *TIES[1:3]),
        "judge": judge("$100", "1 = 120@<signed>", "1 confirm | The signed fee governs."),
    }
    result, _ = verified([WRONG, WRONG, f"{WRONG}!"], script)
    assert (result.status, delivered(result).rstrip("!")) == ("corrected", RIGHT)


@pytest.mark.parametrize(
    "step",
    [
        resolver(evidence="125@<signed>"),
        resolver(evidence="120"),
        resolver(evidence="@999"),
        resolver(evidence=""),
        resolver(evidence="100@<offer>"),
        resolver(wrong=["A: $777", "Z: $100"]),
    ],
)
def test_a_point_that_the_prover_refuses_gets_one_correction_and_no_verdict(step):
    result, model = verified([RIGHT, RIGHT, WRONG], {"resolver": step})
    assert played(model).count("resolver") == 2
    assert not any(finding.role == "resolver" for finding in result.findings)


def test_an_overturned_point_leaves_no_finding():
    script = {"judge": judge("$120", confirmed=[], overturned=[1])}
    assert not any(f.role == "resolver" for f in verified(POOL, script)[0].findings)


@pytest.mark.parametrize("failing", ["resolver", "judge"])
def test_a_failed_role_leaves_the_run_incomplete(failing):
    result, _ = verified(POOL, {"judge": judge(), failing: ModelError("request", "down")})
    assert result.status == "incomplete"
    assert Path(result.deliverables, "note.md").is_file()


def builder(fee):
    def answer(request):
        cited = fee.replace("@", at(request, "signed"))
        text = f"The fee is ${cited}. It runs for 3 years."
        return {"paragraphs": [{"text": text, "passages": at(request, "The term")}]}

    return answer


def test_a_rebuilt_result_has_computed_figures_and_is_tied_out():
    script = {"judge": judge("none"), "builder": builder("{120@}")}
    result, model = verified([WRONG, f"{WRONG}!"], script)
    assert "`none`" in next(r.instructions for r in model.requests if r.lane == "pick")
    assert (result.base, result.status, delivered(result).strip()) == (None, "corrected", RIGHT)
    assert {f.basis for f in result.findings if f.rollout == "rebuilt"} == {"computed", "quoted"}
    assert sverka.audit(result.run).holds


def test_a_typed_figure_is_never_delivered():
    script = {"judge": judge("none"), "builder": builder("125")}
    result, _ = verified([WRONG, f"{WRONG}!"], script)
    assert (result.status, "125" in delivered(result)) == ("needs_human", False)
    assert "could not be rebuilt" in result.summary


def test_pick_only_neither_edits_nor_rebuilds():
    script = {"judge": judge("none", "1 confirm | Not signed.")}
    result, model = verified([WRONG, f"{WRONG}!"], script, pick_only=True)
    assert (result.status, delivered(result).rstrip("!")) == ("needs_human", WRONG)
    assert "builder" not in played(model)


def test_kept_ties_pick_the_same_base_again_with_no_model():
    first, _ = verified(POOL, {"judge": judge()})
    again, _ = verified(POOL, model="none", ties=first.run)
    assert (again.base, again.status) == ("r4", "passed")


def test_a_fault_that_only_the_resolver_saw_outlasts_a_decision_on_another():
    script = {
        "challenger": role("1 = 100@<offer>", "2 none | Not said.", "S1,S2 ok"),
        "judge": judge("$100", "1,2 confirm | Not signed."),
    }
    result, _ = verified([WRONG, f"{WRONG}!"], script)
    decided = sverka.decide(result.run, "F2", "dismiss", reason="Known.")
    assert (decided.status, "F1" in [f.id for f in decided.remaining]) == ("needs_human", True)


def test_a_patch_is_picked_on_the_resolvers_evidence_and_never_rebuilt(tmp_path):
    patch = "--- a/fee.py\n+++ b/fee.py\n@@ -1 +1 @@\n-FEE = 0\n+FEE = {}\n".format
    sources = {"fee.py": "FEE = 0\n", "s.md": SOURCE}
    patches = {"a": patch(100), "b": patch("100 "), "c": patch(120)}
    case = write_case(tmp_path, "Set the fee.", sources, patches, "fix.patch")
    script = {"resolver": objects("FEE = 100", "@<signed>"), "judge": picks("FEE = 120")}
    result = sverka.verify(case, model=Scripted(script | {"challenger": role()}))
    assert (result.base, delivered(result, "fix.patch")) == ("c", patch(120))
    assert {f.rollout for f in result.findings if f.role == "resolver"} == {"a", "b"}


def test_a_long_candidate_is_shown_by_its_disputes_and_read_with_a_tool():
    filler = "\n\n".join(f"Remark {'x' * n} is of no weight." for n in range(1, 80))
    notes = [f"{filler}\n\n{note}\n\n{filler}" for note in (WRONG, RIGHT)]
    script = {"resolver": [call("candidate", letter="A"), {"points": []}], "challenger": role()}
    _, model = verified(notes, script)
    first, second = (request for request in model.requests if request.role == "resolver")
    assert all(fee in first.brief for fee in ("$100", "$120"))
    assert len(first.brief) < 6_000 < len(second.turns[0].results[0].result)
