"""The checks of patches and changed code."""

from sverka.checks.check import Check
from sverka.checks.patches import verdicts

CHECKS = [
    Check(verdicts.APPLIES, "A delivered patch applies to the sources.", verdicts.check_applies),
    Check(
        verdicts.TESTS,
        "With `--test-command`, no test fares worse than on the untouched sources.",
        verdicts.check_tests,
    ),
    Check(
        verdicts.BENT,
        "A change that edits tests also passes them as they were.",
        verdicts.check_old_tests,
    ),
]
