"""Sources as they come: zipped, in older formats, misnamed, or from Outlook."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import docx
import msgforge
import pptx
import pytest
from support.reading import edited, grid, read, texts, written

import sverka
from sverka.documents import converted, paths
from sverka.documents.listing import list_files
from sverka.documents.reader import read_document, read_many
from sverka.documents.text.rtf import html_in
from sverka.records.errors import EditError, UnreadableError

FEE = "The monthly fee is $7,180."
ROWS = [["Region", "Sales"], ["North", "1,200"]]
PAGE = "<table><tr><td>Region<td>Sales<tr><td>North<td>1,200</table>"
needs_office = pytest.mark.skipif(not converted.libreoffice(), reason="needs LibreOffice")


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def contents(root):
    return {d.name: texts(d) or d.gaps[0].reason for d in read_many(list_files(root))}


def test_a_zip_is_read_as_a_folder():
    files = {"a/terms.md": FEE, "b\\old.zip": zipped({"é.txt": "Old"}), "../../up.md": "Up"}
    written("in/room.zip", zipped(files | {"__MACOSX/._terms.md": "x", ".env": "A=1"}))
    found = contents("in")
    assert "keys" in found.pop("room.zip/.env")
    assert found == {
        "room.zip/a/terms.md": [FEE],
        "room.zip/b/old.zip/é.txt": ["Old"],
        "room.zip/up.md": ["Up"],
    }
    assert os.listdir("in") == ["room.zip"]  # noqa: PTH208


def test_a_zip_that_cannot_be_read_is_named(monkeypatch):
    locked = bytearray(zipped({"a.md": FEE}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"a.md": FEE})})})})
    files = {"cut.zip": deep[:30], "locked.zip": bytes(locked), "deep.zip": deep}
    for name, data in (files | {"huge.zip": zipped({"a.md": "a" * 9000})}).items():
        written(f"in/{name}", data)
    monkeypatch.setattr(paths, "MAX_UNPACKED_BYTES", 8000)
    causes = ["damaged", "inside one another", "when unpacked", "encrypted"]
    assert all(cause in why for cause, why in zip(causes, contents("in").values(), strict=True))


def test_a_run_on_a_zip_is_audited():
    written("room.zip", zipped({"terms.md": FEE}))
    result = sverka.check(written("note.md", FEE), sources="room.zip")
    assert result.findings[0].evidence[0].file == "room.zip/terms.md"
    assert sverka.audit(result.run).holds
    written("room.zip", zipped({"terms.md": "The fee is $1."}))
    assert [d.change for d in sverka.audit(result.run).changed] == ["has changed"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_latin_1_names_are_checked_and_audited():
    written(os.fsdecode(b"in/d\xe9p\xf4t/r\xe9sum\xe9.md"), FEE)
    written(os.fsdecode(b"out/caf\xe9.md"), FEE)
    result = sverka.check("out", sources="in")
    assert result.status == "passed"
    assert {given.file for given in result.inputs} == {"dépôt/résumé.md", "café.md"}
    assert sverka.audit(result.run).holds
    named = sverka.check(os.fsdecode(b"out/caf\xe9.md"), sources=os.fsdecode(b"in/d\xe9p\xf4t"))
    assert (named.case, named.status) == ("café", "passed")
    assert sverka.audit(named.run).holds


def test_a_run_that_left_out_a_linked_source_cannot_pass():
    written("in/terms.md", FEE)
    written("in/.env", "A=1")
    assert sverka.check(written("note.md", FEE), sources="in").status == "passed"
    Path("in/change.md").symlink_to(written("change.md", "It is $9 now.").absolute())
    result = sverka.check("note.md", sources="in")
    assert result.status == "needs_human"
    assert [part.file for part in result.coverage.unread] == [".env", "change.md"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        PAGE,
        f"\n<?xml version='1.0'?><html><body>{PAGE}",
        "Region\tSales\r\nNorth\t1,200\r\n",
        'Region,Sales\nNorth,"1,200"\n',
    ],
)
def test_an_export_named_xls(text, encoding):
    assert grid(read("a.xls", text.encode(encoding)).tables[0]) == ROWS
    assert edited("a.xls", text.encode(encoding), ("1,200", "1,300")).decode(encoding) == (
        text.replace("1,200", "1,300")
    )


def test_a_web_page_named_doc():
    assert grid(read("a.doc", f"<html>{PAGE}").tables[0]) == ROWS


@needs_office
@pytest.mark.parametrize("suffix", ["doc", "odt", "rtf", "ppt", "odp"])
def test_older_formats_are_read_through_libreoffice(suffix, tmp_path):
    if suffix in ("ppt", "odp"):
        file, name = pptx.Presentation(), "a.pptx"
        file.slides.add_slide(file.slide_layouts[5]).shapes.title.text = FEE
    else:
        file, name = docx.Document(), "a.docx"
        file.add_paragraph(FEE)
    file.save(name)
    command = [converted.libreoffice(), f"-env:UserInstallation={tmp_path.as_uri()}", "--headless"]
    subprocess.run([*command, "--convert-to", suffix, name], check=True, capture_output=True)
    assert FEE in texts(read_document(f"a.{suffix}"))
    with pytest.raises(EditError, match="cannot be edited"):
        edited(f"a.{suffix}", Path(f"a.{suffix}").read_bytes(), ("7,180", "1"))


@pytest.mark.parametrize("opening", [b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b"PK\x03\x04"])
def test_a_damaged_file_is_not_taken_for_text(opening):
    with pytest.raises(UnreadableError, match="damaged"):
        read("a.doc", opening + b"some words " * 200)


def test_without_libreoffice_the_mend_is_named(monkeypatch):
    monkeypatch.setattr(converted, "libreoffice", lambda: None)
    with pytest.raises(UnreadableError, match=r"Install that, or save the file as \.docx"):
        read("a.rtf", rb"{\rtf1 Fee}")


def test_an_outlook_message_with_a_table_and_attachments():
    message = msgforge.Message(subject="Итоги", html_body=f"<p>Выручка 412.</p>{PAGE}")
    message.attach(written("more.zip", zipped({"terms.md": FEE})))
    message.save("a.msg")
    document = read_document("a.msg")
    assert document.properties["subject"] == "Итоги"
    assert grid(document.tables[0]) == ROWS
    assert "Выручка 412." in texts(document)
    assert (document.passages[-1].locator, texts(document)[-1]) == ("[more.zip/terms.md] L1", FEE)


def test_html_that_outlook_wrapped_in_rtf():
    rtf = (
        rb"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag64 <s>}"
        rb"\htmlrtf{\strike \htmlrtf0 \'80 8\htmlrtf}\htmlrtf0{\*\htmltag72 </s>}\u8722?7}"
    )
    assert html_in(rtf) == "<s>€ 8</s>−7"
