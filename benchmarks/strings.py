"""Calls, tokens and our own time for one answer, beside ragas's and deepeval's faithfulness.

    python benchmarks/strings.py [PYTHON]

PYTHON belongs to another environment, which has ragas, deepeval and openai. All three ask one
loopback server, which finds every claim to hold. So this measures cost, and never accuracy. Tokens
are sverka's estimate for the messages, tools and schemas of each request, and for each reply.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

import sverka
from sverka.language.words import count_tokens

QUESTION = "What are the terms of the lease?"
PASSAGES = [
    "The lease of the warehouse at Dock Road was signed by both parties. The monthly rent is "
    "$4,200, payable in advance, and covers the yard. The tenant pays for power and water.",
    "The term is 5 years. Either party may end it early by written notice, which must be sent by "
    "registered post. The landlord insures the building, and the tenant insures its contents.",
    "A deposit of $8,400 is held in a separate account. It is returned after a joint inspection, "
    "less the cost of any damage beyond fair wear. Subletting needs the landlord's consent.",
]
SENTENCES = [
    "The rent is $4,200 a month.",
    "The lease runs for 5 years.",
    "The deposit is $8,400.",
    "The building is insured by the landlord.",
    "The tenant cannot sublet without consent.",
]
TIES = ["1,2,3 = 4,200@2; 5@3; 8,400@4", "S1-S3 ok", "S4 ok @3", "S5 ok @4", "4,S6 none | made up"]
RIVALS = {
    "ragas": """
from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.metrics.collections import Faithfulness
metric = Faithfulness(llm=llm_factory("gpt-4o-mini", client=AsyncOpenAI()))
print(metric.score(user_input=question, response=answer, retrieved_contexts=passages).value)
""",
    "deepeval": """
from deepeval.metrics import FaithfulnessMetric
from deepeval.test_case import LLMTestCase
case = LLMTestCase(input=question, actual_output=answer, retrieval_context=passages)
print(FaithfulnessMetric(model="gpt-4o-mini").measure(case, _show_indicator=False))
""",
}
GIVEN = "import json, sys\nquestion, answer, passages = json.loads(sys.argv[1])\n"


def answer_to(sent: str) -> dict[str, object]:
    """What a model that agrees with the answer says, in the form that the request asks for."""
    if "You tie a document" in sent:
        return {"lines": TIES}
    if "NLIStatementOutput" in sent:
        return {
            "statements": [{"statement": s, "reason": "Said.", "verdict": 1} for s in SENTENCES]
        }
    forms: dict[str, dict[str, object]] = {
        "StatementGeneratorOutput": {"statements": SENTENCES},
        '"Truths"': {"truths": re.split(r"(?<=\.) ", " ".join(PASSAGES))},
        '"Claims"': {"claims": SENTENCES},
        '"Verdicts"': {"verdicts": [{"verdict": "yes"} for _ in SENTENCES]},
    }
    return next((form for name, form in forms.items() if name in sent), {"reason": "All hold."})


class Server(BaseHTTPRequestHandler):
    protocol_version, wbufsize = "HTTP/1.1", -1
    calls: ClassVar[list[tuple[int, int, int, float]]] = []
    """For each: the client's port, the tokens in and out, and the seconds that we took."""

    def do_GET(self) -> None:
        self._send({"data": []})

    def do_POST(self) -> None:
        began = time.perf_counter()
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        forms = json.dumps([body.get("tools"), body.get("response_format")], separators=(",", ":"))
        sent = "".join(_text(message["content"]) for message in body["messages"]) + forms
        text = json.dumps(answer_to(sent))
        tokens = count_tokens(sent), count_tokens(text)
        usage = {
            "prompt_tokens": tokens[0],
            "completion_tokens": tokens[1],
            "total_tokens": sum(tokens),
        }
        choice = {
            "index": 0,
            "finish_reason": "stop",
            "message": {"role": "assistant", "content": text},
        }
        self.calls.append((self.client_address[1], *tokens, time.perf_counter() - began))
        head = {"id": "c", "object": "chat.completion", "created": 1, "model": body["model"]}
        self._send(head | {"choices": [choice], "usage": usage})

    def _send(self, value: object) -> None:
        data = json.dumps(value).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass


def _text(content: str | list[dict[str, str]]) -> str:
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def report(name: str, score: object) -> None:
    sent, got = (sum(call[n] for call in Server.calls) for n in (1, 2))
    print(f"{name}: {len(Server.calls)} calls, {sent:,} tokens in, {got:,} out, score {score}")
    Server.calls.clear()


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Server)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url, answer = f"http://127.0.0.1:{server.server_port}/v1", " ".join(SENTENCES)
    options = {"task": QUESTION, "model": "here:m", "endpoints": {"here": {"url": url}}}
    report("sverka", sverka.check(text=answer, passages=PASSAGES, **options).share)
    times, cpu = [], time.process_time()
    for number in range(100):
        passages, began = [*PASSAGES, f"Clause {number} is void."], time.perf_counter()
        assert sverka.check(text=answer, passages=passages, **options).status == "passed"
        times.append(1000 * (time.perf_counter() - began - Server.calls[-1][3]))
    print(
        f"a warm call, less the server's time: median {statistics.median(times):.1f} ms, 95th "
        f"percentile {sorted(times)[94]:.1f} ms, CPU {10 * (time.process_time() - cpu):.1f} ms; "
        f"{len({call[0] for call in Server.calls})} connection for {len(Server.calls)} calls"
    )
    Server.calls.clear()
    for name, code in RIVALS.items() if sys.argv[1:] else ():
        with tempfile.TemporaryDirectory() as home:
            variables = {"HOME": home, "PATH": os.defpath, "OPENAI_BASE_URL": url}
            variables |= {"OPENAI_API_KEY": "made-up", "RAGAS_DO_NOT_TRACK": "true"}
            variables |= {"DEEPEVAL_TELEMETRY_OPT_OUT": "1", "HF_HUB_OFFLINE": "1"}
            command = [sys.argv[1], "-c", GIVEN + code, json.dumps([QUESTION, answer, PASSAGES])]
            done = subprocess.run(command, env=variables, cwd=home, capture_output=True, text=True)
        report(name, (done.stdout.strip() or done.stderr.strip()).splitlines()[-1])


if __name__ == "__main__":
    main()
