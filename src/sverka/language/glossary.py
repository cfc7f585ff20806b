"""Words that labels use for one thing, and words that say nothing about what a figure is."""

SYNONYMS = (
    "revenue sales turnover umsatz erlöse выручка продажи реализация 营收 營收 收入 销售 銷售",
    "cost expense spend spending kosten aufwand ausgaben расходы затраты 成本 费用 費用 支出",
    "profit earnings income gewinn ergebnis прибыль 利润 利潤",
    "total overall sum gesamt summe insgesamt итого всего общая 合计 合計 总计 總計",
    "budget plan target ziel soll бюджет план цель 预算 預算 目标 目標",
    "fee charge gebühr комиссия плата",
    "price preis цена 价格 價格 单价 單價",
    "employees staff headcount personnel mitarbeiter personal сотрудники персонал 员工 員工",
    "orders aufträge bestellungen заказы 订单 訂單",
    "customers clients kunden клиенты 客户 客戶",
    "inventory stock vorräte bestand запасы 库存 庫存",
    "receivables debtors forderungen дебиторская 应收 應收",
    "amount value betrag wert сумма 金额 金額",
    "cap limit ceiling maximum obergrenze лимит предел 上限",
)

# The usual measures of accounts, and the lines that each is worked out from.
MEASURES = {
    r"margin|marge|rendite|rentabilit|маржа|рентабельн|利率|利[润潤]率": "revenue profit gross",
    r"equity ratio|eigenkapitalquote|автономии": "equity total assets eigenkapital bilanzsumme "
    "капитал баланс",
    r"net debt|leverage|verschuldung|чист\w+ долг|[净淨][负負]债": "debt borrowings loans cash "
    "bankverbindlichkeiten finanzverbindlichkeiten darlehen liquide kasse bankguthaben ebitda "
    "кредиты займы денежные средства 借款 现金",
    r"ebitda": "operating income depreciation amortization ebit betriebsergebnis abschreibungen "
    "амортизация",
    r"(?:current|quick) ratio|working capital|liquidit|ликвидност|流[动動]比率": "total current "
    "assets liabilities umlaufvermögen kurzfristige verbindlichkeiten оборотные активы "
    "краткосрочные обязательства",
    r"free cash|fcf": "net cash operating activities capital expenditures purchases property",
    r"return on|\bro[aei]\b": "net income total assets equity jahresüberschuss eigenkapital",
    r"debt[ -]to|d/e": "total debt liabilities assets equity",
    r"\bd[sip]o\b|days (?:sales|payable|inventory)|inventory turn|laufzeit|оборачиваем": "revenue "
    "cost receivables payable inventory",
    r"tax rate|steuerquote": "income before taxes provision expense",
    r"cover(?:age)? ratio|interest cover|zinsdeckung": "operating income ebit ebitda interest "
    "expense zinsaufwand",
}

NEUTRAL = """
    answer approximately roughly amounted totalled totaled came come brought reached stood stands
    earned reported recorded generated delivered posted year now currently equal equals respectively
    antwort betrug beträgt betragen lag liegt lagen belief beläuft erreichte erzielte rund etwa jahr
    ответ составил составила составило составили составляет достиг достигла равна равен около
    примерно год года году г
    答案 达到 達到 年度 达 達 约 約 共
"""
