"""What every kind of model is asked, and what it gives back."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, JsonValue

from sverka.evidence.secrets import without_secrets
from sverka.records.usage import Usage
from sverka.roles.role import Abilities, Json, Observation, Token, Tool

UNREPORTED = Usage(input_tokens=None, cached_tokens=None, output_tokens=None, cost=None)
TOP_TOKENS = 20
FORMS = "none, host, ollama:NAME, cli:claude, or PROVIDER:NAME such as anthropic:claude-sonnet-5-5"
Kind = Literal["rate_limit", "transient", "too_long", "quota", "setup", "request"]
_QUOTA = re.compile(
    r"insufficient.(quota|credit|balance|funds)|credit balance|out of credits|usage limit"
    r"|hit your limit|spend(ing)? limit|(daily|weekly|monthly) (quota|limit)|per.?day"
    r"|quota exceeded\. check|exhausted your",
    re.IGNORECASE,
)


class Call(BaseModel):
    """A tool call that a model asks for."""

    tool: str
    arguments: Json = {}


class Reply(BaseModel):
    text: str = ""
    calls: list[Call] = []
    cut: bool = False
    """It stopped at the limit on its length."""
    paused: bool = False
    """The provider stopped in the middle of its own tools, and goes on when this is sent back."""
    final: bool = False
    """It was asked for its answer, with no tools on offer."""
    model: str = ""
    usage: Usage = UNREPORTED
    tokens: list[Token] = []
    original: JsonValue = None
    """The provider's own form, which holds signatures that it wants back."""


@dataclass(frozen=True)
class Turn:
    """A reply, and what the model is told next: a result for each call, then any words."""

    reply: Reply
    results: Sequence[Observation] = ()
    words: str = ""


@dataclass
class Request:
    """A role's whole conversation so far."""

    id: str
    role: str
    instructions: str
    shared: str
    brief: str
    schema: Json
    tools: Sequence[Tool] = ()
    turns: list[Turn] = field(default_factory=list)
    final: bool = False
    """The model must answer now, and call no tool."""
    max_tokens: int = 0
    lane: str = ""
    round: int = 1
    sample: int = 0
    workspace: Path | None = None
    web_search: bool = False
    logprobs: bool = False

    @property
    def prompt(self) -> str:
        return "\n\n".join(filter(None, (self.shared, self.brief)))

    @property
    def instructions_with_schema(self) -> str:
        """A server that enforces a schema does not show it to the model."""
        form = f"Your answer is one JSON object in this schema:\n{compact(self.schema)}"
        return f"{self.instructions}\n\n{form}".lstrip()

    @property
    def opening(self) -> str:
        """All that the first call sends, as text to measure or hash."""
        tools = [(tool.name, tool.description, tool.parameters) for tool in self.tools]
        return "\n".join([self.instructions, self.prompt, compact([self.schema, tools])])


class ModelError(Exception):
    """A call gave no reply. It says nothing about the work that is being checked.

    `rate_limit` and `transient` are worth another try, and `too_long` one that asks for a shorter
    reply. `quota` and `setup` would fail every other call to that model too.
    `request` is about this call alone.
    """

    def __init__(
        self,
        kind: Kind,
        message: str,
        *,
        retry_after: float | None = None,
        usage: Usage | None = None,
    ) -> None:
        super().__init__(" ".join(without_secrets(message).split())[:500])
        self.kind = kind
        self.retry_after = retry_after
        self.usage = usage or Usage()
        """What the call cost. None of its tokens are known if the provider may have worked."""


class Model(ABC):
    name: str
    """As the user wrote it."""
    destination: str
    """Where briefs go, in words."""
    is_relayed = False
    """Its name is that of a local server, which passes the briefs on to a cloud."""
    parallel = 8
    """Roles at once, unless the user says otherwise."""
    metered = True
    """Whether a call's tokens can be bounded before it is made."""

    @abstractmethod
    async def reply(self, request: Request) -> Reply:
        """Make one call, with no retries. Raises ModelError."""

    @abstractmethod
    async def abilities(self) -> Abilities:
        """Raises UsageError if the model turns out not to exist."""

    def price(self, input_tokens: int, output_tokens: int) -> float | None:
        """The most that these tokens can cost in US dollars, if that is known."""
        return None

    async def close(self) -> None:  # noqa: B027
        """Let go of connections."""


def is_cloud_name(name: str) -> bool:
    """Ollama's rule for a model that runs in its cloud: the tag is `cloud` or ends in `-cloud`."""
    return bool(re.search(r":\s*([^:/]*-)?cloud\s*$", name, re.IGNORECASE))


def is_on_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost"


def destination_of(url: str, *, runs_the_model: bool = False) -> str:
    """An address, in words that never let a gateway on this machine pass for a local model."""
    shown = without_secrets(url)
    if not is_on_this_machine(url):
        return f"{shown}, off this machine"
    return shown if runs_the_model else f"{shown}, which may pass files on to another machine"


def kind_of_status(status: int, message: str) -> Kind:
    """A spent quota often comes as a 429 with a short hint, which only its words give away."""
    if status == 402 or (status < 500 and _QUOTA.search(message)):
        return "quota"
    if status == 429:
        return "rate_limit"
    if status in (401, 403, 404):
        return "setup"
    return "request" if 400 <= status < 500 and status not in (408, 409) else "transient"


def require_read_whole(request: Request, usage: Usage) -> None:
    """Some servers cut a prompt and answer as usual. Whole, it has about a token for each word."""
    words = len(request.prompt.split())
    if usage.input_tokens and words > 1000 and usage.input_tokens < words * 0.8:
        raise ModelError(
            "request",
            f"The server read only {usage.input_tokens:,} tokens of a brief of {words:,} words. "
            "Give it a longer context, or set context_tokens to what it has.",
            usage=usage,
        )


def read_tokens(logprobs: list[Json]) -> list[Token]:
    return [
        Token(
            text=item["token"],
            logprob=item["logprob"],
            top={other["token"]: other["logprob"] for other in item.get("top_logprobs") or []},
        )
        for item in logprobs
    ]


def compact(value: object) -> str:
    """JSON in few tokens, with every script left readable."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
