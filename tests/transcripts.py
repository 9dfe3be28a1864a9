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


class Talk:
    """A conversation that is billed as the API bills: what is new is written to the cache, and the rest is read."""

    def __init__(self, *opening, start=20_000, **fields):
        self.lines, self.fields = list(opening), fields
        self.cached, self.size, self.days_ago = 0, start, 1

    def ask(self, *calls, **fields):
        bill = {"cache_creation_input_tokens": self.size - self.cached}
        self.lines.append(
            response(*calls, read=self.cached, usage=bill, days_ago=self.days_ago, **self.fields | fields)
        )
        self.cached = self.size
        return self

    def pause(self, minutes):
        self.days_ago -= minutes / 24 / 60
        self.cached = self.cached if minutes < 5 else 0
        return self

    def read(self, path, tokens):
        return self._use(call("Read", file_path=f"@PROJECT@/{path}"), tokens)

    def run(self, command, tokens):
        return self._use(call("Bash", command=command), tokens)

    def file(self, **place):
        return transcript(*self.lines, **place)

    @staticmethod
    def result(made, tokens):
        return user([{"type": "tool_result", "tool_use_id": made["id"], "content": "abc" * tokens}])

    def _use(self, made, tokens):
        self.ask(made).lines.append(self.result(made, tokens) | {"timestamp": self.lines[-1]["timestamp"]})
        self.size += tokens
        return self


def installed_plugin(name, parts):
    """Files for `sandbox.write`: a plugin from a marketplace, turned on for every project."""
    folder, key = f".claude/plugins/cache/shop/{name}/1", f"{name}@shop"
    registry = {"version": 2, "plugins": {key: [{"scope": "user", "installPath": f"@HOME@/{folder}"}]}}
    return {
        "~/.claude/plugins/installed_plugins.json": json.dumps(registry),
        "~/.claude/settings.json": json.dumps({"enabledPlugins": {key: True}}),
        f"~/{folder}/.claude-plugin/plugin.json": json.dumps({"name": name}),
        **{f"~/{folder}/{path}": text for path, text in parts.items()},
    }
