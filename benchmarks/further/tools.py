"""What the cases of the second set share."""

import re
from datetime import date, timedelta

from files import label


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


def local(texts, group=" "):
    """Rewrite English numbers with a decimal comma and `group` between thousands."""
    return [re.sub(r"(?<=\d)[,.](?=\d)", lambda m: group if m[0] == "," else ",", t) for t in texts]
