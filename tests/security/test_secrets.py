"""Every credential here is put together as the test runs, so that none is committed."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.syntax.secrets import find_secrets, masked

RANDOM = "q7Rw" + "2kZp9" + "Lm4Vx" + "8Tn3B" + "c6Hy5" + "Jd1Gf" + "0Ks7W" + "e2Ua"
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
]


@pytest.mark.parametrize("prose", [False, True])
@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_secret_is_found_and_masked(line, prose):
    text = f"é\n{line}\n"
    (secret,) = find_secrets(text, prose=prose)
    shown = [masked(text), *map(masked, text.split("\n"))]
    assert text[secret.end - 1] in RANDOM + RANDOM.upper()
    assert not any(RANDOM[6:14].lower() in piece.lower() for piece in shown)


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
    ],
)
def test_stand_in_is_no_secret(line):
    assert find_secrets(line) == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('"DB_PASSWORD": "two words"', '"DB_PASSWORD": "*********"'),
        ("NOTES_TOKEN=plain ./run", "NOTES_TOKEN=***** ./run"),
        ('"Authorization": "Basic ZGFuYQ=="', '"Authorization": "Basic ********"'),
        ("redis://:pw@cache", "redis://:**@cache"),
        ("curl -s -u dana:swordfish notes.net", "curl -s -u dana:********* notes.net"),
        ("mysql -u app -pswordfish app", "mysql -u app -p********* app"),
        (f"https://notes.net/s/{RANDOM[:20]}/mcp", f"https://notes.net/s/{'*' * 20}/mcp"),
        ("web3-smart-contract-audit", None),
        ("9fceb02d0ae598e95dc970b74767f19372d61af8", None),
        ('"NOTES_TOKEN": "${TOKEN}", "apiKeyHelper": "get.sh"', None),
        ("Unknown key: `model`. It costs 120 tokens: shorten it.", None),
    ],
)
def test_values_are_masked_by_their_key(text, shown):
    assert masked(text) == (shown or text)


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
    assert sandbox.found("secret-committed", user=True) == [("warning", GITHUB)] * is_reported


def test_hook_script_is_searched(sandbox):
    hooks = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ./notify.sh"}]}]}}
    sandbox.write({".claude/settings.json": json.dumps(hooks), "notify.sh": f"post {GITHUB}\n"})
    assert sandbox.found("secret-committed") == [("warning", GITHUB)]


SERVERS = {
    "a": {"command": "x", "env": {"GH_PAT": GITHUB}},
    "my-api": {"type": "http", "url": "https://notes.net", "headers": {"Authorization": f"Bearer {RANDOM}"}},
    "c": {"command": "x y", "args": ["--api-key", RANDOM]},
}


def test_fix_names_a_variable(sandbox):
    text = json.dumps({"mcpServers": SERVERS})
    sandbox.write({".mcp.json": text}).fix("secret-committed")
    expected = text.replace(GITHUB, "${GH_PAT}").replace(RANDOM, "${MY_API_TOKEN}", 1).replace(RANDOM, "${C_TOKEN}")
    assert sandbox.read(".mcp.json") == expected
