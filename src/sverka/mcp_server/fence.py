"""What a client may name: paths inside the served folders, allowed models, and our own runs."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sverka.api import verify
from sverka.api.running import load_result
from sverka.claims.keep import NAME as TIES
from sverka.documents.exclusions import is_secret
from sverka.documents.listing import LINK, File
from sverka.protocols.review.repository import Repository
from sverka.records.errors import UsageError
from sverka.roles import consent
from sverka.roles.models.choice import is_allowed
from sverka.roles.models.model import compact
from sverka.roles.settings import NO_MODEL
from sverka.roles.sources.servers import is_url
from sverka.runs import folder as folders
from sverka.skills.loader import PROJECT


@dataclass(frozen=True)
class Fence:
    """Relative paths start from the working folder, which holds the runs too."""

    roots: Sequence[Path]
    """With no links in them."""
    models: Sequence[str] = ()
    """Patterns of the models that may be named, beside `none` and `host`."""
    web: bool = False

    def path(self, given: str | Path) -> Path:
        """The path, if it leads to a served place that holds no keys."""
        if not self.roots:
            raise UsageError(
                "No folder is served, since the server started in the home or the root folder. "
                "The user can name some: `sverka mcp FOLDER...`."
            )
        if "\0" in str(given):
            raise UsageError("A path holds a null character. Check the path.")
        real = Path(os.path.realpath(given))
        inside = [real.relative_to(root) for root in self.roots if real.is_relative_to(root)]
        if not inside:
            raise UsageError(
                f"{given} is outside the served folders, or is a link that leads out. "
                f"Name something in: {', '.join(map(str, self.roots))}."
            )
        if all(any(is_secret(p) or p.lower() == ".git" for p in way.parts) for way in inside):
            raise UsageError(f"{given} may hold keys, so it is not served. Name another file.")
        # The last name stays as it is given, but a `..` after a link must mean what was checked.
        return real if ".." in Path(given).parts else Path(given).absolute()

    def paths(self, given: Iterable[str]) -> list[Path]:
        return [self.path(name) for name in given]

    def holds(self, run: Path | None) -> bool:
        """Whether an earlier run is served. Its ties quote sources that may not be."""
        return run is not None and any(run.is_relative_to(root) for root in self.roots)

    def ties(self, given: str) -> Path | None:
        """A tie file, or the one in a run folder."""
        if not given:
            return None
        path = self.path(given)
        return self.path(path / TIES) if path.is_dir() else path

    def files(self, files: Iterable[File]) -> None:
        """A link that leads out of the served folders is refused, not just left out."""
        for file in files:
            if file.refusal in ("", LINK):
                self.path(file.path)

    def text(self, given: str) -> str:
        """Words, or the name of a file that holds them."""
        # os.path, unlike Path, does not raise when a long text is no possible name.
        return str(self.path(given)) if os.path.isfile(given) else given  # noqa: PTH113

    def sources(self, given: Sequence[str]) -> list[str]:
        """Paths and URLs. With none, research would go to the web."""
        if not self.web and (not given or any(map(is_url, given))):
            raise UsageError(
                "Name files or folders as sources. The web is open only if the user starts the "
                "server with --web."
            )
        return [name if is_url(name) else str(self.path(name)) for name in given]

    def case(self, request: verify.Request) -> None:
        if request.case:
            for part in ("spec/task.md", "workspace", "rollouts"):
                self.path(request.case / part)
        listing = request.listing()
        for files in (listing.sources, *listing.rollouts.values(), *listing.trajectories.values()):
            self.files(files)

    def repository(self, given: str) -> Path:
        """A review may read the whole repository around a folder, and its history."""
        folder = self.path(given)
        if repository := Repository.around(folder):
            self.path(repository.root)
            history = repository.git_path("objects")
            if not any(history.is_relative_to(root) for root in self.roots):
                raise UsageError(f"The history of {given} is in {history}, which is not served.")
        return folder

    def model(self, name: str) -> str:
        if name not in (NO_MODEL, "host") and not is_allowed(name, self.models):
            names = ", ".join([NO_MODEL, "host", *self.models])
            raise UsageError(
                f"The model {name} is not allowed here. Choose from: {names}. "
                "The user can allow more with --allow-model."
            )
        return name

    def own_folders(self) -> None:
        """A new run is written to one of these, and reads the other."""
        self.path(folders.RUNS / ".gitignore")
        self._without_links_out(PROJECT)

    def adopt(self, folder: Path) -> None:
        """Note that we started this run, and what it was asked to do."""
        consent.grant(_identity(folder))

    def run(self, given: str) -> Path:
        """Anyone who can write a file can write a run that names commands, models and paths."""
        self.path(given)
        folder = self.path(folders.find(given))
        self._without_links_out(folder)
        if not consent.is_granted(_identity(folder)):
            raise UsageError(
                f"{given} was not started by this server, or was edited since. Start a new run."
            )
        manifest = folders.read_manifest(folder)
        if manifest.protocol == "verify":
            self.case(verify.Request.model_validate(manifest.request))
        return folder

    def finished(self, given: str) -> Path:
        """A run whose inputs are about to be read again from the paths that its result names."""
        folder = self.run(given)
        for read in load_result(folder).inputs:
            self.path(folder / read.path)
        return folder

    def _without_links_out(self, folder: Path) -> None:
        self.path(folder)
        for path in folder.rglob("*"):
            if path.is_symlink():
                self.path(path)


def _identity(folder: Path) -> str:
    manifest = folders.read_manifest(folder)
    asked = manifest.model_dump(mode="json", include={"protocol", "request", "reuse"})
    models = [manifest.settings.get(key) for key in ("model", "role_models")]
    return compact([str(folder.resolve()), asked, models])
