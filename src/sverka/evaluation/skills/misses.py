"""A run that went wrong, as the teacher is shown it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sverka.documents.listing import File
from sverka.documents.reader import read_many
from sverka.evaluation.skills.fitting import fit_lines
from sverka.evaluation.skills.leaks import Secrets
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.places import best_places, within
from sverka.records.document import Document
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.prompts import render

# Shares of the room for one miss.
SOURCES, DELIVERED, FINDINGS, FEEDBACK = 0.4, 0.25, 0.15, 0.15


@dataclass(frozen=True, slots=True)
class Miss:
    result: Result
    feedback: list[str]
    documents: list[Document]

    @classmethod
    def of(cls, result: Result, feedback: list[str]) -> "Miss":
        """The run's files are read again, since a leak can only be found by comparing with them."""
        files = [File(Path(i.path), Path(i.path).name, i.rollout) for i in result.inputs]
        read = zip(read_many(files), result.inputs, strict=True)
        documents = [replace(document, name=given.file) for document, given in read]
        if gone := [document.path for document in documents if not document.path.exists()]:
            raise UsageError(f"{gone[0]} is gone. Put the run's files back, to learn from them.")
        return cls(result, feedback, documents)

    def shown(self, tokens: int) -> str:
        result = self.result
        sources = Corpus(d for d in self.documents if not d.rollout)
        base = [d for d in self.documents if d.rollout and d.rollout == result.base]
        picked, _ = within(
            (Place(d, n) for d in base for n in range(len(d.passages))), int(tokens * DELIVERED)
        )
        own = [f for f in result.findings if f.rollout in ("", result.base)]
        findings = [
            f"- {f.verdict}, by {f.role or 'code'}: {f.text} ({f.reason})"
            for f in sorted(own, key=lambda f: (f.by == "code", not f.is_fault, -f.stakes))
        ]
        changes = [f"- changed {c.before} to {c.after} ({c.state})" for c in result.changes]
        passages = best_places(
            sources, " ".join([result.task, *self.feedback]), int(tokens * SOURCES)
        )
        return render(
            "sverka.evaluation.skills",
            "miss",
            result=result,
            delivered=show_sources(Corpus(base), picked)
            or fit_lines(result.text.splitlines(), tokens * DELIVERED),
            findings=fit_lines([*changes, *findings], tokens * FINDINGS),
            sources=show_sources(sources, passages),
            feedback=fit_lines(self.feedback, tokens * FEEDBACK),
        )


def secrets_of(misses: Sequence[Miss]) -> Secrets:
    documents = [document for miss in misses for document in miss.documents]
    texts = ["\n".join(passage.text for passage in document.passages) for document in documents]
    texts += [text for miss in misses for text in (miss.result.task, miss.result.text)]
    told = [line for miss in misses for line in miss.feedback]
    return Secrets(texts, (document.name for document in documents), told)
