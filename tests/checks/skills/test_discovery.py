import json
import re

import pytest

from support import needs_posix

TEXT = "---\nname: x\ndescription: Does it.\n---\n\nBody\n"
SKILL, COMMAND, AGENT = ".claude/skills/x/SKILL.md", ".claude/commands/x.md", ".claude/agents/x.md"
NOT_FOUND = ("skill-not-found", "agent-not-found")


def listed(sandbox, **options):
    return [entry.line for entry in sandbox.target(**options).project.sessions[0].listing.entries]


@needs_posix
@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (".claude/skills/x.md", SKILL),
        (".claude/skills/SKILL.md", SKILL),
        (".claude/SKILL.md", SKILL),
        (".claude/x/SKILL.md", SKILL),
        (".claude/skills/x/x.md", SKILL),
        (".claude/skills/x/SKILLS.md", SKILL),
        (".claude/skills/x/SKILL.md.txt", SKILL),
        (".claude/skills/group/x/SKILL.md", SKILL),
        (".claude/skill/x/SKILL.md", SKILL),
        (".claude/command/x.md", COMMAND),
        (".claude/commands/x", COMMAND),
        (".claude/commands/x.mdx", COMMAND),
        (".claude/commands/x.md.txt", COMMAND),
        (".claude/agent/x.md", AGENT),
        ("pkg/.claude/agents/x.markdown", f"pkg/{AGENT}"),
    ],
)
def test_following_the_help_makes_a_near_miss_load(sandbox, wrong, right):
    (finding,) = sandbox.write({wrong: TEXT}).lint(*NOT_FOUND)
    assert (finding.level, finding.span.path) == ("error", sandbox.path(wrong).as_posix())
    assert finding.fix is None  # which could not follow every path that leads to the file
    old, new = map(sandbox.path, re.findall(r"`([^`]+)`", finding.help))
    new.parent.mkdir(parents=True, exist_ok=True)
    old.rename(new)
    assert sandbox.read(right) == TEXT and sandbox.lint(*NOT_FOUND) == []


@pytest.mark.parametrize(
    ("wrong", "remedy"),
    [
        (".claude/skills/x/x/SKILL.md", "Move what is in `.claude/skills/x/x` up into `.claude/skills/x`."),
        (".claude/agents/x.yaml", "Write it as `.claude/agents/x.md`, with its fields as frontmatter."),
    ],
)
def test_help_where_a_plain_move_would_not_do(sandbox, wrong, remedy):
    assert [finding.help for finding in sandbox.write({wrong: TEXT}).lint(*NOT_FOUND)] == [remedy]


@pytest.mark.parametrize(
    "files",
    [
        {".claude/skills/README.md": TEXT},
        {".claude/skills/_drafts/x/SKILL.md": TEXT},
        {".claude/skills/shared/notes.md": "Notes"},
        {".claude/skills/DISCOVERY.md": "# Skills", ".claude/skills/_overview.md": "# Skills"},
        {".claude/agents/.github/ISSUE_TEMPLATE/bug.yml": TEXT},
        {".claude/commands/labels.json": "{}", ".claude/commands/requirements.txt": "click"},
        {".claude/agents/openai.yaml": "interface:\n  description: Does it.\n"},
        {SKILL: TEXT, ".claude/skills/x-workspace/snapshot/SKILL.md": TEXT},
        {SKILL: TEXT, ".claude/skills/x/part/SKILL.md": TEXT},
        {COMMAND: "Fill in form.txt", ".claude/commands/form.txt": "Name:"},
        {".claude/commands/run": "#!/bin/sh\n", ".claude/commands/.gitkeep": "x"},
        {"skills/x/SKILL.md": TEXT, "README.md": "Copy the skills that you want."},
        {"claude/skills/x/SKILL.md": TEXT, "install.sh": "ln -s $PWD/claude ~/.claude"},
        {"claude/skills/x/SKILL.md": TEXT, "zsh/.zshrc": "x"},
        {SKILL: TEXT, ".agents/skills/y/SKILL.md": TEXT},
    ],
)
def test_what_is_no_near_miss(sandbox, files):
    assert sandbox.write(files).found(*NOT_FOUND) == []


@needs_posix
def test_link_written_from_the_root_leads_nowhere(sandbox):
    sandbox.write({".claude/skills/x": {"link": "./tools/x"}, "tools/x/SKILL.md": TEXT})
    assert [finding.level for finding in sandbox.lint(*NOT_FOUND)] == ["error"]


@needs_posix
def test_link_to_an_ignored_folder_is_no_error(sandbox):
    sandbox.write({".claude/skills/x": {"link": "../../built/x"}, ".gitignore": "built/\n"})
    assert sandbox.found(*NOT_FOUND) == []


@pytest.mark.parametrize(
    ("winner", "loser", "level"),
    [(SKILL, COMMAND, "error"), (f"~/{SKILL}", SKILL, "error"), (SKILL, f"~/{COMMAND}", "warning")],
)
def test_shadowed_one_is_reported_and_neither_is_renamed(sandbox, winner, loser, level):
    (finding,) = sandbox.write({winner: TEXT, loser: TEXT + "More"}).lint("skill-shadowed", user=True)
    assert (finding.level, finding.span.path) == (level, sandbox.path(loser).as_posix())
    assert sandbox.fix("skill-shadowed", user=True) == []


@pytest.mark.parametrize(("more", "levels"), [("More", ["warning"]), ("\n", [])])
def test_personal_agent_gives_way_to_the_projects(sandbox, more, levels):
    text = "---\nname: scout\ndescription: Looks around.\n---\nYou look.\n"
    findings = sandbox.write({AGENT: text, f"~/{AGENT}": text + more}).lint("agent-name-repeated", user=True)
    personal = sandbox.path(f"~/{AGENT}").as_posix()
    assert [(one.level, one.span.path) for one in findings] == [(level, personal) for level in levels]
    assert sandbox.lint("agent-name-repeated") == []


def test_a_package_may_override_the_roots_skill_and_agent(sandbox):
    sandbox.write({SKILL: TEXT, AGENT: TEXT, f"pkg/{SKILL}": TEXT + "More", f"pkg/{AGENT}": TEXT + "More"})
    assert sandbox.found("skill-shadowed", "agent-name-repeated") == []


@pytest.mark.parametrize(
    ("fields", "lines"),
    [
        ("description: a <b>\nwhen_to_use: [c, d]", ["- x: a &lt;b&gt; - c,d"]),
        ("name: y\ndescription: |\n  a\n\n  b", ["- x (y): a b"]),
        ("name: Y Z", ["- x: Title"]),
        ("user-invocable: false", ["- x: Title"]),
        ("disable-model-invocation: yes", []),
        ("paths: src/**", []),
        ('paths: "**"', ["- x: Title"]),
    ],
)
def test_listing(sandbox, fields, lines):
    assert listed(sandbox.write({SKILL: f"---\n{fields}\n---\n\n# Title\n"})) == lines


def test_full_listing_gives_its_size(sandbox):
    sandbox.write({f".claude/skills/s{n}/SKILL.md": f"---\ndescription: {'a' * 200}\n---\n" for n in range(12)})
    assert sandbox.found("skill-listing-over-budget") == []
    sandbox.write({".claude/settings.json": '{"model": "claude-opus-4-6"}'})
    (finding,) = sandbox.lint("skill-listing-over-budget")
    assert finding.level == "error" and finding.measure > 8_000 and f"needs {finding.measure:,} " in finding.message


@pytest.mark.parametrize(
    ("model", "env", "room"),
    [
        ("opus", {}, 30_000),
        ("house-model", {}, 30_000),
        ("claude-sonnet-4-5", {}, 8_000),
        ("claude-sonnet-4-5[1m]", {}, 40_000),
        (None, {"CLAUDE_CODE_DISABLE_1M_CONTEXT": "true"}, 6_000),
        ("claude-opus-4-6[1m]", {"CLAUDE_CODE_DISABLE_1M_CONTEXT": "1"}, 8_000),
        (None, {"ANTHROPIC_DEFAULT_MODEL": "claude-opus-4-6"}, 8_000),
        (None, {"ANTHROPIC_DEFAULT_OPUS_MODEL": "claude-opus-4-6"}, 40_000),
        (None, {"ANTHROPIC_DEFAULT_SONNET_MODEL": "claude-sonnet-4-5"}, 30_000),
        ("sonnet", {"ANTHROPIC_DEFAULT_SONNET_MODEL": "claude-sonnet-4-5"}, 8_000),
        ("opusplan", {"ANTHROPIC_DEFAULT_SONNET_MODEL": "claude-sonnet-4-5"}, 8_000),
    ],
)
def test_room_in_the_listing_follows_the_model(sandbox, model, env, room):
    sandbox.write({f".claude/skills/s{n}/SKILL.md": f"---\ndescription: {'a' * 1500}\n---\n" for n in range(30)})
    sandbox.write({".claude/settings.json": json.dumps({"env": env} | ({"model": model} if model else {}))})
    (finding,) = sandbox.lint("skill-listing-over-budget")
    assert f"has room for {room:,}," in finding.message


def test_the_model_gets_the_first_namesake_that_it_may_run(sandbox):
    manual = "---\ndescription: By hand.\ndisable-model-invocation: true\n---\nAsk first.\n"
    sandbox.write({".claude/skills/ship/SKILL.md": manual, ".claude/commands/ship.md": "Tag it.\n"})
    assert '"name": "ship"' in sandbox.cli("context", "--format", "json").stdout.partition('"agents"')[0]
    (finding,) = sandbox.lint("skill-shadowed")
    assert finding.message.startswith("Typing `/ship` never runs this command")


def test_a_skill_with_paths_loses_to_a_command(sandbox):
    scoped = "---\ndescription: Scoped.\npaths: src/**\n---\nAsk first.\n"
    sandbox.write({".claude/skills/ship/SKILL.md": scoped, ".claude/commands/ship.md": "Tag it.\n"})
    assert sandbox.found("skill-shadowed") == [("error", "Scoped.")]


@pytest.mark.parametrize(
    ("name", "level"),
    [("deploy", None), ("simplify", None), ("mine", None), ("/deploy", "error"), ("Deploy", "error"),
     ("kit:lint", "error"), ("deploi", "warning")],
)  # fmt: skip
def test_keys_of_skill_overrides(sandbox, name, level):
    text = "---\ndescription: Does it.\n---\n"
    sandbox.write({".claude/skills/deploy/SKILL.md": text, "kit/skills/lint/SKILL.md": text})
    sandbox.write({"kit/.claude-plugin/plugin.json": '{"name": "kit"}'})
    sandbox.write({".claude/settings.json": f'{{"skillOverrides": {{"{name}": "off"}}}}'})
    assert sandbox.found("skill-override-ignored") == ([(level, f'"{name}"')] if level else [])


@pytest.mark.parametrize(("order", "level"), [("Use the skill `kit:ship`.", "note"), ("Ship it.", "error")])
def test_a_plugin_skill_that_is_called_by_name_needs_no_description(sandbox, order, level):
    sandbox.write({".claude-plugin/plugin.json": '{"name": "kit"}', "commands/release.md": order})
    sandbox.write({"skills/ship/SKILL.md": "# kit:ship\n\nTag and push.\n"})
    assert [finding.level for finding in sandbox.lint("skill-description-missing")] == [level]


def test_a_description_that_waits_for_a_file_is_said_to(sandbox):
    sandbox.write({".claude/skills/s/SKILL.md": f"---\ndescription: {'word ' * 60}\npaths: src/**\n---\n\nBody\n"})
    (finding,) = sandbox.lint("description-too-long")
    assert finding.message.endswith("once a file that fits its `paths` has been read.")


@pytest.mark.parametrize(("model", "level"), [("claude-opus-4.6", "error"), ("claude-opus-4.6-thinking", "warning")])
def test_a_variant_of_a_model_may_be_a_gateways(sandbox, model, level):
    sandbox.write({".claude/agents/a.md": f"---\nname: a\ndescription: Reviews.\nmodel: {model}\n---\n\nBody\n"})
    assert [finding.level for finding in sandbox.lint("frontmatter-model-unknown")] == [level]


@pytest.mark.parametrize(("folder", "count"), [("skills", 2), ("docs/de/skills", 0)])
def test_a_copy_in_the_docs_need_not_be_complete(sandbox, folder, count):
    sandbox.write({f"{folder}/ship/SKILL.md": "# Ship\n\nSee [the steps](references/steps.md).\n"})
    assert len(sandbox.lint("skill-description-missing", "skill-file-missing")) == count


@pytest.mark.parametrize(
    ("settings", "described"),
    [
        ({}, 47),
        ({"disableBundledSkills": True}, 60),
        ({"env": {"CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "1"}}, 60),
        ({"skillOverrides": {"claude-api": "off", "dataviz": "off", "update-config": "off"}}, 54),
    ],
)
def test_bundled_skills_that_are_off_leave_room(sandbox, settings, described):
    sandbox.write({f".claude/skills/s{n}/SKILL.md": f"---\ndescription: {'a' * 480}\n---\n" for n in range(100)})
    sandbox.write({".claude/settings.json": json.dumps(settings)})
    assert sum(": a" in line for line in listed(sandbox)) == described


@pytest.mark.parametrize(("body", "level"), [("Read `.claude/skills/x/SKILL.md`.", "note"), ("Follow `x`.", "warning")])
def test_a_command_that_only_leads_to_the_winner_loses_little(sandbox, body, level):
    assert [one.level for one in sandbox.write({SKILL: TEXT, COMMAND: body}).lint("skill-shadowed")] == [level]


def test_a_pair_in_a_project_that_is_a_plugin_too_is_reported_once(sandbox):
    manifest = '{"name": "kit", "commands": "./.claude/commands", "skills": "./.claude/skills"}'
    sandbox.write({SKILL: TEXT, COMMAND: "Other text.", ".claude-plugin/plugin.json": manifest})
    assert len(sandbox.lint("skill-shadowed")) == 1


def test_a_manifest_may_leave_deeper_skills_out(sandbox):
    sandbox.write({f"skills/{name}/SKILL.md": TEXT for name in ("web/a", "personal/b", "personal/c")})
    sandbox.write({".claude-plugin/plugin.json": '{"name": "kit", "skills": ["./skills/web/a"]}'})
    assert [level for level, _ in sandbox.found(*NOT_FOUND)] == ["warning"]


@pytest.mark.parametrize(
    "files",
    [
        {".claude/skills/x/README.md": TEXT},
        {".claude/skills/x/x.md": TEXT, ".gitignore": "SKILL.md\n"},
        {".claude/commands/x/SKILL.md": TEXT, ".claude/commands/x/terms.md": TEXT},
        {".claude/agents/x.yaml": TEXT},
    ],
)
def test_a_file_that_may_have_another_use_is_a_warning(sandbox, files):
    assert [level for level, _ in sandbox.write(files).found(*NOT_FOUND)] == ["warning"]


@pytest.mark.parametrize(("prompt", "levels"), [("Read `.kit/skills/<role>.md`.", []), ("Plan it.", ["error"])])
def test_files_of_a_kit_that_commands_open_by_pattern(sandbox, prompt, levels):
    kit = {".kit/.claude-plugin/plugin.json": '{"name": "kit"}', ".kit/skills/architect.md": TEXT}
    assert [level for level, _ in sandbox.write({**kit, COMMAND: prompt}).found(*NOT_FOUND)] == levels


@pytest.mark.parametrize(("body", "count"), [("See @.claude/skills/a/a.md.", 0), ("See web/.claude/skills/a/a.md.", 1)])
def test_misnamed_skill_that_a_command_reads(sandbox, body, count):
    sandbox.write({".claude/skills/a/a.md": "---\ndescription: D\n---\nGo.", ".claude/commands/go.md": body})
    assert len(sandbox.lint("skill-not-found")) == count


@pytest.mark.parametrize(("body", "count"), [("Glob: qa/skills/*.md", 0), ("Go.", 1)])
def test_files_that_a_plugins_command_reads_by_pattern(sandbox, body, count):
    sandbox.write({"qa/.claude-plugin/plugin.json": '{"name": "qa"}', "qa/commands/go.md": body})
    assert len(sandbox.write({"qa/skills/unit.md": "---\ndescription: D\n---\nGo."}).lint("skill-not-found")) == count


def test_missing_skill_of_a_plugins_agent_belongs_in_the_plugin(sandbox):
    agent = "---\nname: a\ndescription: D\nskills: solid\n---\nGo."
    sandbox.write({"qa/.claude-plugin/plugin.json": '{"name": "qa"}', "qa/agents/a.md": agent})
    (finding,) = sandbox.lint("agent-skill-not-loaded")
    assert finding.help == "Put the skill in the plugin's `skills/NAME/SKILL.md`, or remove its name."
