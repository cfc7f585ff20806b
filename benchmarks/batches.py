"""How the time and memory of a batch with no model grow, on one core and on all.

python benchmarks/batches.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.batches import cases


def measure(scratch, count, *flags):
    command = [sys.executable, "-m", "sverka", "verify", f"pool{count}", "--quiet", *flags]
    variables = os.environ | {"SVERKA_CONFIG": scratch, "SVERKA_CACHE": "off"}
    began = time.monotonic()
    process = subprocess.Popen(command, cwd=scratch, env=variables, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    print(
        f"{count:5} cases {' '.join(flags):9} {time.monotonic() - began:6.1f} s"
        f" {used.ru_utime + used.ru_stime:6.1f} s of CPU {used.ru_maxrss / 1024:4.0f} MB",
        flush=True,
    )


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for count in (1, 100, 1000):
            cases(Path(scratch, f"pool{count}"), count)
            measure(scratch, count)
        measure(scratch, 1000, "--jobs", "1")


if __name__ == "__main__":
    main()
