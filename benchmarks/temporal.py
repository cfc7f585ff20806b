"""200 cases on a real Temporal server: one worker, two, and two of which one is killed midway.

    python benchmarks/temporal.py [CASES]

The model is a script on loopback that takes a second for each call, so this measures the
queueing and not any model. It needs the `temporal` program.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import sverka

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.batches import cases
from support.cluster import MODEL, agreeable, calls_of, substance, temporal_server, worker
from support.providers import provider

LATENCY = 1.0
JOBS = 4


def slowly(body):
    time.sleep(LATENCY)
    return agreeable(body)


def measure(label, model, address="", workers=0, kill_at=None):
    def watch(event):
        if event.kind == "counted" and event.done == kill_at and started[0].poll() is None:
            # Just after one case has ended, the others are at every stage.
            started[0].kill()

    with ExitStack() as stack:
        started = [stack.enter_context(worker(address, JOBS)) for _ in range(workers)]
        before, began = len(model.bodies), time.monotonic()
        options = {"temporal": address} if address else {"max_parallel": 8}
        batch = sverka.verify_many("pool", model=MODEL, progress=watch, **options)
        seconds = time.monotonic() - began
    results = list(sverka.each_result(batch))
    keys = [calls_of(result.run) for result in results if result.run]
    print(
        f"{label:24} {seconds:6.1f} s {len(results) / seconds * 60:5.0f} cases/min"
        f"  finished {sum(r.exit_code < 2 for r in results)}/{len(results)}"
        f"  calls sent {len(model.bodies) - before}, journalled {sum(map(len, keys))},"
        f" journalled twice {sum(len(own) - len(set(own)) for own in keys)}",
        flush=True,
    )
    return list(map(substance, results))


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as scratch, provider(slowly) as model:
        os.chdir(scratch)
        os.environ |= {"OLLAMA_HOST": model.url, "SVERKA_CONFIG": scratch}
        os.environ["SVERKA_CACHE"] = "off"
        cases("pool", count)
        local = measure("local", model)
        with temporal_server() as address:
            for label, workers, kill_at in (
                ("two workers, one killed", 2, count // 2),
                ("one worker", 1, None),
                ("two workers", 2, None),
            ):
                remote = measure(label, model, address, workers, kill_at)
                same = sum(ours == theirs for ours, theirs in zip(local, remote, strict=True))
                print(f"{'':24} equal to the local results: {same}/{count}", flush=True)


if __name__ == "__main__":
    main()
