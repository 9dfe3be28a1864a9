"""Every credential here is put together as the test runs, so that none is committed."""

import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.syntax.credentials import find_secrets
from cclint.syntax.secrets import masked

RANDOM = "q7Rw" + "2kZp9" + "Lm4Vx" + "8Tn3B" + "c6Hy5" + "Jd1Gf" + "0Ks7W" + "e2Ua"
HEX = "9e4b" + "07c1d8" + "a3f65b" + "2c90e7" + "d41f8a" + "6b3c"
GITHUB = "ghp" + "_" + RANDOM[:36]
LINES = [
    "key " + "sk-" + "ant-api03-" + RANDOM,
    GITHUB,
    "glpat" + "-" + RANDOM[:20],
    "xox" + "b-2048-" + RANDOM,
    "sk_" + "live_" + RANDOM,
    "AK" + "IA" + RANDOM[:16].upper(),
    "AI" + "za" + RANDOM[:35],
    "-----BEGIN PRIVATE " + "KEY-----\\n" + RANDOM * 2,
    "hf" + "_" + RANDOM[:34],
    "https://hooks.slack.com/" + "services/T024/B048/" + RANDOM[:24],
    f'"NOTES_API_KEY": "{RANDOM}"',
    f'curl -H \\"Authorization: Bearer {RANDOM}\\"',
    f"export DB_PASSWORD={RANDOM}",
    f'["--api-key", "{RANDOM}"]',
    f'  "--token",\r\n  "{RANDOM}"\r\n',
    f"https://notes.net/mcp?token={RANDOM}&a=b",
    f"postgres://app:{RANDOM}@db.notes.net/app",
    f'"API_KEY_PROD": "{HEX}"',
    f"SECRET_KEY_BASE={HEX}",
    f"TOKEN_GITEA: {HEX}",
    f'"DB_PASSWORD": "${RANDOM[:14]}"',
    f"Protocol=https;AccountName=notes;AccountKey={RANDOM};Suffix=core",
    f"https://{HEX}@git.notes.net/app.git",
    f"https://{HEX}:x-oauth-basic@git.notes.net/app.git",
    f"postgres://app:ab@{RANDOM[:14]}@db.notes.net/app",
    f"postgres://app:ab/{RANDOM[:14]}@db.notes.net/app",
    f"DB_PASSWORD=ab3k,{RANDOM[:14]} ./run",
    f"sshpass -p {RANDOM[:14]} ssh -p 2222 me@nas",
    f'"command": "sshpass", "args": ["-p", "{RANDOM[:14]}"]',
    f"redis-cli -h cache -a '{RANDOM[:14]}' ping",
    f"docker login -u ci -p {RANDOM[:14]} registry.notes.net",
]


@pytest.mark.parametrize("prose", [False, True])
@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_secret_is_found_and_masked(line, prose):
    text = f"é\n{line}\n"
    (secret,) = find_secrets(text, prose=prose)
    shown = [masked(text), *map(masked, text.split("\n"))]
    value = text[secret.value_start : secret.end]
    assert any(part in value.lower() for part in (RANDOM[6:14].lower(), HEX))
    assert not any(part in piece.lower() for piece in shown for part in (RANDOM[6:14].lower(), HEX[6:14]))


@pytest.mark.parametrize(
    "line",
    [
        '"API_KEY": "${NOTES_API_KEY_2024_V2}"',
        '"API_KEY": "your-api-key-here-1a2b3c4d"',
        "ghp" + "_" + "x" * 36,
        "AK" + "IA" + "IOSFODNN7EXAMPLE",
        "postgres://postgres:postgres@db.notes.net/app",
        f"postgres://app:{RANDOM}@localhost/app",
        f'"STRIPE_PUBLISHABLE_KEY": "{RANDOM}"',
        '"KEY_FILE_SECRET": "./keys/a1b9c8d7e6f5g4h3.pem"',
        "the task-planning-and-review-workflow-for-2026-releases",
        f'"TOKEN_ADDRESS": "0x{HEX}", "API_KEY_ID": "{HEX}"',
        f"https://{HEX}@o1.ingest.sentry.io/2",
        "git clone ssh://git@github.com/notes/app.git",
        "https://notes.net:8443/packages/@scope/a1b9c8d7",
        "sshpass -e ssh -p 2222 me@nas",
        'sshpass -p "$NAS_PASSWORD" ssh me@nas',
        "docker login -u ci --password-stdin && mkdir -p a1b9c8d7e6",
    ],
)
def test_stand_in_is_no_secret(line):
    assert find_secrets(line) == []


@given(st.lists(st.sampled_from([*LINES, " ", '"', "\n", "é", "token=", "://"]), max_size=5).map("".join))
def test_masking_keeps_columns_and_hides_all_that_is_found(text):
    hidden = masked(text)
    assert len(hidden) == len(text)
    assert all(hidden[secret.end - 1] == "*" for secret in find_secrets(text))


@pytest.mark.parametrize(
    ("path", "is_reported"),
    [
        ("CLAUDE.md", True),
        (".claude/agents/a.md", True),
        ("CLAUDE.local.md", False),
        (".mcp.json", False),
        ("~/.claude/CLAUDE.md", False),
    ],
)
def test_only_shared_files_are_reported(sandbox, path, is_reported):
    sandbox.write({".gitignore": ".mcp.json\n", path: f'"{GITHUB}"'})
    assert sandbox.found("secret-committed", user=True) == ([("warning", GITHUB)] if is_reported else [])


def test_hook_script_is_searched(sandbox):
    hooks = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ./notify.sh"}]}]}}
    sandbox.write({".claude/settings.json": json.dumps(hooks), "notify.sh": f"post {GITHUB}\n"})
    assert sandbox.found("secret-committed") == [("warning", GITHUB)]


def test_the_only_copy_of_a_key_is_not_fixed_away(sandbox):
    text = json.dumps({"mcpServers": {"notes": {"command": "x", "env": {"GH_PAT": GITHUB}}}})
    (finding,) = sandbox.write({".mcp.json": text}).lint("secret-committed")
    assert "`${NAME}`" in finding.help
    assert sandbox.fix("secret-committed") == [] and sandbox.read(".mcp.json") == text


def test_settings_are_not_told_to_use_a_variable_that_they_would_not_expand(sandbox):
    sandbox.write({".claude/settings.json": json.dumps({"env": {"GH_PAT": GITHUB}})})
    (finding,) = sandbox.lint("secret-committed")
    assert "${" not in finding.help


@pytest.mark.parametrize("name", ["SECRET_KEY", "AWS_SECRET_ACCESS_KEY", "TOKEN_API_KEY"])
def test_span_starts_at_the_last_telling_word_where_baselines_know_it(sandbox, name):
    assert sandbox.write({"CLAUDE.md": f"{name}={RANDOM}"}).found("secret-committed") == [("warning", f"_KEY={RANDOM}")]


@pytest.mark.parametrize(("role", "count"), [("anon", 0), ("service_role", 1)])
def test_web_token_is_reported_once_unless_it_is_public(sandbox, role, count):
    claims = base64.urlsafe_b64encode(f'{{"iss":"supabase","role":"{role}","iat":1790000000}}'.encode()).decode()
    header = f"Bearer eyJhbGciOiJIUzI1NiJ9.{claims.rstrip('=')}.q7Zk2Lw9Rt4Vb8Nc"
    sandbox.write({"CLAUDE.md": f"Send `{header}`.\n\nAlways send `{header}`.\n"})
    assert len(sandbox.lint("secret-committed")) == count
