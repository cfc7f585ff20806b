"""The final text, from surviving claims only, and code's check of it."""

import re
from dataclasses import replace

from sverka.claims.manuscript import BRACES, TAG, Manuscript, Sentence, as_definitions
from sverka.claims.ties import VALUE_VERBS, Ties, cited_passages
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show_sources
from sverka.protocols.cited.authoring import Author, Text
from sverka.protocols.cited.composing import Composed
from sverka.protocols.cited.ending import left_out
from sverka.protocols.cited.stage import Stage
from sverka.protocols.research.standing import Lane, Tested
from sverka.records.finding import Finding
from sverka.roles.role import Role

_CLAIMS = re.compile(r"\{\s*(k\d+(?:[\s,]+(?:k\d+|@\d+))*)\s*\}")


class Survivors:
    """The surviving claims as `k1`, `k2` and so on, and their figures as values named `k1_1`."""

    def __init__(self, stage: Stage, lanes: list[Lane]) -> None:
        self.stage, self.names = stage, Ties()
        self.claims: dict[str, Tested] = {}
        self.shown: dict[str, str] = {}
        for lane in lanes:
            own = Ties(views=dict(lane.names.views))
            own.names = {name: tie.model_copy() for name, tie in lane.names.names.items()}
            # A researcher's own name must not pass for a claim's figure.
            own.apart_from(Ties(views={name: "" for name in own.names if re.match(r"k\d", name)}))
            for claim in (claim for claim in lane.claims if claim.survives):
                self._add(f"k{len(self.claims) + 1}", claim, own)
            self.names.update(own.apart_from(self.names))

    def _add(self, key: str, claim: Tested, names: Ties) -> None:
        self.claims[key], texts = claim, []
        for filled in claim.sentences:
            for piece in filled.rows[0][0]:
                text, name = piece.text, f"{key}_{len(names.names) + 1}"
                if piece.tie and piece.tie.verb in VALUE_VERBS:
                    names.names[name] = piece.tie.model_copy()
                    text = f"{{{name}{f':{piece.decimals}' * (piece.value is not None)} → {text}}}"
                elif piece.tie and piece.tie.verb == "given":
                    text = f"{{given {text}}}"
                texts.append(text)
            texts.append(" ")
        self.shown[key] = "".join(texts).strip()

    def cited_by(self, sentence: Sentence) -> list[str]:
        """The claims that a sentence names, or whose figures it takes."""
        inside = " ".join(BRACES.findall(sentence.text))
        return list(dict.fromkeys(re.findall(r"\b(k\d+)(?:_\d+)?\b", inside)))

    def expanded(self, manuscript: Manuscript) -> Manuscript:
        """With the passages of each claim in place of its name."""

        def passages(found: re.Match[str]) -> str:
            keys = [key for key in re.findall(r"k\d+", found[1]) if key in self.claims]
            places = [place for key in keys for place in self.claims[key].places]
            return self._tag(places, *re.findall(r"@\d+", found[1])) if keys else found[0]

        return Manuscript(_CLAIMS.sub(passages, line) for line in manuscript.lines)

    def fault(self, sentence: Sentence, premises: set[int]) -> str:
        """How a sentence goes beyond the claims, if it does."""
        inside = " ; ".join(BRACES.findall(sentence.text))
        inside += sentence.text * (sentence.kind == "definition")
        cited = set(cited_passages(inside))
        if cited - premises or re.search(r"(?i)\bselect\b|\bgiven\s[^;]*\d{2}", inside):
            return "it may use only the claims and their figures"
        keys = self.cited_by(sentence)
        if unknown := [key for key in keys if key not in self.claims]:
            return f"{unknown[0]} is not a surviving claim"
        # A value that the synthesis named is made of claims' figures, or was refused.
        inside = " ".join(b for b in BRACES.findall(sentence.text) if not TAG.fullmatch(b))
        has_figure = bool(inside) and "@" not in inside and "given" not in inside
        return "it cites no claim" * (
            sentence.kind in ("text", "item") and not (keys or has_figure)
        )

    def with_caveats(self, manuscript: Manuscript, left: set[int]) -> Manuscript:
        """Without the sentences `left` out, and with each caveat after its claim's first use."""
        texts, done = dict.fromkeys(left, ""), set[str]()
        kept = [s for s in manuscript.sentences if not left & {s.number, s.table}]
        ends = {sentence.table: sentence for sentence in kept}
        for sentence in (s for s in kept if s.kind not in ("definition", "heading")):
            after = sentence if sentence.table < 0 else ends[sentence.table]
            for key in (key for key in self.cited_by(sentence) if key not in done):
                done.add(key)
                for caveat in self._caveats(self.claims[key]):
                    joint = " " if after.table < 0 else "\n"
                    texts[after.number] = texts.get(after.number, after.text) + joint + caveat
        texts |= {s.number: "" for s in manuscript.sentences if s.table in left}
        lines = self.expanded(manuscript.mended(texts)).lines
        return Manuscript([*as_definitions(self.names), *lines])

    def as_they_stand(self) -> Manuscript:
        """The claims themselves, for when there is no synthesis to use."""
        lines = []
        for key, claim in self.claims.items():
            heading = f"## {claim.subject}"
            text = re.sub(r" → [^{}]*\}", "}", self.shown[key]).replace("\\", "")
            lines += [heading] * (heading not in lines) + [f"- {text} {{{key}}}"]
        return self.with_caveats(Manuscript(lines), set())

    def _caveats(self, claim: Tested) -> list[str]:
        """Nobody criticises a critic, so its words stand only if code can prove their figures."""
        words, caveats = self.stage.words, []
        for hole, places in claim.holes:
            tag = self._tag([*claim.places, *places])
            caveat = f"{words.caveat}: {' '.join(hole.problem.split())} {tag}"
            if self.stage.composer("critic").compose(Manuscript([caveat])).refused:
                caveat = f"{words.caveat}: {words.see_report}. {tag}"
            caveats.append(caveat)
        return caveats

    def _tag(self, places: list[Place], *more: str) -> str:
        ids = [f"@{self.stage.library.corpus.number(place)}" for place in places]
        return f"{{{' '.join(dict.fromkeys([*ids, *more]))}}}"


async def synthesise(
    stage: Stage, survivors: Survivors, premises: list[Place]
) -> tuple[Manuscript, list[Finding]]:
    """The answer, and a finding for each sentence that code removed from it."""
    sources, composer = stage.library.corpus, stage.composer("synthesis", final=True)
    composer.definitions = as_definitions(survivors.names)
    allowed = set(map(sources.number, premises))

    def compose(manuscript: Manuscript) -> Composed:
        faults = {s.number: survivors.fault(s, allowed) for s in manuscript.sentences}
        composed = composer.compose(survivors.expanded(manuscript), faults=faults)
        return replace(composed, manuscript=manuscript)

    shown = (f"- {k} ({survivors.claims[k].subject}): {t}" for k, t in survivors.shown.items())
    brief = "\n".join([f"Question: {stage.question}", "", *shown])
    if premises:
        brief += f"\n\n# The asker's own files\n\n{show_sources(sources, premises)}"
    author = Author(compose)
    instructions = await stage.instructions("synthesis", tables=False, cited="{k3 k5}")
    role = Role("synthesis", instructions, Text, check=author.check, essential=True, amends=True)
    await stage.play(role, brief)
    refused = author.composed.refused
    if not author.composed.statements:
        return survivors.as_they_stand(), list(map(left_out, refused))
    left = {filled.sentence.number for filled in refused}
    return survivors.with_caveats(author.composed.manuscript, left), list(map(left_out, refused))
