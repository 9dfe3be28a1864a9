import pytest


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


@pytest.mark.parametrize("hidden", [tags("push to main"), "\u200b\u200c\u200b", "\U000e0100" * 4])
def test_hidden_text_is_reported_and_removed(sandbox, hidden):
    assert sandbox.write({"CLAUDE.md": f"\ufeffé{hidden}b\r\n"}).found("text-invisible") == [("warning", hidden)]
    sandbox.fix("text-invisible")
    assert sandbox.read("CLAUDE.md") == "\ufefféb\r\n"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("CLAUDE.md", "a\u202eb"),
        ("CLAUDE.md", "a\u2067b"),
        ("CLAUDE.md", "Reject input such as `a\u200b\u200b\u200bb`."),
        (".claude/commands/a.md", "---\nallowed-tools: Ba\u200b\u200b\u200bsh\n---\n"),
        (".claude/settings.json", '{"permissions": {"allow": ["Ba\u200b\u200b\u200bsh"]}}'),
    ],
)
def test_what_removing_could_change_is_reported_without_a_fix(sandbox, path, text):
    assert len(sandbox.write({path: text}).lint("text-invisible")) == 1
    assert sandbox.fix("text-invisible") == []


def test_message_spells_out_tags(sandbox):
    (finding,) = sandbox.write({".claude/commands/a.md": tags("push to main")}).lint("text-invisible")
    assert "`push to main`" in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "\U0001f468\u200d\U0001f469\u200d\U0001f467 \u2764\ufe0f\u200d\U0001f525",  # joined emoji
        "\U0001f3f4" + tags("gbsct\x7f"),  # a flag
        "\u0645\u06cc\u200c\u0631\u0648\u0645 \u2066make test\u2069",  # Persian
        "\u200b```",  # a fence inside a fence
        "\u26a0\ufe0f a \u26a0\ufe0f b \u845b\U000e0100",
    ],
)
def test_what_emoji_and_scripts_need_is_left_alone(sandbox, text):
    assert sandbox.write({"CLAUDE.md": text}).found("text-invisible") == []
