"""Feed damaged files to every reader: each must give a document or a refusal, in time.

    python benchmarks/fuzzing.py FOLDER... [--seconds 120] [--seed 1] [--keep FOLDER]
    python benchmarks/fuzzing.py --own [--seconds 120] [--seed 1]

The folders hold the sample files. With --own, damaged text goes to our own parsers instead, and
whole `verify` runs get arbitrary answers from their roles. Needs POSIX, for the limits
on time and memory.
"""

import argparse
import contextlib
import io
import os
import random
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from sverka.documents.formats import format_of
from sverka.documents.listing import File
from sverka.documents.reader import parse
from sverka.records.errors import UnreadableError

MEMORY, SECONDS, LARGEST_SAMPLE = 3 * 2**30, 15, 300_000
NUMBERS = [b"0", b"-1", b"1e308", b"2147483647", b"99999999999", b"1048576", b"NaN", b""]
PIECES = [
    *(b'"', b"'", b"<", b"[", b"{", b"(", b"*", b"_", b"`", b"~~", b"|", b"&", b"\\", b" ", b"\t"),
    *(b"\n", b"\r", b"> ", b"- ", b"1", b"1,", b";", b"<!--", b"<td>", b"<table>", b"\xff", b"a"),
]


def damaged(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.choice([1, 1, 2, 8])):
        start = rng.randrange(len(data) + 1)
        end = min(len(data), start + rng.choice([1, 10, 200]))
        kind = rng.randrange(7)
        pattern = rb"\d+" if kind == 5 else rb"<([\w:]+)[^<>]*(?:/>|>.{0,2000}?</\1>)"
        if kind >= 5 and (found := re.compile(pattern, re.DOTALL).search(data, start)):
            start, end = found.span()
        middle = [
            b"",
            rng.randbytes(end - start),
            data[start:end] * rng.choice([2, 500]),
            rng.choice(PIECES) * rng.choice([1, 3, 30_000]),
            None,
            rng.choice(NUMBERS),
            data[start:end] * rng.choice([0, 2, 200]),
        ][kind]
        data = data[:start] if middle is None else data[:start] + middle + data[end:]
    return data


def mutated(data: bytes, rng: random.Random) -> bytes:
    """Office files are mostly damaged inside one part, so that the damage reaches the reader."""
    if not data.startswith(b"PK") or rng.random() < 0.1:
        return damaged(data, rng)
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(output, "w") as target:
        parts = [n for n in source.namelist() if n.endswith((".xml", ".rels")) and "theme" not in n]
        main = [n for n in parts if re.search(r"document|sheet|slides/|workbook|content", n)]
        chosen = rng.choice(rng.choice([main or parts, parts]))
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, damaged(part, rng) if name == chosen else part)
    return output.getvalue()


def outcome(name: str, data: bytes) -> str:
    """Read in a child process, so that a crash or a hang is seen and survived."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS + 1))
        signal.alarm(10 * SECONDS)
        os.write(writing, attempt(name, data).encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        said = pipe.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return f"FAULT: {signal.Signals(-code).name}" if code < 0 else said


def attempt(name: str, data: bytes) -> str:
    try:
        document = parse(File(Path(name), name), data)
        for table in document.tables:
            for cell in (cell for row in table.rows for cell in row):
                document.locate(table, cell)
        "".join(passage.text + passage.locator for passage in document.passages).encode()
    except UnreadableError as error:
        if isinstance(error.__cause__, MemoryError) or "\n" in str(error):
            return f"FAULT: {error}"
        if "seems damaged" in str(error):
            place = traceback.extract_tb(error.__cause__.__traceback__)
            last = [frame for frame in place if "sverka" in frame.filename][-1]
            cause = type(error.__cause__).__name__
            return f"refused after {cause} in {Path(last.filename).name}:{last.lineno}"
        return "refused"
    except BaseException as error:
        return f"FAULT: {error!r}"[:200]
    return "read"


def fuzz_our_own(seconds: float, seed: int) -> int:
    """Half of the CPU time goes to whole runs. A fault is printed with the seed that repeats it."""
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from support.arbitrary import play_at_random
    from support.parsers import PARSERS, feed

    def too_slow(*_: object) -> None:
        raise RuntimeError(f"over {SECONDS} s")

    def whole_run(number: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            play_at_random(Path(folder), number)

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, too_slow)
    targets = [(name, partial(feed, name), seconds / 2 / len(PARSERS)) for name in PARSERS]
    faults = 0
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name, target, share in [*targets, ("verify", whole_run, seconds / 2)]:
            end, count = time.process_time() + share, 0
            while time.process_time() < end:
                count += 1
                signal.setitimer(signal.ITIMER_PROF, SECONDS)
                try:
                    target(number := seed * 10**6 + count)
                except Exception as error:
                    faults += 1
                    print(f"FAULT in {name}, seed {number}: {error!r}"[:200])
            print(f"{name:13}{count:7} inputs", flush=True)
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{faults} faults")
    return int(faults > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--own", action="store_true")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="where to save the inputs that fail")
    options = parser.parse_args()
    os.environ["SVERKA_CACHE"] = "off"
    if options.own:
        return fuzz_our_own(options.seconds, options.seed)
    if not options.folders:
        parser.error("name a folder of sample files, or give --own")
    samples = defaultdict(list)
    for path in sorted(path for folder in options.folders for path in folder.rglob("*.*")):
        if path.is_file() and path.stat().st_size < LARGEST_SAMPLE:
            samples[format_of(path.name).name].append(path)
    for paths in samples.values():
        # Children then start with the readers' libraries loaded.
        attempt(paths[0].name, paths[0].read_bytes())
    rng, counts, spent = random.Random(options.seed), Counter(), dict.fromkeys(samples, 0.0)
    while sum(spent.values()) < options.seconds:
        format = min(spent, key=spent.get)
        path, started = rng.choice(samples[format]), time.monotonic()
        data = mutated(path.read_bytes(), rng)
        said = outcome(path.name, data)
        spent[format] += time.monotonic() - started
        counts[format, said] += 1
        if options.keep and said not in ("read", "refused") and counts[format, said] < 4:
            options.keep.mkdir(parents=True, exist_ok=True)
            name = re.sub(r"\W+", "-", said)[:60]
            (options.keep / f"{name}-{counts[format, said]}{path.suffix}").write_bytes(data)
    for (format, said), count in sorted(counts.items()):
        print(f"{format:9}{count:6}  {said}")
    faults = sum(count for (_, said), count in counts.items() if said.startswith("FAULT"))
    print(f"{counts.total()} inputs, {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    raise SystemExit(main())
