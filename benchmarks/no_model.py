"""What `sverka check` does to right and to wrong work when it has no model.

    python benchmarks/no_model.py DATA [-v]

Right work must never be edited or refuted, and wrong work must never exit 0. An alarm is a
`suspect`, `unsupported` or `refuted` finding. A planted fault is ticked if a `supported` finding
lies on its wrong words. `-v` lists every run that breaks one of these, and every alarm.
"""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

ALARMS = {"suspect", "unsupported", "refuted"}


def check(files, sources, task=""):
    """The exit code and the result of one run of the command."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sverka", "check", *files, "--sources", sources]
        command += ["--model", "none", "--json", "--out", Path(folder, "run")]
        done = subprocess.run([*command, *(["--task", task] if task else [])], capture_output=True)
    return done.returncode, json.loads(done.stdout)


def runs(data, scratch):
    """Each run's set, its kind of work, its name, what to check, and its planted faults."""
    for labels in sorted([*data.glob("full-size/*/labels.json"), *data.glob("long/*/labels.json")]):
        case, faults = labels.parent, json.loads(labels.read_text())["faults"]
        for version, kind in (("clean", "right"), ("faulty", "wrong")):
            given = sorted((case / version).iterdir()), case / "workspace", case / "spec/task.md"
            yield case.parent.name, kind, case.name, given, faults if kind == "wrong" else []
    for case in sorted(data.glob("releases/*/")):
        given = sorted((case / "release").iterdir()), case / "sources"
        yield "releases", "right", case.name, given, []
    office = data / "pools/office"
    for name, label in json.loads((office / "labels.json").read_text()).items():
        case = office / name
        for rollout in sorted(case.glob("rollouts/*")):
            files = sorted((rollout / "deliverables").iterdir())
            kind = "right" if rollout.name in label["clean_rollouts"] else "wrong"
            given = files, case / "workspace", case / "spec/task.md"
            yield "office", kind, f"{name}/{rollout.name}", given, []
    for name, trap in json.loads((data / "traps.json").read_text()).items():
        for part in ("note", "sources"):
            (scratch / name / part).mkdir(parents=True)
            for file, text in trap[part].items():
                (scratch / name / part / file).write_text(text, encoding="utf-8")
        given = sorted((scratch / name / "note").iterdir()), scratch / name / "sources"
        yield "traps", trap["is"], name, (*given, trap["task"]), []


def plain(text):
    return re.sub(r"[\s*_|]+", " ", text).strip().casefold()


def is_on(finding, place):
    wrong, value = plain(place["wrong"]), plain(finding["value"])
    if "cell" in place:
        return finding["locator"] == place["cell"]
    return wrong in plain(finding["text"]) and (value in wrong or wrong in value)


def counts_of(code, result, faults):
    findings = result["findings"]
    ticks = [f for f in findings if f["verdict"] == "supported"]
    alarms = [f for f in findings if f["verdict"] in ALARMS]

    def among(some):
        return sum(any(is_on(f, p) for f in some for p in fault["places"]) for fault in faults)

    return {
        "runs": 1,
        "exit 0": code == 0,
        "errors": code > 1,
        "edits": len(result["changes"]),
        "figures": sum(f["kind"] == "figure" for f in findings),
        "figures ticked": sum(f["kind"] == "figure" for f in ticks),
        "alarms": len(alarms),
        "refuted": sum(f["verdict"] == "refuted" for f in findings),
        "planted faults": len(faults),
        "faults ticked": among(ticks),
        "faults flagged": among(alarms),
    }


def main():
    totals, broken = defaultdict(Counter), 0
    with TemporaryDirectory() as scratch:
        for group, kind, name, given, faults in runs(Path(sys.argv[1]), Path(scratch)):
            code, result = check(*given)
            counts = counts_of(code, result, faults)
            totals[group, kind].update(counts)
            is_bad = {"right": counts["refuted"], "wrong": code == 0, "copied": code != 0}[kind]
            is_bad = is_bad or counts["edits"] or counts["faults ticked"] or counts["errors"]
            broken += bool(is_bad)
            if "-v" in sys.argv and (is_bad or (kind == "right" and counts["alarms"])):
                alarms = [f["reason"] for f in result["findings"] if f["verdict"] in ALARMS]
                print(group, name, kind, counts, *alarms, sep="\n  ")
    for (group, kind), counts in totals.items():
        print(f"{group}, {kind}: " + ", ".join(f"{what} {n:,}" for what, n in counts.items()))
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
