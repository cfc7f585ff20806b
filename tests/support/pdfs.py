"""Small PDFs, written by hand so that a test decides where each word stands."""

import io

import pypdfium2
from PIL import Image

WIDTH, HEIGHT = 612, 792
TURNS = {
    0: "",
    90: f"0 1 -1 0 {HEIGHT} 0 cm",
    180: f"-1 0 0 -1 {WIDTH} {HEIGHT} cm",
    270: f"0 -1 1 0 0 {WIDTH} cm",
}


def put(x, y, text, *, size=10, bold=False):
    """Draw `text` from `x`, with its baseline `y` points below the top."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{'B' if bold else 'R'} {size} Tf {x} {HEIGHT - y} Td ({escaped}) Tj ET"


def figure(right, y, text, **style):
    """A figure that ends at `right`."""
    width = sum(5.56 if c.isdigit() else 2.78 if c in ",. " else 3.33 for c in text)
    return put(round(right - width, 2), y, text, **style)


def statement(rows, *, top=140, rights=(400, 500)):
    """One drawing for each cell, row by row."""
    return [
        [put(72, top + 14 * n, label)]
        + [figure(x, top + 14 * n, text) for x, text in zip(rights, cells, strict=True) if text]
        for n, (label, *cells) in enumerate(rows)
    ]


def pdf(*pages, turn=0, rotate=0, catalog="", page="", trailer=""):
    """Each page is a list of drawings. `turn` draws them sideways, and `rotate` is /Rotate."""
    fonts = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
    )
    box = f"{HEIGHT} {WIDTH}" if turn % 180 else f"{WIDTH} {HEIGHT}"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
    ]
    for drawings in pages:
        content = "\n".join([TURNS[turn], *drawings])
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {box}] /Rotate {rotate} {page} "
            f"/Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    parts, offsets, size = ["%PDF-1.4\n"], [], 9
    for number, body in enumerate(objects, 1):
        offsets.append(f"{size:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        size += len(parts[-1])
    parts += [f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n", *offsets]
    parts.append(f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\n")
    return "".join([*parts, f"startxref\n{size}\n%%EOF\n"]).encode("cp1252")


def photographed(data, format="PDF", *, degrees=0):
    """The first page as a picture with no text, as a scanner saves it."""
    with pypdfium2.PdfDocument(data) as document:
        image = document[0].render(scale=2.5, grayscale=True).to_pil().copy()
    return saved(image.rotate(degrees, expand=True), format)


def saved(image: Image.Image, format):
    output = io.BytesIO()
    image.save(output, format, resolution=180, quality=90)
    return output.getvalue()
