import pytest
from support.verifying import corpus_of

from sverka.evidence import compute as sandbox
from sverka.evidence.compute import ComputeError, compute


def test_the_last_expression_is_the_result():
    assert compute("import math\nhalf = a / 2\nmath.floor(half)", {"a": 7}) == 3


@pytest.mark.parametrize(
    "table",
    ['Item,Cost\nFuel,"1,250.50"\nTyres,310.25\n', "Item;Cost\nFuel;1 250,50\nTyres;310,25\n"],
)
def test_rows_are_numbers_however_they_are_written(tmp_path, table):
    corpus = corpus_of(tmp_path, {"costs.csv": table})
    assert compute("sum(row[1] for row in rows('costs.csv')[1:])", {}, corpus) == 1560.75


def test_files_are_out_of_reach(tmp_path):
    kept = tmp_path / "kept.txt"
    kept.write_text("7")
    for code in ("open({!r}).read()", "from pathlib import Path\nPath({!r}).write_text('8')"):
        with pytest.raises(ComputeError):
            compute(code.format(str(kept)), {})
    assert kept.read_text() == "7"


@pytest.mark.parametrize("code", ["import socket", "import subprocess", "len('x' * 10**10)", "1 +"])
def test_network_programs_and_too_much_memory_are_errors(code):
    with pytest.raises(ComputeError):
        compute(code, {})


def test_an_endless_loop_ends(monkeypatch):
    monkeypatch.setattr(sandbox, "SECONDS", 0.5)
    with pytest.raises(ComputeError, match=r"(?i)time"):
        compute("while True:\n    pass", {})
