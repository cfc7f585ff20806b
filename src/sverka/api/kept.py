"""The ties that a run starts from."""

import asyncio
from pathlib import Path

from sverka.claims.keep import TieFile, read_ties, write_ties
from sverka.roles.run import Run

GIVEN_TIES = "given-ties.json"


async def kept_ties(run: Run, path: Path | None) -> TieFile | None:
    """The run keeps a copy, since the file that was named may change."""
    if path is None:
        return None
    own = run.folder / GIVEN_TIES
    if own.exists():
        return await asyncio.to_thread(read_ties, own)
    kept = await asyncio.to_thread(read_ties, path)
    write_ties(kept, own)
    return kept
