"""What no fix may do, tried with a rule that does it on purpose."""

import json
import os

import pytest

from cclint.engine.fixing import does_harm, plan_fixes
from cclint.engine.run import lint
from cclint.finding import Create, Edit, MakeExecutable, Move
from support import needs_exact_case, needs_posix

SETTINGS, SKILL, AGENT = ".claude/settings.json", ".claude/skills/a/SKILL.md", ".claude/agents/a.md"
MADE = None  # in place of a reason: the fix is not withheld


@pytest.fixture
def reason(sandbox, add_rule):
    """Why the engine withholds a fix that replaces `pattern`, or None if it makes it."""

    def reason(files, pattern, rewrite, safe=False, **options):
        add_rule("x-fix", pattern, rewrite if callable(rewrite) else lambda span: rewrite, safe=safe)
        plan = plan_fixes(lint(sandbox.write(files).target("x-fix", **options)), unsafe=not safe)
        assert not plan.crashes and bool(plan.contents) != bool(plan.withheld)
        return plan.withheld[0].reason if plan.withheld else MADE

    return reason


def rules(**lists):
    return {SETTINGS: json.dumps({"permissions": lists})}


def hook(command, event="PreToolUse", matcher="Bash"):
    return {
        SETTINGS: json.dumps(
            {"hooks": {event: [{"matcher": matcher, "hooks": [{"type": "command", "command": command}]}]}}
        )
    }


def guard(script):
    text = f"#!/bin/bash\ncmd=$(jq -r .tool_input.command)\n{script}\n"
    return {**hook('"$CLAUDE_PROJECT_DIR"/g.sh'), "g.sh": {"text": text, "executable": True}}


def agent(fields):
    return {AGENT: f"---\nname: a\ndescription: Reviews.\n{fields}\n---\nReview.\n"}


def skill(fields, body="Go."):
    return {SKILL: f"---\ndescription: Helps.\n{fields}\n---\n{body}\n"}


@pytest.mark.parametrize(
    ("files", "pattern", "text", "expected"),
    [
        (
            rules(allow=["Bash(curl * | jq *)"]),
            r" \| jq \*",
            "",
            'it would allow `"Bash(curl *)"`, which the file does not list',
        ),
        (
            rules(allow=["Bash(make test)"]),
            r"test\)",
            "test:*)",
            'it would allow `"Bash(make test:*)"`, which the file does not list',
        ),
        (rules(allow=["shell", "Bash(ls)"]), "shell", "Bash", 'it would allow `"Bash"`, which the file does not list'),
        (agent("tools: Read, MultiEdit"), "MultiEdit", "Write", "it would allow `Write`, which the file does not list"),
        (skill("allowed-tools: shell"), "shell", "Bash", "it would allow `Bash`, which the file does not list"),
        (rules(allow=["bash(make test)"]), "bash", "Bash", MADE),
        (rules(allow=["Bash(git:*)"]), "git:", "git log:", MADE),
        (rules(deny=["Bash(rm:*)"]), "rm:", "rm -rf:", 'it would weaken the rule `"Bash(rm:*)"`'),
        (rules(deny=["Read(.env)"]), "deny", "ask", 'it would weaken the rule `"Read(.env)"`'),
        (rules(deny=["mcp__caf___drop"]), "caf_", "café", 'it would weaken the rule `"mcp__caf___drop"`'),
        (agent("disallowedTools: Write"), "Write", "Edit", "it would weaken the rule `Write`"),
        (rules(deny=["Read(/etc/**)"]), "(?<!/)/etc", "//etc", MADE),
        (
            rules(deny=["Read(/etc/**)"]) | {"etc/key": ""},
            "(?<!/)/etc",
            "//etc",
            'it would weaken the rule `"Read(/etc/**)"`',
        ),
        (rules(deny=["Bash(chown:-R:*)"]), ":-R", " -R", MADE),
        (rules(ask=["Read(.env)"]), "ask", "deny", MADE),
        (rules(deny=["Write(.env)"]), "Write", "Edit", MADE),
        (agent("tools: Read"), "tools: Read", "", "the agent would lose its list of tools"),
        (skill("user-invocable: false"), "false", "true", "the skill would lose `user-invocable: false`"),
    ],
)
def test_what_is_granted_and_denied(reason, files, pattern, text, expected):
    assert reason(files, pattern, text) == expected


@pytest.mark.parametrize(
    ("files", "pattern", "text", "what"),
    [
        (rules(allow=["bash(make test)"]), "bash", "Bash", 'allow `"Bash(make test)"`'),
        (skill("allowed_tools: Bash"), "_", "-", "allow `Bash`"),
        (agent("tools: Read, write"), "write", "Write", "allow `Write`"),
        (agent("tools: Read\nMemory: project"), "Memory", "memory", "put `memory` in force"),
        (agent("Skills: [a]") | skill(""), "Skills", "skills", "put `skills` in force"),
        ({SETTINGS: '{"enableAllProjectMcpServers": true,}'}, ",", "", "put `enableAllProjectMcpServers` in force"),
        (hook("make", matcher="bash"), "bash", "Bash", "start or change a hook"),
        ({".mcp.json": '{"mcpServers": {"a": {"command": "x"},}}'}, ",", "", "start or change a server"),
        (skill("allowed-tools: Bash", "! `pwd`"), "! ", "!", "start or change a command"),
        (guard("echo Checked"), "Checked", "Seen", "change a script"),
    ],
)
@pytest.mark.parametrize("safe", [True, False])
def test_only_an_unsafe_fix_grants_starts_or_edits_a_script(reason, files, pattern, text, what, safe):
    assert reason(files, pattern, text, safe) == (f"it would {what}, which takes `--unsafe-fixes`" if safe else MADE)


@pytest.mark.parametrize(("name", "is_made"), [(".claude/hooks.json", True), ("settings.example.json", False)])
def test_a_sample_is_not_made_live(sandbox, reason, name, is_made):
    def move(span):
        return [Edit(span, "two"), Move(sandbox.path(name).as_posix(), sandbox.path(SETTINGS).as_posix())]

    found = reason({"CLAUDE.md": "one\n", name: hook("deploy")[SETTINGS]}, "one", move)
    assert found == (MADE if is_made else "settings.example.json looks like a sample")


def test_a_script_that_nobody_registered_is_not_started(reason):
    found = reason({SETTINGS: "{}"}, r"^\{\}$", hook("./deploy.sh")[SETTINGS])
    assert found == "it would start a hook that no configuration file declares"


DENY = """echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'"""
CAPTURED = """problems() { if [[ $cmd == *rm* ]]; then echo "No rm"; fi; }
if [ -n "$(problems)" ]; then problems; exit 2; fi"""


@pytest.mark.parametrize(
    ("files", "pattern", "text"),
    [
        (guard("[[ $cmd == *rm* ]] && exit 2; exit 0"), "exit 2", "exit 0"),
        (guard(CAPTURED), '"No rm";', '"No rm" >&2;'),
        (
            guard(f"if [[ $cmd == *rm* ]]; then echo Careful >&2; {DENY}; fi"),
            "Careful >&2",
            """'{"systemMessage": "Careful"}'""",
        ),
        (hook("exit 2", matcher="Bash|Edit"), r"\|Edit", ""),
        (hook("exit 2"), '(?<=exit 2")}', ', "async": true}'),
        (hook("exit 2"), '(?<=exit 2")}', ', "if": "Bash(git *)"}'),
        (hook("exit 2"), "PreToolUse", "PostToolUse"),
    ],
)
def test_a_guard_is_not_weakened(reason, files, pattern, text):
    assert reason(files, pattern, text) == "a PreToolUse hook would block less than it does"


@needs_exact_case
def test_a_hook_that_did_not_find_its_script_was_no_guard(reason):
    assert reason({**hook("bash Log.sh"), "log.sh": "exit 0\n"}, "Log.sh", "log.sh") is MADE


@pytest.mark.parametrize("source", ['echo "$cmd"', "git branch"])
def test_a_search_that_ends_a_guard_by_accident_is_no_way_to_block(reason, source):
    script = f'set -e\nticket=$({source} | grep OPS)\n[ -z "$ticket" ] && exit 2\nexec check-policy'
    assert reason(guard(script), r"(?<=OPS\))\n", " || true\n") is MADE


def test_a_search_does_not_hide_the_program_that_decides(reason):
    script = 'set -e\nticket=$(echo "$cmd" | grep OPS)\ncheck-policy "$ticket" > /dev/null'
    assert reason(guard(script), "null\n", "null || true\n").endswith("would block less than it does")


def test_a_guard_may_be_strengthened(reason):
    assert reason(guard("[[ $cmd == *rm* ]] && exit 1; exit 0"), "exit 1", "exit 2") is MADE


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ({"README.md": "The old way is gone.\n"}, MADE),
        ({"README.md": "See [it](tools/old/a.md).\n"}, "`tools/old/a.md` in README.md would lead nowhere"),
        ({"tools/Makefile": "\tcat old/a.md\n"}, "`old/a.md` in tools/Makefile would lead nowhere"),
        ({"run.sh": 'cat "$ROOT"/tools/old/a.md\n'}, "`tools/old/a.md` in run.sh would lead nowhere"),
        ({"tools/old/a.md": "See ../b.md.\n", "tools/b.md": ""}, "`../b.md` in tools/old/a.md would lead nowhere"),
        ({"short": {"link": "tools/old"}}, "the link in short would lead nowhere"),
    ],
)
def test_a_move_leaves_no_reference_dead(sandbox, reason, other, expected):
    def move(span):
        return [Edit(span, "two"), Move(sandbox.path("tools/old").as_posix(), sandbox.path("new/place").as_posix())]

    assert reason({"CLAUDE.md": "one\n", "tools/old/a.md": "", **other}, "one", move) == expected


@needs_posix
@pytest.mark.parametrize(
    ("origin", "mode", "destination", "expected"),
    [
        ("CLAUDE.md", 0o644, "docs/a.md", MADE),
        ("CLAUDE.local.md", 0o644, "private/a.md", MADE),
        ("CLAUDE.local.md", 0o644, "docs/a.md", "text of CLAUDE.local.md would go where others can read it"),
        ("CLAUDE.md", 0o600, "docs/a.md", "text of CLAUDE.md would go where others can read it"),
        ("CLAUDE.md", 0o644, "private/a.md", "text of CLAUDE.md would move to a git-ignored file"),
    ],
)
def test_moved_text_keeps_its_readers(sandbox, reason, origin, mode, destination, expected):
    def move(span):
        return [Edit(span, ""), Create(sandbox.path(destination).as_posix(), span.text)]

    sandbox.write({origin: "My salary is low.\n", ".gitignore": "private/\n"}).path(origin).chmod(mode)
    assert reason({}, "My salary", move) == expected


@pytest.mark.parametrize(
    ("text", "others", "expected"),
    [
        ("<!-- Generated by a tool. Do not edit. -->\n", {}, "sub/CLAUDE.md is generated, so fix what it is made from"),
        ("This file is auto-generated.\n", {}, "sub/CLAUDE.md is generated, so fix what it is made from"),
        (
            "",
            {".gitattributes": "*.md linguist-generated\n"},
            "sub/CLAUDE.md is generated, so fix what it is made from",
        ),
        ("<!-- tool:start -->\n", {}, "that part of sub/CLAUDE.md is generated"),
        ("", {".gitmodules": '[submodule "s"]\n\tpath = sub\n'}, "sub/CLAUDE.md belongs to another repository"),
        ("Do not edit files that are generated by protoc.\n", {}, MADE),
    ],
)
def test_files_that_others_write_are_left_alone(reason, text, others, expected):
    assert reason({"sub/CLAUDE.md": f"{text}seven\n<!-- tool:end -->\n", **others}, "seven", "7") == expected


def test_a_skill_that_an_installer_pins_is_left_alone(reason):
    files = {**skill("", "seven"), "skills-lock.json": '{"version": 1, "skills": {"a": {"source": "o/r"}}}'}
    assert reason(files, "seven", "7") == f"{SKILL} is an installed copy, which skills-lock.json pins"


@needs_posix
def test_a_hard_link_is_not_split_and_the_run_says_why(sandbox, add_rule):
    add_rule("x-fix", "seven", lambda span: "7")
    os.link(sandbox.write({"AGENTS.md": "seven\n"}).path("AGENTS.md"), sandbox.path("CLAUDE.md"))
    result = sandbox.cli("--fix")
    assert sandbox.path("CLAUDE.md").samefile(sandbox.path("AGENTS.md")) and sandbox.read("CLAUDE.md") == "seven\n"
    assert "x-fix in CLAUDE.md is withheld: CLAUDE.md is a hard link" in result.stderr


def test_claude_codes_own_state_is_never_written(reason):
    state = {"~/.claude.json": '{"mcpServers": {"a": {"command": "seven"}}}'}
    assert reason(state, "seven", "7", user=True) == "~/.claude.json is rewritten by a running Claude Code"


@needs_posix
def test_a_safe_fix_makes_no_script_executable(sandbox, reason):
    def allow_to_run(span):
        return [Edit(span, "two"), MakeExecutable(sandbox.path("run").as_posix())]

    found = reason({"CLAUDE.md": "one\n", "run": "true\n"}, "one", allow_to_run, safe=True)
    assert found == "it would change a script, which takes `--unsafe-fixes`"


@pytest.mark.parametrize(("text", "is_harmful"), [("r", False), ("rm -rf", True)])
def test_an_editors_single_fix_is_held_to_the_same(sandbox, add_rule, text, is_harmful):
    add_rule("x-fix", r"rm(?=\*)", lambda span: text)
    outcome = lint(sandbox.write(rules(deny=["Bash(rm*)"])).target("x-fix"))
    (finding,) = outcome.findings
    assert does_harm(outcome, finding, finding.fix()) == is_harmful
