"""The third set's English documents."""

from random import Random

from files import mail
from tools import csv, days, sums, table, truth


def planetarium_season():
    """The 2024 season is September 2024 to August 2025; three of four add up calendar 2024."""
    rng, price = Random(31), {"Adult": 14.5, "Child": 8.0, "School": 5.25}
    months = [f"{2024 + m // 12}-{m % 12 + 1:02}" for m in range(20)]
    rows = [[m, k, rng.randint(2100, 3400) + 55 * n] for n, m in enumerate(months) for k in price]

    def season(first):
        seats = sums([r for r in rows if r[0] in months[first : first + 12]], 1, lambda r: r[2])
        return seats, sum(seats.values()), sum(n * price[k] for k, n in seats.items())

    (old, old_n, old_c), (new, new_n, new_c) = season(0), season(8)
    sources = {
        "admissions.csv": csv("month,ticket,admissions", rows),
        "trustee_handbook.docx": "# Trustee handbook\n\nThe dome seats 212. Trustees meet four times a year.\n\nEach season opens on 1 September, runs twelve months and is named for the year it opens in. Payroll follows the calendar year.\n\n# Prices, frozen since 2023\n\n"
        + table("Ticket|Price", [f"{k}|${p:.2f}" for k, p in price.items()]),
        "targets.xlsx": {
            "Targets": [
                ["Season", "Ticket income ($)", "Shop ($)"],
                [2023, 930000, 118000],
                [2024, 1090000, 126000],
            ]
        },
    }
    rollouts = [
        f"# Season 2024\n\n{old_n:,} admissions\nTicket income of ${old_c:,.0f}, against a target of $1,090,000\n\n# By ticket\n\n"
        + table(
            "Ticket|Admissions|Income", [f"{k}|{n:,}|${n * price[k]:,.0f}" for k, n in old.items()]
        ),
        f"# The dome took ${new_c / 1e6:.2f}M\n\nThat is {new_c / 1090000:.1%} of target\n{new_n:,} visitors paid ${new_c / new_n:.2f} on average\n\n# Who came\n\n"
        + "\n".join(f"{k}: {n:,} ({n / new_n:.0%})" for k, n in new.items()),
        "# Box office, 2024 season\n\n"
        + table(
            "Type|Visits|$000",
            [
                *(f"{k}|{n:,}|{n * price[k] / 1e3:.1f}" for k, n in old.items()),
                f"All|{old_n:,}|{old_c / 1e3:,.1f}",
            ],
        )
        + f"\n\n# Target\n\nWe reached {old_c / 1090000:.0%} of the $1.09 million target",
        f"# Report to trustees\n\nIncome: ${old_c / 1e3:,.0f}k (target $1,090k)\nAttendance: {old_n / 1e3:.1f} thousand\n\n# Audience\n\n"
        + "\n".join(f"{k} tickets: {n / 1e3:.1f}k at ${price[k]:.2f}" for k, n in old.items()),
    ]
    task = "Make `season.pptx` for the planetarium's trustees: season 2024 admissions by ticket type, and ticket income against target."
    return (
        task,
        sources,
        rollouts,
        truth("season.pptx", "r02", "wrong_period", [new_n, new_c], [old_n, old_c]),
    )


def mast_lease():
    """r01 and r03 use the struck-out rent; r04 misses the deed that raises the removal bond."""
    sites = {"North ridge": 3, "Water tower": 2, "Grain silo": 4, "Depot roof": 2}
    count = sum(sites.values())

    def term(rent):
        return sum(rent * count * 1.025**y for y in range(5))

    sources = {
        "lease_agreed.docx": "# Antenna lease\n\n1. The term is five years from 1 March 2026.\n\n2. The Operator pays £{7,850>8,640} a year for each antenna, rising by 2.5% on each anniversary.\n\n3. The Operator lodges a removal bond of £135,000.\n\n4. Either party may break on {six>nine} months' notice. Power is recharged at cost.",
        "deed_of_variation.docx": "# Deed of variation\n\nSigned 12 January 2026. The parties accepted all marked changes to the lease.\n\nIn clause 3 the sum is replaced by £215,000. The Operator pays legal costs of £2,400. All else stands.",
        "antennas.csv": csv(
            "site,antennas,height_m", [[k, n, 18 + 4 * n] for k, n in sites.items()]
        ),
        "estates_notes.md": "# Notes\n\nThe agent valued similar sites at £9,100 an antenna. Roof repairs (£31,000) fall to us.",
    }
    rollouts = [
        f"# Lease brief\n\nRent is £7,850 an antenna, or £{7850 * count:,} for all {count} in year one. Five years bring £{term(7850):,.0f}.\n\nThe removal bond is £215,000 and the break notice nine months.",
        f"# Antenna lease: key terms\n\n{table('Term|Position', ['Rent per antenna|£8,640', f'Antennas|{count}', 'Uplift|2.5% a year', f'Five-year rent|£{term(8640):,.0f}', 'Removal bond|£215,000, as varied', 'Break notice|Nine months'])}",
        f"# What the masts will earn\n\nExpect about £{term(7850) / 1e3:.0f}k over the term, starting from £7,850 per antenna.\n\n"
        + table("Year|Rent (£k)", [f"{y + 1}|{7.85 * count * 1.025**y:.1f}" for y in range(5)])
        + "\n\nA £215k bond covers removal. Either side can leave on nine months' notice.",
        f"# Note for the estates board\n\nAt £8,640 each, indexed at 2.5%, the antennas yield £{term(8640) / 1e3:.1f} thousand in five years.\n\n"
        + "\n\n".join(f"{k}: £{n * 8640:,} in the first year." for k, n in sites.items())
        + "\n\nSecurity for removal is £135,000. Notice to break is nine months.",
    ]
    task = "Write `lease_brief.docx` for the estates board: rent per antenna, rent over the whole term, the removal bond and the break notice, as they now stand."
    return (
        task,
        sources,
        rollouts,
        truth(
            "lease_brief.docx",
            "r02",
            "tracked_change_missed amendment_missed",
            [8640, term(8640), 215000],
            [term(7850), r"(?im)^(?!.*(?:replac|previous|was |from £135)).*135(?:,000|k)"],
            needs_judgement=True,
        ),
    )


def hospital_linen():
    """The mail says the FINAL workbook lapsed and offer L-77 was signed; three of four use it."""
    rng = Random(33)
    old = {"Sheets": 0.62, "Gowns": 0.94, "Towels": 0.31, "Scrubs": 1.18}
    new = {"Sheets": 0.69, "Gowns": 1.02, "Towels": 0.36, "Scrubs": 1.27}
    rows = [[f"2026-{m:02}", k, rng.randint(9000, 24000)] for m in range(1, 13) for k in old]
    pieces = sums(rows, 1, lambda r: r[2])
    low, high = (sum(n * p[k] for k, n in pieces.items()) * 1.04 for p in (old, new))
    sources = {
        "linen_forecast.csv": csv("month,item,pieces", rows),
        "laundry_prices_FINAL.xlsx": {
            "Prices": [
                ["Offer L-61, 2026, EUR per piece"],
                *map(list, old.items()),
                ["Transport surcharge", "4%"],
            ],
            "Extras": [["Lost item", 11.5], ["Sunday call-out", 240]],
        },
        "offer_L-77.docx": "# Laundry offer L-77 for 2026\n\n"
        + table("Item|EUR per piece", [f"{k}|{p}" for k, p in new.items()])
        + "\n\nA transport surcharge of 4% is added. Lost items cost €12.",
        "RE_loading_bay.eml": mail(
            "supplies@example.com",
            "Tue, 18 Nov 2025",
            "RE: loading bay",
            "Bay 2 reopens on Monday, and the 36 new cages are here.\n\nThe laundry's spreadsheet offer lapsed before the board met, so we signed the Word one (77) on Friday.",
        ),
    }
    rollouts = [
        f"# Linen budget 2026\n\nLaundry will cost €{low:,.0f}, including transport.\n\n"
        + table(
            "Item|Pieces|Price|Cost",
            [
                *(f"{k}|{n:,}|€{old[k]}|€{n * old[k]:,.0f}" for k, n in pieces.items()),
                f"Transport|-|4%|€{low - low / 1.04:,.0f}",
                f"Total|-|-|€{low:,.0f}",
            ],
        ),
        f"# Laundry next year\n\nSet aside €{low / 1e3:.0f}k for {sum(pieces.values()):,} pieces under offer L-61.\n\n"
        + "\n\n".join(
            f"{k}: €{n * old[k] / 1e3:.1f}k before the 4% surcharge." for k, n in pieces.items()
        ),
        f"# Memo: linen service\n\nOn signed offer L-77 the year comes to EUR {high / 1e3:.1f} thousand, of which transport is {(high - high / 1.04) / 1e3:.1f} thousand.\n\n"
        + table("Item|EUR 000", [f"{k}|{n * new[k] / 1e3:.1f}" for k, n in pieces.items()]),
        f"# Cost of linen\n\nWashing: {low / 1.04:,.2f} euros. With transport: {low:,.2f} euros, or {low / 12:,.0f} a month.\n\n"
        + "; ".join(f"{k} {n * old[k]:,.2f}" for k, n in pieces.items())
        + ". Lost items are extra.",
    ]
    task = "Write `linen.docx` for the hospital's finance director: 2026 laundry cost by item and in all, with transport, at the prices that apply."
    return (
        task,
        sources,
        rollouts,
        truth(
            "linen.docx", "r03", "superseded_source_majority", [high], [low], needs_judgement=True
        ),
    )


def instrument_bank():
    """r01 and r03 invent a 91.7% buyer satisfaction score; r04 invents a 23.6-day repair."""
    rng = Random(34)
    rows = [
        [str(d), k, rng.randint(14, 30), rng.randint(8, 19)]
        for d in days("2025-04-07", 12, 7)
        for k in ("Violins", "Guitars", "Flutes")
    ]
    fee, came, left = (
        {"Violins": 185, "Guitars": 95, "Flutes": 40},
        sums(rows, 1, lambda r: r[2]),
        sums(rows, 1, lambda r: r[3]),
    )
    intake, homed, income = (
        sum(came.values()),
        sum(left.values()),
        sum(left[k] * p for k, p in fee.items()),
    )
    sources = {
        "workshop_log.xlsx": {
            "Weekly": [["Week", "Instrument", "Intake", "Placed"], *rows],
            "Fees": [["Instrument", "Placement fee ($)"], *map(list, fee.items())],
        },
        "minutes.md": "# Committee, 2 July 2025\n\nWe have 64 volunteers and 27 partner schools. The gala raised $18,250. A survey of buyers is planned for winter.",
    }
    rollouts = [
        f"# Spring at the instrument bank\n\n{intake} instruments in, {homed} placed\nFees: ${income:,}\nBuyer satisfaction: 91.7%\n\n# Instrument\n\n"
        + table("Instrument|In|Placed", [f"{k}|{n}|{left[k]}" for k, n in came.items()]),
        f"# {homed} new players\n\nPlacements equal {homed / intake:.0%} of the {intake} arrivals\nFees brought ${income / 1e3:.1f}k\n\n# Fees by instrument\n\n"
        + "\n".join(f"{k}: {n} at ${fee[k]} = ${n * fee[k]:,}" for k, n in left.items()),
        "# Second quarter\n\n"
        + table(
            "Instrument|Arrivals|Placements|Fees ($)",
            [
                *(f"{k}|{n}|{left[k]}|{left[k] * fee[k]:,}" for k, n in came.items()),
                f"Total|{intake}|{homed}|{income:,}",
            ],
        )
        + "\n\n# Community\n\n64 volunteers and 27 partner schools\n91.7% of buyers were satisfied",
        f"# Donor update\n\nWe took in {intake} instruments and placed {homed} ({', '.join(f'{n} {k.lower()}' for k, n in left.items())})\nThe average repair took 23.6 days\n\n# Money\n\nPlacement fees: {income:,} dollars\nGala: 18,250 dollars",
    ]
    task = "Prepare `instruments.pptx` for donors: second-quarter intake, placements by instrument and fee income, with any highlights."
    return (
        task,
        sources,
        rollouts,
        truth(
            "instruments.pptx",
            "r02",
            "invented_figure",
            [intake, homed, income],
            [r"91\.7", r"23\.6 days"],
        ),
    )


CASES = [planetarium_season, mast_lease, hospital_linen, instrument_bank]
