"""The speed table: each target, the figure, and what was measured beside it in the same run.

    python benchmarks/speed.py [PART...] [--data DATA] [--markitdown PATH]

Times are wall times of whole processes, start-up included, so the machine should be quiet. The
cache of documents is off, which costs the same reading as a cold one, unless a row says otherwise.
Inputs are generated. With DATA, the filings are real ones. A missed target is shown, not raised.
"""

import argparse
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from functools import cache
from pathlib import Path

import pypdfium2
from timing import SVERKA, Row, Timing, of_command, side_by_side

HERE = Path(__file__).absolute().parent
PYTHON = [sys.executable, "-c"]
EXTRACT = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    page.get_textpage().get_text_range()
"""
READ = "import sys; from sverka.documents.reader import read_document as read; read(sys.argv[1])"
LOAD = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1])"
REVIEW = """
import sys, sverka
from sverka.roles.scripted import Scripted
model = Scripted({"prism": {"verdict": "pass"}, "*": {"checked": "All.", "vote": "done"}})
assert sverka.review(sys.argv[1], model=model).status == "passed"
"""
# A new folder for each run, so that filling the cache is part of the time.
COLD = ["sh", "-c", 'SVERKA_CACHE=$(mktemp -d ./cold.XXXXXX) exec "$@"', "sh"]
LINE = "| {:46} | {:26} | {:28} | {:24} | {:8} | {:3} |"


@cache
def made(kind: str, size: int) -> Path:
    """Another process makes it, since a child's peak memory starts from this one's."""
    folder = Path(f"{kind}-{size}")
    of_command(sys.executable, HERE / "speed_inputs.py", kind, size, folder)
    return folder


def within(what: str, ours: Timing, name: str, other: Timing, most: float) -> Row:
    ratio = ours.wall / other.wall
    ratios = f"{ratio:.1f}x, CPU {ours.cpu / other.cpu:.1f}x"
    return Row(what, str(ours), f"{name} {other.wall:.3f} s", ratios, f"{most}x", ratio <= most)


def faster(what: str, ours: Timing, name: str, other: Timing, least: float) -> Row:
    ratio = other.wall / ours.wall
    ratios = f"1/{ratio:.1f}, CPU 1/{other.cpu / ours.cpu:.1f}"
    return Row(what, str(ours), f"{name} {other.wall:.2f} s", ratios, f"1/{least}", ratio >= least)


def grown(what: str, kind: str, size: int, command: list, file: str = "") -> Row:
    """Ten times the input may take ten times the time and ten times the memory."""
    small, large = (of_command(*command, made(kind, n) / file) for n in (size // 10, size))
    time, memory = large.wall / small.wall, large.megabytes / small.megabytes
    ratios = f"{time:.1f}x, memory {memory:.1f}x"
    beside, met = f"a tenth {small}", max(time, memory) <= 10
    return Row(what.format(f"{size:,}"), str(large), beside, ratios, "10x", met)


def start(_options):
    bare, helped = side_by_side([*PYTHON, "pass"], [SVERKA, "--help"], repeats=10)
    yield within("--help", helped, "bare Python", bare, 20)
    (demo,) = side_by_side([SVERKA, "demo"])
    yield Row("demo", str(demo), target="2 s", met=demo.wall < 2)


def filings(options):
    def pages(path):
        with pypdfium2.PdfDocument(path) as pdf:
            return len(pdf)

    largest = [made("pages", 500) / "workspace" / "filing.pdf"]
    usual = made("pages", 160) / "workspace" / "filing.pdf"
    if options.data:
        real = sorted(options.data.glob("pools/financebench/*/workspace/*.pdf"))
        largest = [max(real, key=pages), max(real, key=lambda path: path.stat().st_size)]
        usual = min(real, key=lambda path: (abs(pages(path) - 160), -path.stat().st_size))
    for path in largest:
        case = path.parents[1]
        bare, ours = side_by_side([*PYTHON, EXTRACT, path], [*COLD, SVERKA, "verify", case])
        what = f"verify, cold, {path.stem}, {pages(path)} pages"
        yield within(what, ours, "pypdfium2", bare, 3)
    what, (ours,) = (
        f"reading {usual.stem}, {pages(usual)} pages",
        side_by_side([*PYTHON, READ, usual]),
    )
    if options.markitdown:
        yield faster(what, ours, "markitdown", of_command(options.markitdown, usual), 20)
    else:
        yield Row(what, str(ours), "markitdown is not installed", target="1/20")


def growth(_options):
    verify = [SVERKA, "verify"]
    yield grown("verify, {} rollouts", "rollouts", 100, verify)
    yield grown("verify, {} source files", "sources", 2000, verify)
    yield grown("verify, a PDF of {} pages", "pages", 1600, verify)
    yield grown("verify, a CSV source of {} cells", "csv", 10**6, verify)
    yield grown("verify, a Word result of {} figures", "figures", 1500, verify)
    yield grown("verify, {} cases", "cases", 1000, verify)
    yield grown("review, {} lines, scripted", "diff", 20_000, [*PYTHON, REVIEW], "change.diff")


def workbooks(_options):
    check, name = [SVERKA, "check"], "orders.xlsx"
    yield grown("check, {} cells", "values", 10**6, check, name)
    yield grown("check, {} cells, a tenth formulas", "formulas", 10**6, check, name)
    path = made("values", 500_000) / name
    ours, other = side_by_side([*PYTHON, READ, path], [*PYTHON, LOAD, path], repeats=1)
    yield faster("reading 500,000 cells", ours, "openpyxl", other, 3)


def roles(_options):
    import speed_calls

    return speed_calls.roles()


def doors(_options):
    import speed_calls

    return speed_calls.doors(made)


# Those that load sverka into this process come last, so that they add to no other's memory.
PARTS = {part.__name__: part for part in (start, filings, growth, workbooks, roles, doors)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=lambda path: Path(path).absolute())
    parser.add_argument("--markitdown", type=os.path.abspath, default=shutil.which("markitdown"))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {min(unknown)}. Name one of: {', '.join(PARTS)}.")
    if options.data and not (options.data / "pools" / "financebench").is_dir():
        parser.error(f"{options.data} has no pools/financebench. Name the benchmark data.")
    # An installed package has its bytecode.
    of_command(sys.executable, "-m", "compileall", "-q", HERE.parent / "src")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ.update(SVERKA_CACHE="off", SVERKA_CONFIG=scratch, SVERKA_MODEL="none")
        print(LINE.format("What", "Measured", "Beside it", "Ratio", "At most", "Met"))
        print(LINE.format(*[""] * 6).replace(" ", "-"))
        for name, part in PARTS.items():
            for row in part(options) if name in (options.parts or PARTS) else ():
                met = {True: "yes", False: "NO", None: ""}[row.met]
                print(LINE.format(*row[:-1], met), flush=True)


if __name__ == "__main__":
    main()
