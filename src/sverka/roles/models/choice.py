"""From a name such as `ollama:qwen3` to a model. Each kind is imported only when it is named."""

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase

from sverka.records.errors import UsageError
from sverka.roles.models.host import Host
from sverka.roles.models.model import FORMS, Model, is_cloud_name
from sverka.roles.settings import Endpoint, Settings

LOCAL_PORTS = {"llamacpp": 8080, "vllm": 8000}


def open_model(name: str, settings: Settings, dry: bool = False) -> Model:
    """For a `dry` run, a provider needs no key."""
    provider, _, rest = name.partition(":")
    if name == "host":
        return Host()
    if not rest:
        raise UsageError(f"Unknown model {name!r}. Use {FORMS}.")
    if provider == "ollama":
        from sverka.roles.models.ollama import Ollama

        return Ollama(name, settings)
    if provider == "cli":
        from sverka.roles.agents.model import AgentModel

        return AgentModel(name, settings)
    if endpoint := _endpoint(provider, settings):
        from sverka.roles.models.endpoint import Server

        return Server(name, settings, endpoint)
    from sverka.roles.models.provider import open_provider

    return open_provider(name, settings, dry)


def _endpoint(prefix: str, settings: Settings) -> Endpoint | None:
    if prefix in settings.endpoints or prefix not in LOCAL_PORTS:
        return settings.endpoints.get(prefix)
    default = f"http://127.0.0.1:{LOCAL_PORTS[prefix]}/v1"
    url = os.environ.get(f"{prefix.upper()}_BASE_URL") or default
    return Endpoint(url=url, key_variable=f"{prefix.upper()}_API_KEY")


def is_allowed(name: str, patterns: Iterable[str], *, is_relayed: bool = False) -> bool:
    """`ollama:*` is written to keep files at home, so it does not cover Ollama's cloud."""
    if is_relayed or (name.startswith("ollama:") and is_cloud_name(name.partition(":")[2])):
        patterns = (p for p in patterns if p in ("*", name) or p.lower().endswith("cloud"))
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def require_allowed(name: str, settings: Settings, *, is_relayed: bool = False) -> None:
    allowed = settings.allowed_models
    if allowed is None or is_allowed(name, allowed, is_relayed=is_relayed):
        return
    if any(fnmatchcase(name, pattern) for pattern in allowed):
        raise UsageError(
            f"The model {name} sends files to Ollama's cloud. "
            "Choose a local model, or add this one to allowed_models by its whole name."
        )
    raise UsageError(
        f"The model {name} is not in allowed_models ({', '.join(allowed) or 'empty'}). "
        "Choose one that is, or change that setting."
    )
