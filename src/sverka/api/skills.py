"""Where a run's skills come from."""

from collections.abc import Iterable
from pathlib import Path

from sverka.roles.settings import user_folder
from sverka.skills.loader import PROJECT, load_skills


def skill_paths(given: Iterable[Path] = ()) -> list[Path]:
    """The user's skills, the project's and the given ones. Bad ones are refused before a run."""
    own = [path for path in (user_folder() / "skills", PROJECT) if path.is_dir()]
    paths = list(dict.fromkeys(path.absolute() for path in [*own, *given]))
    load_skills(paths, library=False)
    return paths
