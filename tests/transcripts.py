"""Lines of a transcript, shaped as Claude Code writes them."""

import json
from datetime import UTC, datetime, timedelta
from uuid import uuid4

FOLDER = "~/.claude/projects/@SLUG@"
OPUS, HAIKU = "claude-opus-5-6", "claude-haiku-5-5"


def record(type, days_ago=0, **fields):
    time = datetime.now(UTC) - timedelta(days_ago)
    return {"type": type, "uuid": uuid4().hex, "timestamp": time.isoformat(), "cwd": "@PROJECT@", **fields}


def response(*calls, read=1_000_000, output=0, model=OPUS, id=None, usage=(), **fields):
    """Costs $0.20 as it stands."""
    bill = {"input_tokens": 0, "output_tokens": output, "cache_read_input_tokens": read, **dict(usage)}
    message = {"id": id or uuid4().hex, "model": model, "usage": bill, "content": list(calls)}
    return record("assistant", message=message, **fields)


def call(name, **arguments):
    return {"type": "tool_use", "id": uuid4().hex, "name": name, "input": arguments}


def user(content, **fields):
    return record("user", message={"role": "user", "content": content}, **fields)


def tool_run(name, content="", read=1_000_000, **arguments):
    """A response that calls a tool, and the result."""
    made = call(name, **arguments)
    return response(made, read=read), user([{"type": "tool_result", "tool_use_id": made["id"], "content": content}])


def attachment(type, sent=None, **fields):
    return record("attachment", attachment={"type": type, **fields}, rendered=sent and [{"content": sent}])


def transcript(*lines, name="s", folder=FOLDER):
    """A file for `sandbox.write`. A string is written as it is."""
    texts = (line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in lines)
    return {f"{folder}/{name}.jsonl": "".join(f"{text}\n" for text in texts)}


def sessions(count, *opening):
    files = (transcript(*opening, response(read=50_000), name=f"s{number}") for number in range(count))
    return {path: text for file in files for path, text in file.items()}
