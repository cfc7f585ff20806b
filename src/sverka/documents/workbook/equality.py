"""When two cells hold the same."""

import math


def same(first: object, second: object, tolerance: float = 1e-9) -> bool:
    """Whether two results are equal, but for floating point and where an iteration stopped."""
    if type(first) is float and type(second) is float:
        return math.isclose(first, second, rel_tol=tolerance, abs_tol=1e-7)
    return type(first) is type(second) and first == second
