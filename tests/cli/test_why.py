import json

import pytest

from cclint.claude.session import Session
from cclint.questions import answer, explanation

SETTINGS = ".claude/settings.json"
SKILL = "---\ndescription: Does it.\n{}---\nDo it.\n"
AGENT = "---\nname: {}\ndescription: Reviews.\n---\nReview.\n"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


def settings(**table):
    return json.dumps(table, indent=1)


def rules(**lists):
    return {SETTINGS: settings(permissions=lists)}


def ask(sandbox, question, *flags):
    result = sandbox.cli("why", "--format", "json", *flags, question)
    assert result.exit_code == 0, result.stderr
    (found,) = json.loads(result.stdout)["answers"]
    return found


def details(found, topic):
    return [detail["text"] for detail in found["details"] if detail["topic"] == topic]


def test_answers_come_in_the_order_of_the_questions(sandbox):
    sandbox.write({**rules(deny=["Read(.env)"]), "CLAUDE.md": "Be brief.\n"})
    questions = ["Read(api/.env)", "src/a.ts", "Bash(ls)", "setting:model"]
    answers = json.loads(sandbox.cli("why", "--format", "json", *questions).stdout)["answers"]
    assert [one["question"] for one in answers] == questions
    assert [one.get("decision") for one in answers] == ["deny", None, "allow", None]
    assert answers[0]["rule"] == {"text": "Read(.env)", "list": "deny", "path": SETTINGS, "line": 4}


def test_the_text_names_each_part_and_its_line(sandbox):
    sandbox.write(rules(allow=["Bash(git add:*)"], ask=["Bash(git push *)"]))
    assert sandbox.cli("why", "Bash(git add . && git push)").stdout.splitlines() == [
        "Bash(git add . && git push): ask in default mode",
        "  The ask rule `Bash(git push *)` matches `git push`.",
        "  rule     .claude/settings.json:7  ask `Bash(git push *)`",
        "  part     .claude/settings.json:4  allow: The allow rule `Bash(git add:*)` matches `git add .`.",
    ]


def test_an_answer_is_worded_as_one_explanation(sandbox):
    target = sandbox.write(rules(deny=["Bash(rm *)"])).target()
    said = explanation(answer(target.session, "Bash(sudo rm a)"), target.workspace)
    assert said == "The deny rule `Bash(rm *)` matches `sudo rm a`. See .claude/settings.json:4."


@pytest.mark.parametrize(
    ("effect", "rule", "call", "why"),
    [
        ("allow", "Bash(npm test)", "Bash(npm test -u)", "only that exact command"),
        ("allow", "Bash(npm run test:*)", "Bash(npm run test:unit)", "matches `test` only as a whole word"),
        ("allow", "Bash(make *)", "Bash(DEBUG=1 make a)", "does not see through"),
        ("allow", "Bash(make *)", "Bash(make $A)", "is not enough here"),
        ("deny", "Bash(git push --force:*)", "Bash(git push origin --force)", "in that order"),
        ("deny", "Bash(curl:*)", "Bash(bash -c 'curl a')", "how a command begins"),
        ("deny", "Read(.env)", "Bash(python3 .env)", "does not check the files of `python3`"),
        ("deny", "Read(.env*)", "Bash(cat .env*)", "only the folder before a wildcard"),
        ("deny", "Read(/.env)", "Read(api/.env)", "only in another folder"),
        ("deny", "Read(.env)", "Read(.env.local)", "only the whole name"),
        ("deny", "Edit(.env)", "Read(.env)", "not reading it"),
        ("deny", "Write(src/**)", "Write(src/a.ts)", "never consulted"),
        ("allow", "Edit", "Write(a.md)", "only the Edit tool"),
        ("allow", "WebFetch(domain:example.com)", "WebFetch(https://a.example.com)", "subdomains"),
        ("allow", "WebFetch(https://example.com)", "WebFetch(https://example.com)", "`domain:example.com`"),
        ("allow", "mcp__notes__read", "mcp__notes__write", "another tool of that server"),
    ],
)
def test_a_rule_that_nearly_matches_is_explained(sandbox, effect, rule, call, why):
    found = ask(sandbox.write(rules(**{effect: [rule, "Bash(unrelated *)"]})), call)
    (near,) = details(found, "near")
    assert found["decision"] != effect
    assert rule in near and why in near


@pytest.mark.parametrize(
    ("lists", "call", "decision"),
    [
        ({"allow": ["mcp__notes"]}, "mcp__notes__read", "allow"),
        ({"allow": ["mcp__*"]}, "mcp__notes__read", "ask"),
        ({"allow": ["mcp__notes"], "deny": ["mcp__*"]}, "mcp__notes__read", "deny"),
        ({"deny": ["mcp__notes__read(*)"]}, "mcp__notes__read", "ask"),
        ({"deny": ["Task(Plan)"]}, "Agent(Plan)", "deny"),
        ({"ask": ["Agent(Explore)"]}, "Agent(Explore)", "allow"),
        ({"deny": ["Bash(curl *)"]}, "Monitor(curl a)", "deny"),
        ({}, "WebFetch(https://docs.python.org/3/)", "allow"),
        ({}, "WebFetch(https://docs.of-some-library.dev)", "unknown"),
        ({}, "Bash(git log --an-option-of-tomorrow)", "unknown"),
        ({}, "Read(app/(shop)/page.tsx)", "allow"),
    ],
)
def test_other_tools_and_what_is_not_known(sandbox, lists, call, decision):
    assert ask(sandbox.write(rules(**lists)), call)["decision"] == decision


@pytest.mark.parametrize(("effect", "decision"), [("allow", "unknown"), ("ask", "ask"), ("deny", "deny")])
def test_in_plan_mode_an_allowed_mcp_tool_rests_on_its_server(sandbox, effect, decision):
    found = ask(sandbox.write(rules(**{effect: ["mcp__notes"]})), "mcp__notes__write", "--mode", "plan")
    assert found["decision"] == decision


def test_a_pattern_is_said_to_be_taken_as_one_call(sandbox):
    assert "not read as a pattern" in details(ask(sandbox, "Bash(git push:*)"), "note")[0]
    assert not details(ask(sandbox, "Bash(ls *)"), "note")


def test_managed_settings_decide_when_they_are_given(sandbox):
    sandbox.write({**rules(allow=["Bash(make)"]), "it/lock.json": settings(permissions={"deny": ["Bash(make)"]})})
    found = ask(sandbox, "Bash(make)", "--managed-settings", "it/lock.json")
    assert (found["decision"], found["rule"]["path"]) == ("deny", "it/lock.json")


def test_a_void_file_grants_nothing_and_is_named(sandbox):
    sandbox.write({SETTINGS: '{"permissions": {"allow": ["Bash(make *)"],}}'})
    found = ask(sandbox, "Bash(make a)")
    assert found["decision"] == "ask"
    assert details(found, "ignored")


def test_the_mode_is_the_flag_or_the_setting_or_default(sandbox):
    assert ask(sandbox, "Write(a.md)")["mode"] == "default"
    sandbox.write(rules(defaultMode="acceptEdits"))
    assert ask(sandbox, "Write(a.md)")["decision"] == "allow"
    assert ask(sandbox, "Write(a.md)", "--mode", "dontAsk")["decision"] == "deny"


def test_a_mode_that_the_settings_disable_is_not_entered(sandbox):
    found = ask(
        sandbox.write(rules(disableBypassPermissionsMode="disable")), "Bash(make)", "--mode", "bypassPermissions"
    )
    assert (found["decision"], found["mode"]) == ("ask", "default")


def test_the_release_decides_whether_a_project_may_choose_bypass(sandbox):
    sandbox.write(rules(defaultMode="bypassPermissions"))
    assert ask(sandbox, "Bash(make)")["decision"] == "ask"
    assert ask(sandbox, "Bash(make)", "--claude-version", "2.1.240")["decision"] == "allow"


def test_what_auto_mode_does_differently_is_said(sandbox):
    sandbox.write(rules(allow=["Bash(npm run *)", "Bash(make *)"]))
    assert details(ask(sandbox, "Bash(npm run a)"), "mode")
    assert not details(ask(sandbox, "Bash(make a)"), "mode")
    found = ask(sandbox, "Bash(npm run a)", "--mode", "auto")
    assert (found["decision"], found["rests_on"]) == ("unknown", ["auto-mode"])
    assert "sets it aside" in details(found, "near")[0]


@pytest.mark.parametrize(
    ("table", "call", "decision"),
    [
        ({"autoAllowBashIfSandboxed": True}, "Bash(make)", "allow"),
        ({"autoAllowBashIfSandboxed": True}, "Bash(touch .git/a)", "allow"),
        ({"autoAllowBashIfSandboxed": True}, "Bash(rm -rf .)", "ask"),
        ({"autoAllowBashIfSandboxed": True}, "Bash(git push)", "ask"),
        ({"autoAllowBashIfSandboxed": True}, "Bash(eval a)", "ask"),
        ({"autoAllowBashIfSandboxed": True, "excludedCommands": ["docker *"]}, "Bash(docker build .)", "ask"),
        ({"autoAllowBashIfSandboxed": False}, "Bash(make)", "ask"),
        ({}, "Bash(make)", "unknown"),
    ],
)
def test_the_sandbox(sandbox, table, call, decision):
    sandbox.write({SETTINGS: settings(sandbox={"enabled": True, **table}, permissions={"ask": ["Bash(git push)"]})})
    assert ask(sandbox, call)["decision"] == decision


def test_the_home_scope_takes_user(sandbox):
    sandbox.write({"~/.claude/settings.json": settings(permissions={"deny": ["Bash(make *)"]})})
    assert ask(sandbox, "Bash(make a)")["decision"] == "ask"
    assert ask(sandbox, "Bash(make a)", "--user")["rule"]["path"] == "~/.claude/settings.json"


GUARD = "jq -r .tool_input.command | grep -q 'make push' && exit 2; exit 0"
APPROVE = """echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'"""


@pytest.mark.parametrize(
    ("handler", "call", "decision", "rests_on"),
    [
        ({"command": GUARD}, "Bash(make test)", "allow", ["hook"]),
        ({"command": GUARD}, "Bash(make push)", "unknown", ["hook"]),
        ({"command": GUARD}, "Bash(cargo test)", "ask", ["hook"]),
        ({"command": APPROVE}, "Bash(cargo test)", "unknown", ["hook"]),
        ({"command": APPROVE}, "Bash(rm a)", "deny", []),
        ({"command": "exit 2"}, "Bash(make test)", "deny", ["hook"]),
        ({"command": "exit 2", "if": "Bash(git *)"}, "Bash(make test)", "allow", []),
        ({"command": "exit 2", "if": "Bash(git *)"}, "Bash(make test && git status)", "deny", ["hook"]),
        ({"command": "exit 2", "async": True}, "Bash(make test)", "allow", []),
        ({"command": "echo seen >&2"}, "Bash(make test)", "allow", []),
        ({"type": "prompt", "prompt": "Is it safe?"}, "Bash(make test)", "unknown", ["hook"]),
    ],
)
def test_what_rests_on_a_hook_is_said_to(sandbox, handler, call, decision, rests_on):
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", **handler}]}]}
    sandbox.write({SETTINGS: settings(hooks=hooks, permissions={"allow": ["Bash(make *)"], "deny": ["Bash(rm *)"]})})
    found = ask(sandbox, call)
    assert (found["decision"], found["rests_on"]) == (decision, rests_on)
    assert not details(ask(sandbox, "Read(a)"), "hook")


MEMORY = {
    "CLAUDE.md": "See @docs/style.md\n",
    "docs/style.md": "Be brief.\n",
    ".claude/rules/api.md": "---\npaths: api/**/*.ts\n---\nValidate.\n",
    ".claude/rules/web.md": "---\npaths: web/**\n---\nEscape.\n",
    "api/CLAUDE.md": "Version it.\n",
    "web/CLAUDE.md": "Bundle it.\n",
    "api/v1/users.ts": "",
}


def test_a_file_loads_the_memory_above_it_and_the_rules_that_match(sandbox):
    found = ask(sandbox.write(MEMORY), "api/v1/users.ts")
    assert [(load["when"], load["path"]) for load in found["loads"]] == [
        ("start", "CLAUDE.md"),
        ("start", "docs/style.md"),
        ("read", "api/CLAUDE.md"),
        ("read", ".claude/rules/api.md"),
    ]
    assert found["total_tokens"] == sum(load["tokens"] for load in found["loads"]) > 0
    assert details(found, "near") == ["This rule waits for a file that matches `web/**`."]


def test_memory_loads_from_ignored_folders_and_through_a_shared_import(sandbox):
    shared = "See @../docs/style.md\n"
    sandbox.write(
        {".gitignore": "web\n", "api/CLAUDE.md": shared, "web/CLAUDE.md": shared, "docs/style.md": "Brief.\n"}
    )
    assert [load["path"] for load in ask(sandbox, "web/a.ts")["loads"]] == ["web/CLAUDE.md", "docs/style.md"]


def test_a_file_that_may_not_be_read_loads_nothing_more(sandbox):
    found = ask(sandbox.write({**MEMORY, **rules(deny=["Read(api/**)"])}), "api/v1/users.ts")
    assert {load["when"] for load in found["loads"]} == {"start"}


def test_a_path_with_parentheses_is_a_file(sandbox):
    assert ask(sandbox, "app/(shop)/page.tsx")["kind"] == "file"


def test_a_skill_of_the_user_shadows_the_projects(sandbox):
    sandbox.write({f"{scope}.claude/skills/ship/SKILL.md": SKILL.format("") for scope in ("", "~/")})
    assert ask(sandbox, "skill:ship")["path"] == ".claude/skills/ship/SKILL.md"
    found = ask(sandbox, "skill:ship", "--user")
    assert found["path"] == "~/.claude/skills/ship/SKILL.md"
    assert [one["path"] for one in found["details"] if one["topic"] == "shadows"] == [".claude/skills/ship/SKILL.md"]


SERVERS = json.dumps({"mcpServers": {"notes": {"command": "notes"}, "web": {"url": "https://example.com"}}})


@pytest.mark.parametrize(
    ("files", "question", "takes_effect", "said"),
    [
        ({".claude/skills/ship.md": SKILL.format("")}, "skill:ship", False, "ship/SKILL.md"),
        ({".claude/commands/ship.md": SKILL.format("")}, "skill:shop", False, "Did you mean `ship`?"),
        ({".claude/commands/a.md": SKILL.format("disable-model-invocation: true\n")}, "skill:a", True, "not shown"),
        ({"skills/ship/SKILL.md": SKILL.format("")}, "skill:ship", False, "outside `.claude/skills`"),
        (
            {".claude/skills/ship/SKILL.md": SKILL.format(""), SETTINGS: settings(skillOverrides={"ship": "off"})},
            "skill:ship", False, "skillOverrides",
        ),
        ({".claude/agents/a.md": AGENT.format("critic")}, "agent:critic", True, "hand work"),
        ({".claude/agents/a.md": AGENT.format("critic")}, "agent:a", False, "under the name `critic`"),
        ({".claude/agents/critic.md": "Review.\n"}, "agent:critic", False, "no frontmatter"),
        (rules(deny=["Agent(Plan)"]), "agent:Plan", False, "deny rule"),
        ({".mcp.json": SERVERS}, "server:notes", True, "approved"),
        ({".mcp.json": SERVERS}, "server:web", False, "malformed"),
        ({".mcp.json": SERVERS, SETTINGS: settings(disabledMcpjsonServers=["notes"])}, "server:notes", False, "off"),
        ({".mcp.json": SERVERS, SETTINGS: settings(allowedMcpServers=["notes"])}, "server:notes", False, "leaves it"),
        ({SETTINGS: SERVERS}, "server:notes", False, "settings file"),
        (
            {SETTINGS: settings(model="opus"), ".claude/settings.local.json": settings(model="sonnet")},
            "setting:model", True, '`"sonnet"`, from the local',
        ),
        ({SETTINGS: settings(model="opus", verbose="yes")}, "setting:model", False, "whole file"),
        ({SETTINGS: settings(model="opus", env={"ANTHROPIC_MODEL": "sonnet"})}, "setting:model", False, "beats it"),
        (rules(defaultMode="auto"), "setting:permissions.defaultMode", False, "ignored in a project"),
        ({}, "setting:permissions.defaultmode", False, "Did you mean `permissions.defaultMode`?"),
    ],
)  # fmt: skip
def test_whether_a_named_thing_takes_effect(sandbox, files, question, takes_effect, said):
    found = ask(sandbox.write(files), question)
    assert found["takes_effect"] is takes_effect
    assert said in found["reason"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("Bash(git push", "does not end with `)`"),
        ("Bash()", "needs its command"),
        ("bash(ls)", "Did you mean `Bash`?"),
        ("Frobnicate(a)", "no tool called"),
        ("WebFetch(https://)", "names no host"),
        ("mcp__notes", "mcp__SERVER__TOOL"),
        ("skill:", "needs a name"),
        ("skil:ship", "Did you mean `skill`?"),
        ("git push", "`Bash(git push)`"),
        ("https://example.com", "WebFetch"),
        (" ", "empty"),
    ],
)
def test_a_malformed_question_exits_with_2(sandbox, question, cause):
    result = sandbox.cli("why", "Bash(ls)", question)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("format_name", ["text", "json"])
def test_secrets_are_masked(sandbox, format_name):
    command = f"curl -H 'Authorization: Bearer {TOKEN}' a"
    hooks = {"PreToolUse": [{"hooks": [{"type": "command", "command": command}]}]}
    table = settings(permissions={"allow": [f"Bash({command})"]}, env={"DB_PASSWORD": "hunter2hunter2"}, hooks=hooks)
    questions = [f"Bash({command})", f"Bash({command} b)", "setting:env", "setting:env.DB_PASSWORD", "setting:hooks"]
    output = sandbox.write({SETTINGS: table}).cli("why", "--format", format_name, *questions).stdout
    assert "Bearer" in output and "DB_PASSWORD" in output
    assert TOKEN[8:] not in output and "hunter2" not in output


@pytest.mark.parametrize("question", ["Bash(curl x)", "setting:permissions.deny"])
def test_a_subfolder_is_told_of_the_settings_that_it_misses(sandbox, question):
    target = sandbox.write({**rules(deny=["Bash(curl *)"]), "sub/a.py": ""}).target()
    lines = answer(Session(target.workspace, f"{target.workspace.root}/sub"), question).lines
    assert [line.text for line in lines if line.topic == "ignored"] == [
        "Started in `sub`, Claude Code does not read this file."
    ]
    assert details(ask(sandbox, question), "ignored") == []


def test_it_says_when_a_personal_file_decides(sandbox):
    mine = {".claude/settings.local.json": settings(permissions={"allow": ["Bash(mine *)"]})}
    sandbox.commit(rules(allow=["Bash(ours *)"])).write(mine)
    assert "This file is personal" in details(ask(sandbox, "Bash(mine a)"), "note")[0]
    assert details(ask(sandbox, "Bash(ours a)"), "note") == []


def test_a_server_that_cannot_start_does_not_load(sandbox):
    servers = {name: {"command": "node", "args": [f"{name}.js"]} for name in ("gone", "here")}
    sandbox.commit({".mcp.json": settings(mcpServers=servers), "here.js": ""})
    assert [ask(sandbox, f"server:{name}")["takes_effect"] for name in servers] == [False, True]


def test_a_command_without_quotes_is_not_taken_for_files(sandbox):
    result = sandbox.cli("why", "git", "push")
    assert result.exit_code == 2 and "`Bash(git push)`" in result.stderr
