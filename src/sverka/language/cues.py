"""The words by which a text signals what a figure is, in English, German, Russian and Chinese."""

import re
from functools import cache, lru_cache

from sverka.language.units import EDGE, LETTER, WORD_END

# Each alternative matches at the start of a word. A final `!` asks for the end of the word too.
_CUES = {
    # What kind of figure it is.
    "total": "^(?:all|alle|все) \\w+$|totals?!|subtotal|sum!|overall|combined|altogether|in all!"
    "|whole!|full[ -]year|gesamt|insgesamt|\\w*summe|итог|всего|общ(?:ая|ий|ее|ие|ей|его|ую)!"
    "|суммарн|[合总總小共][计計]|[总總][额額数數]",
    "average": "average|avg|mean!|durchschnitt|mittelwert|ø|средн|平均|[月日人]均",
    "share": "share!|mix!|proportion|percent(?:age)? of|of!|margin|rate!|attainment|anteil|quote"
    "|\\w+quote|\\w*marge|дол[яиюе]|от!|выполнен|рентабельн|маржа|[占佔]|比[例重]|率",
    "ratio": "(?<=[^\\W\\d] )/ (?=[^\\W\\d])|ratio|per!|times|each|multiple|cover|turnover|pro!"
    "|je!|verhältnis|\\w*fach|отношени|коэффициент|раза?!|на од|за од|средн|одн?ин|每|倍"
    "|[单單][价價]",
    "change": "chang|differen|varian|gap!|yoy|year[ -]o(?:n|ver)[ -]year|movement|delta|δ"
    "|\\w*änderung|differenz|abweichung|измен|разниц|откл|динамик|год к году|差|[变變][动動化]"
    "|同比|[环環]比|比去",
    "remainder": "headroom|net!|remain|left!|less!|more!|after|saving|over(?:spend|run)|shortfall"
    "|verbleib|netto|перерасход|экономи|оста|после|чист|[剩结結][余餘]|[净淨]",
    "count": "count!|number of|no\\. of|headcount|fte|employees|staff!|units!|qty|quantity|orders!"
    "|stores!|customers!|anzahl|stück|stk|menge|mitarbeite(?:r|nde)!|кол-?во|количеств|числ[оа]!"
    "|численност|шт!|чел!|заказ(?:ы|ов)!|[人店市户戶件笔筆单單台次][数數]|[数數]量",
    "per unit": "per (?:\\w+ )?(?:share|unit|head)|eps!|ratio!|je aktie|на акцию|每股",
    "price": "price|rate!|tariff|unit cost|per!|\\w*preis|\\w*satz!|kurs|цен[аы]|ставк|тариф|курс"
    "|[单單][价價]|[费費汇匯]率",
    "unit price": "per!|rate!|unit (?:price|cost)|pro!|je!|(?:stück|einzel)preis|за!|ставк"
    "|[单單][价價]",
    "plan": "budget|target|plan(?!t)|forecast|ceiling|limit|quota!|goal|soll!|ziel|prognose|бюджет"
    "|план|цел[ьи]!|лимит|прогноз|[预預]算|目[标標]|[计計][划劃畫]",
    "result": "profit|income|earnings|result|ebit|cash flow|margin|gewinn|\\w*ergebnis"
    "|\\w*überschuss|прибыл|результат|利[润潤]|[净淨]利|[损損]益",
    "profit": "profit|(?:net|operating) income|ebit|gewinn|\\w*ergebnis|jahresüberschuss|прибыль"
    "|利[润潤]|毛利",
    "cost": "cost|expense|tax|charge|interest|attributable|kosten|aufw|steuer|расход|затрат|налог"
    "|成本|[费費]用|[税稅]",
    "loss": "loss|deficit|negative|outflow|used|minus|shortfall|\\w*verlust|\\w*fehlbetrag|negativ"
    "|убыт|дефицит|отрицат|отток|минус|[亏虧负負]|[损損]失",
    "amounts": "amounts?!|figures|values|currency|all!|units?!|scale|in (?:thousands|millions)"
    "|beträge|angaben|werte|währung|einheit|сумм|валют|показател|единиц|ед\\. ?изм|данные|金[额額]"
    "|[单單]位|[币幣][别別种種]|[货貨][币幣]",
    "exchange": "exchange|fx!|convert|conversion|\\w*kurs|umrechn|umgerechnet|курс|пересч|[汇匯]率"
    "|折[算合]",
    # How firmly it is stated.
    "about": "about|around|approx|roughly|some!|circa|ca!|close to|rund!|etwa|ungefähr|около"
    "|примерно|порядка|приблизительно|[约約~≈]|左右",
    "bound": "over!|more than|at least|above|nearly|almost|under!|less than|up to|über!|mehr als"
    "|knapp|fast!|gut!|более|свыше|почти|менее|超[过過]?|逾|近",
    "more than": "over!|more than|at least|above|über!|mehr als|gut!|более|свыше|超|逾",
    "proposal": "recommend|suggest|propos|should|could|if!|assum|suppose|for example|e\\.g|typical"
    "|generally|empfehl|vorschlag|sollte|falls!|рекоменд|предлага|если!|например|建[议議]|假[设設]"
    "|例如",
    "baseline": "from!|against|versus|vs!|compared?|than!|previous|prior|earlier|before|last!|ago!"
    "|gegenüber|ggü|von!|nach!|zuvor|против|по сравнению|чем!|ранее|назад|со?!|[较較比由从從]"
    "|上[期季月]",
    "former": "previous|former|earlier|original|old!|instead of|rather than|bisher|früher|statt!"
    "|ursprünglich|прежн|ранее|вместо|первоначальн|原[先来來定为為]|[旧舊]|此前|先前",
    "dismissed": "draft|supersed|replac|outdated|not!|until|propos|unapproved|preliminary|v\\d"
    "|entwurf|vorläufig|nicht!|черновик|предварительн|устаревш|не!|草[稿案]|初稿",
    "of which": "of which|thereof|incl|davon|darunter|в т(?:ом|\\.) ?ч|из них|其中",
    "withdrawn": "no longer (?:appl|valid|in (?:force|effect|use)|stand|current|hold|be used)"
    "|superseded|withdrawn|obsolete|do not use|don['’]t use|disregard|was wrong|(?:previous|old"
    "|former) (?:rate|price|fee)|gilt nicht mehr|nicht mehr (?:gültig|aktuell)|überholt|veraltet"
    "|nicht verwenden|не использу|не действу|не применя|устарел|утратил|прежн[а-я]+ (?:ставк|цен)"
    "|不再(?:[适適使]用|有效)|作[废廢]|[请請]勿",
    "replaces": "replac|amend|revis|correct|instead|supersed|chang|increas|reduc|rais|lower|restat"
    "|shall (?:now )?(?:be|read)|is now|should (?:be|read)|not!|ersetz|geändert|korrig|statt!"
    "|erhöh|gesenkt|замен|измен|исправ|вместо|изложить|увелич|сни[жз]|[改调調][为為整至]|更正"
    "|修[订訂改正]",
    "corrects": "最[终終]|[为為]准|final (?:invoice|bill|figure|amount)|correct|should (?:be|read"
    "|have)|instead of|typo|mistake|error|wrong|korrig|korrektur|richtig|statt!|fehler|исправ"
    "|вместо|ошиб|опечат|правильн|верн[аоы]|更正|[应應][为為是]|有[误誤]",
    "void": "failed|declined|reversed|cancell?ed|void|rejected|duplicate|storn|abgelehnt|dublette"
    "|отмен[её]н|аннулир|сторно|отклон[её]н[аоы]?!|дубл|取消|作[废廢]|重[复複]",
    "repeated": "duplicat|repeat|twice|once!|doppelt|dublette|дубл|повтор|дважды|重[复複]",
    "current": "current|active|in force|agreed|aktuell|gültig|действу|[现現]行",
    "including": "includ|incl!|gross|before|inkl|einschließlich|brutto|включая|с уч[её]том|含",
    "fiscal year": "(?:fiscal|financial|accounting|reporting|budget|tax|school|academic|business"
    "|club|membership|scheme|crop|marketing) year|(?!kalender|vor|halb|früh|folge|neu"
    "|viertel)[a-zäöü]{3,}jahr!|(?:финансов|отч[её]тн|учебн|бюджетн)[а-я]+ год|[财財学學]年"
    "|(?:[会會][计計]|[财財][政务務])年度",
    "ends": "end(?:s|ing|ed|et)?!|closes|заканчива|оканчива|заверша|截至|[结結]束|止",
    "starts": "start|begin|начина|[开開]始|起",
    "adjust": "adjust|convert|translate|restate|pro[ -]?forma|allocat|accru|forecast|estimate"
    "|bereinig|umrechn|prognos|корректир|пересч|прогноз|распредел|[调調]整|折算|[预預][测測]",
    "calendar": "calendar|kalender|календарн|[日公][历曆]|自然年",
    "except": "except|exclud|excl!|without|other than|apart from|besides|rest!|ohne!|außer|übrig"
    "|кроме|без!|остальн|除|不含|其[他余餘]",
    "leave out": "deduct|subtract|reduc|net!|abzieh|abgezogen|minder|вычит|уменьш|扣|exclud|ignor"
    "|omit|not!|never|without|leave|left out|disregard|nicht!|ohne!|ausgeschl|исключ|не!|без!|不"
    "|剔除|排除",
    "cumulative": "to date|ytd|cumul|so far|since|balance|open!|outstanding|owe|unpaid|stock"
    "|backlog|as (?:at|of)|whole|entire|kumul|bisher|seit!|saldo|offen|bestand|с начала|нарастающ"
    "|остат|долж|задолж|累[计計]|[余餘][额額]|截至",
    "until": "until|till!|before|up to|through|prior to|first|bis!|vor!|до!|по!|之前|以前",
    "credit": "returned|возвращ|credit(?: note| memo|$)|refund|returns?!|gutschrift|retoure"
    "|rückgabe|erstattung|возврат|退[款货貨]",
    "largest": "top!|largest|biggest|main!|leading|größt|wichtigst|крупнейш|топ|最大"
    "|前[三五十两兩\\d]",
    "compares": "within|fits|cover|afford|enough|sufficient|meets?!|met!|breach|innerhalb"
    "|im rahmen|reicht|eingehalten|в пределах|укладыва|хватает|выполнен|以[内內]|足[够夠]"
    "|[达達][标標]",
    "opening": "opening|start|beg[aiu]n|brought forward|anfang|eröffnung|нача[лт]|входящ|[期年]初",
    "gross": "gross|brutto|incl(?:\\.|uding)? (?:vat|tax)|inkl|брутто|с ндс|含[税稅]",
    "net": "net!|netto|excl(?:\\.|uding)? (?:vat|tax)|exkl|нетто|без ндс|[不未]含[税稅]",
    "actual": "actual|outturn|ist!|ist-|tatsächlich|факт|[实實][际際]",
    "to date": "ytd|year[ -]to[ -]date|cumul|(?:six|nine|6|9) ?m(?:onths)?!|kumul|нарастающ"
    "|с начала года|9 месяцев|累[计計]",
    "restated": "restated|recast|angepasst|пересчитан|скорректир|重述|[调調]整[后後]",
    "valid from": "valid from|effective|in force from|gültig ab|действует с|дата начала действ"
    "|生效",
    "data": "readme|export|extract|dataset|data!|ledger|files?!|settings|metadata|datei|daten"
    "|auszug|выгрузк|файл|данные|[导導]出|[数數][据據]",
    "instruction": "show!|report (?:all|in)|present|round|should|must|please|state!|bitte"
    "|anzugeben|указыва|следует|просим|[请請]",
    "agreed": "agreed|confirmed|from now|new!|is now|will (?:now )?be|vereinbart|ab sofort"
    "|neue[rn]?!|договорил|согласовал|нов[аыо][а-я]|теперь|[双雙]方同意|[现現][为為]",
    "fee": "fee|charge|rent!|premium|\\w*gebühr|\\w*pauschale|\\w*miete|плат[аыу]!|стоимост|аренд"
    "|[费費]|租金",
    "requested": "request|propos|ask|beantrag|vorgeschlagen|запраш|просим|предлага|申[请請]",
    "the draft": "the (?:draft|proposal|preliminary|proposed|old|earlier|previous)"
    "|de[nms] \\w*entwurf|черновик|草[稿案]|初稿",
    "status": "status|state!|type|kind|art!|typ!|zustand|статус|тип|вид!|операци|[状狀][态態]"
    "|[类類]型",
    "margin": "margin|\\w*marge|маржа|毛利率",
    "week": "week|wk!|woche|kw!|недел|[周週]",
    "named for start": "(?:year|one) in which it (?:begins|starts)|starting year|in dem es beginnt"
    "|году? начала",
    "recurring": "month|annual|year|quarter|week|da(?:y|ily)|term!|p\\.a|monat|j[aä]hr|quartal"
    "|woche|tag|месяц|месяч|год|ежегод|квартал|недел|день|дн[яе]|сут|[月年季周週日天]",
    "effective": "effective|with effect|as (?:of|from)|from!|starting|commenc|beginning|gültig ab"
    "|ab!|mit wirkung|с!|начиная|вступает|[自从從]|生效",
    # What a document says of its own standing.
    "itself": "this!|these figures|status|version|dies(?:e[rs]?)?!|данн[аыо]|настоящ|этот|статус"
    "|верси|本",
    "verb": "is!|are!|was!|were!|has!|have!|had!|will!|shall!|must!|may!|see!|said|ist!|sind!"
    "|wird!|werden!|wurde|muss|был|будет|долж|см!|писал|[须須将將]",
    "draft": "proposal|antrag!|vorschlag|предложение по|заявка на|[申]请书|draft|preliminary"
    "|provisional|tentative|working copy|entwurf|\\w+entwurf|vorläufig|arbeitsstand|черновик"
    "|чернов[а-я]+|предварительн|(?-i:ПРОЕКТ)!|проект(?=\\s*(?:$|[).,;]|договор|бюджет|приказ"
    "|соглашен|отч[её]т|дополн))|草[稿案]|初稿|[暂暫]定|初步",
    "unapproved": "(?:not|never) (?:yet |been )*(?:approved|signed|adopted|agreed|final|executed"
    "|accepted)|unapproved|unsigned|(?:pending|awaiting|subject to|for) (?:\\w+ )?(?:approval"
    "|signature|sign-?off)|proposed|for discussion|(?:nicht|un) ?(?:genehmigt|freigegeben"
    "|unterzeichnet|beschlossen)|zur (?:genehmigung|freigabe)|не ?(?:утвержд|согласован|подписан)"
    "|на (?:согласовани|утверждени)|[未待][经經]?(?:批准|核准|[审審][批核]|[签簽]署|核定)|征求意见",
    "approved": "approved|signed|executed|adopted|audited|genehmigt|freigegeben|unterzeichnet"
    "|testiert|beschlossen|утвержд[её]н|утверждаю|подписан|согласован[аоы]?!|已[经經]?(?:批准|核准"
    "|[审審][批核定]|[签簽]署)|核定",
    "final": "final|definitive|endgültig|endfassung|окончательн|финальн|итоговая верси|定稿"
    "|最[终終]|[终終]稿|正式",
    "superseded": "superseded|replaced by (?=[a-z])|obsolete|outdated|archived|do not use|(?:old"
    "|alt|стар[аыо][а-я])(?: version|\\)?$)|überholt|veraltet|ersetzt durch|nicht mehr gültig"
    "|устарел|утратил[а-я]* силу|архив|не использовать|作[废廢]|[旧舊]版|已被.{0,12}取代",
    "replaced by": "(?:superseded|replaced) by|ersetzt durch|замен[её]н[аоы]? на",
    "retracted": "lapses|expires|repealed|aufgehoben|утрати[а-я]+ силу|[废廢]止|withdr[ae]w|pulled"
    "|retract|rescind|revoked|disregard|ignore|cancell?ed|lapsed|expired|no longer (?:stands|valid"
    "|applies)|is void|obsolete|rejected|turned down|zurückgez|hinfällig|ungültig|storniert"
    "|widerruf|abgelehnt|ignorier|отозв|аннулир|отмен[её]н|отменил|недействител|отклонил"
    "|撤[回销銷]|作[废廢]|失效",
    "accepted": "accept|(?:counter)?signed|approved|went with|chose|use!|stands!|applies|binding"
    "|angenommen|unterzeichnet|unterschrieben|beauftragt|gilt!|приня[лт]|подписа|утверди|действует"
    "|接受|[签簽][署订訂]|[为為]准",
    "conditional": "if!|unless|whether|might|may!|could|would|falls!|wenn!|ob!|если!|如果|若|[?？]",
    "supersedes": "supersedes|replaces|replacing|ersetzt(?! durch)|заменяет|взамен|取代|替代",
    "revised": "revised|restated|corrected|updated|korrigiert|überarbeitet|aktualisiert|исправленн"
    "|уточн[её]нн|обновл[её]нн|修[订訂正]版|更新版",
    "copy": "new!|neu!|нов[аыо][а-я]!|copy!|version!|status!|kopie!|fassung!|копия!|верси|版",
    "amendment": "amendment|addendum|variation|side letter|change order|correction|errat|nachtrag"
    "|änderungsvereinbarung|zusatzvereinbarung|korrektur|berichtigung|доп(?:\\."
    "|олнительное)? ?соглашени|поправк|исправлени|уточнени|[补補]充[协協][议議]|[变變]更|更正",
    # Which way it moved, over time or against a plan.
    "rise": "up!|rose|ris(?:e|es|en|ing)!|gr[eo]w|increas|gain|climb|added|stieg|gestiegen|anstieg"
    "|wuchs|\\w*wachstum|zuwachs|erhöh|(?:при)?рост|вырос|увелич|повы[сш]|增|成[长長]|上[升涨漲]"
    "|提[高升]",
    "fall": "down!|fell|fall|declin|decreas|drop|shr[aiu]nk|reduc|sank|gesunken|rückgang|zurück!"
    "|verringer|сни[жз]|упал|паден|сократ|сокращ|уменьш|[减減降跌]|衰退|下滑",
    "above": "above|over!|ahead|exceed|beat|higher|über!|выше|больше|превы[сш]|сверх|高[于於出]"
    "|超[出过過]",
    "below": "below|under!|behind|short!|miss(?:ed)?!|lower|unter!|ниже|меньше|低[于於]",
}
_OPPOSITES = (
    "up down, rose fell, grew fell, increased decreased, increase decrease, growth decline, "
    "rise fall, above below, over under, higher lower, stieg sank, stiegen sanken, "
    "gestiegen gesunken, anstieg rückgang, über unter, рост снижение, вырос снизился, "
    "выросла снизилась, выросло снизилось, выросли снизились, увеличилась уменьшилась, "
    "увеличились уменьшились, выше ниже, больше меньше, 增长 下降, 成長 衰退, 增加 减少, "
    "上升 下降, 高于 低于, 高於 低於"
)

_ENDS_WORD = re.compile(r"(?<!\(\?)(?<!\(\?<)!")


@cache
def cue(name: str) -> re.Pattern[str]:
    """The pattern of one kind of cue. Chinese words may start anywhere."""
    words = _ENDS_WORD.sub(WORD_END, _CUES[name])
    return re.compile(f"{EDGE}(?:{words})", re.IGNORECASE)


@cache
def _in_lower_case(name: str) -> re.Pattern[str]:
    """Several times as quick as a pattern that ignores case, and most texts fail it."""
    words = re.sub(r"(?<!\\)\w", lambda letter: letter[0].lower(), _CUES[name])
    return re.compile(f"{EDGE}(?:{_ENDS_WORD.sub(WORD_END, words)})")


@lru_cache(maxsize=1 << 15)
def says(name: str, text: str) -> re.Match[str] | None:
    """The first cue of this kind in the text."""
    text = text.replace("_", " ")
    return cue(name).search(text) if _in_lower_case(name).search(text.lower()) else None


@lru_cache(maxsize=1 << 14)
def without(names: tuple[str, ...], text: str) -> str:
    """The text without the words that are cues of these kinds."""
    for name in names:
        text = re.sub(f"(?:{cue(name).pattern})[{LETTER}]*", " ", text, flags=re.IGNORECASE)
    return text


def opposite(text: str, start: int) -> tuple[str, str] | None:
    """The word of direction that starts here, and its opposite in the same form."""
    for pair in _OPPOSITES.split(", "):
        first, second = pair.split()
        for word, other in ((first, second), (second, first)):
            whole = word + (WORD_END if word < "\u3000" else "")
            if found := re.match(whole, text[start : start + 20], re.IGNORECASE):
                return found[0], other.capitalize() if found[0].istitle() else other
    return None
