"""Run the user's test command on code that an agent wrote: no network, no home, no secrets."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sverka.evidence.suite import SuiteRun, read_run

TIMEOUT_SECONDS = 900
READ_BYTES = 16 * 2**20
# Installed packages are lent to a copy of the tree, since nothing can be fetched.
DEPENDENCIES = ("node_modules", ".venv", "venv")
OPT_OUT = "Pass --no-sandbox if you trust the code."

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/opt", "/nix/store")
# The rest of /etc holds keys and passwords.
_SETTINGS = (
    *("alternatives", "ld.so.*", "passwd", "group", "hosts", "nsswitch.conf", "localtime"),
    *("ssl/certs", "ssl/openssl.cnf", "fonts", "java*", "php", "python*", "mime.types"),
)
# Toolchains and downloaded packages in the home folder, but not the tokens that lie beside them.
_TOOLCHAINS = (
    *(".rustup", ".cargo/registry", "go/pkg/mod", ".m2/repository", ".local/share/pipx/venvs"),
    *(".local/lib", ".local/share/uv/python", ".local/share/uv/tools"),
)
_PASSED_ON = ("PATH", "LANG", "LC_ALL", "TZ", "VIRTUAL_ENV", "PYENV_VERSION", "JAVA_HOME", "GOROOT")
# These make runners name the tests that pass, and not wait for a person.
_REPORTING = {"PYTEST_ADDOPTS": "-rfEp", "GOFLAGS": "-v", "CI": "1", "NO_COLOR": "1"}


def run_suite(
    command: str,
    copy: Path,
    origin: Path,
    *,
    sandbox: bool = True,
    timeout: float = TIMEOUT_SECONDS,
) -> SuiteRun:
    """Run `command` in `copy`, a throwaway copy of the tree at `origin`."""
    copy, origin = copy.resolve(), origin.resolve()
    lent = list(_dependencies(copy, origin))
    if not sandbox:
        for name in lent:
            with suppress(OSError):
                (copy / name).symlink_to(origin / name, target_is_directory=True)
        return _run(command, command, copy, _open_environment(copy), timeout)
    program = shutil.which("bwrap")
    if program is None:
        problem = f"Tests run only in bubblewrap, which is not installed. {OPT_OUT}"
        return SuiteRun(command=command, problem=problem)
    options = [program, *_bwrap_options(command, copy, origin, lent)]
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment |= _REPORTING | {"HOME": str(Path.home())}
    # A sandbox that cannot start exits 1, as failing tests do, so try it empty first.
    trial = subprocess.run([*options, "/bin/sh", "-c", ":"], capture_output=True, env=environment)
    if trial.returncode:
        cause = " ".join(trial.stderr.decode(errors="replace").split())
        return SuiteRun(command=command, problem=f"The sandbox did not start ({cause}). {OPT_OUT}")
    return _run(command, [*options, "/bin/sh", "-c", command], copy, environment, timeout)


def _dependencies(copy: Path, origin: Path) -> Iterator[Path]:
    for folder, _, _ in os.walk(copy):
        for name in (Path(folder, name).relative_to(copy) for name in DEPENDENCIES):
            if (origin / name).is_dir() and not os.path.lexists(copy / name):
                yield name


def _open_environment(copy: Path) -> dict[str, str]:
    # A git hook's variables would point the tests' own git commands at the user's repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    # An editable install would import the untouched tree in place of the copy.
    paths = [str(copy / "src"), str(copy), environment.get("PYTHONPATH", "")]
    return _REPORTING | environment | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def _bwrap_options(command: str, copy: Path, origin: Path, lent: list[Path]) -> list[str]:
    home = Path.home()
    named = [Path(folder) for folder in re.findall(r"(?<![\w.])(/\S*/bin)/", command)]
    readable = [
        *map(Path, _SYSTEM),
        *(path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)),
        *(home / name for name in _TOOLCHAINS),
        *_programs([*named, *(origin / name / "bin" for name in lent)]),
    ]
    options = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    options += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--dir", str(home)]
    shown: list[Path] = []
    for path in sorted(set(readable)):
        covered = any(path.is_relative_to(other) for other in shown)
        if path.exists() and not covered and not home.is_relative_to(path):
            shown.append(path)
            options += ["--ro-bind", str(path), str(path)]
    # The copy stands where the original does, so editable installs and absolute paths lead to it.
    options += ["--bind", str(copy), str(origin), "--chdir", str(origin)]
    for name in lent:
        options += ["--ro-bind", str(origin / name), str(origin / name)]
    return options


def _programs(more: list[Path]) -> Iterator[Path]:
    """The folders on PATH, each with its libraries and, for a virtual environment, its Python."""
    for folder in [*map(Path, os.get_exec_path()), *more]:
        if not folder.is_absolute():
            continue
        for place in {folder, (folder / "python3").resolve().parent}:
            # pyenv, rbenv, asdf and mise keep the real programs beside their shims.
            yield place.parent if place.name == "shims" else place
            if place.name == "bin":
                yield from (place.parent / name for name in ("lib", "lib64", "pyvenv.cfg"))


def _run(
    command: str, call: str | list[str], folder: Path, environment: dict[str, str], timeout: float
) -> SuiteRun:
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            call,
            shell=isinstance(call, str),
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            code = process.wait(timeout)
        except subprocess.TimeoutExpired:
            return SuiteRun(command=command, problem=f"It did not end within {timeout:g} s.")
        finally:
            end_group(process)
        output.seek(max(0, output.seek(0, os.SEEK_END) - READ_BYTES))
        text = output.read().decode(errors="replace")
    if code in (126, 127):
        cause = " ".join(text.split())[-200:]
        return SuiteRun(command=command, problem=f"It could not be started ({cause}).")
    return read_run(command, code, text)


def end_group(process: "subprocess.Popen[bytes]") -> None:
    """End the command with whatever it left running."""
    with suppress(OSError):
        if os.name == "posix":
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    process.wait()
