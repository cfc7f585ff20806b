"""A server that speaks OpenAI's chat API: llama.cpp, vLLM, or one named under [endpoints]."""

import os
from contextlib import suppress
from typing import Any

import httpx2
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

from sverka.records.errors import UsageError
from sverka.roles.models.provider import CONTEXT_TOKENS, Provider
from sverka.roles.role import Abilities, Json
from sverka.roles.settings import Endpoint, Settings

OWN_MACHINE = ("localhost", "127.0.0.1", "::1")


class Server(Provider):
    # These servers hold any model to a schema, but cannot make every model call a tool.
    schema_has_own_turn = True

    def __init__(self, name: str, settings: Settings, endpoint: Endpoint) -> None:
        prefix, _, model = name.partition(":")
        self._url = endpoint.url.rstrip("/")
        self._key = os.environ.get(endpoint.key_variable)
        self._abilities: Abilities | None = None
        self._is_here = _host(prefix, self._url) in OWN_MACHINE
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

    async def close(self) -> None:
        await super().close()
        await self._client.aclose()

    def listed_cost(self, usage: Any) -> float | None:
        """A gateway on this machine may well charge, so only the two local servers are free."""
        is_local = self.name.startswith(("llamacpp:", "vllm:"))
        return 0.0 if is_local and self._is_here else None

    async def _ask_server(self) -> Abilities:
        """vLLM states its context with its models, and llama.cpp with its properties."""
        try:
            served = (await self._object(f"{self._url}/models")).get("data") or []
            properties = {}
            if any(item.get("owned_by") == "llamacpp" for item in served):
                properties = await self._object(f"{self._url.removesuffix('/v1')}/props")
        except httpx2.HTTPError as error:
            raise UsageError(
                f"Cannot reach {self.destination}. Start the server, or correct its address."
            ) from error
        own: Json = next((item for item in served if item.get("id") == self.model.model_name), {})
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


def _host(prefix: str, address: str) -> str:
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(address)
        if url.scheme in ("http", "https") and url.host:
            return url.host
    raise UsageError(f"The address of {prefix} is not a URL. Set it like http://127.0.0.1:8080/v1.")
