"""Read a picture of a page with the Tesseract program."""

import io
import os
import re
import shutil
import subprocess
from functools import cache
from statistics import mean, median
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
_RULE = 32
"""Half the length, in pixels, from which a stroke is a rule and no part of a letter."""
_SCRIPTS = {"Latin": ("eng", "deu"), "Cyrillic": ("rus",), "Han": ("chi_sim", "chi_tra")}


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
    image = _without_rules(image.convert("L"))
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


def read_words(images: list["Image"]) -> list[str]:
    """The word in each small picture, or nothing. One run of Tesseract reads them all."""
    from PIL import Image

    pitch = 2 * max(image.height for image in images)
    sheet = Image.new("L", (max(i.width for i in images) + pitch, pitch * len(images)), 255)
    for number, image in enumerate(images):
        sheet.paste(image, (pitch // 2, number * pitch + pitch // 4))
    try:
        lines, _ = _attempt(sheet, _chosen("Latin", languages()))
    except UnreadableError:
        lines = []
    found = {int(line[0].top + line[0].bottom) // (2 * pitch): line[0].text for line in lines}
    return [found.get(number, "") for number in range(len(images))]


def _without_rules(image: "Image") -> "Image":
    """Tesseract drops or garbles the words of a table that has lines around its cells."""
    from PIL import ImageChops, ImageFilter

    def spread(mask: "Image", x: int, y: int, least: int) -> "Image":
        blurred = mask.filter(ImageFilter.BoxBlur((x, y)))
        return blurred.point([255 * (level >= least) for level in range(256)])

    def runs(x: int, y: int) -> "Image":
        """The dark areas that hold a box of these half-widths."""
        return spread(spread(spread(dark, x, y, 254), x, y, 1), 2, 2, 1)

    dark = image.point([255 * (level < 200) for level in range(256)])
    rules = ImageChops.lighter(runs(_RULE, 0), runs(0, _RULE))
    # A filled area is no rule, and may have letters on it.
    return ImageChops.lighter(image, ImageChops.subtract(rules, runs(7, 7)))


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
    lines = [line for line in lines if line]
    usual = median([line[0].height for line in lines] or [0])
    lines = [cells_of([_as_type(word, usual) for word in line]) for line in lines]
    return lines, mean(confidences or [0])


def _as_type(ink: Box, usual: float) -> Box:
    """The box that the word's letters would have in a font, which is larger than their ink."""
    height = 1.2 * max(ink.height, usual)
    side, top = height / 20, ink.top - height / 8
    return Box(ink.left - side, ink.right + side, top, top + height, ink.text)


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
