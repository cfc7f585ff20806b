"""Read older and open formats by having LibreOffice save a copy in Office's own."""

import io
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import is_zipfile

import olefile

from sverka.documents.formats import BY_SUFFIX, suffix_of
from sverka.records.document import Document
from sverka.records.errors import UnreadableError

SECONDS = 180
TARGETS = {"word": "docx", "slides": "pptx", "workbook": "xlsx"}
_USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    r"C:\Program Files\LibreOffice\program",
)
# A file's author must not be able to run a macro, or to pull in another file or a URL.
_SETTINGS = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Writer/Content/Update": {"Link": "2"},
    "Calc/Content/Update": {"Link": "1"},
}


def read(document: Document, data: bytes) -> None:
    target = TARGETS[document.format]
    if not _is_office_file(data):
        raise UnreadableError(f"it is damaged, or has a password. Save it as .{target}.")
    BY_SUFFIX[f".{target}"].reader().read(document, copy_of(document, data))


def copy_of(document: Document, data: bytes) -> bytes:
    """The file in Office's own format."""
    return _converted(data, suffix_of(document.name), TARGETS[document.format])


def metafile_png(data: bytes, suffix: str) -> bytes:
    """A Windows metafile drawn as a PNG."""
    return _converted(data, suffix, "png")


def libreoffice() -> str | None:
    """The path of its program, if it is installed."""
    return shutil.which("soffice", path=os.pathsep.join([*os.get_exec_path(), *_USUAL_PLACES]))


def _is_office_file(data: bytes) -> bool:
    """LibreOffice would read any other bytes as plain text, and report no fault."""
    if data.startswith(olefile.MAGIC):
        with suppress(OSError, ValueError), olefile.OleFileIO(io.BytesIO(data)) as file:
            return any(
                map(file.exists, ("WordDocument", "PowerPoint Document", "Workbook", "Book"))
            )
    head = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
    return head.startswith((b"{\\rtf", b"<")) or is_zipfile(io.BytesIO(data))


def _converted(data: bytes, suffix: str, target: str) -> bytes:
    program = libreoffice()
    if program is None:
        raise UnreadableError(
            f"this kind of {suffix} file is read through LibreOffice. Install that, or save the "
            f"file as .{target}."
        )
    with tempfile.TemporaryDirectory(prefix="sverka-", ignore_cleanup_errors=True) as scratch:
        given, profile = Path(scratch, f"file{suffix}"), Path(scratch, "profile")
        given.write_bytes(data)
        _write_settings(profile)
        # With a profile of its own, it does not hand the job to a window that the user has open.
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        _run([*command, "--convert-to", target, "--outdir", f"{scratch}/out", str(given)])
        with suppress(FileNotFoundError):
            return Path(scratch, "out", f"file.{target}").read_bytes()
    raise UnreadableError(
        f"LibreOffice cannot open it: it is damaged or has a password. Save it as .{target}."
    )


def _write_settings(profile: Path) -> None:
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}">'
        f"<value>{value}</value></prop></item>"
        for path, values in _SETTINGS.items()
        for name, value in values.items()
    )
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )


def _run(command: list[str]) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            process.wait(SECONDS)
        except subprocess.TimeoutExpired as error:
            raise UnreadableError(
                f"LibreOffice took over {SECONDS} s on it. Save it in a current Office format."
            ) from error
        finally:
            if process.poll() is None and os.name == "posix":
                # The command only starts the program, which would outlive it.
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
