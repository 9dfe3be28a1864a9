import json
import subprocess

import pytest
from checks.hooks.tables import SETTINGS, SKILL, command, events_in, executable, first_handler, one_hook, skill, table

from cclint.claude.project import Project
from support import needs_posix

RULE = "post-edit-hook"
SCRIPTS = {"verify": "npm run unit", "unit": "vitest run", "lint": "eslint", "format": "echo", "a": "npm run a"}
PROJECT = {
    "package.json": json.dumps({"scripts": SCRIPTS}),
    "Makefile": "RUN = poetry run\nqa: style\nstyle:\n\t@$(RUN) mypy src\nstamp:\n\ttouch stamp\nloop: loop\n",
    "hooks/all.sh": executable('#!/bin/sh\n"$(dirname "$0")/inner.sh"\n'),
    "hooks/inner.sh": executable('#!/bin/bash\n# pytest\ncd "$CLAUDE_PROJECT_DIR" && go vet ./...\n'),
    "hooks/one.sh": executable('#!/bin/sh\nf=$(jq -r .tool_input.file_path)\ncommand -v pytest\nruff format "$f"\n'),
    "hooks/all.py": 'import subprocess, sys\nsubprocess.run([sys.executable, "-m", "pytest"], check=True)\n',
    "hooks/lint.py": 'import subprocess\nsubprocess.run("ruff check .", shell=True)\n',
    "hooks/one.py": 'import subprocess\n# subprocess.run(["pytest"])\nsubprocess.run(["ruff", "check", path])\n',
    "hooks/all.js": "execSync('npx tsc --noEmit', { stdio: 'pipe' })\n",
    "hooks/one.js": "execSync(`npx prettier --write ${file}`)\nexecSync('npx eslint ' + file)\n",
}


def after_edit(handler, matcher="Edit|Write"):
    return {**PROJECT, SETTINGS: one_hook(handler, "PostToolUse", matcher)}


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        *((line, "tests") for line in (
            "npm test", "pnpm -r test", "yarn jest", "npm run verify", "uv run --frozen pytest -q", "cargo test",
            "python3 -m pytest", ".venv/bin/pytest", "go test ./...", "./gradlew :app:testDebug", "mvn -q verify",
            "bundle exec rspec", "just test", "bash -c 'cd web && bun test'", "timeout 60 npx -y vitest@2 run",
            "python3 hooks/all.py", "dotnet test", "make test", "CI=1 npm t",
        )),
        *((line, "a build") for line in ("npm run build", "cargo build", "swift build", "mix compile")),
        *((line, "a project-wide check") for line in (
            "npx tsc --noEmit", "npm run lint", "make qa", "make", "hooks/all.sh", "node hooks/all.js", "cargo clippy",
            'ruff check "$CLAUDE_PROJECT_DIR"', "npx prettier --write 'src/**/*.ts'", "python3 hooks/lint.py",
            "mise run //packages/...:check",
        )),
    ],
)  # fmt: skip
def test_heavy_work_is_a_warning(sandbox, line, kind):
    (finding,) = sandbox.write(after_edit(line)).lint(RULE)
    assert (finding.level, finding.span.text) == ("warning", json.dumps(line))
    assert f"runs {kind} (" in finding.message


@pytest.mark.parametrize(
    "line",
    [
        "jq -r .tool_input.file_path | xargs -I {} npx prettier --write {}", 'npm run lint -- "$file"',
        "hooks/one.sh", "python3 hooks/one.py", "node hooks/one.js", "make stamp", "make loop", "npm run a",
        "echo 'npm test' >> todo", "tsc --version", "test -f x", "black setup.py", "yarn yarn", "xargs xargs", "env",
    ],
)  # fmt: skip
def test_light_work_is_a_note(sandbox, line):
    assert [level for level, _ in sandbox.write(after_edit(line)).found(RULE)] == ["note"]


@pytest.mark.parametrize(
    ("matcher", "condition", "fires"),
    [
        (None, "", True), ("*", "", True), ("Edit, Write", "", True), ("^(Edit|Bash)$", "", True),
        ("Write", "Write(*.py)", True), ("*", "Bash(git *)", False), ("Write", "Edit(*.py)", False),
        ("NotebookEdit", "", False), ("edit", "", False), ("Edit Write", "", False), ("Write(*.py)", "", False),
    ],
)  # fmt: skip
def test_matcher_and_if_decide(sandbox, matcher, condition, fires):
    assert bool(sandbox.write(after_edit(command("pytest", **{"if": condition}), matcher)).lint(RULE)) == fires


@pytest.mark.parametrize(("condition", "level"), [("", "warning"), ("grep -q migrations/ && ", "note")])
def test_text_for_claude_on_every_edit_is_a_warning(sandbox, condition, level):
    answer = {"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Update the docs."}}
    (finding,) = sandbox.write(after_edit(f"{condition}echo '{json.dumps(answer)}'; exit 0")).lint(RULE)
    assert finding.level == level
    assert sandbox.fix(RULE) == []


def test_exec_form_is_followed(sandbox):
    sandbox.write(after_edit(command("npm", args=["run", "unit"])))
    assert "runs tests (`vitest run`)" in sandbox.lint(RULE)[0].message


@needs_posix
@pytest.mark.parametrize("suffix", ["", " # all of them"])
@pytest.mark.parametrize(
    ("active", "status", "expected"), [(False, 1, (2, "ran\n")), (True, 1, (0, "")), (False, 0, (0, ""))]
)
def test_moved_hook_reports_a_failure_once(sandbox, suffix, active, status, expected):
    sandbox.write({**after_edit(f"./pytest{suffix}"), "pytest": executable(f"#!/bin/sh\necho ran\nexit {status}\n")})
    sandbox.fix(RULE)
    line, event = first_handler(sandbox)["command"], json.dumps({"stop_hook_active": active})
    done = subprocess.run(["sh", "-c", line], input=event, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == expected


@pytest.mark.parametrize("stop", [{}, {"Stop": [{"hooks": [command("date")]}]}])
def test_fix_leaves_the_other_hooks(sandbox, stop):
    group = {"matcher": "Edit", "hooks": [command("pytest", timeout=90), command("true")]}
    sandbox.write({SETTINGS: {"text": table({"PostToolUse": [group], **stop}), "newline": "\r\n"}}).fix(RULE)
    events = events_in(sandbox)
    assert events["PostToolUse"] == [{"matcher": "Edit", "hooks": [command("true")]}]
    assert events["Stop"][:-1] == stop.get("Stop", []) and events["Stop"][-1]["hooks"][0]["timeout"] == 90
    assert "\n" not in sandbox.read(SETTINGS).replace("\r\n", "")


def test_fix_in_frontmatter(sandbox):
    hooks = "  PostToolUse:\n    - matcher: Edit\n      hooks:\n        - type: command\n          command: pytest\n"
    sandbox.write({SKILL: skill(hooks)}).fix(RULE)
    (hook,) = Project(sandbox.target().workspace).hooks
    assert hook.event == "Stop" and "(pytest)" in hook.handler.string_at("command")
    assert sandbox.read(SKILL).endswith("\nmodel: inherit\n---\n\nTidy.\n")


def status_on_stop(sandbox, path=SETTINGS, *, active):
    line, event = first_handler(sandbox, path)["command"], json.dumps({"stop_hook_active": active})
    return subprocess.run(["sh", "-c", line], input=event, capture_output=True, text=True).returncode


@needs_posix
@pytest.mark.parametrize("suffix", [" || true", " 2>&1 | tail -5", "; exit 0"])
def test_hook_that_ignores_a_failure_still_does(sandbox, suffix):
    sandbox.write({**after_edit(f"./pytest{suffix}"), "pytest": executable("#!/bin/sh\nexit $((1 + 1))\n")}).fix(RULE)
    assert list(events_in(sandbox)) == ["Stop"] and status_on_stop(sandbox, active=False) == 0


@needs_posix
@pytest.mark.parametrize(("status", "active", "expected"), [(1, False, 1), (2, False, 2), (2, True, 0)])
def test_hook_for_every_project_neither_starts_to_block_nor_loops(sandbox, status, active, expected):
    path, line = "~/.claude/settings.json", f"pytest() {{ return $((0 + {status})); }}; pytest"
    sandbox.write({path: one_hook(line, "PostToolUse", "Edit")}).fix(RULE, user=True)
    assert status_on_stop(sandbox, path, active=active) == expected


def test_hook_in_the_background_stays_there(sandbox):
    handler = command("pytest", **{"async": True})
    sandbox.write(after_edit(handler)).fix(RULE)
    assert events_in(sandbox) == {"Stop": [{"hooks": [handler]}]}


@pytest.mark.parametrize(
    "handler",
    [
        "jq -r .tool_input.file_path | xargs npx jest --findRelatedTests", 'pytest "$CLAUDE_FILE"',
        'read -r event; echo "$event" | grep -q src/ && pytest', '"$TOOLS"/pick-files && pytest',
        "hooks/absent.sh && pytest", "python3 hooks/shared.py", """pytest || echo '{"continue": false}'""",
        "pytest >&2 || exit 2", "black .", "ruff format .", "eslint --fix .",
        command("pytest", **{"if": "Edit(*.py)"}), command("pytest", asyncRewake=True), command("pytest", args=[]),
    ],
    ids=json.dumps,
)  # fmt: skip
def test_hook_that_may_need_the_edit_stays(sandbox, handler):
    shared = 'import subprocess\nfrom common import edited\nsubprocess.run(["pytest", edited()])\n'
    sandbox.write({**after_edit(handler), "hooks/shared.py": shared})
    assert sandbox.lint(RULE)[0].level == "warning" and sandbox.fix(RULE) == []


def test_check_that_stop_has_already_is_not_doubled(sandbox):
    groups = [{"hooks": [command("pytest")]}]
    sandbox.write({SETTINGS: table({"PostToolUse": groups, "Stop": groups})})
    assert sandbox.lint(RULE) and sandbox.fix(RULE) == []


@pytest.mark.parametrize("line", ["env " * 300 + "pytest", "npm run s0"])
def test_hook_that_is_not_followed_to_its_end_says_so(sandbox, line):
    scripts = {f"s{number}": f"npm run s{number + 1}" for number in range(300)}
    sandbox.write({**after_edit(line), "package.json": json.dumps({"scripts": scripts})})
    assert sandbox.found("limit-reached") == [("warning", json.dumps(line))]
    assert sandbox.write(after_edit("env " * 70 + "pytest")).found("limit-reached") == []


@pytest.mark.parametrize(("on_stop", "level"), [("all", "note"), ("file", "warning")])
def test_work_may_belong_to_another_mode_of_the_script(sandbox, on_stop, level):
    modes = {"PostToolUse": "file", "Stop": on_stop}
    events = {event: [{"hooks": [command(f"sh gate.sh {mode}")]}] for event, mode in modes.items()}
    sandbox.write({SETTINGS: table(events), "gate.sh": 'if [ "$1" = all ]; then pytest; fi\n'})
    assert [level for level, _ in sandbox.found(RULE)] == [level]


@pytest.mark.parametrize(
    ("arguments", "level"),
    [('"$FILE"', "note"), ("", "warning"), ("-p tsconfig.json", "warning"), ('-p "$DIR"', "warning")],
)
def test_tsc_checks_the_project_unless_it_is_given_a_file(sandbox, arguments, level):
    handler = {"type": "command", "command": f"npx tsc --noEmit {arguments}"}
    sandbox.write(
        {".claude/settings.json": json.dumps({"hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [handler]}]}})}
    )
    assert [finding.level for finding in sandbox.lint("post-edit-hook")] == [level]
