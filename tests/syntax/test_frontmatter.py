import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.source import Source
from cclint.syntax.frontmatter import parse_frontmatter
from cclint.syntax.yaml import parse_events, parse_plain_fields

YAML_LIKE = st.lists(
    st.sampled_from(["description: ", "paths:", "x: ", "\n", "  ", "\t", "- ", *"\"'\\#*[]{}>|:,é1", "word"]),
    max_size=14,
).map("".join)


def parsed(fields):
    return parse_frontmatter(Source("", f"---\n{fields}\n---\n"))


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ("x: Use when: y", "Use when: y"),
        ("x: [a] [b]", "[a] [b]"),
        ("x:\n\t- a", ["a"]),
        ("x:\n  -\ta", ["a"]),
        ("x: [\n  a,\n  b\n]", ["a", "b"]),
        ('x:\n- "a\n b"', ["a b"]),
        ('x: "\\ud83d\\ude00"', "😀"),
        ("x: a\n\t\ny: >\n  b", "a"),
        ("x: |\n  \ta\n  b", "\ta\nb\n"),
        ("x: |- # why\r\n\r\n  \ta", "\n\ta"),
        ("x:\n  - |\n    \ta", ["\ta\n"]),
        ("x:\n  \ta", "a"),
        ("x: |\n  a\n\t# why\ny: b", "a\n"),
        ("x: 1\nx: 2", 2),
        ("x: true # why\ny: a: b", "true # why"),
    ],
)
def test_reads_what_claude_code_reads(fields, value):
    assert parsed(fields).root.fields["x"].plain() == value


@pytest.mark.parametrize("fields", ["x: |\n\ta", "x: |\n  a\n\tb", "x:\n  \ty: z", "x:\n  y: |\n  \tz"])
def test_a_tab_cannot_indent_a_block(fields):
    assert parsed(fields).fault


@given(YAML_LIKE)
def test_quick_parser_agrees_with_the_full_one(text):
    locate = Source("", text).span
    if quick := parse_plain_fields(text, locate):
        assert quick.plain() == parse_events(text, locate).plain()
