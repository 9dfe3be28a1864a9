"""Each verdict here on whether a rule matches was observed on Claude Code."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.claude.permissions.rules import RuleSet, parse_rule
from cclint.engine.registry import all_rules

SETTINGS, LOCAL, USER = ".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"
RULES = [id for id in all_rules() if id.startswith("permission-") and id != "permission-too-broad"]
PROJECT = {
    ".mcp.json": '{"mcpServers": {"team.notes": {"command": "notes"}}}',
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
    ("written", "rule", "level", "meant"),
    [
        ("Bash(touch *", "malformed", "error", ["Bash(touch *)"]),
        ("Bash (touch *)", "malformed", "error", ["Bash(touch *)"]),
        ("Bash:touch *", "malformed", "error", ["Bash(touch *)"]),
        ("Bash\uff08touch *\uff09", "malformed", "error", ["Bash(touch *)"]),
        ("Bash(touch\uff1a*)", "malformed", "error", ["Bash(touch:*)"]),
        ("Bash()", "malformed", "error", ["Bash"]),
        (" Read(.env)", "malformed", "error", ["Read(.env)"]),
        ("touch *", "malformed", "error", ["Bash(touch *)"]),
        ("/deploy", "malformed", "error", ["Skill(deploy)"]),
        ("Read(a), Edit(b)", "malformed", "error", ["Read(a)", "Edit(b)"]),
        ({"tool": "Bash", "command": "touch *"}, "malformed", "error", ["Bash(touch *)"]),
        ("mcp__team_notes(erase)", "malformed", "error", ["mcp__team_notes__erase"]),
        ("write($HOME/a)", "tool-unknown", "error", ["Edit(~/a)"]),
        ("Git(push *)", "tool-unknown", "error", ["Bash(git push *)"]),
        ("Explore", "tool-unknown", "error", ["Agent(Explore)"]),
        ("WebFech", "tool-unknown", "warning", ["WebFetch"]),
        ("mcp__team.notes__erase", "tool-unknown", "error", ["mcp__team_notes__erase"]),
        ("mcp__team_notes__.*", "tool-unknown", "error", ["mcp__team_notes__*"]),
        ("Bash(git:push)", "never-matches", "error", ["Bash(git push *)"]),
        ("Bash(touch :*)", "never-matches", "error", ["Bash(touch *)"]),
        ("Bash(git push origin :*)", "never-matches", "error", ["Bash(git push origin :**)"]),
        ("Bash(./scripts/:*)", "never-matches", "error", ["Bash(./scripts/*)"]),
        ("Bash(npm run test:*)", "never-matches", "error", ["Bash(npm run test:**)"]),
        ("Bash(git {push,pull} *)", "never-matches", "error", ["Bash(git push *)", "Bash(git pull *)"]),
        ("Bash(.*touch.*)", "never-matches", "error", ["Bash(*touch*)"]),
        ("Bash(command:touch *)", "never-matches", "error", ["Bash(touch *)"]),
        ("Bash(touch *))", "never-matches", "error", ["Bash(touch *)"]),
        ("Bash(--force)", "never-matches", "error", ["Bash(* --force*)"]),
        ("Bash(.env)", "never-matches", "error", ["Read(.env)"]),
        ("Bash(echo * > /etc/*)", "never-matches", "error", ["Edit(//etc/*)"]),
        ("Bash(touch <file>)", "never-matches", "warning", ["Bash(touch *)"]),
        ("Bash(curl | sh)", "never-matches", "warning", ["Bash(curl * | sh*)"]),
        ("Glob(vault/**)", "never-matches", "error", ["Read(vault/**)"]),
        ("Read(/etc/**)", "never-matches", "error", ["Read(//etc/**)"]),
        ("Read($CLAUDE_PROJECT_DIR/.env)", "never-matches", "error", ["Read(/.env)"]),
        ("Read(vault\\keys\\**)", "never-matches", "error", ["Read(vault/keys/**)"]),
        ("Read(.*\\.env)", "never-matches", "error", ["Read(*.env)"]),
        ("Read(a/**, b/**)", "never-matches", "error", ["Read(a/**)", "Read(b/**)"]),
        ("Read(../vault/**)", "never-matches", "error", ["Read(//**/vault/**)"]),
        ("Read(~.ssh/**)", "never-matches", "error", ["Read(~/.ssh/**)"]),
        ("Read(app/[id]/**)", "never-matches", "error", ["Read(app/\\[id\\]/**)"]),
        ("Read(.pem)", "never-matches", "warning", ["Read(*.pem)"]),
        ("WebFetch(domain:example.com:8080)", "never-matches", "error", ["WebFetch(domain:example.com)"]),
        ("Agent(rev*)", "never-matches", "error", ["Agent(reviewer)"]),
        ("Skill(Deploy)", "never-matches", "error", ["Skill(deploy)"]),
        ("Bash(rm -rf)", "too-narrow", "warning", ["Bash(rm -rf *)"]),
        ("Bash(* > out)", "too-narrow", "warning", ["Bash(* > out)", "Edit(out)"]),
        (
            "Bash(git push --force *)",
            "too-narrow",
            "warning",
            ["Bash(git push --force *)", "Bash(git push * --force*)"],
        ),
        ("Read(keys/**.pem)", "too-narrow", "warning", ["Read(keys/**/*.pem)"]),
        ("Read(.aws/**)", "too-narrow", "warning", ["Read(.aws/**)", "Read(~/.aws/**)"]),
        ("Write", "too-narrow", "warning", ["Write", "Edit"]),
    ],
)
def test_faulty_deny_rule_is_mended(sandbox, written, rule, level, meant):
    sandbox.write({**PROJECT, SETTINGS: permissions(deny=[written])})
    assert [(f.rule, f.level) for f in sandbox.lint(*RULES)] == [(f"permission-{rule}", level)]
    sandbox.fix(*RULES)
    assert listed(sandbox, "deny") == meant
    assert sandbox.lint(*RULES) == []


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
        )),
        ("allow", "Edit(.claude/agent-memory/**)"),
        ("allow", "Edit(.github/**)"),
    ],
)  # fmt: skip
def test_sound_rule_is_left_alone(sandbox, effect, rule):
    assert sandbox.write({**PROJECT, SETTINGS: permissions(**{effect: [rule]})}).found(*RULES) == []


def test_safe_fixes_restore_guards_and_widen_nothing(sandbox):
    sandbox.write(
        {SETTINGS: permissions(allow=["Write(docs/**)"], deny=["Write(db/**)", "Read(*.pem)", "!Read(a.pem)"])}
    )
    sandbox.fix(*RULES, unsafe=False)
    assert listed(sandbox, "allow") == ["Write(docs/**)"]
    assert listed(sandbox, "deny") == ["Edit(db/**)", "Read(*.pem)", "!Read(a.pem)"]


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
    assert sandbox.found("permission-overridden") == [("error", f'"{allowed}"')] * is_lost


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
    assert sandbox.found("permission-overridden") == [("error", f'"Read(!{exception})"')] * is_lost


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
    sandbox.write({USER: permissions(deny=["Read(/vault/**)", "Read(/projects/**)"])}).fix(*RULES, user=True)
    assert listed(sandbox, "deny", USER) == ["Read(./vault/**)", "Read(/projects/**)"]


contents = st.lists(st.sampled_from(["git", " ", "push", "*", ":*", "a", "/", "**", "./"]), min_size=1, max_size=5)
tools = st.sampled_from(["Bash", "Read", "Edit"])
names = st.sampled_from(["*", "Bash", "Edit", "mcp__*", "mcp__a", "mcp__a__*", "mcp__a__b"])
rules = (names | st.builds(lambda tool, parts: f"{tool}({''.join(parts)})", tools, contents)).map(parse_rule)


@given(st.lists(rules, max_size=6), rules)
def test_filed_rules_cover_what_a_plain_search_does(wide, narrow):
    assert (RuleSet(wide).covering(narrow) is not None) == any(rule.covers(narrow) for rule in wide)
