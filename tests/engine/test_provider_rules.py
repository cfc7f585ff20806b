"""Each loopback server here refuses what the real service refuses, in its words."""

import json
from dataclasses import replace

import pytest
from support.providers import FACTS, Fails, Says
from support.toy import JUDGE, READER, RIGHT, play, toy

from sverka.cli.main import run as sverka
from sverka.records.errors import UsageError
from sverka.roles.role import tool

LOOK = Says(tool="look", arguments={"name": "revenue"})
ANSWER = Says(tool="final_answer", arguments=RIGHT)
TEXT = Says(json.dumps(RIGHT))
OPENAI, GEMINI = "openai:gpt-6.1-sol", "google:gemini-3.5-flash-lite"
CLAUDE = "anthropic:claude-sonnet-5-5"


def refusal(message):
    return Fails(400, {"error": {"type": "invalid_request_error", "message": message}})


def where(model, **options):
    (share,) = toy(model, dry_run=True, **options).details["estimate"]["models"]
    return share


@pytest.mark.parametrize("name", ["glm-5:cloud", "gpt-oss:120b-cloud", "glm-5:CLOUD", "alias"])
def test_ollamas_cloud_never_looks_local_or_free(serving, name):
    shown = FACTS["/api/show"] | ({"remote_host": "https://ollama.com"} if name == "alias" else {})
    model = f"ollama:{name}"
    with serving(TEXT, facts={"/api/show": shown}) as wire:
        share = where(model)
        assert "off this machine" in share["destination"] and share["cost"] is None
        with pytest.raises(UsageError, match="cloud"):
            toy(model, allowed_models=["ollama:*"])
        assert not wire.bodies
        assert "is not a local model" in " ".join(toy(model, allowed_models=[model]).notes)


@pytest.mark.parametrize("model", ["ollama:word-cloud", "ollama:cloud", "ollama:m:8b", "vllm:m"])
def test_a_local_model_is_free_and_stays_here(serving, model):
    with serving(TEXT):
        share = where(model, allowed_models=["ollama:*", "vllm:*"])
    assert "machine" not in share["destination"] and share["cost"] == [0, 0]


@pytest.mark.parametrize("model", ["vllm:m", "llamacpp:m", "openai:m"])
def test_a_gateway_at_a_local_address_never_looks_local(serving, model):
    with serving(facts={"/v1/models": {"data": [{"id": "m", "owned_by": "openai"}]}}):
        share = where(model)
    assert "another machine" in share["destination"] and share["cost"] is None


def reasoned(*, then_nothing=False):
    """An edit that puts reasoning before the Responses API's output."""
    item = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}

    def edit(reply):
        whole = reply[-1]["response"] if isinstance(reply, list) else reply
        whole["output"] = [item] + whole["output"] * (not then_nothing)
        if whole is reply:
            return reply
        done = {"type": "response.output_item.done"}
        items = [done | {"output_index": n, "item": i} for n, i in enumerate(whole["output"])]
        return [reply[0], *items, reply[-1]]

    return edit


def as_openai(step):
    def check(body):
        items = body["input"]
        for item, after in zip(items, [*items[1:], {"role": "user"}], strict=True):
            if item.get("type") != "reasoning":
                continue
            if after.get("role") == "user":
                return refusal("Item 'rs_1' was provided without its required following item.")
            if not item.get("encrypted_content"):
                return refusal("Items are not persisted when `store` is set to false.")
        return step

    return check


@pytest.mark.parametrize("model", [OPENAI, "openai-chat:gpt-4o", "azure:reports"])
def test_openai_is_told_to_keep_nothing(serving, model):
    with serving(LOOK, ANSWER) as wire:
        assert play(model, READER).status == "done"
    assert [body["store"] for body in wire.bodies] == [False, False]


def test_reasoning_goes_back_sealed_since_openai_kept_none(serving):
    with serving(replace(LOOK, edit=reasoned()), as_openai(ANSWER)) as wire:
        assert play(OPENAI, READER).error == ""
    assert "sealed" in json.dumps(wire.bodies[1])


@pytest.mark.parametrize("cut", [True, False])
def test_reasoning_with_nothing_after_it_is_not_sent_back(serving, cut):
    with serving(Says(cut=cut, edit=reasoned(then_nothing=True)), as_openai(ANSWER)):
        assert play(OPENAI, JUDGE).error == ""


def test_half_a_tool_call_is_not_sent_back(serving):
    def halve(reply):
        return json.loads(json.dumps(reply).replace('revenue\\"}', "rev"))

    def strict(body):
        calls = [call for message in body["messages"] for call in message.get("tool_calls", [])]
        return refusal("Unterminated string starting at: line 1") if calls else TEXT

    with serving(replace(LOOK, cut=True, edit=halve), strict):
        assert play("vllm:m", READER).error == ""


def test_azure_gets_tools_over_the_responses_api(serving):
    def azure(body):
        if "messages" in body and body.get("tools"):
            return refusal("Function tools with reasoning_effort are not supported.")
        return ANSWER

    with serving(azure):
        assert play("azure:gpt-6.1-sol", READER).error == ""
        assert "not supported" in play("azure-chat:gpt-6.1-sol", READER).error


@pytest.mark.parametrize("logprobs", [False, True])
@pytest.mark.parametrize("model", [CLAUDE, "anthropic:claude-haiku-5-5"])
def test_claude_keeps_its_tools_and_instructions_to_the_last_turn(serving, model, logprobs):
    def bound(step):
        def check(body):
            same = all(body.get(part) == wire.bodies[0].get(part) for part in ("tools", "system"))
            return step if same else refusal("The block is bound to a different conversation.")

        return check

    with serving(LOOK, bound(LOOK), bound(ANSWER)) as wire:
        outcome = play(model, replace(READER, max_steps=1, logprobs=logprobs))
    assert (outcome.error, len(outcome.observations)) == ("", 1)
    assert outcome.record.usage.model_calls == len(wire.bodies) == 3


PAUSED = Says(
    "Searching.", edit=lambda r: json.loads(json.dumps(r).replace("end_turn", "pause_turn"))
)


def test_a_paused_turn_is_sent_back_as_it_is_and_costs_no_correction(serving):
    def resumed(body):
        is_whole = body["messages"][-1]["role"] == "assistant"
        return Says("Prose.") if is_whole else refusal("`server_tool_use` has no result.")

    with serving(PAUSED, resumed, ANSWER) as wire:
        assert play(CLAUDE, replace(JUDGE, web_search=True)).error == ""
    assert wire.bodies[0]["tools"] == wire.bodies[1]["tools"]


def test_pauses_have_a_cap(serving):
    with serving(PAUSED) as wire:
        assert play(CLAUDE, replace(JUDGE, web_search=True)).status == "failed"
    assert len(wire.bodies) == 6


@pytest.mark.parametrize(
    ("reason", "calls", "status"),
    [
        ("MALFORMED_FUNCTION_CALL", 2, "done"),
        ("MALFORMED_RESPONSE", 2, "done"),
        ("SAFETY", 1, "failed"),
    ],
)
def test_gemini_is_asked_again_after_a_malformed_call_but_not_a_refusal(
    serving, reason, calls, status
):
    def ended(reply):
        (reply[0] if isinstance(reply, list) else reply)["candidates"] = [{"finishReason": reason}]
        return reply

    with serving(Says(edit=ended), ANSWER) as wire:
        assert (play(GEMINI, READER).status, len(wire.bodies)) == (status, calls)


@pytest.mark.parametrize(
    "words",
    [
        '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
        "tools param requires --jinja flag",
    ],
)
def test_a_server_with_no_tool_parser_gets_its_tools_in_the_prompt(serving, words):
    def server(body):
        if body.get("tools") or "tool_choice" in body:
            return refusal(words)
        if "Выручка 120" in json.dumps(body, ensure_ascii=False):
            return TEXT
        assert "calls" in json.dumps(body["response_format"])
        return Says(json.dumps({"calls": [{"tool": "look", "arguments": {"name": "revenue"}}]}))

    with serving(server) as wire:
        outcome = play("vllm:m", READER)
    assert (outcome.error, len(outcome.observations), len(wire.bodies)) == ("", 1, 3)


def with_context(step, characters_a_token):
    def check(body):
        sent = len(json.dumps(body["messages"])) // characters_a_token
        if sent + body["max_tokens"] <= 32_768:
            return step
        return refusal(
            "This model's maximum context length is 32768 tokens. However, you requested "
            f"{sent + body['max_tokens']} tokens ({sent} in the messages)."
        )

    return check


LONG = {"/v1/models": {"data": [{"id": "m", "max_model_len": 32_768}]}}


def test_the_prompt_and_the_reply_fit_the_context_together(serving):
    def page() -> str:
        """Read a page."""
        return "w" * 90_000

    with serving(with_context(TEXT, 4), facts=LONG) as wire:
        assert (play("vllm:m", JUDGE, "w" * 98_800).error, len(wire.bodies)) == ("", 1)
    with serving(Says(tool="page"), with_context(TEXT, 4), facts=LONG) as wire:
        assert play("vllm:m", replace(READER, tools=[tool(page)])).error == ""
    assert len(wire.bodies) == 2


def test_a_server_that_counts_more_tokens_is_asked_for_a_shorter_reply(serving):
    with serving(with_context(TEXT, 2), facts=LONG):
        assert play("vllm:m", JUDGE, "w" * 60_000).error == ""
        assert "context_tokens" in play("vllm:m", JUDGE, "w" * 70_000).error


@pytest.mark.parametrize("model", [OPENAI, CLAUDE, GEMINI, "azure:gpt-4o"])
def test_a_dry_run_needs_no_key(monkeypatch, model):
    for name in ("OPENAI", "ANTHROPIC", "GOOGLE", "GEMINI", "AZURE_OPENAI"):
        for part in ("API_KEY", "BASE_URL", "ENDPOINT", "AUTH_TOKEN"):
            monkeypatch.delenv(f"{name}_{part}", raising=False)
    share = where(model, max_cost=5)
    assert share["cost"][0] > 0 and "off this machine" in share["destination"]
    with pytest.raises(UsageError, match=r"Set [A-Z_]+\.$"):
        toy(model)


def reads_the_tool(body):
    _, found, rest = json.dumps(body).partition("The total is ")
    return Says(json.dumps({"total": int(rest[:4])})) if found else Says(tool="read_total")


@pytest.mark.parametrize("model", [OPENAI, CLAUDE, GEMINI, "vllm:m", "ollama:m"])
@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        (reads_the_tool, 0, "called a tool and answered rightly"),
        (Says('{"total": 1}'), 1, "called no tool"),
        (Fails(401, {"error": {"message": "Wrong key"}}), 1, "Wrong key"),
    ],
)
def test_doctor_proves_a_model_with_one_small_job(serving, capsys, model, step, code, words):
    with serving(step):
        assert sverka(["doctor", "--call", "--model", model]) == code
    assert words in capsys.readouterr().out
