"""Where a hook is declared, how often its script is used, and what cannot be known."""

import json
import subprocess
import sys

import pytest
from checks.hook_scripts.samples import RULES, hook
from checks.hooks.tables import PLUGIN, PLUGIN_HOOKS, SETTINGS, SKILL, command, one_hook, skill, table

from cclint.cost.startup import Kind, startup
from cclint.cost.tokens import count_tokens

GUARD = 'if jq -r .tool_input.command | grep -q deploy; then\n  echo "Blocked."\n  exit 1\nfi\n'
CONTEXT = '{"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "Staging is frozen."}}'


def test_script_of_a_plugin(sandbox):
    hooks = one_hook('bash "${CLAUDE_PLUGIN_ROOT}/guard.sh"', matcher="Bash")
    (finding,) = sandbox.write({**PLUGIN, PLUGIN_HOOKS: hooks, "kit/guard.sh": GUARD}).lint(*RULES)
    assert (finding.rule, finding.span.text, finding.span.position.line) == ("hook-guard-exit-code", "1", 3)
    assert [related.span.text for related in finding.related] == ['"PreToolUse"']


def test_script_started_without_a_shell(sandbox):
    handler = command("bash", args=["${CLAUDE_PROJECT_DIR}/guard.sh"])
    assert sandbox.write({SETTINGS: one_hook(handler), "guard.sh": GUARD}).found(*RULES) == [("error", "1")]


@pytest.mark.parametrize("written", ["{}", '"{}"', "'{}'", "|\n            {}"])
def test_command_in_frontmatter_is_fixed_in_its_own_quotes(written, sandbox):
    def declared(code):
        line = written.format(f"if grep -q deploy; then echo Blocked. >&2; exit {code}; fi")
        return skill(f"  PreToolUse:\n    - hooks:\n        - type: command\n          command: {line}\n")

    sandbox.write({SKILL: declared(1)}).fix(*RULES)
    assert sandbox.read(SKILL) == declared(2)


def test_sourced_library_is_followed(sandbox):
    main = '. "$(dirname "$0")/lib.sh"\njq -r .tool_input.command | grep -q deploy && refuse "No deploys."\nexit 0\n'
    files = {**hook(main), ".claude/hooks/lib.sh": 'refuse() { echo "$1"; exit 2; }\n'}
    assert sandbox.write(files).found(*RULES) == [("error", 'echo "$1"')]


@pytest.mark.parametrize(
    ("script", "levels"),
    [
        (GUARD, ["error"]),
        (f'eval "$SETUP"\n{GUARD}', ["warning"]),
        (f'{GUARD}. "$HOME/more-checks.sh"\n', ["warning"]),  # which may block in its own way
        ("""echo '{"decision": "deny"}'\n""", ["error"]),
        ("""python3 broken.py\necho '{"decision": "deny"}'\n""", ["warning"]),
    ],
    ids=range(5),
)
def test_what_is_not_exactly_known_is_neither_proven_nor_fixed(script, levels, sandbox):
    findings = sandbox.write({**hook(script), "broken.py": "def (\n"}).lint(*RULES)
    assert [finding.level for finding in findings] == levels
    assert [bool(finding.fix and finding.fix()) for finding in findings] == [levels == ["error"]]


def test_status_line_may_read_the_prompt_cache(sandbox):
    line = command('[ "$(jq .prompt_cache.requests)" = 0 ] && echo cold')
    assert sandbox.write({SETTINGS: json.dumps({"statusLine": line})}).lint(*RULES) == []


def test_status_line_is_read_too(sandbox):
    sandbox.write({SETTINGS: json.dumps({"statusLine": command("jq -r .tool_name")})})
    assert [finding.rule for finding in sandbox.lint(*RULES)] == ["hook-input-field-absent"]


@pytest.mark.parametrize(("events", "count"), [(["SessionStart", "UserPromptSubmit"], 0), (["UserPromptSubmit"], 1)])
def test_line_that_is_right_for_one_hook_is_not_blamed(events, count, sandbox):
    groups = [{"hooks": [command('bash "$CLAUDE_PROJECT_DIR/context.sh"')]}]
    sandbox.write({SETTINGS: table(dict.fromkeys(events, groups)), "context.sh": f"echo '{CONTEXT}'\n"})
    assert len(sandbox.lint(*RULES)) == count


def test_script_of_two_hooks_is_reported_once(sandbox):
    groups = [{"matcher": tool, "hooks": [command('bash "$CLAUDE_PROJECT_DIR/guard.sh"')]} for tool in ("Bash", "*")]
    assert len(sandbox.write({SETTINGS: table({"PreToolUse": groups}), "guard.sh": GUARD}).lint(*RULES)) == 1


def test_json_file_as_context_is_lost(sandbox):
    sandbox.write({**hook("cat facts.json", "SessionStart", "inline"), "facts.json": '{"team": "billing"}\n'})
    assert sandbox.found(*RULES) == [("error", "cat facts.json")]


@pytest.mark.parametrize(("length", "measures"), [(10_000, []), (10_001, [10_001])])
def test_cap_on_context(length, measures, sandbox):
    sandbox.write({**hook("cat notes.md", "SessionStart", "inline"), "notes.md": "x" * length + "\n"})
    assert [finding.measure for finding in sandbox.lint("hook-output-over-cap")] == measures


@pytest.mark.parametrize(
    ("line", "same_as", "measured"),
    [
        (f"echo '{CONTEXT}'", "Staging is frozen.", True),
        ("cat notes.md", "Staging is frozen.", True),
        ("cat notes.md; git status", "Staging is frozen.", False),
        ("[ -f x ] && cat notes.md", "", False),
        ("cat notes.md >&2", "", True),
    ],
)
def test_context_counts_what_a_hook_surely_prints(line, same_as, measured, sandbox):
    sandbox.write({**hook(line, "SessionStart", "inline"), "notes.md": "Staging is frozen.\n"})
    (item,) = startup(sandbox.target().project.sessions[0]).of(Kind.HOOK)
    assert (item.tokens, item.measured) == (count_tokens(same_as), measured)


def test_model_is_not_loaded_without_hooks(sandbox):
    sandbox.write({SETTINGS: '{"model": "sonnet"}', "CLAUDE.md": "Use tabs.\n"})
    traced = subprocess.run([sys.executable, "-v", "-m", "cclint"], capture_output=True, text=True, cwd=sandbox.root)
    assert "cclint.checks.rule" in traced.stderr
    assert "cclint.scripts" not in traced.stderr


def test_the_scripts_of_a_file_that_is_dropped_whole_get_no_findings(sandbox):
    files = hook("jq -r .command | grep -q deploy && exit 2")
    assert [finding.rule for finding in sandbox.write(files).lint(*RULES)] == ["hook-input-field-absent"]
    files[SETTINGS] = files[SETTINGS].replace("{", '{"cleanupPeriodDays": "14",', 1)
    assert not sandbox.write(files).lint(*RULES)


def test_a_matcher_is_not_too_narrow_if_another_hook_runs_the_script_for_the_rest(sandbox):
    files = hook('case "$(jq -r .tool_name)" in Bash | Read) echo No >&2; exit 2 ;; esac')
    assert [finding.span.text for finding in sandbox.write(files).lint(*RULES)] == ['"Bash"']
    settings = json.loads(files[SETTINGS])
    groups = settings["hooks"]["PreToolUse"]
    groups.append({**groups[0], "matcher": "Read"})
    assert not sandbox.write({SETTINGS: json.dumps(settings)}).lint(*RULES)


WRAP = """'{hookSpecificOutput: {hookEventName: "SessionStart", additionalContext: %s}}'"""


@pytest.mark.parametrize(
    ("line", "is_over"),
    [
        ("cat < rules.md", True),
        (f"jq -Rs {WRAP % '.'} < rules.md", True),
        (f"cat rules.md | jq -R -s {WRAP % '.'}", True),
        (f"jq -Rs {WRAP % '.[:500]'} < rules.md", False),
        ("head -n 5 < rules.md", False),
        ('read -r title < rules.md; echo "$title"', False),
        ('IFS= read -r title < rules.md; echo "$title"', False),
    ],
)
def test_file_that_comes_on_standard_input(sandbox, line, is_over):
    sandbox.write({**hook(line, "SessionStart", "inline"), "rules.md": "Keep each change small.\n" * 500})
    assert len(sandbox.lint("hook-output-over-cap")) == is_over
