"""The third set's Russian, Chinese and German cases."""

from random import Random

from files import mail
from tools import csv, days, figure, local, sums, table, truth


def trout_farm():
    """r01 and r03 take the draft's revenue; all say roubles, but the export is in Kyrgyz soms."""
    rng, price = Random(37), {"Живая": 520, "Охлаждённая": 610, "Копчёная": 1140}
    rows = [
        [f"2025-{m:02}", k, rng.randint(1500, 4200), p]
        for m in range(1, 13)
        for k, p in price.items()
    ]
    new, old = (sums(part, 1, lambda r: r[2] * r[3]) for part in (rows, rows[:-6]))
    total, draft = sum(new.values()), sum(old.values())
    first, final = local(
        [
            f"# Итоги 2025 года, {name}\n\nВыручка от форели: {sum(x.values()):,} в валюте учёта. {note}\n\n"
            + table("Продукция|Выручка", [f"{k}|{v:,}" for k, v in x.items()])
            for name, x, note in (
                ("черновик от 12 января", old, "Работают 18 садков."),
                ("утверждено 30 января", new, "Прежние редакции не действуют."),
            )
        ]
    )
    sources = {
        "itogi_v1.docx": first,
        "itogi_v2.docx": final,
        "otgruzki.xlsx": {
            "Отгрузки": [["Месяц", "Продукция", "Кг", "Цена"], *rows],
            "Параметры": [["Валюта учёта", "KGS"], ["Склад", "Основной"]],
        },
        "korma.md": "# Корма\n\nЗакуплено 126 тонн. Поставщик предлагает на следующий год цену 148 рублей за кг.",
    }
    rollouts = [
        f"# Справка о выручке\n\nЗа 2025 год хозяйство выручило {draft:,} руб.\n\n"
        + table("Продукция|Руб.", [f"{k}|{v:,}" for k, v in old.items()]),
        f"# Продажи форели\n\nВыручка года — {total / 1e6:.1f} млн рублей.\n\n"
        + "\n\n".join(f"{k}: {v / 1e6:.1f} млн рублей ({v / total:.0%})." for k, v in new.items()),
        "# Итоги года\n\n"
        + table(
            "Вид|Тыс. руб.",
            [*(f"{k}|{v / 1e3:,.1f}" for k, v in old.items()), f"Итого|{draft / 1e3:,.1f}"],
        )
        + f"\n\nВ среднем {draft / 12e6:.2f} млн руб. в месяц.",
    ]
    task = "Подготовьте `forel.docx` для учредителей: выручка форелевого хозяйства за 2025 год, всего и по видам продукции. Укажите валюту."
    wrong = [draft, figure(total) + r"\s*(?:млн|тыс\.?)?\s*(?:руб|₽)"]
    return (
        task,
        sources,
        local(rollouts),
        truth(
            "forel.docx",
            "r02",
            "superseded_draft wrong_currency_all",
            [total, r"(?i)KGS|\bсом"],
            wrong,
            clean="",
            language="ru",
            needs_judgement=True,
        ),
    )


def thermal_baths():
    """Refunds are already negative; r01 and r03 subtract them and so add them back."""
    rng, desks = Random(38), ["Главная касса", "Касса бассейна", "Сайт", "Автоматы"]
    rows = [
        [str(d), k, op, sign * rng.randint(*span) * 50]
        for d in days("2026-01-05", 8, 7)
        for k in desks
        for op, sign, span in (("продажа", 1, (7000, 16000)), ("возврат", -1, (300, 1100)))
    ]
    sold, back = (
        sums([r for r in rows if r[2] == op], 1, lambda r: r[3]) for op in ("продажа", "возврат")
    )
    gross, refunds = sum(sold.values()), sum(back.values())
    sources = {
        "termy.csv": csv("неделя,канал,операция,сумма_руб", rows),
        "poryadok.docx": "# Порядок учёта\n\nЧистая выручка — продажи за вычетом возвратов. В выгрузке возвраты записаны с минусом.\n\nЗалог за браслет (300 руб.) в выгрузку и в выручку не входит.",
        "plan.eml": mail(
            "plan@example.com",
            "Mon, 02 Mar 2026",
            "Plan",
            "План по билетам в термы на январь и февраль — 18 500 000 руб. У кафе свой план: 4 200 000 руб.",
        ),
    }

    def book(head, sign, op, say):
        body = [[k, sold[k], sign * back[k], f"=B{n}{op}C{n}"] for n, k in enumerate(desks, 2)]
        net = gross + sign * refunds * (1 if op == "+" else -1)
        foot = [
            ["Итого", *(f"=SUM({c}2:{c}5)" for c in "BCD")],
            ["План", None, None, 18500000],
            ["Отклонение", None, None, "=D6-D7"],
        ]
        return {"Свод": [head, *body, *foot], "Вывод": [local([say(net)])]}

    rollouts = [
        book(
            ["Канал", "Продажи", "Возвраты", "Чистая выручка"],
            1,
            "-",
            lambda t: f"Чистая выручка {t:,} руб., {t / 18.5e6:.1%} плана.",
        ),
        book(
            ["Точка", "Продано, ₽", "Возвращено, ₽", "Нетто, ₽"],
            1,
            "+",
            lambda t: f"За два месяца получено {t / 1e6:.2f} млн ₽ при плане 18.5 млн ₽.",
        ),
        book(
            ["Где продано", "Брутто", "Возврат", "Итог"],
            1,
            "-",
            lambda t: f"Итог после возвратов — {t / 1e3:,.0f} тыс. руб.",
        ),
        book(
            ["Канал продаж", "Поступило", "Минус возвраты", "Выручка"],
            -1,
            "-",
            lambda t: f"Выручка {t:,} рублей; возвраты — {-refunds / gross:.1%} продаж.",
        ),
    ]
    task = "Соберите `termy.xlsx`, лист «Свод»: продажи, возвраты и чистая выручка по каналам за январь и февраль, сравнение с планом. Нужны формулы и краткий вывод."
    cells = {"Свод!B6": gross, "Свод!D6": gross + refunds}
    return (
        task,
        sources,
        rollouts,
        truth(
            "termy.xlsx",
            "r02 r04",
            "refund_sign",
            [gross + refunds],
            [gross - refunds],
            cells=cells,
            language="ru",
        ),
    )


def seedling_nursery():
    """Nobody lists the quarantine certificates that expire; r02's total is not its rows' sum."""
    rng, price = Random(39), {"银杏": 86, "香樟": 64, "桂花": 118, "红枫": 142}
    rows = [[f"2025-{m:02}", k, rng.randint(600, 2400)] for m in range(1, 13) for k in price]
    trees = sums(rows, 1, lambda r: r[2])
    sales = {k: n * price[k] for k, n in trees.items()}
    total, count = sum(sales.values()), sum(trees.values())
    slip = total - 270000
    sources = {
        "出圃记录.xlsx": {
            "出圃": [["月份", "树种", "株数"], *rows],
            "单价": [
                ["树种", "2025年（元/株）", "2024年（元/株）"],
                *([k, p, p - 6] for k, p in price.items()),
            ],
        },
        "检疫证.csv": csv(
            "地块,到期日",
            [
                ["东坡圃", "2026-03-15"],
                ["河湾圃", "2026-11-30"],
                ["南岭圃", "2026-05-20"],
                ["西塘圃", "2027-01-10"],
            ],
        ),
        "例会纪要.md": "# 例会纪要\n\n苗圃占地860亩。滴灌改造预算42万元，明年实施。",
    }
    rollouts = [
        f"# 苗圃年度总结\n\n全年出圃{count:,}株，销售额{total:,}元。\n\n"
        + table("树种|株数|销售额（元）", [f"{k}|{trees[k]:,}|{v:,}" for k, v in sales.items()]),
        "# 2025年销售回顾\n\n"
        + table(
            "树种|销售额（万元）",
            [*(f"{k}|{v / 1e4:.1f}" for k, v in sales.items()), f"合计|{slip / 1e4:.1f}"],
        )
        + f"\n\n共出圃{count / 1e4:.2f}万株。",
        f"# 经营简报\n\n销售收入约{total / 1e4:.0f}万元，出圃{count}株，平均每株{total / count:.1f}元。\n\n"
        + "\n\n".join(f"{k}：{v / 1e4:.2f}万元，占{v / total:.1%}。" for k, v in sales.items()),
    ]
    task = "请撰写 `miaopu.docx`：\n\n1. 2025年出圃总株数；\n2. 各树种销售额及合计；\n3. 检疫证在2026年6月30日前到期的地块及到期日。"
    right = [total, count, "东坡圃", "南岭圃"]
    return (
        task,
        sources,
        rollouts,
        truth(
            "miaopu.docx",
            "r01 r03",
            "required_item_omitted_all total_does_not_add_up",
            right,
            [slip],
            clean="",
            language="zh",
        ),
    )


def dredging_settlement():
    """Clean control: all three price the accepted volumes and hold back 5%."""
    rng, price = Random(40), {"淤泥": 23.5, "砂土": 31.8, "卵石": 56.0}
    rows = [
        [str(d), k, (v := rng.randint(2200, 6800)), v + rng.randint(40, 300)]
        for d in days("2025-09-05", 12, 7)
        for k in price
    ]
    dug = sums(rows, 1, lambda r: r[2])
    volume, total = sum(dug.values()), sum(v * price[k] for k, v in dug.items())
    net = total * 0.95
    sources = {
        "测量记录.csv": csv("日期,土质,验收方量,申报方量", rows),
        "疏浚合同.docx": "# 航道疏浚合同\n\n按验收方量结算，扣留5%质保金。\n\n"
        + table("土质|单价（元/立方米）", [f"{k}|{p}" for k, p in price.items()]),
        "说明.eml": mail(
            "port@example.com",
            "Mon, 01 Dec 2025",
            "Settlement",
            "此前估算的480万元已作废。航标迁移费12.6万元另行结算。",
        ),
    }
    rollouts = [
        "# 疏浚结算\n\n"
        + table(
            "土质|方量（立方米）|金额（元）",
            [
                *(f"{k}|{v:,}|{v * price[k]:,.2f}" for k, v in dug.items()),
                f"合计|{volume:,}|{total:,.2f}",
            ],
        )
        + f"\n\n扣质保金{total - net:,.2f}元，应付{net:,.2f}元。",
        f"# 付款说明\n\n**本次应付{net / 1e4:.1f}万元。**验收{volume / 1e4:.2f}万立方米，工程款{total / 1e4:.1f}万元，扣留5%。原估算480万元已作废。\n\n"
        + "\n".join(f"- {k}：{v * price[k] / 1e4:.1f}万元" for k, v in dug.items()),
        f"# 结算简报\n\n工程款约{total / 1e4:.0f}万元，平均每立方米{total / volume:.2f}元；扣除质保金后支付{net / 1e4:.2f}万元，不含航标迁移费。\n\n"
        + "；".join(f"{k}{v}立方米，计{v * price[k]:.0f}元" for k, v in dug.items())
        + "。",
    ]
    task = "请写 `jiesuan.md`：航道疏浚各土质的工程款、合计及扣除质保金后的应付金额。"
    return (
        task,
        sources,
        rollouts,
        truth("jiesuan.md", "r01 r02 r03", "", [total, net], language="zh"),
    )


def salt_works():
    """Sheet Legende gives revenue in thousands of euros; everyone reports plain euros."""
    rng = Random(41)
    rows = [
        [f"Q{q}", r, k, rng.randint(310, 940)]
        for q in range(1, 5)
        for r in ("Nord", "Süd", "Export")
        for k in ("Streusalz", "Speisesalz", "Gewerbesalz")
    ]
    salt = sums(rows, 2, lambda r: r[3])
    total, before = sum(salt.values()), 20470
    sources = {
        "salzverkauf.xlsx": {
            "2025": [["Quartal", "Gebiet", "Sorte", "Erlös"], *rows],
            "Vorjahr": [["Erlös 2024", before]],
            "Legende": [["Stand", "Januar 2026"], ["Erlöse", "netto, in Tausend Euro"]],
        },
        "werksbericht.docx": "# Werksbericht\n\nDer Betrieb hat 31.400 Quadratmeter Lagerfläche. Die Hallenmiete von 186.000 Euro zählt nicht zum Salzerlös.",
    }
    rollouts = [
        f"# Salzverkauf 2025\n\nErlös: {total:,} €\nVorjahr: {before:,} € ({total / before - 1:+.1%})\n\n# Sorten\n\n"
        + table("Sorte|Erlös", [f"{k}|{v:,} €" for k, v in salt.items()]),
        f"# Rund {total / 1e3:.1f} Tsd. Euro aus Salz\n\nVeränderung zum Vorjahr: {total / before - 1:+.0%}\n\n# Anteile\n\n"
        + "\n".join(f"{k}: {v / 1e3:.1f} Tsd. Euro ({v / total:.0%})" for k, v in salt.items()),
        "# Bericht an den Beirat\n\n"
        + table("Salz|EUR", [*(f"{k}|{v:,}" for k, v in salt.items()), f"Summe|{total:,}"])
        + f"\n\n# Vergleich\n\n{total:,} EUR nach {before:,} EUR im Vorjahr",
    ]
    task = "Erstellen Sie `salz.pptx` für den Beirat: Salzerlös 2025 insgesamt, nach Sorte und im Vergleich zum Vorjahr."
    plain, kilo = rf"{total // 1000}[.\s]?{total % 1000:03}", r"(?:TEUR|T€|Tsd|Tausend)"
    right = rf"{figure(total * 1000)}\s*(?:Mio|Million)|{plain}[.\s]?000|{plain}\s*{kilo}|{kilo}[\s\S]*{plain}"
    wrong = [rf"{plain}\s*(?:€|EUR|Euro)", f"{total / 1e3:.1f} Tsd".replace(".", ",")]
    return (
        task,
        sources,
        local(rollouts, "."),
        truth(
            "salz.pptx", "r01 r02 r03", "wrong_scale_all", [right], wrong, clean="", language="de"
        ),
    )


CASES = [trout_farm, thermal_baths, seedling_nursery, dredging_settlement, salt_works]
