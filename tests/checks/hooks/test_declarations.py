"""Events, shapes, fields, timeouts, and the places where hooks are kept."""

import json

import pytest
from checks.hooks.tables import SETTINGS, SKILL, command, events_in, executable, first_handler, one_hook, skill, table

RUN = command("date")
GROUPS = [{"hooks": [RUN]}]
FRONTMATTER = "  Stop:\n    - hooks:\n        - type: command\n          command: date\n"


def verdicts(sandbox, *rules):
    return [(finding.rule, finding.level) for finding in sandbox.lint(*rules)]


@pytest.mark.parametrize(
    "events",
    [
        {"Stop": [RUN]}, {"Stop": RUN}, {"Stop": GROUPS[0]}, {"Stop": [{"hooks": RUN}]},
        {"Stop": [{"hooks": [{"command": "date"}]}]}, {"stop": GROUPS},
    ],
    ids=json.dumps,
)  # fmt: skip
def test_wrong_shape_is_one_error_and_is_fixed(sandbox, events):
    assert [level for _, level in verdicts(sandbox.write({SETTINGS: table(events)}))] == ["error"]
    sandbox.fix()
    assert events_in(sandbox) == {"Stop": GROUPS}


@pytest.mark.parametrize(
    "events",
    [
        {"Stop": "date"}, {"Stop": [{"hooks": ["tidy-up"]}]}, [{"event": "Stop", "command": "date"}],
        {"Stop": [{"hooks": [{"type": "shell", "script": "date"}]}]},
        {"PreToolUse": [command("date", pattern="*.py")]}, {"PreToolUse": [command("date", enabled=False)]},
        {"PreToolUse": [{"matcher": {"tool": "Bash"}, "hooks": [RUN]}]},
        {"preToolUse": [{"command": "date"}]}, {"PreToolUses": GROUPS}, {"hooks": {"Stop": GROUPS}},
    ],
    ids=json.dumps,
)  # fmt: skip
def test_shape_that_takes_a_guess_is_reported_and_left(sandbox, events):
    assert [level for _, level in verdicts(sandbox.write({SETTINGS: table(events)}))] == ["error"]
    assert sandbox.fix() == []


def test_list_of_names_becomes_a_matcher(sandbox):
    sandbox.write({SETTINGS: one_hook(matcher=["Read", "Bash"])}).fix()
    assert sandbox.read(SETTINGS) == one_hook(matcher="Read|Bash")


@pytest.mark.parametrize(("event", "voids"), [("PreToolUse", True), ("PostToolUse", False)])
def test_only_a_malformed_guard_costs_the_file(sandbox, event, voids):
    (finding,) = sandbox.write({SETTINGS: table({event: [RUN]})}).lint("hook-malformed")
    assert finding.message.endswith("drops it.") is not voids


@pytest.mark.parametrize(("key", "level"), [("pre_tool_use", "error"), ("BeforeTool", "warning"), ("Dawn", "warning")])
def test_unknown_event_is_an_error_only_for_a_plain_misspelling(sandbox, key, level):
    assert verdicts(sandbox.write({SETTINGS: table({key: GROUPS})})) == [("hook-event-unknown", level)]


def test_fix_keeps_the_way_that_the_file_is_saved(sandbox):
    saved = {"newline": "\r\n", "encoding": "utf-8-sig"}
    sandbox.write({SETTINGS: {"text": table({"stop": GROUPS}, model="opus"), **saved}}).fix()
    assert sandbox.read(SETTINGS) == "\ufeff" + table({"Stop": GROUPS}, model="opus").replace("\n", "\r\n")
    assert sandbox.fix() == []


def test_flat_hook_in_frontmatter_is_nested(sandbox):
    sandbox.write({SKILL: skill("  Stop:\n    - type: command\n      command: date\n")}).fix("hook-malformed")
    assert sandbox.read(SKILL) == skill("  Stop:\n    - hooks:\n      - type: command\n        command: date\n")


@pytest.mark.parametrize(
    ("written", "value"), [({"timeout": "10"}, {"timeout": 10}), ({"async": "true"}, {"async": True})]
)
def test_value_in_quotes_is_unquoted(sandbox, written, value):
    sandbox.write({SETTINGS: one_hook(command("date", **written))}).fix()
    assert first_handler(sandbox) == command("date", **value)


@pytest.mark.parametrize(
    "fields",
    [
        {"timeout": "5000"}, {"timeout": 5000}, {"timeout": 0}, {"timeoutMs": 1500}, {"shell": "zsh"},
        {"enabled": False}, {"env": {"MODE": "a b"}}, {"cwd": "web"}, {"matcher": "Bash"},
    ],
    ids=json.dumps,
)  # fmt: skip
def test_field_that_takes_a_choice_is_reported_and_left(sandbox, fields):
    assert len(sandbox.write({SETTINGS: one_hook(command("date", **fields))}).lint()) == 1
    assert sandbox.fix() == []


@pytest.mark.parametrize("fields", [{"timeout": 1800}, {"timeout": 0.5}, {"name": "log"}, {"enabled": True}])
def test_harmless_field_is_left_alone(sandbox, fields):
    assert sandbox.write({SETTINGS: one_hook(command("date", **fields))}).lint() == []


def test_command_beside_the_handlers_never_runs(sandbox):
    sandbox.write({SETTINGS: table({"Stop": [{"command": "sync", **GROUPS[0]}]})})
    assert sandbox.found() == [("error", '"command"')]


@pytest.mark.parametrize(
    ("event", "handler", "is_cut"),
    [
        ("SessionEnd", command("sleep 2; date"), True),
        ("SessionEnd", command("npm test"), True),
        ("SessionEnd", command("sleep 1; date"), False),
        ("SessionEnd", command("nohup npm test &"), False),
        ("SessionEnd", command("npm test", timeout=60), False),
        ("Stop", command("sleep 5", timeout=3), True),
        ("Stop", command("sleep 5", timeout=3, **{"async": True}), False),
        ("Stop", command("sleep 5"), False),
    ],
)
def test_timeout_that_cuts_the_work(sandbox, event, handler, is_cut):
    assert len(sandbox.write({SETTINGS: one_hook(handler, event)}).lint("hook-timeout-too-short")) == is_cut


@pytest.mark.parametrize(
    ("event", "handler", "rules"),
    [
        ("Stop", {"type": "prompt", "prompt": "Done?"}, []),
        ("SessionEnd", {"type": "agent", "prompt": "Done?"}, ["hook-type-unsupported"]),
        ("SessionStart", {"type": "http", "url": "http://localhost/a"}, ["hook-type-unsupported"]),
        ("Stop", {"type": "prompt", "prompt": "Done?", "model": "haiku"}, ["hook-model-alias"]),
        ("Stop", {"type": "http", "url": "localhost:8080/a"}, ["hook-url-unusable"]),
        ("Stop", {"type": "http", "url": "http://localhost/$KEY"}, ["hook-url-unusable"]),
        ("Stop", {"type": "http", "url": "http://localhost", "headers": {"A": "$B"}}, ["hook-header-variable-empty"]),
        ("Stop", {"type": "http", "url": "http://localhost", "headers": {"A": "$B"}, "allowedEnvVars": ["B"]}, []),
    ],
)
def test_handlers_that_are_not_commands(sandbox, event, handler, rules):
    assert [finding.rule for finding in sandbox.write({SETTINGS: one_hook(handler, event)}).lint()] == rules


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/hooks.json", table({"Stop": GROUPS})),
        (".claude/hooks/hooks.json", json.dumps({"Stop": GROUPS})),
        (".claude/hooks.yaml", f"hooks:\n{FRONTMATTER}"),
    ],
)
def test_file_of_hooks_is_reported_and_not_made_live(sandbox, path, text):
    sandbox.write({path: text, SETTINGS: one_hook("sync", "SessionEnd")})
    assert verdicts(sandbox) == [("hook-not-registered", "error")]
    assert sandbox.fix() == []


def test_copy_of_the_installed_hooks_is_left_alone(sandbox):
    assert sandbox.write(dict.fromkeys((".claude/hooks.json", SETTINGS), table({"Stop": GROUPS}))).lint() == []


@pytest.mark.parametrize("name", ["session-start.sh", "SessionStart/log.sh"])
def test_script_named_after_an_event_is_reported_and_not_started(sandbox, name):
    sandbox.write({f".claude/hooks/{name}": executable("#!/bin/sh\ndate\n")})
    assert verdicts(sandbox) == [("hook-not-registered", "warning")]
    assert sandbox.fix() == []


@pytest.mark.parametrize(("matcher", "levels"), [("startup", ["error"]), ("'*'", ["warning"]), ("compact", [])])
def test_skill_misses_the_start_of_the_session(sandbox, matcher, levels):
    hooks = f"  SessionStart:\n    - matcher: {matcher}\n      hooks: [{{type: command, command: date}}]\n"
    assert [level for level, _ in sandbox.write({SKILL: skill(hooks)}).found("hook-registered-too-late")] == levels


@pytest.mark.parametrize(
    ("others", "levels"),
    [
        ({".gitignore": ".claude/settings.json\n"}, []),
        ({".gitignore": "settings.local.json\n"}, ["note"]),
        ({SETTINGS: table({"SessionEnd": GROUPS})}, ["note"]),
        ({".claude/hooks/stop.sh": "date\n"}, ["warning"]),
    ],
)
def test_script_that_no_hook_names_may_be_spare(sandbox, others, levels):
    sandbox.write({".claude/hooks/session-start.sh": "date\n", **others})
    assert [level for _, level in verdicts(sandbox, "hook-not-registered")] == levels


def test_file_of_hooks_beside_declared_ones_is_a_note(sandbox):
    sandbox.write({".claude/hooks/more.json": table({"Stop": GROUPS}), SETTINGS: one_hook("sync")})
    assert verdicts(sandbox) == [("hook-not-registered", "note")]


@pytest.mark.parametrize(
    "events",
    [
        {"_Stop": GROUPS}, {"// Stop": GROUPS}, {"Stop_disabled": GROUPS}, {"Stop": {}}, {"Stop": ["// later"]},
        {"Stop": [{"_comment": "Logs the turn."}, *GROUPS]}, {"Stop": [{"matcher": ""}]},
    ],
    ids=json.dumps,
)  # fmt: skip
def test_comment_or_hook_that_is_turned_off_loses_nothing(sandbox, events):
    assert sandbox.write({SETTINGS: table(events)}).lint("hook-event-unknown", "hook-malformed") == []


def test_other_spelling_beside_the_event_is_a_warning(sandbox):
    sandbox.write({SETTINGS: table({"stop": GROUPS, "Stop": GROUPS})})
    assert verdicts(sandbox) == [("hook-event-unknown", "warning")] and sandbox.fix() == []


@pytest.mark.parametrize(
    ("line", "levels"),
    [
        ("grep -q deploy && exit 2; exit 0", ["error"]),
        ("""echo '{"decision": "block", "reason": "Not yet."}'""", ["error"]),
        ("echo 'a guard would exit 2 here' >> log", []),
        ("unused() { exit 2; }; date", []),
        ('eval "$SETUP"; exit 2', ["warning"]),
    ],
)
def test_async_hook_is_an_error_only_if_it_is_seen_to_block(sandbox, line, levels):
    sandbox.write({SETTINGS: one_hook(command(line, **{"async": True}), "Stop")})
    assert [level for _, level in verdicts(sandbox, "hook-async-cannot-block")] == levels


def test_file_that_is_dropped_gets_no_findings_about_its_hooks(sandbox):
    events = {"PreToolUse": [RUN], "Stop": [{"hooks": [command("./absent.sh", timeout=5000)]}]}
    assert verdicts(sandbox.write({SETTINGS: table(events)})) == [("hook-malformed", "error")]
