import json

import pytest

PLUGIN = {"p/.claude-plugin/plugin.json": '{"name": "crew"}', "p/agents/planner.md": "Plan."}


def found(sandbox, **settings):
    return [text for _, text in sandbox.found("reference-*", **settings)]


@pytest.mark.parametrize(
    ("text", "retired"),
    [
        ("Use the MultiEdit tool. Always use `MultiEdit`.", ["MultiEdit"]),
        ("Poll it using the `BashOutput` tool.", ["BashOutput"]),
        ("Never use the MultiEdit tool.", []),
        ("Use the Edit tool, or the Task tool.", []),
    ],
)
def test_retired_tool(sandbox, text, retired):
    assert found(sandbox.write({"CLAUDE.md": text})) == retired
    assert found(sandbox, claude_version="2.1.104") == []


@pytest.mark.parametrize(
    ("model", "env", "is_reported"),
    [
        ("claude-3-5-sonnet-20241022", {}, True),
        ("claude-sonnet-4-20250514", {}, True),
        ("claude-opus-4-1", {}, True),
        ("claude-opus-4-1", {"CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP": "1"}, False),
        ("claude-sonnet-4-20250514", {"CLAUDE_CODE_USE_VERTEX": "1"}, False),
        ("us.anthropic.claude-sonnet-4-20250514-v1:0", {}, False),
        ("claude-sonnet-4-6", {}, False),
        ("sonnet", {}, False),
    ],
)
def test_retired_model(sandbox, model, env, is_reported):
    agent = f"---\nname: a\ndescription: A\nmodel: {model}\n---\nGo."
    sandbox.write({".claude/agents/a.md": agent, ".claude/settings.json": json.dumps({"model": model, "env": env})})
    assert found(sandbox) == [model, f'"{model}"'] * is_reported


def test_agent_without_its_prefix_is_fixed(sandbox):
    text = 'Task(subagent_type="{0}")\nsubagent_type: {0}\nsubagent_type: "Plan"\nsubagent_type: "other:planner"\n'
    sandbox.write({**PLUGIN, "p/commands/a.md": text.format("planner")})
    assert found(sandbox) == ["planner"]
    sandbox.fix("reference-*")
    assert sandbox.read("p/commands/a.md") == text.format("crew:planner")


def test_agent_that_the_project_also_has_needs_no_prefix(sandbox):
    files = {"p/commands/a.md": "subagent_type: planner", ".claude/agents/planner.md": "Plan."}
    assert found(sandbox.write({**PLUGIN, **files})) == []


@pytest.mark.parametrize(
    ("text", "is_order"),
    [
        ("If there is none, run `/setup` first.", True),
        ("1. **Invoke /setup**", True),
        ("Use the `setup` skill.", True),
        ('```\nSkill(skill: "setup")\n```', True),
        ("Tell the user: run `/setup`.", False),
        ("## Next steps\n\n- Run `/setup`", False),
        ("```\nRun /setup to begin.\n```", False),
        ("Run `/setup/all.sh`, then run `/setup-more`.", False),
        ("Never run `/setup`.", False),
    ],
)
@pytest.mark.parametrize("folder", [".claude", "p"])
def test_order_to_call_a_skill_of_the_users(sandbox, text, is_order, folder):
    skill = "---\ndisable-model-invocation: true\n---\nRun `/setup` once."
    sandbox.write({**PLUGIN, f"{folder}/skills/setup/SKILL.md": skill, f"{folder}/commands/a.md": text})
    assert found(sandbox) == ["setup"] * is_order


@pytest.mark.parametrize("is_typed", [True, False])
def test_user_is_asked_only_for_a_skill_that_they_can_run(sandbox, is_typed):
    skill = f"---\ndisable-model-invocation: true\nuser-invocable: {json.dumps(is_typed)}\n---\nGo."
    (finding,) = sandbox.write({".claude/skills/setup/SKILL.md": skill, "CLAUDE.md": "Run `/setup`."}).lint(
        "reference-*"
    )
    assert ("ask the user" in finding.help) == ("Only the user" in finding.message) == is_typed
