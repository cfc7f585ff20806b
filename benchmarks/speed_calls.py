"""The rows of `speed.py` that time calls in this process: roles, and each command three ways."""

import asyncio
import json
import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from mcp import Client, StdioServerParameters
from strings import PASSAGES, QUESTION, SENTENCES, TIES
from timing import SVERKA, Row, of_call, of_command

import sverka
from sverka.api import host
from sverka.api.waiting import pending
from sverka.documents.reader import read_document
from sverka.roles.scripted import Scripted, call

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.providers import Says, provider
from support.toy import RIGHT, diligent, toy
from support.tying import role

ACCEPT = {"finding": "F1", "action": "accept"}
READING_SECONDS = 3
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


def uses(case: Path, pool: Path, patch: Path):
    """Each command: its MCP tool and arguments, its words on the command line, its Python call."""
    sources, code = case / "workspace", "sum(range(1000))"
    source, result, ask = sources / "filing.pdf", case / "study.docx", "What was the revenue?"
    hosted, none, given = {"model": "host"}, {"model": "none"}, {"sources": [sources]}
    tied = given | {"task": case / "spec" / "task.md", "ties": case / "tied" / "ties.json"}
    run = sverka.check(result, **tied).run
    yield "verify", {"case": pool, **none}, [pool], lambda: sverka.verify(pool)
    yield (
        "check",
        {"files": [result], **tied, **none},
        [result, "--task", tied["task"], "--ties", tied["ties"], "--sources", sources],
        lambda: sverka.check(result, **tied),
    )
    yield "audit", {}, [run], lambda: sverka.audit(run)
    yield (
        "decide",
        {"choices": [ACCEPT]},
        [run, *ACCEPT.values()],
        lambda: sverka.decide(run, **ACCEPT),
    )
    yield "read", {"file": source}, [source], lambda: read_document(source)
    yield "search", {"query": ask, **given}, [ask, sources], lambda: sverka.search(ask, [sources])
    yield "compute", {"code": code}, [code], lambda: sverka.compute(code)
    words = [ask, "--sources", sources, "--model", "host"]
    given |= hosted
    yield "write", {"task": ask, **given}, words, lambda: sverka.write(ask, **given)
    yield "research", {"question": ask, **given}, words, lambda: sverka.research(ask, **given)
    words = [patch, "--model", "host"]
    yield "review", {"file": patch, **hosted}, words, lambda: sverka.review(patch, **hosted)
    waiting = sverka.verify(pool, **hosted).run
    waiter, query = pending(waiting)[0].id, {"query": "revenue"}
    yield "next", {}, [waiting], lambda: pending(waiting)
    yield (
        "role_tool",
        {"tool": "search", "arguments": query},
        [waiting, waiter, "search", "query=revenue"],
        lambda: asyncio.run(host.call_tool(waiting, waiter, "search", query)),
    )


async def served(pool, calls):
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
        ended = await ask("check", **dict(calls)["check"])
        waiting = await ask("verify", case=pool, model="host")
        own = {name: {"run": ended["run"]} for name in ("audit", "decide")}
        own["next"] = {"run": waiting["run"]}
        own["role_tool"] = own["next"] | {"role": waiting["waiting"][0]["id"]}
        for name, arguments in [*calls, *calls]:
            began = time.perf_counter()
            await ask(name, **arguments, **own.get(name, {}))
            seconds[name] = time.perf_counter() - began
        began = time.perf_counter()
        await ask("sign", run=ended["run"], by="Bench", with_open=True)
        seconds["sign"] = time.perf_counter() - began
    return seconds


def doors(made):
    """With the cache on. A protocol that needs a model runs to its first brief."""
    os.environ["SVERKA_CACHE"] = str(Path("cache").absolute())
    case, pool = made("figures", 300), made("rollouts", 10)
    commands = list(uses(case, pool, made("diff", 2000) / "change.diff"))
    over_mcp = asyncio.run(served(pool, [command[:2] for command in commands]))
    for name, _, words, function in commands:
        function()
        typed = name.removeprefix("role_")
        yield _three_ways(typed, of_command(SVERKA, typed, *words), function, over_mcp[name])
    check = commands[1][-1]
    signed = of_command(SVERKA, "sign", check().run, "--with-open")
    yield _three_ways(
        "sign", signed, partial(sverka.sign, check().run, with_open=True), over_mcp["sign"]
    )
    yield Row("mcp, until it answers", f"{over_mcp['start']:.2f} s")
    yield from _page(check().run)
    for words in ("runs", "prisms", "skills list", "doctor"):
        yield Row(words, str(of_command(SVERKA, *words.split())))


def _three_ways(name, typed, function, over_mcp):
    called = of_call(function)[0]
    others = f"Python {called}; MCP {over_mcp:.2f} s"
    return Row(name, str(typed), others)


def _page(run):
    """What a person waits for, without the browser's own time."""

    def timed(what, path, **order):
        body = json.dumps(order).encode() if order else None
        request = Request(address + path, body, {"Content-Type": "application/json"})
        return Row(f"page, {what}", f"{of_call(lambda: urlopen(request).read())[0].wall:.2f} s")

    command, began = [SVERKA, "open", run, "--no-browser"], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = server.stdout.readline().decode().strip()
            yield Row("open, until it listens", f"{time.perf_counter() - began:.2f} s")
            yield timed("first view", "")
            for finding in ("F1", "F21"):
                time.sleep(READING_SECONDS)
                yield timed(f"accept {finding}", "decide", choices=[ACCEPT | {"finding": finding}])
            yield timed("a source's picture", "snip?file=filing.pdf&passage=3&start=0&end=7")
            yield timed("sign", "sign", by="Bench", with_open=True)
        finally:
            server.terminate()


def strings():
    model = Scripted({"challenger": role(*TIES, alert=False)})
    given = {"text": " ".join(SENTENCES), "passages": PASSAGES, "task": QUESTION}
    for name, own in (("no model", "none"), ("scripted ties", model)):
        timings = [of_call(sverka.check, **given, model=own)[0] for _ in range(50)]
        wall, cpu = (1000 * median(each) for each in list(zip(*timings, strict=True))[:2])
        measured = f"{wall:.1f} ms, CPU {cpu:.1f}"
        yield Row(f"check of strings, warm, {name}", measured, target="20 ms", met=wall < 20)
