"""No output shows a secret, whichever rule or fix touches its line."""

import json
from hashlib import sha256
from itertools import count

import pytest

from transcripts import attachment, tool_run, transcript

MARK = "7e3f9b"  # in every secret
_serial = count()


def secret():
    """In one letter case, so that only its key gives it away."""
    digits = sha256(str(next(_serial)).encode()).hexdigest()
    return f"d{digits[:8]}{MARK}{digits[8:20]}{MARK}"


def private_key():
    lines = [f"{secret()}/+{secret()[:29]}" for _ in range(3)]
    return "\n".join(["-----BEGIN PRIVATE " + "KEY-----", *lines, f"{MARK}==", "-----END PRIVATE " + "KEY-----"])


def leaky_files(indent):
    def dump(value):
        return json.dumps(value, indent=indent)

    notify = f"pytest && curl -H 'Authorization: Bearer {secret()}' -u ci:{secret()} notes.net"
    servers = {
        "line": {"command": f"npx notes --api-key {secret()}"},
        "joined": {"command": "npx", "args": [f"-y notes --token {secret()}"]},
        "string": {"command": "npx", "args": f"notes --password {secret()}"},
        "listed": {"command": "x", "args": ["--api-key", secret()], "disabled": True},
        "renamed": {"command": "x", "environment": {"DB": f"postgres://app:{secret()}@db.notes.net/app"}},
        "untyped": {"url": f"https://notes.net/mcp?key={secret()}", "headers": {"X-Api-Key": secret()}},
        "shared": {"command": "x", "args": ["${NOTES_TOKEN}"], "env": {"PEM": private_key()}},
    }
    settings = {
        "env": {"NOTES_TOKEN": secret()},
        "permissions": {"allow": [f"Bash(API_KEY={secret()} ./deploy:* now)"]},
        "hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": notify}]}]},
    }
    repeated = f"## Deploy\n\n{private_key()}\n\nExport DB_PASSWORD={secret()} first.\n"
    description = f"Deploys with GH_TOKEN={secret()} set. " * 40
    return {
        ".mcp.json": dump({"mcpServers": servers}),
        ".claude/mcp.json": dump({"mcpServers": {"stray": {"command": "x", "args": ["--secret", secret()]}}}),
        ".claude/settings.json": dump(settings),
        ".claude/skills/deploy/SKILL.md": f"---\ndescription: {description}\n---\n!`API_KEY={secret()} ./deploy`\n",
        ".claude/agents/ops.md": f"---\nname: ops\ndescription: Use: with token: {secret()}\n  x: [\n---\nOps.\n",
        ".claude/rules/deploy.md": repeated,
        "CLAUDE.md": f"{repeated}\n## Use NOTES_TOKEN={secret()}\n\n" + "- Keep it short.\n" * 250,
        "qa/.claude-plugin/plugin.json": f'{{"name": "qa", "token": "{secret()}",}}',
        **transcript(
            *tool_run("Bash", "x " * 9000, command=f"API_KEY={secret()} ./deploy"),
            attachment("hook_success", "y " * 9000, hookEvent="PostToolUse", command=notify, content="y " * 9000),
        ),
    }


OUTPUTS = [
    *(f"check --user --select * --format {name}" for name in ("text", "json", "sarif", "github")),
    "check --diff --unsafe-fixes",
    "check --fix --unsafe-fixes",
    "report --user --output -",
    *(f"context --since HEAD --format {name}" for name in ("text", "json", "markdown")),
    *(f"usage --format {name}" for name in ("text", "json")),
]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("command", OUTPUTS)
def test_output_shows_no_secret(sandbox, command, indent):
    output = sandbox.commit({}).write(leaky_files(indent)).cli(*command.split()).output
    assert "*" * 20 in output or "CLAUDE.md" in output or "PostToolUse" in output
    assert [line for line in output.splitlines() if MARK in line] == []


def test_snapshot_holds_no_secret(sandbox):
    sandbox.write(leaky_files(2)).cli("context", "--snapshot", "snapshot.json")
    assert "Bearer ****" in sandbox.read("snapshot.json")
    assert MARK not in sandbox.read("snapshot.json")
