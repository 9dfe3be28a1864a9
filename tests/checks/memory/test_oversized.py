import pytest
from hypothesis import given
from hypothesis import strategies as st

from conformance.cases import Tree
from support import Sandbox, needs_posix

RULE = "oversized-memory"
INDEX = "~/.claude/projects/@SLUG@/memory/MEMORY.md"


def items(count, word="Code"):
    return "".join(f"- {word} {number} is reserved.\n" for number in range(count))


def pointer(path, topic):
    return f"See [{path}]({path}) for {topic}."


def table(count, extra=""):
    return "| Code | Meaning |\n| --- | --- |\n" + "".join(f"| E{n} | reserved |\n" for n in range(count)) + extra


def all_lines(sandbox):
    files = (path for top in (sandbox.root, sandbox.home) for path in top.rglob("*.md"))
    return {line for path in files for line in path.read_text("utf-8-sig").splitlines()}


def fix(sandbox, files, **options):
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
    fix(sandbox, {"CLAUDE.md": {"text": f"# A\n\n{codes}\n---\n\n{rules}", "newline": newline}})
    kept = f"# A\n\n## 2. Error codes\n\n{pointer('.claude/docs/error-codes.md', 'Error codes')}\n\n---\n\n{rules}"
    assert sandbox.read("CLAUDE.md") == kept.replace("\n", newline)
    assert sandbox.read(".claude/docs/error-codes.md") == codes.replace("\n", newline)


@pytest.mark.parametrize(
    "rule",
    [
        "- Codes are never reused.",
        "- Use the next free code.",
        "- Quote every code in the changelog.",
        "- **Retired codes**: leave them in the list.",
        "- No codes above 900.",
        "When one is retired, tell the support team.",
        "| E0 | Ask Ana first |\n| --- | --- |",
        "| E0 | Update this when a code is added |\n| --- | --- |",
        "```\ncodes/\n├── old/  # do not edit\n```",
        "```js\n// ❌ Bad\nthrow 7\n```",
        "```sh\nmake codes\n```",
        "- All codes have three digits.",
        "- Codes live in `errors.py`.",
        "> Before touching a code, read `docs/codes.md`.",
        "> Violations cause linker failures.",
        "```\n├── CLAUDE.md  # this file\n```",
        "\n日本語の規則。",
    ],
)
def test_section_with_a_standing_rule_stays(sandbox, rule):
    assert sandbox.write({"CLAUDE.md": f"# A\n\n## Codes\n\n{items(250)}\n{rule}\n"}).fix(RULE) == []


@pytest.mark.parametrize(
    "text",
    [
        f"## Naming conventions\n\n### Files\n\n{table(250)}",
        f"## Codes\n\nUse only these:\n\n{table(250)}",
        "## Error handling\n\n```js\n" + "log(error);\n" * 250 + "```\n",
        "## Files\n\n" + "".join(f"- docs/{n}.md is about part {n}.\n" for n in range(250)),
        "## Architecture\n\n" + "- Tumia herufi ndogo kwenye majina yote.\n" * 250,
        "## 構成\n\n" + "- 名前は小文字。\n" * 250,
        "## Architecture\n\n" + "- Money is stored as integer cents.\n" * 250,
        f"## Tech stack\n\n{table(250)}",
    ],
    ids=[
        "rule heading",
        "introduced by a rule",
        "example",
        "reading list",
        "Swahili",
        "Japanese",
        "fact",
        "stack",
    ],
)
def test_what_may_be_a_rule_stays(sandbox, text):
    assert len(sandbox.write({"CLAUDE.md": f"# A\n\n{text}"}).lint(RULE)) == 1
    assert sandbox.fix(RULE) == []


def test_table_leaves_the_prose_behind(sandbox):
    title, prose = "Codes", "Never reuse one.\n\nAll so far:"
    fix(sandbox, {"CLAUDE.md": f"# A\n\n## {title}\n\n{prose}\n\n{table(250)}"})
    path = f".claude/docs/{title.lower()}.md"
    assert sandbox.read("CLAUDE.md") == f"# A\n\n## {title}\n\n{prose}\n\n{pointer(path, f'the table: {title}')}\n"
    assert sandbox.read(path) == f"## {title}\n\n{table(250)}"


def test_what_an_endpoint_does_is_no_order(sandbox):
    rows = "".join(
        f"| `POST /v{n}/users` | Create a user. Requires a token, and `id` is required (NOT NULL) |\n"
        for n in range(250)
    )
    fix(sandbox, {"CLAUDE.md": f"# A\n\n## API\n\n| Route | Effect |\n| --- | --- |\n{rows}"})
    assert sorted(sandbox.contents()) == [".claude/docs/api.md", "CLAUDE.md"]


def test_heading_that_another_file_links_to_stays(sandbox):
    text = f"# A\n\n## Codes\n\n### Old codes\n\n{items(250)}"
    fix(sandbox, {"CLAUDE.md": text, "README.md": "[Old](CLAUDE.md#old-codes)\n"})
    assert "\n### Old codes\n" in sandbox.read("CLAUDE.md")


def test_measure_grows_with_the_file(sandbox):
    small, large = (sandbox.write({"CLAUDE.md": items(count)}).lint(RULE)[0].measure for count in (210, 900))
    assert 0 < small < large


def test_pointer_names_what_left(sandbox):
    parts = f"### `Old` codes (up to 2.0)\n\n{items(120)}\n### New — in use\n\n{items(120, 'Name')}"
    fix(sandbox, {"CLAUDE.md": f"## Codes\n\n{parts}\n## Style\n\nBe brief.\n"})
    assert pointer(".claude/docs/codes.md", "Codes: Old codes and New") in sandbox.read("CLAUDE.md")


def test_imported_rule_counts_on_its_own(sandbox):
    files = {
        "CLAUDE.md": f"@.claude/rules/a.md\n\n{items(150)}",
        ".claude/rules/a.md": f"# A\n\n## Codes\n\n{items(250, 'Name')}",
    }
    assert sandbox.write(files).found(RULE) == [("warning", "# A")]
    fix(sandbox, files)
    assert sandbox.read("CLAUDE.md") == files["CLAUDE.md"]


def test_links_and_anchors_still_resolve(sandbox):
    moved = "[a](docs/a.md#x) ![b](<docs/b c.png>) [web](https://a.b) [up](#a) [down](#old) [ref] `[c](d)`\n"
    text = f"# A\n\nSee [old](#old).\n\n[ref]: docs/a.md\n\n## Codes\n\n{moved}\n### Old\n\n{items(250)}"
    text += "\n## Style\n\nBe brief.\n"
    fix(sandbox, {"CLAUDE.md": text, "docs/a.md": "Text.\n"})
    assert "See [old](.claude/docs/codes.md#old)." in sandbox.read("CLAUDE.md")
    assert sandbox.read(".claude/docs/codes.md") == (
        "## Codes\n\n[a](../../docs/a.md#x) ![b](<../../docs/b c.png>) [web](https://a.b) [up](../../CLAUDE.md#a) "
        f"[down](#old) [ref] `[c](d)`\n\n### Old\n\n{items(250)}\n[ref]: ../../docs/a.md\n"
    )


def test_imported_document_is_left_alone(sandbox):
    assert sandbox.write({"CLAUDE.md": "See @README.md.\n", "README.md": f"## Codes\n\n{items(250)}"}).fix(RULE) == []


@needs_posix
@pytest.mark.parametrize("stub", ["@AGENTS.md\n", {"link": "AGENTS.md"}])
def test_agents_md_is_split_and_goes_on_loading(sandbox, stub):
    fix(
        sandbox,
        {"CLAUDE.md": stub, "AGENTS.md": f"# A\n\n## Codes\n\n{items(250)}", ".claude/docs/codes.md": "Mine.\n"},
    )
    assert sandbox.read("AGENTS.md") == f"# A\n\n## Codes\n\n{pointer('.claude/docs/codes-2.md', 'Codes')}\n"
    assert sandbox.path("CLAUDE.md").is_symlink() or sandbox.read("CLAUDE.md") == stub


@pytest.mark.parametrize(
    ("name", "ignored", "destination", "stays_private"),
    [
        ("CLAUDE.md", ".claude/", "agent-docs/codes.md", False),
        ("CLAUDE.local.md", "CLAUDE.local.md", ".claude/docs/local/codes.md", True),
    ],
)
def test_text_keeps_its_standing_with_git(sandbox, name, ignored, destination, stays_private):
    fix(sandbox, {name: f"# A\n\n## Codes\n\n{items(250)}", ".gitignore": ignored})
    assert sandbox.read(destination) == f"## Codes\n\n{items(250)}"
    assert sandbox.target().workspace.layout.tree.is_ignored(sandbox.path(destination).as_posix()) is stays_private


def test_file_that_one_clone_ignores_stays_out_of_git(sandbox):
    sandbox.commit({}).write({".git/info/exclude": "CLAUDE.md\n"})
    sandbox.write({"CLAUDE.md": f"# A\n\n## Codes\n\n{items(250)}"}).cli("--fix", "--unsafe-fixes")
    assert sandbox.git("status", "--porcelain") == b""


@needs_posix
def test_text_of_a_private_file_stays_private(sandbox):
    sandbox.write({"CLAUDE.md": f"# A\n\n## Codes\n\n{items(250)}"}).path("CLAUDE.md").chmod(0o600)
    sandbox.fix(RULE)
    assert sandbox.path(".claude/docs/codes.md").stat().st_mode & 0o777 == 0o600


def test_home_sections_stay_at_home(sandbox):
    fix(sandbox, {"~/.claude/CLAUDE.md": f"# Me\n\n## Codes\n\n{items(250)}"})
    assert sandbox.read("~/.claude/docs/codes.md") == f"## Codes\n\n{items(250)}"
    assert sandbox.read("~/.claude/CLAUDE.md").endswith("See `~/.claude/docs/codes.md` for Codes.\n")


def test_total_is_brought_under_its_limit(sandbox):
    fix(sandbox, {f".claude/rules/{n}.md": f"# Codes {n}\n\n{items(150, f'P{n}')}" for n in range(12)})


def test_text_that_a_tool_keeps_up_stays(sandbox):
    managed = f"<!-- BEGIN tracker -->\n## Tracker\n\n{items(150, 'Ticket')}<!-- END tracker -->\n"
    fix(sandbox, {"CLAUDE.md": f"# A\n\n## Codes\n\n{items(100)}\n{managed}"})
    assert sandbox.read("CLAUDE.md").endswith(managed)


def test_generated_file_gets_no_fix(sandbox):
    (finding,) = sandbox.write({"CLAUDE.md": f"<!-- Generated. Do not edit. -->\n\n## Codes\n\n{items(250)}"}).lint(
        RULE
    )
    assert finding.fix() is None


@pytest.mark.parametrize(
    ("index", "kept"),
    [
        (f"# Memory\n\n{items(230)}", ["# Memory", "Code 229 "]),
        (f"## Me\n\n- I like tea.\n\n## Codes\n\n{items(230)}\n## New\n\n- Be brief.\n", ["tea", "Code 229 ", "brief"]),
        ("".join(f"## Day {n}\n- Note {n}.\n\n" for n in range(90)), ["Note 89."]),
        (items(60, "x" * 500), ["59 is"]),
        (f"- Never force-push.\n{items(100)}- Use tabs.\n{items(130, 'Name')}", ["force-push", "tabs", "Name 129 "]),
    ],
    ids=["flat", "one long section", "many short sections", "long lines", "rules"],
)
def test_index_keeps_its_rules_and_its_newest_entries(sandbox, index, kept):
    fix(sandbox, {INDEX: index})
    assert [text for text in kept if text not in sandbox.read(INDEX)] == []


BLOCKS = [
    "## Part <n>\n",
    "### Detail <n>\n",
    "This is text <n>. " * 40 + "End.\n",
    "Never do <n>.\n",
    table(16),
    "```\n# <n>\n\n- b\n```\n",
    "- <n>\n  - b\n" * 3,
]


@given(st.lists(st.sampled_from(BLOCKS), min_size=16, max_size=40))
def test_any_file_keeps_its_rules_its_lines_and_its_fences(tmp_path_factory, blocks):
    sandbox = Sandbox(Tree.create(tmp_path_factory.mktemp("split")))
    text = "\n".join(block.replace("<n>", str(n)) for n, block in enumerate(blocks))
    limit = {"thresholds": {"memory-lines": 30}}
    sandbox.write({"CLAUDE.md": text}).fix(RULE, **limit)
    assert sandbox.read("CLAUDE.md").count("Never") == text.count("Never")
    assert set(text.splitlines()) <= all_lines(sandbox)
    assert [path for path in sandbox.root.rglob("*.md") if path.read_text().count("```") % 2] == []


@pytest.mark.parametrize(
    ("title", "rule", "meaning"),
    [
        ("Fehlercodes", "Beträge werden niemals gerundet.", "Zahlung abgelehnt"),
        ("エラー", "金額を丸めないこと。", "拒否"),
    ],
)
def test_in_another_language_only_a_table_of_codes_moves(sandbox, title, rule, meaning):
    head = f"# P\n\n## {title}\n\n" + f"- {rule}\n" * 40
    rules = "\n| A | B |\n| - | - |\n" + f"| {meaning} | {rule} |\n" * 20
    codes = "| Code | Text |\n| - | - |\n" + "".join(f"| E{number} | {meaning} |\n" for number in range(200))
    sandbox.write({"CLAUDE.md": f"{head}{rules}\n{codes}"}).fix("oversized-memory")
    (moved,) = sandbox.contents().keys() - {"CLAUDE.md"}
    assert sandbox.read(moved) == f"## {title}\n\n{codes}"
    assert sandbox.read("CLAUDE.md") == f"{head}{rules}\n→ {title}: [{moved}]({moved})\n"


@pytest.mark.parametrize(("remainder", "count"), [(20, 1), (500, 2)])
def test_total_is_reported_beside_a_large_file_only_if_it_has_another_cause(sandbox, remainder, count):
    sandbox.write({"CLAUDE.md": items(400), ".claude/rules/a.md": items(150, "Port")})
    large, total = sorted(sandbox.lint(RULE, thresholds={"memory-tokens": 1}), key=lambda one: one.tokens)
    assert large.span.path.endswith("CLAUDE.md")
    assert len(sandbox.lint(RULE, thresholds={"memory-tokens": total.tokens - remainder})) == count
