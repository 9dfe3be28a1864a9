import pytest

from cclint.claude.facts.frontmatter import KEYS
from cclint.lsp.completion import completions
from cclint.lsp.key_meanings import MEANINGS
from cclint.source import Source

SETTINGS, SKILL, AGENT = "/p/.claude/settings.json", "/p/.claude/skills/a/SKILL.md", "/p/.claude/agents/a.md"


def inserted(path, text):
    return [text for text, _ in completions(Source(path, text.replace("^", "")), text.index("^")).values()]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (SETTINGS, '{"hooks": {"Pre^', "PreToolUse"),
        (SETTINGS, '{"hooks": {"Stop": [{"hooks": []}],\n ^}}', '"SessionStart"'),
        (SETTINGS, '{"hooks": {"PreToolUse": [{"matcher": "Edit|^"', "Write"),
        (SETTINGS, '{"env": {"A": "{["}, "permissions": {"deny": ["Read", "^', "Bash"),
        (SKILL, "---\r\nname: a\r\nwhe^\r\n---\r\n", "when_to_use: "),
        (SKILL, "---\nallowed-tools: Read, ^", "Grep"),
        (SKILL, "---\nhooks:\n  Stop:\n    - hooks: []\n  ^\n---\n", "PreToolUse"),
        (AGENT, "---\ntools:\n- Read\n- ^\n---\n", "Glob"),
        (AGENT, "---\n^\n---\n", "disallowedTools: "),
        (AGENT, "---\ncolor: ^\n---\n", "cyan"),
    ],
)
def test_what_is_offered(path, text, expected):
    assert expected in inserted(path, text)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/p/.vscode/settings.json", '{"hooks": {"^'),
        (SETTINGS, '{"hooks": {"Stop": [{"hooks": [{"command": "^'),
        (SKILL, "---\nname: a\n---\n^"),
        (SKILL, "---\ndescription: ^\n---\n"),
        ("/p/README.md", "---\n^\n---\n"),
    ],
)
def test_where_nothing_is_offered(path, text):
    assert inserted(path, text) == []


def test_a_key_is_not_offered_twice():
    assert "name: " not in inserted(SKILL, "---\n^\nname: a\n---\n")


@pytest.mark.parametrize("kind", KEYS)
def test_every_key_has_a_meaning(kind):
    assert MEANINGS[kind].keys() == KEYS[kind].keys()
