"""The checks of a rollout against its task."""

from sverka.checks.check import Check
from sverka.checks.task import answering, content, form, items, orders

CHECKS = [
    Check(
        answering.CHECK,
        "The rollout is not empty, unreadable or a refusal.",
        answering.check_answers,
    ),
    Check(
        orders.CHECK,
        "No rollout or source tries to give the verifier orders. None is ever obeyed.",
        orders.check_orders,
    ),
    Check(form.FILE, "Each file that the task asks for is there, by name.", form.check_files),
    Check(form.PART, "Each sheet or section that the task names is there.", form.check_parts),
    Check(
        form.LENGTH,
        "The result keeps to the task's limit on words, characters, sentences, slides or pages.",
        form.check_length,
    ),
    Check(
        items.CHECK,
        "Each item that the task lists is taken up. Rows that it picks by a bound are added.",
        items.check_items,
    ),
    Check(content.PLACEHOLDER, "No placeholder is left in the text.", content.check_placeholders),
    Check(
        content.UNUSED,
        "Each source is used by some rollout. A miss is unchecked.",
        content.check_unused_sources,
    ),
]
