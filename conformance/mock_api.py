"""A Messages API on loopback, whose model makes the tool calls that a case lists and then says "ok".

A step may have a `usage` of its own, laid over the run's, and a text to `say` before its call or in place of one.
Auto mode's safety check is part of each request. It passes every call, unless the run says that calls are `flagged`.
"""

from __future__ import annotations

import json
import threading
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


@contextmanager
def mock_api(run: Mapping[str, Any]) -> Iterator[tuple[str, list[Json]]]:
    """Gives the address, and the list that the requests are added to."""
    requests: list[Json] = []
    steps = iter(run.get("steps", []))
    usage = {"input_tokens": 1, "output_tokens": 1, **run.get("usage", {})}
    outcome = "flagged" if run.get("flagged") else "not_flagged"

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, format: str, *args: Any) -> None:
            pass

        def do_HEAD(self) -> None:
            self.send_response(200)
            self.end_headers()

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            if "count_tokens" in self.path or not body.get("stream"):
                self.send_error(404)
                return
            requests.append(body)
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            step = (next(steps, None) if _takes_a_step(body) else None) or {}
            for name, data in _reply(body, step, usage, outcome):
                self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n".encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()


def _takes_a_step(request: Json) -> bool:
    """A request without tools is one of Claude Code's own side questions.

    The steps after an Agent call are the subagent's, also where that runs in the background, as it does interactively.
    """
    latest = [message for message in request["messages"] if message["role"] == "user"][-1]
    return bool(request.get("tools")) and "Async agent launched" not in json.dumps(latest)


def _reply(request: Json, step: Json, usage: Json, outcome: str) -> Iterator[tuple[str, Json]]:
    usage = {**usage, **step.get("usage", {})}
    message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": request["model"]}
    yield "message_start", {"message": {**message, "content": [], "stop_reason": None, "usage": usage}}
    blocks = list(_blocks(step))
    for index, (block, delta) in enumerate(blocks):
        yield "content_block_start", {"index": index, "content_block": block}
        yield "content_block_delta", {"index": index, "delta": delta}
        yield "content_block_stop", {"index": index}
    ending: Json = {"stop_reason": "tool_use" if "tool" in step else "end_turn"}
    if "safeguards" in request:
        verdicts = {block["id"]: {"type": "evaluated", "outcome": outcome} for block, _ in blocks if "id" in block}
        status = {"type": "available", "tool_uses": verdicts}
        ending["safeguard_results"] = [{"type": "dangerous_tool_use", "status": status}]
    yield "message_delta", {"delta": ending, "usage": usage}
    yield "message_stop", {}


def _blocks(step: Json) -> Iterator[tuple[Json, Json]]:
    if "say" in step or "tool" not in step:
        yield {"type": "text", "text": ""}, {"type": "text_delta", "text": step.get("say", "ok")}
    if "tool" in step:
        block = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": step["tool"], "input": {}}
        yield block, {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
