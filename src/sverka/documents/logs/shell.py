"""What a shell command runs and which files it changes, as far as its text shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import basename, join, normpath

from sverka.records.log import Change

_TOKEN = re.compile(
    r"(?P<comment>#.*)|<<-?[ \t]*['\"\\]?(?P<here>\w+)['\"]?|(?P<to>[\d&]?>>?&?|<+)"
    r"|(?P<then>&&|\|\||[;|&\n()])"
    r"|(?P<word>(?:'[^']*+'|\"(?:\\[\s\S]|[^\"\\])*+\"|\\.|[^\s;|&()<>'\"\\])++)|\\\n"
)
_QUOTED = re.compile(r"'([^']*)'|\"((?:\\.|[^\"\\])*+)\"|\\(.)", re.DOTALL)
_LEAD = re.compile(
    r"\w+=.*|[{}!]|if|then|else|elif|fi|do|done|while|sudo|env|time|timeout|nohup|exec|npx|uvx?"
    r"|poetry|pipenv|bundle|run|-.*|[\d.]+[smh]?",
    re.DOTALL,
)
_PASSIVE = re.compile(
    r"|echo|printf|true|false|exit|cd|pwd|set|export|source|\.|for|sleep|cat|ls|head|tail|wc|nl|rg"
    r"|e?grep|find|file|stat|du|tree|which|command|sort|uniq|cut|tr|sed|awk|tee|cp|mv|rm|mkdir|git"
    r"|touch|chmod|\[\[?|test|xxd|od|ps|md5sum|sha256sum|patch|apply_patch"
    r"|case|esac|read|wait|p?kill|pgrep|disown|nproc|free|df|date|\*.*"
)
_GIT_CHANGES = {
    "apply",
    "checkout",
    "restore",
    "reset",
    "stash",
    "merge",
    "rebase",
    "revert",
    "pull",
}
_SCRIPT_WRITES = re.compile(r"open\((?:['\"]([^'\"\n]+)['\"]|\w+), *['\"][wa]|\.write_text\(")
_PATCHED = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)\n", re.MULTILINE)
UNNAMED = "files that it does not name"


@dataclass(slots=True)
class Command:
    """One program with its arguments, out of a command line."""

    words: list[str] = field(default_factory=list)
    text: str | None = None
    """Its here-document."""
    targets: list[tuple[str, bool]] = field(default_factory=list)
    """The files that take its output, and whether it is added at their end."""
    then: str = ""
    """The operator after it."""

    @property
    def program(self) -> str:
        return basename(self.words[0]) if self.words else ""

    @property
    def is_passive(self) -> bool:
        """It only shows or moves text, so it puts no work to the test."""
        return bool(_PASSIVE.fullmatch(self.program))

    @property
    def printed(self) -> str | None:
        """What it prints, if the agent typed that itself."""
        if self.program in ("echo", "printf"):
            words = (word for word in self.words[1:] if word not in ("-e", "-n", "%s", "%s\\n"))
            return " ".join(words).replace("\\n", "\n") + "\n" * (self.program == "echo")
        return self.text if self.program in ("cat", "tee") else None


def commands_in(line: str) -> list[Command]:
    """The simple commands of a command line, those inside `bash -c` too."""
    commands, at, redirect = [Command()], 0, ""
    waiting: list[tuple[Command, str]] = []
    while token := _TOKEN.search(line, at):
        at, last = token.end(), commands[-1]
        if token["here"]:
            waiting.append((last, token["here"]))
        elif token["to"]:
            redirect = token["to"]
        elif token["word"]:
            word = _QUOTED.sub(lambda m: m[1] or m[3] or (m[2] or "").replace('\\"', '"'), token[0])
            if redirect.endswith(">") and not word.startswith("/dev/"):
                last.targets.append((word, ">>" in redirect))
            elif not redirect and (last.words or not _LEAD.fullmatch(word)):
                last.words.append(word)
            redirect = ""
        elif token["then"]:
            last.then = token["then"]
            commands.append(Command())
            while waiting and last.then == "\n":
                owner, mark = waiting.pop(0)
                end = re.compile(rf"^\t*{mark}$|\Z", re.MULTILINE).search(line, at)
                owner.text, at = (line[at : end.start()], end.end()) if end else ("", at)
    return [inner for c in commands if c.words or c.targets for inner in _unwrapped(c)]


def _unwrapped(command: Command) -> list[Command]:
    match command.words:
        case [_, "-c" | "-lc", script] if command.program in ("bash", "sh", "zsh"):
            inner = commands_in(script)
            if inner:
                inner[-1].then = command.then
                inner[-1].targets += command.targets
            return inner
    return [command]


def changes_by(commands: list[Command]) -> Iterator[Change]:
    """The changes to files that these commands spell out."""
    folder = ""
    for command in commands:
        if command.program == "cd" and command.words[1:]:
            folder = join(folder, command.words[1])
        for change in _changes(command):
            if change.path != UNNAMED:
                change.path = normpath(join(folder, change.path))
            change.copy_of = change.copy_of and normpath(join(folder, change.copy_of))
            yield change


def _changes(command: Command) -> Iterator[Change]:
    options = [word for word in command.words if word.startswith("-")]
    names = [word for word in command.words[1:] if not word.startswith("-")]
    for path, adds in command.targets:
        yield Change(path, command.printed, "" if adds else None)
    match command.program, names:
        case "tee", _:
            yield from (Change(n, command.text, "" if "-a" in options else None) for n in names)
        case "cp" | "mv", [*_, source, target]:
            target += basename(source) * target.endswith("/")
            yield Change(target, copy_of=source)
            yield from [Change(source, removed=True)] * (command.program == "mv")
        case "rm", _:
            yield from (Change(name, removed=True) for name in names)
        case "sed" | "perl", [script, *paths] if any(re.match(r"-\w*i|--in-p", o) for o in options):
            plain = re.fullmatch(r"s/([\w =,:;'\"-]+)/([^/\\&]*)/(g?)", script)
            old, new, everywhere = plain.groups() if plain else (None, None, "")
            yield from (Change(path, new, old, bool(everywhere)) for path in paths if path)
        case "apply_patch", _:
            yield from patch_changes(command.text or "".join(names))
        case "git", [verb, *_] if verb in _GIT_CHANGES and "-b" not in options:
            yield Change(UNNAMED)
        case "patch", _:
            yield Change(UNNAMED)
        case _ if not command.is_passive:
            for found in _SCRIPT_WRITES.finditer(command.text or " ".join(names)):
                yield Change(found[1] or UNNAMED)


def patch_changes(patch: str) -> Iterator[Change]:
    """The changes in a patch of the kind that `apply_patch` takes."""
    parts = _PATCHED.split(patch)[1:]
    for action, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        for hunk in filter(None, re.split(r"(?m)^@@.*\n", body)):
            lines = hunk.splitlines(keepends=True)
            old, new = ("".join(x[1:] for x in lines if x[0] in signs) for signs in (" -", " +"))
            yield Change(path, new, None if action == "Add" else old)
        if action == "Delete":
            yield Change(path, removed=True)
