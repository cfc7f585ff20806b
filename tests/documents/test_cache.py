import io
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest
from support.pdfs import pdf, put
from support.reading import read, texts, written

import sverka
from sverka.documents import cache, reader, workers
from sverka.documents.listing import list_files
from sverka.documents.reader import read_document, read_many

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
REPORT = pdf([put(72, 90, "Revenue was 412.")])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SVERKA_CACHE", str(tmp_path))
    return tmp_path / "documents"


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files that were really parsed."""
    names, parse = [], reader._read

    def counted(format, document, data):
        names.append(document.name)
        parse(format, document, data)

    monkeypatch.setattr(reader, "_read", counted)
    return names


def workbook(*values):
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.active.append(values)
    book.active.merge_cells("A3:B3")
    book.save(output)
    return output.getvalue()


def python(script, **environment):
    command = [sys.executable, str(written("script.py", script))]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_same_bytes_are_parsed_once_under_any_name(folder, parsed):
    first, second = read("a.pdf", REPORT), read("b.pdf", REPORT)
    assert (parsed, second.name, second.passages) == (["a.pdf"], "b.pdf", first.passages)
    assert texts(read("a.pdf", REPORT.replace(b"412", b"413"))) == ["Revenue was 413."]


def test_cases_side_by_side_share_one_reading(folder, parsed):
    with ThreadPoolExecutor(4) as pool:
        documents = list(pool.map(read_document, [written("a.pdf", REPORT)] * 8))
    assert parsed == ["a.pdf"]
    assert all(texts(document) == ["Revenue was 412."] for document in documents)


def test_a_workbook_comes_back_with_its_types(folder, parsed):
    data = workbook(1.5, "2025-01-31", date(2025, 1, 31), datetime(2025, 1, 31, 9), True, "=A1*2")
    assert read("a.xlsx", data) == read("a.xlsx", data)
    assert parsed == ["a.xlsx"]


def test_a_workbook_that_reads_the_clock_is_not_kept(folder):
    read("a.xlsx", workbook("=TODAY()"))
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("damage", [lambda d: d[:-9], lambda d: b"", lambda d: d[::-1]])
def test_a_damaged_entry_is_written_again(folder, parsed, damage):
    expected = read("a.pdf", REPORT)
    [entry] = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert read("a.pdf", REPORT) == read("a.pdf", REPORT) == expected
    assert len(parsed) == 2


def test_an_entry_of_another_format_is_not_used(folder, parsed, monkeypatch):
    read("a.pdf", REPORT)
    monkeypatch.setattr(cache, "FORMAT", cache.FORMAT + 1)
    read("a.pdf", REPORT)
    assert len(parsed) == 2


@pytest.mark.parametrize("setting", ["off", "a.pdf/cache"])
def test_reading_needs_no_cache(setting, parsed, monkeypatch):
    monkeypatch.setenv("SVERKA_CACHE", setting)
    assert read("a.pdf", REPORT) == read("a.pdf", REPORT)
    assert (len(parsed), [path.name for path in Path().iterdir()]) == (2, ["a.pdf"])


@posix
def test_the_cache_is_private_and_one_that_others_can_write_is_not_used(folder, parsed):
    read("a.pdf", REPORT)
    assert [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())] == [0o700, 0o600]
    folder.chmod(0o777)
    read("a.pdf", REPORT)
    assert len(parsed) == 2


def test_the_least_recently_used_entries_go_first(folder, parsed, monkeypatch):
    reports = {name: REPORT.replace(b"412", name.encode() * 3) for name in "abc"}
    read("a.pdf", reports["a"])
    monkeypatch.setattr(cache, "MAX_BYTES", int(2.5 * next(folder.iterdir()).stat().st_size))
    for name in "bacab":
        time.sleep(0.02)
        read(f"{name}.pdf", reports[name])
    assert parsed == ["a.pdf", "b.pdf", "c.pdf", "b.pdf"]
    assert len(list(folder.iterdir())) == 2


def test_a_change_to_any_module_of_a_reader_outdates_its_entries(tmp_path):
    copy = shutil.copytree(Path(sverka.__file__).parent, tmp_path / "sverka")
    script = (
        "from sverka.documents import cache\nprint(cache.code_hash('sverka.documents.pdf.read'))"
    )
    before = python(script, PYTHONPATH=str(tmp_path))
    with (copy / "documents" / "columns.py").open("a") as module:
        module.write("CHANGED = True\n")
    assert python(script, PYTHONPATH=str(tmp_path)) != before


def test_a_script_with_no_main_guard_runs_once_and_reads_pages_in_order():
    written("long.pdf", pdf(*([put(72, 90, f"Berth {n} is free.")] for n in range(400))))
    script = (
        "from sverka.documents.reader import read_document\nprint('start')\n"
        "for passage in read_document('long.pdf').passages: print(passage.text)"
    )
    assert python(script).splitlines() == ["start", *(f"Berth {n} is free." for n in range(400))]


def test_helpers_take_jobs_and_an_error_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    job = "__import__('time').sleep(0.1) or __import__('os').getpid()"
    assert len(set(workers.spread(eval, [job] * 25, worth=2))) == 2
    with pytest.raises(ZeroDivisionError):
        workers.spread(eval, [job] * 5 + ["1 / 0"] * 2, worth=2)


def test_jobs_are_done_when_no_helper_can_start(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert workers.spread(abs, [-1, -2, -3], worth=2) == [1, 2, 3]


def test_many_files_keep_their_order_and_an_unreadable_one_is_a_gap(monkeypatch):
    monkeypatch.setattr(reader, "BYTES_A_PROCESS", 20_000)
    for number in range(60):
        written(f"in/{number:02}.md", f"Note {number}")
    written("in/30.pdf", "not a PDF")
    documents = read_many(list_files("in"))
    broken = documents.pop(31)
    assert [texts(document) for document in documents] == [[f"Note {n}"] for n in range(60)]
    assert "Download or export it again" in broken.gaps[0].reason
