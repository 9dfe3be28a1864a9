import pytest

from cclint.files import git
from support import needs_posix

CODE = "".join(f"def step_{n}(): return {n}\n" for n in range(20))
FILES = {"src/pay/tax.py": CODE, "src/pay/fee.py": "FEE = 2\n", "src/main.py": "main()\n"}
TAX_GONE = {"src/pay/tax.py": None}
PAY_GONE = {"src/pay/tax.py": None, "src/pay/fee.py": None}


def found(sandbox):
    return [text for _, text in sandbox.found("reference-*")]


def lose(sandbox, text, change=TAX_GONE, at="CLAUDE.md", **files):
    return sandbox.commit({**FILES, at: text, **files}).commit(change)


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("Rates are in `src/pay/tax.py`.", "src/pay/tax.py"),
        ("Rates are in src/pay/tax.py.", "src/pay/tax.py"),
        ("\ufeffé\r\nSee [rates](./src/pay/tax.py#L3).\r\n", "./src/pay/tax.py"),
        ("```sh\npython ${CLAUDE_PROJECT_DIR}/src/pay/tax.py --all\n```", "src/pay/tax.py"),
        ("Skip `**/src/pay/tax.py`.", None),
        ("See `/src/pay/tax.py:12`", "/src/pay/tax.py"),
        ("```\nsrc/\n└── pay/\n    └── tax.py\n```", "tax.py"),
        ("税率はsrc/pay/tax.pyにあります", "src/pay/tax.py"),
        ("Read `src/pay/tax.py`.\n\nThen test `pay/tax.py`.", "src/pay/tax.py"),
        ("See `src/pay/never.py`.", None),
        ("`src/pay/tax.py` was removed in May.", None),
        ("Name files after their job, e.g. `src/pay/tax.py`.", None),
        ("Create `src/pay/tax.py`.\n\nThen test `src/pay/tax.py`.", None),
        ("Read `src/pay/tax.py` if it exists.", None),
        ("See https://example.com/src/pay/tax.py and ~/src/pay/tax.py.", None),
        ("See [`src/pay/tax.py`](https://example.com/other).", None),
        ("@src/pay/tax.py", None),
    ],
)
def test_removed_file(sandbox, text, span):
    assert found(lose(sandbox, text)) == [span] * bool(span)


@pytest.mark.parametrize(
    "at", [".claude/rules/a.md", ".claude/skills/a/SKILL.md", ".claude/commands/a.md", ".claude/agents/a.md"]
)
def test_each_kind_of_instructions_names_the_commit(sandbox, at):
    (finding,) = lose(sandbox, "Read `src/pay/tax.py`.", at=at).lint("reference-*")
    assert (finding.level, finding.fix()) == ("warning", None)
    assert f"commit {sandbox.git('rev-parse', 'HEAD').decode()[:8]} removed it" in finding.message


def test_line_written_later_is_about_something_else(sandbox):
    assert found(lose(sandbox, "Hello.").commit({"CLAUDE.md": "Rates go in `src/pay/tax.py`."})) == []


def test_line_is_followed_into_the_file_that_it_moved_to(sandbox):
    lose(sandbox, "Read `src/pay/tax.py`.", at=".claude/commands/tax.md")
    sandbox.commit({".claude/commands/tax.md": None, ".claude/skills/tax/SKILL.md": "First read `src/pay/tax.py`."})
    assert found(sandbox) == ["src/pay/tax.py"]


@pytest.mark.parametrize("later", [{".gitignore": "tax.py\n"}, {"src/pay/tax.py": "back"}])
def test_ignored_or_restored_file(sandbox, later):
    assert found(lose(sandbox, "Read `src/pay/tax.py`.").write(later)) == []


def test_uncommitted_deletion(sandbox):
    sandbox.commit({**FILES, "CLAUDE.md": "Read `src/pay/tax.py`."})
    assert found(sandbox) == []
    (finding,) = sandbox.write(TAX_GONE).lint("reference-*")
    assert "an uncommitted change removed it" in finding.message


def test_no_fix_where_a_tools_usual_place_may_be_meant(sandbox):
    sandbox.commit({".github/copilot-instructions.md": CODE, "CLAUDE.md": "Read `.github/copilot-instructions.md`."})
    sandbox.commit({".github/copilot-instructions.md": None, ".copilot/copilot-instructions.md": CODE})
    assert found(sandbox) and sandbox.fix("reference-*") == []


def test_staged_move_is_fixed(sandbox):
    sandbox.commit({**FILES, "CLAUDE.md": "Read `src/pay/tax.py`."}).git("mv", "src/pay/tax.py", "src/vat.py")
    sandbox.fix("reference-*")
    assert sandbox.read("CLAUDE.md") == "Read `src/vat.py`."


def test_moves_are_followed_and_each_mention_keeps_its_form(sandbox):
    text = "Read `src/pay/tax.py`, or [this](../../src/pay/tax.py#L1).\r\n"
    lose(sandbox, text, {**TAX_GONE, "src/vat.py": CODE + "x = 1\n"}, at=".claude/rules/a.md")
    sandbox.commit({"src/vat.py": None, "lib/vat.py": CODE})
    assert sandbox.fix("reference-*", unsafe=False) == []
    assert len(sandbox.fix("reference-*")) == 1
    assert sandbox.read(".claude/rules/a.md") == "Read `lib/vat.py`, or [this](../../lib/vat.py#L1).\r\n"


def test_move_to_a_path_that_is_gone_too_is_no_fix(sandbox):
    lose(sandbox, "Read `src/pay/tax.py`.", {**TAX_GONE, "src/vat.py": CODE}).commit({"src/vat.py": None})
    assert (found(sandbox), sandbox.fix("reference-*")) == (["src/pay/tax.py"], [])


def test_empty_files_prove_no_move(sandbox):
    sandbox.commit({"a/__init__.py": "", "a/b.py": "b", "CLAUDE.md": "See `a/__init__.py`."})
    sandbox.commit({"a/__init__.py": None, "c/.gitkeep": ""})
    assert (found(sandbox), sandbox.fix("reference-*")) == (["a/__init__.py"], [])


def test_moved_folder_is_one_finding(sandbox):
    moved = {**PAY_GONE, "billing/tax.py": CODE, "billing/fee.py": FILES["src/pay/fee.py"]}
    lose(sandbox, "See `src/pay/tax.py` in `src/pay/`.", moved)
    assert found(sandbox) == ["src/pay/"]
    sandbox.fix("reference-*")
    assert sandbox.read("CLAUDE.md") == "See `billing/tax.py` in `billing/`."


def test_files_that_went_with_their_folder_are_one_finding(sandbox):
    (finding,) = lose(sandbox, "See `src/pay/tax.py` and `src/pay/fee.py`.", PAY_GONE).lint("reference-*")
    assert "also names `src/pay/fee.py`" in finding.message


def test_files_that_one_commit_took_from_one_folder_are_one_finding(sandbox):
    lose(sandbox, "See `src/pay/tax.py` and `src/pay/fee.py`.", PAY_GONE, **{"src/pay/vat.py": "VAT = 1\n"})
    assert found(sandbox) == ["src/pay/tax.py"]


def test_files_that_went_in_different_commits_are_two_findings(sandbox):
    lose(sandbox, "See `src/pay/tax.py` and `src/pay/fee.py`.").commit({"src/pay/fee.py": None})
    assert found(sandbox) == ["src/pay/tax.py", "src/pay/fee.py"]


def test_the_one_file_that_outlived_its_folder_is_fixed(sandbox):
    lose(sandbox, "See `src/pay/fee.py` and `src/pay/tax.py`.", {**PAY_GONE, "vat.py": CODE}).fix("reference-*")
    assert sandbox.read("CLAUDE.md") == "See `src/pay/fee.py` and `vat.py`."


def test_sample_of_an_agents_report(sandbox):
    assert found(lose(sandbox, "```markdown\n- src/pay/tax.py: 80%\n```", at=".claude/agents/a.md")) == []


def test_folder_that_was_split_has_no_fix(sandbox):
    lose(sandbox, "See `src/pay/`.", {**PAY_GONE, "a/tax.py": CODE, "b/fee.py": FILES["src/pay/fee.py"]})
    assert (found(sandbox), sandbox.fix("reference-*")) == (["src/pay/"], [])


@pytest.mark.parametrize("text", ["Plans are `src/pay/<name>.py`.", "Save each plan to `src/pay/`."])
def test_folder_that_the_work_fills_may_be_empty(sandbox, text):
    assert found(lose(sandbox, text, PAY_GONE)) == []


def test_text_that_names_the_new_starting_folder(sandbox):
    lose(sandbox, "Read `src/pay/tax.py`.", {**TAX_GONE, "api/src/pay/tax.py": CODE})
    assert found(sandbox) == ["src/pay/tax.py"]
    assert found(sandbox.write({"CLAUDE.md": "In `api/`:\n\nRead `src/pay/tax.py`."})) == []


def test_plugin_speaks_of_its_own_files_and_of_its_users_project(sandbox):
    plugin = {"p/.claude-plugin/plugin.json": '{"name": "p"}', "p/notes/a.md": "A"}
    text = "Read `src/pay/tax.py` and `notes/a.md`."
    assert found(lose(sandbox, text, {**TAX_GONE, "p/notes/a.md": None}, "p/agents/a.md", **plugin)) == ["notes/a.md"]


def test_what_another_rule_reports_is_left_to_it(sandbox):
    lose(sandbox, "Rates: @src/pay/tax.py", at=".claude/commands/a.md")
    assert [one.rule for one in sandbox.lint("reference-*", "skill-file-missing")] == ["skill-file-missing"]


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("Read [the list](docs/release.md#top).", "docs/release.md"),
        ("Read [the list](releasing.md).", "releasing.md"),
        ("Read [the list](docs/releasing.md), [more](https://example.com/a.md) and [that](../other/a.md).", None),
        ("Write links as `[title](docs/page.md)`, or [so](path/to/page.md).", None),
        ("Read [the report](built/report.md).", None),
    ],
)
def test_link_in_memory_needs_no_history(sandbox, text, span):
    sandbox.write({"CLAUDE.md": text, "docs/releasing.md": "Weigh.", ".gitignore": "built/\n"})
    assert found(sandbox) == [span] * bool(span)


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none", "--filter=tree:0"])
def test_incomplete_clone_gets_one_note(sandbox, option):
    lose(sandbox, "Read `src/pay/tax.py` and `src/other.py`.").commit(
        {"CLAUDE.md": "See `src/pay/tax.py`, `src/b.py`."}
    )
    sandbox.git("config", "uploadpack.allowFilter", "true")
    clone = sandbox.home / "clone"
    sandbox.git("clone", option, sandbox.root.as_uri(), str(clone))
    assert sandbox.found("reference-*", paths=["~/clone"]) == [("note", "src/pay/tax.py")]


@pytest.fixture
def git_commands(monkeypatch):
    commands, run = [], git.run
    monkeypatch.setattr(git, "run", lambda root, *words, **more: commands.extend(words) or run(root, *words, **more))
    return commands


def test_history_is_read_only_for_a_missing_path_and_only_once(sandbox, git_commands):
    assert found(sandbox.commit({**FILES, "CLAUDE.md": "Read and/or test `src/pay/tax.py`."})) == []
    assert "log" not in git_commands
    sandbox.commit(TAX_GONE)
    assert found(sandbox) == found(sandbox) == ["src/pay/tax.py"]
    assert git_commands.count("log") == git_commands.count("cat-file") == 1


def test_history_from_before_the_instructions_is_not_read(sandbox, git_commands, monkeypatch):
    monkeypatch.setattr("cclint.files.history._FIRST_STEP", 1)
    for number in range(3):
        sandbox.commit({"old.txt": str(number)})
    assert found(lose(sandbox, "Read `src/pay/tax.py`.")) == ["src/pay/tax.py"]
    assert any(".." in word for word in git_commands)


@needs_posix
def test_no_program_of_the_repository_runs(sandbox):
    files = {".gitattributes": "* diff=own filter=own\n", "Makefile": "old:\n"}
    change = {**TAX_GONE, "src/vat.py": CODE + "x = 1\n", "Makefile": "new:\n"}
    lose(sandbox, "Read `src/pay/tax.py`, and run `make old`.", change, **files)
    for key in ("diff.own.textconv", "diff.own.command", "diff.external", "filter.own.clean", "filter.own.smudge"):
        sandbox.git("config", key, f"touch {sandbox.root}/ran")
    assert found(sandbox) == ["src/pay/tax.py", "old"]
    assert not sandbox.path("ran").exists()


@pytest.mark.parametrize(
    "text",
    [
        "- Good: `src/pay/tax.py`",
        "- ❌ `src/pay/tax.py` beside its test",
        "**Examples:**\n- `src/pay/tax.py`",
        "Title it `chore: add src/pay/tax.py`.",
        "```\nfeat(pay): add rates\n\n- Updated src/pay/tax.py\n```",
        "```python\n# tax.py\nRATE = 1\n```",
        "Rates go in the model, not in a separate\n`src/pay/tax.py` file.",
        "Unlike Django's `tax.py`, it has no rates.",
        "Each module has its own `tax.py`.",
        "`src/pay/tax.py`, with all its rates,\nwas removed in May.",
        "| Old | New |\n| - | - |\n| `src/pay/tax.py` | `src/main.py` |",
        "`src/pay/tax.py` → `lib/tax.py`",
        "Specs are `:pay/*`.",
        "Call `GET /src/pay/`.",
        "<!--\nSee [rates](src/pay/tax.py).\n-->",
        "## Recent changes\n\n### Rates\n\n`src/pay/tax.py` has them.",
        "## Layout (Phase 1)\n\n`src/pay/tax.py`",
        "- [x] Test `src/pay/tax.py`",
        "```sh\n[ -f src/pay/tax.py ] && echo yes\n```",
        "```sh\ncat src/pay/tax.py 2>/dev/null || true\n```",
    ],
)
def test_passage_that_sends_claude_nowhere(sandbox, text):
    assert found(lose(sandbox, text, PAY_GONE)) == []


@pytest.mark.parametrize(
    "text",
    [
        "Never edit `src/pay/tax.py` by hand.",
        "- ✅ Take rates from `src/pay/tax.py`",
        "Example:\n```sh\npython src/pay/tax.py\n```",
        "```python\n# src/pay/tax.py\nRATE = 1\n```",
        "The old rates were removed.\nRead `src/pay/tax.py`.",
        "| Old | New |\n| - | - |\n| `src/main.py` | `src/pay/tax.py` |",
        "- Rates <!-- in src/pay/tax.py -->",
        "## Changelog\n\nNone.\n\n## Rates\n\n`src/pay/tax.py`",
    ],
)
def test_passage_that_only_looks_like_one(sandbox, text):
    assert found(lose(sandbox, text)) == ["src/pay/tax.py"]


@pytest.mark.parametrize(("name", "is_reported"), [("ROADMAP.md", False), ("plans/a.md", False), ("layout.md", True)])
def test_imported_plan(sandbox, name, is_reported):
    lose(sandbox, "Read `src/pay/tax.py`.", at=f"docs/{name}", **{"CLAUDE.md": f"@docs/{name}"})
    assert found(sandbox) == ["src/pay/tax.py"] * is_reported


@pytest.mark.parametrize(("pinned", "count"), [("a", 0), ("b", 2)])
def test_installed_skill_is_not_the_projects_to_edit(sandbox, pinned, count):
    lock = {"skills-lock.json": f'{{"skills": {{"{pinned}": {{}}}}}}'}
    lose(sandbox, "Read `src/pay/tax.py`.\n\nUse the `other` skill.", at=".claude/skills/a/SKILL.md", **lock)
    assert len(found(sandbox)) == count


@pytest.mark.parametrize(("folder", "names"), [(".cursor", []), ("vendor/p", []), ("p", ["MultiEdit"])])
def test_plugin_that_was_copied_in(sandbox, folder, names):
    plugin = {".claude-plugin/plugin.json": '{"name": "p"}', "commands/a.md": "Use the `MultiEdit` tool."}
    assert found(sandbox.write({f"{folder}/{path}": text for path, text in plugin.items()})) == names


@pytest.mark.parametrize("before", ["Hello.", "Read `src/pay/tax.py`."])
def test_line_that_came_with_the_removal_knows_of_it(sandbox, before):
    assert found(lose(sandbox, before, {**TAX_GONE, "CLAUDE.md": "`src/pay/tax.py` breaks the build."})) == []


def test_memory_that_came_with_the_removal_does_not(sandbox):
    sandbox.commit(FILES).commit({**TAX_GONE, "CLAUDE.md": "Read `src/pay/tax.py`."})
    assert found(sandbox) == ["src/pay/tax.py"]


def test_file_that_another_text_writes(sandbox):
    writer = {".claude/agents/a.md": "Write the rates to `src/pay/tax.py`."}
    assert found(lose(sandbox, "Read `src/pay/tax.py`.", **writer)) == []


MOST = CODE[: len(CODE) * 3 // 4]


@pytest.mark.parametrize(
    ("new", "now"),
    [
        ({"lib/tax.py": MOST}, "lib/tax.py"),
        ({"lib/vat.py": MOST, "lib/duty.py": CODE[len(MOST) :]}, None),
        ({"a/vat.py": CODE, "b/vat.py": CODE}, None),
        ({"a/tax.py": MOST, "b/tax.py": "RATE = 1\n"}, None),
        ({"lib/pay/tax.py": MOST, "b/tax.py": "RATE = 1\n"}, "lib/pay/tax.py"),
    ],
)
def test_move_is_named_only_beyond_doubt(sandbox, new, now):
    (finding,) = lose(sandbox, "Read `src/pay/tax.py`.", {**TAX_GONE, **new}).lint("reference-*")
    assert finding.help == (f"It is now `{now}`." if now else "Name what took its place, or delete the line.")
    sandbox.fix("reference-*")
    assert sandbox.read("CLAUDE.md") == f"Read `{now or 'src/pay/tax.py'}`."


def test_larger_part_of_a_folder_does_not_stand_for_it(sandbox):
    parts = {"a/tax.py": CODE, "a/fee.py": FILES["src/pay/fee.py"], "b/money.py": "coins\n", "src/pay/coin.py": None}
    lose(sandbox, "See `src/pay/`.", {**PAY_GONE, **parts}, **{"src/pay/coin.py": "coins\n"})
    assert (found(sandbox), sandbox.fix("reference-*")) == (["src/pay/"], [])


def test_name_that_fits_two_lost_files_has_no_fix(sandbox):
    change = {**TAX_GONE, "src/pay/vat.py": CODE, "web/tax.py": None}
    lose(sandbox, "Read `tax.py` in pay, or in web.", change, **{"web/tax.py": "other\n"})
    assert (found(sandbox), sandbox.fix("reference-*")) == (["tax.py"], [])


@pytest.mark.parametrize("text", ["```\n├── src/pay/tax.py\n```", "```js\nimport '#src/pay/tax.py'\n```"])
def test_place_that_cannot_take_another_folder(sandbox, text):
    lose(sandbox, text, {**TAX_GONE, "lib/tax.py": CODE})
    assert (found(sandbox), sandbox.fix("reference-*")) == (["src/pay/tax.py"], [])


@pytest.mark.parametrize("start", ["../../", "../"])
def test_help_for_a_link_leads_from_its_file(sandbox, start):
    text = f"See [rates]({start}src/pay/tax.py)."
    (finding,) = lose(sandbox, text, {**TAX_GONE, "lib/tax.py": CODE}, at=".claude/rules/a.md").lint("reference-*")
    assert finding.help == "It is now `../../lib/tax.py`."


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("tree", ["shop/\n└── src/\n    ├── main.py\n    └── pay/  # rates", "src/\n  main.py\n  pay/"])
def test_folder_in_a_drawing_whose_name_lives_on_elsewhere(sandbox, tree, newline):
    text = f"```\n{tree}\n```\n".replace("\n", newline)
    assert found(sandbox.commit({**FILES, "CLAUDE.md": text, "web/pay/a.js": "a"})) == []
    assert found(sandbox.commit(PAY_GONE)) == ["pay/"]


def test_folder_before_a_list_of_its_files(sandbox):
    assert found(lose(sandbox, "See `src/pay/{tax,fee}.py`.", PAY_GONE)) == ["src/pay/"]


@pytest.mark.parametrize(("text", "count"), [("Read `src/pay/tax.py`.", 1), ("```\nRead(src/pay/tax.py)\n```", 0)])
def test_supporting_file_of_a_skill(sandbox, text, count):
    lose(sandbox, text, at=".claude/skills/a/guide.md", **{".claude/skills/a/SKILL.md": "Read guide.md."})
    assert found(sandbox) == ["src/pay/tax.py"] * count


@pytest.mark.parametrize(
    ("tree", "is_reported"),
    [
        ("pay/\n└── tax.py", True),
        ("shop/\n└── src/\n    └── pay/\n        └── tax.py", True),
        ("shop/\n└── src/pay/tax.py", True),
        ("/home/me/shop/\n└── src/pay/tax.py", True),
        ("desktop/src/\n└── pay/\n    └── tax.py", False),
        ("lib/\n└── tax.py", False),
        ("packages/{name}/\n└── src/pay/tax.py", False),
        ("packages/\n  api/\n    src/pay/tax.py", False),
    ],
)
def test_entry_of_a_drawing_must_have_been_in_the_folders_above_it(sandbox, tree, is_reported):
    assert len(found(lose(sandbox, f"```\n{tree}\n```\n"))) == is_reported


@pytest.mark.parametrize(("text", "count"), [("State is kept in `pay/`.", 0), ("In `src/`, rates are in `pay/`.", 1)])
def test_folder_name_alone_needs_its_parent_nearby(sandbox, text, count):
    assert found(lose(sandbox, text, PAY_GONE)) == ["pay/"] * count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Hooks are set in `.mise.toml`.", 1),
        ("Hooks are set in `.hk.toml` or `.mise.toml`.", 0),
        ("Hooks are set in `.mise.toml` or `.hk.toml`.", 0),
        ("| Kind | File |\n| - | - |\n| Tools | `.mise.toml` |", 1),
        ("| Kind | Example name |\n| - | - |\n| Tools | `.mise.toml` |", 0),
    ],
)
def test_name_that_stands_for_a_kind_of_file(sandbox, text, count):
    assert len(found(lose(sandbox, text, {".mise.toml": None}, **{".mise.toml": "[tools]"}))) == count


@pytest.mark.parametrize(("change", "count"), [({"api/src/pay/tax.py": CODE}, 0), ({}, 1)])
def test_label_of_a_diagram_may_be_the_end_of_a_path(sandbox, change, count):
    text = '```mermaid\nflowchart\n  A["src/pay/tax.py"]\n```'
    assert len(found(lose(sandbox, text, {**TAX_GONE, **change}))) == count


@pytest.mark.parametrize(("title", "count"), [("[Project Name]", 0), ("Shop", 1)])
def test_link_in_a_template_for_other_projects(sandbox, title, count):
    assert len(found(sandbox.write({"CLAUDE.md": f"# {title}\n\nRead [the map](docs/map.md)."}))) == count


@pytest.mark.parametrize(("words", "count"), [("- Why the flat rate was chosen", 1), ("was the place for rates", 0)])
def test_past_tense_counts_only_beside_the_path(sandbox, words, count):
    assert len(found(lose(sandbox, f"`src/pay/tax.py` {words}"))) == count


@pytest.mark.parametrize(
    ("old", "new", "written"),
    [
        (".claude/skills/a/run.py", "plugins/p/skills/a/run.py", "${CLAUDE_PLUGIN_ROOT}/skills/a/run.py"),
        ("plugins/old/run.py", "plugins/p/run.py", "${CLAUDE_PLUGIN_ROOT}/run.py"),
        ("plugins/p/run.py", "plugins/p/bin/run.py", "${CLAUDE_PLUGIN_ROOT}/bin/run.py"),
        ("plugins/p/run.py", "plugins/other/run.py", "plugins/p/run.py"),
    ],
)
def test_plugins_new_path_works_once_it_is_installed(sandbox, old, new, written):
    files = {"plugins/p/.claude-plugin/plugin.json": '{"name": "p"}', old: CODE}
    lose(sandbox, f"Run `python {old}`.", {old: None, new: CODE}, "plugins/p/agents/a.md", **files)
    (finding,) = sandbox.lint("reference-*")
    assert (written if written != old else "copy the file into") in finding.help
    sandbox.fix("reference-*")
    assert sandbox.read("plugins/p/agents/a.md") == f"Run `python {written}`."


@pytest.mark.parametrize(
    ("text", "others", "count"),
    [
        ("Read `src/pay/tax.py`.", {}, 1),
        ("Read `src/pay/tax.py`.", {"api/src/pay/tax.py": "other"}, 0),
        ("We checked `src/pay/tax.py`.", {}, 0),
        ("Read `src/pay/`.", {}, 0),
    ],
)
def test_command_written_later_that_reads_a_whole_path(sandbox, text, others, count):
    lose(sandbox, "Hello.", PAY_GONE).commit({".claude/commands/a.md": text, **others})
    assert len(found(sandbox)) == count


def test_command_written_later_that_reads_a_personal_file(sandbox):
    name = "config/app.local.json"
    lose(sandbox, "Hello.", {name: None}, **{name: "{}"}).commit({".claude/commands/a.md": f"Read `{name}`."})
    assert found(sandbox) == []


def test_file_of_two_plugins_has_no_one_new_path(sandbox):
    manifests = {
        ".claude-plugin/plugin.json": '{"name": "all", "agents": ["./p/agents/a.md"]}',
        "p/.claude-plugin/plugin.json": '{"name": "p"}',
    }
    change = {"agents/run.py": None, "p/run.py": CODE}
    lose(sandbox, "Run `agents/run.py`.", change, "p/agents/a.md", **manifests, **{"agents/run.py": CODE})
    assert (found(sandbox), sandbox.fix("reference-*")) == (["agents/run.py"], [])
