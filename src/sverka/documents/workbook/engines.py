"""Run a calculation engine over a workbook. This file is a program, started for each run.

The engines are native code working on untrusted formulas, so a hang, a crash or runaway memory
must end only their own process. It imports nothing of sverka, to start quickly.
"""

import json
import re
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

MEMORY_BYTES = 1280 * 2**20
# IronCalc recurses along a chain of formulas. Only the part of the stack in use takes memory.
STACK_BYTES = 255 * 2**20

Answer = float | str | bool | list[str] | None
"""A cell's value. An error is a list of its code, to tell it from text."""
Reader = Callable[[str, int, int], Answer]

_LONG_NUMBER = re.compile(r"(?<![\d.])(?=[\d.]{17,22}(?![\d.]))\d{1,10}\.\d*[1-9](?!\d)")
_FORMUALIZER_ERRORS = {
    "Div": "#DIV/0!",
    "Na": "#N/A",
    "Name": "#NAME?",
    "Null": "#NULL!",
    "Num": "#NUM!",
    "Ref": "#REF!",
    "Value": "#VALUE!",
    "Spill": "#SPILL!",
    "Calc": "#CALC!",
    "Circ": "#CIRC!",
}


def ironcalc(path: str, functions: list[str]) -> tuple[Reader, list[str]]:
    """The results, and which of the functions the engine lacks."""
    import ironcalc

    model = ironcalc.load_from_xlsx(path)
    model.evaluate()
    sheets = {sheet["name"]: n for n, sheet in enumerate(model.get_worksheets_properties())}

    def read(sheet: str, row: int, column: int) -> Answer:
        value: Answer = model.get_cell_value(sheets[sheet], row, column)
        if isinstance(value, str) and value.startswith("#"):
            kind = model.get_cell_type(sheets[sheet], row, column)
            return [value] if kind == ironcalc.CellType.ErrorValue else value
        if isinstance(value, str):
            # Excel joins a number to text with fifteen digits, and IronCalc with all it has.
            return _LONG_NUMBER.sub(lambda found: f"{float(found[0]):.15g}", value)
        return value

    probe = ironcalc.create("probe")
    for row, name in enumerate(functions, 1):
        probe.set_user_input(0, row, 1, f"={name}()")
    probe.evaluate()
    answers = [probe.get_cell_value(0, row + 1, 1) for row in range(len(functions))]
    lacking = ("#NAME?", "#N/IMPL!")
    return read, [name for name, found in zip(functions, answers, strict=True) if found in lacking]


def formualizer(path: str, functions: list[str]) -> tuple[Reader, list[str]]:
    """The results, and which of the functions the engine lacks."""
    import formualizer

    def settled(value: Any) -> Answer:
        if isinstance(value, dict):
            return [_FORMUALIZER_ERRORS.get(value.get("kind", ""), "#ERROR!")]
        if isinstance(value, list):
            return settled(value[0])
        return float(value) if type(value) is int else value

    def lacks(name: str) -> bool:
        probe = formualizer.Workbook()
        probe.add_sheet("probe")
        try:
            probe.set_formula("probe", 1, 1, f"={name}()")
            return settled(probe.evaluate_cell("probe", 1, 1)) == ["#NAME?"]
        except Exception as error:
            return "#NAME" in str(error)

    book = formualizer.load_workbook_bytes(Path(path).read_bytes())
    book.set_temporal_egress("serial")
    book.evaluate_all()
    return (lambda *at: settled(book.get_value(*at))), list(filter(lacks, functions))


def answer(request: dict[str, Any]) -> None:
    """Write down the value of each wanted cell, and the functions that the engine lacks."""
    engine = {"ironcalc": ironcalc, "formualizer": formualizer}[sys.argv[1]]
    read, lacking = engine(sys.argv[2], request["functions"])
    values = [read(*cell) for cell in request["cells"]]
    # An engine may print warnings of its own, so the answer goes to a file.
    Path(sys.argv[4]).write_text(json.dumps({"values": values, "lacking": lacking}))


def main() -> None:
    """Arguments: the engine, and the files of the workbook, the request and the answer."""
    request = json.loads(Path(sys.argv[3]).read_bytes())
    if sys.platform == "linux":
        import resource

        for limit, most in (
            (resource.RLIMIT_DATA, MEMORY_BYTES),
            (resource.RLIMIT_CPU, request["seconds"]),
            (resource.RLIMIT_CORE, 0),
        ):
            ceiling = resource.getrlimit(limit)[1]
            allowed = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(limit, (allowed, allowed))
    threading.stack_size(STACK_BYTES)
    threading.Thread(target=answer, args=[request]).start()


if __name__ == "__main__":
    main()
