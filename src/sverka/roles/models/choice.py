"""From a name such as `ollama:qwen3` to a model. Each kind is imported only when it is named."""

import os
from fnmatch import fnmatchcase

from sverka.records.errors import UsageError
from sverka.roles.models.host import Host
from sverka.roles.models.model import FORMS, Model
from sverka.roles.settings import Endpoint, Settings

LOCAL_PORTS = {"llamacpp": 8080, "vllm": 8000}


def open_model(name: str, settings: Settings) -> Model:
    require_allowed(name, settings)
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
    from sverka.roles.models.provider import Provider

    return Provider(name, settings)


def _endpoint(prefix: str, settings: Settings) -> Endpoint | None:
    if prefix in settings.endpoints or prefix not in LOCAL_PORTS:
        return settings.endpoints.get(prefix)
    default = f"http://127.0.0.1:{LOCAL_PORTS[prefix]}/v1"
    url = os.environ.get(f"{prefix.upper()}_BASE_URL") or default
    return Endpoint(url=url, key_variable=f"{prefix.upper()}_API_KEY")


def require_allowed(name: str, settings: Settings) -> None:
    allowed = settings.allowed_models
    if allowed is not None and not any(fnmatchcase(name, pattern) for pattern in allowed):
        raise UsageError(
            f"The model {name} is not in allowed_models ({', '.join(allowed) or 'empty'}). "
            "Choose one that is, or change that setting."
        )
