"""Our turns as pydantic-ai's messages, and back."""

import base64
from dataclasses import replace
from typing import Any

from pydantic_ai import (
    BinaryContent,
    CachePoint,
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    TextPart,
    ThinkingPart,
    ToolReturnPart,
    UserPromptPart,
)

from sverka.roles.models.model import Call, Reply, Request, Turn, compact, read_tokens

ANSWER_TOOL = "final_answer"


def to_messages(request: Request, *, as_text: bool, cache: bool) -> list[ModelMessage]:
    instructions = request.instructions_with_schema if as_text else request.instructions
    prompt: Any = request.prompt
    if cache and request.shared and request.brief:
        prompt = [request.shared, CachePoint(), request.brief]
    messages: list[ModelMessage] = [
        ModelRequest([UserPromptPart(prompt)], instructions=instructions)
    ]
    for turn in request.turns:
        response = _replayed(turn.reply)
        messages.append(response)
        if not turn.reply.paused:
            messages.append(ModelRequest(_told(turn, response), instructions=instructions))
    return messages


def _replayed(reply: Reply) -> ModelResponse:
    """The reply as its provider will take it back.

    Providers refuse half a tool call, an empty message, and reasoning with nothing after it.
    """
    (response,) = ModelMessagesTypeAdapter.validate_python([reply.original])
    assert isinstance(response, ModelResponse)
    if reply.paused:
        return response
    if reply.cut or not (reply.text.strip() or response.tool_calls):
        return ModelResponse([TextPart(reply.text.strip() or "(no answer)")])
    parts = list(response.parts)
    while isinstance(parts[-1], ThinkingPart):
        parts.pop()
    return replace(response, parts=parts)


def from_response(response: ModelResponse) -> Reply:
    reply = Reply(
        text="".join(part.content for part in response.parts if isinstance(part, TextPart)),
        cut=response.finish_reason == "length",
        paused=response.state == "suspended",
        original=ModelMessagesTypeAdapter.dump_python([response], mode="json")[0],
    )
    answers = []
    for part in response.tool_calls:
        if part.tool_name == ANSWER_TOOL:
            answers.append(part.args if isinstance(part.args, str) else compact(part.args or {}))
        elif not reply.cut:
            reply.calls.append(Call(tool=part.tool_name, arguments=part.args_as_dict()))
    # An answer that comes with calls was written before their results, so it does not count.
    if answers and not reply.calls:
        reply.text = "\n".join(answers)
    for details in (response.provider_details, *(p.provider_details for p in response.parts)):
        reply.tokens += read_tokens(_logprobs((details or {}).get("logprobs")))
    return reply


def _told(turn: Turn, response: ModelResponse) -> list[Any]:
    """Providers want a result for every call, the answer tool's too, before any other words."""
    parts: list[Any] = []
    results = iter(turn.results)
    for call in response.tool_calls:
        result = "Not accepted." if call.tool_name == ANSWER_TOOL else next(results).result
        parts.append(ToolReturnPart(call.tool_name, result, call.tool_call_id))
    for seen in turn.results:
        if seen.image:
            image = BinaryContent(base64.b64decode(seen.image), media_type="image/png")
            parts.append(UserPromptPart([image]))
    if turn.words:
        parts.append(UserPromptPart(turn.words))
    return parts


def _logprobs(given: Any) -> list[Any]:
    """Google's form, turned into the one that the others share."""
    if not isinstance(given, dict):
        return given or []

    def entry(candidate: Any) -> dict[str, Any]:
        return {"token": candidate["token"] or "", "logprob": candidate["log_probability"] or 0}

    chosen, tops = given.get("chosen_candidates") or [], given.get("top_candidates") or []
    return [
        entry(token) | {"top_logprobs": [entry(other) for other in top["candidates"]]}
        for token, top in zip(chosen, tops, strict=False)
    ]
