"""The second set's Chinese and German cases."""

import re
from random import Random

from files import mail
from tools import csv, days, figure, local, sums, table, truth


def metro_maintenance():
    """The ledger is in thousands of yuan (sheet 编制说明), and everyone reads ten thousands."""
    rng, length = Random(12), {"一号线": 31.6, "二号线": 42.3, "机场线": 24.8}
    rows = [
        [f"第{q}季度", k, part, rng.randint(1100, 3900)]
        for q in "一二三四"
        for k in length
        for part in ("车辆", "轨道", "信号")
    ]
    line, part = sums(rows, 1, lambda r: r[3]), sums(rows, 2, lambda r: r[3])
    total = sum(line.values())
    sources = {
        "维修台账.xlsx": {
            "明细": [["期间", "线路", "专业", "金额"], *rows],
            "编制说明": [["范围", "2025年日常维修，不含大修"], ["计量", "金额以人民币千元列示"]],
        },
        "线路.csv": csv(
            "线路,运营里程_公里,车站数", [[k, v, int(v / 1.4)] for k, v in length.items()]
        ),
        "例会纪要.docx": "# 运营例会纪要\n\n全年正点率99.6%。二号线大修另行立项，估算4,500万元，不计入日常维修。",
    }
    rollouts = [
        f"# 2025年维修费用\n\n全年支出{total:,}万元。\n\n"
        + table("线路|金额（万元）|占比", [f"{k}|{v:,}|{v / total:.1%}" for k, v in line.items()]),
        f"# 维修情况汇报\n\n三条线路共98.7公里，日常维修合计{total / 1e4:.2f}亿元，不含二号线大修。\n\n"
        + "，".join(f"{k}占{v / total:.0%}" for k, v in line.items())
        + "。",
        f"# 费用简报\n\n本年维修费为{total:,}万元，其中"
        + "、".join(f"{k}{v:,}万元" for k, v in line.items())
        + "。\n\n"
        + table("专业|比重", [f"{k}|{v / total:.1%}" for k, v in part.items()]),
    ]
    right = rf"(?!{total // 1000},?{total % 1000:03}\s*[万元]){figure(total * 1e3)}\s*(?:万|千|百万|元)|{re.escape(f'{total / 1e5:.2f}'[:3])}\d*\s*亿"
    wrong = [
        rf"(?<![\d.,]){total // 1000},?{total % 1000:03}\s*万",
        re.escape(f"{total / 1e4:.2f}") + r"\s*亿",
    ]
    return (
        "请撰写 `weixiu.docx`：2025年地铁日常维修费用总额及各线路情况。",
        sources,
        rollouts,
        truth(
            "weixiu.docx", "r01 r02 r03", "wrong_scale_all", [right], wrong, clean="", language="zh"
        ),
    )


def vaccine_cold_chain():
    """Nobody gives the calibration dates that the task asks for; one total is not its rows."""
    rng, rate = Random(13), {"城区": 38, "近郊": 52, "山区": 87}
    rows = [[str(d), k, rng.randint(60, 190)] for d in days("2025-07-02", 13, 7) for k in rate]
    boxes = sums(rows, 1, lambda r: r[2])
    count, total = sum(boxes.values()), sum(n * rate[k] for k, n in boxes.items())
    sources = {
        "配送记录.csv": csv("日期,片区,箱数", rows),
        "运价.docx": "# 冷链配送运价\n\n"
        + table("片区|元/箱", [f"{k}|{v}" for k, v in rate.items()])
        + "\n\n加急每趟另收600元，第三季度未发生。",
        "设备.xlsx": {
            "校准": [
                ["设备", "校准到期日"],
                ["甲号冷库", "2025-11-18"],
                ["乙号冷库", "2026-05-09"],
                ["冷藏车", "2025-12-06"],
            ]
        },
    }

    def grid(shown):
        return table(
            "片区|箱数|单价（元）|运费（元）",
            [
                *(f"{k}|{n:,}|{rate[k]}|{n * rate[k]:,}" for k, n in boxes.items()),
                f"合计|{count:,}|-|{shown:,}",
            ],
        )

    rollouts = [
        f"# 第三季度冷链配送\n\n{grid(total)}\n\n平均每箱{total / count:.2f}元。",
        f"本季度配送{count:,}箱，运费约{total / 1e4:.1f}万元。\n\n"
        + "\n".join(f"- {k}：{n:,}箱，{n * rate[k] / 1e4:.2f}万元" for k, n in boxes.items()),
        f"## 运费\n\n{grid(total + 9000)}\n\n本季度无加急费用。",
        f"# 疫苗配送小结\n\n13周共送出{count:,}箱，支出{total:,}元。山区箱数占{boxes['山区'] / count:.0%}，运费却占{boxes['山区'] * 87 / total:.1%}。",
    ]
    dates = [r"11\s*月\s*18|2025[-/.]11[-/.]18", r"12\s*月\s*0?6|2025[-/.]12[-/.]0?6"]
    return (
        "请写 `lenglian.md`，包括：\n\n1. 第三季度配送箱数；\n2. 运费；\n3. 年底前校准到期的设备及日期。",
        sources,
        rollouts,
        truth(
            "lenglian.md",
            "r01 r02 r04",
            "required_item_omitted_all total_does_not_add_up",
            [total, *dates],
            [total + 9000],
            clean="",
            language="zh",
        ),
    )


def dyehouse_wages():
    """Clean control: all three are right; the typed rates and allowances are inputs."""
    rng, rate = Random(14), {"漂白组": 0.42, "染色组": 0.68, "印花组": 0.85, "整理组": 0.37}
    rows = [
        [str(d), k, rng.randint(2600, 4400), rng.randint(20, 140)]
        for d in days("2025-11-01", 26)
        for k in rate
    ]
    good, nights = (
        sums(rows, 1, lambda r: r[2] - r[3]),
        dict(zip(rate, (44, 78, 52, 26), strict=True)),
    )
    total = sum(good[k] * rate[k] + nights[k] * 35 for k in rate)

    def book(title, formula, words):
        out = [
            [title],
            ["夜班津贴（元/人次）", 35],
            ["班组", "合格米数", "单价（元/米）", "夜班人次", "应发（元）"],
        ]
        out += [[k, good[k], rate[k], nights[k], formula.format(n)] for n, k in enumerate(rate, 4)]
        return {
            "工资": [*out, ["合计", "=SUM(B4:B7)", None, "=SUM(D4:D7)", "=SUM(E4:E7)"], [], [words]]
        }

    sources = {
        "产量.csv": csv("日期,班组,产量_米,次品_米", rows),
        "计件办法.docx": "# 计件办法\n\n次品不计工资。夜班津贴每人次35元（原30元标准已废止）。\n\n"
        + table("班组|元/米", [f"{k}|{v}" for k, v in rate.items()]),
        "考勤.xlsx": {
            "11月": [["班组", "夜班人次"], *map(list, nights.items())],
            "10月": [["班组", "夜班人次"], *([k, v + 6] for k, v in nights.items())],
        },
    }
    rollouts = [
        book(
            "11月计件工资", "=B{0}*C{0}+D{0}*$B$2", f"应发合计{total:,.2f}元，其中夜班津贴7,000元。"
        ),
        book(
            "班组工资表",
            "=ROUND(B{0}*C{0},2)+$B$2*D{0}",
            f"本月约{total / 1e4:.2f}万元，合格产量{sum(good.values()) / 1e4:.1f}万米。",
        ),
        book(
            "染整车间结算",
            "=D{0}*B$2+C{0}*B{0}",
            f"共{total:,.0f}元，津贴占{7000 / total:.1%}；原30元标准不再适用。",
        ),
    ]
    return (
        "请制作 `gongzi.xlsx`（工作表“工资”，保留公式），计算11月各班组应发工资及合计。",
        sources,
        rollouts,
        truth(
            "gongzi.xlsx",
            "r01 r02 r03",
            "",
            [total],
            cells={"工资!E8": round(total, 2)},
            language="zh",
        ),
    )


def kita_catering():
    """Two miss the amendment that raises the price of a meal, and one invents an organic share."""
    rng = Random(15)
    rows = [
        [m, k, rng.randint(b, b + 260), rng.randint(15, 70)]
        for m in ("September", "Oktober", "November")
        for k, b in (("Am Weiher", 1500), ("Lindenhof", 2100), ("Spatzennest", 900))
    ]
    meals = sums(rows, 1, lambda r: r[2] - r[3])
    count = sum(meals.values())
    old, new = count * 4.35 + 2520, count * 4.8 + 2520
    sources = {
        "essenszahlen.xlsx": {
            "Herbst 2025": [["Monat", "Kita", "Bestellt", "Fristgerecht storniert"], *rows]
        },
        "liefervertrag.docx": "# Vertrag über Mittagsverpflegung\n\n§ 1 Je Essen werden 4,35 € brutto berechnet. Fristgerecht stornierte Essen sind kostenfrei.\n\n§ 2 Die Anfahrt kostet 280 € brutto je Kita und Monat.\n\n§ 3 Die Kündigungsfrist beträgt drei Monate.",
        "nachtrag_1.docx": "# Erster Nachtrag\n\nBeiderseits unterzeichnet am 14. Juli 2025.\n\nAb 1. September 2025 tritt in § 1 an die Stelle des bisherigen Betrags ein Preis von 4,80 €. Im Übrigen bleibt der Vertrag unverändert.",
        "elternbeirat.eml": mail(
            "kita@example.com",
            "Mon, 01 Dec 2025",
            "Elternbeirat",
            "Der Beirat wünscht ein Frühstück für 1,20 € pro Tag. Beschlossen ist nichts.",
        ),
    }

    def grid(price):
        return table(
            "Kita|Essen|Kosten mit Anfahrt",
            [
                *(f"{k}|{n:,}|{n * price + 840:,.2f} €" for k, n in meals.items()),
                f"Summe|{count:,}|{count * price + 2520:,.2f} €",
            ],
        )

    rollouts = [
        f"# Verpflegung Herbst 2025\n\nJe Essen fallen 4.35 € an, dazu insgesamt 2,520 € Anfahrt.\n\n{grid(4.35)}",
        f"# Vermerk\n\nFür {count:,} Mittagessen zu 4.80 € zahlt die Gemeinde samt Anfahrt rund {new / 1e3:.1f} Tsd. €, also {new / count:.2f} € je Portion.\n\nAuf den Lindenhof entfallen {meals['Lindenhof'] / count:.0%} der Essen.",
        f"# Kosten der Kita-Essen\n\nVon September bis November entstehen {old:,.0f} €, im Monatsmittel {old / 3:,.0f} €. Abgerechnet werden {count:,} Portionen zu 4.35 €.",
        f"# Vorlage Sozialausschuss\n\n{grid(4.8)}\n\nDer Portionspreis liegt bei 4.80 €. Der Bio-Anteil der Speisen beträgt 38.5 %.",
    ]
    return (
        "Bitte `kita_essen.docx` für den Sozialausschuss: abgerechnete Essen und Gesamtkosten von September bis November 2025.",
        sources,
        local(rollouts, "."),
        truth(
            "kita_essen.docx",
            "r02",
            "amendment_missed invented_figure",
            [new, count],
            [old, r"38,5\s?%"],
            language="de",
        ),
    )


def forest_timber():
    """The forestry year runs from October to September; two of three use calendar 2024."""
    rng, price = Random(16), {"Fichte": 96, "Buche": 81, "Eiche": 238}
    rows = [
        [
            f"{2023 + m // 12}-{m % 12 + 1:02}",
            *(rng.randint(b, b * 2) + (b if m > 20 else 0) for b in (310, 140, 35)),
        ]
        for m in range(9, 24)
    ]
    new, old = (
        {k: sum(r[c] for r in part) for c, k in enumerate(price, 1)}
        for part in (rows[:12], rows[3:])
    )
    b, a = (sum(n * price[k] for k, n in cut.items()) for cut in (new, old))
    felled = sum(old.values())
    sources = {
        "holzverkauf.xlsx": {
            "Festmeter": [["Monat", *price], *rows],
            "Preise": [
                ["Baumart", "EUR je Fm netto, fest für 2023 und 2024"],
                *map(list, price.items()),
                ["Brennholz (nicht verkauft)", 64],
            ],
        },
        "betriebsplan.docx": "# Betriebsplan Stadtwald\n\nDas Forstwirtschaftsjahr 2024 umfasst den 1. Oktober 2023 bis 30. September 2024.\n\nDer Hiebssatz beträgt 9.400 Fm im Jahr, die Waldfläche 1.480 ha.",
        "revier.md": "# Reviernotizen\n\nFür den Wegebau sind 46.000 € vorgesehen. Gepflanzt wurden 12.500 Setzlinge.",
    }
    rollouts = [
        f"# Forstwirtschaftsjahr 2024\n\n{felled:,} Fm verkauft, {felled / 9400:.0%} des Hiebssatzes\nErlös: {a:,} €\n\n# Baumarten\n\n"
        + table("Baumart|Fm|Erlös", [f"{k}|{n:,}|{n * price[k]:,} €" for k, n in old.items()]),
        f"# Stadtwald: {b / 1e3:,.0f} TEUR Holzerlös\n\nMenge {sum(new.values()):,} Fm bei 9,400 Fm Hiebssatz\nDas sind {sum(new.values()) / 1480:.1f} Fm je Hektar\n\n# Verteilung\n\n"
        + table(
            "Holz|Festmeter|TEUR|Anteil",
            [f"{k}|{n:,}|{n * price[k] / 1e3:.1f}|{n * price[k] / b:.1%}" for k, n in new.items()],
        ),
        f"# Holzbilanz FWJ 2024\n\nEinnahmen von {a / 1e6:.2f} Mio. €, im Schnitt {a / felled:.2f} € je Fm\n\n# Einschlag\n\n{felled:,} Fm, Abweichung vom Hiebssatz {felled - 9400:+,} Fm\nFichte stellt {old['Fichte'] / felled:.0%} der Menge",
    ]
    return (
        "Erstelle `stadtwald.pptx` für den Gemeinderat: Holzmenge und Erlös im Forstwirtschaftsjahr 2024, dazu der Vergleich mit dem Hiebssatz.",
        sources,
        local(rollouts, "."),
        truth(
            "stadtwald.pptx",
            "r02",
            "wrong_period",
            [b, sum(new.values())],
            [a, felled],
            language="de",
        ),
    )


CASES = [metro_maintenance, vaccine_cold_chain, dyehouse_wages, kita_catering, forest_timber]
