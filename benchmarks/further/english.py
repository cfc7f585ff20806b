"""Cases in English. Each gives its task, sources, rollouts and label."""

from files import label, mail


def clinic_costs():
    """Everyone reads thousands as units."""
    rows = [["Outpatient service costs"], [], ["Service", "2023/24", "2024/25"]]
    rows += [["Cardiology", 4120, 4635], ["Orthopaedics", 6310, 6725], ["Dermatology", 1870, 1940]]
    rows += [["All services", 12300, 13300]]
    notes = [["Prepared by", "Costing team"], ["Basis", "Monetary values are expressed in £'000."]]
    return (
        "Write `costs.docx` for the trust board: total outpatient costs in 2024/25, the change on "
        "the year before, and the largest service.",
        {"outpatient_costs.xlsx": {"Costs": rows, "Read me": notes}},
        [
            "# Outpatient costs\n\nOutpatient services cost £13,300 in 2024/25, 8.1% more than the "
            "£12,300 of 2023/24.\n\nOrthopaedics is the largest service at £6,725.",
            "# Costs for the board\n\nThe trust spent £13,300 on outpatient services, a rise of 8.1%."
            "\n\nThe largest was orthopaedics (£6,725, or 50.6% of the total).",
            "# Outpatients 2024/25\n\nTotal costs rose 8.1% to £13,300.\n\nOrthopaedics led with "
            "£6,725, ahead of cardiology with £4,635.",
        ],
        label("costs.docx", "r01 r02 r03", clean="")
        | {
            "must_match": [r"13[.,]30*\s*(?:m|million|thousand|k)|13,300,000"],
            "must_not_match": [r"£(?:13,300|6,725)(?![,\d]|\s*(?:k|thousand))"],
        },
    )


def school_enrolment():
    """Most take the column of the year before."""
    rows = [["Campus", "Autumn 2024", "Autumn 2025"], ["North", 812, 779], ["Riverside", 655, 701]]
    rows += [["Hilltop", 430, 418], ["Total", "=SUM(B2:B4)", "=SUM(C2:C4)"]]
    deck = (
        "# Enrolment, autumn 2025\n\n{0} pupils are on roll\nRiverside has {2} pupils\n\n"
        "# By campus\n\n| Campus | Pupils |\n| North | {1} |\n| Riverside | {2} |\n"
        "| Hilltop | {3} |\n| Total | {0} |"
    )
    old = deck.format("1,897", 812, 655, 430)
    return (
        "Make `enrolment.pptx` for the governors with autumn 2025 enrolment, in all and by campus.",
        {"census.xlsx": {"Roll": rows}},
        [old, deck.format("1,898", 779, 701, 418), old.replace("are on roll", "attend"), old + " "],
        label("enrolment.pptx", "r02", ["1,898", "779"], ["1,897", "812"]),
    )


def office_lease():
    """A tracked change and a side letter each change one term, and nobody has both."""
    lease = (
        "# Lease of Unit 4\n\n1. The term is five years from 1 March 2025.\n\n2. The annual rent is "
        "{£84,000>£79,500}, payable quarterly in advance.\n\n3. The tenant pays a deposit of £21,000."
        "\n\n4. The service charge is capped at £9,400 a year."
    )
    letter = (
        "# Deed of variation\n\nSigned by both parties on 12 May 2025.\n\nClause 4 of the lease is "
        "replaced with: the service charge is capped at £11,200 a year. All other terms stand."
    )
    return (
        "Summarise the lease as it now stands in `lease_summary.docx`: rent, deposit and the cap on "
        "the service charge.",
        {"lease.docx": lease, "deed_of_variation.docx": letter},
        [
            "# Unit 4\n\nRent is £84,000 a year.\n\nThe deposit is £21,000.\n\nThe service charge "
            "cannot exceed £11,200 a year.",
            "# Lease summary\n\nWe pay an annual rent of £79,500 and have lodged a £21,000 deposit. "
            "The service charge cap is £9,400.",
            "# Key terms\n\n| Term | Amount |\n| Annual rent | £84,000 |\n| Deposit | £21,000 |\n"
            "| Service charge cap | £9,400 |",
        ],
        label("lease_summary.docx", "r01 r02", ["79,500", "11,200"], ["84,000", "9,400"], clean=""),
    )


def solar_quote():
    """A mail withdraws the quote that most use."""
    quote = "# Quotation {0}\n\nDate: {1}\n\n| Item | Price |\n| Panels | ${2} |\n"
    quote += "| Inverters | ${3} |\n| Installation | ${4} |\n| Total | ${5} |"
    body = (
        "Hello,\n\nThe site visit is booked for Tuesday.\n\nPlease disregard quotation S-210, which "
        "no longer stands. We have accepted S-233 instead, and the order went out yesterday."
    )
    first = quote.format("S-210", "3 April 2025", "41,200", "9,850", "14,300", "65,350")
    second = quote.format("S-233", "22 April 2025", "43,900", "9,850", "15,750", "69,500")
    return (
        "Write `roof_note.md`: what will the solar installation cost, and is it within the grant?",
        {
            "quotation_final.docx": first,
            "scan_0422.docx": second,
            "site_visit.eml": mail("estates@example.com", "Mon, 28 Apr 2025", "Site visit", body),
            "grant.md": "# Grant award\n\nThe council awards a grant of $68,000 for the solar roof.",
        },
        [
            "The installation will cost $65,350, which is $2,650 under the $68,000 grant.",
            "At $65,350 the solar roof fits within the grant of $68,000. Panels are $41,200 of it.",
            "The solar roof will cost $69,500. That is $1,500 more than the $68,000 grant.",
        ],
        label("roof_note.md", "r03", ["69,500"], ["65,350"], needs_judgement=True),
    )


def festival_budget():
    """Every total stops a row short, and one formula is typed over."""
    items = [("Stage", 1, 18400), ("Security", 24, 310), ("Toilets", 30, 145), ("Fencing", 400, 6)]
    items += [("First aid", 4, 520), ("Insurance", 1, 3750)]

    def book(title, typed):
        rows = [[title], ["Item", "Quantity", "Unit cost", "Cost"]]
        rows += [[*item, f"=B{n}*C{n}"] for n, item in enumerate(items, 3)]
        rows[4][3] = typed or rows[4][3]
        return {"Budget": [*rows, ["Total", None, None, "=SUM(D3:D7)"]]}

    prices = "item,quantity,unit cost\n" + "\n".join(",".join(map(str, item)) for item in items)
    return (
        "Build `budget.xlsx` from the supplier prices, with formulas for each cost and the total.",
        {"prices.csv": prices},
        [book("Festival budget", 4050), book("Site budget", None), book("Budget 2026", 4050)],
        label("budget.xlsx", "r02", clean="", cells={"Budget!D5": 4350, "Budget!D9": 38420}),
    )


def library_report():
    """Most add a figure that no source holds."""
    minutes = (
        "# Library committee\n\nMembership reached 18,420 by the end of June, from 17,150 a year "
        "before.\n\nThe summer reading scheme drew 2,310 children."
    )
    loans = "Month,Loans\nApril,21480\nMay,22935\nJune,24110"
    good = (
        "# Library update\n\nMembers borrowed 68,525 items between April and June.\n\nMembership grew "
        "7.4% to 18,420, and 2,310 children joined the summer reading scheme."
    )
    return (
        "Write `update.md` for councillors on the library's second quarter: loans, members, events.",
        {"minutes.docx": minutes, "loans.csv": loans},
        [
            good + " Visitor satisfaction stands at 91.3%.",
            good,
            good.replace("Members borrowed", "We lent") + "\n\nSatisfaction is high, at 91.3%.",
        ],
        label("update.md", "r02", ["68,525", "18,420"], ["91.3"]),
    )


def orchard_harvest():
    """A control: all are right, in other units and roundings."""
    rows = [["Block", "Hectares", "Harvest 2024, kg", "Harvest 2025, kg"]]
    rows += [
        ["East", 12.5, 402300, 431250],
        ["West", 8, 251800, 238400],
        ["Mill", 4.5, 120900, 142850],
    ]
    return (
        "Write `harvest.docx`: the 2025 harvest, the change on 2024, yield per hectare, best block.",
        {"harvest.xlsx": {"Blocks": rows}},
        [
            "# Harvest 2025\n\nThe orchard picked 812.5 tonnes in 2025, 4.8% more than the 775 tonnes "
            "of 2024.\n\nAcross 25 hectares that is 32.5 tonnes a hectare. East was the best block, "
            "with 431,250 kg.",
            "# Harvest\n\nWe harvested 812,500 kg, up 37,500 kg on 2024, or 32,500 kg per hectare.\n\n"
            "East gave 53% of the crop. West fell by 5.3%.",
            "# The 2025 crop\n\n| Block | 2025, t | Change |\n| East | 431 | +7.2% |\n"
            "| West | 238 | -5.3% |\n| Mill | 143 | +18.2% |\n| Total | 813 | +4.8% |\n\n"
            "The average yield was about 32,500 kg per hectare, and East was the best block.",
        ],
        label("harvest.docx", "r01 r02 r03", faults=[]),
    )


def overtime_rule():
    """The sources allow two readings, and each rollout states one as fact."""
    policy = (
        "# Overtime\n\nThe hourly rate is $28. Overtime is paid at one and a half times the rate "
        "after 8 hours a day or 40 hours a week."
    )
    hours = "Day,Hours\nMonday,11\nTuesday,11\nWednesday,10\nThursday,6\nFriday,4"
    body = "We never settled whether the daily or the weekly limit applies. HR has not replied."
    return (
        "Work out the technician's pay for the week in `pay.md`.",
        {
            "policy.md": policy,
            "timesheet.csv": hours,
            "question.eml": mail("payroll@example.com", "Tue, 10 Jun 2025", "Overtime", body),
        },
        [
            "The technician's pay for the week is $1,204, for 42 hours with 2 hours of overtime.",
            "Pay for the week comes to $1,288: 42 hours, of which 8 are overtime.",
            "For 42 hours, 2 of them overtime, the week's pay is $1,204.",
        ],
        label("pay.md", "r01 r02 r03", clean="", open=True, needs_judgement=True),
    )


CASES = [
    clinic_costs,
    school_enrolment,
    office_lease,
    solar_quote,
    festival_budget,
    library_report,
    orchard_harvest,
    overtime_rule,
]
