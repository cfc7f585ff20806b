"""The rows of `speed.py` that time calls in this process: roles, and each command three ways."""

import asyncio
import json
import multiprocessing
import os
import shutil
import sys
import time
from pathlib import Path

from mcp import Client, StdioServerParameters
from timing import SVERKA, Row, of_call, of_command

import sverka
from sverka.api import host
from sverka.api.verify import DEMO
from sverka.documents.reader import read_document
from sverka.roles.scripted import Scripted, call

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.providers import Says, provider
from support.toy import RIGHT, diligent, toy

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


def played(model, readers, delay):
    """A whole run and its number of calls, after one that pays for the imports.

    A loopback server in another process stands in for the provider, so the CPU time is ours alone.
    """
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.Process(target=serve, args=(theirs, delay), daemon=True)
    server.start()
    url = ours.recv()
    os.environ.update(OPENAI_BASE_URL=f"{url}/v1", VLLM_BASE_URL=f"{url}/v1", OLLAMA_HOST=url)
    os.environ.update(ANTHROPIC_BASE_URL=url, OPENAI_API_KEY="none", ANTHROPIC_API_KEY="none")
    caps = {"max_parallel": ROLES, "max_calls": 10**4, "max_tokens": 10**9}
    toy(model, 1)
    timing, result = of_call(toy, model, readers, padding=BRIEF_WORDS, **caps)
    ours.send("stop")
    server.join()
    assert result.status == "passed", [role.error for role in result.roles if role.error][:1]
    return timing, result.usage.model_calls


def roles():
    for model in [diligent(), *MODELS]:
        timing, calls = played(model, ROLES, delay=0.05)
        each, name = 1000 * timing.cpu / calls, getattr(model, "name", model).partition(":")[0]
        what = f"{ROLES} roles at once, {name}"
        yield Row(what, f"{each:.1f} ms of CPU a call", f"{calls} calls", "", "20 ms", each < 20)
    for name, model in (("scripted", Scripted({"*": after_a_second})), ("openai", MODELS[0])):
        for readers in (2, 8, 32):
            timing, _ = played(model, readers, delay=1)
            what, ratio = f"{readers} roles of 1 s calls, {name}", timing.wall / CHAIN
            measured = f"{timing.wall:.2f} s, {timing.cpu:.2f} s of CPU"
            yield Row(what, measured, f"chain {CHAIN} s", f"{ratio:.2f}x", "1.1x", ratio <= 1.1)


def uses(case: Path, patch: Path):
    """Each command: its MCP tool and arguments, its words on the command line, its Python call."""
    sources, code = case / "workspace", "sum(range(1000))"
    source = max(sources.iterdir(), key=lambda path: path.stat().st_size)
    result = min((case / "rollouts").glob("*/deliverables/*"))
    run, ask = sverka.verify(case).run, "What was the revenue?"
    hosted, none = {"model": "host"}, {"model": "none"}
    yield "verify", {"case": case, **none}, [case], lambda: sverka.verify(case)
    yield (
        "check",
        {"files": [result], "sources": [sources], **none},
        [result, "--sources", sources],
        lambda: sverka.check(result, sources=sources),
    )
    yield "read", {"file": source}, [source], lambda: read_document(source)
    given = {"sources": [sources]}
    yield "search", {"query": ask, **given}, [ask, sources], lambda: sverka.search(ask, [sources])
    yield "compute", {"code": code}, [code], lambda: sverka.compute(code)
    yield "audit", {}, [run], lambda: sverka.audit(run)
    words = [ask, "--sources", sources, "--model", "host"]
    given |= hosted
    yield "write", {"task": ask, **given}, words, lambda: sverka.write(ask, **given)
    yield "research", {"question": ask, **given}, words, lambda: sverka.research(ask, **given)
    words = [patch, "--model", "host"]
    yield "review", {"file": patch, **hosted}, words, lambda: sverka.review(patch, **hosted)
    waiting = sverka.verify(case, **hosted).run
    role, query = host.pending(waiting)[0].id, {"query": "revenue"}
    yield "next", {}, [waiting], lambda: host.pending(waiting)
    yield (
        "role_tool",
        {"tool": "search", "arguments": query},
        [waiting, role, "search", "query=revenue"],
        lambda: asyncio.run(host.call_tool(waiting, role, "search", query)),
    )


async def served(case, calls):
    """Seconds until a new server answers, then those of each call's second time."""

    async def ask(name, **arguments):
        reply = await client.call_tool(name, json.loads(json.dumps(arguments, default=str)))
        assert not reply.is_error, reply.content
        return reply.structured_content

    command = StdioServerParameters(command=str(SVERKA), args=["mcp"], env=dict(os.environ))
    began = time.perf_counter()
    async with Client(command) as client:
        await client.list_tools()
        seconds = {"start": time.perf_counter() - began}
        # A server works only on runs that it has started.
        ended, waiting = [await ask("verify", case=case, model=m) for m in ("none", "host")]
        own = {"audit": {"run": ended["run"]}, "next": {"run": waiting["run"]}}
        own["role_tool"] = own["next"] | {"role": waiting["waiting"][0]["id"]}
        for name, arguments in [*calls, *calls]:
            began = time.perf_counter()
            await ask(name, **arguments, **own.get(name, {}))
            seconds[name] = time.perf_counter() - began
    return seconds


def doors(made):
    """With the cache on. A protocol that needs a model runs to its first brief."""
    os.environ["SVERKA_CACHE"] = str(Path("cache").absolute())
    inputs = {
        "small": (shutil.copytree(DEMO, Path("demo")), made("diff", 50)),
        "large": (made("pages", 160), made("diff", 20_000)),
    }
    for size, (case, patch) in inputs.items():
        commands = list(uses(case, patch / "change.diff"))
        over_mcp = asyncio.run(served(case, [command[:2] for command in commands]))
        for name, _, words, function in commands:
            function()
            typed = name.removeprefix("role_")
            others = f"Python {of_call(function)[0].wall:.2f} s, MCP {over_mcp[name]:.2f} s"
            yield Row(f"{typed}, {size}", _typed(typed, *words), others)
    yield Row("mcp, until it answers", f"{over_mcp['start']:.2f} s")
    for words in ("runs", "prisms", "skills list", "doctor", "eval --example pool"):
        yield Row(words, _typed(*words.split()))


def _typed(*words):
    return f"{of_command(SVERKA, *words).wall:.2f} s as a command"
