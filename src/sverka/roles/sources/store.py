"""What a run fetched or was told by a server, kept in its folder."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel


class Stored(BaseModel):
    """One page or tool result. Its bytes are in `file`, beside this record."""

    format: int = 1
    name: str
    """What citations call it: the URL that answered, or the server, tool and arguments."""
    file: str
    sha256: str
    fetched: str
    """When, in UTC."""
    links: dict[str, str] = {}
    """The URLs that it points to, each with its words."""
    citable: bool = True
    """False for a list of search results, which says where to read and is not evidence."""


class Store:
    """The first copy of a thing is the one that every role and every later process sees."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str) -> Stored | None:
        record = self._record(key)
        return Stored.model_validate_json(record.read_bytes()) if record.exists() else None

    def data(self, stored: Stored) -> bytes:
        return (self.folder / stored.file).read_bytes()

    def all(self) -> list[Stored]:
        records = (Stored.model_validate_json(p.read_bytes()) for p in self.folder.glob("*.record"))
        return sorted({record.name: record for record in records}.values(), key=lambda r: r.name)

    def in_order(self, new: Stored | None = None) -> list[Stored]:
        """The copies that roles have opened, in the order of first opening, and then `new`."""
        path = self.folder / "order"
        if not (new or path.exists()):
            return []
        with FileLock(self.folder / "lock"):
            path.touch()
            records = path.read_text(encoding="utf-8").split()
            if new and (own := self._record(new.name).name) not in records:
                records.append(own)
                with path.open("a", encoding="utf-8") as file:
                    file.write(f"{own}\n")
        return [Stored.model_validate_json((self.folder / name).read_bytes()) for name in records]

    def put(
        self,
        name: str,
        data: bytes,
        suffix: str,
        *,
        asked: str = "",
        links: dict[str, str] | None = None,
        citable: bool = True,
    ) -> Stored:
        """Keep `data` under `name`, and under the URL that was `asked` for if it redirected."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            stored = self.get(name)
            if stored is None:
                stored = Stored(
                    name=name,
                    file=self._record(name).stem + suffix,
                    sha256=hashlib.sha256(data).hexdigest(),
                    fetched=datetime.now(UTC).isoformat(timespec="seconds"),
                    links=links or {},
                    citable=citable,
                )
                (self.folder / stored.file).write_bytes(data)
            for key in {name, asked or name}:
                unfinished = self._record(key).with_suffix(".part")
                unfinished.write_text(stored.model_dump_json(indent=1), encoding="utf-8")
                unfinished.replace(self._record(key))
        return stored

    def _record(self, key: str) -> Path:
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        return self.folder / f"{digest[:16]}.record"
