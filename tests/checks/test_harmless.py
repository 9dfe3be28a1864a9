"""Faults that lose nothing are notes at most, beside the nearest fault that does lose something."""

import json

import pytest

SKILL = "---\ndescription: Plans the work.\n---\nPlan it.\n"
PLUGIN = {".claude-plugin/plugin.json": '{"name": "kit"}'}


def levels(sandbox, rule, files, **options):
    return [finding.level for finding in sandbox.write(files).lint(rule, **options)]


def help_for(sandbox, rule, files):
    (finding,) = sandbox.write(files).lint(rule)
    return finding.help


def hook(event, command):
    group = {"matcher": "Edit", "hooks": [{"type": "command", "command": command}]}
    return {".claude/settings.json": json.dumps({"hooks": {event: [group]}})}


def agent(tools, body="Work.", name="helper", description="Helps."):
    return {f".claude/agents/{name}.md": f"---\nname: {name}\ndescription: {description}\ntools: {tools}\n---\n{body}"}


@pytest.mark.parametrize(("user", "level"), [(False, "note"), (True, "warning")])
def test_a_script_to_install_in_the_home_folder(sandbox, user, level):
    files = {**hook("PreToolUse", "~/.claude/hooks/guard.sh"), ".claude/hooks/guard.sh": "#!/bin/sh\n"}
    assert levels(sandbox, "hook-script-missing", files, user=user) == [level]


@pytest.mark.parametrize(
    ("body", "level"),
    [("Use the plan skill.", "note"), ("Invoke the `plan` skill.", "note"), ("Use the floor-plan skill.", "error")],
)
def test_a_command_that_wraps_the_skill_that_shadows_it(sandbox, body, level):
    files = {".claude/skills/plan/SKILL.md": SKILL, ".claude/commands/plan.md": body}
    assert levels(sandbox, "skill-shadowed", files) == [level]


@pytest.mark.parametrize(
    ("more", "value", "level"),
    [({}, True, "note"), ({}, False, "error"), ({"sandbox": {"autoAllowBashIfSandboxed": False}}, True, "warning")],
)
def test_a_dropped_key_with_the_default_value(sandbox, more, value, level):
    files = {".claude/settings.json": json.dumps({"autoAllowBashIfSandboxed": value, **more})}
    assert levels(sandbox, "settings-key-misplaced", files) == [level]


@pytest.mark.parametrize(("script", "found"), [("artisan", []), ("elsewhere", ["warning"])])
def test_a_cwd_that_is_the_project_on_its_authors_machine(sandbox, script, found):
    server = {"command": "php", "args": [script], "cwd": "C:\\Users\\a\\shop"}
    files = {".mcp.json": json.dumps({"mcpServers": {"boost": server}}), "artisan": ""}
    assert levels(sandbox, "mcp-key-ignored", files) == found


@pytest.mark.parametrize(("body", "level"), [("Work.", "note"), ("Confirm with AskUserQuestion.", "warning")])
def test_a_withheld_tool_that_the_prompt_never_names(sandbox, body, level):
    assert levels(sandbox, "agent-tool-unknown", agent("Read, AskUserQuestion", body)) == [level]


@pytest.mark.parametrize(("name", "level"), [("code-finder", "warning"), ("investigator", "note")])
def test_an_agent_that_may_search_on_the_way_to_a_judgement(sandbox, name, level):
    files = agent("Read, Grep", name=name, description="Use it to explore a feature.")
    assert levels(sandbox, "agent-search-on-large-model", files) == [level]


@pytest.mark.parametrize(("folder", "level"), [("fixtures-maps", "note"), ("eval", "note"), ("maps", "warning")])
def test_folders_of_test_data(sandbox, folder, level):
    files = {f"tools/{folder}/one/skills/plan/SKILL.md": "---\nname: plan\n---\n# Plan\n"}
    assert levels(sandbox, "skill-description-missing", files) == [level]


@pytest.mark.parametrize(("top", "found"), [("**Status: Archived** -- gone.", []), ("# Deprecated calls", ["error"])])
def test_a_skill_that_is_marked_as_archived(sandbox, top, found):
    assert levels(sandbox, "skill-description-missing", {**PLUGIN, "skills/plan/SKILL.md": f"{top}\n"}) == found


def test_a_flat_file_is_not_moved_over_the_skill_that_supersedes_it(sandbox):
    sandbox.write({".claude/skills/plan.md": SKILL, ".claude/skills/plan/skill.md": SKILL})
    assert not [one for one in sandbox.lint("skill-not-found") if one.span.path.endswith("/plan.md")]


def test_an_exchange_rate_is_no_argument(sandbox):
    sandbox.write({".claude/commands/pay.md": "Convert at $1=¥159.\n"})
    found = sandbox.lint("skill-arguments-from-one", "skill-text-taken-for-argument")
    assert [finding.rule for finding in found] == ["skill-text-taken-for-argument"]


@pytest.mark.parametrize(
    ("command", "level"),
    [("gh pr create -t [TITLE]", "note"), ("git fetch > /dev/null 2>&1", "note"), ("git log 2>/dev/null", "warning")],
)
def test_a_step_for_the_model(sandbox, command, level):
    assert levels(sandbox, "skill-shell-not-run", {".claude/commands/pr.md": f"!{command}\n"}) == [level]


@pytest.mark.parametrize(("others", "level"), [({"zsh/.zshrc": "", "git/.gitconfig": ""}, "note"), ({}, "warning")])
def test_a_command_among_dotfiles_names_the_files_of_other_projects(sandbox, others, level):
    files = {"claude/.claude/commands/ci.md": "CI: @.circleci/config.yml\n", **others}
    assert levels(sandbox, "skill-file-missing", files) == [level]


@pytest.mark.parametrize(("others", "level"), [({".zshrc": "", ".gitignore_global": ""}, "note"), ({}, "warning")])
def test_a_marketplace_that_the_owner_of_dotfiles_has_added(sandbox, others, level):
    files = {".claude/settings.json": '{"enabledPlugins": {"kit@mine": true}}', **others}
    assert levels(sandbox, "plugin-not-enabled", files) == [level]


@pytest.mark.parametrize(("is_listed_outside", "found"), [(True, []), (False, ["warning"])])
def test_a_marketplace_left_inside_a_plugin(sandbox, is_listed_outside, found):
    def marketplace(**entry):
        return json.dumps({"name": "shop", "owner": {"name": "a"}, "plugins": [{"name": "kit", **entry}]})

    files = {
        "kit/.claude-plugin/plugin.json": '{"name": "kit", "version": "2.0.0"}',
        "kit/.claude-plugin/marketplace.json": marketplace(source="./", version="1.0.0"),
        **({".claude-plugin/marketplace.json": marketplace(source="./kit")} if is_listed_outside else {}),
    }
    assert levels(sandbox, "plugin-version-mismatch", files) == found


@pytest.mark.parametrize(("path", "found"), [("/docs/specs.md", []), ("docs/specs.md", ["warning"])])
def test_a_path_from_the_root_in_backticks_only_names_the_file(sandbox, path, found):
    files = {"CLAUDE.md": f"Open `@{path}` for a plan.\n", "docs/specs.md": "Specs.\n"}
    assert levels(sandbox, "import-not-read", files) == found


def test_the_help_for_a_path_from_the_root_spells_it_right(sandbox):
    files = {"CLAUDE.md": "`@/docs/specs.md`\n", "docs/specs.md": "Specs.\n"}
    assert "`docs/specs.md`" in help_for(sandbox, "import-not-read", files)


@pytest.mark.parametrize(("value", "level"), [("[files, bash]", "note"), ("[Read, Bash]", "warning")])
def test_permissions_for_another_program(sandbox, value, level):
    files = {".claude/skills/plan/SKILL.md": f"---\ndescription: Plans.\npermissions: {value}\n---\nPlan.\n"}
    assert levels(sandbox, "frontmatter-key-ignored", files) == [level]


@pytest.mark.parametrize(("body", "key"), [("Clean up.", "`argument-hint`"), ("Clean $folder.", "`arguments`")])
def test_args_are_a_hint_unless_the_body_uses_them(sandbox, body, key):
    files = {".claude/commands/clean.md": f"---\ndescription: Cleans.\nargs: [folder]\n---\n{body}\n"}
    assert key in help_for(sandbox, "frontmatter-key-ignored", files)


@pytest.mark.parametrize(
    ("rule", "files", "advice"),
    [
        ("agent-tool-unknown", agent("Read, rubocop"), "`Bash`"),
        ("skill-shell-not-allowed", {".claude/commands/go.md": '!`./go.sh "$@"`\n'}, "`$ARGUMENTS`"),
        ("skill-shell-not-run", {".claude/commands/go.md": "Read notes-!`date`.md\n"}, "print all of it"),
        ("settings-claudeignore", {".claudeignore": "dist/\n"}, "Leave out build output"),
        (
            "permission-never-matches",
            {".claude/settings.json": '{"permissions": {"allow": ["Bash(write:/tmp/*)"]}}'},
            "`Edit(//tmp/**)`",
        ),
    ],
)
def test_the_help_names_what_works(sandbox, rule, files, advice):
    assert advice in help_for(sandbox, rule, files)


def test_shortening_is_not_advised_where_bundled_skills_fill_the_listing(sandbox):
    settings = '{"env": {"SLASH_COMMAND_TOOL_CHAR_BUDGET": "3000"}}'
    files = {".claude/settings.json": settings, ".claude/skills/plan/SKILL.md": SKILL}
    assert "do not help" in help_for(sandbox, "skill-listing-over-budget", files)
