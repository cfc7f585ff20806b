"""Write the cases of this folder as two sets that `sverka eval` can score.

python benchmarks/cases/build.py FOLDER
sverka eval FOLDER --model MODEL
"""

import json
import re
import sys
from pathlib import Path

import yaml
from files import write_file


def figure(value):
    """A pattern for `value` in any unit and notation, to three or more significant digits."""
    forms = set()
    for unit in (1, 1e3, 1e4, 1e6, 1e8):
        for places in range(7):
            for nudge in (-1e-6, 1e-6):
                whole, _, part = f"{(value + nudge) / unit:,.{places}f}".partition(".")
                if whole == "0" or len(whole + part) < 3:
                    continue
                part = part.rstrip("0")
                tail = f"[.,]{part}0*" if part else "(?:[.,]0+)?" if len(whole) > 2 else "[.,]0+"
                forms.add(whole.replace(",", r"[,.\s]?") + tail)
    for digits in (-1, -2, -3, -4):
        if value >= 10 ** (2 - digits):
            forms.add(f"{round(value, digits):,.0f}".replace(",", r"[,.\s]?"))
    return rf"(?<!\d)(?<!\d[.,])(?:{'|'.join(sorted(forms))})(?![.,]?\d)"


def note_case(note):
    """A note with its slips and the note without them, as two rollouts."""
    slips = note["slips"]
    wrong = re.sub("|".join(map(re.escape, slips)), lambda old: slips[old[0]], note["right"])
    label = {
        "deliverable": "note.md",
        "good_bases": ["r02"],
        "clean_rollouts": ["r02"],
        "must_match": [re.escape(words) for words in slips if words in note["right"]],
    }
    rollouts = [wrong, note["right"]]
    # Ties go to the first rollout, so the right one comes first in about half of the cases.
    if len(wrong) % 2:
        rollouts.reverse()
        label |= {"good_bases": ["r01"], "clean_rollouts": ["r01"]}
    return note | {"rollouts": rollouts, "label": label}


def write_set(folder, cases):
    labels = {}
    for name, case in cases.items():
        label = labels[name] = dict(case["label"])
        for key in ("must_match", "must_not_match"):
            label[key] = [x if isinstance(x, str) else figure(x) for x in label.get(key, [])]
        write_file(folder / name / "spec/task.md", case["task"])
        for file, content in case["sources"].items():
            write_file(folder / name / "workspace" / file, content)
        for number, content in enumerate(case["rollouts"], 1):
            delivered = folder / name / f"rollouts/r{number:02}/deliverables"
            write_file(delivered / label["deliverable"], content)
    text = json.dumps(labels, ensure_ascii=False, indent=1)
    (folder / "labels.json").write_text(text, encoding="utf-8")


def read(name):
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


if __name__ == "__main__":
    write_set(Path(sys.argv[1], "office"), read("office.yaml"))
    notes = {name: note_case(note) for name, note in read("notes.yaml").items()}
    write_set(Path(sys.argv[1], "notes"), notes)
