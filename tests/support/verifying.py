"""Small cases on disk, and ways to look into their results."""

import re
from pathlib import Path

from sverka.documents.listing import list_files
from sverka.documents.reader import read_many
from sverka.evidence.corpus import Corpus


def write(root, files):
    for name, content in files.items():
        path = Path(root) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(root)


def write_case(root, task, sources, rollouts, name="note.md"):
    """A rollout is the text of its one file, or its files by name."""
    files = {"spec/task.md": task, **{f"workspace/{n}": text for n, text in sources.items()}}
    for rollout, content in rollouts.items():
        for file, text in (content if isinstance(content, dict) else {name: content}).items():
            files[f"rollouts/{rollout}/deliverables/{file}"] = text
    return write(root, files)


def corpus_of(root, files):
    return Corpus(read_many(list_files(write(root, files))))


def place_of(corpus, words):
    return next(place for place in corpus.places() if words in place.passage.text)


def delivered(result, name="note.md"):
    return (Path(result.deliverables) / name).read_text(encoding="utf-8")


def snapshot(root):
    return {p: p.read_bytes() for p in sorted(Path(root).rglob("*")) if p.is_file()}


def id_in(request, words, *, nth=0):
    """The id of a passage with these words, as a role reads it off its brief."""
    return re.findall(rf"^\[([0-9a-f]+\.\d+)\] [^\n]*{re.escape(words)}", request.prompt, re.M)[nth]
