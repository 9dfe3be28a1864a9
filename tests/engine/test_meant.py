"""Files that only look like configuration, files that are not checked out, and linked worktrees."""

import json

import pytest

from cclint.claude.memory.auto import project_slug

BROKEN_IMPORT = "@docs/guide.md\n"
BROKEN_SKILL = "\n---\nname: ship\ndescription: Ship it.\n---\n\nShip.\n"


def levels(sandbox, *rules, **options):
    return [finding.level for finding in sandbox.lint(*rules, **options)]


@pytest.mark.parametrize(
    ("folder", "noun"),
    [
        ("templates/api", "a template"),
        ("template-cn", "a template"),
        ("{{cookiecutter.slug}}", "a template"),
        ("examples/basic", "a sample"),
        (".claude/archive/reports", "an archive"),
        ("backup-2025-01-03", "an archive"),
        ("app (2)", "an archive"),
        ("docs/ja-JP", "a translation"),
        ("zh", "a translation"),
        (".cursor/skills/slides", "another program's file"),
    ],
)
def test_a_lookalike_gets_a_note_that_says_why(sandbox, folder, noun):
    sandbox.write({"CLAUDE.md": "Be brief.\n", f"{folder}/CLAUDE.md": BROKEN_IMPORT})
    (finding,) = sandbox.lint("import-missing")
    assert finding.level == "note"
    assert f"looks like {noun}" in finding.message


@pytest.mark.parametrize("folder", ["docs", "tests/unit", "services/backup", "apps/demo", "it", "src/threshold"])
def test_memory_for_work_in_a_folder_is_meant(sandbox, folder):
    sandbox.write({"CLAUDE.md": "Be brief.\n", f"{folder}/CLAUDE.md": BROKEN_IMPORT, f"{folder}/main.py": ""})
    assert levels(sandbox, "import-missing") == ["error"]


@pytest.mark.parametrize(("folder", "level"), [("template", "warning"), ("archive", "note"), ("web", "error")])
def test_a_fault_that_each_copy_would_have_is_a_warning(sandbox, folder, level):
    sandbox.write({f"{folder}/.claude/settings.json": '{"model": "opus",}'})
    assert levels(sandbox) == [level]


@pytest.mark.parametrize("named", ["templates/api", "templates/api/CLAUDE.md"])
def test_what_the_user_names_is_meant(sandbox, named):
    sandbox.write({"templates/api/CLAUDE.md": BROKEN_IMPORT})
    assert levels(sandbox, "import-missing", paths=[named]) == ["error"]


@pytest.mark.parametrize("importer", ["CLAUDE.md", "web/CLAUDE.md"])
def test_an_import_is_as_meant_as_its_importer(sandbox, importer):
    folder = importer.removesuffix("CLAUDE.md")
    sandbox.write({importer: "@templates/a.md\n", f"{folder}templates/a.md": BROKEN_IMPORT})
    assert levels(sandbox, "import-missing") == ["error"]


@pytest.mark.parametrize("path", [".claude/skills/_template/SKILL.md", ".claude/commands/archive/ship.md"])
def test_what_loads_from_the_root_is_meant(sandbox, path):
    assert "error" in levels(sandbox.write({path: BROKEN_SKILL}))


@pytest.mark.parametrize(
    ("catalogue", "source", "level"), [("", "./examples/qa", "error"), ("examples/", "./qa", "warning")]
)
def test_a_plugin_that_a_marketplace_offers_is_meant(sandbox, catalogue, source, level):
    marketplace = {"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "qa", "source": source}]}
    sandbox.write(
        {
            f"{catalogue}.claude-plugin/marketplace.json": json.dumps(marketplace),
            "examples/qa/.claude-plugin/plugin.json": '{"name": "qa",}',
        }
    )
    assert levels(sandbox) == [level]


@pytest.mark.parametrize(("beside", "is_foreign"), [("finder/__init__.py", True), ("finder/README.md", False)])
def test_a_skill_in_a_python_package_is_that_programs(sandbox, beside, is_foreign):
    sandbox.write({beside: "", "finder/skills/ship/SKILL.md": BROKEN_SKILL})
    assert {finding.level == "note" for finding in sandbox.lint("frontmatter-not-read")} == {is_foreign}


@pytest.mark.parametrize(("folder", "level"), [("kit/", "note"), ("", "error")])
def test_a_placeholder_marks_a_template_but_not_at_the_root(sandbox, folder, level):
    sandbox.write({f"{folder}CLAUDE.md": "@docs/guide.md for {{ project }}\n"})
    assert levels(sandbox, "import-missing") == [level]


@pytest.mark.parametrize(("folder", "fixes"), [("template", 0), ("web", 1)])
def test_no_fix_touches_a_lookalike(sandbox, folder, fixes):
    sandbox.write({f"{folder}/.claude/settings.json": '{"model": "opus",}'})
    assert len(sandbox.fix()) == fixes


def uses_of_shared():
    hook = {"type": "command", "command": 'bash "$CLAUDE_PROJECT_DIR"/shared/check.sh'}
    marketplace = {"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "qa", "source": "./shared/qa"}]}
    return {
        "CLAUDE.md": "@shared/guide.md\n",
        ".claude/settings.json": json.dumps({"hooks": {"SessionStart": [{"hooks": [hook]}]}}),
        ".claude/rules/shared.md": "---\npaths: ['shared/**/*.py']\n---\nBe brief.\n",
        ".claude-plugin/marketplace.json": json.dumps(marketplace),
        ".mcp.json": json.dumps({"mcpServers": {"a": {"command": "python3", "args": ["shared/server.py"]}}}),
    }


def test_a_file_in_an_absent_submodule_is_unknown(sandbox):
    sandbox.write(uses_of_shared()).path("shared").mkdir()
    assert len(levels(sandbox)) == 4
    sandbox.write({".gitmodules": '[submodule "shared"]\n\tpath = shared\n\turl = ../shared\n'})
    assert set(levels(sandbox)) <= {"note"}


def test_a_file_outside_a_sparse_checkout_is_unknown(sandbox):
    shared = dict.fromkeys(["shared/guide.md", "shared/check.sh", "shared/server.py", "shared/qa/commands/a.md"], "\n")
    sandbox.commit(uses_of_shared() | shared).git("sparse-checkout", "set", ".claude", ".claude-plugin")
    assert not sandbox.path("shared").exists()
    assert set(levels(sandbox)) <= {"note"}
    sandbox.write({"CLAUDE.md": "@shared/never-committed.md\n"})
    assert levels(sandbox, "import-missing") == ["error"]


def test_a_name_may_be_defined_in_a_file_that_is_not_checked_out(sandbox):
    files = {
        ".claude/settings.json": '{"outputStyle": "terse"}',
        ".claude/output-styles/terse.md": "Be brief.\n",
        ".claude/skills/audit/SKILL.md": "---\ndescription: Audit.\ncontext: fork\nagent: auditor\n---\nAudit.\n",
        ".claude/agents/auditor.md": "---\nname: auditor\ndescription: Audits.\n---\nAudit.\n",
    }
    sandbox.commit(files).git("sparse-checkout", "set", ".claude/skills")
    assert not sandbox.path(".claude/agents").exists()
    assert levels(sandbox, "style-*", "skill-agent-missing") == []


def test_an_import_of_an_untracked_file_is_a_warning_once_the_importer_is_staged(sandbox):
    imported = dict.fromkeys(["guide.md", "mine.md", "notes.local.md"], "Be brief.\n")
    sandbox.write({"CLAUDE.md": "".join(f"@{name}\n" for name in imported), ".gitignore": "mine.md\n", **imported})
    assert sandbox.found("import-missing") == []
    sandbox.git("add", "CLAUDE.md")
    assert sandbox.found("import-missing") == [("warning", "@guide.md")]
    sandbox.git("add", "guide.md")
    assert sandbox.found("import-missing") == []


def test_a_linked_worktree_shares_local_settings_and_memory_only_with_user(sandbox):
    sandbox.commit({"CLAUDE.md": "Be brief.\n"}).git("worktree", "add", "../linked")
    memory = f"~/.claude/projects/{project_slug(sandbox.root.as_posix())}/memory/MEMORY.md"
    sandbox.write({".claude/settings.local.json": '{"model": "haiku"}', memory: "Tides\n"})
    session = sandbox.target(paths=["../linked"], user=True).session
    assert (session.model, session.auto_memory.text) == ("haiku", "Tides")
    session = sandbox.target(paths=["../linked"]).session
    assert (session.settings.files, session.auto_memory) == ([], None)


@pytest.mark.parametrize(("others", "level"), [({".bashrc": ""}, "error"), ({".bashrc": "", ".gitconfig": ""}, "note")])
def test_the_settings_among_dotfiles_may_be_the_users_own(sandbox, others, level):
    sandbox.write({".claude/settings.json": '{"permissions": {"defaultMode": "bypassPermissions"}}', **others})
    assert levels(sandbox, "settings-wrong-scope") == [level]


def test_a_copy_of_a_loaded_skill_is_not_reported_twice(sandbox):
    text = "---\ndescription: Ship it.\nargs: release\n---\nShip.\n"
    sandbox.write({".claude/skills/ship/SKILL.md": text, "skills/ship/SKILL.md": text})
    assert levels(sandbox, "frontmatter-key-ignored") == ["warning", "note"]


@pytest.mark.parametrize(("package", "is_reported"), [("claude", False), ("web", True)])
def test_stowed_settings_are_not_judged_as_shared(sandbox, package, is_reported):
    text = '{"permissions": {"defaultMode": "auto", "allow": ["Bash(env:*)"]}, "enabledPlugins": {"a@b": true}}'
    sandbox.write({f"{package}/.claude/settings.json": text, "zsh/.zshrc": "", "git/.gitconfig": ""})
    rules = ("settings-wrong-scope", "permission-too-broad", "plugin-not-enabled")
    assert {finding.rule for finding in sandbox.lint(*rules)} == (set(rules) if is_reported else set())
