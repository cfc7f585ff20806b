"""Small Word files built from XML, and ways to look at edited Office files from outside."""

import io
import subprocess
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

SCHEMAS = "http://schemas.openxmlformats.org"
W = f"{{{SCHEMAS}/wordprocessingml/2006/main}}"
NAMESPACES = (
    f'xmlns:w="{W[1:-1]}" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" '
    f'xmlns:mc="{SCHEMAS}/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"'
)
ROOTS = {"header": "hdr", "footer": "ftr"}
ANN = 'w:author="Ann" w:date="2025-01-01T00:00:00Z"'


def run(text, look=""):
    look = f"<w:rPr>{look}</w:rPr>" if look else ""
    return f'<w:r>{look}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, layout=""):
    inner = "".join(part if part.startswith("<") else run(part) for part in content)
    return f"<w:p>{f'<w:pPr>{layout}</w:pPr>' if layout else ''}{inner}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in row) for row in rows)
    grid = '<w:gridCol w:w="2000"/>' * len(rows[0])
    body = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def text_box(text):
    box = (
        '<w:pict><v:shape style="width:200pt;height:40pt"><v:textbox>'
        f"<w:txbxContent>{paragraph(text)}</w:txbxContent></v:textbox></v:shape></w:pict>"
    )
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="v">{box}</mc:Choice>'
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def write_word(path, *body, **parts):
    """`parts` holds the inner XML of `footnotes`, `header`, `styles` and so on."""
    margins = "".join(
        f'<w:{kind}Reference w:type="default" r:id="{kind}"/>' for kind in ROOTS if kind in parts
    )
    content = {"document": f"<w:body>{''.join(body)}<w:sectPr>{margins}</w:sectPr></w:body>"}
    types = "".join(
        f'<Override PartName="/word/{kind}.xml" ContentType="application/vnd.openxmlformats-'
        f'officedocument.wordprocessingml.{kind.replace("document", "document.main")}+xml"/>'
        for kind in content | parts
    )
    with ZipFile(path, "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        )
        archive.writestr("_rels/.rels", _links({"officeDocument": "word/document.xml"}))
        archive.writestr("word/_rels/document.xml.rels", _links({k: f"{k}.xml" for k in parts}))
        for kind, inner in (content | parts).items():
            root = f"w:{ROOTS.get(kind, kind)}"
            archive.writestr(f"word/{kind}.xml", f"<{root} {NAMESPACES}>{inner}</{root}>")
    return path


def _links(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" '
        f'Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def parts_of(data):
    archive = ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def changed_parts(before, after):
    old, new = parts_of(before), parts_of(after)
    return {name for name in old | new if old.get(name) != new.get(name)}


def rejected(data):
    """The words of every story once sverka's changes are rejected, a line to a paragraph."""
    stories = {}
    for name, part in parts_of(data).items():
        if name.startswith("word/") and name.endswith(".xml") and "comments" not in name:
            stories[name] = _kept(etree.fromstring(part))
    return stories


def _kept(element):
    name = etree.QName(element).localname if isinstance(element.tag, str) else ""
    if name == "ins" and _is_ours(element):
        return ""
    if name == "tr" and any(map(_is_ours, element.iterfind("{*}trPr/{*}ins"))):
        return ""
    if name in ("t", "delText"):
        return element.text or ""
    text = "".join(map(_kept, element))
    if name == "p" and not any(map(_is_ours, element.iterfind("{*}pPr/{*}rPr/{*}ins"))):
        return text + "\n"
    return f"<{name}>" if name in ("br", "sym", "tab") and not element.get(f"{W}pos") else text


def _is_ours(element):
    return "sverka" in element.attrib.values()


def convert(paths, target, folder):
    """Have LibreOffice open the files and save them as `target`. Returns those that it did."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", target, "--outdir", folder]
    subprocess.run([*command, *paths], check=True, capture_output=True)
    saved = (folder / f"{Path(path).stem}.{target.partition(':')[0]}" for path in paths)
    return [path for path in saved if path.exists()]
