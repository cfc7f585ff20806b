"""The next edition of a document: the same ties on today's sources, with no model."""

import asyncio

from sverka.claims.keep import TieFile
from sverka.claims.manuscript import BRACES, Manuscript
from sverka.claims.reuse import Reused, carried, find_changes
from sverka.protocols.cited.ending import Ending, conclude
from sverka.protocols.cited.stage import Stage
from sverka.records.finding import Finding
from sverka.records.result import Result

LOST = "It is left out, since a passage that it rests on has changed or is gone."


async def next_edition(stage: Stage, kept: TieFile, wait: int) -> Result:
    """Bring every figure up to date. Sentences whose tests fail now are left for a person."""
    return await conclude(stage, await asyncio.to_thread(_ending, stage, kept), wait)


def _ending(stage: Stage, kept: TieFile) -> Ending:
    sources, old = stage.library.corpus, Manuscript(kept.manuscript)
    texts = carried(kept, (sentence.text for sentence in old.sentences), sources)
    now = dict(zip(old.sentences, texts, strict=True))
    lost = [sentence for sentence, text in now.items() if text is None]
    headers = {sentence.number for sentence in lost}
    composer = stage.composer("writer", final=True)
    composer.is_edition = True
    return Ending(
        composer,
        old.mended({s.number: "" if s.table in headers else t or "" for s, t in now.items()}),
        left_out=[
            Finding(text=BRACES.sub("…", s.text), verdict="unchecked", check="tie", reason=LOST)
            for s in lost
        ],
        kept=kept,
        changed=find_changes(kept, sources, Reused()).changed,
    )
