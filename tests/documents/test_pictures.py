import base64
import io
import shutil

import docx
import openpyxl
import pytest
from PIL import Image
from pptx import Presentation
from support.office import convert
from support.pdfs import pdf, put, saved
from support.reading import read, written

from sverka.documents.package import rewrite_package
from sverka.documents.pictures import picture_png
from sverka.records.errors import UnreadableError

RED, BLUE = (255, 0, 0), (0, 0, 255)


def png(colour):
    return saved(Image.new("RGB", (40, 20), colour), "PNG")


def bytes_of(file):
    output = io.BytesIO()
    file.save(output)
    return output.getvalue()


def word(colours):
    file = docx.Document()
    for colour in colours:
        file.add_paragraph("Sales rose.").add_run().add_picture(io.BytesIO(png(colour)))
    return bytes_of(file)


def slides(colours):
    deck = Presentation()
    for colour in colours:
        slide = deck.slides.add_slide(deck.slide_layouts[5])
        slide.shapes.title.text = "Sales rose"
        slide.shapes.add_picture(io.BytesIO(png(colour)), 0, 0)
    return bytes_of(deck)


def workbook(colours):
    book = openpyxl.Workbook()
    for row, colour in enumerate(colours, 1):
        book.active.append(["Sales", row])
        book.active.add_image(openpyxl.drawing.image.Image(io.BytesIO(png(colour))), f"D{row}")
    return bytes_of(book)


def page(colours):
    encoded = (base64.b64encode(png(colour)).decode() for colour in colours)
    return "".join(f'<p>Sales rose.<img src="data:image/png;base64,{e}"></p>' for e in encoded)


def markdown(colours):
    names = [written(f"img/a {colour[0]}.png", png(colour)).as_posix() for colour in colours]
    return "".join(f"Sales rose. ![chart](<{name}>)\n\n" for name in names) + "`![no](x.png)`"


def pages(colours):
    picture = "q 200 0 0 100 72 400 cm BI /W 1 /H 1 /BPC 8 /CS /RGB /F /AHx ID {}> EI Q"
    return pdf(*([put(72, 90, "Sales rose."), picture.format(bytes(c).hex())] for c in colours))


@pytest.mark.parametrize(
    ("name", "make"),
    [("a.docx", word), ("a.pptx", slides), ("a.xlsx", workbook), ("a.html", page),
     ("a.md", markdown), ("a.pdf", pages)],
)  # fmt: skip
def test_each_picture_is_one_gap_and_can_be_drawn(name, make):
    document = read(name, make([RED, BLUE, RED]))
    drawn = [Image.open(io.BytesIO(picture_png(document, gap))) for gap in document.gaps]
    assert [image.getpixel((5, 5)) for image in drawn] == [RED, BLUE]
    assert all(round(image.width / image.height) == 2 for image in drawn)


@pytest.mark.parametrize("address", ["../outside.png", "https://example.com/a.png", "missing.png"])
def test_a_picture_that_is_not_in_the_folder_is_not_drawn(address):
    written("outside.png", png(RED))
    document = read("memo/a.md", f"Sales rose.\n\n![chart]({address})")
    with pytest.raises(UnreadableError):
        picture_png(document, document.gaps[0])


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_metafile_is_drawn(tmp_path):
    (metafile,) = convert([written("red.png", png(RED))], "emf", tmp_path / "out")
    data = rewrite_package(word([BLUE]), {"word/media/image1.png": metafile.read_bytes()})
    document = read("a.docx", data)
    colours = Image.open(io.BytesIO(picture_png(document, document.gaps[0]))).getcolors(10_000)
    assert RED in [colour for _, colour in colours]
