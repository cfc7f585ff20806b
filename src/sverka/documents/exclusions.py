"""Which files of a folder are not read: litter, stores of keys, and what a repository ignores."""

import os
import re
from fnmatch import translate
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from sverka.documents.formats import format_of, suffix_of
from sverka.documents.limits import MAX_FILES
from sverka.language.secrets import is_program

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

LITTER = (
    *(".git", ".hg", ".svn", ".sverka", ".idea", ".venv", ".tox", ".*_cache", "__pycache__"),
    *("node_modules", ".ipynb_checkpoints", "*.pyc", ".gitkeep", ".keep", ".gitignore"),
    *(".gitattributes", "__macosx", ".ds_store", "._*", "icon\r", ".localized", ".fseventsd"),
    *(".spotlight-v100", ".trashes", ".trash-*", "$recycle.bin", "system volume information"),
    *("thumbs.db", "desktop.ini", "*:zone.identifier", "*.swp", ".#*"),
    # What Office and LibreOffice keep beside a file that is open.
    *("~$*", ".~lock.*", "~*.tmp", "*~rf*.tmp", "ppt????.tmp", "lu*.tmp", "*.laccdb", "*.ldb"),
    "[0-9a-f]" * 8 + ".tmp",
)
SECRETS = (
    *(".env", ".env.*", "*.env", ".envrc", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass"),
    *(".git-credentials", ".htpasswd", ".ssh", ".aws", ".gnupg", ".kube", ".docker"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "*.pem", "*.key", "*.p12", "*.pfx"),
    *("*.jks", "*.kdbx", "*.tfstate", "credentials", "credentials.json", "client_secret*.json"),
    *("*.ppk", "*.keystore", "*.tfvars", "kubeconfig", "service[-_]account*.json", "token.json"),
    *("secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml"),
)
PROJECTS = (
    *("pyproject.toml", "setup.py", "package.json", "cargo.toml", "go.mod", "pom.xml", "gemfile"),
    *("build.gradle*", "composer.json", "cmakelists.txt", "*.sln", "*.csproj", "mix.exs"),
)
PLAIN = ("", ".txt", ".json", ".asc")
HEAD_BYTES = 1024
_DOCUMENTS = ("csv", "pdf", "word", "slides", "workbook", "mail")
_PRIVATE_KEY = re.compile(rb"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+[\w+/:]")

Ignores = list[tuple[str, "GitIgnoreSpec"]]
"""Each .gitignore that applies, after the path of its folder."""


def is_litter(name: str) -> bool:
    """Whether a program keeps a file or folder of this name for itself."""
    return _matches(name, LITTER)


def is_secret(name: str) -> bool:
    """Whether a file or folder of this name usually holds credentials."""
    return _matches(name, SECRETS)


def is_private_key(name: str, data: bytes) -> bool:
    """Private keys are often saved under a name that does not give them away."""
    return suffix_of(name) in PLAIN and bool(_PRIVATE_KEY.search(data[:HEAD_BYTES]))


def is_code_repository(folder: Path, paths: list[Path]) -> bool:
    """Whether a folder with these entries is a software project, or is code kept in git."""
    if any(_matches(path.name, PROJECTS) for path in paths):
        return True
    near = (path for pattern in ("*", "[!.]*/*", "[!.]*/*/*") for path in folder.glob(pattern))
    return folder / ".git" in paths and any(is_program(p.name) for p in islice(near, MAX_FILES))


def holds_documents(path: Path) -> bool:
    """Whether this file, or one in this folder, is of a kind that people bring as a source."""
    if _is_document(path.name):
        return True
    for _, folders, names in islice(os.walk(path), MAX_FILES):
        is_environment = "pyvenv.cfg" in names
        folders[:] = [name for name in folders if not is_environment and not is_litter(name)]
        if any(map(_is_document, names)):
            return True
    return False


def ignores_in(folder: Path, prefix: str) -> Ignores:
    from pathspec import GitIgnoreSpec

    try:
        lines = os.fsdecode((folder / ".gitignore").read_bytes()).splitlines()
        return [(prefix, GitIgnoreSpec.from_lines(lines))]
    except (OSError, ValueError):
        # Without its rules more is read, and nothing is lost.
        return []


def is_ignored(name: str, ignores: Ignores) -> bool:
    for prefix, spec in reversed(ignores):
        verdict = spec.check_file(name.removeprefix(prefix)).include
        if verdict is not None:
            return verdict
    return False


def _is_document(name: str) -> bool:
    return not is_litter(name) and (format_of(name).name in _DOCUMENTS or suffix_of(name) == ".zip")


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return bool(_compiled(patterns).match(name.lower()))


@cache
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)))
