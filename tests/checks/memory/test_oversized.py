import pytest
from hypothesis import given
from hypothesis import strategies as st

from conformance.cases import Tree
from support import Sandbox, needs_posix

RULE = "oversized-memory"
INDEX = "~/.claude/projects/@SLUG@/memory/MEMORY.md"


def items(count, word="Code"):
    return "".join(f"- {word} {number} is reserved.\n" for number in range(count))


def pointer(path, link=None):
    return f"Read [{path}]({link or path}) before a task that concerns this."


def all_lines(sandbox):
    files = (path for top in (sandbox.root, sandbox.home) for path in top.rglob("*.md"))
    return {line for path in files for line in path.read_text("utf-8-sig").splitlines()}


def mend(sandbox, files, **options):
    """Fixes, and holds that no line is lost and that no rule has anything left to say."""
    before = all_lines(sandbox.write(files))
    assert sandbox.fix(RULE, user=True, **options)
    assert {line for line in before - all_lines(sandbox) if "@" not in line and "](" not in line} == set()
    assert [f.message for f in sandbox.lint(user=True, **options) if f.level != "note"] == []


@pytest.mark.parametrize(
    ("files", "levels"),
    [
        ({"CLAUDE.md": items(200)}, []),
        ({"CLAUDE.md": items(201)}, ["warning"]),
        ({"CLAUDE.md": {"text": ("word " * 19 + "end.\n") * 120, "newline": "\r\n"}}, []),
        ({"CLAUDE.md": "語" * 4001}, ["warning"]),
        ({"CLAUDE.md": f"<!--\n{items(300)}-->\nBe brief.\n"}, []),
        ({"CLAUDE.md": f"@a.md\n{items(100)}", "a.md": items(100, "Name")}, ["warning"]),
        ({"api/CLAUDE.md": items(201)}, ["note"]),
        ({"CLAUDE.md": items(3000)}, ["warning"]),
        ({f".claude/rules/{n}.md": items(150) for n in range(12)}, ["warning"]),
        ({INDEX: items(200)}, []),
        ({INDEX: items(201)}, ["error"]),
    ],
)
def test_limits(sandbox, files, levels):
    assert [finding.level for finding in sandbox.write(files).lint(RULE, user=True)] == levels


def test_finding_names_the_largest_section_and_a_saving(sandbox):
    (finding,) = sandbox.write({"CLAUDE.md": f"# A\n\n## Small\n\nText.\n\n## Codes\n\n{items(400)}"}).lint(RULE)
    assert "Largest: `Codes`" in finding.message
    assert finding.related[0].span.text == "## Codes"
    assert finding.tokens > 1000


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_reference_matter_moves_and_prohibitions_stay(sandbox, newline):
    rules, codes = f"## Rules\n\n{items(130, 'Never use')}", f"## 2. Error codes\n\n{items(100)}"
    mend(sandbox, {"CLAUDE.md": {"text": f"# A\n\n{codes}\n---\n\n{rules}", "newline": newline}})
    kept = f"# A\n\n## 2. Error codes\n\n{pointer('.claude/docs/error-codes.md')}\n\n---\n\n{rules}"
    assert sandbox.read("CLAUDE.md") == kept.replace("\n", newline)
    assert sandbox.read(".claude/docs/error-codes.md") == codes.replace("\n", newline)


def test_safeguards_and_commands_leave_last(sandbox):
    titles = ("Secrets and destructive steps", "Build and test", "History")
    mend(sandbox, {"CLAUDE.md": "".join(f"## {title}\n\n{items(90 - n, title)}\n" for n, title in enumerate(titles))})
    assert sorted(sandbox.contents()) == [".claude/docs/history.md", "CLAUDE.md"]


def test_pointer_names_what_left(sandbox):
    parts = f"### `Old` codes (before 2.0)\n\n{items(120)}\n### New — in use\n\n{items(120, 'Name')}"
    mend(sandbox, {"CLAUDE.md": f"## Codes\n\n{parts}\n## Style\n\nBe brief.\n"})
    assert f"{pointer('.claude/docs/codes.md')} It includes Old codes and New.\n" in sandbox.read("CLAUDE.md")


def test_imported_rule_counts_on_its_own(sandbox):
    files = {"CLAUDE.md": f"@.claude/rules/a.md\n\n{items(150)}", ".claude/rules/a.md": f"# A\n\n{items(250, 'Name')}"}
    assert sandbox.write(files).found(RULE) == [("warning", "# A")]
    mend(sandbox, files)
    assert sandbox.read("CLAUDE.md") == files["CLAUDE.md"]


def test_links_imports_and_anchors_still_resolve(sandbox):
    moved = "[a](docs/a.md#x) ![b](<docs/b c.png>) [web](https://a.b) [up](#a) [down](#old) [ref] `[c](d)`\n"
    text = f"# A\n\nSee [old](#old).\n\n[ref]: docs/a.md\n\n## Codes\n\n{moved}\n@docs/a.md.\n\n### Old\n\n{items(250)}"
    text += "\n## Style\n\nBe brief.\n"
    mend(sandbox, {"CLAUDE.md": text, "docs/a.md": "Text.\n"})
    assert "See [old](.claude/docs/codes.md#old)." in sandbox.read("CLAUDE.md")
    assert sandbox.read(".claude/docs/codes.md") == (
        "## Codes\n\n[a](../../docs/a.md#x) ![b](<../../docs/b c.png>) [web](https://a.b) [up](../../CLAUDE.md#a) "
        f"[down](#old) [ref] `[c](d)`\n\n@../../docs/a.md.\n\n### Old\n\n{items(250)}\n[ref]: ../../docs/a.md\n"
    )


def test_imported_document_stays_whole_and_becomes_a_link(sandbox):
    mend(sandbox, {"CLAUDE.md": "See @README.md.\n", "README.md": f"## Codes\n\n{items(250)}"})
    assert sandbox.read("CLAUDE.md") == "See [README.md](README.md).\n"
    assert sandbox.read("README.md") == f"## Codes\n\n{items(250)}"


@needs_posix
@pytest.mark.parametrize("stub", ["@AGENTS.md\n", {"link": "AGENTS.md"}])
def test_agents_md_is_split_and_goes_on_loading(sandbox, stub):
    mend(
        sandbox,
        {"CLAUDE.md": stub, "AGENTS.md": f"# A\n\n## Codes\n\n{items(250)}", ".claude/docs/codes.md": "Mine.\n"},
    )
    assert sandbox.read("AGENTS.md") == f"# A\n\n## Codes\n\n{pointer('.claude/docs/codes-2.md')}\n"
    assert sandbox.path("CLAUDE.md").is_symlink() or sandbox.read("CLAUDE.md") == stub


@pytest.mark.parametrize(
    ("name", "ignored", "destination", "stays_private"),
    [
        ("CLAUDE.md", ".claude/", "agent-docs/codes.md", False),
        ("CLAUDE.local.md", "CLAUDE.local.md", ".claude/docs/local/codes.md", True),
    ],
)
def test_text_keeps_its_standing_with_git(sandbox, name, ignored, destination, stays_private):
    mend(sandbox, {name: f"# A\n\n## Codes\n\n{items(250)}", ".gitignore": ignored})
    assert sandbox.read(destination) == f"## Codes\n\n{items(250)}"
    assert sandbox.target().workspace.layout.tree.is_ignored(sandbox.path(destination).as_posix()) is stays_private


@pytest.mark.parametrize(
    ("extra", "destination"), [("", "skills/codes-notes/SKILL.md"), ("Run `awk $1`.\n", "docs/codes.md")]
)
def test_home_sections_become_skills_unless_that_would_alter_them(sandbox, extra, destination):
    mend(sandbox, {"~/.claude/CLAUDE.md": f"# Me\n\n## Codes\n\n{extra}{items(250)}"})
    assert sandbox.read(f"~/.claude/{destination}").endswith(f"## Codes\n\n{extra}{items(250)}")
    assert f"~/.claude/{destination}" in sandbox.read("~/.claude/CLAUDE.md")


def test_total_is_brought_under_its_limit(sandbox):
    mend(sandbox, {f".claude/rules/{n}.md": f"# Part {n}\n\n{items(150, f'P{n}')}" for n in range(12)})


def test_text_that_a_tool_keeps_up_stays(sandbox):
    managed = f"<!-- BEGIN tracker -->\n## Tracker\n\n{items(150, 'Ticket')}<!-- END tracker -->\n"
    mend(sandbox, {"CLAUDE.md": f"# A\n\n## Rules\n\n{items(100)}\n{managed}"})
    assert sandbox.read("CLAUDE.md").endswith(managed)


def test_generated_file_gets_no_fix(sandbox):
    assert sandbox.write({"CLAUDE.md": f"<!-- Generated. Do not edit. -->\n\n## A\n\n{items(250)}"}).fix(RULE) == []


@pytest.mark.parametrize(
    ("index", "kept"),
    [
        (f"# Memory\n\n{items(230)}", ["# Memory", "Code 229 "]),
        (f"## Me\n\n- I like tea.\n\n## Codes\n\n{items(230)}\n## New\n\n- Be brief.\n", ["tea", "Code 229 ", "brief"]),
        ("".join(f"## Day {n}\n- Note {n}.\n\n" for n in range(90)), ["Note 89."]),
        (items(60, "語" * 500), ["59 is"]),
    ],
    ids=["flat", "one long section", "many short sections", "long lines"],
)
def test_index_keeps_its_newest_entries(sandbox, index, kept):
    mend(sandbox, {INDEX: index})
    assert [text for text in kept if text not in sandbox.read(INDEX)] == []


BLOCKS = [
    "## Part <n>\n",
    "### Detail <n>\n",
    "Text <n>. " * 9 + "\n",
    "```\n# <n>\n\n- b\n```\n",
    "- <n>\n  - b\n" * 3,
]


@given(st.lists(st.sampled_from(BLOCKS), min_size=16, max_size=40))
def test_any_file_ends_within_its_limit_with_its_fences_whole(tmp_path_factory, blocks):
    sandbox = Sandbox(Tree.create(tmp_path_factory.mktemp("split")))
    text = "\n".join(block.replace("<n>", str(n)) for n, block in enumerate(blocks))
    limit = {"thresholds": {"memory-lines": 30}}
    sandbox.write({"CLAUDE.md": text}).fix(RULE, **limit)
    assert sandbox.lint(RULE, **limit) == []
    assert set(text.splitlines()) <= all_lines(sandbox)
    assert [path for path in sandbox.root.rglob("*.md") if path.read_text().count("```") % 2] == []
