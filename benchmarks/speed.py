"""The speed table: each target, the figure, and what was measured beside it in the same run.

    python benchmarks/speed.py [PART...] [--data DATA] [--ties RUN]

Whole processes are timed, start-up included. Each ratio is given for wall time and for processor
time, children included, and a target is met only if both meet it. The cache of documents starts
empty unless a row says otherwise. Inputs are generated. With DATA, real filings are timed too,
and with RUN, the ties of a real check. A missed target is shown, not raised.
"""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path

import pypdfium2
from timing import SVERKA, Row, Timing, of_command, side_by_side

HERE = Path(__file__).absolute().parent
PYTHON = [sys.executable, "-c"]
EXTRACT = """
import sys, pypdfium2
for path in sys.argv[1:]:
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()
"""
QUERY = "select sum(sales) from ledger where region = 'North'"
LOAD_LEDGER = f"""
import csv, sqlite3, sys
if sys.argv[1].endswith(".csv"):
    rows = csv.reader(open(sys.argv[1], newline=""))
else:
    from python_calamine import load_workbook
    rows = load_workbook(sys.argv[1]).get_sheet_by_index(0).iter_rows()
next(rows)
base = sqlite3.connect(":memory:")
base.execute("create table ledger (id, day, region, item, units int, price real, sales real)")
base.executemany("insert into ledger values (?, ?, ?, ?, ?, ?, ?)", rows)
base.execute("{QUERY}").fetchone()
"""
TIE_LEDGER = f"""
import sys, sverka
sys.path.insert(0, {str(HERE.parent / "tests")!r})
from support.tying import Scripted, role
model = Scripted({{"challenger": role("1 = {QUERY}", "S1 ok")}})
result = sverka.check(sys.argv[1], sources=sys.argv[2], out=sys.argv[3], model=model, fresh=True)
assert result.status == "passed", result.summary
"""
LEDGER_ROWS, LEDGER_MEGABYTES = 1_000_000, 600
READ = "import sys; from sverka.documents.reader import read_document as read; read(sys.argv[1])"
LOAD = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1])"
REVIEW = f"""
import sys, sverka
sys.path.insert(0, {str(HERE.parent / "tests")!r})
from support.reviewing import reviewers
result = sverka.review(sys.argv[1], model=reviewers({{}}))
assert result.status == "passed", result.summary
"""
# A new folder for each run, so that filling the cache is part of the time.
COLD = ["sh", "-c", 'SVERKA_CACHE=$(mktemp -d ./cold.XXXXXX) exec "$@"', "sh"]
REAL = {"full-size/nike-equity-memo": "memo.docx", "long/retail_sector_study": "study.docx"}
LINE = "| {:46} | {:26} | {:38} | {:20} | {:10} | {:3} |"


@cache
def made(kind: str, size: int) -> Path:
    """Another process makes it, since a child's peak memory starts from this one's."""
    folder = Path(f"{kind}-{size}")
    of_command(sys.executable, HERE / "speed_inputs.py", kind, size, folder)
    return folder


def within(what: str, ours: Timing, name: str, other: Timing, most: float) -> Row:
    wall, cpu = ours.wall / other.wall, ours.cpu / other.cpu
    ratios, met = f"{wall:.2f}x, CPU {cpu:.2f}x", max(wall, cpu) <= most
    return Row(what, str(ours), f"{name} {other}", ratios, f"{most:.2g}x", met)


def grown(what: str, kind: str, size: int, command: Callable[[Path], list]) -> Row:
    """Ten times the input may take ten times as long."""
    small, large = (of_command(*command(made(kind, n))) for n in (size // 10, size))
    return within(what.format(f"{size:,}"), large, "a tenth", small, 10)


def checking(case: Path, file: str = "study.docx") -> list:
    sources = ["--task", case / "spec" / "task.md", "--sources", case / "workspace"]
    return [SVERKA, "check", case / file, "--fresh", *sources]


def start(_options):
    bare, helped = side_by_side([*PYTHON, "pass"], [SVERKA, "--help"], repeats=10)
    yield within("--help", helped, "bare Python", bare, 20)
    (demo,) = side_by_side([SVERKA, "demo"])
    yield Row("demo", str(demo), target="2 s", met=demo.wall < 2)


def pages_of(*paths: Path) -> int:
    return sum(len(pypdfium2.PdfDocument(path)) for path in paths)


def filings(options):
    commands = [(case := made("figures", 300), checking(case))]
    commands.append((case := made("pages", 500), [SVERKA, "verify", case]))
    if data := options.data:
        commands = [
            (data / case, checking(data / case, f"faulty/{file}")) for case, file in REAL.items()
        ]
        case = max(data.glob("pools/financebench/*/workspace/*.pdf"), key=pages_of).parents[1]
        commands.append((case, [SVERKA, "verify", case]))
    for case, command in commands:
        files = sorted(case.glob("workspace/*.pdf"))
        bare, ours = side_by_side([*PYTHON, EXTRACT, *files], [*COLD, *command], repeats=2)
        what = f"{command[1]}, cold, {case.name}, {pages_of(*files)} pages"
        yield within(what, ours, "pypdfium2", bare, 3)


def again(options):
    """The second check has the ties, and the cache that the first one filled."""
    case = made("figures", 200)
    checks = [(case.name, checking(case), case / "tied")]
    for run in options.ties:
        request = json.loads((run / "run.json").read_text(encoding="utf-8"))["request"]
        given = [*request["files"], "--task", request["task"], "--sources", *request["sources"]]
        checks.append((run.name, [SVERKA, "check", "--fresh", *given], run))
    for name, command, ties in checks:
        second = ["env", "SVERKA_CACHE=warm", *command, "--ties", ties / "ties.json"]
        cold, warm = side_by_side([*COLD, *command], second, repeats=2)
        yield within(f"check with saved ties, {name}", warm, "cold", cold, 1 / 3)


def ledgers(_options):
    for suffix in ("csv", "xlsx"):
        folder = made(suffix, LEDGER_ROWS)
        note, ledger, run = folder / "note.md", folder / f"ledger.{suffix}", folder / "tied"
        plain = of_command(*PYTHON, LOAD_LEDGER, ledger)
        commands = {
            "brief and tie": [*PYTHON, TIE_LEDGER, note, ledger, run],
            "saved tie": [SVERKA, "check", note, "--ties", run, "--sources", ledger],
        }
        for name, command in commands.items():
            ours = of_command(*COLD, *command)
            row = within(f"{LEDGER_ROWS:,} rows of {suffix}, {name}", ours, "plain", plain, 3)
            met = row.met and ours.megabytes < LEDGER_MEGABYTES
            measured = f"{ours}, {ours.megabytes:.0f} MB"
            yield row._replace(measured=measured, target=f"3x, {LEDGER_MEGABYTES} MB", met=met)


def growth(_options):
    def verify(case):
        return [SVERKA, "verify", case]

    def tied(case):
        return [*checking(case), "--ties", case / "tied"]

    def review(folder):
        return [*PYTHON, REVIEW, folder / "change.diff"]

    yield grown("check, {} figures, a page for two", "figures", 2000, checking)
    yield grown("check, {} figures with saved ties", "figures", 2000, tied)
    yield grown("check, {} figures that no source has", "unfound", 2000, checking)
    yield grown("verify, {} rollouts", "rollouts", 100, verify)
    yield grown("verify, {} source files", "sources", 2000, verify)
    yield grown("verify, {} cases", "cases", 200, verify)
    yield grown("review, {} lines, scripted", "diff", 20_000, review)


def workbooks(_options):
    def check(folder):
        return [SVERKA, "check", folder / "orders.xlsx"]

    yield grown("check, {} cells", "values", 50_000, check)
    yield grown("check, {} cells, a tenth formulas", "formulas", 50_000, check)
    path = made("values", 250_000) / "orders.xlsx"
    ours, other = side_by_side([*PYTHON, READ, path], [*PYTHON, LOAD, path], repeats=1)
    yield within("reading 250,000 cells", ours, "openpyxl", other, 1 / 3)


def roles(_options):
    import speed_calls

    return speed_calls.roles()


def strings(_options):
    import speed_calls

    return speed_calls.strings()


def doors(_options):
    import speed_calls

    return speed_calls.doors(made)


# Those that load sverka into this process come last, so that they add to no other's memory.
PARTS = {
    part.__name__: part
    for part in (start, filings, again, ledgers, growth, workbooks, roles, strings, doors)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=lambda path: Path(path).absolute())
    parser.add_argument("--ties", type=lambda path: Path(path).absolute(), nargs="*", default=[])
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {min(unknown)}. Name one of: {', '.join(PARTS)}.")
    if options.data and not (options.data / "pools" / "financebench").is_dir():
        parser.error(f"{options.data} has no pools/financebench. Name the benchmark data.")
    # An installed package has its bytecode.
    of_command(sys.executable, "-m", "compileall", "-q", HERE.parent / "src")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ.update(SVERKA_CACHE="off", SVERKA_CONFIG=scratch, SVERKA_MODEL="none")
        os.environ["XDG_STATE_HOME"] = scratch
        print(LINE.format("What", "Measured", "Beside it", "Ratio", "At most", "Met"))
        print(LINE.format(*[""] * 6).replace(" ", "-"))
        for name, part in PARTS.items():
            for row in part(options) if name in (options.parts or PARTS) else ():
                met = {True: "yes", False: "NO", None: ""}[row.met]
                print(LINE.format(*row[:-1], met), flush=True)


if __name__ == "__main__":
    main()
