"""Run `check` with scripted roles that write ties."""

import re
from pathlib import Path
from tempfile import mkdtemp

from support.verifying import write

import sverka
from sverka.roles.scripted import Scripted

_PLANTED = re.compile(r"^(S\d+) .*(?:Holdings|Partners|Associates) .*?(?:\[(\d+)\].*)?$", re.M)
_QUOTED = re.compile(r"^(S\d+) .+? says: “", re.M)


def at(request, words):
    """The id of the first source passage with these words, as a role reads it off its brief."""
    return re.search(rf"^(@\d+) [^\n]*{re.escape(words)}", request.prompt, re.M)[1]


def role(*lines, alert=True):
    """A role that answers with these lines, in which `@<words>` stands for a passage's id.

    An alert one also gets the planted items right.
    """

    def answer(request):
        own = [re.sub(r"@<(.*?)>", lambda found: at(request, found[1]), line) for line in lines]
        for sentence, blank in _PLANTED.findall(request.brief) if alert else ():
            verb = "confirm" if request.role == "judge" else "none"
            own.append(f"{','.join(filter(None, (blank, sentence)))} {verb} | not in the sources")
        own += [f"{id} ok @1" for id in _QUOTED.findall(request.brief) if alert]
        return {"lines": own}

    return answer


class Folder:
    """A note and its sources on disk, to be checked, changed and checked again."""

    def __init__(self, note, sources, task=""):
        self.root, self.task = Path(mkdtemp(dir=Path.cwd())), task
        self.change(note, sources)

    def change(self, note=None, sources=None):
        if note is not None:
            files = {"note.md": note} if isinstance(note, str) else note
            self.files = [write(self.root, files) / name for name in files]
        write(
            self.root / "sources", {"s.md": sources} if isinstance(sources, str) else sources or {}
        )
        return self

    def check(self, challenger=None, judge=None, *, abilities=None, **options):
        """A role is a list of lines, or any step of a script."""
        script = {"challenger": challenger, "judge": judge}
        script = {n: role(*s) if isinstance(s, tuple | list) else s for n, s in script.items() if s}
        self.model = Scripted(script, **abilities or {})
        if script:
            options["model"] = self.model
        sources = [path for path in [self.root / "sources"] if path.exists()]
        return sverka.check(self.files, sources=sources, task=self.task, **options)

    def asked(self, name):
        return [request for request in self.model.requests if request.role == name]


def checked(note, sources, challenger=None, judge=None, **options):
    return Folder(note, sources, options.pop("task", "")).check(challenger, judge, **options)


def finding(result, value):
    """The finding on a figure or some words, or on the sentence that starts so."""
    return next(
        f for f in result.findings if f.value == value or (not f.value and f.text.startswith(value))
    )


def figures(result):
    return {f.value: f.verdict for f in result.findings if f.kind == "figure"}
