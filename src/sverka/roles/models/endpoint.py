"""A server that speaks OpenAI's chat API: llama.cpp, vLLM, or one named under [endpoints]."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import httpx2
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

from sverka.records.errors import UsageError
from sverka.roles.models.model import ModelError, Reply, Request, destination_of, is_on_this_machine
from sverka.roles.models.provider import CONTEXT_TOKENS, Provider
from sverka.roles.models.text_tools import as_one_prompt, calls_or_answer, with_calls_read
from sverka.roles.role import Abilities, Json
from sverka.roles.settings import Endpoint, Settings

# What vLLM and llama.cpp say when they were started without a parser for tool calls.
_NO_TOOL_PARSER = re.compile(r"--(enable-auto-tool-choice|tool-call-parser|jinja)")


class Server(Provider):
    # These servers hold any model to a schema, but cannot make every model call a tool.
    schema_has_own_turn = True

    def __init__(self, name: str, settings: Settings, endpoint: Endpoint) -> None:
        prefix, _, model = name.partition(":")
        self._url = endpoint.url.rstrip("/")
        self._key = os.environ.get(endpoint.key_variable)
        self._abilities: Abilities | None = None
        _require_url(prefix, self._url)
        self._is_here = is_on_this_machine(self._url)
        self._is_local = False
        self._has_tool_parser = True
        # A proxy that is meant for the internet must not be handed a local model's briefs.
        limits = httpx2.Limits(max_connections=None)
        self._client = httpx2.AsyncClient(trust_env=not self._is_here, limits=limits)
        profile = OpenAIModelProfile(
            supports_json_schema_output=True,
            openai_supports_strict_tool_definition=False,
            # A server that does not know the newer name would ignore it, and so the budget.
            openai_chat_supports_max_completion_tokens=False,
        )
        provider = OpenAICompatibleProvider(
            prefix, base_url=self._url, api_key=self._key, profile=profile, http_client=self._client
        )
        super().__init__(name, settings, OpenAIChatModel(model, provider=provider))

    async def abilities(self) -> Abilities:
        if self._abilities is None:
            await super().abilities()
            self._abilities = await self._ask_server()
        return self._abilities

    async def reply(self, request: Request) -> Reply:
        if request.tools and not self._has_tool_parser:
            return await self._reply_with_tools_in_text(request)
        try:
            return await super().reply(request)
        except ModelError as error:
            if not (request.tools and _NO_TOOL_PARSER.search(str(error))):
                raise
            self._has_tool_parser = False
            message = f"{self.name} parses no tool calls, so tools are offered in the prompt."
            raise ModelError("transient", message, retry_after=0) from error

    async def _reply_with_tools_in_text(self, request: Request) -> Reply:
        plain = replace(request, instructions="", shared="", tools=(), turns=[], final=True)
        plain.brief, plain.schema = as_one_prompt(request), calls_or_answer(request)
        return with_calls_read(await super().reply(plain))

    async def close(self) -> None:
        await super().close()
        await self._client.aclose()

    def listed_cost(self, usage: Any) -> float | None:
        return 0.0 if self._is_local else None

    async def _ask_server(self) -> Abilities:
        """vLLM states its context with its models, and llama.cpp with its properties."""
        try:
            served = (await self._object(f"{self._url}/models")).get("data") or []
            properties = {}
            if any(item.get("owned_by") == "llamacpp" for item in served):
                properties = await self._object(f"{self._url.removesuffix('/v1')}/props")
        except httpx2.HTTPError as error:
            raise UsageError(
                f"Cannot reach {self.address}. Start the server, or correct its address."
            ) from error
        own: Json = next((item for item in served if item.get("id") == self.model.model_name), {})
        # Anything else at a local address may be a gateway, which charges and passes files on.
        kinds = {self.name.partition(":")[0], *(item.get("owned_by") for item in served)}
        self._is_local = self._is_here and bool(served) and kinds <= {"llamacpp", "vllm"}
        self.destination = destination_of(self._url, runs_the_model=self._is_local)
        stated = properties.get("default_generation_settings", {}).get("n_ctx")
        stated = stated or own.get("max_model_len") or own.get("context_length")
        limits = [limit for limit in (stated, self.settings.context_tokens) if limit]
        return Abilities(
            min(limits, default=CONTEXT_TOKENS),
            tools=properties.get("chat_template_caps", {}).get("supports_tools", True),
            images=properties.get("modalities", {}).get("vision", False),
        )

    async def _object(self, url: str) -> Json:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        response = await self._client.get(url, headers=headers, timeout=15)
        try:
            return dict(response.json()) if response.is_success else {}
        except (ValueError, TypeError):
            return {}


def _require_url(prefix: str, address: str) -> None:
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(address)
        if url.scheme in ("http", "https") and url.host:
            return
    raise UsageError(f"The address of {prefix} is not a URL. Set it like http://127.0.0.1:8080/v1.")
