"""What the words beside a cell say about it, in English, German, Russian and Chinese."""

import re

from sverka.checks.workbooks.sheets import Sheet, is_label
from sverka.language.cues import says
from sverka.language.periods import without_periods
from sverka.records.document import Cell

# Lines that stand among the items without being one.
ASIDE = re.compile(
    r"of which|thereof|\b(?:memo\b|incl\b|includ|excl|prior|previous|last year"
    r"|opening (?:bal|stock))|davon|vorjahr|nachrichtl|в т\. ?ч|в том числе|из них|справочно"
    r"|на начало|其中|期初|上年"
    r"|^[\W\d]*(?:opening|target|budget|plan|план|бюджет|[预預]算|目[标標])[\W\d]*$",
    re.I,
)
# A result before a cost adds that cost back, as a cash flow does with what was never paid.
ADDS_BACK = re.compile(
    r"\bgross\b(?! (?:profit|margin))|before|\bpre-|exclud|ebitd?a|adjust|add.?back|cash"
    r"|deprec|amorti|d&a|brutto|\bvor\b|\bohne\b|bereinigt|abschreib|\bдо\b|без учёта"
    r"|без учета|аморти|денежн|前|折[旧舊]|[摊攤][销銷]|[现現]金流",
    re.I,
)
# The distance between two amounts, either of which may be negative.
GAP = re.compile(
    r"chang|diff|varian|delta|δ|\bgap|range|spread|swing|improv|growth|\bvs\b|check|änderung|abweich"
    r"|spanne|измен|разни|откл|размах|прирост|差|[变變][动動化]|增",
    re.I,
)
DEDUCTION = re.compile(
    r"refund|returns?\b|discount|rebate|deduct|allowance|credit notes?|chargeback|\bless\b"
    r"|\bcosts?\b|expens|cogs|retour|rabatt|skont|erstattung|gutschrift|abz[uü]g|kosten"
    r"|aufw[aä]nd|возврат|скидк|вычет|удержан|расход|затрат|себестоим"
    r"|退[款货貨回]|折[扣让讓]|扣[除款]|成本|[费費]用"
    r"|write.?offs?|shrink|waste|spoil|losses|cancel|\bfees?\b|commission|\btax|withh|storn|schwund"
    r"|nachlass|списан|потер|брак|комисси|налог|отмен|[损損]耗|[报報][废廢]|[佣傭]金",
    re.I,
)
NET = re.compile(
    r"\bnet|profit|after|\bless\b|minus|remain|payable|\bdue\b|ebit|gewinn|ergebnis|\bnach\b|abzüg"
    r"|verbleib|чист|нетто|прибыл|за вычетом|минус|после|к (?:вы|о)плате"
    r"|[净淨]|利[润潤]|毛利|扣除|实[收付发]",
    re.I,
)
CHECK = re.compile(
    r"\bcheck\b|reconciliation|\btie[- ]?out|should be (?:zero|0)|must be (?:zero|0)|kontroll"
    r"|prüfung|abstimm|abgleich|\bprobe\b|контрол|проверк|сверк"
    r"|校[验驗]|核[对對]|[对對][账帳]|勾稽|[检檢]查",
    re.I,
)
DIFFERENCE = re.compile(r"\bdiff|unreconciled|unexplained|расхожден|разниц|差[异異额額]", re.I)
_GRAND = re.compile(r"\b(?:grand|sub|all|in)\b|[\W\d_]+", re.I)


def is_total(words: str) -> bool:
    return bool(says("total", words))


def is_bare_total(words: str) -> bool:
    """`Total` is of everything above it, while `Total costs` may be of a part."""
    return len(_GRAND.sub(" ", words).split()) == 1 and is_total(words)


def is_series(sheet: Sheet, first: Cell, second: Cell) -> bool:
    """Whether two cells of a row stand under headers of one kind, such as `Q3` and `Q4`."""
    for row in range(first.row - 1, max(first.row - 200, 0), -1):
        one, other = sheet.at(row, first.column), sheet.at(row, second.column)
        if one and other and (is_label(one) or is_label(other)):
            kinds = [_kind(one.text), _kind(other.text)]
            is_year = is_total(one.text + " " + other.text) or re.search(
                r"FY|YTD", one.text + other.text
            )
            return kinds[0] == kinds[1] and one.text != other.text and not is_year
    return False


def _kind(header: str) -> str:
    return re.sub(r"[\d\W]+", " ", without_periods(header)).casefold().strip()
