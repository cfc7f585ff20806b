"""The zip of XML parts that Word, PowerPoint and Excel files are."""

import io
import posixpath
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeAlias
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from sverka.documents.limits import MAX_PARTS, MAX_UNPACKED_BYTES, require
from sverka.records.errors import UnreadableError

Element: TypeAlias = etree._Element

MAX_TREE_BYTES = 64 * 2**20
"""For a part that is parsed whole, which takes about ten times its size in memory."""

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPES = "[Content_Types].xml"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_PROPERTIES = "title", "subject", "description", "keywords", "category", "contentStatus", "version"
# Strict files use the same markup under other namespaces.
_STRICT = re.compile(rb"""(xmlns(?::\w+)?=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_TRANSITIONAL = re.compile(
    rb'(xmlns(?::\w+)?=")http://schemas\.openxmlformats\.org/(\w+ml|officeDocument)/2006/'
)


@dataclass(frozen=True, slots=True)
class Relationship:
    """A link from one part to another."""

    kind: str
    """The last word of its type, such as `slide`: the same in Strict and ordinary files."""
    target: str
    """The part's name in the zip, or an address if it is external."""
    external: bool = False


def damaged(cause: object) -> UnreadableError:
    """The refusal of a package that does not hold together."""
    return UnreadableError(f"the file is damaged ({cause}). Open it in Office and save it again.")


def open_package(data: bytes) -> ZipFile:
    """Open the zip, or refuse it before anything is unpacked."""
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") not in data:
        raise UnreadableError(
            "the file is in an old Office format. Save it as .docx, .xlsx or .pptx."
        )
    encrypted = UnreadableError("the file is encrypted. Save a copy without its password.")
    if data.startswith(_COMPOUND_FILE):
        raise encrypted
    try:
        archive = ZipFile(io.BytesIO(data))
    except _ZIP_FAULTS as error:
        raise damaged("it is not a complete Office file") from error
    parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise encrypted
    # Other methods unpack without a bound, and Office never writes them.
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise damaged("it is compressed in an unknown way")
    require(len(parts), MAX_PARTS, "parts")
    require(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "bytes when unpacked")
    return archive


def read_part(archive: ZipFile, name: str) -> bytes:
    """The bytes of one part."""
    try:
        return archive.read(name)
    except KeyError as error:
        raise damaged(f"its part {name} is missing") from error
    except _ZIP_FAULTS as error:
        raise damaged(f"its part {name} cannot be unpacked") from error


def parse_part(archive: ZipFile, name: str) -> Element:
    """One part as a tree in the ordinary namespaces. No entity is expanded and nothing fetched."""
    if name in archive.NameToInfo:
        require(archive.getinfo(name).file_size, MAX_TREE_BYTES, f"bytes in its part {name}")
    return parse_xml(read_part(archive, name), name)


def part_in_pieces(archive: ZipFile, name: str, end: bytes, size: int) -> Iterator[bytes]:
    """A large part, about `size` bytes at a time. Each piece but the last stops after an `end`."""
    rest = b""
    try:
        with archive.open(name) as part:
            while more := part.read(size):
                piece, found, rest = (rest + more).rpartition(end)
                require(len(rest), MAX_TREE_BYTES, f"bytes in its part {name}")
                if found:
                    yield piece + found
    except _ZIP_FAULTS as error:
        raise damaged(f"its part {name} cannot be unpacked") from error
    yield rest


def parse_xml(data: bytes, name: str) -> Element:
    """The XML of the part `name`, or of a piece of it, parsed as `parse_part` does."""
    if b"purl.oclc.org" in data:
        data = _STRICT.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", data)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise damaged(f"its part {name} is not well-formed XML, or nests too deeply") from error
    if root.getroottree().docinfo.internalDTD is not None:
        raise damaged(f"its part {name} declares a DTD")
    return root


def relationships(archive: ZipFile, part: str = "") -> dict[str, Relationship]:
    """The links of a part, or of the package itself, by id."""
    if _links_part(part) not in archive.NameToInfo:
        return {}
    links = {}
    for link in parse_part(archive, _links_part(part)):
        target, external = link.get("Target", ""), link.get("TargetMode") == "External"
        if not external:
            path = posixpath.join("/", posixpath.dirname(part), target.replace("\\", "/"))
            target = posixpath.normpath(path).lstrip("/")
            target = target if target in archive.NameToInfo else unquote(target)
        kind = link.get("Type", "").rpartition("/")[2]
        links[link.get("Id", "")] = Relationship(kind, target, external)
    return links


def core_properties(archive: ZipFile) -> dict[str, str]:
    """Title, description, status and dates, where set."""
    for link in relationships(archive).values():
        if link.kind == "core-properties" and link.target in archive.NameToInfo:
            found = {
                local_name(e): (e.text or "").strip() for e in parse_part(archive, link.target)
            }
            return {
                name.replace("contentStatus", "status"): found[name]
                for name in (*_PROPERTIES, "created", "modified")
                if found.get(name)
            }
    return {}


def rewrite_package(data: bytes, parts: dict[str, bytes]) -> bytes:
    """The package with these parts replaced or added, and every other part byte for byte."""
    archive, output = open_package(data), io.BytesIO()
    with ZipFile(output, "w") as rewritten:
        for name in dict.fromkeys([*archive.namelist(), *parts]):
            entry = ZipInfo(name)
            entry.compress_type = archive.NameToInfo.get(name, entry).compress_type
            if name in parts and name != "mimetype":
                entry.compress_type = ZIP_DEFLATED
            rewritten.writestr(entry, parts[name] if name in parts else read_part(archive, name))
    return output.getvalue()


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return element.tag.rpartition("}")[2]


def whole_number(text: str | None, default: int = 0) -> int:
    """An attribute that should be a whole number."""
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,10}", text) else default


class Package:
    """An open package whose parts are parsed once, and written back only if marked as changed."""

    def __init__(self, data: bytes) -> None:
        self.archive = open_package(data)
        self._data = data
        self._trees: dict[str, Element] = {}
        self._links: dict[str, dict[str, Relationship]] = {}
        self._changed: dict[str, bytes | None] = {}
        self._originals: dict[str, str] = {}
        self._by_hash: dict[bytes, str] = {}
        self.main = self.linked("", "officeDocument")
        if not self.main:
            raise damaged("it has no main part")

    def tree(self, name: str) -> Element:
        if name not in self._trees:
            self._trees[name] = parse_part(self.archive, name)
        return self._trees[name]

    def links(self, part: str) -> dict[str, Relationship]:
        if part not in self._links:
            self._links[part] = relationships(self.archive, part)
        return self._links[part]

    def has(self, name: str) -> bool:
        return name in self.archive.NameToInfo or name in self._trees

    def target(self, part: str, link_id: str | None) -> str:
        """The part that a link leads to, or nothing if that is not in the package."""
        link = self.links(part).get(link_id or "")
        return link.target if link and not link.external and self.has(link.target) else ""

    def linked(self, part: str, kind: str) -> str:
        """The first part of a kind that `part` links to, or nothing."""
        ids = (key for key, link in self.links(part).items() if link.kind == kind)
        return self.target(part, next(ids, None))

    def original(self, name: str) -> str:
        """The first part asked about that has the same bytes as this one."""
        if name not in self._originals:
            digest = sha256(read_part(self.archive, name)).digest()
            self._originals[name] = self._by_hash.setdefault(digest, name)
        return self._originals[name]

    def touch(self, element: Element) -> None:
        """Mark the part that holds this element as changed."""
        self._changed[self.part_of(element)] = None

    def part_of(self, element: Element) -> str:
        root = element.getroottree().getroot()
        return next(name for name, tree in self._trees.items() if tree is root)

    def put(self, name: str, data: bytes) -> None:
        """Replace a part that is not XML."""
        self._changed[name] = data

    def add(self, owner: str, kind: str, pattern: str, content_type: str, root: Element) -> None:
        """Add a part that `owner` links to. `{}` in its name is filled in to make that unique."""
        name = pattern.format("")
        number = 0
        while self.has(name):
            number += 1
            name = pattern.format(number)
        self._trees[name] = root
        self.touch(root)

        types = self.tree(_CONTENT_TYPES)
        override = types.tag.replace("}Types", "}Override")
        etree.SubElement(types, override, PartName=f"/{name}", ContentType=content_type)
        self.touch(types)

        known = self.links(owner)
        link_id = next(f"rId{n}" for n in range(1, len(known) + 2) if f"rId{n}" not in known)
        known[link_id] = Relationship(kind, name)
        if not self.has(_links_part(owner)):
            empty = f'<Relationships xmlns="{_RELATIONSHIPS}"/>'
            self._trees[_links_part(owner)] = etree.fromstring(empty)
        base = "http://purl.oclc.org/ooxml/officeDocument/relationships"
        link = etree.SubElement(self.tree(_links_part(owner)), f"{{{_RELATIONSHIPS}}}Relationship")
        link.set("Id", link_id)
        link.set("Type", f"{base if self._is_strict() else R[1:-1]}/{kind}")
        link.set("Target", posixpath.relpath(f"/{name}", posixpath.dirname(f"/{owner}")))
        self.touch(link)

    def save(self) -> bytes:
        """The package with its changes."""
        parts = {name: data or self._serialize(name) for name, data in self._changed.items()}
        return rewrite_package(self._data, parts)

    def _serialize(self, name: str) -> bytes:
        data = etree.tostring(
            self._trees[name], xml_declaration=True, encoding="UTF-8", standalone=True
        )
        if self._is_strict():
            return _TRANSITIONAL.sub(rb"\1http://purl.oclc.org/ooxml/\2/", data)
        return data

    def _is_strict(self) -> bool:
        return b"purl.oclc.org/ooxml" in read_part(self.archive, _links_part(""))


def _links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
