"""Real local models. A tiny one is enough: these test the wire, never the answer.

SVERKA_TEST_OLLAMA names a model at OLLAMA_HOST. llama.cpp's `llama-server` loads the same file.
"""

import os
import re
import shutil
import socket
import subprocess
import time
from dataclasses import replace
from typing import Literal

import httpx2
import pytest
from pydantic import BaseModel
from support.toy import READER, play

from sverka.roles.models.ollama import server_url
from sverka.roles.role import Role

NAME = os.environ.get("SVERKA_TEST_OLLAMA")
pytestmark = pytest.mark.skipif(not NAME, reason="SVERKA_TEST_OLLAMA is not set")
CONTEXT = 1024


class Choice(BaseModel):
    governs: Literal["draft", "final"]


ROLE = Role("judge", "Say which version governs.", Choice)


@pytest.fixture(scope="module")
def llama_server():
    if not shutil.which("llama-server"):
        pytest.skip("llama-server is not installed")
    shown = httpx2.post(
        server_url(os.environ.get("OLLAMA_HOST", "")).join("/api/show"), json={"model": NAME}
    )
    weights = re.search(r"^FROM (.+)$", shown.json()["modelfile"], re.MULTILINE)[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--port {port} -c {CONTEXT} -np 1 -t 1 --chat-template chatml --offline".split()
    with subprocess.Popen(["llama-server", "-m", weights, *flags]) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            while not _is_up(url):
                assert server.poll() is None
                time.sleep(0.2)
            yield f"{url}/v1"
        finally:
            server.kill()


def _is_up(url):
    try:
        return httpx2.get(f"{url}/health").is_success
    except httpx2.HTTPError:
        return False


@pytest.fixture(params=["ollama", "llamacpp"])
def ask(request, monkeypatch):
    options = {"context_tokens": CONTEXT}
    if request.param == "llamacpp":
        monkeypatch.setenv("LLAMACPP_BASE_URL", request.getfixturevalue("llama_server"))
        options = {}
    return lambda role, brief: play(
        f"{request.param}:{NAME}", role, brief, answer_tokens=60, **options
    )


def test_the_answer_keeps_to_its_schema_with_usage_and_probabilities(ask):
    outcome = ask(replace(ROLE, logprobs=True), "The draft says 100. The final says 120.")
    assert (outcome.error, outcome.record.usage.cost) == ("", 0)
    assert outcome.record.usage.input_tokens > 20
    assert outcome.value.governs in "".join(token.text for token in outcome.tokens)


def test_a_role_with_tools_reaches_the_model_and_ends(ask):
    outcome = ask(replace(ROLE, tools=READER.tools, max_steps=1), "Draft or final?")
    assert (outcome.error, outcome.status) == ("", "done")


def test_a_prompt_past_the_context_is_refused_and_never_cut(ask):
    # Our own estimate lets this through, so the refusal is the server's.
    outcome = ask(ROLE, "q z " * 750)
    assert (outcome.status, outcome.record.usage.model_calls) == ("failed", 1)
    assert "context" in outcome.error
