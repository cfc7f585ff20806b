"""Wrong ticks and wrong edits of a real model on the trap notes: `traps.py DATA MODEL`.

A wrong tick is a wrong note whose claims all hold. A wrong edit is any edit to a right note. Edits
to wrong notes are printed, to be read.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import sverka

counts = Counter()
for name, trap in json.loads(Path(sys.argv[1], "traps.json").read_text()).items():
    with TemporaryDirectory() as scratch:
        note, sources = Path(scratch, "note"), Path(scratch, "sources")
        for folder, files in ((note, trap["note"]), (sources, trap["sources"])):
            folder.mkdir()
            for file, text in files.items():
                (folder / file).write_text(text, encoding="utf-8")
        given = {"sources": sources, "task": trap["task"], "out": Path(scratch, "run")}
        result = sverka.check(note, model=sys.argv[2], answer_tokens=300, **given)
    edits = [(c.before, c.after) for c in result.changes if c.state == "applied"]
    ticks = [f.value or f.text for f in result.findings if f.holds and f.by == "model"]
    counts[result.status] += 1
    counts["wrong ticks"] += trap["is"] == "wrong" and all(f.holds for f in result.findings)
    counts["wrong edits"] += trap["is"] != "wrong" and bool(edits)
    print(name, trap["is"], result.status, "ticks:", ticks, "edits:", edits, flush=True)
    print("   ", result.summary, flush=True)
print(dict(counts))
