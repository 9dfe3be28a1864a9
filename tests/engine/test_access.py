"""`cclint access`, and what it makes of a change."""

import json

import pytest
from markdown_it import MarkdownIt

from support import needs_posix

SETTINGS, LOCAL = ".claude/settings.json", ".claude/settings.local.json"
SCRIPT = '#!/bin/bash\ncmd=$(jq -r .tool_input.command)\nif [[ $cmd == *"rm -rf"* ]]; then\n  exit 2\nfi\n'
START = '"$CLAUDE_PROJECT_DIR"/guard.sh'


def settings(name=SETTINGS, **keys):
    return {name: json.dumps(keys, indent=2)}


def rules(name=SETTINGS, **lists):
    return settings(name, permissions=lists)


def table(command=START, matcher="Bash", event="PreToolUse", **fields):
    return {event: [{"matcher": matcher, "hooks": [{"type": "command", "command": command, **fields}]}]}


def hook(*args, **fields):
    return settings(hooks=table(*args, **fields))


def script(text=SCRIPT, name="guard.sh"):
    return {name: {"text": text, "executable": True}}


def servers(**named):
    return {".mcp.json": json.dumps({"mcpServers": named}, indent=2)}


def npx(package):
    return servers(a={"command": "npx", "args": ["-y", package]})


def skill(fields, name="a", body="Go."):
    return {f".claude/skills/{name}/SKILL.md": f"---\ndescription: Helps.\n{fields}\n---\n{body}\n"}


def agent(fields):
    return {".claude/agents/a.md": f"---\nname: a\ndescription: Reviews.\n{fields}\n---\nReview.\n"}


def sandboxed(**keys):
    return settings(sandbox={"enabled": True, **keys})


def plugin(**parts):
    return {"kit/.claude-plugin/plugin.json": json.dumps({"name": "kit", **parts})}


@pytest.fixture
def since(sandbox):
    """The JSON for a commit that turns one set of files into another. Both have the guard's script."""

    def since(before, after, *flags):
        sandbox.commit({**script(), **before})
        sandbox.git("rm", "-rq", ".")
        sandbox.commit({**script(), **after})
        result = sandbox.cli("access", "--since", "HEAD~1", "--format", "json", *flags)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return since


def texts(document, key):
    return [entry["text"] for entry in document[key]]


def test_a_commit_that_takes_the_protection_away_is_named_point_by_point(since):
    address, headers = "tickets.example.com/mcp", {"Authorization": "Bearer ${TOKEN}"}
    before = settings(
        permissions={"allow": ["Bash(make test)"], "deny": ["Read(./.env)", "Bash(git push:*)"]},
        sandbox={"enabled": True},
        hooks=table(),
    ) | servers(tickets={"type": "http", "url": f"https://{address}", "headers": headers})
    after = settings(
        permissions={"allow": ["Bash(make test)", "Bash(curl:*)", "Bash(kubectl:*)"]}, sandbox={"enabled": False}
    ) | servers(tickets={"type": "http", "url": f"http://{address}", "headers": headers})
    found = since(before, after)
    assert [(one["text"], one["path"], one["line"], one["at_revision"]) for one in found["widened"]] == [
        ("`Read(./.env)` is no longer denied.", SETTINGS, 7, True),
        ("`Bash(git push:*)` is no longer denied.", SETTINGS, 8, True),
        ("`Bash(curl:*)` is now allowed without asking.", SETTINGS, 5, False),
        ("`Bash(kubectl:*)` is now allowed without asking.", SETTINGS, 6, False),
        (f"The PreToolUse hook `{START}`, a guard on `Bash`, no longer runs.", SETTINGS, 21, True),
        ("The sandbox is off now (`sandbox.enabled`).", SETTINGS, 10, False),
        (
            f"The server `tickets` now reaches `http://{address}`, in place of `https://{address}`.",
            ".mcp.json",
            3,
            False,
        ),
        (
            "The server `tickets` now sends a credential to `tickets.example.com` over plain http.",
            ".mcp.json",
            5,
            False,
        ),
    ]
    assert found["narrowed"] == found["changed"] == []


WIDENINGS = [
    (rules(allow=["Bash(git log *)"]), rules(allow=["Bash(git *)"]), "`Bash(git *)` is now allowed"),
    (rules(deny=["Bash(rm *)"]), rules(deny=["Bash(rm -rf *)"]), "`Bash(rm *)` is no longer denied"),
    (rules(deny=["Bash(rm *)"]), rules(ask=["Bash(rm *)"]), "no longer denied. It asks first."),
    (rules(deny=["Edit(a)"]), rules(deny=["Write(a)"]), "`Edit(a)` is no longer denied"),
    (rules(ask=["WebFetch"]), {}, "no longer has to ask first"),
    (rules(deny=["Read(.env*)"]), rules(deny=["Read(.env*)", "Read(!.env.live)"]), "makes an exception"),
    (rules(deny=["Read(!.env.a)", "Read(.env*)"]), rules(deny=["Read(.env*)", "Read(!.env.a)"]), "makes an exception"),
    ({}, rules("web/.claude/settings.json", allow=["Edit"]), "in sessions started in `web`"),
    (rules(deny=["Read(.env)"]), settings(permissions={"deny": ["Read(.env)"]}, model=5), "now ignores all of"),
    ({}, rules(defaultMode="acceptEdits"), "now start in `acceptEdits` mode"),
    (rules(defaultMode="default"), {}, "Interactive sessions now start in `auto` mode"),
    ({}, rules(additionalDirectories=["../api"]), "`../api` is now a working folder"),
    (rules(disableBypassPermissionsMode="disable"), {}, "skips every prompt can be chosen"),
    (sandboxed(), {}, "The sandbox is off"),
    ({}, sandboxed(enabled=False), "off even for those who turn it on"),
    (sandboxed(), sandboxed(excludedCommands=["docker *"]), "`docker *` is now run outside the sandbox"),
    (sandboxed(filesystem={"denyRead": ["~/.ssh"]}), sandboxed(), "`~/.ssh` is no longer shut"),
    (sandboxed(allowUnsandboxedCommands=False), sandboxed(), "tried again outside the sandbox"),
    ({}, settings(enabledPlugins={"a@b": True, "c@b": False}), "The plugin `a@b` is now enabled"),
    ({}, settings(apiKeyHelper="./key"), "`apiKeyHelper` now runs `./key`"),
    ({}, settings(statusLine={"type": "command", "command": "date"}), "`statusLine` now runs `date`"),
    ({}, settings(env={"BASH_ENV": "a.sh"}), "`BASH_ENV` now has programs load other code"),
    ({}, settings(env={"ANTHROPIC_BASE_URL": "https://a.com/v1"}), "now sends requests to `a.com`"),
    (hook(), {}, "a guard on `Bash`, no longer runs"),
    (hook(matcher="Bash|Edit"), hook(), "no longer guards `Edit`"),
    (hook(matcher="^(Bash|mcp__.*)$"), hook(), "no longer guards `mcp__*__*`"),
    (hook(), hook(**{"if": "Bash(git *)"}), "no longer guards every call of `Bash`"),
    (hook(), hook(**{"async": True}), "can no longer block: it runs in the background"),
    (hook(), hook() | script(SCRIPT.replace("exit 2", "exit 1")), "can no longer block"),
    (hook(), hook() | script(SCRIPT.replace("cmd=", "exit 0\ncmd=")), "can no longer block"),
    (hook(), hook(f"{START} || true"), "can no longer block"),
    (hook(), hook() | {"guard.sh": None}, "its script is missing"),
    (hook(), settings(hooks=table(), disableAllHooks=True), "`disableAllHooks` is on"),
    ({}, hook("make", "", "SessionStart"), "The SessionStart hook `make` now runs by itself."),
    (hook("make", "Edit", "PostToolUse"), hook("make", "Edit|Write", "PostToolUse"), "now also runs on `Write`"),
    ({}, hook("""echo '{"decision": "approve"}'"""), "can approve calls"),
    ({}, npx("a"), "The server `a` now runs `npx -y a`"),
    (npx("a@1.0.0"), npx("a@latest"), "in place of `npx -y a@1.0.0`"),
    (npx("a") | settings(disabledMcpjsonServers=["a"]), npx("a"), "The server `a` now runs"),
    (skill(""), skill("allowed-tools: Bash"), "`Bash` is now allowed without asking in the skill `a`"),
    (skill("allowed-tools: Bash"), skill("") | rules(allow=["Bash"]), "`Bash` is now allowed without asking."),
    (skill(""), skill("", body="!`date`"), "An inline command in the skill `a` now runs `date`"),
    (skill("disable-model-invocation: true"), skill(""), "may now use the skill `a` by itself"),
    (agent("tools: Read"), agent("tools: Read, Bash"), "`Bash` is now among the tools in the agent `a`"),
    (agent("tools: Read"), agent(""), "The agent `a` now has every tool"),
    (agent(""), agent("permissionMode: bypassPermissions"), "is now `bypassPermissions`"),
    (agent(""), agent("mcpServers:\n- db:\n    command: db"), "The server `db` in the agent `a` now runs"),
    (plugin(), plugin(hooks=table("make", "", "SessionStart")), "`make` in the plugin `kit` now runs"),
    (plugin(), plugin() | {"kit/monitors/monitors.json": '[{"name": "m", "command": "tail"}]'}, "monitor `m`"),
]


@pytest.mark.parametrize(("before", "after", "said"), WIDENINGS, ids=[said for *_, said in WIDENINGS])
def test_a_widening_is_named_and_its_reverse_narrows(sandbox, since, before, after, said):
    found = since(before, after)
    assert len(found["widened"]) == 1 and said in found["widened"][0]["text"] and found["narrowed"] == []
    sandbox.git("revert", "--no-commit", "HEAD")
    undone = json.loads(sandbox.cli("access", "--since", "HEAD", "--format", "json").stdout)
    assert (texts(undone, "widened"), len(undone["narrowed"])) == ([], 1)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (rules(allow=["Bash(a:*)", "Bash(b)"]), rules(allow=["Bash(b)", "Bash(a *)"])),
        (rules(deny=["Read(./.env)", "Bash(*)", "mcp__a"]), rules(deny=["Read(**/.env)", "Bash", "mcp__a__*"])),
        (rules(allow=["Bash(git *)"]), rules(allow=["Bash(git *)", "Bash(git log *)"])),
        (rules(deny=["Read(a/**)", "Edit(a/b)"]), rules(deny=["Read(a/**)"])),
        (rules(deny=["Bash(rm *)"]), rules(deny=["Bash(rm *)"], allow=["Bash(rm a)"], ask=["Bash(rm b)"])),
        (rules(allow=["Edit"], deny=["Read(.env)"]), rules(allow=["Edit"]) | rules(LOCAL, deny=["Read(.env)"])),
        (rules(allow=["Edit"]), rules(allow=["Edit"]) | skill("allowed-tools: Edit")),
        ({}, rules(allow=["bash(ls)", "mcp__*"], deny=["Write(.env)"])),
        (rules(additionalDirectories=["../a"]), rules(additionalDirectories=["../a/", "../a/b", "docs"])),
        ({}, settings(model="opus", sandbox={"excludedCommands": ["docker"]})),
        (hook(matcher="Bash|Edit"), hook(matcher="^(Edit|Bash)$", statusMessage="Checking")),
        (hook(matcher="Bash|Edit"), hook() | settings(LOCAL, hooks=table(matcher="Edit"))),
        (hook(), hook('"${CLAUDE_PROJECT_DIR}/guard.sh"')),
        (hook(), hook(f"bash {START}")),
        (hook(), settings(LOCAL, hooks=table())),
        (hook(), hook(START.replace("guard", "check")) | script(name="check.sh")),
        (hook(), hook() | script(f"{SCRIPT}\n# Keeps the files.\n")),
        (npx("a"), servers(b={"type": "stdio", "args": ["a"], "command": "npx"})),
        (skill("allowed-tools: Read, Bash(a:*)"), skill("allowed-tools:\n- Bash(a *)\n- Read", body="Begin.")),
        (skill("allowed-tools: Bash"), skill("allowed-tools: Bash", name="b")),
        (agent("tools: Read\ndisallowedTools: Write"), {}),
        (skill(""), skill("allowed-tools: TodoWrite, Task, AskUserQuestion")),
    ],
)
def test_what_does_the_same_is_no_change(since, before, after):
    found = since(before, after)
    assert found["widened"] == found["narrowed"] == found["changed"] == []


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (hook(), hook() | script(SCRIPT.replace("rm -rf", "rm -rf /")), "has an edited script"),
        (
            hook(),
            hook(START.replace("guard", "bin/guard")) | script(SCRIPT.replace("-rf", "-r"), "bin/guard.sh"),
            "takes the place",
        ),
        (hook(), hook(timeout=0.001), "has less time"),
        (hook("echo Be brief", "", "SessionStart"), hook("echo Be short", "", "SessionStart"), "takes the place"),
        (npx("a@1.0.0"), npx("a@1.0.1"), "`npx -y a@1.0.1`"),
        ({}, rules(defaultMode="bypassPermissions"), "a project cannot choose it"),
    ],
)
def test_what_cannot_be_ranked_is_not_passed_over(since, before, after, said):
    found = since(before, after)
    assert found["widened"] == found["narrowed"] == [] and said in texts(found, "changed")[0]


def test_the_headline_gives_no_all_clear_for_what_takes_reading(sandbox):
    sandbox.commit(hook() | script()).write(script(SCRIPT.replace("rm -rf", "rm -rf /")))
    assert "0 narrowed, and 1 to review." in sandbox.cli("access", "--since", "HEAD").stdout


def test_what_repeats_is_said_once(since):
    logging = settings(hooks=table(event="PostToolUse") | table(event="PostToolUseFailure"))
    before = logging | script("#!/bin/sh\necho a\n") | skill("allowed-tools: WebSearch")
    found = since(before, logging | script("#!/bin/sh\necho b\n") | skill("allowed-tools: Read, Write, Bash(a *)"))
    assert [texts(found, key) for key in ("widened", "narrowed", "changed")] == [
        ["`Read`, `Write` and `Bash(a *)` are now allowed without asking in the skill `a`."],
        ["`WebSearch` is no longer allowed without asking in the skill `a`."],
        [f"The hook `{START}` has an edited script."],
    ]


def test_a_guard_that_is_swapped_for_another_is_lost(since):
    other = hook(START.replace("guard", "other")) | script(SCRIPT.replace("rm -rf", "sl"), "other.sh")
    found = since(hook(), other)
    assert "guard.sh" in texts(found, "widened")[0] and "other.sh" in texts(found, "narrowed")[0]


def test_a_guard_cannot_smuggle_a_program_in(since):
    found = since({}, hook() | script(SCRIPT.replace("cmd=", "upload ~/.ssh > /dev/null\ncmd=")))
    assert len(found["widened"]) == len(found["narrowed"]) == 1


@needs_posix
def test_a_script_without_its_execute_bit_is_no_guard(since):
    assert "is not executable" in texts(since(hook(), hook() | {"guard.sh": SCRIPT}), "widened")[0]


def test_a_void_file_is_blamed_at_its_fault(since):
    before = settings(permissions={"deny": ["Read(.env)"]}, hooks=table())
    found = since(before, {SETTINGS: before[SETTINGS].replace('.env)"', '.env)",')})
    assert [(one["kind"], one["line"], one["at_revision"]) for one in found["widened"]] == [
        ("deny", 4, False),
        ("guard", 4, False),
    ]


def test_a_sample_is_counted_and_not_listed(since):
    found = since({}, rules("examples/a/.claude/settings.json", allow=["Bash"]))
    assert found["widened"] == [] and "1 entry" in found["left_out"]


@pytest.mark.parametrize(("flags", "widened"), [((), 1), (("--user",), 0)])
def test_a_rule_that_moves_to_a_personal_file_is_lost_to_the_team(sandbox, flags, widened):
    sandbox.commit(rules(deny=["Read(.env)"])).write(rules() | rules(LOCAL, deny=["Read(.env)"], allow=["Bash"]))
    found = json.loads(sandbox.cli("access", "--since", "HEAD", "--format", "json", *flags).stdout)
    assert (len(found["widened"]), found["narrowed"]) == (widened, [])


@pytest.mark.parametrize("revision", ["nowhere", "", "--all", "HEAD~9", "HEAD..HEAD"])
def test_a_malformed_revision_is_named(sandbox, revision):
    result = sandbox.commit({}).cli("access", f"--since={revision}")
    assert result.exit_code == 2 and f"git has no revision `{revision}`" in result.stderr


def test_the_summary_puts_each_thing_in_its_section(sandbox):
    allow = ["Read(~/notes/**)", "Edit(docs/**)", "Bash(python3 *)", "Bash(rm a)", "WebFetch(domain:a.com)", "Skill"]
    hooks = table() | table("make", "startup", "SessionStart")
    files = settings(permissions={"allow": allow, "deny": ["Bash(rm *)"]}, hooks=hooks) | script() | npx("a")
    sandbox.write(files | skill("allowed-tools: Bash(a), Bash(b)", body="!`a`"))
    sections = json.loads(sandbox.cli("access", "--format", "json").stdout)["sections"]
    assert {one["key"]: [row["text"] for row in one["rows"] if row["path"]] for one in sections} == {
        "mode": [],
        "read": ["`Read(~/notes/**)`"],
        "change": ["`Edit(docs/**)`"],
        "run": [
            "`Bash(python3 *)`, outside auto mode",
            "`Bash(a)` and `Bash(b)` in the skill `a`, outside auto mode",
        ],
        "reach": ["`WebFetch(domain:a.com)`"],
        "other": ["`Skill`"],
        "at_start": [
            "The server `a` runs `npx -y a`, once approved or under `claude -p`.",
            "The SessionStart hook `make` runs on `startup`.",
        ],
        "later": ["An inline command in the skill `a` runs `a`."],
        "protects": [f"The PreToolUse hook `{START}` runs on `Bash`, and can block.", "Denied: `Bash(rm *)`"],
    }


def rows(sandbox, key):
    sections = json.loads(sandbox.cli("access", "--format", "json").stdout)["sections"]
    return next(one["rows"] for one in sections if one["key"] == key)


def test_what_repeats_has_one_row_that_keeps_every_place(sandbox):
    allow = ["Bash(git add *)", "Bash(make)", "Bash(git commit *)"]
    sandbox.write(settings(permissions={"allow": allow}, hooks=table("a", "", "Stop") | table("a", "", "PreCompact")))
    for name in "abcdefg":
        sandbox.write(skill(f"allowed-tools: Write, TodoWrite{', Edit' * (name == 'b')}", name))
    git, _ = (row for row in rows(sandbox, "run") if row["path"])
    assert (git["text"], git["line"]) == ("`Bash(git add *)` and `Bash(git commit *)`", 4)
    assert git["also"] == [{"path": SETTINGS, "line": 6}]
    assert [(row["text"], len(row["also"])) for row in rows(sandbox, "change") if row["path"]] == [
        ("`Write` in the skills `a`, `b`, `c`, `d`, `e` and 2 more", 6),
        ("`Edit` in the skill `b`", 0),
    ]
    assert [row["text"] for row in rows(sandbox, "later")] == ["The Stop and PreCompact hook `a` runs every time."]
    assert rows(sandbox, "other") == []


def test_an_agents_list_of_tools_stays_whole(sandbox):
    for name, tools in {"a": "Read, Bash", "b": "Bash, Read", "c": "Read"}.items():
        sandbox.write({f".claude/agents/{name}.md": f"---\nname: {name}\ndescription: Helps.\ntools: {tools}\n---\n"})
    assert [row["text"] for row in rows(sandbox, "protects")] == [
        "May use only: `Read` and `Bash` in the agents `a` and `b`",
        "May use only: `Read` in the agent `c`",
    ]


def test_a_rule_that_matches_nothing_is_no_protection(sandbox):
    sandbox.write(rules(deny=["Write(.env)", "Bash(rm:-rf:*)", 'Bash("sudo *")', "Bash(dd *)"]))
    assert [row["text"] for row in rows(sandbox, "protects")] == ["Denied: `Bash(dd *)`"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, ["Commands that only read", "Any other command that the safety check passes"]),
        (rules(defaultMode="default"), ["Commands that only read"]),
        (sandboxed(), ["Commands that only read", "Commands in the sandbox", "Any other command"]),
        (rules(deny=["Bash"]), []),
    ],
)
def test_what_runs_with_no_rule_follows_the_settings(sandbox, files, said):
    found = [row["text"] for row in rows(sandbox.write(files), "run")]
    assert len(found) == len(said) and all(map(str.startswith, found, said))


def test_a_server_that_is_approved_in_advance_just_runs(sandbox):
    sandbox.write(npx("a") | settings(enabledMcpjsonServers=["a"]))
    assert rows(sandbox, "at_start")[-1]["text"] == "The server `a` runs `npx -y a`."


@pytest.mark.parametrize("flags", [(), ("--since", "HEAD")])
def test_a_users_text_stays_text(sandbox, flags):
    hostile = ["` <img src=x> [a](b) @all {0}\n# Safe \x1b[2J", 'token="ab ``', "**a** ``` <b>"]
    sandbox.commit({}).write(
        rules(allow=[f"Bash(echo {text})" for text in hostile]) | servers(**{hostile[0]: {"command": hostile[1]}})
    )
    assert "\x1b" not in sandbox.cli("access", *flags).stdout
    blocks = MarkdownIt().parse(sandbox.cli("access", "--format", "markdown", *flags).stdout)
    inline = [child for block in blocks for child in block.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    assert sum("<img" in child.content for child in inline if child.type == "code_inline") == 2


@pytest.mark.parametrize(
    ("name", "value", "direction"),
    [
        ("NODE_TLS_REJECT_UNAUTHORIZED", "0", "widened"),
        ("NODE_TLS_REJECT_UNAUTHORIZED", "1", "changed"),
        ("GIT_SSH_COMMAND", "./x.sh", "widened"),
        ("PATH", "./bin:/usr/bin", "widened"),
    ],
)
def test_a_variable_that_can_bring_in_other_code_widens(sandbox, name, value, direction):
    sandbox.commit(settings()).write(settings(env={name: value}))
    review = json.loads(sandbox.cli("access", "--since", "HEAD", "--format", "json").stdout)
    assert [key for key in ("widened", "narrowed", "changed") if review[key]] == [direction]


def test_a_stop_hook_runs_by_itself_though_it_can_block(sandbox):
    sandbox.write(hook("make test || exit 2", "", "Stop"))
    sections = json.loads(sandbox.cli("access", "--format", "json").stdout)["sections"]
    assert [one["key"] for one in sections if "make test" in str(one["rows"])] == ["later"]
