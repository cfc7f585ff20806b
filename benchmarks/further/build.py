"""Build a pool of model-written, model-labelled office cases: `python build.py FOLDER [SET]`."""

import json
import sys
from pathlib import Path

import english
import others
import second_english
import second_english_more
import second_others
import second_russian
import third_english
import third_english_more
import third_others
from files import write_file

SETS = {
    "first": [english, others],
    "second": [second_english, second_english_more, second_russian, second_others],
    "third": [third_english, third_english_more, third_others],
}


def main():
    pool, labels = Path(sys.argv[1]), {}
    modules = SETS[sys.argv[2] if len(sys.argv) > 2 else "first"]
    for make in (make for module in modules for make in module.CASES):
        name = make.__name__.replace("_", "-")
        task, sources, rollouts, label = make()
        labels[name] = {"faults": [make.__doc__], "explanation": make.__doc__} | label
        write_file(pool / name / "spec/task.md", task)
        for file, content in sources.items():
            write_file(pool / name / "workspace" / file, content)
        for number, content in enumerate(rollouts, 1):
            folder = pool / name / f"rollouts/r{number:02}/deliverables"
            write_file(folder / label["deliverable"], content)
    text = json.dumps(labels, ensure_ascii=False, indent=1)
    (pool / "labels.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
