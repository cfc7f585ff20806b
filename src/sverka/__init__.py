"""Checks AI agents' work against its sources."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sverka.api.answer import answer
    from sverka.api.batch import each_result, verify_many, verify_many_async
    from sverka.api.decide import decide, sign
    from sverka.api.evidence import audit, compute, search
    from sverka.api.research import research, research_async
    from sverka.api.review import review, review_async
    from sverka.api.running import resume, resume_async
    from sverka.api.verify import check, check_async, verify, verify_async
    from sverka.api.write import write, write_async
    from sverka.evaluation.api import evaluate, evaluate_async
    from sverka.records.errors import UsageError
    from sverka.records.result import Result

__all__ = [
    "Result",
    "UsageError",
    "answer",
    "audit",
    "check",
    "check_async",
    "compute",
    "decide",
    "each_result",
    "evaluate",
    "evaluate_async",
    "research",
    "research_async",
    "resume",
    "resume_async",
    "review",
    "review_async",
    "search",
    "sign",
    "verify",
    "verify_async",
    "verify_many",
    "verify_many_async",
    "write",
    "write_async",
]
# Each name is imported on first use, so that a command loads only what it runs.
_HOMES = {
    "Result": "records.result",
    "UsageError": "records.errors",
    "audit": "api.evidence",
    "check": "api.verify",
    "compute": "api.evidence",
    "each_result": "api.batch",
    "evaluate": "evaluation.api",
    "resume": "api.running",
    "search": "api.evidence",
    "sign": "api.decide",
    "verify_many": "api.batch",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'sverka' has no attribute {name!r}")
    stem = name.removesuffix("_async")
    return getattr(import_module(f"sverka.{_HOMES.get(stem, f'api.{stem}')}"), name)
