"""Draw a pasted picture again from the key that its reader left in `Gap.picture`.

The keys are `part:CROP:NAME` for a part of an Office file, `page:NUMBER:BOX` for an area of a PDF,
`data:HASH` for a picture written into a page's text, and `link:ADDRESS` for one kept elsewhere.
"""

import io
import warnings
from base64 import b64decode
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urlsplit
from zipfile import ZipFile

from PIL import Image, ImageOps

from sverka.documents import converted
from sverka.documents.limits import MAX_PIXELS, MODEL_PIXELS, require
from sverka.documents.listing import File
from sverka.documents.package import open_package, read_part
from sverka.documents.pdf.image import area_image
from sverka.documents.reader import load
from sverka.documents.text.decoding import decode
from sverka.documents.text.images import DATA_ADDRESS, picture_key
from sverka.records.document import Document, Gap
from sverka.records.errors import UnreadableError

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_WMF = b"\xd7\xcd\xc6\x9a"
_WHOLE = 100_000
"""Office gives a crop in thousandths of a percent."""


def picture_png(document: Document, gap: Gap) -> bytes:
    """The picture that a gap names, as a PNG. Raises UnreadableError if it cannot be drawn."""
    kind, _, rest = gap.picture.partition(":")
    if kind == "link":
        image = _drawn(_linked(document, rest))
    elif kind == "data":
        image = _drawn(_written(document, gap.picture))
    elif kind == "part":
        crop, _, name = rest.partition(":")
        data = read_part(_package(document), name)
        # Office keeps a chart that was pasted as a picture in one of these.
        if data[40:44] == b" EMF" or data.startswith(_WMF):
            data = converted.metafile_png(data, ".wmf" if data.startswith(_WMF) else ".emf")
        image = _cropped(_drawn(data), crop)
    elif kind == "page":
        if any(locator == gap.locator for locator, _ in document.masked):
            raise UnreadableError(
                "its page holds a secret, so it is not shown. Look at it yourself."
            )
        number, _, box = rest.partition(":")
        edges = [float(edge) for edge in box.split(",")]
        image = area_image(_bytes(document.path), int(number), edges)
    else:
        raise UnreadableError("the picture cannot be drawn. Paste it as a PNG or JPEG.")
    image.thumbnail((MODEL_PIXELS, MODEL_PIXELS))
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def _bytes(path: Path) -> bytes:
    return load(File(path, path.name))


def _package(document: Document) -> ZipFile:
    """The Office file, or the copy through which an older format was read."""
    data = _bytes(document.path)
    is_own = data.startswith(b"PK") and "[Content_Types].xml" in open_package(data).NameToInfo
    return open_package(data if is_own else converted.copy_of(document, data))


def _linked(document: Document, address: str) -> bytes:
    """A picture beside the document. Its author must not be able to send us to other files."""
    folder = document.path.parent.resolve()
    root = folder.joinpath(*[".."] * document.name.count("/")).resolve()
    try:
        link = urlsplit(address)
        path = (folder / unquote(link.path)).resolve()
    except (ValueError, OSError, RuntimeError) as error:
        raise UnreadableError("the picture's address is not valid. Mend the link.") from error
    if link.scheme or link.netloc or not path.is_relative_to(root):
        raise UnreadableError("the picture is kept outside the document's folder. Put it there.")
    return _bytes(path)


def _written(document: Document, key: str) -> bytes:
    """A picture that a `data:` address holds."""
    for found in DATA_ADDRESS.finditer(decode(_bytes(document.path)).text):
        if picture_key(found[0]) == key:
            try:
                return b64decode(unquote_to_bytes(found[0].partition(",")[2]) + b"==")
            except ValueError:
                break
    raise UnreadableError("the picture cannot be drawn. Paste it as a PNG or JPEG.")


def _drawn(data: bytes) -> Image.Image:
    """Upright and on white, as a page shows it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(data), formats=FORMATS)
        require(file.width * file.height, MAX_PIXELS, "pixels")
        image = ImageOps.exif_transpose(file).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnreadableError("the picture cannot be drawn. Paste it as a PNG or JPEG.") from error
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _cropped(image: Image.Image, crop: str) -> Image.Image:
    if not crop:
        return image
    left, top, right, bottom = (max(int(edge), 0) / _WHOLE for edge in crop.split(","))
    width, height = image.size
    box = left * width, top * height, (1 - right) * width, (1 - bottom) * height
    return image.crop(box) if box[2] - box[0] >= 1 and box[3] - box[1] >= 1 else image
