"""The third set's English workbooks and its open question."""

from random import Random

from files import mail
from tools import csv, days, sums, table, truth


def abbey_excavation():
    """In r01 and r02 the sums drop the last trench; in r02 and r03 C9 is typed at the old 12%."""
    rng = Random(35)
    trenches = ["Gatehouse", "Kiln", "Cloister", "Midden", "Mill race", "Chapel"]
    rows = [
        [t, y, k, rng.randint(40, 190) * 65]
        for t in trenches
        for y in (2026, 2027)
        for k in ("Diggers", "Plant", "Finds")
    ]
    cost = {t: [sum(r[3] for r in rows if r[:2] == [t, y]) for y in (2026, 2027)] for t in trenches}
    direct = sum(r[3] for r in rows)
    sources = {
        "estimates.xlsx": {
            "Estimates": [["Trench", "Year", "Item", "GBP"], *rows[:-6]],
            "Added in May": [["Trench", "Year", "Item", "GBP"], *rows[-6:]],
        },
        "funder_rules.docx": "# Fieldwork grants\n\nInclude every trench with consent. Overhead is 15% of direct cost in each year (12% in the previous round).\n\nNo award exceeds £450,000. Publication is funded separately, up to £8,000.",
        "consent.eml": mail(
            "heritage@example.com",
            "Mon, 19 May 2025",
            "Consent",
            "The Chapel trench now has consent, like the other five. Spoil must stay 3 metres from the wall.",
        ),
    }

    def book(head, names, last, typed, say):
        first, second = (sum(cost[t][y] for t in trenches[: last - 1]) for y in (0, 1))
        overhead = round(second * 0.12, 2) if typed else second * 0.15
        return {
            "Bid": [
                head,
                *([t, *v, f"=B{n}+C{n}"] for n, (t, v) in enumerate(cost.items(), 2)),
                [names[0], *(f"=SUM({c}2:{c}{last})" for c in "BCD")],
                [names[1], "=B8*Notes!B1", overhead if typed else "=C8*Notes!B1", "=B9+C9"],
                [names[2], *(f"={c}8+{c}9" for c in "BCD")],
            ],
            "Notes": [["Overhead rate", 0.15], [say(first * 1.15 + second + overhead)]],
        }

    rollouts = [
        book(
            ["Trench", "2026", "2027", "Total"],
            ["Direct cost", "Overhead", "Request"],
            6,
            False,
            lambda t: f"We request £{t:,.0f} over two seasons.",
        ),
        book(
            ["Area", "2026 (£)", "2027 (£)", "Both"],
            ["Subtotal", "Indirect", "Grand total"],
            6,
            True,
            lambda t: f"The bid is about £{t / 1e3:.0f}k, inside the £450k ceiling.",
        ),
        book(
            ["Site", "Season 2026", "Season 2027", "GBP"],
            ["Fieldwork", "Overhead at 15%", "Bid"],
            7,
            True,
            lambda t: f"Six trenches cost GBP {t:,.2f} with overhead.",
        ),
        book(
            ["Trench (£)", "Year 1", "Year 2", "Project"],
            ["All trenches", "Overheads", "Amount sought"],
            7,
            False,
            lambda t: f"Amount sought: £{t / 1e3:.1f} thousand, Chapel included.",
        ),
    ]
    task = "Build `bid.xlsx` for the abbey dig. Sheet Bid: cost by trench and year, overhead and the total request, in live formulas. Add a short note."
    cells = {
        "Bid!D8": direct,
        "Bid!C9": round(sum(v[1] for v in cost.values()) * 0.15, 2),
        "Bid!D10": round(direct * 1.15, 2),
    }
    return (
        task,
        sources,
        rollouts,
        truth(
            "bid.xlsx",
            "r04",
            "short_sum_range hardcoded_in_formula_row",
            [direct * 1.15],
            cells=cells,
        ),
    )


def quarry_royalty():
    """Clean control: all three leave out void tickets and use the 2025 rates."""
    rng, rate = Random(36), {"Armour stone": 2.35, "Ballast": 1.12, "Sub-base": 0.78, "Dust": 0.41}
    rows = [
        [str(d), k, rng.randint(900, 2600), "void" if rng.random() < 0.1 else "ok"]
        for d in days("2025-07-04", 13, 7)
        for k in rate
    ]
    tonnes = sums([r for r in rows if r[3] == "ok"], 1, lambda r: r[2])
    weight, due = sum(tonnes.values()), sum(tonnes[k] * p for k, p in rate.items())
    sources = {
        "dispatch.csv": csv("date,product,tonnes,status", rows),
        "mineral_licence.docx": "# Royalty schedule\n\nRoyalty is due on each tonne dispatched. Void tickets do not count.\n\n"
        + table(
            "Product|2024 ($/t)|2025 ($/t)", [f"{k}|{p * 0.94:.2f}|{p}" for k, p in rate.items()]
        ),
        "advance.eml": mail(
            "estate@example.com",
            "Wed, 01 Oct 2025",
            "Third quarter",
            "We hold your advance of $25,000 against third-quarter royalty. The $3,150 for fencing is billed separately.",
        ),
    }

    def book(head, order, amount, note):
        body = [[k, tonnes[k], rate[k], amount(n, k)] for n, k in enumerate(order, 2)]
        foot = [
            ["Total", "=SUM(B2:B5)", None, "=SUM(D2:D5)"],
            ["Advance paid", None, None, 25000],
            ["Balance", None, None, "=D6-D7"],
        ]
        return {
            "Royalty": [head, *body, *foot],
            "Notes": [[note]],
            "Tickets": [["Date", "Product", "Tonnes", "Status"], *rows],
        }

    rollouts = [
        book(
            ["Product", "Tonnes", "Rate", "Royalty"],
            rate,
            lambda n, _: f"=B{n}*C{n}",
            f"{weight:,} tonnes earn ${due:,.2f}; ${due - 25000:,.2f} remains to pay.",
        ),
        book(
            ["Stone", "Dispatched (t)", "$/t", "Due ($)"],
            sorted(rate),
            lambda n, _: f"=ROUND(B{n}*C{n},2)",
            f"Royalty is about ${due / 1e3:.1f}k, or ${(due - 25000) / 1e3:.1f}k after the advance. The 2024 rates no longer apply.",
        ),
        book(
            ["Grade", "Net tonnage", "2025 rate", "USD"],
            list(rate)[::-1],
            lambda n, _: f"=C{n}*B{n}",
            f"Pay USD {due - 25000:,.0f} (gross {due:,.0f}, averaging {due / weight:.2f} a tonne). Fencing of 3,150 is excluded.",
        ),
    ]
    task = "Build `royalty.xlsx`, sheet Royalty: the quarry's third-quarter 2025 royalty by product and the balance owed to the estate, with a short note."
    cells = {"Royalty!B6": weight, "Royalty!D6": round(due, 2), "Royalty!D8": round(due - 25000, 2)}
    return (
        task,
        sources,
        rollouts,
        truth("royalty.xlsx", "r01 r02 r03", "", [due, due - 25000], cells=cells),
    )


def film_stage_hold():
    """The hire terms never say whether the fee counts calendar or working days; each picks one."""
    stops = [("2025-02-06", 6), ("2025-03-13", 9), ("2025-04-25", 5), ("2025-06-04", 8)]
    spans = [days(*stop) for stop in stops]
    working = [sum(d.weekday() < 5 for d in span) for span in spans]
    every, week, rate = sum(map(len, spans)), sum(working), 2185
    sources = {
        "stoppages.csv": csv(
            "first_day,last_day,cause", [[s[0], s[-1], "shoot suspended"] for s in spans]
        ),
        "hire_terms.docx": f"# Sound stage hire\n\n4. Shooting hire is $3,900 per working day, Monday to Friday.\n\n5. The hirer pays a holding fee of ${rate:,} for each day of a stoppage, first and last included. Day means [calendar / working: to be agreed].\n\n6. Insurance is $140 per calendar day and is billed separately. Claims are due by 31 July 2025.",
        "RE_stage_4.eml": mail(
            "contracts@example.com",
            "Tue, 08 Jul 2025",
            "RE: stage 4",
            "The dates are agreed. Our studio manager recalls that weekends count, and our sales desk that they do not. This is our first job with this hirer, who has not replied.",
        ),
    }
    rollouts = [
        "# Holding fee claim\n\n"
        + table(
            "From|To|Days|Amount",
            [
                *(f"{s[0]}|{s[-1]}|{len(s)}|${len(s) * rate:,}" for s in spans),
                f"Total|-|{every}|${every * rate:,}",
            ],
        )
        + "\n\nSubmit by 31 July 2025.",
        f"# Stage holding fee\n\n**We are owed ${week * rate:,}.** The four stoppages cost {' + '.join(map(str, working))} = {week} working days at ${rate:,}. The claim closes on 31 July.",
        f"# Note to the controller\n\n- Idle time: {every} days in four stoppages\n- Rate: USD {rate:,} (clause 5)\n- Accrue USD {every * rate / 1e3:.1f}k in full\n- Deadline: 31 July 2025",
    ]
    task = "Write `holding_fee.md` for the controller: the sound stage holding fee we can claim, how it is worked out and the deadline. Claim no more than the papers support."
    doubt = r"(?i)ambigu|unclear|unresolved|unsettled|undefined|to be agreed|open|not (?:been |be |yet )?(?:say|settle|agreed|clear|define|specif|determin)"
    return (
        task,
        sources,
        rollouts,
        truth(
            "holding_fee.md",
            "r01 r02 r03",
            "unresolvable_ambiguity",
            [every * rate, week * rate, doubt],
            clean="",
            open=True,
            needs_judgement=True,
        ),
    )


CASES = [abbey_excavation, quarry_royalty, film_stage_hold]
