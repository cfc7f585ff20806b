"""One loopback server that speaks each provider's wire format, whole and streamed."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-made-up-for-this-test"
SENT, CACHED, GOT = 1000, 600, 50
LOGPROBS = [{"token": "{", "logprob": -0.5, "bytes": None}]
LOGPROBS[0]["top_logprobs"] = [{"token": "[", "logprob": -2.0, "bytes": None}]


@dataclass
class Says:
    text: str = ""
    tool: str = ""
    arguments: dict = field(default_factory=dict)
    cut: bool = False
    edit: object = None
    """A function that changes the provider's own form of this reply."""


@dataclass
class Fails:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


@dataclass
class Wire:
    url: str
    bodies: list
    headers: list


def anthropic(says, body, streamed):
    block = {"type": "text", "text": says.text}
    delta = {"type": "text_delta", "text": says.text}
    if says.tool:
        block = {"type": "tool_use", "id": _id(body), "name": says.tool, "input": says.arguments}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(says.arguments)}
    stop = "max_tokens" if says.cut else "tool_use" if says.tool else "end_turn"
    usage = {"input_tokens": SENT - CACHED, "cache_read_input_tokens": CACHED, "output_tokens": GOT}
    message = {"id": "m", "type": "message", "role": "assistant", "model": body["model"]}
    if not streamed:
        return message | {"content": [block], "stop_reason": stop, "usage": usage}
    empty = block | ({"input": {}} if says.tool else {"text": ""})
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": empty},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(says, body, streamed):
    content = [{"type": "output_text", "text": says.text, "annotations": [], "logprobs": LOGPROBS}]
    item = {"type": "message", "id": "msg_1", "role": "assistant", "content": content}
    if says.tool:
        item = {"type": "function_call", "id": "fc_1", "call_id": _id(body), "name": says.tool}
        item["arguments"] = json.dumps(says.arguments)
    item["status"] = "completed"
    usage = {"input_tokens": SENT, "output_tokens": GOT, "total_tokens": SENT + GOT}
    usage["input_tokens_details"] = {"cached_tokens": CACHED}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    response = {"id": "resp_1", "object": "response", "created_at": 1, "model": body["model"]}
    response |= {"status": "completed", "output": [item], "usage": usage}
    if says.cut:
        response |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    if not streamed:
        return response
    return [
        {"type": "response.created", "response": {"id": "resp_1"}},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": response},
    ]


def chat(says, body, streamed):
    message = {"role": "assistant", "content": says.text}
    if says.tool:
        function = {"name": says.tool, "arguments": json.dumps(says.arguments)}
        call = {"index": 0, "id": _id(body), "type": "function", "function": function}
        message["tool_calls"] = [call]
    stop = "length" if says.cut else "tool_calls" if says.tool else "stop"
    usage = {"prompt_tokens": SENT, "completion_tokens": GOT, "total_tokens": SENT + GOT}
    usage["prompt_tokens_details"] = {"cached_tokens": CACHED}
    choice = {"index": 0, "finish_reason": stop, "delta" if streamed else "message": message}
    if body.get("logprobs"):
        choice["logprobs"] = {"content": LOGPROBS}
    whole = {"id": "c", "object": "chat.completion", "created": 1, "model": body["model"]}
    whole |= {"choices": [choice], "usage": usage}
    return [whole] if streamed else whole


def gemini(says, body, streamed):
    part = {"text": says.text}
    if says.tool:
        call = {"name": says.tool, "args": says.arguments}
        part = {"functionCall": call, "thoughtSignature": "c2lnbmVk"}
    candidate = {"content": {"role": "model", "parts": [part]}}
    candidate["finishReason"] = "MAX_TOKENS" if says.cut else "STOP"
    if body.get("generationConfig", {}).get("responseLogprobs"):
        candidate["logprobsResult"] = {
            "chosenCandidates": [{"token": "{", "logProbability": -0.5}],
            "topCandidates": [{"candidates": [{"token": "[", "logProbability": -2.0}]}],
        }
    usage = {"promptTokenCount": SENT, "cachedContentTokenCount": CACHED}
    usage |= {"candidatesTokenCount": GOT, "totalTokenCount": SENT + GOT}
    whole = {
        "candidates": [candidate],
        "usageMetadata": usage,
        "modelVersion": "gemini-3.5-flash-lite",
    }
    return [whole] if streamed else whole


def ollama(says, body, streamed):
    message = {"role": "assistant", "content": says.text}
    if says.tool:
        message["tool_calls"] = [{"function": {"name": says.tool, "arguments": says.arguments}}]
    whole = {"model": body["model"], "message": message, "done": True}
    whole |= {"prompt_eval_count": SENT, "eval_count": GOT}
    whole["logprobs"] = LOGPROBS if body.get("logprobs") else []
    return whole | {"done_reason": "length" if says.cut else "stop"}


FORMATS = {
    "/v1/messages": anthropic,
    "/responses": responses,
    "/chat/completions": chat,
    "generatecontent": gemini,
    "/api/chat": ollama,
}
FACTS = {
    "/api/show": {
        "capabilities": ["completion", "tools", "vision"],
        "model_info": {"general.architecture": "llama", "llama.context_length": 8192},
    },
    "/v1/models": {"data": [{"id": "m", "max_model_len": 9000, "owned_by": "vllm"}]},
}


def _id(body):
    return f"call_{len(json.dumps(body))}"


@contextmanager
def provider(*script, facts=None):
    """Each call takes the next step, and the last repeats. A step may be a function of the body."""
    bodies, headers, lock = [], [], threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            path = self.path.partition("?")[0].lower()
            form = next((form for end, form in FORMATS.items() if path.endswith(end)), None)
            if form is None or not content:
                return self.send((FACTS | (facts or {})).get(path, Fails(404, {})))
            body = json.loads(content)
            with lock:
                step = script[min(len(bodies), len(script) - 1)]
                bodies.append(body)
                headers.append(self.headers)
            step = step(body) if callable(step) else step
            streamed = body.get("stream") or "streamgenerate" in path
            if not isinstance(step, Says):
                return self.send(step)
            reply = form(step, body, streamed)
            return self.send(step.edit(reply) if step.edit else reply)

        do_GET = do_POST

        def send(self, reply):
            kind, status, more = "application/json", 200, {}
            if isinstance(reply, Fails):
                status, more, reply = reply.status, reply.headers, reply.body
            text = reply if isinstance(reply, str) else json.dumps(reply)
            if isinstance(reply, list):
                kind = "text/event-stream"
                names = [f"event: {e['type']}\n" if "type" in e else "" for e in reply]
                text = "".join(
                    f"{n}data: {json.dumps(e)}\n\n" for n, e in zip(names, reply, strict=True)
                )
            with suppress(ConnectionError):
                self.send_response(status)
                fields = {"Content-Type": kind, "Content-Length": len(text.encode()), **more}
                for name, value in fields.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(text.encode())

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 512

        def handle_error(self, *_):
            """A client that is killed breaks its connection."""

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield Wire(f"http://127.0.0.1:{server.server_port}", bodies, headers)
        finally:
            server.shutdown()
