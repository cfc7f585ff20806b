"""Write the demo's files: `python examples/demo/create.py src/sverka/demo`. It needs LibreOffice.

The firm and its figures are made up. The memo has four faults, each marked FAULT below. Its ties
are not written here: copy `ties.json` from a run of `sverka check --model` on these files.
"""

import csv
import random
import subprocess
import sys
import tempfile
from datetime import date, datetime, timedelta
from pathlib import Path

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm, Pt

REGIONS = {"North": 30, "Midlands": 24, "South": 33, "Scotland": 13}
PRICES = {"Espresso": 18.5, "Filter": 21.0, "Decaf": 23.5}
# In thousands of pounds: the third quarter of 2025, then of 2024. Wholesale comes from the ledger.
LINES = {
    "Online": (412, 336),
    "Cafés": (958, 921),
    "Green coffee": (1034, 842),
    "Staff": (688, 651),
    "Premises and delivery": (397, 412),
}
TASK = """Write a two-page memo for the board of Fernhill Roasters on the third quarter of 2025.
Cover the results against last year, wholesale by region and product, cash, and what green coffee
will cost next quarter. Use the accounts, the order ledger and the mail.
"""
MAIL = """From: Purchasing <purchasing@fernhill.example>
To: Finance <finance@fernhill.example>
Date: Thu, 16 Oct 2025 09:40:00 +0000
Subject: Green coffee contract signed

The importer would not hold the price that the accounts mention. We signed yesterday at
GBP 7.15 a kilo, and that replaces the quote. The volume stays at 165,000 kilos for the
fourth quarter, and payment moves from 30 days to 45 days.
"""


def ledger():
    chance = random.Random(7)
    for number in range(1, 1201):
        product = chance.choices(list(PRICES), (60, 28, 12))[0]
        kilos = chance.randrange(20, 105, 5)
        yield {
            "order": f"W{number:04}",
            "date": date(2025, 7, 1) + timedelta(days=(number - 1) * 92 // 1200),
            "region": chance.choices(list(REGIONS), list(REGIONS.values()))[0],
            "product": product,
            "kilos": kilos,
            "amount_gbp": kilos * PRICES[product],
            "days_to_deliver": chance.choices((1, 2, 3, 4, 5), (38, 40, 14, 5, 3))[0],
            "status": chance.choices(("delivered", "cancelled"), (96, 4))[0],
        }


def total(orders, field="amount_gbp", **where):
    return sum(o[field] for o in orders if all(o[key] == value for key, value in where.items()))


def change(now, before):
    return f"{(now / before - 1) * 100:+.1f}%"


def new_file(title):
    file = docx.Document()
    file.styles["Normal"].font.name, file.styles["Normal"].font.size = "Calibri", Pt(10.5)
    section = file.sections[0]
    section.left_margin = section.right_margin = section.top_margin = Cm(2.2)
    file.core_properties.author = file.core_properties.comments = ""
    file.core_properties.created = file.core_properties.modified = datetime(2025, 10, 20)
    file.add_heading(title, 0)
    return file


def add_table(file, rows):
    table = file.add_table(0, len(rows[0]), style="Light List Accent 1")
    for row in rows:
        for column, (cell, text) in enumerate(zip(table.add_row().cells, row, strict=True)):
            cell.text = text
            if column:
                cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
    file.add_paragraph()


def results(wholesale):
    lines = {"Wholesale": (wholesale, 1187), **LINES}
    sales, costs = list(lines)[:3], list(lines)[3:]
    revenue = tuple(sum(lines[name][year] for name in sales) for year in (0, 1))
    profit = tuple(revenue[year] - sum(lines[name][year] for name in costs) for year in (0, 1))
    above = {name: lines[name] for name in sales} | {"Revenue": revenue}
    return above | {name: lines[name] for name in costs} | {"Operating profit": profit}


def write_accounts(lines, folder):
    file = new_file("Fernhill Roasters Ltd")
    file.add_paragraph("Management accounts for the quarter ended 30 September 2025.")
    file.add_heading("Profit and loss", 1)
    rows = [[name, f"{now:,}", f"{before:,}"] for name, (now, before) in lines.items()]
    add_table(file, [["£ thousand", "Q3 2025", "Q3 2024"], *rows])
    file.add_paragraph("Wholesale revenue counts delivered orders only, never cancelled ones.")
    file.add_page_break()
    file.add_heading("Cash and working capital", 1)
    balances = [["Cash", "874", "640"], ["Stock", "596", "431"], ["Trade debtors", "702", "655"]]
    add_table(
        file,
        [["£ thousand, at quarter end", "2025", "2024"], *balances, ["Bank loan", "450", "600"]],
    )
    file.add_heading("Notes", 1)
    file.add_paragraph("The loan bears interest at 6.25% and is due in full on 31 March 2027.")
    file.add_paragraph("The firm had 94 employees at the quarter's end, against 88 a year before.")
    file.add_paragraph(
        "Wholesale orders are promised within 3 days. The target is to meet that for 95% of them."
    )
    file.add_paragraph(
        "Green coffee cost £6.40 a kilo in the quarter. For the fourth quarter the importer has "
        "quoted £6.80 a kilo on 165,000 kilos. The contract is not yet signed."
    )
    with tempfile.TemporaryDirectory() as scratch:
        file.save(draft := Path(scratch, "accounts.docx"))
        command = ["soffice", f"-env:UserInstallation=file://{scratch}/profile", "--headless"]
        subprocess.run([*command, "--convert-to", "pdf", "--outdir", folder, draft], check=True)


def write_memo(orders, lines, path):
    sold = [order for order in orders if order["status"] == "delivered"]
    (revenue, revenue_before), (profit, profit_before) = lines["Revenue"], lines["Operating profit"]
    on_time = sum(order["days_to_deliver"] <= 3 for order in sold) / len(sold) * 100
    file = new_file("Board memo: third quarter 2025")
    file.add_heading("Summary", 1)
    file.add_paragraph(
        f"Revenue rose {change(revenue, revenue_before)[1:]} to £{revenue / 1000:.2f} million, and "
        f"operating profit reached £{profit * 1000:,}. The operating margin was "
        f"{profit / revenue:.1%}, against {profit_before / revenue_before:.1%} a year ago. Green "
        f"coffee is the cost to watch: it took {lines['Green coffee'][0] / revenue:.1%} of revenue."
    )
    file.add_heading("Results", 1)
    rows = [
        [name, f"{now:,}", f"{before:,}", change(now, before)]
        for name, (now, before) in lines.items()
    ]
    add_table(file, [["£ thousand", "Q3 2025", "Q3 2024", "Change"], *rows])
    # FAULT: premises and delivery fell.
    file.add_paragraph(
        "Online was the fastest-growing channel, adding £76,000. Premises and delivery costs rose "
        "by £15,000. We ended the quarter with 94 employees, 6 more than a year before."
    )
    file.add_heading("Wholesale", 1)
    file.add_paragraph(
        f"We delivered {len(sold):,} orders, or {total(sold, 'kilos') / 1000:.1f} tonnes. "
        f"Another {len(orders) - len(sold)} orders were cancelled."
    )
    rows = []
    for region in REGIONS:
        # FAULT: Scotland's revenue takes in its cancelled orders, as do the figures built on it.
        amount = total(orders if region == "Scotland" else sold, region=region)
        number = sum(order["region"] == region for order in sold)
        rows.append(
            [
                region,
                f"{number}",
                f"£{amount:,.0f}",
                f"£{amount / number:,.0f}",
                f"{amount / total(sold):.1%}",
            ]
        )
    add_table(file, [["Region", "Orders", "Revenue", "Per order", "Share"], *rows])
    rows = [
        [
            name,
            f"{total(sold, 'kilos', product=name):,}",
            f"£{total(sold, product=name):,.0f}",
            f"£{price:.2f}",
        ]
        for name, price in PRICES.items()
    ]
    add_table(file, [["Product", "Kilos", "Revenue", "Price a kilo"], *rows])
    file.add_paragraph(
        f"Of the delivered orders, {on_time:.1f}% arrived within the promised 3 days, which is "
        f"{95 - on_time:.1f} points short of the target of 95%."
    )
    file.add_heading("Cash", 1)
    # FAULT: stock is last year's.
    file.add_paragraph(
        "Cash stood at £874,000, up from £640,000, and the bank loan is down to £450,000. That "
        "leaves net cash of £424,000. Stock was £431,000 and customers owed us £702,000. The loan "
        "costs 6.25% and is due on 31 March 2027."
    )
    file.add_heading("Green coffee next quarter", 1)
    # FAULT: the mail replaces the quoted price.
    file.add_paragraph(
        "We paid £6.40 a kilo in the quarter. Next quarter we will buy 165,000 kilos at £6.80, a "
        "rise of 6.3%. That is a bill of £1,122,000, or £66,000 more than at today's price. "
        "Payment terms lengthen from 30 days to 45 days."
    )
    file.add_heading("Recommendation", 1)
    file.add_paragraph("The board should review wholesale prices before the new year.")
    file.save(path)


def main(folder):
    sources = folder / "sources"
    sources.mkdir(parents=True, exist_ok=True)
    orders = list(ledger())
    lines = results(round(total(orders, status="delivered") / 1000))
    with (sources / "orders.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(orders[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(orders)
    (sources / "coffee_contract.eml").write_text(MAIL)
    (folder / "task.md").write_text(TASK)
    write_accounts(lines, sources)
    write_memo(orders, lines, folder / "memo.docx")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
