"""Read a picture of a page with the Tesseract program."""

import io
import os
import re
import shutil
import subprocess
from functools import cache
from statistics import mean
from typing import TYPE_CHECKING

from sverka.documents.pdf.spans import Box, Line, cells_of
from sverka.records.errors import UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image

PIXELS = 3300
"""Along the longer side: 300 dots an inch on a sheet of letter paper."""
SECONDS = 120
TOO_SLOW = f"OCR took more than {SECONDS} s. Try again, or give a copy that has text."
SURE = 70
"""Tesseract's mean confidence, out of 100, below which a page counts as unread."""
_SCRIPTS = {"Latin": ("eng", "deu"), "Cyrillic": ("rus", "eng"), "Han": ("chi_sim", "chi_tra")}


def languages() -> tuple[str, ...]:
    """The installed languages. None without Tesseract."""
    program = shutil.which("tesseract")
    return _languages(program) if program else ()


@cache
def _languages(program: str) -> tuple[str, ...]:
    try:
        return tuple(_run([program, "--list-langs"], b"").splitlines()[1:])
    except UnreadableError:
        return ()


def recognise(image: "Image") -> list[Line]:
    """The picture's lines, or UnreadableError if they cannot be trusted."""
    installed = languages()
    if not set(installed) - {"osd"}:
        raise UnreadableError("it is a picture with no text. Install Tesseract to read it by OCR.")
    image = image.convert("L")
    lines, confidence = _attempt(image, _chosen("Latin", installed))
    if confidence < 85 and "osd" in installed:
        found = _tesseract(image, "--psm", "0", "-c", "min_characters_to_try=10")
        angle, script = re.search(r"Rotate: (\d+)", found), re.search(r"Script: (\w+)", found)
        if angle and script and (angle[1], script[1]) != ("0", "Latin"):
            upright = image.rotate(-int(angle[1]), expand=True)
            second = _attempt(upright, _chosen(script[1], installed))
            lines, confidence = max((lines, confidence), second, key=lambda attempt: attempt[1])
    if confidence < SURE:
        raise UnreadableError(
            "it is a picture in which OCR found no clear text. If it has text, give a sharper "
            "copy, or install Tesseract's data for its language."
        )
    return lines


def _chosen(script: str, installed: tuple[str, ...]) -> str:
    # Tesseract takes Chinese for Japanese or Korean as often as not.
    wanted = _SCRIPTS.get(script, _SCRIPTS["Han"])
    usable = [name for name in wanted if name in installed]
    return "+".join(usable or [name for name in installed if name != "osd"][:1])


def _attempt(image: "Image", language: str) -> tuple[list[Line], float]:
    table = _tesseract(image, "-l", language, "--psm", "6", "-c", "tessedit_create_tsv=1")
    lines: list[Line] = []
    confidences = []
    top = bottom = 0
    for row in table.splitlines()[1:]:
        level, *_, x, y, width, height, confidence, text = row.split("\t")
        if level == "4":
            # A word's own box depends on which letters it has.
            top, bottom = int(y), int(y) + max(int(height), 1)
            lines.append([])
        elif level == "5" and text.strip(" |_"):
            lines[-1].append(Box(int(x), int(x) + int(width), top, bottom, text.strip()))
            confidences.append(float(confidence))
    return [cells_of(line) for line in lines if line], mean(confidences or [0])


def _tesseract(image: "Image", *options: str) -> str:
    picture = io.BytesIO()
    image.save(picture, "PPM")
    return _run(["tesseract", "stdin", "stdout", "--dpi", "300", *options], picture.getvalue())


def _run(command: list[str], data: bytes) -> str:
    # Pages are already spread over the cores, and Tesseract's own threads then slow it down.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=SECONDS, env=environment, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise UnreadableError(TOO_SLOW) from error
    except OSError as error:
        raise UnreadableError(f"Tesseract did not start ({error}). Install it again.") from error
    return done.stdout.decode(errors="replace")
