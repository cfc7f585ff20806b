"""How the resolver and the judge are shown the rollouts: under letters, in about 2 KB each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sverka.checks.inspection import inspect
from sverka.checks.rollouts import claims_by_rollout, declines, text_of
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import indented, marked_text
from sverka.evidence.numbers import numbers_at
from sverka.protocols.verify.digest import digests
from sverka.protocols.verify.lineup import Lineup
from sverka.records.dispute import Dispute
from sverka.records.errors import UsageError
from sverka.records.finding import Finding
from sverka.records.result import Standing

EXCERPT, OF_A_REFUSAL, PAGE = 2_000, 300, 12_000
"""In characters: a candidate in a brief, one that declines to answer, and one tool result."""
ALL_EXCERPTS = 12_000
"""With many candidates, the longest are cut further until together they fit in this."""
FOLDED = 40
"""Of a passage that an earlier candidate has too, so many characters are shown."""
MOST_CANDIDATES, CONTEXT_TOKENS_A_CANDIDATE = 20, 2_000
MOST_FAULTS = 3
SAME_ROWS = "(rows as in"


@dataclass(frozen=True, slots=True)
class Contest:
    """The rollouts of a case, with all that code knows of them."""

    case: Case
    lineup: Lineup
    ranking: list[Standing]
    disputes: list[Dispute]

    @property
    def ranked(self) -> list[Rollout]:
        """One of each set of identical rollouts, best first."""
        places = {standing.rollout: n for n, standing in enumerate(self.ranking)}
        return sorted(self.lineup.candidates, key=lambda rollout: places[rollout.name])

    def letter(self, rollout: Rollout) -> str:
        return self.lineup.letters[rollout.name]

    def faults(self, rollout: Rollout) -> list[Finding]:
        """What code alone holds against a rollout."""
        return self.case.once(_faults)[rollout.name]

    def shortlist(self, context_tokens: int) -> list[Rollout]:
        """Those that a role has room for. One with a position of its own goes before a repeat."""
        taken: set[tuple[str, str | None]] = set()
        new: list[Rollout] = []
        repeats: list[Rollout] = []
        for rollout in self.ranked:
            own = {
                (dispute.id, position.value)
                for dispute in self.disputes
                for position in dispute.positions
                if rollout.name in position.rollouts
            }
            (repeats if new and own <= taken else new).append(rollout)
            taken |= own
        most = min(MOST_CANDIDATES, context_tokens // CONTEXT_TOKENS_A_CANDIDATE)
        return [*new, *repeats][: max(most, 2)]

    def show(self, rollouts: Sequence[Rollout]) -> str:
        """These candidates, in the order of their letters."""
        blocks, seen = [], dict[str, str]()
        logs = digests(self.case.task, {self.letter(r): r.log for r in rollouts if r.log})
        sizes = [OF_A_REFUSAL if declines(r) else len(text_of(r)) for r in rollouts]
        room = EXCERPT
        while room > OF_A_REFUSAL and sum(min(size, room) for size in sizes) > ALL_EXCERPTS:
            room -= 100
        for rollout in (r for r in self.lineup.candidates if r in rollouts):
            blocks.append(f"## Candidate {self.letter(rollout)}")
            blocks.append(self.excerpt(rollout, seen, room))
            if digest := logs.get(self.letter(rollout)):
                blocks.append(f"Its log:\n{digest}")
            faults = dict.fromkeys(f"{f.locator} {f.reason}".strip() for f in self.faults(rollout))
            for words in list(faults)[:MOST_FAULTS]:
                blocks.append(f"! Code found: {self.lineup.neutral(' '.join(words.split()))[:300]}")
        return "\n".join(blocks)

    def excerpt(self, rollout: Rollout, seen: dict[str, str], room: int) -> str:
        """One candidate in `room` characters: all of it, or its ends and what is in dispute.

        `seen` has the passages shown so far, each with the letter of its candidate. A row that is
        there already, and is not in dispute, is only referred to.
        """
        places = _places(rollout)
        disputed = [
            (mention.file, mention.passage)
            for dispute in self.disputes
            for position in dispute.positions
            for mention in position.mentions
            if mention.rollout == rollout.name
        ]
        order = {key: n for n, key in enumerate(dict.fromkeys(disputed))}

        ranks = [order.get((place.document.name, place.index), len(order)) for place in places]
        room = min(room, OF_A_REFUSAL) if declines(rollout) else room
        texts: dict[int, str] = {}
        for at in sorted(range(len(places)), key=lambda n: (0 < n < len(places) - 1, ranks[n])):
            if (key := _row_key(places[at])) in seen and ranks[at] == len(order):
                texts[at] = f"{SAME_ROWS} {seen[key]})"
                continue
            text = _text(places[at])
            if text in seen and len(text) > 2 * FOLDED:
                text = f"{text[:FOLDED]}… (as in {seen[text]})"
            if len(text) > room > 2 * FOLDED:
                text = f"{text[: room // 3]} … {text[-room // 3 :]}"
            if len(text) <= room:
                texts[at], room = text, room - len(text)
        for at, text in texts.items():
            for key in filter(None, (text, _row_key(places[at]))):
                seen.setdefault(key, self.letter(rollout))
        return "\n".join(_laid_out(places, texts)) or "(nothing that could be read)"

    async def candidate(self, letter: str, page: int = 1) -> str:
        """Read all of a candidate that is shown in part."""
        rollout = self.named(letter, self.lineup.candidates)
        if rollout is None:
            raise UsageError(f"There is no candidate {letter}. Take a letter from the brief.")
        places = _places(rollout)
        text = "\n".join(_laid_out(places, dict(enumerate(map(_text, places)))))
        more = f"\n… page {page + 1} has more" * (len(text) > page * PAGE)
        return text[max(page - 1, 0) * PAGE : page * PAGE] + more

    def named(self, letter: str, among: Iterable[Rollout]) -> Rollout | None:
        names = self.lineup.rollouts(letter)
        return next((rollout for rollout in among if rollout.name in names), None)


def is_cut(shown: str) -> bool:
    """Whether some candidate is shown in part."""
    return "\n  …" in shown or " … " in shown


def _faults(case: Case) -> dict[str, list[Finding]]:
    claims = case.once(claims_by_rollout)
    return {
        r.name: [f for f in inspect(case, r, claims[r.name]) if f.is_fault] for r in case.rollouts
    }


def _places(rollout: Rollout) -> list[Place]:
    places = Corpus(rollout.documents).places()
    return [p for p in places if p.passage.text and p.passage.kind not in ("metadata", "margin")]


def _row_key(place: Place) -> str:
    """A row of figures, without spaces and currency signs. Empty for anything else."""
    text = place.passage.text
    is_row = place.passage.kind == "row" and any(n.kind == "amount" for n in numbers_at(place))
    return re.sub(r"[^\w|.,%()−-]", "", text) if is_row else ""


def _text(place: Place) -> str:
    return indented(marked_text(place))


def _laid_out(places: list[Place], texts: dict[int, str]) -> Iterator[str]:
    """Passages under their file and sheet. They are indented, so none can pass for a heading."""
    has_files = len({id(place.document) for place in places}) > 1
    part, last = "", -1
    for at in sorted(texts):
        document, passage = places[at].document, places[at].passage
        own = [document.name * has_files, passage.section * (document.format == "workbook")]
        if " ".join(own).strip() != part:
            yield indented(f"({(part := ' '.join(own).strip())})")
        yield from ["  …"] * (at > last + 1)
        if not (texts[at].startswith(SAME_ROWS) and texts[at] == texts.get(at - 1)):
            yield f"  {texts[at]}"
        last = at
    yield from ["  …"] * (last < len(places) - 1)
