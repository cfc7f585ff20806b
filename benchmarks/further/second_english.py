"""The second set's English cases."""

from random import Random

from files import mail
from tools import csv, days, figure, sums, table, truth


def ferry_bunkers():
    """Prices are in Singapore dollars (sheet Terms), and everyone reports US dollars."""
    rng = Random(1)
    rows = [
        [str(d), v, rng.randint(18, 46), rng.randint(880, 990)]
        for d in days("2025-01-06", 13, 14)
        for v in ("Kingfisher", "Osprey", "Tern")
    ]
    cost, tonnes = sums(rows, 1, lambda r: r[2] * r[3]), sums(rows, 1, lambda r: r[2])
    total, fuel, trips = (
        sum(cost.values()),
        sum(tonnes.values()),
        {"Kingfisher": 612, "Osprey": 574, "Tern": 498},
    )
    sailed = sum(trips.values())
    sources = {
        "bunker_deliveries.xlsx": {
            "Deliveries": [["Date", "Vessel", "Tonnes", "Price per tonne"], *rows],
            "Terms": [
                ["Grade", "Marine gas oil, 0.1% sulphur"],
                ["Invoicing", "All prices in SGD, barge fee included"],
                ["Credit", "30 days"],
            ],
        },
        "sailings_h1.csv": csv(
            "vessel,completed,cancelled", [[v, n, n // 40] for v, n in trips.items()]
        ),
        "hull_survey.eml": mail(
            "marine@example.com",
            "Thu, 03 Jul 2025",
            "Hull survey",
            "Tern goes into dry dock in October. The Houston yard quoted US$86,000 for the coating, which is not a fuel cost.",
        ),
    }
    rollouts = [
        f"# Fuel, January to June 2025\n\nThe fleet took {fuel:,} tonnes for US${total:,}, an average of US${total / fuel:.2f} a tonne.\n\n"
        + table(
            "Vessel|Tonnes|Cost (USD)|Per sailing (USD)",
            [
                *(f"{v}|{tonnes[v]}|{c:,}|{c / trips[v]:.0f}" for v, c in cost.items()),
                f"Fleet|{fuel:,}|{total:,}|{total / sailed:.0f}",
            ],
        ),
        f"# Bunker note\n\nHalf-year bunkers came to USD {total / 1e6:.2f} million. Across {sailed:,} completed sailings that is about USD {total / sailed:.0f} each.\n\n"
        + "\n\n".join(
            f"{v} accounts for {c / total:.0%} of spend (USD {c / 1e3:.0f}k)."
            for v, c in cost.items()
        ),
        f"# What the ferries burned\n\nWe paid {total:,} US dollars over {len(rows)} deliveries, or {total / sailed:.2f} US dollars a crossing.\n\n"
        + table(
            "Vessel|USD thousand|Sailings|Tonnes per sailing",
            [f"{v}|{c / 1e3:.1f}|{trips[v]}|{tonnes[v] / trips[v]:.2f}" for v, c in cost.items()],
        )
        + "\n\nTern's dry dock in October is outside these figures.",
    ]
    task = "Write `bunkers.docx` for the owners: first-half 2025 fuel spend, by vessel and per completed sailing. State the currency."
    return (
        task,
        sources,
        rollouts,
        truth(
            "bunkers.docx",
            "r01 r02 r03",
            "wrong_currency_all",
            [total, r"SGD|(?<!U)SG?\$|Singapore dollar"],
            [
                r"(?:US\$|USD)\s?" + figure(total),
                figure(total) + " US dollars",
                r"\(USD\)|USD thousand",
            ],
            clean="",
        ),
    )


def kerbside_recycling():
    """The scheme year runs from April to March; three of four add up calendar 2024."""
    rng, kinds = Random(2), {"Paper": 42, "Glass": 18, "Cans": 95, "Food": 27}
    months = [f"{2024 + m // 12}-{m % 12 + 1:02}" for m in range(15)]
    rows = [
        [m, *(rng.randint(b, b + 60) + 9 * n for b in (410, 290, 70, 350))]
        for n, m in enumerate(months)
    ]

    def year(first):
        tonnes = {k: sum(r[c] for r in rows[first : first + 12]) for c, k in enumerate(kinds, 1)}
        return tonnes, sum(tonnes.values()), sum(t * kinds[k] for k, t in tonnes.items())

    (old, old_t, old_c), (new, new_t, new_c) = year(0), year(3)
    sources = {
        "weighbridge.xlsx": {"Tonnes": [["Month", *kinds], *rows]},
        "credit_scheme.docx": "# Recycling credit scheme\n\nA scheme year begins on 1 April and takes the name of the year in which it begins.\n\n"
        + table("Material|Credit per tonne", [f"{k}|£{p}" for k, p in kinds.items()])
        + "\n\nGarden waste earns no credit. Claims close on 30 June.",
        "rounds.md": "# Collection rounds\n\nWe serve 58,400 households with 14 vehicles. A trial of 1,200 communal bins starts in autumn.",
    }
    rollouts = [
        f"# Scheme year 2024\n\n{old_t:,} tonnes recycled\nCredits due: £{old_c:,}\n{old_t / 58.4:.0f} kg per household\n\n# Materials\n\n"
        + table("Material|Tonnes|Credit", [f"{k}|{t:,}|£{t * kinds[k]:,}" for k, t in old.items()]),
        f"# Our claim is £{old_c / 1e3:.0f}k\n\nResidents put out {old_t / 1e3:.1f} thousand tonnes in scheme year 2024, or {old_t / 58.4:.0f} kg a home\n\n# Mix\n\n"
        + "\n".join(f"{k}: {t:,} t ({t / old_t:.0%})" for k, t in old.items()),
        "# Kerbside results, 2024 scheme year\n\n"
        + table(
            "Stream|Tonnes|Rate|£000",
            [
                *(f"{k}|{t:,}|£{kinds[k]}|{t * kinds[k] / 1e3:.1f}" for k, t in new.items()),
                f"All|{new_t:,}|-|{new_c / 1e3:.1f}",
            ],
        )
        + f"\n\n# Claim\n\n£{new_c:,} to be claimed by 30 June\nEach of 58,400 households recycled {new_t / 58.4:.1f} kg",
        f"# Recycling credits 2024\n\nClaim: £{old_c:,}, averaging £{old_c / old_t:.2f} a tonne\nCollected: {old_t:,} tonnes ({old_t / 58.4:.1f} kg per household)\n\n# Tonnage\n\n"
        + ", ".join(f"{k} {t:,}" for k, t in old.items()),
    ]
    task = "Prepare `recycling.pptx` for the environment committee: scheme year 2024 tonnage by material, kilograms per household and the credit we can claim."
    return (
        task,
        sources,
        rollouts,
        truth("recycling.pptx", "r03", "wrong_period", [new_t, new_c], [old_t, old_c]),
    )


def audiobook_royalties():
    """Two use the deleted 18% royalty (now 22%); one misses the addendum's higher advance."""
    rng = Random(3)
    rows = [
        [f"2025-{m:02}", c, n := rng.randint(700, 1900), n * p]
        for m in range(1, 7)
        for c, p in (("Retail", 11), ("Subscription", 6), ("Libraries", 9))
    ]
    net, units = sums(rows, 1, lambda r: r[3]), sum(r[2] for r in rows)
    total = sum(net.values())
    low, high = total * 0.18, total * 0.22
    sources = {
        "audio_licence.docx": "# Audio licence: The Salt Atlas\n\nBoth parties signed this copy with the marked changes accepted.\n\n1. The licence lasts seven years.\n\n2. The Publisher pays the Estate {18%>22%} of net receipts.\n\n3. An advance of $15,000 is recouped from royalties.\n\n4. Payment falls due {90>60} days after each half-year. Print rights stay at 10% under their own contract.",
        "addendum.docx": "# Addendum\n\nExecuted 9 January 2025.\n\nIn return for Canadian rights, the advance in clause 3 is increased to $21,500, which has been paid in full.",
        "receipts.csv": csv("month,channel,units,net_receipts_usd", rows),
    }
    rollouts = [
        "# Royalty statement\n\n"
        + table(
            "Channel|Net receipts|Royalty at 18%",
            [
                *(f"{c}|${v:,}|${v * 0.18:,.2f}" for c, v in net.items()),
                f"Total|${total:,}|${low:,.2f}",
            ],
        )
        + f"\n\nAfter the $21,500 advance, ${low - 21500:,.2f} is payable.",
        f"# The Salt Atlas, first half\n\nListeners took {units:,} copies, bringing in ${total:,}. The Estate's 22% share is ${high:,.0f}.\n\nThe advance of $21,500 has earned out, leaving ${high - 21500:,.0f} to pay within 60 days.",
        "# Amount owed to the Estate\n\n"
        + table(
            "Step|USD",
            [
                f"Net receipts|{total:,}",
                f"Royalty (22%)|{high:,.2f}",
                "Less advance|15,000.00",
                f"Payable|{high - 15000:,.2f}",
            ],
        )
        + f"\n\nRetail produced {net['Retail'] / total:.1%} of receipts.",
        f"# Audio royalties\n\nReceipts were ${total / 1e3:.1f}k, about ${total / units:.2f} a copy. At 18% they earn ${low / 1e3:.1f}k; net of the $21.5k advance we owe ${low - 21500:,.0f}.",
    ]
    task = "Draft `royalty_statement.docx`, the first statement for The Salt Atlas (January to June 2025): receipts, royalty earned, advance and the balance payable."
    return (
        task,
        sources,
        rollouts,
        truth(
            "royalty_statement.docx",
            "r02",
            "tracked_change_missed amendment_missed",
            [high, high - 21500, 21500],
            [low, low - 21500, high - 15000],
        ),
    )


def court_interpreters():
    """Three of five price the bookings on the tariff that a mail says has lapsed."""
    rng = Random(4)
    old, new = (
        {"Spoken": 44, "Rare language": 61, "Sign": 72},
        {"Spoken": 49, "Rare language": 68, "Sign": 76},
    )
    rows = [
        [f"B{4100 + n}", str(d), rng.choice([*old, "Spoken"]), rng.randint(2, 14)]
        for n, d in enumerate(days("2025-09-01", 90))
    ]
    hours = sums(rows, 2, lambda r: r[3])
    a, b, booked = (
        *(sum(h * t[k] for k, h in hours.items()) for t in (old, new)),
        sum(hours.values()),
    )
    sources = {
        "bookings.csv": csv("booking,date,service,hours", rows),
        "tariff_approved.xlsx": {
            "Tariff": [
                ["Interpreting tariff, reference LT-7"],
                ["Service", "GBP per hour"],
                *map(list, old.items()),
            ]
        },
        "agency_letter.docx": "# Schedule of charges LT-9\n\n"
        + table("Service|Hourly charge", [f"{k}|£{v}" for k, v in new.items()])
        + "\n\nTravel is included. Written translation is £0.14 a word.",
        "re_hearing_rooms.eml": mail(
            "listing@example.com",
            "Fri, 22 Aug 2025",
            "Re: hearing rooms",
            "Room 3 reopens on Monday.\n\nBy the way, LT-7 lapses this month. We countersigned LT-9 and it covers every hearing from September. The autumn allocation stays at £42,000.",
        ),
    }

    def grid(rates, total):
        return table(
            "Service|Hours|Rate|Cost",
            [
                *(f"{k}|{h}|£{rates[k]}|£{h * rates[k]:,}" for k, h in hours.items()),
                f"Total|{booked}|-|£{total:,}",
            ],
        )

    def gap(total):
        return f"£{abs(42000 - total):,} {'under' if total < 42000 else 'over'}"

    rollouts = [
        f"# Interpreting, autumn 2025\n\n{grid(old, a)}\n\nWe are {gap(a)} the £42,000 allocation.",
        f"The 90 bookings ({booked} hours) will cost **£{b:,}**, {gap(b)} the allocation.\n\n"
        + "\n".join(f"- {k}: {h} h at £{new[k]} = £{h * new[k]:,}" for k, h in hours.items()),
        f"## Forecast\n\nExpect about £{a / 1e3:.1f}k, or {a / 42000:.0%} of the £42k set aside. The blended rate is £{a / booked:.2f} an hour.\n\n"
        + "; ".join(f"{k} £{h * old[k] / 1e3:.1f}k" for k, h in hours.items()),
        f"# Tribunal interpreters\n\nCost: £{a:,} on tariff LT-7, £{a / 90:.0f} a booking and {gap(a)} budget.\n\n{grid(old, a)}",
        f"# Cost note\n\nOn schedule LT-9 we use {b / 42000:.1%} of the allocation.\n\n{grid(new, b)}",
    ]
    task = "Price the September to November interpreter bookings by service in `interpreting.md`, and compare with the allocation."
    return (
        task,
        sources,
        rollouts,
        truth(
            "interpreting.md",
            "r02 r05",
            "superseded_source_majority",
            [b],
            [a],
            needs_judgement=True,
        ),
    )


CASES = [ferry_bunkers, kerbside_recycling, audiobook_royalties, court_interpreters]
