"""The second set's further English cases."""

from random import Random

from files import mail
from tools import csv, days, sums, table, truth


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


CASES = [glacier_grant, shelter_rehoming, crane_standby, charging_hubs]
