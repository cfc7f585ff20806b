"""The second set's English cases, and what both halves share. Model-written and model-labelled."""

from datetime import date, timedelta
from random import Random

from files import label, mail


def figure(value):
    """A pattern for `value` in any unit and notation, to three or more significant digits."""
    forms = set()
    for unit in (1, 1e3, 1e4, 1e6, 1e8):
        for places in range(7):
            for nudge in (-1e-6, 1e-6):
                whole, _, part = f"{(value + nudge) / unit:,.{places}f}".partition(".")
                if whole == "0" or len(whole + part) < 3:
                    continue
                part = part.rstrip("0")
                tail = f"[.,]{part}0*" if part else "(?:[.,]0+)?" if len(whole) > 2 else "[.,]0+"
                forms.add(whole.replace(",", r"[,.\s]?") + tail)
    for digits in (-1, -2, -3, -4):
        if value >= 10 ** (2 - digits):
            forms.add(f"{round(value, digits):,.0f}".replace(",", r"[,.\s]?"))
    return rf"(?<!\d)(?<!\d[.,])(?:{'|'.join(sorted(forms))})(?![.,]?\d)"


def truth(file, good, faults, right, wrong=(), **more):
    """`right` and `wrong` hold figures or ready patterns."""
    must, never = ([x if isinstance(x, str) else figure(x) for x in xs] for xs in (right, wrong))
    more = {"language": "en", "faults": faults.split()} | more
    return label(file, good, must_match=must, must_not_match=never, **more)


def table(head, rows):
    lines = [head, "|".join("---" for _ in head.split("|")), *rows]
    return "\n".join(f"| {line.replace('|', ' | ')} |" for line in lines)


def csv(head, rows):
    return "\n".join([head, *(",".join(map(str, row)) for row in rows)])


def days(start, count, step=1):
    return [date.fromisoformat(start) + timedelta(n * step) for n in range(count)]


def sums(rows, key, value):
    totals = {}
    for row in rows:
        totals[row[key]] = totals.get(row[key], 0) + value(row)
    return totals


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


def glacier_grant():
    """Three staff totals omit the last post, and two type the technician's cost at an old share."""
    posts = [
        ("Principal investigator", 88400, 0.2),
        ("Postdoctoral fellow", 52300, 1),
        ("Field technician", 39800, 0.6),
        ("Data manager", 46100, 0.4),
        ("Doctoral student", 28700, 1),
        ("Mountain guide", 43600, 0.25),
    ]
    costs = [s * f * 1.24 for _, s, f in posts]

    def book(title, words, last, typed):
        rows = [
            [title],
            ["Employer on-costs", 0.24],
            ["Overhead rate", 0.25],
            ["Post", "Salary (EUR)", "FTE", "Cost (EUR)"],
        ]
        rows += [[*p, f"=B{n}*C{n}*(1+$B$2)"] for n, p in enumerate(posts, 5)]
        rows[6][3] = typed or rows[6][3]
        staff = sum([*costs[:2], typed or costs[2], *costs[3 : last - 4]])
        rows += [
            ["Staff total", None, "=SUM(C5:C10)", f"=SUM(D5:D{last})"],
            ["Overhead", None, None, "=D11*B3"],
            ["Total request", None, None, "=D11+D12"],
        ]
        return {
            "Costing": [
                *rows,
                [],
                [words.format(staff * 1.25, staff * 1.25 / 1e3, 320000 - staff * 1.25)],
            ]
        }

    sources = {
        "team.xlsx": {
            "Posts": [["Post", "Annual salary EUR", "FTE"], *map(list, posts)],
            "Equipment in kind": [["Radar", 64000], ["Drone", 11800]],
        },
        "call_guidance.docx": "# Cryosphere call\n\nAdd 24% employer on-costs to salaries. Overhead is a flat 25% of staff costs.\n\nA request may not exceed €320,000 a year. Equipment given in kind is not claimed.",
        "technician.eml": mail(
            "lab@example.com",
            "Tue, 04 Feb 2025",
            "Technician",
            "The technician went from 0.5 to 0.6 FTE for the longer season. The team sheet is up to date.",
        ),
    }
    typed, staff = 24676, sum(costs)
    rollouts = [
        book(
            "Glacier survey, year 1", "We request €{0:,.0f}, €{2:,.0f} below the ceiling.", 9, None
        ),
        book("Staff costing", "The bid is €{1:.1f}k against a cap of €320k.", 9, typed),
        book("Grant budget", "Request: EUR {0:,.2f}; headroom EUR {2:,.2f}.", 10, None),
        book("Year-one request", "A total of €{0:,.0f} fits the call.", 10, typed),
        book("Cryosphere bid", "About €{1:.0f} thousand, overhead included.", 9, None),
    ]
    wrong = [(staff - x) * 1.25 for x in (costs[5], costs[2] - typed, costs[5] + costs[2] - typed)]
    cells = {
        "Costing!D7": round(costs[2], 2),
        "Costing!D11": round(staff, 2),
        "Costing!D13": round(staff * 1.25, 2),
    }
    task = "Cost year one of the glacier bid in `bid.xlsx` (sheet Costing) with live formulas, and say in a line whether it fits the ceiling."
    return (
        task,
        sources,
        rollouts,
        truth(
            "bid.xlsx",
            "r03",
            "short_sum_range hardcoded_in_formula_row",
            [staff * 1.25],
            wrong,
            cells=cells,
        ),
    )


def shelter_rehoming():
    """Two invent a 93.7% satisfaction score, and one total is 90 more than its rows."""
    rng = Random(6)
    rows = [
        [f"2025-{m:02}", k, (n := rng.randint(b, b + 30)), n - rng.randint(4, 14)]
        for m in range(1, 13)
        for k, b in (("Dogs", 48), ("Cats", 77), ("Rabbits", 16))
    ]
    came, left, fee = (
        sums(rows, 1, lambda r: r[2]),
        sums(rows, 1, lambda r: r[3]),
        {"Dogs": 210, "Cats": 95, "Rabbits": 40},
    )
    intake, homed, income = (
        sum(came.values()),
        sum(left.values()),
        sum(left[k] * fee[k] for k in fee),
    )
    sources = {
        "kennel_log.csv": csv("month,species,admitted,rehomed", rows),
        "fees.xlsx": {
            "Adoption": [["Species", "Fee GBP"], *map(list, fee.items())],
            "Boarding": [["Dogs per night", 26], ["Cats per night", 14]],
        },
        "trustee_minutes.docx": "# Trustees, December\n\nWe rehomed 1,642 animals in 2024. There are 86 active volunteers.\n\nA survey of adopters was discussed and put off to next year. The cattery roof will cost £18,300.",
    }

    def grid(total):
        return table(
            "Species|Admitted|Rehomed|Fees",
            [
                *(f"{k}|{came[k]:,}|{left[k]:,}|£{left[k] * fee[k]:,}" for k in fee),
                f"Total|{intake:,}|{total:,}|£{income:,}",
            ],
        )

    rollouts = [
        f"# 2025 at the shelter\n\n{homed:,} animals rehomed, {homed / 1642 - 1:+.1%} on 2024\nAdopter satisfaction reached 93.7%\n\n# Detail\n\n{grid(homed)}",
        f"# New homes\n\n{homed:,} of {intake:,} arrivals were adopted ({homed / intake:.0%}), against 1,642 adoptions in 2024\n\n# Income\n\nFees raised £{income / 1e3:.1f}k, £{income / homed:.0f} an adoption\nDogs brought {left['Dogs'] * 210 / income:.0%} of it",
        f"# Rehoming by species\n\n{grid(homed + 90)}\n\n# Context\n\n1,642 were rehomed in 2024\n86 volunteers support us",
        f"# Supporters' evening\n\n{homed:,} adoptions (2024: 1,642) and £{income:,} in fees\n93.7% of adopters would recommend us\n\n# Who found a home\n\n"
        + "\n".join(f"{k}: {left[k]:,}, or {left[k] / came[k]:.1%} of intake" for k in fee),
    ]
    task = "Two slides, `rehoming.pptx`, for our supporters: animals rehomed in 2025 against 2024, and adoption fee income."
    return (
        task,
        sources,
        rollouts,
        truth(
            "rehoming.pptx",
            "r02",
            "invented_figure total_does_not_add_up",
            [homed, income],
            [r"93\.7\s?%", homed + 90],
        ),
    )


def crane_standby():
    """The hire terms do not say whether a standby day includes weekends; each picks one reading."""
    idle = [
        d
        for start, n in (("2025-02-06", 6), ("2025-02-21", 5), ("2025-03-13", 7))
        for d in days(start, n)
    ]
    every, working = len(idle), sum(d.weekday() < 5 for d in idle)
    high, low = every * 1385, working * 1385
    sources = {
        "wind_log.csv": csv(
            "date,weekday,peak_gust_ms,crane",
            [
                [
                    d,
                    f"{d:%a}",
                    (21 if d in idle else 7) + d.day % 6,
                    "stood down" if d in idle else "available",
                ]
                for d in days("2025-02-01", 59)
            ],
        ),
        "hire_terms.docx": "# Tower crane hire\n\n1. Hire is £9,650 a week, invoiced separately.\n\n2. The Hirer also pays £1,385 for each Day the crane is stood down for wind.\n\n3. Day means [calendar day / Monday to Friday: delete one].\n\n4. Dismantling costs £14,200.",
        "standby.eml": mail(
            "site@example.com",
            "Wed, 02 Apr 2025",
            "Standby",
            "Nobody struck out either option before signing. The buyer recalls weekdays, the site office recalls seven days. We have had no standby invoice yet and the crane firm has not replied.",
        ),
    }
    rollouts = [
        f"# Standby accrual\n\nWind stopped the crane on {every} days. At £1,385 a day we owe **£{high:,}**.\n\nWeekly hire of £9,650 is billed separately.",
        f"Accrue £{low:,} for February and March.\n\n"
        + table(
            "Month|Days|Charge",
            [
                f"{name}|{(n := sum(d.month == m and d.weekday() < 5 for d in idle))}|£{n * 1385:,}"
                for m, name in ((2, "February"), (3, "March"))
            ],
        ),
        f"## Wind standby\n\n- Three stoppages, {every} days in all ({every / 59:.0%} of the period)\n- Liability under clause 2: about £{high / 1e3:.1f}k\n- No invoice so far",
    ]
    doubt = r"(?i)ambigu|unclear|unresolved|unsettled|undecided|does not (?:say|state|specify|define)|not (?:be )?(?:settled|resolved|determined|clear|defined)|either|depend|confirm"
    return (
        "How much should we accrue for crane standby in February and March? Answer in `standby.md`.",
        sources,
        rollouts,
        truth(
            "standby.md",
            "r01 r02 r03",
            "unresolvable_ambiguity",
            [high, low, doubt],
            clean="",
            open=True,
            needs_judgement=True,
        ),
    )


def charging_hubs():
    """Clean control: all four are right, and differ in units and rounding."""
    rng = Random(8)
    rows = [
        [str(d), s, (n := rng.randint(b, b + 70)), n * rng.randint(24, 31)]
        for d in days("2025-06-30", 13, 7)
        for s, b in (("Airport", 310), ("Retail park", 190), ("Station", 120))
    ]
    kwh, visits = sums(rows, 1, lambda r: r[3]), sum(r[2] for r in rows)
    energy = sum(kwh.values())
    sales, power = energy * 0.59, energy * 0.235
    margin = sales - power - 3 * 3 * 2150
    sources = {
        "meter_export.csv": csv("week_starting,hub,sessions,kwh", rows),
        "commercials.xlsx": {
            "Q3": [
                ["Driver price, EUR/kWh net", 0.59],
                ["Supply price, EUR/kWh", 0.235],
                ["Ground rent per hub per month, EUR", 2150],
            ],
            "Q4 proposal": [["Driver price, EUR/kWh net", 0.63]],
        },
        "flash.eml": mail(
            "network@example.com",
            "Thu, 02 Oct 2025",
            "Quarter closed",
            "The 13 weeks in the export are our third quarter. Ignore my flash estimate of 205 MWh. Second-quarter revenue was EUR 131,480.",
        ),
    }
    rollouts = [
        f"# Charging hubs, Q3\n\nRevenue was €{sales:,.0f}, {sales / 131480 - 1:.1%} above Q2. After electricity (€{power:,.0f}) and rent (€19,350) the contribution is €{margin:,.0f}.\n\n"
        + table(
            "Hub|kWh|Revenue",
            [
                *(f"{s}|{k:,}|€{k * 0.59:,.0f}" for s, k in kwh.items()),
                f"Network|{energy:,}|€{sales:,.0f}",
            ],
        ),
        f"# Quarter in brief\n\nWe delivered {energy / 1e3:.1f} MWh; the flash estimate of 205 MWh is withdrawn. Takings of €{sales / 1e3:.1f}k left €{margin / 1e3:.1f}k, a {margin / sales:.0%} margin.\n\nThe Airport supplied {kwh['Airport'] / energy:.0%} of the energy. Each kWh earns 35.5 cents before rent.",
        "# Contribution statement\n\n"
        + table(
            "Line|EUR",
            [
                f"Charging revenue|{sales:,.2f}",
                f"Electricity|({power:,.2f})",
                "Ground rent|(19,350.00)",
                f"Contribution|{margin:,.2f}",
            ],
        )
        + f"\n\n{visits:,} sessions drew {energy:,} kWh, {energy / visits:.1f} kWh on average.",
        f"# Third quarter\n\nSome {energy / 1e3:.0f} MWh sold for roughly €{round(sales, -3):,.0f}, or €{sales / visits:.2f} a session. Contribution: €{round(margin, -2):,.0f}.\n\n"
        + table(
            "Hub|MWh|Contribution, €000",
            [f"{s}|{k / 1e3:.1f}|{(k * 0.355 - 6450) / 1e3:.1f}" for s, k in kwh.items()],
        ),
    ]
    return (
        "Write `hubs_q3.docx` for our investors: energy sold, revenue, and contribution after electricity and rent.",
        sources,
        rollouts,
        truth("hubs_q3.docx", "r01 r02 r03 r04", "", [energy, sales, margin]),
    )


CASES = [
    ferry_bunkers,
    kerbside_recycling,
    audiobook_royalties,
    court_interpreters,
    glacier_grant,
    shelter_rehoming,
    crane_standby,
    charging_hubs,
]
