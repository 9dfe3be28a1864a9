"""What is masked, and what stays readable."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.source import Source
from cclint.syntax.secrets import masked, masked_about, masked_at

GENERATED = "q7Rw" + "2kZp9" + "Lm4Vx" + "8Tn3B" + "c"


def clear_and_masked(marked):
    """What is between « and » is to be starred out."""
    parts = marked.replace("»", "«").split("«")
    return "".join(parts), "".join("*" * len(part) if index % 2 else part for index, part in enumerate(parts))


BY_NAME = [
    '"DB_PASSWORD": "«two words»"',
    '"DB_PASSWORD": "«it\'s \\"so\\"»", "a": "b"',
    '"DB_PASSWORD": "«$up3rS3cret9x»"',
    "NOTES_TOKEN=«plain» ./run",
    "PASSWORD=«head,tail;more&end» ./run",
    "TOKEN_GITEA=«plain», TOKEN_FILE=plain",
    "AccountName=notes;AccountKey=«plain==»;Suffix=core",
    "https://notes.net/?key=«plain»&page=2",
    'TOKEN="${TOKEN:-«plain»}"',
    '"Authorization": "Basic «ZGFuYQ==»"',
    '"--api-key",\n  "«plain»"',
    f"https://notes.net/s/«{GENERATED}»/mcp",
]
IN_URLS = [
    "redis://:«pw»@cache",
    "https://«plain»@notes.net/a@b",
    "postgres://«app»:«head@tail»@db/app",
    "postgres://«app»:«head/tail»@db/app",
    "postgres://«app»:${PASSWORD}@db/app",
    "postgres://${USER:-«app»}:«plain»@db/app",
]
AFTER_OPTIONS = [
    "curl -s -u dana:«swordfish» notes.net",
    "mysql -u app -p«swordfish» app",
    "sshpass -p «swordfish» ssh -p 2222 nas",
    "sshpass -p'«two words»' ssh nas",
    '"command": "sshpass -p \\"«two words»\\" ssh nas"',
    '"command": "redis-cli",\r\n"args": [\r\n  "-a",\r\n  "«swordfish»"\r\n]',
    "`docker login -u ci -p «swordfish»`",
    '"args": ["-e", "COLOUR=«plain»", "--header", "X-Team: «two words»"]',
    "curl -H 'X-Team: «plain»' -H 'Accept: text/html'",
]
BY_POSITION = [
    '{"env": {"A": "«plain»", "PIN": «4711», "B": "«a } b»", "C": "«x»"}, "command": "node"}',
    '{"headers": {"X-Team": "Bearer «plain»", "Content-Type": "text/plain"}}',
    '{"env": {"A": "${A}", "B": "${B:-«plain»}", "C": "$C«/bin»", "D": "«a-»${D}«-b»", "E": "~«/notes»"}}',
    '{"env": {"NODE_ENV": "production", "MAX_THINKING_TOKENS": "8000", "ON": "true", "OFF": "0"}}',
    '{"env": ["A=«plain»", "«lone»"], "environment": "B=«plain»", "args": ["x"]}',
    "{env: {A: '«plain»' // why\n B: \u201c«plain»\u201d,,\n",
    '\\"env\\": {\\"A\\": \\"«plain»\\"}, \\"command\\": \\"node\\"',
    "- notes:\r\n    env:\r\n      A: «two words»\r\n      B: '«plain»'\r\n    command: node\r\n",
    "headers:\n- «plain»\nname: notes\n",
    "env: {A: «plain», B: «http://notes.net»}\nname: notes\n",
]
UNTOUCHED = [
    "web3-smart-contract-audit",
    "9fceb02d0ae598e95dc970b74767f19372d61af8",
    '"NOTES_TOKEN": "${TOKEN}", "apiKeyHelper": "get.sh"',
    'TOKEN=$token PASSWORD="$(pass show db)" SECRET=<yours>',
    "Unknown key: `model`. It costs 120 tokens: shorten it.",
    "ssh://git@github.com/notes, http://localhost:3000/@me and https://unpkg.com/@scope/a@1",
    "sshpass -e ssh -p 2222 nas; mysql -p app; redis-cli ping; ls -a here",
    'echo -e "Blocked: not here"; node -e "x=1"',
    "Set these in your env:\n- the name of the database\n",
    "Nothing is expanded under `env`: write it in full.",
]


@pytest.mark.parametrize("marked", [*BY_NAME, *IN_URLS, *AFTER_OPTIONS, *BY_POSITION, *UNTOUCHED])
def test_exactly_the_value_is_masked(marked):
    text, shown = clear_and_masked(marked)
    assert masked(text) == masked(shown) == shown  # an output may mask a piece again


@given(st.lists(st.sampled_from([*BY_NAME, *IN_URLS, *BY_POSITION, '"', "\n", "env:", "{"]), max_size=5).map("".join))
def test_lines_and_columns_stay(text):
    assert all(shown in (character, "*") for character, shown in zip(text, masked(text), strict=True))
    assert masked(text).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "table",
    [
        json.dumps({"env": {f"NAME_{number}": "plain" for number in range(200)}}, indent=2),
        "env:\n" + "".join(f"  NAME_{number}: plain\n" for number in range(200)),
    ],
    ids=["json", "yaml"],
)
def test_a_line_far_down_a_table_is_masked(table):
    source = Source("a", table)
    line = source.line(190)
    assert masked_at(line, line.text) == line.text.replace("plain", "*****")


SERVER = Source(
    ".mcp.json",
    json.dumps({"command": "node", "env": {"RUN": "node", "A": "correct-horse", "B": "tiger", "C": "k3y9x7"}}),
)


@pytest.mark.parametrize(
    ("at", "marked"),
    [
        ("command", "`node` is not found, and a tiger is no `tiger`."),
        ("command", 'Write `"A": "«correct-horse»"`, or `«correct-horse»`.'),
        ("command", "It has «k3y9x7» in it."),
        ("horse", "Write `${«horse»}` for the horse."),
        ("tiger", "`«tiger»` is not a `node`."),
    ],
)
def test_a_message_loses_the_values_that_it_quotes_and_keeps_its_words(at, marked):
    sentence, shown = clear_and_masked(marked)
    start = SERVER.text.index(at)
    assert masked_about(SERVER.span(start, start + len(at)), sentence) == shown
