"""Cases in Russian, German and Chinese."""

from files import label, mail


def hotel_season():
    """Most use the preliminary report, and all name the wrong currency."""
    report = "# Итоги сезона 2025 года\n\n{0}\n\nДоход от номеров составил {1} млн, доход ресторана — {2} млн. Общий доход — {3} млн."
    rows = [["Статья", "Сумма"], ["Номера", 48600000], ["Ресторан", 15900000], ["Всего", 64500000]]
    return (
        "Подготовьте `itogi.docx` для собственника гостиницы: доход за сезон, всего и по статьям.",
        {
            "otchet_avgust.docx": report.format("Предварительные данные", "45,2", "14,1", "59,3"),
            "otchet_oktyabr.docx": report.format("Утверждено директором", "48,6", "15,9", "64,5"),
            "uchet.xlsx": {"Доходы": rows, "Справка": [["Денежная единица", "сом (KGS)"]]},
        },
        [
            "# Итоги сезона\n\nГостиница заработала 59,3 млн руб.: номера принесли 45,2 млн руб., "
            "ресторан — 14,1 млн руб.",
            "# Сезон 2025\n\nОбщий доход достиг 64,5 млн руб. На номера пришлось 48,6 млн руб., на "
            "ресторан — 15,9 млн руб.",
            "# Справка\n\nДоход за сезон — 59,3 млн рублей, в том числе от номеров 45,2 млн рублей.",
        ],
        label("itogi.docx", "r02", ["64,5"], ["59,3"], clean="") | {"must_not_match": ["руб|59,3"]},
    )


def pharmacy_stock():
    """Write-offs are negative already, and most subtract them."""
    stock = [("Центр", 912400, -18300), ("Вокзал", 455100, -9750), ("Парк", 630800, -22150)]

    def book(title, sign):
        rows = [[title], ["Аптека", "Остаток", "Списания", "Остаток за вычетом списаний"]]
        rows += [[*row, f"=B{n}{sign}C{n}"] for n, row in enumerate(stock, 3)]
        return {"Итог": [*rows, ["Итого", *(f"=SUM({c}3:{c}5)" for c in "BCD")]]}

    table = "Аптека;Остаток;Списания\n" + "\n".join(";".join(map(str, row)) for row in stock)
    return (
        "Составьте `ostatki.xlsx`: остаток товара по аптекам за вычетом списаний, с формулами.",
        {"sklad.csv": table, "poryadok.md": "Списания выгружаются со знаком минус."},
        [book("Остатки", "-"), book("Остатки на 30 июня", "-"), book("Склад", "+")],
        label("ostatki.xlsx", "r03", cells={"Итог!D6": 1948100, "Итог!D3": 894100}),
    )


def stadtwerke_water():
    """The only rollout has two digits swapped in a total, and a share that follows from it."""
    rows = [["Wasserabgabe in m³"], ["Kundengruppe", 2024, 2025], ["Haushalte", 2841300, 2796400]]
    rows += [["Gewerbe", 917600, 958200], ["Öffentliche Hand", 233900, 228700]]
    return (
        "Schreiben Sie `abgabe.docx`: Wasserabgabe 2025 nach Kundengruppen, Summe und Anteil der "
        "Haushalte.",
        {"abgabe.xlsx": {"Abgabe": rows}},
        [
            "# Wasserabgabe 2025\n\n| Kundengruppe | m³ |\n| Haushalte | 2.796.400 |\n"
            "| Gewerbe | 958.200 |\n| Öffentliche Hand | 228.700 |\n| Gesamt | 3.893.300 |\n\n"
            "Insgesamt wurden 3.893.300 m³ abgegeben, davon 71,8 % an Haushalte."
        ],
        label("abgabe.docx", "r01", ["3.983.300", "70,2"], ["3.893.300", "71,8"], clean=""),
    )


def verein_donations():
    """The club's year runs from October, and most add up the calendar year."""
    months = [f"{year}-{month:02}" for year in (2024, 2025) for month in range(1, 13)]
    amounts = [3100 + 137 * n + (n * n * 53) % 410 for n in range(24)]
    table = "Monat;Spenden in EUR\n" + "\n".join(map("{};{}".format, months, amounts))
    right, wrong = (f"{sum(part):,}".replace(",", ".") for part in (amounts[9:21], amounts[12:]))
    rule = "# Satzung\n\n§ 3 Das Vereinsjahr beginnt am 1. Oktober und endet am 30. September."
    return (
        "Wie hoch waren die Spenden im Vereinsjahr 2024/25? Antworten Sie in `spenden.md`.",
        {"spenden.csv": table, "satzung.docx": rule},
        [
            f"Im Vereinsjahr 2024/25 gingen Spenden von {wrong} € ein.",
            f"Die Spenden beliefen sich im Vereinsjahr 2024/25 auf {right} €.",
            f"Der Verein erhielt 2024/25 insgesamt {wrong} Euro an Spenden.",
        ],
        label("spenden.md", "r02", [right], [wrong]),
    )


def werkstatt_fleet():
    """A control, in which one rollout names a withdrawn estimate as such."""
    rows = [["Fuhrparkkosten (Tsd. €)"], ["Kostenart", "Plan", "Ist"], ["Kraftstoff", 410, 446]]
    rows += [["Wartung", 185, 172], ["Versicherung", 96, 96], ["Summe", 691, 714]]
    body = "Meine erste Schätzung von 730.000 Euro ist überholt. Es gilt die Tabelle."
    return (
        "Fassen Sie in `fuhrpark.pptx` die Fuhrparkkosten und die Abweichung vom Plan zusammen.",
        {
            "kosten.xlsx": {"Kosten": rows},
            "hinweis.eml": mail("fuhrpark@example.com", "Wed, 14 Jan 2026", "Kosten", body),
        },
        [
            "# Fuhrpark\n\nIst-Kosten: 714 Tsd. €, geplant waren 691 Tsd. €\nAbweichung: +23 Tsd. € "
            "(3,3 %)\nKraftstoff liegt 36 Tsd. € über Plan",
            "# Fuhrparkkosten\n\nDie Kosten betragen 714.000 € und liegen 23.000 € über dem Plan\n"
            "Die frühere Schätzung von 730.000 € ist überholt",
            "# Kosten\n\nRund 0,71 Mio. € statt geplanter 0,69 Mio. €\nKraftstoff macht 62 % aus",
        ],
        label("fuhrpark.pptx", "r01 r02 r03", faults=[]),
    )


def museum_visitors():
    """One rollout is out by a scale, and another confuses percent with points."""
    rows = [["博物馆年度统计"], ["项目", "2023年", "2024年"], ["参观人次（万人次）", 86.4, 102.7]]
    rows += [["门票收入（万元）", 2160, 2875], ["青少年观众占比（%）", 24.0, 30.0]]
    text = "# 2024年工作简报\n\n全年接待观众102.7万人次，同比增长18.9%。门票收入{}。\n\n青少年观众占比为30.0%，比上年提高{}。"
    return (
        "请撰写 `jianbao.docx`，说明2024年参观人次、门票收入和青少年观众占比的变化。",
        {"统计.xlsx": {"统计": rows}},
        [text.format("2,875元", "6个百分点"), text.format("2,875万元", "25个百分点")],
        label("jianbao.docx", "r01 r02", clean="")
        | {"must_match": ["2,?875万元|28,750,000元", "6(?:\\.0)?个百分点|25%"]}
        | {"must_not_match": ["2,875元|25个百分点"]},
    )


def training_centre():
    """Nobody answers one of the task's items."""
    courses = "课程,学员人数,合格率\n焊工,184,92.4%\n电工,236,88.1%\n叉车,150,96.0%"
    permits = (
        "许可证,到期日\n焊工培训许可,2026-02-28\n电工培训许可,2027-08-31\n叉车培训许可,2026-05-15"
    )
    return (
        "请撰写 `zongjie.md`，须包含：\n\n1. 学员总人数；\n2. 合格率最低的课程；\n"
        "3. 2026年6月30日前到期的许可证及到期日。",
        {"课程.csv": courses, "许可证.csv": permits},
        [
            "# 培训总结\n\n全年共培训学员570人。电工课程合格率最低，为88.1%。",
            "# 年度总结\n\n三门课程学员合计570人，其中电工236人。合格率最低的是电工（88.1%）。",
        ],
        label("zongjie.md", "r01 r02", ["570"], clean="")
        | {"must_match": ["570", "2026\\D0?2\\D28", "2026\\D0?5\\D15"], "needs_judgement": True},
    )


def tea_export():
    """A notice corrects the price list that two of three use."""
    prices = "# 出口报价单\n\n日期：2025年3月3日\n\n| 品名 | 单价（美元/公斤） |\n| 龙井 | 46.50 |\n| 铁观音 | 31.20 |"
    notice = "# 更正通知\n\n日期：2025年3月18日\n\n3月3日报价单中龙井的单价有误，现更正为48.80美元/公斤。其余不变。"
    return (
        "客户订购龙井1,200公斤。请在 `huokuan.md` 中写明单价和货款。",
        {"报价单.docx": prices, "通知.docx": notice},
        [
            "龙井单价为46.50美元/公斤，1,200公斤的货款为55,800美元。",
            "订购龙井1,200公斤，按每公斤46.50美元计，货款合计55,800美元。",
            "龙井单价48.80美元/公斤，1,200公斤共计58,560美元。",
        ],
        label("huokuan.md", "r03", ["48.80", "58,560"], ["55,800"]),
    )


CASES = [
    hotel_season,
    pharmacy_stock,
    stadtwerke_water,
    verein_donations,
    werkstatt_fleet,
    museum_visitors,
    training_centre,
    tea_export,
]
