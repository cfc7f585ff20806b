"""The checks of running text."""

from sverka.checks.check import Check
from sverka.checks.prose import dates, flags, names, quotes, references, support, times

CHECKS = [
    Check(quotes.CHECK, "Quoted words stand in a source.", quotes.check_quotes),
    Check(names.CHECK, "A person, firm or place is named in a source.", names.check_names),
    Check(dates.DATE, "A date or year stands in a source, or follows from one.", dates.check_dates),
    Check(dates.VERSION, "A version number stands in a source.", dates.check_versions),
    Check(
        times.CHECK,
        "A time of day stands in a source, and for the weekday that it is given for.",
        times.check_times,
    ),
    Check(
        references.CHECK,
        "A cited file exists, and has the cited line or page.",
        references.check_references,
    ),
    Check(
        flags.CHECK,
        "A sentence agrees with the yes-or-no fields of a source, and does not fill in empty ones.",
        flags.check_flags,
    ),
    Check(
        support.CHECK,
        "A sentence stands in a source. A paraphrase is unchecked, and cites the nearest passage.",
        support.check_sentences,
    ),
]
