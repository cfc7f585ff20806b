"""Words in quotation marks must stand in a source."""

import re
from collections.abc import Iterator

from sverka.checks.prose.lookup import cite_sentence, find_phrase, not_found, source_languages
from sverka.checks.prose.statements import Statement, all_statements
from sverka.evidence.case import Case
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.search import search
from sverka.language.words import content_words, tokens
from sverka.records.finding import Finding

CHECK = "quote"
QUOTED = re.compile(r'"([^"\n]+)"|“([^“”]+)”|«([^«»]+)»|„([^„“”]+)[“”]|「([^「」]+)」')
_LEFT_OUT = re.compile(r"\.\.\.|…|\[[^\]]*\]")
_ATTRIBUTION = re.compile(
    r"\b(?:said|says?|stat(?:es?|ed|ing)|wr[io]tes?|reads?|told|not(?:es|ed)|according to|quot"
    r"|sagte?|schr(?:ieb|eibt)|laut\b|heißt es|сказа|заяви|говор|пиш[еу]т|написа|согласно|указа)"
    r"|表示|指出|[说說]|[写寫]道|[称稱]",
    re.IGNORECASE,
)
# Shorter runs in quotation marks are as often terms, titles or irony.
SHORTEST_QUOTE = 4
SHORTEST_UNATTRIBUTED = 8


def check_quotes(case: Case) -> Iterator[Finding]:
    task = set(content_words(case.task))
    for statement in all_statements(case):
        for match in QUOTED.finditer(statement.text):
            span = match.span(match.lastindex or 0)
            words = tokens(statement.text[slice(*span)])
            length = len(words) // 2 if statement.language == "zh" else len(words)
            content = content_words(statement.text[slice(*span)])
            repeats_task = 2 * sum(word in task for word in content) > len(content)
            if length < SHORTEST_QUOTE or repeats_task:
                continue
            attributed = _ATTRIBUTION.search(statement.text.replace(match[0], " "))
            if finding := _judge(case, statement, span, bool(attributed), length):
                yield finding


def _judge(
    case: Case,
    statement: Statement,
    span: tuple[int, int],
    attributed: bool,
    length: int,
) -> Finding | None:
    quoted = statement.text[slice(*span)]
    parts = [part for part in _LEFT_OUT.split(quoted) if content_words(part)]
    places = [_find(case.sources, part) for part in parts]
    found = [
        cite_sentence(place, content_words(part))
        for place, part in zip(places, parts, strict=True)
        if place
    ]
    if parts and len(found) == len(parts):
        reason = f"The quoted words stand in {found[0].file}, {found[0].locator}."
        return statement.finding(CHECK, "supported", reason, span=span, evidence=found)
    if not parts or not (attributed or length >= SHORTEST_UNATTRIBUTED):
        return None
    languages = case.sources.once(source_languages)
    if languages and statement.language not in languages:
        reason = "The sources are in another language, so the quote may be a translation."
        return statement.finding(CHECK, "unchecked", reason, span=span, stakes=0.3)
    finding = not_found(case, statement, CHECK, span, "quote")
    for place in search(case.sources, quoted, limit=1):
        nearest = cite_sentence(place, content_words(quoted))
        finding.evidence.append(nearest)
        finding.reason += f" The nearest words are in {nearest.file}, {nearest.locator}."
    return finding


def _find(sources: Corpus, phrase: str) -> Place | None:
    """The passage where a phrase stands, though it may run over a line or page break."""
    if place := find_phrase(sources, phrase):
        return place
    wanted = " ".join(tokens(phrase))
    for place in search(sources, phrase, limit=5):
        around = place.document.passages[max(0, place.index - 3) : place.index + 4]
        if wanted in " ".join(tokens(" ".join(passage.text for passage in around))):
            return place
    return None
