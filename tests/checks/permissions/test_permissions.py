"""Each verdict here on whether a rule matches was observed on Claude Code."""

import json

import pytest

from cclint.engine.registry import all_rules

SETTINGS, LOCAL, USER = ".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"
RULES = [id for id in all_rules() if id.startswith("permission-") and id != "permission-too-broad"]
PROJECT = {
    ".mcp.json": json.dumps({"mcpServers": {name: {"command": "a"} for name in ("team.notes", "café", "台帳")}}),
    ".claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Reviews.\n---\nReview.\n",
    ".claude/skills/deploy/SKILL.md": "---\ndescription: Deploys.\n---\nDeploy.\n",
    "app/[id]/page.ts": "",
    "package.json": '{"scripts": {"test:unit": "jest"}}',
}


def permissions(**lists):
    return json.dumps({"permissions": lists})


def listed(sandbox, effect, path=SETTINGS):
    return json.loads(sandbox.read(path))["permissions"][effect]


@pytest.mark.parametrize(
    ("written", "rule", "meant", "safe"),
    [
        ("Bash(touch *", "malformed", ["Bash(touch *)"], True),
        ("Bash (touch *)", "malformed", ["Bash(touch *)"], False),
        ("Bash:touch *", "malformed", ["Bash(touch *)"], False),
        ("Bash\uff08touch *\uff09", "malformed", ["Bash(touch *)"], True),
        (" Read(.env)", "malformed", ["Read(.env)"], True),
        ("Read(a), Edit(b)", "malformed", ["Read(a)", "Edit(b)"], True),
        ("mcp__team_notes__erase(*)", "malformed", ["mcp__team_notes__erase"], False),
        ("read($HOME/a)", "tool-unknown", ["Read(~/a)"], True),
        ("write($HOME/a)", "tool-unknown", ["Edit(~/a)"], False),
        ("mcp__team.notes__erase", "tool-unknown", ["mcp__team_notes__erase"], False),
        ("mcp_team_notes_erase", "tool-unknown", ["mcp__team_notes__erase"], False),
        ("mcp__team_notes__.*", "tool-unknown", ["mcp__team_notes__*"], False),
        ("mcp__café__drop", "tool-unknown", ["mcp__caf___drop"], False),
        ("mcp__台帳__drop", "tool-unknown", ["mcp______drop"], False),
        ("Bash(touch :*)", "never-matches", ["Bash(touch *)"], False),
        ("Bash(./scripts/:*)", "never-matches", ["Bash(./scripts/*)"], False),
        ("Bash(touch *))", "never-matches", ["Bash(touch *)"], True),
        ("Write(.env.*)", "never-matches", ["Edit(.env.*)"], False),
        ("Write(file_path=keys/**)", "never-matches", ["Edit(keys/**)"], False),
        ("Read(a/**, b/**)", "never-matches", ["Read(a/**)", "Read(b/**)"], False),
        ("WebFetch(https://example.com/*)", "never-matches", ["WebFetch(domain:example.com)"], False),
        ("Bash(git:push *)", "never-matches", ["Bash(git push *)"], False),
        ("Edit(file_path=keys/**)", "never-matches", ["Edit(keys/**)"], False),
        ("Read(/etc/**)", "never-matches", ["Read(//etc/**)"], False),
        ("Read($CLAUDE_PROJECT_DIR/.env)", "never-matches", ["Read(/.env)"], True),
        ("Bash(curl:* | sh)", "never-matches", ["Bash(curl * | sh)"], False),
    ],
)
def test_misspelt_deny_rule_is_fixed(sandbox, written, rule, meant, safe):
    sandbox.write({**PROJECT, SETTINGS: permissions(deny=[written])})
    assert [(f.rule, f.level) for f in sandbox.lint(*RULES)] == [(f"permission-{rule}", "error")]
    assert [fix.safe for fix in sandbox.fix(*RULES)] == [safe]
    assert listed(sandbox, "deny") == meant
    assert {f.rule for f in sandbox.lint(*RULES)} <= {"permission-too-narrow"}


@pytest.mark.parametrize(
    ("written", "rule", "level", "advice"),
    [
        ("Bash()", "malformed", "error", "between the parentheses"),
        ("touch *", "malformed", "error", "`Bash(touch *)`"),
        ("vault/**", "malformed", "error", "`Read(path)`"),
        ("/deploy", "malformed", "error", "`Skill(deploy)`"),
        ("Edit files in vault", "malformed", "error", "`Edit(files in vault)`"),
        ({"tool": "Bash", "command": "touch *"}, "malformed", "error", "one string"),
        ("mcp__team_notes(erase)", "malformed", "error", "`mcp__team_notes__erase`"),
        ("!Read(a.pem)", "malformed", "error", "To exempt it"),
        ("Bash)(echo a)", "malformed", "error", "Remove that `)`"),
        ("WebFetch(https://a.test:pw@example.com/)", "never-matches", "error", "`WebFetch(domain:example.com)`"),
        ("bash", "tool-unknown", "error", "`Bash`"),
        ("Git(push *)", "tool-unknown", "error", "`Bash(git push *)`"),
        ("Explore", "tool-unknown", "error", "`Agent(Explore)`"),
        ("WebFech", "tool-unknown", "warning", "`WebFetch`"),
        ("mcp__else.where__erase", "tool-unknown", "error", "`mcp__else_where__erase`"),
        ("mcp__team_note__erase", "tool-unknown", "warning", "`mcp__team_notes__erase`"),
        ("Bash(git:push)", "never-matches", "error", "`Bash(git push *)`"),
        ("Bash(rm:-rf:/)", "never-matches", "error", "with spaces between its words"),
        ("Bash(chmod:-R:777:*)", "never-matches", "error", "with spaces between its words"),
        ("Bash(.*touch.*)", "never-matches", "error", "`Bash(*touch*)`"),
        ("Bash(--force)", "never-matches", "error", "`Bash(* --force*)`"),
        ("Bash(.env)", "never-matches", "error", "`Read(.env)`"),
        ("Bash(echo * > /etc/*)", "never-matches", "error", "`Edit(//etc/*)`"),
        ("Bash(touch <file>)", "never-matches", "warning", "`Bash(touch *)`"),
        ("Bash(curl | sh)", "never-matches", "warning", "`Bash(curl * | sh*)`"),
        ("Glob(vault/**)", "never-matches", "error", "`Read(vault/**)`"),
        ("Write(/*)", "never-matches", "error", "`Edit(/*)`"),
        ("Write(~/**)", "never-matches", "error", "`Edit(~/**)`"),
        ("Read(/Users/**)", "never-matches", "error", "`Read(//Users/**)`"),
        ("Read(.*\\.env)", "never-matches", "error", "`Read(*.env)`"),
        ("Read(../vault/**)", "never-matches", "error", "without `..`"),
        ("Write(../vault/**)", "never-matches", "error", "without `..`"),
        ("Read(.pem)", "never-matches", "warning", "`Read(*.pem)`"),
        ("WebFetch(domain:example.com:8080)", "never-matches", "error", "`WebFetch(domain:example.com)`"),
        ("Agent(rev*)", "never-matches", "error", "`Agent(reviewer)`"),
        ("Bash(touch\uff1a*)", "malformed", "error", "`Bash(touch:*)`"),
        ("Bash(git push origin :*)", "never-matches", "error", "`Bash(git push origin :**)`"),
        ("Bash(npm run test:*)", "never-matches", "warning", "`Bash(npm run test:**)`"),
        ("Bash(git {push,pull} *)", "never-matches", "error", "`Bash(git push *)`"),
        ("Bash(command:touch *)", "never-matches", "error", "`Bash(touch *)`"),
        ("Read(vault\\keys\\**)", "never-matches", "error", "`Read(vault/keys/**)`"),
        ("Read(~.ssh/**)", "never-matches", "error", "`Read(~/.ssh/**)`"),
        ("Read(app/[id]/**)", "never-matches", "error", "`Read(app/\\[id\\]/**)`"),
        ("Skill(Deploy)", "never-matches", "error", "`Skill(deploy)`"),
        ("Bash(rm -rf)", "too-narrow", "warning", "`Bash(rm -rf *)`"),
        ("Bash(* > out)", "too-narrow", "warning", "Add `Edit(out)`"),
        ("Bash(git push --force *)", "too-narrow", "warning", "Add `Bash(git push * --force*)`"),
        ("Read(keys/**.pem)", "too-narrow", "warning", "`Read(keys/**/*.pem)`"),
        ("Read(.aws/**)", "too-narrow", "warning", "Add `Read(~/.aws/**)`"),
        ("Write", "too-narrow", "warning", "Add `Edit`"),
    ],
)
def test_deny_rule_that_needs_a_choice_gets_help_alone(sandbox, written, rule, level, advice):
    (finding,) = sandbox.write({**PROJECT, SETTINGS: permissions(deny=[written])}).lint(*RULES)
    assert (finding.rule, finding.level, finding.fix) == (f"permission-{rule}", level, None)
    assert advice in finding.help


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("Bash(curl * | jq *)", "put the line in a script"),
        ("Bash(git)", "Add the subcommand"),
        ("Bash(git * main:*)", "`Bash(git * main)` and `Bash(git * main *)`"),
        ("Bash(TOKEN=:*)", "the command that follows it"),
        ("Bash:*", "Allow the commands that Claude needs"),
        ("shell", "Allow the commands that Claude needs"),
        ("MultiEdit", "if that is what you mean to allow"),
        ("Edit", "if that is what you mean to allow"),
        ("Write(docs/**)", "Write `Edit(docs/**)`, if"),
        ("Write(**)", "if that is what you mean to allow"),
        ("NotebookEdit(lab/**)", "if that is what you mean to allow"),
        ("Glob(~/notes/**)", "if that is what you mean to allow"),
        ("!Edit(vault/**)", "Move it to `deny`"),
        ("WebFetch(https://example.com/docs/*)", "if that is what you mean to allow"),
        ("mcp__team_notes__erase(draft)", "Remove the rule"),
        ("mcp__*", "if that is what you mean to allow"),
    ],
)
def test_no_fix_allows_more_than_was_written(sandbox, written, advice):
    (finding,) = sandbox.write({**PROJECT, SETTINGS: permissions(allow=[written])}).lint(*RULES)
    assert finding.fix is None
    assert advice in finding.help


@pytest.mark.parametrize(
    "lists",
    [
        {"allow": ["Edit(src/**)"], "deny": ["Write(src/**)"]},
        {"allow": ["Write(db/seed.sql)"], "deny": ["Write(db/**)"]},
        {"allow": ["Read(.env.example)"], "deny": ["Read(.env*)"]},
        {"deny": ["Read(!.env.example)", "Read(.env*)"]},
    ],
)
def test_rules_that_contradict_each_other_are_left_to_their_author(sandbox, lists):
    assert sandbox.write({SETTINGS: permissions(**lists)}).lint(*RULES)
    assert sandbox.fix(*RULES) == []


def test_two_rules_that_come_to_one_are_not_written_twice(sandbox):
    sandbox.write({SETTINGS: permissions(deny=["Write(db/**)", "MultiEdit(db/**)"])}).fix(*RULES)
    assert listed(sandbox, "deny") == ["Edit(db/**)", "MultiEdit(db/**)"]


@pytest.mark.parametrize(
    ("written", "advice"),
    [("$HOME/notes/**", "`~/notes`"), ("../lib/*", "`../lib`"), ("/**", "one folder"), ("$WORK/a", "one folder")],
)
def test_additional_directory(sandbox, written, advice):
    (finding,) = sandbox.write({SETTINGS: permissions(additionalDirectories=[written])}).lint(*RULES)
    assert advice in finding.help


@pytest.mark.parametrize(
    ("rules", "count"),
    [([f"Read({'a' * 2000})"], 1), ([f"Bash(echo {'a' * 2000})"], 0), ([f"Read(!{n})" for n in range(101)], 1)],
)
def test_rules_that_are_not_checked_are_reported(sandbox, rules, count):
    assert len(sandbox.write({SETTINGS: permissions(deny=rules)}).lint("limit-reached")) == count


@pytest.mark.parametrize(
    ("effect", "rule"),
    [
        *(("allow", f"Bash({command})") for command in (
            "lsof -ti:3000", "awk -F: '{print $1}'", "git show HEAD:src/a.py", 'git commit -m "fix: a, b"',
            "rake db:migrate", "./gradlew :app:test:*", "go test ./...", "curl http://localhost:*", "wc -l {a,b}.py",
            "gh api repos/{owner}/{repo}/pulls *", "grep -rn foo.*bar src", "xargs -I {} cat {}", "command -v:*",
            "* --version", "NODE_ENV=test npm test:*", "npm ci && npm test", "C:\\Python\\python.exe:*",
        )),
        *(("deny", f"Bash({command})") for command in (
            "rm -rf .*", "rm -rf /*", "mkfs.*", "curl * | sh", ":(){ :|:& };:", "echo a > out", "./.env.sh*",
        )),
        *(("deny", rule) for rule in (
            "*", "mcp__*", "Task(reviewer)", "Read(app/(auth)/**)", "Read(**/*[Ss]ecret*)", "Read(.env/**)",
            "Skill(/deploy)", "Agent(subagent_type:reviewer)", "# files", "mcp__elsewhere__erase",
            "mcp__caf___drop", "mcp______drop", "mcp___ber__drop",
        )),
        ("allow", "Edit(.claude/agent-memory/**)"),
        ("allow", "Edit(.github/**)"),
    ],
)  # fmt: skip
def test_sound_rule_is_left_alone(sandbox, effect, rule):
    assert sandbox.write({**PROJECT, SETTINGS: permissions(**{effect: [rule]})}).found(*RULES) == []


def test_fix_of_an_allow_rule_is_never_safe(sandbox):
    sandbox.write({SETTINGS: permissions(allow=["Edit(docs/**), Bash(npm test *", "WebFetch(example.com)"])})
    assert [fix.safe for fix in sandbox.fix(*RULES)] == [False, False]
    assert listed(sandbox, "allow") == ["Edit(docs/**)", "Bash(npm test *)", "WebFetch(domain:example.com)"]


def test_fix_keeps_the_layout(sandbox):
    text = '\ufeff{\r\n\t"permissions": {\r\n\t\t"deny": [\r\n\t\t\t"Read(*.{pem,key})"\r\n\t\t]\r\n\t}\r\n}\r\n'
    sandbox.write({SETTINGS: text}).fix(*RULES, unsafe=False)
    assert sandbox.read(SETTINGS) == text.replace('"Read(*.{pem,key})"', '"Read(*.pem)",\r\n\t\t\t"Read(*.key)"')


def test_fix_that_cannot_be_saved_is_left_out(sandbox):
    sandbox.write({SETTINGS: permissions(deny=["Write(a\ud800)", "Write(b)"])}).fix(*RULES)
    assert listed(sandbox, "deny") == ["Write(a\ud800)", "Edit(b)"]


def test_dead_rule_beside_a_working_one_is_a_note(sandbox):
    sandbox.write({SETTINGS: permissions(deny=["Edit(db/**)"]), LOCAL: permissions(deny=["Write(db/a.sql)"])})
    assert sandbox.found(*RULES) == [("note", '"Write(db/a.sql)"')]


def test_unknown_tool_is_no_error(sandbox):
    sandbox.write({SETTINGS: permissions(allow=["Teleport"], deny=["Levitate(*)"])})
    assert sandbox.found(*RULES) == [("note", '"Teleport"'), ("warning", '"Levitate(*)"')]


@pytest.mark.parametrize(
    ("allowed", "denied", "is_lost"),
    [
        ("Bash(git push origin docs)", ["Bash(git push:*)"], True),
        ("Bash(git *)", ["Bash(git push *)"], False),
        ("Bash(git pushall)", ["Bash(git push *)"], False),
        ("Edit(src/**)", ["Edit(/**)"], True),
        ("Edit(logs/new/**)", ["Read(logs/**)"], True),
        ("Edit(a/src/**)", ["Edit(/src)"], False),
        ("Edit(*.md)", ["Edit(/*.md)"], False),
        ("Read(config/public.json)", ["Read(config/*.json)"], True),
        ("Read(.env.example)", ["Read(.env*)", "Read(!.env.example)"], False),
        ("mcp__notes__find", ["mcp__notes"], True),
        ("mcp__notes", ["mcp__notes__erase"], False),
    ],
)
def test_allow_rule_under_a_deny_rule(sandbox, allowed, denied, is_lost):
    sandbox.write({SETTINGS: permissions(allow=[allowed], deny=denied)})
    assert sandbox.found("permission-overridden") == ([("error", f'"{allowed}"')] if is_lost else [])


@pytest.mark.parametrize(
    ("pattern", "exception", "is_lost"),
    [
        ("vault/**", "vault/public/**", True),
        ("vault/*", "vault/public/**", False),
        ("vault", "vault/README.md", True),
        ("vault/**", "vault", False),
        ("./**", "src/**", True),
        ("./**", "README.md", False),
    ],
)
def test_exception_inside_a_denied_folder(sandbox, pattern, exception, is_lost):
    sandbox.write({SETTINGS: permissions(deny=[f"Read({pattern})", f"Read(!{exception})"])})
    assert sandbox.found("permission-overridden") == ([("error", f'"Read(!{exception})"')] if is_lost else [])


def test_stronger_scope_may_tighten_but_not_loosen(sandbox):
    allow, deny = permissions(allow=["Bash(git push *)"]), permissions(deny=["Bash(git *)"])
    assert sandbox.write({SETTINGS: allow, LOCAL: deny}).found("permission-overridden") == []
    sandbox.write({SETTINGS: deny, LOCAL: allow})
    assert sandbox.found("permission-overridden") == [("warning", '"Bash(git push *)"')]


@pytest.mark.parametrize(
    ("path", "beside", "level"),
    [(SETTINGS, {}, "warning"), (SETTINGS, {"sandbox": {"enabled": True}}, "note"), (LOCAL, {}, "note")],
)
def test_blanket_permission_is_a_warning_where_it_is_imposed(sandbox, path, beside, level):
    sandbox.write({path: json.dumps({"permissions": {"allow": ["Bash(npm *)", "Bash(sudo:*)", "Bash"]}, **beside})})
    assert sandbox.found("permission-too-broad") == [(level, '"Bash(sudo:*)"')]


def test_one_slash_in_user_settings_starts_at_the_config_folder(sandbox):
    sandbox.write({USER: permissions(deny=["Read(/vault/**)", "Read(/projects/**)"])})
    assert sandbox.found(*RULES, user=True) == [("error", '"Read(/vault/**)"')]


@pytest.mark.parametrize(
    ("lists", "level"),
    [
        ({"deny": ["Write(.env)", "Read(.env*)"]}, "note"),
        ({"deny": ["Write(db/**)", "Read(.env*)"]}, "error"),
        ({"deny": ["Bash(*>.env*)", "Read(.env*)"]}, "warning"),
        ({"ask": ["Write(.env)", "Read(.env)"]}, "error"),
        ({"ask": ["Write(.env)"], "deny": ["Edit(.env)"]}, "note"),
        ({"deny": ["Bash(rm:-rf:/)", "Bash(rm *)"]}, "note"),
        ({"deny": ["Bash(rm:-rf:/)", "Bash(rm -i *)"]}, "error"),
        ({"deny": ["Write(../a)", "Write", "Edit"]}, "note"),
        ({"allow": ["Write(docs/**)"]}, "warning"),
        ({"allow": ["Bash(npm test *"]}, "warning"),
        ({"allow": ["Read(*)", "Bash(*)"]}, "note"),
        ({"allow": ["Read(*)"]}, "warning"),
    ],
)
def test_level_follows_what_is_lost(sandbox, lists, level):
    assert [f.level for f in sandbox.write({SETTINGS: permissions(**lists)}).lint(*RULES)] == [level]


def test_a_package_managers_own_command_is_no_script_cut_short(sandbox):
    scripts = '{"scripts": {"install:api": "true"}}'
    sandbox.write({"package.json": scripts, SETTINGS: permissions(allow=["Bash(pnpm install:*)"])})
    assert [(finding.rule, finding.level) for finding in sandbox.lint()] == [("permission-too-narrow", "note")]


def test_mcp_rule_in_the_wrong_letter_case(sandbox):
    settings = '{"permissions": {"allow": ["mcp__xcode__*"]}}'
    sandbox.write({".mcp.json": '{"mcpServers": {"Xcode": {"command": "x"}}}', ".claude/settings.json": settings})
    (finding,) = sandbox.lint("permission-tool-unknown")
    assert "letter case" in finding.message
