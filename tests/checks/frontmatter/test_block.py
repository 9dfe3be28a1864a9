import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.checks.frontmatter.block_fixes import make_valid
from cclint.checks.frontmatter.documents import Document
from cclint.claude.workspace import Scope
from cclint.files.changes import edited
from cclint.source import Source
from cclint.syntax.frontmatter import parse_frontmatter

SKILL = ".claude/skills/s/SKILL.md"
RULES = ("frontmatter-invalid", "frontmatter-not-read", "frontmatter-ends-early")
YAML_LIKE = st.lists(
    st.sampled_from(["description: ", "paths:", "x: ", "\n", "  ", "\t", "- ", *"\"'\\#*[]{}>|:,é1", "word"]),
    max_size=14,
).map("".join)


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("description: 'it's'", 'description: "it\'s"'),
        ('description: "a "b" c"', "description: 'a \"b\" c'"),
        ('description: "C:\\Users"', "description: 'C:\\Users'"),
        ('description: "open', 'description: "open"'),
        ('description: "Deploy" the app', "description: '\"Deploy\" the app'"),
        ("description: - a", 'description: "- a"'),
        ("description: For these:", 'description: "For these:"'),
        ("description:x\nname: s", "description: x\nname: s"),
        ("description\N{FULLWIDTH COLON}部署\nname: s", "description: 部署\nname: s"),
        ("name: s\n description: x", "name: s\ndescription: x"),
        ("description: a\n  b: c", "description: >-\n  a\n  b: c"),
        ('description: "a\nb"', "description: |-\n  a\n  b"),
        ("description: a:\n\n<b>\nuser: c\nmodel: opus", "description: |-\n  a:\n\n  <b>\n  user: c\nmodel: opus"),
        ("description: |\nText.\nname: s", "description: |\n  Text.\nname: s"),
        ("description: |\n\tText.", "description: |\n  Text."),
        ("description: >\n  a\nargument-hint: [a] [b]\n# c", 'description: >\n  a\nargument-hint: "[a] [b]"\n# c'),
        ("paths:\n  - **/*.ts\n  - a # b", 'paths:\n  - "**/*.ts"\n  - a # b'),
        ('paths:\n  - "a",\n  - "b"', 'paths:\n  - "a"\n  - "b"'),
        ("name: s\nmetadata:\n  note: a: b", 'name: s\nmetadata:\n  note: "a: b"'),
        ("name: s\nv2: a: b", 'name: s\nv2: "a: b"'),
        ('description: "a" or "b"', """description: '"a" or "b"'"""),
        ('description: a\nuser: "b"\n</c>\nmodel: opus', 'description: |-\n  a\n  user: "b"\n  </c>\nmodel: opus'),
    ],
)
@pytest.mark.parametrize(("newline", "bom"), [("\n", ""), ("\r\n", "\ufeff")])
def test_lost_fields_are_one_error_and_are_fixed(sandbox, bad, good, newline, bom):
    def saved(fields):
        return bom + f"---\n{fields}\n---\nBody\n".replace("\n", newline)

    assert [level for level, _ in sandbox.write({SKILL: saved(bad)}).found(*RULES)] == ["error"]
    sandbox.fix(*RULES)
    assert sandbox.read(SKILL) == saved(good)


@pytest.mark.parametrize(
    ("text", "why", "body"),
    [
        ("\n---\nname: s\n---\nBody\n", "very first", "Body\n"),
        (" ---\nname: s\n---\nBody\n", "very first", "Body\n"),
        ("<!-- a\nb -->\n---\nname: s\n---\nBody\n", "very first", "\n<!-- a\nb -->\nBody\n"),
        ("# Title\n\n---\nname: s\n---\nBody\n", "very first", "\n# Title\nBody\n"),
        ("----\nname: s\n----\nBody\n", "exactly", "Body\n"),
        ("---yaml\nname: s\n---\nBody\n", "exactly", "Body\n"),
        ("—\nname: s\n—\nBody\n", "exactly", "Body\n"),
        ("name: s\n---\nBody\n", "opening", "Body\n"),
        ("---\nname: s\n...\nBody\n", "closing", "Body\n"),
        ("---\nname: s\n--\nBody\n", "closing", "Body\n"),
        ("```yaml\nname: s\n```\nBody\n", "fence", "Body\n"),
    ],
)
def test_overlooked_fields_are_moved_to_the_top(sandbox, text, why, body):
    (finding,) = sandbox.write({SKILL: text}).lint(*RULES)
    assert finding.level == "error" and why in finding.message
    sandbox.fix(*RULES)
    assert sandbox.read(SKILL) == "---\nname: s\n---\n" + body


@pytest.mark.parametrize(
    ("saved", "options", "why"),
    [
        ({"encoding": "utf-16"}, {}, "UTF-16"),
        ({"newline": "\r"}, {}, "carriage return"),
        ({"encoding": "utf-8-sig"}, {"claude_version": "2.1.105"}, "byte order mark"),
    ],
)
def test_the_way_a_file_is_saved_can_hide_its_fields(sandbox, saved, options, why):
    (finding,) = sandbox.write({SKILL: {"text": "---\nname: s\n---\n", **saved}}).lint(*RULES, **options)
    assert why in finding.message


@pytest.mark.parametrize(
    ("path", "fields", "loss"),
    [
        (SKILL, "disable-model-invocation: true", "may run it unasked"),
        (".claude/commands/c.md", "model: opus", "The command loses `model`"),
        (".claude/agents/a.md", "name: a", "The agent is skipped"),
        (".claude/rules/r.md", "paths: a", "loads in every session"),
        (".claude/output-styles/o.md", "name: o", "The output style loses `name`"),
    ],
)
def test_names_what_each_kind_loses(sandbox, path, fields, loss):
    (finding,) = sandbox.write({path: f"---\n{fields}\nx: 'a'b'\n---\nBody"}).lint(*RULES)
    assert loss in finding.message


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/rules/r.md", "---\ntitle: 'a'b'\n---\nNo paths to lose."),
        (".claude/agents/README.md", "# Agents\n\n```yaml\n---\nname: x\n---\n```\n"),
        (".claude/commands/c.md", "# Report\n\nname: the customer's\n"),
        (SKILL, "---\nname: s\n  ---\n\nBody\n\n---\n"),
    ],
)
def test_leaves_alone(sandbox, path, text):
    assert sandbox.write({path: text}).found(*RULES) == []


@pytest.mark.parametrize("fields", ['description: "a --- b"', "# --- flags ---\nmodel: opus"])
def test_three_hyphens_end_the_fields(sandbox, fields):
    assert sandbox.write({SKILL: f"---\n{fields}\n---\nBody\n"}).found(*RULES) == [("error", "---")]


@pytest.mark.parametrize(
    "text",
    [
        "\n---\ndescription: a\n\nFor example:\n<b>\nmodel: opus\n---\nBody\n",
        "---\nname: s\n\n# Title\n",
        "---\nname: s\n\n# Title\n\nText.\n\n---\nBody\n",
        "```markdown\n---\nname: s\n---\nBody\n```\n",
        '---\npaths: "a/{b,c}", "d"\n---\n',
    ],
)
def test_no_fix_guesses_where_a_field_ends(sandbox, text):
    assert [level for level, _ in sandbox.write({SKILL: text}).found(*RULES)] == ["error"]
    assert sandbox.fix(*RULES) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/agents/a.md", "<!-- A template: copy it. -->\n---\nname: a\ndescription: D\n---\n"),
        (".claude/agents/sample.md", "---\nname: a\ndescription: 'it's'\n---\n"),
        (SKILL, "---\ndescription: Fix #12\nargument-hint: [a] [b]\nmodel: haiku # cheap\n---\n"),
    ],
)
def test_no_fix_makes_a_sample_live_or_cuts_a_description(sandbox, path, text):
    assert sandbox.write({path: text}).found("frontmatter-*") and sandbox.fix("frontmatter-*") == []


@pytest.mark.parametrize(
    ("path", "field"),
    [(SKILL, "allowed-tools: Bash"), (SKILL, "context: fork"), (".claude/agents/a.md", "name: a")],
)
def test_fix_that_grants_or_starts_something_is_unsafe(sandbox, path, field):
    sandbox.write({path: f"---\ndescription: 'it's'\n{field}\n---\n"})
    assert sandbox.fix(*RULES, unsafe=False) == [] != sandbox.fix(*RULES)


@given(YAML_LIKE)
def test_a_fix_always_leaves_yaml_that_needs_no_repair(fields):
    source = Source("", f"---\nname: s\n{fields}\n---\n")
    before = parse_frontmatter(source)
    if fix := make_valid(before.block, Document("skill", source, before, Scope.PROJECT)):
        after = parse_frontmatter(Source("", edited(source, fix.changes)))
        assert (after.fault, after.repaired) == (None, None)
