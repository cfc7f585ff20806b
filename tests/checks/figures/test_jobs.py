"""Small office jobs in several fields and languages, each with a right result and its slips."""

import io
import re
from pathlib import Path

import openpyxl
import pytest
import yaml
from support.verifying import delivered, write_case

import sverka

JOBS = sorted(Path(__file__).with_name("jobs").glob("*.yaml"))


def verify(tmp_path, job, text):
    case = write_case(tmp_path / "case", job["task"], job["sources"], {"r": text})
    return sverka.verify(case, model="none", out=tmp_path / "run")


@pytest.fixture(params=JOBS, ids=lambda path: path.stem)
def job(request):
    return yaml.safe_load(request.param.read_text(encoding="utf-8"))


def test_a_right_result_passes_unedited(tmp_path, job):
    result = verify(tmp_path, job, job["right"])
    assert (result.status, result.changes, result.remaining) == ("passed", [], [])


def test_a_wrong_result_is_put_right_or_else_stopped(tmp_path, job):
    slips = job["slips"]
    wrong = re.sub("|".join(map(re.escape, slips)), lambda old: slips[old[0]], job["right"])
    result = verify(tmp_path, job, wrong)
    if job.get("mendable", True):
        assert (result.status, delivered(result)) == ("corrected", job["right"])
    else:
        assert result.status == "needs_human"


def test_a_legend_gives_its_scale_to_its_own_column_only(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Shop", "Takings", "Visitors"), ("Quay", 4318, 9120), ("Mill", 2675, 7344)]:
        book.active.append(row)
    book.create_sheet("Key").append(("Takings", "net, in thousands of pounds sterling"))
    book.save(data := io.BytesIO())
    job = {"task": "Report on the Quay shop.", "sources": {"shops.xlsx": data.getvalue()}}
    result = verify(tmp_path, job, "The Quay shop had takings of £4,318 from 9,120 visitors.\n")
    assert delivered(result) == "The Quay shop had takings of £4,318,000 from 9,120 visitors.\n"
