"""Any `provider:name` of pydantic-ai. Only this, `messages` and `endpoint` import it."""

import re
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any, cast

import genai_prices
from pydantic_ai import ModelResponse, ModelSettings, WebSearchTool, exceptions, models
from pydantic_ai.direct import model_request
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.tools import ToolDefinition

from sverka.evidence.secrets import without_secrets
from sverka.records.errors import UsageError
from sverka.records.usage import Usage
from sverka.roles.models.messages import ANSWER_TOOL, from_response, to_messages
from sverka.roles.models.model import (
    FORMS,
    TOP_TOKENS,
    UNREPORTED,
    Model,
    ModelError,
    Reply,
    Request,
    destination_of,
    kind_of_status,
    require_read_whole,
)
from sverka.roles.role import Abilities
from sverka.roles.settings import Settings

CONTEXT_TOKENS = 32_768
"""For a model whose context nobody states."""
_REPLY_LIMIT = re.compile(r"max_?(completion_?|output_?|new_?)?tokens", re.IGNORECASE)
# Azure's reasoning models take tools only over the Responses API.
_LIBRARY_PREFIXES = {"azure": "azure-responses", "azure-chat": "azure"}


class ListedModel(Model):
    """What the library knows of a model without a key: enough for a dry run."""

    def __init__(self, name: str, settings: Settings, provider: str, profile: ModelProfile) -> None:
        self.name = name
        self.settings = settings
        self.destination = f"{provider}, off this machine"
        self._provider = provider
        self._profile = profile

    async def reply(self, request: Request) -> Reply:
        raise ModelError("setup", f"{self.name} has no key, and is opened only for a dry run.")

    async def abilities(self) -> Abilities:
        profile = self._profile
        return Abilities(
            self.settings.context_tokens or profile.get("context_window") or CONTEXT_TOKENS,
            tools=profile.get("supports_tools", True),
            images=profile.get("supports_image_input", False),
        )

    def price(self, input_tokens: int, output_tokens: int) -> float | None:
        # A token that is written to the cache can cost more than a plain one.
        costs = [
            self.cost(
                genai_prices.Usage(
                    input_tokens=input_tokens,
                    output_tokens=output_tokens,
                    cache_write_tokens=cached,
                )
            )
            for cached in (0, input_tokens)
        ]
        return None if None in costs else max(cost or 0 for cost in costs)

    def cost(self, usage: Any) -> float | None:
        if price := self.settings.prices.get(self.name):
            return price.of(usage.input_tokens, usage.output_tokens)
        return self.listed_cost(usage)

    def listed_cost(self, usage: Any) -> float | None:
        try:
            found = genai_prices.calc_price(
                usage, self.name.partition(":")[2], provider_id=self._provider
            )
        except LookupError:
            return None
        return float(found.total_price)


class Provider(ListedModel):
    schema_has_own_turn = False
    """Whether the answer comes as text under a schema, and not as a call of the answer tool."""

    def __init__(self, name: str, settings: Settings, model: models.Model) -> None:
        super().__init__(name, settings, model.system, model.profile)
        self.model = model
        if model.base_url:
            self.destination = destination_of(model.base_url)
        self.address = without_secrets(model.base_url or model.system)
        # These models refuse their own earlier reasoning once the list of tools has changed.
        self._keeps_tools = bool(model.profile.get("anthropic_binds_thinking_blocks"))
        self._open: AsyncExitStack | None = None

    async def abilities(self) -> Abilities:
        if self._open is None:
            self._open = AsyncExitStack()
            await self._open.enter_async_context(self.model)
        return await super().abilities()

    async def reply(self, request: Request) -> Reply:
        as_text = self.schema_has_own_turn or (request.logprobs and not self._keeps_tools)
        if self._keeps_tools and request.tools:
            # The library's way to end tool use would take them off the list. Words must do.
            request = replace(request, final=False)
        try:
            response = await model_request(
                self.model,
                to_messages(request, as_text=as_text, cache=not self.schema_has_own_turn),
                model_settings=self._settings(request, as_text),
                model_request_parameters=self._parameters(request, as_text),
            )
            reply = from_response(response)
        except Exception as error:
            # Each provider's SDK has errors of its own for a reply that it cannot read.
            raise self._translated(error) from error
        reply.usage = self._usage(response)
        require_read_whole(request, reply.usage)
        if response.model_name:
            reply.model = f"{self.name.partition(':')[0]}:{response.model_name}"
        if response.finish_reason == "content_filter":
            raise ModelError("request", f"{self.name} refused to answer.", usage=reply.usage)
        if response.finish_reason == "error":
            cause = (response.provider_details or {}).get("finish_reason", "no cause given")
            message = f"{self.name} could not form its reply ({cause})."
            raise ModelError("transient", message, usage=reply.usage)
        return reply

    async def close(self) -> None:
        if self._open:
            await self._open.aclose()

    def _settings(self, request: Request, as_text: bool) -> ModelSettings:
        # Retries are ours, so that each one is counted against the budget.
        settings: dict[str, Any] = {"max_tokens": request.max_tokens, "max_retries": 0}
        settings["timeout"] = self.settings.role_seconds
        # OpenAI keeps requests unless told not to. Some other chat APIs refuse the field.
        if isinstance(self.model, OpenAIResponsesModel) or self.model.system == "openai":
            settings["openai_store"] = False
        if not self.schema_has_own_turn:
            settings["cache"] = True
        if request.final and request.tools and not as_text:
            settings["tool_choice"] = "none"
        if request.logprobs:
            for family in ("openai", "google"):
                settings |= {f"{family}_logprobs": True, f"{family}_top_logprobs": TOP_TOKENS}
        return cast(ModelSettings, settings)

    def _parameters(self, request: Request, as_text: bool) -> models.ModelRequestParameters:
        parameters = models.ModelRequestParameters(
            native_tools=[WebSearchTool()] if request.web_search else []
        )
        if as_text and request.final:
            parameters.output_mode = "native"
            parameters.output_object = OutputObjectDefinition(request.schema, name=ANSWER_TOOL)
            parameters.prompted_output_template = False
            return parameters
        parameters.function_tools = [
            ToolDefinition(
                name=t.name, description=t.description, parameters_json_schema=t.parameters
            )
            for t in request.tools
        ]
        if not as_text:
            parameters.output_mode = "tool"
            parameters.allow_text_output = not request.final or (
                request.web_search and all(turn.reply.paused for turn in request.turns)
            )
            parameters.output_tools = [
                ToolDefinition(
                    name=ANSWER_TOOL,
                    description="Give your answer. This ends your work.",
                    parameters_json_schema=request.schema,
                    kind="output",
                )
            ]
        return parameters

    def _usage(self, response: ModelResponse) -> Usage:
        usage = response.usage
        if not usage.input_tokens:
            return UNREPORTED
        return Usage(
            input_tokens=usage.input_tokens,
            cached_tokens=usage.cache_read_tokens,
            output_tokens=usage.output_tokens,
            cost=self.cost(usage),
        )

    def _translated(self, error: Exception) -> ModelError:
        said = _words(error)
        pause = getattr(error, "retry_after", None)
        if isinstance(error, exceptions.ModelQuotaExceededError):
            return ModelError("quota", f"{self.name}: {said}")
        if isinstance(error, exceptions.ModelAuthenticationError):
            return ModelError("setup", f"{self.name} did not accept the key: {said} Check the key.")
        if isinstance(error, exceptions.ModelNotFoundError):
            return ModelError("setup", f"Unknown model {self.name}: {said} Check its name.")
        if isinstance(error, exceptions.ContentFilterError):
            return ModelError("request", f"{self.name} refused to answer: {said}")
        if isinstance(error, exceptions.ModelContextWindowExceededError) or (
            getattr(error, "status_code", None) == 400 and _REPLY_LIMIT.search(said)
        ):
            mend = "Set context_tokens and answer_tokens to what the model takes."
            return ModelError("too_long", f"{self.name}: {said} {mend}")
        if isinstance(error, exceptions.ModelHTTPError):
            message = f"{self.name}: HTTP {error.status_code}: {said}"
            return ModelError(kind_of_status(error.status_code, said), message, retry_after=pause)
        if isinstance(error, exceptions.ModelConnectionError) and error.phase == "connect":
            return ModelError("transient", f"Cannot reach {self.address}. Check the address.")
        if isinstance(error, exceptions.UserError):
            return ModelError("request", f"{self.name}: {said}")
        return ModelError("transient", f"{self.name}: {said}", retry_after=pause, usage=UNREPORTED)


def open_provider(name: str, settings: Settings, dry: bool) -> Model:
    prefix, _, rest = name.partition(":")
    known_as = f"{_LIBRARY_PREFIXES.get(prefix, prefix)}:{rest}"
    try:
        return Provider(name, settings, models.infer_model(known_as))
    except ImportError:
        advice = f"Install its package with `pip install 'pydantic-ai-slim[{prefix}]'`"
        profile = ModelProfile()
    except exceptions.UserError as error:
        if str(error).startswith("Unknown model"):
            raise UsageError(f"Unknown model {name!r}. Use {FORMS}.") from error
        # The rest of the library's advice is about its own Python classes.
        variable = re.search(r"\b[A-Z]+(_[A-Z]+)+\b", str(error))
        advice = f"Set {variable[0]}" if variable else str(error).split(". ")[0].rstrip(".")
        profile = models.infer_model_profile(known_as)
    if not dry:
        raise UsageError(f"{name} cannot be used yet. {advice}.")
    listed = ListedModel(name, settings, prefix.removesuffix("-chat"), profile)
    listed.destination += f". Before a real run: {advice}."
    return listed


def _words(error: Exception) -> str:
    """The provider's own sentence, out of its error's body."""
    body = getattr(error, "body", None)
    while isinstance(body, dict):
        body = body.get("error") or body.get("message")
    words = body if body and isinstance(body, str) else str(error) or type(error).__name__
    return without_secrets(words)[:250].rstrip(". ") + "."
