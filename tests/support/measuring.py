"""Small labelled sets, and a short way to measure on them."""

import json
from pathlib import Path

from support.pools import NO_POINTS, lenient
from support.verifying import write, write_case

import sverka
from sverka.evaluation.evaluation import Evaluation

RIGHT, WRONG = "The store manager signs off refunds.", "Any cashier signs off refunds."
QUIET = {"resolver": NO_POINTS, "challenger": lenient, "judge": {"base": "A", "why": "Alike."}}


def label(folder, labels):
    return write(folder, {"labels.json": json.dumps(labels)})


def refund_pool(folder, count=3, notes=None, **own):
    """Cases with one right rollout, `r2`, and two wrong ones. No two share a source."""
    notes = notes or {"r1": WRONG, "r2": RIGHT, "r3": f"{WRONG} No more is needed."}
    own = own or {"good_bases": ["r2"], "must_match": ["store manager"]}
    for n in range(count):
        policy = f"Refunds at Tarnwick need the store manager's signature.\n\nRule {n}.\n"
        write_case(Path(folder, f"c{n}"), "Who signs off refunds?", {"policy.md": policy}, notes)
    return label(Path(folder), {f"c{n}": own for n in range(count)})


def measure(*paths, options=None, **request):
    return sverka.evaluate(*paths, **request, **options or {})


def figures(result, set=None):
    """By metric and method: of one set, or else of the last that is listed."""
    found = Evaluation.within(result).figures
    return {(f.metric, f.method): f for f in found if set in (None, f.set)}


def values(result, method="sverka"):
    return {metric: f.value for (metric, own), f in figures(result).items() if own == method}
