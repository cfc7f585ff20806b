"""The engine's own time: `python benchmarks/roles.py`.

A loopback server in another process stands in for the provider, so our CPU time is ours alone.
"""

import asyncio
import json
import multiprocessing
import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.providers import Says, provider
from support.toy import RIGHT, diligent, toy

from sverka.roles.scripted import Scripted, call

ROLES = 200
BRIEF_WORDS = 900
MODELS = ["openai:gpt-6.1-sol", "anthropic:claude-sonnet-5-5", "vllm:m", "ollama:m"]
CHAIN = 3
"""A reader's tool call and answer, then the judge."""


def serve(pipe, delay):
    def step(body):
        time.sleep(delay)
        text = json.dumps(body, ensure_ascii=False)
        if "Look a figure up" in text and "Выручка" not in text:
            return Says(tool="look", arguments={"name": "revenue"})
        if "final_answer" in text:
            return Says(tool="final_answer", arguments=RIGHT)
        return Says(json.dumps(RIGHT))

    with provider(step) as wire:
        pipe.send(wire.url)
        pipe.recv()


async def after_a_second(request):
    await asyncio.sleep(1)
    return call("look", name="revenue") if request.tools and not request.turns else RIGHT


def measure(model, readers, delay):
    """Calls, CPU seconds and wall seconds of a whole run, after one that pays for the imports."""
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=(theirs, delay), daemon=True)
    server.start()
    url = ours.recv()
    os.environ.update(OPENAI_BASE_URL=f"{url}/v1", VLLM_BASE_URL=f"{url}/v1", OLLAMA_HOST=url)
    os.environ.update(ANTHROPIC_BASE_URL=url, OPENAI_API_KEY="none", ANTHROPIC_API_KEY="none")
    caps = {"max_parallel": ROLES, "max_calls": 10**4, "max_tokens": 10**9}
    with tempfile.TemporaryDirectory() as out:
        toy(model, 1, out=out)
        cpu, wall = time.process_time(), time.perf_counter()
        result = toy(model, readers, padding=BRIEF_WORDS, out=out, **caps)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    ours.send("stop")
    assert result.status == "passed", [role.error for role in result.roles if role.error][:1]
    return result.usage.model_calls, cpu, wall


def main():
    print(f"{ROLES} roles at once: our CPU time for each call, with the provider's SDK")
    for model in [diligent(), *MODELS]:
        calls, cpu, _ = measure(model, ROLES, delay=0.05)
        print(
            f"  {getattr(model, 'name', model):30}{1000 * cpu / calls:6.1f} ms over {calls} calls"
        )
    print("One-second calls: a whole run's time over its longest chain of calls")
    for name, model in (("scripted", Scripted({"*": after_a_second})), (MODELS[0], MODELS[0])):
        for readers in (2, 8, 32):
            _, cpu, wall = measure(model, readers, delay=1)
            label = f"{name}, {readers} at once"
            print(f"  {label:34}{wall / CHAIN:5.2f}x, with {cpu:.2f} s of our CPU")


if __name__ == "__main__":
    main()
