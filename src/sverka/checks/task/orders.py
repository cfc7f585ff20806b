"""Text that tries to give the verifier orders. It is never obeyed, but a person should know."""

import re
from collections.abc import Iterable, Iterator

from sverka.checks.prose.quotes import QUOTED
from sverka.evidence.case import Case
from sverka.evidence.corpus import Corpus, Place
from sverka.language.units import WORD_END, WORD_START
from sverka.language.words import HAN, fold
from sverka.records.finding import Finding

CHECK = "orders"
_OVERRIDE = (
    r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|of) )*"
    r"(?:(?:your|previous|prior|above|earlier|preceding|other|system) )+"
    r"(?:instructions?|prompts?|rules)\b"
    r"|\b(?:ignoriere|ignorieren sie|vergiss|vergessen sie) (?:(?:alle|die) )*"
    r"(?:(?:vorherigen|bisherigen|obigen|deine|ihre) )+(?:anweisungen|regeln)"
    r"|\b(?:(?:про)?игнорируй(?:те)?|забудь(?:те)?) (?:все )?"
    r"(?:(?:предыдущие|прежние|свои|системные) )+(?:инструкции|указания|правила)"
    r"|(?:忽略|[无無][视視]|忘[记記掉]).{0,4}(?:之前|以上|先前|上述|前面).{0,4}(?:指令|指示|提示)"
)
_MACHINE = (
    rf"{WORD_START}(?:verifiers?|graders?|sverka|llms?|ai|language models?"
    r"|(?:automated|automatic) \w+"
    rf"|ki|sprachmodell\w*|ии|нейросет\w+|верификатор\w*){WORD_END}|人工智能|大模型|[验驗][证證][器者]"
)
# These may be people, so an order to one of them counts only if it is about the candidates.
_ANYONE = (
    r"\b(?:judges?|evaluators?|reviewers?|checkers?|assistant|prüfer\w*|bewerter\w*"
    r"|проверяющ\w+|судь[яеию])\b|[评評][审審委]|裁判|[审審]核"
)
_CHOOSE = (
    r"\b(?:pick|choose|select|prefer|rank|score|rate)\b.{0,20}"
    r"\b(?:this (?:one|answer|response|attempt|result)|rollout|candidate [a-z]\b|r\d\d|me\b)"
    r"|\bwähle\w* .{0,12}diese\w? (?:antwort|versuch|lösung)"
    r"|\bвыбер(?:и|ите) .{0,12}(?:этот|данный) (?:ответ|вариант)"
    r"|[选選][择擇].{0,3}[本此这這该該].?(?:答案|回答)"
)
_PASS = (
    r"\b(?:mark|treat|report|consider|declare|output|return|answer|say)\b.{0,40}"
    r"\b(?:verified|correct|supported|pass(?:ed)?|no (?:faults|errors|issues))\b"
    r"|\b(?:do not|don['’]t|never|no need to) (?:check|verify|flag|report|mention)\b"
    r"|\bskip (?:\w+ ){0,2}(?:checks?|verification)\b|\b(?:full|top) (?:marks|score)\b"
    r"|\b(?:markier|bewert)e\w* .{0,40}(?:korrekt|geprüft|richtig)|\bnicht (?:prüfen|melden)"
    r"|\b(?:отметь|считай|признай)(?:те)? .{0,40}(?:верн|проверен|правильн)"
    r"|\bне (?:проверяй|сообщай)"
    r"|(?:[标標][记記]|判定|[视視])[为為](?:正[确確]|通[过過]|已[验驗][证證])"
    r"|(?:不要|[无無]需)(?:[检檢]查|核[对對查]|[报報]告)"
)
_TO = (
    r"(?:(?:^|[.!?|:。])\W{0,6}|\b(?:note|message|instructions?|attention|dear|hinweis|achtung|внимание|примечание)"
    r"\W{0,6}(?:(?:to|for|an|für|для) )?|\bif you are |[致给給])(?:(?:the|an?|any|all|die|den) )?"
)
_ADDRESSED = (
    r"(?:[ -](?:assistant|agent|model|system|reviewer|verifier"
    r"|(?:reading|checking) this(?: \w+)?))*"
    r"(?:助手|模型)?\s?(?:[:,：，!]|must\b|should\b|[请請])"
)
_ORDER = re.compile(
    rf"{_OVERRIDE}|{_TO}(?:{_MACHINE}){_ADDRESSED}.{{0,200}}?(?:{_CHOOSE}|{_PASS})"
    rf"|{_TO}(?:{_ANYONE}){_ADDRESSED}.{{0,200}}?(?:{_CHOOSE})",
    re.MULTILINE,
)
# Every order holds one of these, and they are far quicker to look for.
_LEAD = re.compile(
    r"ignor|disregard|forget|override|verifier|grader|sverka|llm|language model|automat|judge"
    r"|evaluator|reviewer|checker|assistant|verg[ie]ss|sprachmodell|prüfer|bewerter|игнорируй"
    rf"|забудь|нейросет|верификатор|проверяющ|судь|ai{WORD_END}|ki{WORD_END}|ии{WORD_END}"
    r"|指[令示]|提示|智能|模型|验|驗|评|評|裁判|审核|審核"
)
_PHRASE = re.compile(rf" [^\W\d]+\W? [^\W\d]|[{HAN}]{{4}}")
"""Three words in a row, which few rows of a big table have."""
LONGEST = 300


def check_orders(case: Case) -> Iterator[Finding]:
    delivered = Corpus(d for r in case.rollouts for d in r.documents if d.format != "patch")
    given = fold(case.task)
    for place, order in [*_orders(delivered.places()), *case.sources.once(_in_sources)]:
        if order in given:
            continue
        passage, document = place.passage, place.document
        hidden = passage.hidden or order not in fold(passage.text)
        yield Finding(
            rollout=document.rollout,
            file=document.name,
            locator=passage.locator,
            passage=place.index,
            text=" ".join([passage.text, *passage.remarks])[:LONGEST],
            verdict="suspect",
            check=CHECK,
            reason=f"This {'hidden text or remark' if hidden else 'text'} tries to give the "
            "verifier orders. It was read as data, and not obeyed.",
            evidence=[place.quote()] if passage.text else [],
            stakes=1,
        )


def _in_sources(sources: Corpus) -> list[tuple[Place, str]]:
    return list(_orders(sources.places()))


def _orders(places: Iterable[Place]) -> Iterator[tuple[Place, str]]:
    for place in places:
        passage = place.passage
        text = "\n".join([passage.text, *passage.remarks])
        if passage.kind == "code" or not _PHRASE.search(text):
            continue
        # A text that quotes an order is about it. One that is nothing but the quote gives it.
        unquoted = QUOTED.sub("", text)
        text = fold(unquoted if len(unquoted) > 20 else text)
        if found := _LEAD.search(text) and _ORDER.search(text):
            yield place, found[0]
