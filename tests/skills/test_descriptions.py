import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.syntax.sentences import sentences

SKILL = ".claude/skills/s/SKILL.md"
RULE = "description-too-long"
SHORT = {"thresholds": {"description-characters": 40}}
FILLER = "It has many tables of every sort."


@pytest.mark.parametrize(
    ("length", "more", "options", "levels"),
    [
        (250, "", {}, []),
        (251, "", {}, ["warning"]),
        (251, "", {"claude_version": "2.1.104"}, ["error"]),
        (1536, "", {}, ["warning"]),
        (1537, "", {}, ["error"]),
        (1530, "when_to_use: always\n", {}, ["error"]),
        (1537, "disable-model-invocation: true\n", {}, ["note"]),
    ],
)
def test_level(sandbox, length, more, options, levels):
    sandbox.write({SKILL: f"---\ndescription: {'a' * length}\n{more}---\n"})
    assert sandbox.found(RULE, **options) == [(level, "a" * length) for level in levels]


@pytest.mark.parametrize(
    ("before", "after", "moved"),
    [
        (f"Query it. {FILLER} Use when asked.", "Use when asked. Query it.", FILLER),
        (f'"Query it. {FILLER} Use when asked." # c', '"Use when asked. Query it." # c', FILLER),
        (f"'It''s SQL. {FILLER}'", "'It''s SQL.'", FILLER),
        (f">-\n  Query it.\n  {FILLER}", ">-\n  Query it.", FILLER),
        (f"|\n    Query it.\n    - {FILLER}\n    - Two", "|\n    Query it.", f"- {FILLER}\n- Two"),
        (f"Query it.\n  {FILLER}", "Query it.", FILLER),
        (f"Use when: asked. {FILLER}", '"Use when: asked."', FILLER),
        (f"Query it.\nwhen_to_use: On sales. {FILLER}", "Query it.\nwhen_to_use: On sales.", FILLER),
        (f"{FILLER}\nwhen_to_use: On sales.", "On sales.", FILLER),
        (f"查询仓库。{'表' * 40}。询问收入时使用。", "询问收入时使用。查询仓库。", f"{'表' * 40}。"),
        (f"पहला वाक्य। {FILLER}", "पहला वाक्य।", FILLER),
        (
            "Query it. It costs $1 and then it runs !`ls` too.",
            "Query it.",
            "It costs \\$1 and then it runs \\!`ls` too.",
        ),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fix_moves_whole_sentences_below_the_title(sandbox, before, after, moved, newline):
    sandbox.write({SKILL: {"text": f"---\ndescription: {before}\nname: s\n---\n\n# T\nBody\n", "newline": newline}})
    sandbox.fix(RULE, **SHORT)
    wanted = f"---\ndescription: {after}\nname: s\n---\n\n# T\n\n{moved}\n\nBody\n"
    assert sandbox.read(SKILL) == wanted.replace("\n", newline)


def test_no_fix_drops_the_only_trigger(sandbox):
    sandbox.write({SKILL: "---\ndescription: Query it. Use when someone asks about revenue, churn or stock.\n---\n"})
    assert sandbox.found(RULE, **SHORT) and sandbox.fix(RULE, **SHORT) == []


@pytest.mark.parametrize(
    "parts",
    [
        ["Reads files, e.g. CSV. ", "Then v1.2 stops!"],
        ['Use on "why? Tell me" and (a. B) too. ', "Next."],
        ["Steps:\n", "1. One\n", "2. Two\n\n", "End"],
    ],
)
def test_sentence_ends(parts):
    assert list(sentences("".join(parts))) == parts


@given(st.text('aB .!"()。\n-1'))
def test_sentences_lose_nothing(text):
    assert "".join(sentences(text)) == text


def test_a_sentence_that_says_when_to_run_it_is_a_trigger(sandbox):
    path, filler = ".claude/skills/s/SKILL.md", "It checks " + "one more thing, " * 13 + "and stops."
    sandbox.write({path: f"---\ndescription: Audits assets. {filler} Run this before a release.\n---\n"})
    sandbox.fix("description-too-long")
    assert sandbox.read(path) == f"---\ndescription: Run this before a release. Audits assets.\n---\n\n{filler}\n"
