"""Find the files that a path stands for."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import translate
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sverka.documents.limits import MAX_FILES
from sverka.records.errors import UsageError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

LITTER = (
    *(".git", ".hg", ".svn", ".sverka", ".idea", ".venv", ".tox", ".*_cache", "__pycache__"),
    *("node_modules", ".ipynb_checkpoints", "__macosx", ".ds_store", "._*", "thumbs.db"),
    *("desktop.ini", "~$*", ".~lock.*", "*.swp", "*.pyc", "*:zone.identifier"),
    *(".gitkeep", ".keep", ".gitignore", ".gitattributes"),
)
SECRETS = (
    *(".env", ".env.*", "*.env", ".envrc", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass"),
    *(".git-credentials", ".htpasswd", ".ssh", ".aws", ".gnupg", ".kube", ".docker"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "*.pem", "*.key", "*.p12", "*.pfx"),
    *("*.jks", "*.kdbx", "*.tfstate", "credentials", "credentials.json", "client_secret*.json"),
    *("*.ppk", "*.keystore", "*.tfvars", "kubeconfig", "service[-_]account*.json", "token.json"),
    *("secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml"),
)
PLAIN = ("", ".txt", ".json", ".asc")
HEAD_BYTES = 1024
# VeriHarness writes these beside the files that they repeat.
VIEWS = (".cells.tsv", ".text.txt")
_MANIFEST = re.compile(rb'\{\s*"format": ?\d+,\s*"protocol": ?"\w+",\s*"case":')
_PRIVATE_KEY = re.compile(rb"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+[\w+/:]")

Ignores = list[tuple[str, "GitIgnoreSpec"]]


@dataclass(frozen=True, slots=True)
class File:
    """A file to read."""

    path: Path
    name: str
    rollout: str = ""
    refusal: str = ""
    """Why it must not be opened. It is still listed, so that it is reported as unread."""


def is_secret(name: str) -> bool:
    """Whether a file or folder of this name usually holds credentials."""
    return _matches(name, SECRETS)


def is_private_key(name: str, data: bytes) -> bool:
    """Private keys are often saved under a name that does not give them away."""
    return Path(name).suffix.lower() in PLAIN and bool(_PRIVATE_KEY.search(data[:HEAD_BYTES]))


def list_files(root: Path | str, *, rollout: str = "") -> list[File]:
    """The file `root`, or the files in that folder, by name.

    `root` itself may be a link or a secret, since the user named it. Links in a source folder are
    followed, but a link in a rollout, which an agent wrote, never leads outside it.
    """
    root = Path(root)
    if not root.exists():
        raise UsageError(f"{root} does not exist. Check the path.")
    if not root.is_dir():
        return [File(root, root.name, rollout)]
    files = []
    for file in _walk(root, rollout):
        files.append(file)
        if len(files) > MAX_FILES:
            raise UsageError(
                f"{root} has more than {MAX_FILES:,} files, which is the limit. "
                "Name the folders that matter."
            )
    return sorted(files, key=lambda file: file.name)


def _walk(root: Path, rollout: str) -> Iterator[File]:
    real_root = root.resolve()
    visited = {real_root}
    pending: list[tuple[Path, str, Ignores]] = [(root, "", [])]
    while pending:
        folder, prefix, ignores = pending.pop()
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            reason = f"the folder cannot be opened ({error.strerror}). Check its permissions."
            yield File(folder, prefix.rstrip("/") or root.name, rollout, reason)
            continue
        # An agent could hide a deliverable from the checks by ignoring it.
        ignores = ignores if rollout else [*ignores, *_ignores(folder, prefix)]
        for path in paths:
            name = prefix + _printable(path.name)
            is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises if forbidden)
            if _skipped(path) or _ignored(name + "/" * is_folder, ignores):
                continue
            real = Path(os.path.realpath(path))
            inside = real.is_relative_to(real_root)
            if rollout and not inside:
                reason = "it is a link that leads outside the rollout. Put the file itself there."
                yield File(path, name, rollout, reason)
            elif real != real_root / name and _leads_to_secret(real, real_root):
                continue
            elif not is_folder:
                if not _holds_key(path):
                    yield File(path, name, rollout)
                elif rollout:
                    yield File(path, name, rollout, "it holds a private key. Take the key out.")
            elif not rollout and is_run_folder(path):
                continue
            elif _is_new_folder(real, real_root, name, visited):
                visited.add(real)
                pending.append((path, name + "/", ignores))


def is_run_folder(path: Path) -> bool:
    """What an earlier run concluded or corrected is no evidence, wherever it was put."""
    return bool(_MANIFEST.match(_head(path / "run.json")))


def _holds_key(path: Path) -> bool:
    return path.suffix.lower() in PLAIN and is_private_key(path.name, _head(path))


def _head(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(HEAD_BYTES)
    return b""


def _is_new_folder(real: Path, real_root: Path, name: str, visited: set[Path]) -> bool:
    if real.is_relative_to(real_root):
        # A link to a folder of this tree would list its files twice.
        return _printable(real.relative_to(real_root).as_posix()) == name
    return real not in visited and not real_root.is_relative_to(real)


def _leads_to_secret(real: Path, real_root: Path) -> bool:
    parts = real.relative_to(real_root).parts if real.is_relative_to(real_root) else real.parts
    return any(is_secret(part) or part == ".git" for part in parts)


def _skipped(path: Path) -> bool:
    name = path.name
    if name.endswith(VIEWS):
        original = name.rsplit(".", 2)[0]
        return bool(Path(original).suffix)
    return _matches(name, LITTER) or is_secret(name)


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return bool(_compiled(patterns).match(name.lower()))


@cache
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)))


def _ignores(folder: Path, prefix: str) -> Ignores:
    path = folder / ".gitignore"
    if not path.is_file():
        return []
    from pathspec import GitIgnoreSpec

    try:
        return [(prefix, GitIgnoreSpec.from_lines(os.fsdecode(path.read_bytes()).splitlines()))]
    except ValueError as error:
        raise UsageError(f"{path}: {error}. Mend that line.") from error


def _ignored(name: str, ignores: Ignores) -> bool:
    for prefix, spec in reversed(ignores):
        verdict = spec.check_file(name.removeprefix(prefix)).include
        if verdict is not None:
            return verdict
    return False


def _printable(name: str) -> str:
    """Names from old archives hold bytes that are not UTF-8, which no report could carry."""
    return os.fsencode(name).decode(errors="backslashreplace")
