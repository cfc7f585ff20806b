"""How often the gate of `skills evolve` admits a useless skill, and a useful one. A simulation.

    python benchmarks/gate.py

A trial is a whole evolution with the default two rounds of three candidates. Cases differ in how
hard they are, 60% succeed on average, and every run is a new draw. A useless skill helps on some
sources and hurts as much on others. A useful one is the first of the six candidates, and mends a
share of the failures. Beside the gate stands the plain rule: adopt whichever scores highest.
"""

import random

from sverka.evaluation.skills import gate
from sverka.evaluation.skills.evolve import Request
from sverka.evaluation.skills.split import SHARES

TRIALS = 1000
DEFAULTS = Request(sets=[])
TRIES = DEFAULTS.rounds * DEFAULTS.candidates


def trial(chance: random.Random, cases: int, sharing: int, mends: float) -> tuple[bool, bool]:
    """Whether the gate, and the plain rule, adopt: anything if `mends` is 0, or else the useful."""
    count = int(cases * SHARES["gate"]) // sharing
    groups = [[f"{g}.{n}" for n in range(sharing)] for g in range(count)]
    ease = [chance.betavariate(0.6, 0.4) for _ in groups]

    def marks(rates: list[float]) -> dict[str, int]:
        pairs = zip(groups, rates, strict=True)
        return {case: int(chance.random() < rate) for group, rate in pairs for case in group}

    def useless() -> list[float]:
        return [rate + chance.choice((-1, 1)) * min(rate, 1 - rate) for rate in ease]

    by_gate = by_score = False
    for _ in range(1 if mends else DEFAULTS.rounds):
        first = [rate + (1 - rate) * mends for rate in ease] if mends else useless()
        before = marks(ease)
        tried = [marks(first), *(marks(useless()) for _ in range(DEFAULTS.candidates - 1))]
        verdicts = [gate.weigh(before, after, groups, TRIES) for after in tried]
        best = gate.best_of(dict(enumerate(verdicts)))
        top = max(verdicts, key=lambda verdict: verdict.wins - verdict.losses)
        by_gate |= best == 0 if mends else best is not None
        by_score |= top.wins > top.losses and (top is verdicts[0] or not mends)
    return by_gate, by_score


def main() -> None:
    gains = {"useless": 0, "+10 points": 0.25, "+20 points": 0.5, "+30 points": 0.75}
    print(f"Adopted in {TRIALS} trials, in percent: by the gate (by the plain rule)")
    print(f"{'cases':>5} {'to a source':>11}", *(f"{name:>13}" for name in gains))
    for cases, sharing in ((40, 1), (80, 1), (120, 1), (200, 1), (200, 4), (400, 1)):
        cells = []
        for mends in gains.values():
            chance = random.Random(f"{cases} {sharing} {mends}")
            ends = zip(*(trial(chance, cases, sharing, mends) for _ in range(TRIALS)), strict=True)
            cells.append("{:5.1f} ({:5.1f})".format(*(100 * sum(own) / TRIALS for own in ends)))
        print(f"{cases:5} {sharing:11}", *cells)


if __name__ == "__main__":
    main()
