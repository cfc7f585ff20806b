"""The asker's own files, such as requirements, which say what the question means."""

from sverka.claims.copying import taint
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.places import within
from sverka.language.words import content_words
from sverka.protocols.cited.extracts import is_about
from sverka.protocols.cited.stage import Stage
from sverka.protocols.research.standing import Lane
from sverka.records.document import Document

PREMISE_TOKENS = 2000


async def premises(stage: Stage, lanes: list[Lane], role: str) -> list[Place]:
    """The files that the question names, or else a few files that were given beside the web.

    No critic checks them, so a subject's file and a fallen claim's passage are left out.
    """
    library, tokens = stage.library, await stage.room(role, PREMISE_TOKENS)
    own = [
        document
        for document in library.given
        if document.name not in (TASK, *library.stored)
        and not any(is_about(document, lane.subject) for lane in lanes)
    ]
    asked = set(content_words(stage.question))
    if named := [document for document in own if _title(document) & asked]:
        places = within(Corpus(named).places(), tokens)[0]
    else:
        places, cut = within(Corpus(own).places(), tokens)
        if cut or not (library.sources.uses_web or library.sources.mcp):
            return []
    claims = (claim for lane in lanes for claim in (*lane.claims, *lane.withdrawn))
    fallen = {at for claim in claims if not claim.survives for at in claim.cited}
    return [p for p in places if (p.document.name, p.index) not in fallen and not taint(p)]


def _title(document: Document) -> set[str]:
    return set(content_words(document.path.stem))
