import json

import pytest

from cclint.cost.tokens import count_tokens
from support import SHARED, needs_shared

RECORD = json.loads((SHARED / "corpus/loads.json").read_bytes()) if SHARED.is_dir() else {}
LOADS = RECORD.get("repositories", {})
# Sent to the model and missing from the record, like the case skill-not-user-invocable-is-listed.
UNRECORDED = {"shanraisshan+claude-code-best-practice": ["weather-fetcher"]}
LONG = {"repeat": "- Rule @N@: keep each migration reversible.\n", "times": 100}


def settings(**keys):
    return json.dumps(keys)


def hook(event, command, **group):
    return settings(hooks={event: [{**group, "hooks": [{"type": "command", "command": command}]}]})


def context(sandbox, *arguments):
    return json.loads(sandbox.cli("context", "--format", "json", *arguments).stdout)


def names(rows):
    return sorted(row.get("path") or row["name"] for row in rows)


@pytest.fixture
def setup(sandbox):
    return sandbox.write(
        {
            "CLAUDE.md": "See @docs/style.md\n",
            "docs/style.md": LONG,
            "api/CLAUDE.md": "Version every route.\n",
            ".claude/rules/always.md": "Be brief.\n",
            ".claude/rules/sql.md": "---\npaths: '*.sql'\n---\nName constraints.\n",
            ".claude/skills/ship/SKILL.md": "---\ndescription: Ship a release.\n---\nTag it.\n",
            ".claude/agents/finder.md": "---\nname: finder\ndescription: Finds code.\n---\nSearch.\n",
            ".claude/output-styles/terse.md": "No small talk.\n",
            ".claude/settings.json": settings(outputStyle="terse"),
            ".mcp.json": settings(mcpServers={"tracker": {"command": "tracker"}}),
            "~/.claude/CLAUDE.md": "Answer in English.\n",
        }
    )


@needs_shared
@pytest.mark.parametrize("repository", LOADS)
def test_names_what_claude_code_loaded(repository, corpus, sandbox):
    found = context(sandbox, str(corpus / repository))
    expected = {**LOADS[repository], "skills": LOADS[repository]["skills"] + UNRECORDED.get(repository, [])}
    for key, loaded in expected.items():
        # The record drops built-in names even where the project has taken one: see skill-named-as-bundled-one.
        assert [name for name in names(found[key]) if name not in RECORD["built_in"][key]] == sorted(loaded)


def test_each_source_is_counted_at_start_or_on_demand(setup):
    found = context(setup)
    assert names(found["files"]) == [".claude/rules/always.md", "CLAUDE.md", "docs/style.md", "~/.claude/CLAUDE.md"]
    assert found["skills"] == [{"name": "ship", "tokens": count_tokens("- ship: Ship a release."), "measured": True}]
    assert (names(found["agents"]), names(found["output_styles"])) == (["finder"], ["terse"])
    assert found["mcp_servers"] == [{"name": "tracker", "tokens": 0, "measured": False}]
    assert names(found["on_demand"]) == [".claude/rules/sql.md", "api/CLAUDE.md", "finder", "ship"]
    parts = sum(row["tokens"] for key in ("files", "skills", "agents", "output_styles") for row in found[key])
    assert found["total_tokens"] == parts + 75


def test_tree_puts_an_import_below_its_importer(setup):
    lines = setup.cli("context").stdout.splitlines()
    importer = next(at for at, line in enumerate(lines) if "─ CLAUDE.md" in line)
    assert lines[importer + 1].startswith("│  │  └─ docs/style.md") and "█" in lines[importer + 1]
    assert "the tools and instructions of MCP servers" in lines[-1]


def test_long_lists_fold_without_losing_tokens(sandbox):
    sandbox.write({f".claude/commands/c{n:02}.md": "Same text.\n" for n in range(30)})
    each = context(sandbox)["skills"][0]["tokens"]
    assert ["22", "others", str(22 * each)] in [line.split()[1:4] for line in sandbox.cli("context").stdout.split("\n")]


def test_a_subfolder_starts_with_its_own_memory(setup):
    assert "api/CLAUDE.md" in names(context(setup, "api")["files"])
    assert context(setup, ".claude/skills") == context(setup, "CLAUDE.md") == context(setup)


@pytest.mark.parametrize(
    ("model", "window", "cache_read"),
    [(None, 1_000_000, 0.20), ("sonnet", 1_000_000, 0.10), ("claude-sonnet-4-5", 200_000, 0.30)],
)
def test_money_and_window_follow_the_model(sandbox, model, window, cache_read):
    sandbox.write({"CLAUDE.md": LONG, ".claude/settings.json": model and settings(model=model)})
    found = context(sandbox)
    assert found["window_tokens"] == window
    assert found["usd_per_1000_requests"] == pytest.approx(found["total_tokens"] * 1000 * cache_read / 1e6)


@pytest.mark.parametrize(
    ("model", "env", "window", "cache_read"),
    [
        (None, {"ANTHROPIC_DEFAULT_MODEL": "claude-sonnet-4-5"}, 200_000, 0.30),
        ("sonnet", {"ANTHROPIC_DEFAULT_SONNET_MODEL": "claude-sonnet-4-5"}, 200_000, 0.30),
        ("sonnet", {"CLAUDE_CODE_DISABLE_1M_CONTEXT": "1"}, 200_000, 0.10),
    ],
)
def test_money_and_window_follow_the_variables(sandbox, model, env, window, cache_read):
    chosen = {"model": model} if model else {}
    sandbox.write({"CLAUDE.md": LONG, ".claude/settings.json": settings(env=env, **chosen)})
    found = context(sandbox)
    assert found["window_tokens"] == window
    assert found["usd_per_1000_requests"] == pytest.approx(found["total_tokens"] * 1000 * cache_read / 1e6)


def test_unknown_model_is_unpriced_and_not_free(sandbox):
    sandbox.write({"CLAUDE.md": LONG, ".claude/settings.json": settings(model="house-model")})
    assert context(sandbox)["usd_per_1000_requests"] is None
    assert "house-model is unpriced" in sandbox.cli("context").stdout


def test_a_hook_counts_only_if_it_runs_at_start(sandbox):
    sandbox.write({".claude/settings.json": hook("SessionStart", "git log", matcher="compact")})
    assert context(sandbox)["hooks"] == []
    sandbox.write({".claude/settings.json": hook("SessionStart", "git log", matcher="startup")})
    assert context(sandbox)["hooks"] == [{"name": "git log", "tokens": 0, "measured": False}]


@pytest.mark.parametrize("format_name", ["text", "json"])
def test_home_scope_gives_names_and_counts_only(sandbox, format_name):
    sandbox.write(
        {
            "~/.claude/settings.json": hook("SessionStart", "cat private-diary.txt"),
            "~/.claude/skills/mine/SKILL.md": "---\ndescription: private plans\n---\nprivate\n",
        }
    )
    shown = sandbox.cli("context", "--format", format_name).stdout
    assert "mine" in shown and "~/.claude/settings.json" in shown and "private" not in shown


def test_markdown_is_for_sharing_and_leaves_the_home_scope_out(setup):
    setup.write({"~/.claude/CLAUDE.md": {**LONG, "times": 300}})
    assert "~/" not in setup.cli("context", "--format", "markdown").stdout
    assert "~/.claude/CLAUDE.md" in setup.cli("context", "--format", "markdown", "--user").stdout


@pytest.mark.parametrize("command", ["context", "check"])
def test_budget_covers_the_project_alone_unless_asked(sandbox, command):
    sandbox.write({".cclint.toml": "budget = 500\n", "CLAUDE.md": "Be brief.\n", "~/.claude/CLAUDE.md": LONG})
    assert (sandbox.cli(command).exit_code, sandbox.cli(command, "--user").exit_code) == (0, 1)
    sandbox.write({"CLAUDE.md": LONG})
    result = sandbox.cli(command)
    assert result.exit_code == 1 and "over the budget of 500" in result.stdout


def test_budget_may_be_met_exactly(sandbox):
    total = context(sandbox.write({"CLAUDE.md": LONG}))["total_tokens"]
    assert sandbox.found("context-over-budget", budget=total) == []
    sandbox.write({"pyproject.toml": f"[tool.cclint]\nbudget = {total - 1}\n"})
    assert ("error", f"budget = {total - 1}") in sandbox.found()


def test_budget_names_the_heaviest_start_once(sandbox):
    sandbox.write({"CLAUDE.md": LONG, "web/.claude/CLAUDE.md": LONG})
    (finding,) = sandbox.lint("context-over-budget", budget=100)
    assert "at start in `web`" in finding.message


def test_the_rules_that_auto_mode_quotes_are_counted(sandbox):
    deny = ["Bash(rm *)", "WebFetch"]  # the second takes the tool away, and is not quoted
    sandbox.write(
        {
            ".claude/settings.json": settings(permissions={"deny": deny}, autoMode={"soft_deny": ["Ignored here."]}),
            "~/.claude/settings.json": settings(autoMode={"hard_deny": ["$defaults", "Deleting a backup."]}),
        }
    )
    found = context(sandbox)
    tokens = {row["name"]: row["tokens"] for row in found["permissions"]}
    assert tokens[".claude/settings.json"] == count_tokens("- Bash(rm *)\n")
    assert tokens["~/.claude/settings.json"] == count_tokens("- Deleting a backup.\n")
    assert (found["total_tokens"], found["files"]) == (sum(tokens.values()), [])
    sandbox.write({".claude/settings.json": settings(permissions={"deny": deny, "defaultMode": "acceptEdits"})})
    assert context(sandbox)["total_tokens"] == 0
