"""Ollama through its native API, the only one of its APIs that can refuse to cut a prompt.

The official client has no `truncate` for chat, so the two calls are made here.
"""

import os
from typing import Any

import httpx2
from pydantic import BaseModel, ValidationError

from sverka.evidence.secrets import without_secrets
from sverka.records.errors import UsageError
from sverka.records.usage import Usage
from sverka.roles.models.model import (
    TOP_TOKENS,
    UNREPORTED,
    Call,
    Model,
    ModelError,
    Reply,
    Request,
    destination_of,
    is_cloud_name,
    is_on_this_machine,
    kind_of_status,
    read_tokens,
    require_read_whole,
)
from sverka.roles.role import Abilities, Json
from sverka.roles.settings import Settings

CONTEXT_TOKENS = 32_768
"""More would take memory that most machines lack. `context_tokens` changes it."""
PORT = 11434


class _Function(BaseModel):
    name: str
    arguments: Json | None = None


class _ToolCall(BaseModel):
    function: _Function


class _Message(BaseModel):
    content: str = ""
    tool_calls: list[_ToolCall] = []


class _Chat(BaseModel):
    message: _Message
    model: str = ""
    done: bool = False
    done_reason: str = ""
    prompt_eval_count: int | None = None
    eval_count: int | None = None
    logprobs: list[Json] = []


class Ollama(Model):
    # A server takes one request at a time unless told otherwise, and a queue would eat deadlines.
    parallel = 1

    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self._model = name.partition(":")[2]
        self._settings = settings
        self._url = server_url(os.environ.get("OLLAMA_HOST", ""))
        self._server = without_secrets(f"Ollama at {self._url}")
        self.destination = f"Ollama at {destination_of(str(self._url), runs_the_model=True)}"
        # Ollama answers for such a name with the cloud's own record, which has no `remote_host`.
        if is_cloud_name(self._model) or f".{self._url.host}".endswith(".ollama.com"):
            self._relay_to("https://ollama.com")
        self._abilities: Abilities | None = None
        key = os.environ.get("OLLAMA_API_KEY")
        self._client = httpx2.AsyncClient(
            base_url=self._url,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx2.Timeout(None, connect=10),
            # A proxy that is meant for the internet must not be handed a local model's briefs.
            trust_env=self._url.scheme == "https" and not is_on_this_machine(str(self._url)),
        )

    async def abilities(self) -> Abilities:
        if self._abilities is None:
            try:
                shown = await self._post("/api/show", {"model": self._model}, timeout=30)
            except ModelError as error:
                raise UsageError(str(error)) from error
            if remote := shown.get("remote_host"):
                self._relay_to(remote)
            facts = shown.get("model_info") or {}
            most = facts.get(f"{facts.get('general.architecture')}.context_length")
            wanted = self._settings.context_tokens or CONTEXT_TOKENS
            can = shown.get("capabilities") or []
            self._abilities = Abilities(
                min(most or wanted, wanted), "tools" in can, "vision" in can
            )
        return self._abilities

    def price(self, input_tokens: int, output_tokens: int) -> float | None:
        if price := self._settings.prices.get(self.name):
            return price.of(input_tokens, output_tokens)
        return None if self.is_relayed else 0.0

    async def reply(self, request: Request) -> Reply:
        body = await self._post("/api/chat", await self._body(request))
        try:
            chat = _Chat.model_validate(body)
        except ValidationError as error:
            raise ModelError(
                "transient", "Ollama's reply is malformed.", usage=UNREPORTED
            ) from error
        sent, got = chat.prompt_eval_count, chat.eval_count
        usage = Usage(input_tokens=sent, output_tokens=got, cost=self.price(sent or 0, got or 0))
        require_read_whole(request, usage)
        return Reply(
            text=chat.message.content,
            calls=[
                Call(tool=call.function.name, arguments=call.function.arguments or {})
                for call in chat.message.tool_calls
            ],
            cut=chat.done_reason == "length" or not chat.done,
            model=f"ollama:{chat.model}" if chat.model else "",
            usage=usage,
            tokens=read_tokens(chat.logprobs),
            original=body["message"] if chat.message.tool_calls else None,
        )

    async def close(self) -> None:
        await self._client.aclose()

    def _relay_to(self, url: str) -> None:
        self.destination, self.is_relayed = f"Ollama's cloud at {destination_of(url)}", True

    async def _body(self, request: Request) -> Json:
        if request.web_search:
            raise ModelError("request", "Ollama has no web search. Give sources or URLs instead.")
        abilities = await self.abilities()
        body: Json = {
            "model": self._model,
            "messages": _messages(request),
            "stream": False,
            "truncate": False,
            "shift": False,
            "options": {"num_ctx": abilities.context_tokens, "num_predict": request.max_tokens},
        }
        # Given tools and a schema at once, a model calls no tool.
        if request.final or not abilities.tools:
            body["format"] = request.schema
        else:
            body["tools"] = [{"type": "function", "function": t.sheet} for t in request.tools]
        if request.logprobs:
            body |= {"logprobs": True, "top_logprobs": TOP_TOKENS}
        return body

    async def _post(self, path: str, body: Json, **options: Any) -> Json:
        try:
            response = await self._client.post(path, json=body, **options)
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise ModelError(
                "transient",
                f"Cannot reach {self._server}. Run `ollama serve`, or set OLLAMA_HOST.",
            ) from error
        except httpx2.HTTPError as error:
            message = f"The connection to {self._server} broke."
            raise ModelError("transient", message, usage=UNREPORTED) from error
        try:
            answer = dict(response.json())
        except (ValueError, TypeError):
            answer = {"error": f"what answers there is not Ollama (HTTP {response.status_code})."}
        if response.is_success and "error" not in answer:
            return answer
        problem = str(answer.get("error", response.reason_phrase))
        if response.status_code == 404 and self._model in problem:
            mend = f"Run `ollama pull {self._model}`, or pick one from `ollama list`."
            raise ModelError("setup", f"{self._server} has no model {self._model}. {mend}")
        if "context" in problem:
            problem += ". Raise context_tokens, or use a model with a longer context."
        pause = response.headers.get("retry-after", "")
        raise ModelError(
            kind_of_status(response.status_code, problem),
            f"{self._server}: {problem}",
            retry_after=int(pause) if pause.isdecimal() else None,
        )


def server_url(host: str) -> httpx2.URL:
    """OLLAMA_HOST as Ollama reads it: the scheme and the port may be left out."""
    host = host.strip().strip("\"'")
    try:
        if "://" in host:
            return httpx2.URL(host)
        url = httpx2.URL(f"http://{host if host[:1] not in ('', ':') else '127.0.0.1' + host}")
    except httpx2.InvalidURL as error:
        raise UsageError("OLLAMA_HOST is not an address. Set it like 127.0.0.1:11434.") from error
    has_port = url.port or host.partition("/")[0].endswith(":80")
    return url if has_port else url.copy_with(port=PORT)


def _messages(request: Request) -> list[Any]:
    messages: list[Any] = [
        {"role": "system", "content": request.instructions_with_schema},
        {"role": "user", "content": request.prompt},
    ]
    for turn in request.turns:
        messages.append(turn.reply.original or {"role": "assistant", "content": turn.reply.text})
        for seen in turn.results:
            images = {"images": [seen.image]} if seen.image else {}
            messages.append(
                {"role": "tool", "tool_name": seen.tool, "content": seen.result} | images
            )
        if turn.words:
            messages.append({"role": "user", "content": turn.words})
    return messages
