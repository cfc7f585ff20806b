"""Which module reads and edits which file. A format's module is imported on first use."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath
from types import ModuleType

from sverka.records.errors import EditError, UnreadableError


@dataclass(frozen=True, slots=True)
class Format:
    """A kind of file, with the modules under `sverka.documents` that handle it."""

    name: str
    suffixes: str
    reads: str
    edits: str = ""

    @property
    def module(self) -> str:
        return f"sverka.documents.{self.reads}"

    @property
    def is_slow(self) -> bool:
        """Whether reading it costs much more than fetching it from the cache."""
        return self.name == "html" or not self.reads.startswith("text.")

    def reader(self) -> ModuleType:
        """The module with `read(document, data)`."""
        return import_module(self.module)

    def editor(self) -> ModuleType:
        """The module with `edit(document, data, edits)` and `create(text)`."""
        if not self.edits:
            raise EditError(
                "this kind of file cannot be edited. Make the correction in the file that it "
                "was made from."
            )
        return import_module(f"sverka.documents.{self.edits}")


TEXT = Format("text", ".txt .text .rst .adoc .tex .log", "text.prose", "text.prose")
CODE = Format("code", "", "text.code", "text.code")
OLD_WORD = Format("word", ".doc .dot .rtf .odt .ott", "converted")
OLD_SLIDES = Format("slides", ".ppt .pps .odp", "converted")
XML_WORKBOOK = Format("workbook", "", "converted")
FORMATS = (
    OLD_WORD,
    OLD_SLIDES,
    TEXT,
    Format("markdown", ".md .markdown .mdx .qmd .rmd", "text.prose", "text.prose"),
    Format("csv", ".csv .tsv .tab", "text.delimited", "text.delimited_edit"),
    Format("json", ".json .jsonl .ndjson .traj", "text.fields", "text.fields_edit"),
    Format("html", ".html .htm .xhtml", "text.webpage", "text.webpage_edit"),
    Format("mail", ".eml .mht .mhtml", "text.mail"),
    Format("mail", ".msg", "text.outlook"),
    Format("patch", ".patch .diff", "text.patch", "text.patch"),
    Format("pdf", ".pdf", "pdf.read"),
    Format("other", ".png .jpg .jpeg .gif .bmp .tif .tiff .webp", "pdf.picture"),
    Format("word", ".docx .docm .dotx .dotm", "word.read", "word.edit"),
    Format("slides", ".pptx .pptm .ppsx .potx", "slides.read", "slides.edit"),
    Format("workbook", ".xlsx .xlsm .xltx .xltm .xls .xlsb .ods", "workbook.read", "workbook.edit"),
)
BY_SUFFIX = {suffix: format for format in FORMATS for suffix in format.suffixes.split()}

SAVE_AS = {
    **dict.fromkeys((".pages", ".wps"), ".docx"),
    ".numbers": ".xlsx",
    ".parquet": ".csv",
}
_BINARY = (b"PK", b"\xd0\xcf\x11\xe0")
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def format_of(name: str, data: bytes = b"") -> Format:
    """The format of a file with this name and content. An unknown suffix is read as code."""
    suffix = suffix_of(name)
    named = BY_SUFFIX.get(suffix, CODE) if suffix else TEXT
    return _exported_as(suffix, data) or named if data else named


def _exported_as(suffix: str, data: bytes) -> Format | None:
    """Many programs export a web page or plain text, and name it so that Office will open it."""
    if suffix not in (".xls", ".xlsx", ".doc", ".rtf", ".msg") or data.startswith(_BINARY):
        return None
    head = data[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    is_sheet = suffix in (".xls", ".xlsx")
    if suffix == ".msg" or head.startswith(b"mime-version:"):
        return BY_SUFFIX[".eml"]
    if head.startswith(b"<") and re.search(rb"<(?:html|table|body|meta|div|p)[\s>]", head):
        return XML_WORKBOOK if b"<workbook" in head else BY_SUFFIX[".html"]
    if head.startswith((b"<", b"{\\rtf")):
        return XML_WORKBOOK if is_sheet else None
    if re.search(rb"[\x01-\x08]", head) and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return None
    if is_sheet:
        return BY_SUFFIX[".csv"] if re.search(rb"[\t,;]|\n.", head) else None
    return TEXT


def refuse_unsupported(name: str) -> None:
    """Name the mend for the kinds of file that users bring and we do not read."""
    suffix = suffix_of(name)
    if suffix in SAVE_AS:
        raise UnreadableError(f"{suffix} files are not read. Save it as {SAVE_AS[suffix]}.")
    if suffix in ARCHIVES:
        raise UnreadableError(
            "only a .zip among the sources is opened. Unpack it and give the folder."
        )
