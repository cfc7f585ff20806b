"""The journal: one JSON line for each thing that a run has paid for or must not do twice."""

import os
from collections import defaultdict
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, JsonValue, ValidationError

from sverka.records.usage import Usage

NAME = "journal.jsonl"


class Entry(BaseModel):
    kind: Literal["brief", "call", "tool", "step", "failure", "retry"]
    """A `failure` may list the keys of unusable answers, and a later `retry` drops those."""
    key: str = ""
    role: str = ""
    play: str = ""
    """The id of the role's run."""
    value: JsonValue = None
    unusable: list[str] = []
    usage: Usage = Usage()
    charged: dict[str, float] = {}
    """What counts against the budget: the usage, or the reservation where that is unknown."""
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))


class Journal:
    """Only the holder of the run's lock may add to it."""

    def __init__(self, folder: Path | None, earlier: Path | None = None) -> None:
        """With no folder it lives in memory. What `earlier` paid for is copied here at no cost."""
        self.path = folder and folder / NAME
        self._earlier = Journal(earlier) if earlier else None
        if self._earlier:
            self._earlier._take(Entry(kind="retry"))
        self.entries: list[Entry] = []
        self.usage = Usage()
        self.usage_of: defaultdict[str, Usage] = defaultdict(Usage)
        self._known: dict[str, Entry] = {}
        self._unusable: list[str] = []
        content = self.path.read_bytes() if self.path and self.path.exists() else b""
        self._torn = bool(content) and not content.endswith(b"\n")
        for line in content.split(b"\n"):
            try:
                self._take(Entry.model_validate_json(line))
            except ValidationError:
                # A kill or a full disk leaves half a line. That step is simply done again.
                continue

    def get(self, key: str) -> Entry | None:
        if key not in self._known and self._earlier and (entry := self._earlier.get(key)):
            self.add(Entry(**entry.model_dump(exclude={"usage", "charged", "at"})))
        return self._known.get(key)

    def add(self, entry: Entry) -> None:
        if self.path is None:
            self._take(entry)
            return
        line = b"\n" * self._torn + entry.model_dump_json(exclude_defaults=True).encode() + b"\n"
        self._torn = True
        # Closing the file each time is what makes a network file system pass the line on.
        with open(self.path, "ab", opener=partial(os.open, mode=0o600)) as file:
            file.write(line)
        self._torn = False
        self._take(entry)

    def retry_failures(self) -> None:
        """Let each role that failed on its answers be asked again, from its last good step."""
        if self._unusable:
            self.add(Entry(kind="retry"))

    def _take(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.kind in ("call", "tool", "failure"):
            self.usage += entry.usage
            self.usage_of[entry.play] += entry.usage
        if entry.key:
            self._known[entry.key] = entry
        self._unusable += entry.unusable
        if entry.kind == "retry":
            for key in self._unusable:
                self._known.pop(key, None)
            self._unusable = []
