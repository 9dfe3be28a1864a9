import pytest

from cclint.edits.suppressions import suppress
from cclint.files.changes import edited
from cclint.finding import Finding, Level
from cclint.source import Source
from cclint.syntax.directives import directives

SKILL = ".claude/skills/a/SKILL.md"
LONG = "Use it when it helps. " * 15
RULES = ("description-too-long", "unused-suppression")


def reach(name, text):
    return [([rule.text for rule in one.rules], one.reach.text) for one in directives(Source(name, text))]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "<!-- cclint: ignore[a, b] why -->\n\none\ntwo\n\nthree\n", [(["a", "b"], "one\ntwo")]),
        ("a.md", "one <!-- cclint: ignore[a] -->\r\ntwo\r\n", [(["a"], "one <!-- cclint: ignore[a] -->")]),
        ("a.md", "---\n# cclint: ignore[a]\nkey:\n- x\n- y\nnext: 1\n---\n", [(["a"], "key:\n- x\n- y")]),
        ("a.sh", "# cclint: ignore[a]\nif x; then\n  y\nfi\nz\n", [(["a"], "if x; then\n  y")]),
        ("a.js", "// cclint: ignore-file[a]\nx\n", [(["a"], "// cclint: ignore-file[a]\nx\n")]),
        ("a.md", "```\n<!-- cclint: ignore[a] -->\n```\n", []),
        ("a.md", "Write `<!-- cclint: ignore[a] -->` above it.\n", []),
        ("a.md", "# cclint: ignore[a]\nA heading is no comment.\n", []),
        ("a.json", '{"a": "x # cclint: ignore[a]"}', []),
    ],
)
def test_what_a_comment_reaches(name, text, expected):
    assert reach(name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "# T\n\n- one\n- HERE\n", "# T\n\n<!-- cclint: ignore[r] -->\n- one\n- HERE\n"),
        ("a.md", "---\na: 1\n---\nHERE\n", "---\na: 1\n---\n<!-- cclint: ignore[r] -->\nHERE\n"),
        ("a.md", "x\n\n```\n\nHERE\n```\n", "x\n\n<!-- cclint: ignore-file[r] -->\n```\n\nHERE\n```\n"),
        ("a.md", "---\na: 1\nb: >\n  HERE\n---\n", "---\na: 1\n# cclint: ignore[r]\nb: >\n  HERE\n---\n"),
        ("a.sh", "#!/bin/sh\r\nx \\\r\n HERE\r\n", "#!/bin/sh\r\n# cclint: ignore-file[r]\r\nx \\\r\n HERE\r\n"),
    ],
)
def test_a_suppression_is_added_where_it_does_no_harm_and_holds(name, text, expected):
    source = Source(name, text)
    fix = suppress(Finding(Level.ERROR, source.span(text.index("HERE"), len(text)), "", rule="r"))
    assert edited(source, fix.changes) == expected
    assert "HERE" in reach(name, expected)[0][1]


def test_a_comment_hides_only_the_rule_that_it_names(sandbox):
    sandbox.write({SKILL: f"---\n# cclint: ignore[description-too-long] it is our manual\ndescription: {LONG}\n---\n"})
    assert sandbox.found(*RULES) == sandbox.found("unused-suppression") == []
    sandbox.write({SKILL: f"---\n# cclint: ignore[description-to-long]\ndescription: {LONG}\n---\n"})
    unknown, too_long = sandbox.lint(*RULES)
    assert (unknown.help, too_long.rule) == ("Did you mean `description-too-long`?", "description-too-long")


def test_a_suppression_that_a_clean_checkout_needs_is_not_removed(sandbox):
    text = "<!-- cclint: ignore[import-missing] written by the build -->\n@docs/api.md\n"
    sandbox.commit({"CLAUDE.md": text, "docs/guide.md": ""}).write({"docs/api.md": "Built.\n"})
    assert (sandbox.fix(), sandbox.read("CLAUDE.md")) == ([], text)
    sandbox.commit({})  # now it is idle, and still its author's to remove
    assert (sandbox.found(), sandbox.fix()) == ([("warning", "import-missing")], [])


def test_per_path_ignores_hide_findings_in_json_and_are_reported_when_unused(sandbox):
    settings = '[per-path-ignores]\n".claude/*.json" = ["json-*"]\n"docs/" = ["json-invalid"]\n'
    sandbox.write({".claude/settings.json": "{,}", ".cclint.toml": settings})
    assert [(f.rule, f.span.text) for f in sandbox.lint()] == [("unused-suppression", "docs/")]
