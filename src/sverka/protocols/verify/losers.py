"""What a result says of the rollouts that lost. None of it bears on the status."""

from collections.abc import Iterator
from dataclasses import replace

from sverka.protocols.verify.candidates import Contest
from sverka.protocols.verify.coverage import coverage
from sverka.protocols.verify.inputs import inputs_of
from sverka.protocols.verify.pick import Pick
from sverka.protocols.verify.work import Work
from sverka.records.finding import Finding
from sverka.records.result import Result


def add_losers(result: Result, contest: Contest, picked: Pick, leader: Work) -> None:
    """Add the ranking, the disputes and the faults of the other rollouts to the base's result."""
    base = picked.base.name if picked.base else ""
    result.findings += _faults(contest, picked, leader, base)
    places = {
        (mention.rollout, mention.file, mention.passage, mention.start): dispute.id
        for dispute in reversed(contest.disputes)
        for position in dispute.positions
        for mention in position.mentions
    }
    for finding in result.findings:
        key = (finding.rollout, finding.file, finding.passage, finding.start)
        finding.claim = places.get(key, finding.claim)
    confirmed = [f.rollout for f in picked.faults if f.verdict == "refuted"]
    result.disputes = contest.disputes
    result.ranking = sorted(
        (standing.model_copy() for standing in contest.ranking),
        key=lambda standing: (standing.rollout != base, confirmed.count(standing.rollout)),
    )
    if base and picked.reason:
        letter = contest.lineup.letters[base]
        result.ranking[0].reason = f"The judge picked it, as candidate {letter}: {picked.reason}"
    result.details |= {"seed": contest.lineup.seed, "letters": {**contest.lineup.letters}}
    # A loser's fault may rest on its own log, which an audit must be able to read again.
    lost = (r for r in contest.case.rollouts if r.name != base and not r.is_only_log)
    result.inputs += inputs_of(replace(r.evidence, rollout=r.name) for r in lost if r.evidence)
    total = len(contest.ranking)
    if base:
        result.summary = f"Picked {base} of {total} rollouts. {result.summary}"
        return
    result.base = None
    result.summary = f"None of {total} rollouts would do, so it was rebuilt. {result.summary}"
    result.inputs += inputs_of(d for rollout in contest.case.rollouts for d in rollout.documents)
    result.coverage.files += coverage(contest.case, result.findings).files


def _faults(contest: Contest, picked: Pick, leader: Work, base: str) -> Iterator[Finding]:
    lineup = contest.lineup
    for rollout in lineup.candidates:
        if lineup.letters.get(base) == contest.letter(rollout):
            continue
        faults = [f for f in picked.faults if f.rollout == rollout.name] + contest.faults(rollout)
        if rollout is contest.ranked[0]:
            verdicts = leader.verdicts()
            faults += [verdicts[c.id] for c in leader.claims if verdicts[c.id].is_fault]
        # A claim has one verdict, so the first stands.
        by_id: dict[str, Finding] = {}
        for number, fault in enumerate(faults, 1):
            by_id.setdefault(fault.id or f"C{number}", fault)
        for twin in lineup.rollouts(contest.letter(rollout)):
            files = dict(zip(lineup.files[rollout.name], lineup.files[twin], strict=True))
            for id, fault in by_id.items():
                # Ids of claims are the base's, and a loser is never edited.
                own = {"id": f"{twin}:{id}", "rollout": twin, "file": files.get(fault.file, "")}
                links = {"uses": [], "cause": "", "fix": [], "working": ""}
                yield fault.model_copy(update=own | links)
