"""Commands and scripts that cannot start."""

import json

import pytest
from checks.hooks.tables import (
    PLUGIN,
    PLUGIN_HOOKS,
    SETTINGS,
    SKILL,
    command,
    executable,
    first_handler,
    one_hook,
    skill,
    table,
)

from support import needs_exact_case, needs_posix

pytestmark = needs_posix

SCRIPT = ".claude/hooks/log.sh"
GOOD = f'"$CLAUDE_PROJECT_DIR"/{SCRIPT}'
FILES = {SCRIPT: executable("#!/bin/sh\ndate\n")}
PYTHON = "import sys\n\nsys.stdin.read()\n"


def verdicts(sandbox, *rules, **options):
    return [(finding.rule, finding.level) for finding in sandbox.lint(*rules or ["hook-*"], **options)]


def hooked(sandbox, content, name="log.sh", program=""):
    line = f'{program} "$CLAUDE_PROJECT_DIR"/.claude/hooks/{name}'.strip()
    return sandbox.write({SETTINGS: one_hook(line), f".claude/hooks/{name}": content})


@pytest.mark.parametrize(
    "line",
    [
        GOOD, f"bash {GOOD}", f'"${{CLAUDE_PROJECT_DIR:-.}}/{SCRIPT}"', f'cd "$CLAUDE_PROJECT_DIR" && {SCRIPT}',
        f'"$(git rev-parse --show-toplevel)"/{SCRIPT}', f"bash -c '{GOOD}'", f"[ -x {GOOD}2 ] && {GOOD}2",
        '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/tool', "/opt/tools/log", "~/bin/log.sh", '"$TOOLS"/log.sh',
        r'"C:\Program Files\Tool\log.exe"', "powershell -File C:/Tools/log.ps1", r"\date",
        f"{GOOD} &>/dev/null &", 'cd "$CLAUDE_PROJECT_DIR"; (cd .claude && date); ' + SCRIPT,
        f'cd "$CLAUDE_PROJECT_DIR"/.claude && cd - && {SCRIPT}', "bash -c '[[(-n a) ]]'", r"printf 'a\nb' >/dev/null",
    ],
)  # fmt: skip
def test_command_that_may_work_is_left_alone(sandbox, line):
    assert sandbox.write({**FILES, SETTINGS: one_hook(line)}).lint("hook-*") == []


@pytest.mark.parametrize(
    ("line", "rule", "level"),
    [
        (f"./{SCRIPT}", "relative", "warning"),
        (f'"$PWD"/{SCRIPT}', "relative", "warning"),
        (f"$CLAUDE_PROJECT_DIR/{SCRIPT}", "unquoted", "note"),
        (f'"$CLAUDE_PROJECT_ROOT"/{SCRIPT}', "unexpanded", "error"),
        (f'"$CLAUDE_PROJET_DIR"/{SCRIPT}', "unexpanded", "error"),
        (f'"$CLAUDE_PROJECT_DIR"{SCRIPT}', "unexpanded", "error"),
        (f"$(CLAUDE_PROJECT_DIR)/{SCRIPT}", "unexpanded", "error"),
        (r".claude\hooks\log.sh", "unexpanded", "error"),
        (r'"$CLAUDE_PROJECT_DIR"\.claude\hooks\log.sh', "unexpanded", "error"),
        (f'"${{CLAUDE_PLUGIN_ROOT}}"/{SCRIPT}', "unexpanded", "error"),
        ('"$CLAUDE_PROJECT_ROOT"/log.sh', "unexpanded", "error"),
        (f'"{{{{root}}}}/{SCRIPT}"', "unexpanded", "warning"),
        (f'"$CLAUDE_HOOKS_DIR"/{SCRIPT}', "unexpanded", "warning"),
        (f"${{workspaceFolder}}/{SCRIPT}", "unexpanded", "warning"),
        (f"%CLAUDE_PROJECT_DIR%/{SCRIPT}", "unexpanded", "warning"),
        (r'"$CLAUDE_PROJECT_DIR\.claude\hooks\log.sh"', "unexpanded", "warning"),
        (r"C:\Users\ana\app\.claude\hooks\log.sh", "unexpanded", "error"),
        (f"C:/Users/ana/app/{SCRIPT}", "unexpanded", "warning"),
    ],
)
@pytest.mark.parametrize("program", ["", "bash "])
def test_path_is_told_how_to_name_the_file(sandbox, program, line, rule, level):
    sandbox.write({**FILES, SETTINGS: one_hook(program + line)})
    assert [found for found in verdicts(sandbox) if found[1] != "note" or level == "note"] == [
        (f"hook-path-{rule}", level)
    ]
    assert rule != "unexpanded" or f"`{GOOD}`" in sandbox.lint("hook-path-unexpanded")[0].help
    sandbox.fix()
    assert sandbox.read(SETTINGS) == one_hook(program + (line if rule == "unexpanded" else GOOD))


@pytest.mark.parametrize("line", [f"[ -f {SCRIPT} ] && {SCRIPT}", f"{SCRIPT} logs/today", f'bash -c "{SCRIPT}"'])
def test_relative_path_is_left_where_the_command_would_still_fail(sandbox, line):
    assert sandbox.write({**FILES, SETTINGS: one_hook(line)}).lint("hook-path-relative")
    assert sandbox.fix("hook-path-relative") == []


def test_every_use_of_the_variable_is_quoted(sandbox):
    line = '[ -x {0}/{1} ] && {0}/{1} {0}/logs "in $CLAUDE_PROJECT_DIR"'
    sandbox.write({**FILES, SETTINGS: one_hook(line.format("$CLAUDE_PROJECT_DIR", SCRIPT))})
    assert sandbox.fix(unsafe=False) == []
    sandbox.fix()
    assert first_handler(sandbox) == command(line.format('"$CLAUDE_PROJECT_DIR"', SCRIPT))


@pytest.mark.parametrize("line", ["$CLAUDE_PROJECT_DIR/absent.sh", f"${{CLAUDE_PLUGIN_ROOT}}/{SCRIPT}"])
def test_path_that_leads_nowhere_is_not_quoted(sandbox, line):
    assert sandbox.write({**FILES, SETTINGS: one_hook(line)}).lint("hook-path-unquoted")
    assert sandbox.fix() == []


def test_path_of_the_checkout_is_never_written(sandbox):
    sandbox.write({f"~/app/{SCRIPT}": FILES[SCRIPT], "~/app/CLAUDE.md": "", f"~/{SETTINGS}": one_hook(SCRIPT)})
    sandbox.fix("hook-path-relative", user=True, paths=["~/app"])
    assert first_handler(sandbox, f"~/{SETTINGS}") == command(GOOD)


@pytest.mark.parametrize("name", ["prüfen.sh", r"my\ log.sh", "'my log.sh'"])
def test_escape_is_no_path_for_windows(sandbox, name):
    settings = json.dumps(json.loads(one_hook(f'"$CLAUDE_PROJECT_DIR"/hooks/{name}'))).replace("/", r"\/")
    scripts = dict.fromkeys(("hooks/prüfen.sh", "hooks/my log.sh"), FILES[SCRIPT])
    assert sandbox.write({SETTINGS: settings, **scripts}).lint("hook-*") == []


def test_powershell_is_not_judged_as_sh(sandbox):
    handler = command(r"if ($x) { & $env:CLAUDE_PROJECT_DIR\hooks\log.ps1 }", shell="powershell")
    assert sandbox.write({SETTINGS: one_hook(handler)}).lint("hook-*") == []


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ('"$CLAUDE_PROJECT_DIR"/.claude/hooks/Log.sh', "error"),
        ('"$CLAUDE_PROJECT_DIR"/hooks/log.sh', "error"),
        ('"$CLAUDE_PROJECT_DIR"/.claude/hooks', "error"),
        ("""bash -c '"$CLAUDE_PROJECT_DIR"/log.sh'""", "error"),
        *((line, "warning") for line in (f"/Users/ana/app/{SCRIPT}", "log.sh", "npm run chek", "/review")),
        *((line, "warning") for line in (f"{GOOD}2 || true", "/path/to/guard.sh", "/Users/ana/bin/guard.sh")),
    ],
)
@needs_exact_case
def test_missing_script_is_not_pointed_at_another_file(sandbox, line, level):
    sandbox.write({**FILES, SETTINGS: one_hook(line), "package.json": '{"scripts": {"check": "true"}}'})
    assert verdicts(sandbox) == [("hook-script-missing", level)]
    assert sandbox.fix() == []


def test_ignored_script_may_be_on_another_machine(sandbox):
    assert sandbox.write({SETTINGS: one_hook(GOOD), ".gitignore": "log.sh\n"}).lint("hook-*") == []


def test_missing_python_script_blocks(sandbox):
    (finding,) = sandbox.write({SETTINGS: one_hook('python3 "$CLAUDE_PROJECT_DIR"/a.py')}).lint("hook-*")
    assert finding.message == "`a.py` does not exist, so the hook exits 2 and blocks every tool call that it matches."


@pytest.mark.parametrize("setting", [{"statusLine": command(GOOD)}, {"apiKeyHelper": SCRIPT}])
def test_other_commands_in_settings(sandbox, setting):
    sandbox.write({SETTINGS: json.dumps(setting)})
    assert verdicts(sandbox, "hook-script-missing") == [("hook-script-missing", "error")]
    sandbox.write({SCRIPT: "#!/bin/sh\ndate\n"}).fix("hook-script-not-executable")
    assert sandbox.path(SCRIPT).stat().st_mode & 0o100


def test_plugin_names_its_script_from_its_root(sandbox):
    sandbox.write({**PLUGIN, PLUGIN_HOOKS: one_hook("./log.sh"), "kit/log.sh": FILES[SCRIPT]})
    assert sandbox.found("hook-path-relative") == [("error", "./log.sh")]
    sandbox.fix("hook-path-relative")
    assert first_handler(sandbox, PLUGIN_HOOKS) == command('"${CLAUDE_PLUGIN_ROOT}"/log.sh')


def test_path_in_frontmatter_is_quoted_for_yaml(sandbox):
    hooks = "  Stop:\n    - hooks:\n        - type: command\n          command: {}\n"
    sandbox.write({**FILES, SKILL: skill(hooks.format(SCRIPT))}).fix("hook-path-relative")
    assert sandbox.read(SKILL) == skill(hooks.format(json.dumps(GOOD)))


@pytest.mark.parametrize(
    ("program", "args", "is_broken"),
    [
        ("sh", [f"${{CLAUDE_PROJECT_DIR}}/{SCRIPT}"], False),
        ("sh", ["-c", f"{GOOD} && date"], False),
        ("sh", [f"$CLAUDE_PROJECT_DIR/{SCRIPT}"], True),
        ("sh", [f"-e ${{CLAUDE_PROJECT_DIR}}/{SCRIPT}"], True),
        (f"sh {GOOD}", [], True),
    ],
)
def test_args_mean_no_shell(sandbox, program, args, is_broken):
    sandbox.write({**FILES, SETTINGS: one_hook(command(program, args=args))})
    assert verdicts(sandbox) == [("hook-args-need-shell", "error")] * is_broken


@pytest.mark.parametrize(
    ("line", "level", "program"),
    [
        ("#!bin/bash", "error", "bash"),
        ("#!/usr/env bash", "error", "bash"),
        ("#!/usr/bin/env", "error", "bash"),
        ("#!/usr/bin/env python3", "error", "bash"),
        ("#!/usr/bin/env bash -e", "error", "-S bash -e"),
        ("#!/bin/bash -euo pipefail", "error", "-S bash -euo pipefail"),
        ("#!/bin/bash # log", "error", "bash"),
        ("#!/bin/bsah", "warning", "bash"),
        ("#!/opt/homebrew/bin/bash", "warning", "bash"),
    ],
)
def test_shebang_is_told_what_to_write(sandbox, line, level, program):
    assert verdicts(hooked(sandbox, executable(f"{line}\nexit 0\n"))) == [("hook-shebang-broken", level)]
    assert sandbox.lint("hook-*")[0].help == f"Write `#!/usr/bin/env {program}`."


def test_script_that_sh_would_choke_on_is_not_made_executable(sandbox):
    assert ("hook-script-not-executable", "error") in verdicts(hooked(sandbox, PYTHON, "log.py"))
    assert sandbox.fix() == []


@pytest.mark.parametrize(
    "text",
    [
        "date\n", "#! /bin/bash -eu\n", "#!/bin/dash\nexit 0\n", f"#!/usr/bin/env -S uv run --script\n{PYTHON}",
        "#!/bin/sh\npython3 - <<EOF\nimport os\nEOF\n",
        "#!/bin/sh\n'''exec' python3 \"$0\"\n' '''\nif x:\n    y = (1)\n",
        '#!/bin/sh\n//bin/true; exec node $0\nconst a = 1\n',
        "#!/bin/bash\ncoproc server { date; }\nif :; then\n  a=$(( ((b >> 1) | (c << (4 - d))) & 3 ))\nfi\n",
        "#!/bin/sh\nfor name do\n  : ${name:=}\ndone\n",
        "#!/bin/bash\nfor ((i = 0; i < $(($1 / 4)); i++))\ndo :; done\n",
        "#!/bin/sh\ncase $1 in\n  a|b) date ;;\n  *) ;;\nesac\n",
    ],
)  # fmt: skip
def test_script_that_starts_is_left_alone(sandbox, text):
    assert hooked(sandbox, executable(text), "log").lint("hook-*") == []


@pytest.mark.parametrize(
    ("saved", "rule"),
    [
        ({"newline": "\r\n"}, "hook-script-crlf"),
        ({"newline": "\r"}, "hook-script-crlf"),
        ({"encoding": "utf-8-sig"}, "hook-shebang-broken"),
        ({"encoding": "utf-16", "newline": "\r\n"}, "hook-shebang-broken"),
    ],
)
def test_way_that_a_script_is_saved(sandbox, saved, rule):
    text = f"#!/usr/bin/env python3\n{PYTHON}"
    assert verdicts(hooked(sandbox, executable(text, **saved), "log.py")) == [(rule, "error")]
    sandbox.fix()
    assert "encoding" in saved or sandbox.read(".claude/hooks/log.py") == text


def test_named_interpreter_needs_no_mode_shebang_or_lf(sandbox):
    assert (
        hooked(sandbox, {"text": PYTHON, "newline": "\r\n", "encoding": "utf-8-sig"}, "a.py", "python3").lint("hook-*")
        == []
    )


@pytest.mark.parametrize("name", ["log.py", "log"])
def test_wrong_interpreter_is_one_finding(sandbox, name):
    assert hooked(sandbox, PYTHON, name, "bash").found("hook-*") == [("error", "bash")]


@pytest.mark.parametrize(
    ("line", "rule", "text"),
    [
        ("[[ -n $A ]] && date", "needs-bash", "[["),
        ("sh -c 'cat <<< a'", "needs-bash", "<<<"),
        ("(( A > 1 )) && date", "needs-bash", "(("),
        ("date |& cat", "needs-bash", "|&"),
        ("[ a == a ] && date", "needs-bash", "=="),
        ("echo 'it", "shell-syntax", "'"),
        ("date &&", "shell-syntax", "&&"),
        ("echo Done (ok)", "shell-syntax", "("),
        ("bash -c 'if true; then date'", "shell-syntax", "if"),
        ("[-n a ] && date", "shell-spacing", "["),
        ('a = 1; : "$a"', "shell-spacing", " = "),
    ],
)
def test_shell_text(sandbox, line, rule, text):
    sandbox.write({SETTINGS: one_hook(line)})
    findings = sandbox.lint("hook-needs-bash", "hook-shell-syntax", "hook-shell-spacing")
    assert [(f.rule, f.level, f.span.text) for f in findings] == [(f"hook-{rule}", "error", text)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('print "a"\n', ['print "a"']),
        ("if True:\npass\n", ["pass"]),
        ('print(f"{a["b"]}")\n', []),
        ("type Name = str\n", []),
        ("try:\n    pass\nexcept KeyError, ValueError:\n    pass\n", []),
    ],
)
def test_python_that_no_release_parses(sandbox, text, lines):
    assert hooked(sandbox, text, "a.py", "python3").found("hook-python-syntax") == [("error", line) for line in lines]


def test_nearest_manifest_says_whether_require_exists(sandbox):
    hooked(sandbox, 'const fs = require("fs");\n', "a.js", "node").write({"package.json": '{"type": "module"}'})
    assert sandbox.found("hook-*") == [("error", "require")]
    assert sandbox.write({".claude/package.json": "{}"}).found("hook-*") == []


@pytest.mark.parametrize(("guard", "found"), [("", [("warning", "lib.sh")]), ("[ -f lib.sh ] || exit 0\n", [])])
def test_helper_beside_the_script(sandbox, guard, found):
    text = f'{guard}. "$(dirname "$0")/lib.sh"\n'
    assert hooked(sandbox, text, program="sh").found("hook-helper-missing") == found


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cat docs/notes.md", [("hook-script-missing", "warning")]),
        ('cat "$CLAUDE_PROJECT_DIR"/docs/notes.md', [("hook-script-missing", "warning")]),
        ('cat "$CLAUDE_PROJECT_DIR/notes.md"', []),
        ("cat docs/notes.md 2>/dev/null || true", []),
    ],
)
def test_missing_document(sandbox, line, expected):
    sandbox.write({SETTINGS: one_hook(line), "notes.md": "Use tabs.\n"})
    assert verdicts(sandbox, "hook-script-missing") == expected


@pytest.mark.parametrize("line", ["source ~/.profile 2>/dev/null; date", "date &>/dev/null"])
def test_bash_syntax_that_may_do_no_harm_is_a_warning(sandbox, line):
    assert verdicts(sandbox.write({SETTINGS: one_hook(line)})) == [("hook-needs-bash", "warning")]


def test_text_after_the_last_exit_is_no_error(sandbox):
    assert verdicts(hooked(sandbox, "date\nexit 0\nit's data\n", program="bash")) == [("hook-shell-syntax", "warning")]


def test_name_alone_does_not_prove_the_language(sandbox):
    assert verdicts(hooked(sandbox, "date\n", "log.py", "bash")) == [("hook-interpreter-wrong", "warning")]


def test_mode_that_the_session_sets_is_no_error(sandbox):
    events = {"SessionStart": [{"hooks": [command("chmod +x .claude/hooks/*")]}], "Stop": [{"hooks": [command(GOOD)]}]}
    sandbox.write({SETTINGS: table(events), SCRIPT: "#!/bin/sh\ndate\n"})
    assert verdicts(sandbox) == [("hook-script-not-executable", "warning")]


def test_relative_path_works_where_claude_stays_put(sandbox):
    settings = one_hook(SCRIPT, env={"CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1"})
    assert sandbox.write({**FILES, SETTINGS: settings}).lint("hook-path-relative") == []


def test_later_argument_may_be_meant_as_it_stands(sandbox):
    sandbox.write({SETTINGS: one_hook(command("cut", args=["-d", "|", "-f1"]))})
    assert verdicts(sandbox) == [("hook-args-need-shell", "warning")]


@pytest.mark.parametrize(
    ("name", "kind", "program", "is_broken"),
    [
        ("a.js", "commonjs", "node", True),
        ("a.cjs", "module", "node", True),
        ("a.js", "module", "node", False),
        ("a.js", None, "node", False),
        ("a.mjs", "commonjs", "node", False),
        ("a.js", "commonjs", "node --import tsx", False),
        ("a.js", "commonjs", "bun", False),
    ],
)
def test_import_in_commonjs(sandbox, name, kind, program, is_broken):
    hooked(sandbox, '/* Logs. */\nimport fs from "node:fs";\n', name, program)
    sandbox.write({"package.json": json.dumps({"type": kind})})
    assert [finding.span.text for finding in sandbox.lint("hook-require-in-module")] == ["import"] * is_broken


@pytest.mark.parametrize("text", ['import ("node:fs");\n', 'console.log(`\nimport fs from "fs";\n`);\n'])
def test_import_that_is_no_statement(sandbox, text):
    assert verdicts(hooked(sandbox, text, "a.cjs", "node"), "hook-require-in-module") == []


@pytest.mark.parametrize(("around", "expected"), [("{}", ["error"]), ("cat <<EOF\n{}EOF\n", []), ("echo '\n{}'\n", [])])
def test_marker_of_a_merge_conflict(sandbox, around, expected):
    hooked(sandbox, around.format("<<<<<<< HEAD\ndate\n=======\npwd\n>>>>>>> main\n"), program="bash")
    assert [finding.level for finding in sandbox.lint("hook-shell-syntax")] == expected


@pytest.mark.parametrize(("folder", "expected"), [("scripts", [("hook-script-missing", "warning")]), ("bin", [])])
def test_own_script_in_the_home_folder(sandbox, folder, expected):
    settings = {"statusLine": command(f"python3 ~/{folder}/status.py")}
    sandbox.write({"~/.claude/settings.json": json.dumps(settings), "~/bin/status.py": "print(1)\n"})
    assert verdicts(sandbox, "hook-script-missing", user=True) == expected


@pytest.mark.parametrize(
    ("before", "is_broken"),
    [
        ("// We require this.", True),
        ('import { require } from "./compat.mjs";', False),
        ('import { load as require } from "./compat.mjs";', False),
        ('import "./compat.mjs";', False),
    ],
)
def test_module_with_a_require_of_its_own(sandbox, before, is_broken):
    hooked(sandbox, f'{before}\nconst fs = require("fs");\n', "a.mjs", "node")
    assert len(sandbox.lint("hook-require-in-module")) == is_broken


@pytest.mark.parametrize(("program", "effect"), [("python3", "exits 2 and blocks"), ("node", "runs unchecked")])
@pytest.mark.parametrize("folder", ["", "$CLAUDE_PROJECT_DIR/"])
def test_what_a_script_that_is_not_found_does_to_the_call(sandbox, program, effect, folder):
    hooks = {"PreToolUse": [{"hooks": [{"type": "command", "command": f"{program} {folder}bin/guard"}]}]}
    sandbox.write({".claude/settings.json": json.dumps({"hooks": hooks}), "bin/guard": "\n"})
    (finding,) = sandbox.lint("hook-path-relative", "hook-path-unquoted")
    assert effect in finding.message
