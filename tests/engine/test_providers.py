"""Each provider's wire format, on a loopback server."""

import json
import time
from dataclasses import replace
from pathlib import Path

import pytest
from support.providers import CACHED, GOT, KEY, SENT, Fails, Says, provider
from support.toy import JUDGE, READER, RIGHT, play, toy

from sverka.api.running import resume
from sverka.records.errors import UsageError
from sverka.roles.role import tool

HOSTED = [
    "openai:gpt-6.1-sol",
    "openai-chat:gpt-4o",
    "anthropic:claude-sonnet-5-5",
    "google:gemini-3.5-flash-lite",
]
LOCAL = ["vllm:m", "llamacpp:m", "ollama:m"]
LOOK = Says(tool="look", arguments={"name": "revenue"})
TEXT = Says(json.dumps(RIGHT))
every_model = pytest.mark.parametrize("model", HOSTED + LOCAL)


def answer(model, value=120):
    if model in HOSTED:
        return Says(tool="final_answer", arguments={"value": value})
    return Says(json.dumps({"value": value}))


@every_model
def test_a_role_uses_a_tool_and_is_corrected(serving, model):
    with serving(LOOK, answer(model, 100), answer(model)) as wire:
        outcome = play(model, READER, answer_tokens=2345)
    assert (outcome.error, outcome.value.value) == ("", 120)
    first, second, third = (json.dumps(body, ensure_ascii=False) for body in wire.bodies)
    assert "Find the revenue." in first and "Look a figure up." in first and "2345" in first
    assert "Выручка 120" in second
    assert "100 is not in the source" in third
    usage = outcome.record.usage
    assert (usage.model_calls, usage.tool_calls, usage.tokens) == (3, 1, 3 * (SENT + GOT))
    assert usage.cached_tokens == (0 if model == "ollama:m" else 3 * CACHED)
    assert (usage.cost > 0) == (model in HOSTED)


@every_model
def test_a_cut_off_answer_is_no_verdict_even_if_it_parses(serving, model):
    with serving(replace(answer(model), cut=True)):
        outcome = play(model, JUDGE)
    assert (outcome.status, outcome.value) == ("failed", None)
    assert "cut off" in outcome.error


@every_model
def test_an_empty_reply_is_no_verdict(serving, model):
    with serving(Says("")):
        assert play(model, READER).status == "failed"


@every_model
def test_a_page_that_is_not_json_is_tried_again(serving, model):
    with serving(Fails(200, "<html>"), Fails(502, "<html>Bad gateway"), answer(model)) as wire:
        assert play(model, JUDGE).value.value == 120
    assert len(wire.bodies) == 3


@every_model
def test_at_the_step_limit_the_model_is_made_to_answer(serving, model):
    with serving(LOOK, answer(model)) as wire:
        assert play(model, replace(READER, max_steps=1)).status == "done"
    last = wire.bodies[-1]
    if model.startswith("anthropic"):
        assert "No more tools" in json.dumps(last["messages"][-1])
    elif model in HOSTED:
        assert "final_answer" in json.dumps([last.get("tool_choice"), last.get("toolConfig")])
    else:
        assert not last.get("tools") and (last.get("format") or last["response_format"])


@pytest.mark.parametrize("model", LOCAL)
def test_local_servers_never_get_tools_and_a_schema_at_once(serving, model):
    with serving(LOOK, Says("It is 120."), TEXT) as wire:
        assert play(model, READER).value.value == 120
    offers = [(bool(b.get("tools")), "format" in b or "response_format" in b) for b in wire.bodies]
    assert offers == [(True, False), (True, False), (False, True)]
    assert KEY not in str([dict(headers) for headers in wire.headers])


@every_model
def test_a_tool_can_show_an_image(serving, model):
    def view() -> bytes:
        """See the page."""
        return b"\x89PNG\r\n"

    with serving(Says(tool="view"), answer(model)) as wire:
        assert play(model, replace(READER, tools=[tool(view)])).status == "done"
    assert "iVBORw0K" in json.dumps(wire.bodies[1])


@pytest.mark.parametrize("model", ["openai:gpt-4o", HOSTED[1], HOSTED[3], *LOCAL])
def test_token_probabilities_come_on_request(serving, model):
    with serving(TEXT):
        (token,) = play(model, replace(JUDGE, logprobs=True)).tokens
    assert (token.text, token.logprob, token.top) == ("{", -0.5, {"[": -2.0})


def test_anthropic_caches_the_shared_part(serving):
    with serving(answer(HOSTED[2])) as wire:
        toy(HOSTED[2])
    shared, own = wire.bodies[0]["messages"][0]["content"]
    assert shared["text"] == "The task is the revenue." and "cache_control" in shared
    assert own["text"].startswith("Lane")


def test_web_search_is_the_providers_own_or_a_failure(serving):
    role = replace(JUDGE, web_search=True)
    with serving(TEXT) as wire:
        assert play(HOSTED[2], role).status == "done"
        assert "web_search" in json.dumps(wire.bodies[0]["tools"])
        assert [play(model, role).status for model in LOCAL] == ["failed"] * 3


@every_model
def test_retry_after_is_honoured(serving, model):
    times = []

    def step(_):
        times.append(time.monotonic())
        limited = Fails(429, {"error": {"message": "Slow down"}}, {"Retry-After": "1"})
        return answer(model) if times[1:] else limited

    with serving(step):
        assert play(model, JUDGE).status == "done"
    assert times[1] - times[0] >= 1


DAILY = {
    "@type": "type.googleapis.com/google.rpc.QuotaFailure",
    "violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}],
}
HINT = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "34s"}
SPENT = {
    HOSTED[0]: (
        429,
        {"message": "Over", "type": "insufficient_quota", "code": "insufficient_quota"},
    ),
    HOSTED[2]: (
        400,
        {"type": "invalid_request_error", "message": "Your credit balance is too low"},
    ),
    HOSTED[3]: (429, {"message": "Over", "status": "RESOURCE_EXHAUSTED", "details": [DAILY, HINT]}),
    "vllm:m": (429, {"message": "Limit of requests per day reached"}),
}


@pytest.mark.parametrize("model", SPENT)
def test_a_spent_quota_stops_the_run_at_once_and_it_resumes(serving, model):
    status, error = SPENT[model]
    with serving(answer(model), Fails(status, {"error": error})) as wire:
        result = toy(model, readers=5, max_parallel=1)
    assert (result.status, len(wire.bodies)) == ("incomplete", 2)
    assert "quota is spent" in result.roles[-1].error
    with serving(answer(model)) as wire:
        assert resume(result.run).status == "passed"
    assert len(wire.bodies) == 5


@every_model
def test_a_key_that_the_provider_echoes_is_not_stored(serving, model):
    with serving(Fails(401, {"error": {"message": f"Wrong key {KEY}"}})) as wire:
        result = toy(model, max_parallel=1)
    assert (result.status, len(wire.bodies)) == ("incomplete", 1)
    assert "Wrong key" in result.roles[0].error
    assert not any(KEY.encode() in path.read_bytes() for path in Path(result.run).iterdir())


def test_ollama_is_told_never_to_cut_a_prompt(serving):
    with serving(Fails(400, {"error": "the input length exceeds the context length"})) as wire:
        outcome = play("ollama:m", JUDGE)
    (body,) = wire.bodies
    assert (body["truncate"], body["shift"], body["options"]["num_ctx"]) == (False, False, 8192)
    assert outcome.status == "failed" and "Raise context_tokens" in outcome.error


def test_an_unknown_ollama_model_is_refused_before_a_run_is_made(serving):
    missing = {"/api/show": Fails(404, {"error": "model 'm' not found"})}
    with serving(facts=missing), pytest.raises(UsageError, match="ollama pull m"):
        toy("ollama:m")
    assert not Path(".sverka").exists()


@pytest.mark.parametrize("model", LOCAL)
def test_a_server_that_is_down_is_named(serving, model):
    with serving():
        pass
    with pytest.raises(UsageError, match=r"Cannot reach .*127\.0\.0\.1"):
        toy(model)


@pytest.mark.parametrize("model", ["gpt5", "nosuch:model", "ollama:", "cli:nosuch", "test"])
def test_an_unknown_model_gets_one_line(model):
    with pytest.raises(UsageError, match=r"^Unknown .*Use .*cli:claude"):
        toy(model)


def test_a_missing_key_is_named(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(UsageError, match=r"OPENAI_API_KEY[^(]*$"):
        toy("openai:gpt-6.1-sol")


def test_a_money_cap_needs_a_price(serving):
    with serving(TEXT) as wire:
        own = {"endpoints": {"ours": {"url": f"{wire.url}/v1"}}, "max_cost": 1}
        for model in ("ours:gpt-4o", "openai:not-in-any-price-list"):
            with pytest.raises(UsageError, match="price"):
                toy(model, **own)
        assert not wire.bodies
        priced = toy("ours:m", prices={"ours:m": {"input": 1, "output": 10}}, **own)
    assert priced.usage.cost == pytest.approx(3 * (SENT + 10 * GOT) / 1e6)


@pytest.mark.parametrize("model", LOCAL)
def test_a_prompt_that_the_server_cut_gives_no_verdict(serving, model):
    with serving(TEXT):
        outcome = play(model, JUDGE, "word " * 3000)
    assert outcome.status == "failed" and "read only 1,000 tokens" in outcome.error


@every_model
def test_half_a_character_in_a_reply_breaks_nothing(serving, model):
    with serving(Says("\ud83d"), Says(tool="look", arguments={"name": "\ud83d"}), answer(model)):
        assert play(model, READER).status == "done"


@pytest.mark.parametrize("model", LOCAL)
def test_a_local_models_briefs_never_go_through_a_proxy(serving, monkeypatch, model):
    with provider(TEXT) as proxy, serving(TEXT) as wire:
        for name in ("http_proxy", "no_proxy"):
            value = proxy.url if name == "http_proxy" else ""
            monkeypatch.setenv(name, value)
            monkeypatch.setenv(name.upper(), value)
        assert play(model, JUDGE).status == "done"
    assert (len(wire.bodies), len(proxy.bodies)) == (1, 0)
