"""Reading and editing real Word files and decks.

python benchmarks/word_and_slides.py DATA [--keep FOLDER]

Reading: each file with tracked changes must read as its accepted twin, and every stored word of
the other files must be read. Editing: every passage gets a replacement, and each file additions
and a remark. The result must read as intended, reject to the old text and open in LibreOffice.
"""

import argparse
import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

from sverka.documents.edit import apply_edits
from sverka.documents.formats import format_of
from sverka.documents.reader import read_document
from sverka.records.edit import Insert, Remark, Replace
from sverka.records.errors import EditError

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.office import changed_parts, convert, parts_of, rejected

STORIES = re.compile(
    r"word/(document|footnotes|endnotes|header|footer)\d*\.xml|ppt/(slides|notesSlides)/[^/]+\.xml"
)
MAY_CHANGE = re.compile(r"comment|_rels/|\[Content_Types\]|(ppt|word)/(charts|embeddings)/")
ADDED = "An added line."


def texts(path: Path) -> list[str]:
    return [p.text for p in read_document(path).passages if p.kind != "metadata"]


def unread_words(path: Path) -> tuple[int, set[str]]:
    """How many distinct words the XML stores, and those that no passage holds."""
    stored = {
        word
        for name, part in parts_of(path.read_bytes()).items()
        if STORIES.fullmatch(name)
        for node in etree.fromstring(part).iter("{*}t")
        for word in re.findall(r"[^\W\d_]{2,}", node.text or "")
    }
    read = "\n".join(texts(path))
    return len(stored), {word for word in stored if word not in read}


def replacements(path: Path, counts: Counter[str]) -> list[Replace]:
    """One for the middle word of each passage, but for those that the editor refuses."""
    document, data, edits = read_document(path), path.read_bytes(), []
    editor = format_of(path.name).editor()
    for index, passage in enumerate(document.passages):
        words = list(re.finditer(r"\w+", passage.text))
        if words and passage.kind != "metadata":
            word = words[len(words) // 2]
            where = {"locator": passage.locator, "passage": index, "start": word.start()}
            edit = Replace(file=path.name, old=word[0], new="4711", **where)
            try:
                editor.edit(document, data, [(edit, "")])
                edits.append(edit)
            except EditError as error:
                counts[f"refused: {error}"] += 1
    return edits


def faults_of_editing(path: Path, folder: Path, counts: Counter[str]) -> list[str]:
    edits, copy = replacements(path, counts), Path(shutil.copyfile(path, folder / path.name))
    passages = read_document(path).passages
    expected = [passage.text for passage in passages if passage.kind != "metadata"]
    for edit in edits:
        text = expected[edit.passage]
        expected[edit.passage] = text[: edit.start] + edit.new + text[edit.start + len(edit.old) :]
    anchors = [None, *[n for n, p in enumerate(passages) if p.kind == "text"][:1]]
    extras = [Insert(file=path.name, text=ADDED, passage=anchor) for anchor in anchors]
    extras.append(Remark(file=path.name, text="Which year?"))
    apply_edits(copy, [(edit, "The source says so.") for edit in [*edits, *extras]])
    counts["replacements"] += len(edits)
    before, after, got = path.read_bytes(), copy.read_bytes(), texts(copy)
    others = (n for n in changed_parts(before, after) if not STORIES.fullmatch(n))
    checks = {
        "reads otherwise": [text for text in got if text != ADDED] == expected,
        "lost an addition": got.count(ADDED) == len(anchors),
        "rejects to other text": rejected(before) == rejected(after),
        "changed another part": all(map(MAY_CHANGE.search, others)),
    }
    return [name for name, holds in checks.items() if not holds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder for the edited files")
    options = parser.parse_args()
    twins = sorted((options.data / "tracked-changes").glob("*-Accepted.docx"))
    tracked = [twin.with_name(twin.name.replace("-Accepted", "")) for twin in twins]
    ordinary = sorted((options.data / "ordinary-files").glob("*.[dp][op][ct]x"))
    unlike = [a.name for a, b in zip(tracked, twins, strict=True) if texts(a) != texts(b)]
    print(f"Read as the accepted twin: {len(twins) - len(unlike)} of {len(twins)}", *unlike)
    total = missed = 0
    for path in ordinary:
        stored, unread = unread_words(path)
        total, missed = total + stored, missed + len(unread)
        gaps = Counter(gap.reason.split(" (")[0] for gap in read_document(path).gaps)
        if unread or gaps:
            print(f"  {path.name}: {sorted(unread)} {dict(gaps)}")
    print(f"Ordinary files read: {len(ordinary)}, with {total - missed} of {total} stored words")

    counts: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        folder, files = options.keep or Path(scratch), tracked + ordinary
        folder.mkdir(parents=True, exist_ok=True)
        faults = {path.name: faults_of_editing(path, folder, counts) for path in files}
        faulty = {name: found for name, found in faults.items() if found}
        print(f"Edited without fault: {len(files) - len(faulty)} of {len(files)}", faulty, counts)
        opened = convert([folder / path.name for path in files], "pdf", Path(scratch) / "pdf")
        print(f"Opened in LibreOffice: {len(opened)} of {len(files)}")


if __name__ == "__main__":
    main()
