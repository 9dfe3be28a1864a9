"""What is fixed in a hook's script, and what is left to its author."""

import json

import pytest
from checks.hook_scripts.samples import RULES, SETTINGS, hook, samples

FAULTY = {sample.name: sample for sample in samples("faulty.txt")}
# By sample, the text before and after. No other sample has a fix.
FIXED = {
    "bare-except": ("except:", "except Exception:"),
    "reason-printed": ('CI.")  # why', 'CI.", file=sys.stderr)  # why'),
    "reasons-in-a-loop": ('CI.")', 'CI.", file=sys.stderr)'),
    "reason-logged": ("console.log", "console.error"),
    "findings-on-stdout": ('$out"', '$out" >&2'),
    "reason-in-a-file-called-2": (">2", ">&2"),
    "refusal-that-names-an-override": ("exit 1", "exit 2"),
    "wrong-form-beside-the-right-one": ('"deny"', '"block"'),
    "decision-deny": ('"deny"', '"block"'),
    "permission-block": ("'block'", "'deny'"),
    "tool-in-lower-case": ('"bash"', '"Bash"'),
    "jq-without-raw": ("jq .", "jq -r ."),
    "cat-dev-stdin": ("cat /dev/stdin", "cat"),
    "node-dev-stdin": ("'/dev/stdin'", "0"),
    "python-dev-stdin": ('"/dev/stdin"', "0"),
    "echo-to-dev-stderr": ("> /dev/stderr", ">&2"),
    "json-constant-in-python": ("true", "True"),
    "status-search-ends-it": ("'^ M')", "'^ M') || true"),
    "module-missing-on-windows": ("import sys\n", "import sys\nimport os\n"),
}
IF_DEPLOY = "if jq -r .tool_input.command | grep -q deploy; then"
PYTHON_IF_DEPLOY = 'import json, sys\nif "deploy" in json.load(sys.stdin)["tool_input"]["command"]:\n'


def script_of(files):
    (name,) = files.keys() - {SETTINGS}
    return name


def unfixed(sandbox, files):
    """The findings, of which none may have a fix."""
    findings = sandbox.write(files).lint(*RULES)
    assert [finding.rule for finding in findings if finding.fix and finding.fix()] == []
    return findings


@pytest.mark.parametrize("name", FIXED)
@pytest.mark.parametrize("on_windows", [False, True])
def test_fix(name, on_windows, sandbox):
    files = FAULTY[name].files
    path = script_of(files)
    expected = files[path]["text"].replace(*FIXED[name])
    if on_windows and not path.endswith(".sh"):
        files = {**files, path: {**files[path], "newline": "\r\n", "encoding": "utf-8-sig"}}
        expected = "\ufeff" + expected.replace("\n", "\r\n")
    assert [fix.safe for fix in sandbox.write(files).fix(*RULES)] == [False]
    assert sandbox.read(path) == expected
    assert sandbox.lint(*RULES) == []


@pytest.mark.parametrize("name", sorted(FAULTY.keys() - FIXED.keys()))
def test_no_fix_where_the_author_has_to_choose(name, sandbox):
    assert unfixed(sandbox, FAULTY[name].files)


@pytest.mark.parametrize(
    ("on", "how", "script", "old", "new"),
    [
        ("PreToolUse", "py", f'{PYTHON_IF_DEPLOY}    print("Blocked.", file=sys.stderr); sys.exit(1)\n', "(1)", "(2)"),
        ("PreToolUse", "sh", f'no() {{ echo "$1"; exit 2; }}\n{IF_DEPLOY} no "Not now."; fi\n', '"$1"', '"$1" >&2'),
        (
            "SessionStart",
            "sh",
            "jq -n '{\n  hookSpecificOutput: {\n    additionalContext: \"Frozen.\"\n  }\n}'\n",
            "    add",
            '    hookEventName: "SessionStart",\n    add',
        ),
        (
            "SessionStart",
            "js",
            "console.log(JSON.stringify({ hookSpecificOutput: { additionalContext: 'Frozen.' } }));\n",
            "additionalContext",
            "hookEventName: 'SessionStart', additionalContext",
        ),
        (
            "SessionStart",
            "sh",
            'echo "{\\"hookSpecificOutput\\":{\\"additionalContext\\":\\"$USER\\"}}"\n',
            "additionalContext",
            'hookEventName\\":\\"SessionStart\\",\\"additionalContext',
        ),
    ],
    ids=range(5),
)
def test_fix_keeps_the_notation(on, how, script, old, new, sandbox):
    files = hook(script, on, how)
    sandbox.write(files).fix(*RULES)
    assert sandbox.read(script_of(files)) == script.replace(old, new)


def test_python_keeps_its_layout_and_gets_its_import(sandbox):
    script = '"""Guard."""\nimport json\n\nif  json.load( open(0) ):  # any\n\tprint( "Non, jamais ✋" )\n\texit(2)\n'
    sandbox.write(hook(script, how="py")).fix(*RULES)
    fixed = script.replace("json\n\n", "json\nimport sys\n\n").replace('✋" )', '✋", file=sys.stderr )')
    assert sandbox.read(".claude/hooks/hook.py") == fixed


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_import_is_added_once_and_below_the_first_line(newline, sandbox):
    script = '#!/usr/bin/env python3\nif open("a").read():\n    print(\n        "No.",\n    )\n    exit(2)\n'
    script += 'if open("b").read():\n    print("Never.")\n    exit(2)\n'
    sandbox.write(hook(script, how="py", newline=newline)).fix(*RULES)
    fixed = script.replace("3\n", "3\nimport sys\n").replace('No.",', 'No.", file=sys.stderr,')
    fixed = fixed.replace('Never."', 'Never.", file=sys.stderr')
    assert sandbox.read(".claude/hooks/hook.py") == fixed.replace("\n", newline)


def test_import_comes_before_its_use_in_a_command(sandbox):
    line = """python3 -c "import json; json.load(sys.stdin)['$KEY']" """
    sandbox.write(hook(line, how="inline")).fix(*RULES)
    assert sandbox.read(SETTINGS) == hook(line.replace("import", "import sys; import"), how="inline")[SETTINGS]


@pytest.mark.parametrize(
    "script",
    [
        'c=$(jq -r .tool_input.command)\nfaults() { if [[ $c == *deploy* ]]; then echo "No deploys."; fi; }\n'
        'if [ -n "$(faults)" ]; then faults; exit 2; fi\n',
        'no() { echo "No deploys."; exit 2; }\nwhy=$(no)\n' + f"{IF_DEPLOY} no; fi\n",
        f'say() {{ echo "$1"; }}\nsay "Checking."\n{IF_DEPLOY} say "No deploys."; exit 2; fi\n',
    ],
    ids=["tested", "captured", "shared"],
)
def test_output_with_another_use_stays_where_it_is(script, sandbox):
    assert [finding.rule for finding in unfixed(sandbox, hook(script))] == ["hook-reason-lost"]


def test_library_that_another_hook_uses_is_not_edited(sandbox):
    def handlers(line):
        return [{"hooks": [{"type": "command", "command": f'. "$CLAUDE_PROJECT_DIR/lib.sh"; {line}'}]}]

    table = {"PreToolUse": handlers(f'{IF_DEPLOY} tell "No deploys."; fi'), "SessionStart": handlers("x=$(tell Hi)")}
    files = {SETTINGS: json.dumps({"hooks": table}), "lib.sh": 'tell() { echo "$1"; exit 2; }\n'}
    assert [finding.rule for finding in unfixed(sandbox, files)] == ["hook-reason-lost"]


def test_exit_that_serves_errors_too_keeps_its_code(sandbox):
    script = f'die() {{ echo "$1" >&2; exit 1; }}\nwhich jq || die "jq is required"\n{IF_DEPLOY} die "Blocked."; fi\n'
    assert [finding.rule for finding in unfixed(sandbox, hook(script))] == ["hook-guard-exit-code"]


@pytest.mark.parametrize(("fields", "count"), [(".tool_result // .tool_output", 1), (".file_path,\n.tool", 2)])
def test_one_finding_for_each_field_that_is_meant(fields, count, sandbox):
    assert len(unfixed(sandbox, hook(f"jq -r '{fields}' >> log\n", "PostToolUse Write"))) == count


def test_help_says_that_a_field_has_no_fields(sandbox):
    (finding,) = unfixed(sandbox, hook("jq -r .tool_response.error >> log\n", "PostToolUseFailure"))
    assert finding.help == "Read `error`. It is plain text, with no fields inside it."


@pytest.mark.parametrize(
    "script",
    [
        """echo '{"feedback": "Run the tests."}'""",
        """echo '{"additionalContext": "Run the tests."}'""",
        """echo '{"hookSpecificOutput": {"additionalContext": "Run the tests."}}'""",
        """echo '{"decision": "deny", "reason": "Run the tests."}'""",
        'echo "Claude: run the tests."',
        '[ -f done ] || { echo "Blocked: run the tests." >&2; exit 1; }',
    ],
)
def test_stop_hook_is_not_made_to_loop(script, sandbox):
    findings = [one for one in unfixed(sandbox, hook(script, "Stop")) if one.rule != "hook-stop-loop"]
    assert ["stop_hook_active" in finding.help for finding in findings] == [True]


@pytest.mark.parametrize(
    "answer",
    [
        '{"decision": "allow"}',
        '{"permissionDecision": "allow"}',
        '{"hookSpecificOutput": {"permissionDecision": "allow"}}',
    ],
)
def test_no_fix_skips_the_permission_prompt(answer, sandbox):
    assert len(unfixed(sandbox, hook(f"echo '{answer}'"))) == 1
