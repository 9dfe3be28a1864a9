"""Marked secrets, prompts and personal files in every place, against every command and format."""

import json
import re
from hashlib import sha256
from itertools import count

import pytest
from pygls.workspace import PositionCodec

import cclint
from cclint.lsp.abilities import Abilities
from cclint.lsp.actions import diagnostic
from cclint.lsp.places import Places
from cclint.report.excerpt import excerpt
from transcripts import attachment, record, response, tool_run, transcript, user

MARK = "7e3f9b"  # in every secret
WORD = "zebra"  # in each secret that is made of plain words, so that only its position gives it away
PROMPT = "quokka"  # in every prompt, and in all else in `~/.claude.json`
PERSONAL = "walrus"  # in the names and contents of all that only personal files bring in
HOME = "ocelot"  # in the commands of the home scope, and in the names of memories
_serial = count()

pytestmark = pytest.mark.slow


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
        ".claude/mcp.json": dump({"mcpServers": {"misplaced": {"command": "x", "args": ["--secret", secret()]}}}),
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


def hooks(event, *handlers):
    return {"hooks": {event: [{"hooks": list(handlers)}]}}


def command(line):
    return {"type": "command", "command": line}


def plain_secrets(indent):
    """Each beside a fault, which puts its line in an excerpt, a message or a diff."""
    env = {"A": f"{WORD}-a", "B": f"{WORD} $HOME", "C": f"${WORD}9X1y7", "D": f"~/{WORD}", "E": [WORD], "F": WORD}
    login = f"https://{WORD}:{WORD}@{WORD}@notes.net/a"
    servers = {
        "typed": {"command": "x", "env": {key: value for key, value in env.items() if key != "E"}},
        "mistyped": {"command": "x", "env": env, "disabled": True},
        "listed": {"command": "x", "env": [f"A={WORD}"]},
        "line": {"command": f"sshpass -p {WORD} ssh nas", "environment": {"A": WORD}},
        "remote": {"url": login, "headers": {"X-Team": f"{WORD},{WORD} %TEAM%"}},
        "joined": {"command": "docker", "args": [f"run -e A={WORD} notes"]},
    }
    starts = [f"redis-cli -a {WORD} ping", f"curl {login}", f"docker login -p {WORD}", f"TOKEN=a,{WORD} ./gone.sh"]
    settings = {
        "env": {**env, "ANTHROPIC_BASE_URL": login, "HTTPS_PROXY": login},
        "mcpServers": servers,
        "permissions": {"allow": [f"Bash(sshpass -p {WORD} ssh:* now)", f"WebFetch({login})"]},
        **hooks("SessionStart", *map(command, starts), {"type": "http", "url": login, "headers": {"A": f"{WORD} $B"}}),
    }
    agent = f"---\nname: db\ndescription: Db.\nmcpServers:\n  db:\n    env:\n      A: {WORD}\n      B: {WORD}: [\n---\n"
    return {
        "web/.claude/settings.json": json.dumps(settings, indent=indent),
        "web/.mcp.json": json.dumps({"mcpServers": servers}, indent=indent),
        "web/.claude/agents/db.md": agent,
        "web/CLAUDE.md": f'Add this\u200b\u200b\u200b:\n\n    "env": {{"A": "{WORD}"}}\n',
        "api/.claude/settings.json": json.dumps({"env": env}, indent=indent).replace(f'"{WORD}-a"', f"'{WORD}-a'"),
        "api/.mcp.json": json.dumps({"mcpServers": servers}, indent=indent).replace(f'"{WORD}-a"', f'"{WORD}"{WORD}"'),
    }


def personal_files(indent):
    settings = {
        "model": PERSONAL,
        "permision": {"deny": [PERSONAL]},
        **hooks("SessionStart", command(f"cat {PERSONAL}.txt"), command(f"./{PERSONAL}.sh")),
    }
    return {
        ".gitignore": "CLAUDE.local.md\n/ops/.mcp.json\n/.claude/skills/mine-*/\n/built/\n",
        "CLAUDE.local.md": f"See @hr/{PERSONAL}.md and @{PERSONAL}/gone.md\n" + f"- {PERSONAL}\n" * 250,
        f"hr/{PERSONAL}.md": "Salaries.\n",
        ".claude/settings.local.json": json.dumps(settings, indent=indent),  # personal by its name alone
        "ops/.claude/settings.json": "{}",
        "ops/.mcp.json": json.dumps({"mcpServers": {PERSONAL: {"url": "https://notes.net"}}}),
        f".claude/skills/mine-{PERSONAL}/SKILL.md": f"---\ndescription: {f'{PERSONAL} it. ' * 60}\n---\n",
        ".claude/rules/built.md": "@../../built/api.md\n",
        "built/api.md": f"@{PERSONAL}/gone.md\n",
    }


def home_scope(indent):
    state = {
        "oauthAccount": {"emailAddress": f"{PROMPT}@example.com"},
        "mcpServers": {"notes": {"url": "https://notes.net", "headers": {"A": WORD}}},
        "projects": {"@PROJECT@": {"history": [{"display": f"{PROMPT} \u200b\u200b\u200b"}]}},
        **hooks("Stop", command("true")),
    }
    settings = hooks("SessionStart", command(f"cat {HOME}.txt"))
    settings["hooks"] |= hooks("Stop", *({"type": kind, "prompt": f"Ask {PROMPT}."} for kind in ("prompt", "agent")))[
        "hooks"
    ]
    return {
        "~/.claude.json": json.dumps(state, indent=indent, ensure_ascii=False),
        "~/.claude/settings.json": json.dumps(settings, indent=2),
        f"~/.claude/projects/@SLUG@/memory/{HOME}.md": "Thursdays.\n",
        **transcript(
            user(f"Write to {PROMPT}."),
            user(f"<command-name>/goal</command-name>\n<command-args>{PROMPT} is told</command-args>"),
            attachment("goal_status", met=False, condition=f"{PROMPT} is told"),
            user(f"Stop hook feedback:\n[{PROMPT} is told]: {'not yet ' * 9000}", isMeta=True),
            user(f"Stop hook feedback:\n[Ask {PROMPT}.]: {'not yet ' * 9000}", isMeta=True),
            attachment("hook_blocking_error", "no " * 9000, hookEvent="Stop", blockingError={"command": PROMPT}),
            record("system", subtype="stop_hook_summary", hookInfos=[{"command": PROMPT, "promptText": PROMPT}]),
            response(),
            name="goal",
        ),
    }


@pytest.fixture(params=[None, 2], ids=["one-line", "indented"])
def planted(sandbox, request):
    files = (make(request.param) for make in (leaky_files, plain_secrets, personal_files, home_scope))
    return sandbox.commit({}).write({path: text for some in files for path, text in some.items()})


def leaks(output, *marks):
    found = re.finditer("|".join((MARK, WORD, PROMPT, *marks)), output)
    return [output[max(mark.start() - 80, 0) : mark.end() + 20] for mark in found]


# With a text that shows that the command did its work.
FOR_THE_OWNER = [
    ("check --select * --format json", PERSONAL),
    *((f"check --user --select * --format {name}", PERSONAL) for name in ("text", "json", "sarif", "github")),
    ("check --user --diff --unsafe-fixes", "*****"),
    ("check --user --fix --unsafe-fixes", "Applied"),
    ("report --user --output -", "Stop hook"),
    ("report web --user --output -", "redis-cli -a *****"),
    ("context web", "redis-cli -a *****"),
    ("context --format json", PERSONAL),
    ("context --user --format markdown", "a hook in ~/"),
    *((f"access --user --format {name}", f"cat {PERSONAL}") for name in ("text", "json", "markdown")),
    ("access --user --since HEAD", "--api-key *****"),
    ("usage", "Stop hook"),
    ("usage --all-projects --format json", '"Stop"'),
]
SHARED = [
    *(f"check --format {name}" for name in ("sarif", "github", "sarif --fix")),
    "report --output -",
    "report ops --output -",
    "context --format markdown",
    "context --history",
    *(f"access {since} --format {name}" for since in ("", "--since HEAD") for name in ("text", "json", "markdown")),
    *(f"context --since HEAD --format {name}" for name in ("text", "json", "markdown")),
]


@pytest.mark.parametrize(("command", "expected"), FOR_THE_OWNER)
def test_no_output_shows_a_secret_or_a_prompt(planted, command, expected):
    output = planted.cli(*command.split()).output
    assert expected in output
    assert leaks(output) == []


@pytest.mark.parametrize("command", SHARED)
def test_what_is_shared_leaves_out_personal_files_and_says_so(planted, command):
    output = planted.cli(*command.split()).stdout
    assert "all else that git ignores, are left out" in output
    assert leaks(output, PERSONAL, HOME) == []


@pytest.mark.parametrize("since", [(), ("--since", "HEAD")], ids=["now", "what-is-gone"])
def test_access_masks_all_that_is_in_force(sandbox, since):
    login = f"http://{WORD}:{WORD}@notes.net/a"
    servers = {
        "remote": {"type": "http", "url": f"{login}?key={secret()}", "headers": {"A": WORD}},
        "local": {"command": "docker", "args": ["-e", f"A={WORD}", "--token", secret()], "env": {"B": WORD}},
    }
    settings = {
        "env": {"BASH_ENV": WORD, "ANTHROPIC_BASE_URL": login, "A": WORD},
        "apiKeyHelper": f"redis-cli -a {WORD} get key",
        "permissions": {"allow": [f"Bash(sshpass -p {WORD} ssh *)"], "deny": [f"Bash(curl {login})"]},
        **hooks("Stop", {"type": "http", "url": login}, {"type": "prompt", "prompt": PROMPT}),
    }
    files = {".mcp.json": json.dumps({"mcpServers": servers}), ".claude/settings.json": json.dumps(settings)}
    sandbox.commit(files).write(dict.fromkeys(files, "{}") if since else {})
    output = sandbox.cli("access", *since).stdout
    assert all(text in output for text in ("redis-cli -a *****", "sshpass", "BASH_ENV", "docker", "asks a model"))
    assert leaks(output) == []


def test_every_excerpt_is_masked(planted):
    """Wherever a rule may point, now or in future."""
    workspace = planted.target(user=True).workspace
    files = plain_secrets(None).keys() | leaky_files(None).keys() | {"~/.claude.json"}
    sources = [workspace.files.read(planted.path(name).as_posix()) for name in files if not name.endswith(".jsonl")]
    spans = [source.span(at, at + 1) for source in sources for at in range(0, min(len(source.text), 3000), 23)]
    shown = [found.before + found.marked + found.after for span in spans if (found := excerpt(span, workspace))]
    assert len(shown) > 100
    assert leaks("\n".join(shown)) == []


def test_the_api_the_editor_and_the_hook_are_masked(planted):
    places, can = Places(PositionCodec(), {}), Abilities(related_places=True)
    in_editor = [diagnostic(finding, places, can) for finding in planted.lint(user=True)]
    for output in (repr(cclint.lint(user=True)), repr(in_editor), planted.cli("hook", input="{}").stderr):
        assert "*****" in output
        assert leaks(output) == []


@pytest.mark.parametrize(("flags", "marks"), [((), (PERSONAL, HOME)), (("--user",), (f"cat {PERSONAL}", HOME))])
def test_a_snapshot_holds_no_command_of_ones_own(planted, flags, marks):
    planted.cli("context", "--snapshot", "../snapshot.json", *flags)
    stored = planted.read("../snapshot.json")
    assert len(json.loads(stored)["hooks"]) >= 3
    assert leaks(stored, *marks) == []


@pytest.mark.parametrize("saved_with", [(), ("--user",)])
def test_a_shared_comparison_shows_nothing_personal(sandbox, saved_with):
    sandbox.cli("context", "--snapshot", "../snapshot.json", *saved_with)
    sandbox.write(personal_files(2) | home_scope(2))
    output = sandbox.cli("context", "--compare", "../snapshot.json", "--format", "markdown").stdout
    assert "is new" in output
    assert leaks(output, PERSONAL, HOME) == []
