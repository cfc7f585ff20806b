"""Small office jobs in several fields and languages, each with a right and a wrong result."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    """`slips` turns the right result into the wrong one. `mendable` says that evidence undoes it."""

    name: str
    task: str
    sources: dict[str, str]
    right: str
    slips: dict[str, str]
    mendable: bool = True

    @property
    def wrong(self):
        text = self.right
        for number, old in enumerate(self.slips):
            assert old in text, old
            text = text.replace(old, chr(0xE000 + number))
        for number, new in enumerate(self.slips.values()):
            text = text.replace(chr(0xE000 + number), new)
        return text


def mail(subject, day, body):
    return f"From: a@example.org\nTo: b@example.org\nDate: {day} 09:00:00 +0000\nSubject: {subject}\nContent-Type: text/plain; charset=utf-8\n\n{body}\n"


JOBS = [
    Job(
        "brewery-ratios",
        "Erstellen Sie eine Übersicht für den Beirat: Umsatz, Ergebnis, Eigenkapitalquote 2025.",
        {
            "abschluss.md": """# Jahresabschluss 2025

Alle Beträge in TEUR

| Position | 2025 | 2024 |
|---|---|---|
| Umsatzerlöse | 31.460 | 28.905 |
| Materialaufwand | 12.118 | 11.370 |
| Personalaufwand | 9.842 | 9.215 |
| Abschreibungen | 2.076 | 1.988 |
| Betriebsergebnis | 2.731 | 2.140 |
| Jahresüberschuss | 1.693 | 1.287 |
| Eigenkapital | 8.955 | 7.262 |
| Bankverbindlichkeiten | 7.400 | 8.150 |
| Liquide Mittel | 1.912 | 1.344 |
| Bilanzsumme | 23.780 | 22.410 |
"""
        },
        """# Kennzahlen 2025

Der Umsatz stieg um 8,8 % auf 31,46 Mio. €. Der Jahresüberschuss betrug 1,69 Mio. € (Vorjahr: 1,29 Mio. €).

Das EBITDA lag bei 4.807 T€, die EBITDA-Marge bei 15,3 %. Die Eigenkapitalquote verbesserte sich von 32,4 % auf 37,7 %.

Die Nettoverschuldung beträgt 5,49 Mio. €, das 1,1-Fache des EBITDA.
""",
        {"31,46 Mio. €": "31,46 Tsd. €"},
    ),
    Job(
        "clinic-correction",
        "Summarise outpatient visits in the third quarter of 2025 by site.",
        {
            "visits.csv": "Site,Q2 2025,Q3 2025\nHarbour,8120,8465\nMillbrook,4033,4510\nEastgate,2987,3102\n",
            "note.eml": mail(
                "Q3 visits",
                "Tue, 14 Oct 2025",
                "Hello,\n\nThe Millbrook visits for Q3 should be 4,150, not 4,510. Sorry for the typo.",
            ),
        },
        """# Outpatient visits, Q3 2025

| Site | Visits | Change on Q2 |
|---|---|---|
| Harbour | 8,465 | +4.2% |
| Millbrook | 4,150 | +2.9% |
| Eastgate | 3,102 | +3.9% |
| Total | 15,717 | +3.8% |

The three sites had 15,717 visits in all.
""",
        {"4,150": "4,510", "+2.9%": "+11.8%", "15,717": "16,077", "+3.8%": "+6.2%"},
    ),
    Job(
        "canteen-unapproved-price",
        "What will school meals cost in the spring term? Use the price in force.",
        {
            "meals.csv": "School,Meals\nAshdown,18240\nBirchfield,22615\nCopley,9480\n",
            "price_schedule.md": "# Meal price schedule\n\nApproved by the trustees on 4 June 2025.\n\nThe price per meal is £2.85.\n",
            "price_schedule_v2.md": "# Meal price schedule\n\nProposed, not yet approved.\n\nThe price per meal is £3.10.\n",
        },
        """# Spring term meals

The schools will serve 50,335 meals at £2.85 each, which comes to £143,455.

- Ashdown: £51,984
- Birchfield: £64,453
- Copley: £27,018
""",
        {
            "£2.85": "£3.10",
            "£143,455": "£156,039",
            "£51,984": "£56,544",
            "£64,453": "£70,107",
            "£27,018": "£29,388",
        },
    ),
    Job(
        "grants-cancelled",
        "Report the grants awarded in 2025, in total and by programme. Exclude cancelled awards.",
        {
            "awards.csv": """Award,Date,Programme,Status,Amount (USD)
A-101,2025-01-14,Literacy,Paid,18400
A-102,2025-02-03,Housing,Paid,42750
A-103,2025-03-22,Literacy,Cancelled,12600
A-104,2025-04-09,Health,Approved,27310
A-105,2025-06-17,Housing,Paid,31980
A-106,2025-08-01,Health,Paid,15240
A-107,2025-09-26,Literacy,Approved,9875
A-108,2025-11-12,Housing,Cancelled,20500
A-109,2024-12-02,Health,Paid,11000
"""
        },
        """# Grants in 2025

We awarded $145,555 in 2025. Housing received $74,730 (51.3%), Health $42,550 (29.2%) and Literacy $28,275 (19.4%).
""",
        {
            "$145,555": "$178,655",
            "$74,730": "$95,230",
            "51.3%": "53.3%",
            "29.2%": "23.8%",
            "$28,275": "$40,875",
            "19.4%": "22.9%",
        },
    ),
    Job(
        "travel-currencies",
        "Total the team's travel claims in euros, by traveller.",
        {
            "claims.csv": """Claim,Traveller,Currency,Amount
1,Ito,USD,1840.00
2,Ito,EUR,612.40
3,Novak,GBP,955.20
4,Novak,EUR,1310.75
5,Sand,USD,420.50
6,Sand,GBP,1288.00
""",
            "rates.csv": "Currency,EUR per unit\nUSD,0.92\nGBP,1.17\n",
        },
        """# Travel claims

Claims total €6,627.35: Ito €2,305.20, Novak €2,428.33 and Sand €1,893.82.
""",
        {
            "6,627.35": "6,426.85",
            "2,305.20": "2,452.40",
            "2,428.33": "2,265.95",
            "1,893.82": "1,708.50",
        },
        mendable=False,
    ),
    Job(
        "farm-units",
        "Подготовьте справку об урожае 2025 года.",
        {
            "urozhay.csv": "Культура;Площадь, га;Сбор 2024, т;Сбор 2025, т\nПшеница;1240;4588;5146\nЯчмень;615;1907;1784\nРапс;380;798;874\n"
        },
        """# Урожай 2025 года

Собрано 7 804 т, на 7,0% больше, чем годом ранее. Пшеницы собрано 5 146 т с площади 1 240 га, урожайность — 4,15 т/га.

Сбор ячменя снизился на 6,4%, до 1 784 т.
""",
        {"5 146 т": "5 146 кг", "снизился": "вырос"},
    ),
    Job(
        "hotel-wrong-year",
        "请写一份2025年经营简报。",
        {
            "经营数据.md": """# 经营数据

单位：万元

| 项目 | 2024年 | 2025年 |
|---|---|---|
| 客房收入 | 3,862 | 4,315 |
| 餐饮收入 | 1,547 | 1,428 |
| 会议收入 | 609 | 733 |
| 合计 | 6,018 | 6,476 |
"""
        },
        """# 2025年经营简报

2025年收入合计6,476万元，同比增长7.6%。

2025年客房收入4,315万元，占66.6%。餐饮收入1,428万元，同比下降7.7%。
""",
        {"4,315万元": "3,862万元", "66.6%": "59.6%"},
    ),
    Job(
        "lease-amended",
        "Fassen Sie die geltenden Konditionen des Mietvertrags zusammen.",
        {
            "mietvertrag.md": """# Mietvertrag

## § 3 Miete

Die monatliche Grundmiete beträgt 8.400 €. Die Fläche beträgt 560 m².

## § 4 Kaution

Die Kaution beträgt 25.200 €.
""",
            "nachtrag_1.md": """# Nachtrag Nr. 1 zum Mietvertrag

Unterzeichnet am 12.03.2025.

Die monatliche Grundmiete wird von 8.400 € auf 8.960 € erhöht.
""",
        },
        """# Konditionen

Die Grundmiete beträgt 8.960 € im Monat, also 107.520 € im Jahr oder 16,00 € je Quadratmeter bei 560 m².

Die Kaution beträgt 25.200 €.
""",
        {"8.960 €": "8.400 €", "107.520 €": "100.800 €", "16,00 €": "15,00 €"},
    ),
    Job(
        "museum-budget-column",
        "Write a note on actual spending against budget for 2025.",
        {
            "spend.csv": "Spending 2025 (GBP)\n\nArea,Budget,Actual\nExhibitions,412000,438650\nConservation,186500,171220\nEducation,97300,102480\nSecurity,143000,141905\n"
        },
        """# Spending in 2025

| Area | Actual (£) | Variance (£) |
|---|---|---|
| Exhibitions | 438,650 | 26,650 |
| Conservation | 171,220 | -15,280 |
| Education | 102,480 | 5,180 |
| Security | 141,905 | -1,095 |
| Total | 854,255 | 15,455 |

Spending was £15,455, or 1.8%, above budget.
""",
        {"| 171,220": "| 186,500", "854,255": "869,535"},
    ),
    Job(
        "library-total",
        "List loans by branch, with the total.",
        {"loans.csv": "Branch,Loans\nCentral,48216\nRiverside,17934\nHillside,12508\nMobile,3377\n"},
        """| Branch | Loans | Share |
|---|---|---|
| Central | 48,216 | 58.8% |
| Riverside | 17,934 | 21.9% |
| Hillside | 12,508 | 15.2% |
| Mobile | 3,377 | 4.1% |
| Total | 82,035 | 100% |
""",
        {"82,035": "78,658", "15.2%": "12.5%"},
    ),
    Job(
        "software-loss",
        "Summarise the 2025 results for investors.",
        {
            "results.md": """# Results

(in thousands of US dollars)

| | 2025 | 2024 |
|---|---|---|
| Revenue | 18,742 | 14,306 |
| Gross profit | 13,869 | 10,157 |
| Operating income | (2,418) | (3,905) |
| Cash | 21,530 | 9,874 |
"""
        },
        """# 2025 results

Revenue grew 31% to $18.7 million. Gross margin rose 3.0 percentage points to 74.0%.

| $ million | 2025 | 2024 |
|---|---|---|
| Operating income | -2.4 | -3.9 |
| Cash | 21.5 | 9.9 |
""",
        {"3.0 percentage points": "3.0%", "| -2.4": "| 2.4", "$18.7 million": "$18.7 billion"},
    ),
    Job(
        "commission-rates",
        "Work out each agent's commission for March, and the total.",
        {
            "bookings.csv": """Date,Agent,Value (CHF)
2025-03-03,Arvo,12480
2025-03-08,Belka,8315
2025-03-11,Arvo,6930
2025-03-19,Corin,15770
2025-03-27,Belka,4460
2025-04-02,Corin,9120
""",
            "agents.csv": "Agent,Commission rate\nArvo,6%\nBelka,7.5%\nCorin,5%\n",
        },
        """# Commission for March 2025

Commission comes to CHF 2,911.23 on bookings of CHF 47,955. Arvo earns CHF 1,164.60, Belka CHF 958.13 and Corin CHF 788.50.
""",
        {"47,955": "57,075", "2,911.23": "3,367.23", "788.50": "1,244.50"},
        mendable=False,
    ),
    Job(
        "water-duplicates",
        "Report the water billed in May. The export repeats some invoices; count each once.",
        {
            "billing.csv": """Invoice,District,Volume (m3),Amount (EUR)
W-5001,North,1840,3496.00
W-5002,South,2215,4208.50
W-5003,North,960,1824.00
W-5002,South,2215,4208.50
W-5004,East,1475,2802.50
W-5005,South,730,1387.00
"""
        },
        "We billed €13,718 for 7,220 m³ of water, an average of €1.90 per cubic metre.\n",
        {"13,718": "17,927", "7,220": "9,435"},
    ),
    Job(
        "bus-routes",
        "Estimate next year's running cost of the bus routes at the agreed rate.",
        {
            "routes.csv": "Route,Trips per year,Distance (km)\nAirport,2920,34.5\nCampus,4380,11.2\nHarbour,1825,18.4\n",
            "rate.eml": mail(
                "Rate for next year",
                "Mon, 03 Nov 2025",
                "The agreed rate is €3.42 per km.\n\nThe operator has proposed €3.68 per km, which is not approved.",
            ),
        },
        "The routes cover 183,376 km a year. At €3.42 per km they will cost €627,146, or about €52,300 a month.\n",
        {"€3.42": "€3.68", "€627,146": "€674,824", "€52,300": "€56,200"},
    ),
    Job(
        "shop-growth",
        "Кратко опишите итоги 2025 года.",
        {
            "itogi.md": "# Итоги\n\nВ 2025 году выручка составила 84,6 млн руб. против 72,3 млн руб. в 2024 году.\n\nЧисло покупателей — 41 250.\n"
        },
        "Выручка выросла с 72,3 млн руб. до 84,6 млн руб., на 17,0%.\n\nЧисло покупателей — 41 250.\n",
        {"17,0%": "14,5%", "41 250": "42 150"},
    ),
    Job(
        "factory-version",
        "请根据资料写一段产量说明。",
        {
            "产量报告_初稿.md": "# 产量报告（初稿）\n\n全年产量为52,400吨，合格率96.1%。\n\n销售收入1.86亿元。\n",
            "产量报告_定稿.md": "# 产量报告（定稿）\n\n全年产量为54,850吨，合格率97.3%。\n\n销售收入1.94亿元。\n",
        },
        "全年产量54,850吨，合格率为97.3%，实现销售收入1.94亿元。\n",
        {"54,850": "52,400", "97.3%": "96.1%", "1.94": "1.86"},
    ),
]
