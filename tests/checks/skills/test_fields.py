"""Each row is the fields, the finding, and the fields once they are fixed."""
# ruff: noqa: E501

import pytest

SKILL, COMMAND, AGENT = ".claude/skills/s/SKILL.md", ".claude/commands/c.md", ".claude/agents/a.md"
KEY, VALUE = "frontmatter-key-ignored", "frontmatter-value-invalid"
NEVER, MODEL = "skill-tool-rule-never-matches", "frontmatter-model-unknown"
each_row = lambda rows: pytest.mark.parametrize(("fields", "finding", "fixed"), rows)  # noqa: E731


def check(expect, path, head, fields, finding, fixed):
    text = f"---\n{head}{{}}\n---\n\nBody\n"
    expect(path, text.format(fields), [finding] if finding else [], fixed and text.format(fixed))


@each_row(
    [
        ("user-invokable: false", f"error {KEY} user-invokable", "user-invocable: false"),
        ("user_invocable: true", f"note {KEY} user_invocable", "user-invocable: true"),
        ("whenToUse: x", f"error {KEY} whenToUse", "when_to_use: x"),
        ("tools: Bash", f"warning {KEY} tools", None),
        ("tools: Read, Grep", f"warning {KEY} tools", None),
        ("agent: build", "warning skill-agent-without-fork agent", None),
        ("tools: Bash\nallowed-tools: Bash", None, None),
        ("metadata:\n  a: b\n  user-invocable: false", f"error {KEY} user-invocable", None),
        ("permissions: {allow: [Bash]}", f"warning {KEY} permissions", None),
        ("trigger: /ship\nagents: [a]\nmode: true\nargs:\n  - name: area", None, None),
        ("skills: [a, b]", f"note {KEY} skills", None),
        ("modle: haiku", f"warning {KEY} modle", None),
        ("context:\n  - docs/a.md", f"warning {VALUE} - docs/a.md", None),
        ("arguments:\n  - name: area", f"note {VALUE} name: area", None),
        ("maxTurns: 3", f"warning {KEY} maxTurns", None),
        ("license: MIT\norigin: x\ndisallowedTools: Write", None, None),
        ("allowed-tools: Edit\nallowed-tools:\n  - Bash", "warning frontmatter-key-repeated allowed-tools", None),
        ("user-invocable: always", f"error {VALUE} always", None),
        ("disable-model-invocation: true,", f"error {VALUE} true,", "disable-model-invocation: true"),
        ("disable-model-invocation: ON\neffort: High", None, None),
        ("context: true", f"error {VALUE} true", None),
        ("context: cloud", f"warning {VALUE} cloud", None),
        ("allowed-tools:\n  - Bash: ls *", f"warning {VALUE} Bash: ls *", None),
        ("model: Sonnet 4", f"error {MODEL} Sonnet 4", None),
        ("model: claude-opus-4.5", f"error {MODEL} claude-opus-4.5", None),
        ("model: default", f"error {MODEL} default", None),
        ("model: gpt-5", f"warning {MODEL} gpt-5", None),
        ("model: us.anthropic.claude-verse-9-20300101-v1:0", None, None),
        ("model: Opus[1m]", None, None),
        ("when_to_use: 见 #12 号", "error frontmatter-value-cut #12 号", 'when_to_use: "见 #12 号"'),
        ("when_to_use: !urgent work", "error frontmatter-value-cut !urgent", 'when_to_use: "!urgent work"'),
        ("when_to_use: Often. # keep it short", None, None),
        ("x: a: b\nmodel: haiku # cheap", "error frontmatter-comment-in-value haiku # cheap", 'x: "a: b"\nmodel: haiku # cheap'),
        ("agent: Plan", "error skill-agent-without-fork agent", None),
        ("context: fork\nagent: plan", "error skill-agent-missing plan", "context: fork\nagent: Plan"),
        ("context: fork\nagent: theirs", "warning skill-agent-missing theirs", None),
        ("context: fork\nagent: plugin:theirs", None, None),
        ("user-invocable: no\ndisable-model-invocation: 1", "warning skill-not-invocable user-invocable", None),
        ("allowed-tools: Read, Bash (ls *)", "warning skill-tool-rule-split Bash (ls *)", "allowed-tools: Read, Bash(ls *)"),
        ("allowed-tools: bash(ls *)", f"warning {NEVER} bash(ls *)", None),
        ('allowed-tools: "*"', f"warning {NEVER} *", None),
        ("allowed-tools: Bash(a *|b *)", f"warning {NEVER} Bash(a *|b *)", None),
        ("allowed-tools: Bash(a *, Edit", f"warning {NEVER} Bash(a *, Edit", None),
        ("allowed-tools: Bash(a *, Bash(b)", f"warning {NEVER} Bash(a *, Bash(b)", None),
        ("allowed-tools: Write(docs/**)", f"warning {NEVER} Write(docs/**)", None),
        ("allowed-tools: Write(a), Edit(a), read, NewTool, mcp__a__*", None, None),
        ("allowed-tools: WebFetch(https://a.b/*)", f"warning {NEVER} WebFetch(https://a.b/*)", None),
        ("allowed-tools: Bash(ls:*, pwd:*)", f"warning {NEVER} Bash(ls:*, pwd:*)", None),
        ("allowed-tools: Bash(curl * | jq *)", f"warning {NEVER} Bash(curl * | jq *)", None),
        ("allowed-tools: bash", f"warning {NEVER} bash", None),
        ("allowed-tools: shell(ls *)", f"warning {NEVER} shell(ls *)", None),
        ("allowed-tools: Bash (for git only)", "warning skill-tool-rule-split Bash (for git only)", None),
        ("disallowed-tools: Bash (rm *)", "error skill-tool-rule-split Bash (rm *)", None),
        ("allowed_tools: Bash(make)", f"warning {KEY} allowed_tools", "allowed-tools: Bash(make)"),
        ("allowed_tools: Bash", f"warning {KEY} allowed_tools", None),
        ("agent: one two three", "warning skill-agent-without-fork agent", None),
        ("disallowed-tools: write", f"error {NEVER} write", None),
    ]
)  # fmt: skip
def test_skill(expect, fields, finding, fixed):
    check(expect, SKILL, "description: Does it.\n", fields, finding, fixed)


@each_row(
    [
        ("description: [Deploy it]", f"error {VALUE} [Deploy it]", None),
        ("argument-hint: [file]", None, None),
        ("name: other", f"warning {KEY} name", None),
        ("name: c", None, None),
        ("paths: src/**", f"warning {KEY} paths", None),
    ]
)
def test_command(expect, fields, finding, fixed):
    check(expect, COMMAND, "", fields, finding, fixed)


@each_row(
    [
        ("allowedTools: Read", f"error {KEY} allowedTools", "tools: Read"),
        ("skill: simplify", f"error {KEY} skill", None),
        ("Memory: project", f"error {KEY} Memory", None),
        ("Skills: simplify", f"error {KEY} Skills", None),
        ("allowed-tools: Bash(git *)", f"error {KEY} allowed-tools", None),
        ("tools: Read, grep", "error agent-tool-unknown grep", "tools: Read, Grep"),
        ("tools: Read, bash(git *)", "error agent-tool-unknown bash(git *)", None),
        ("permissionMode: bypass", f"warning {VALUE} bypass", None),
        ("permissionMode: accept-edits", f"warning {VALUE} accept-edits", "permissionMode: acceptEdits"),
        ("background: yes", f"error {VALUE} yes", "background: true"),
        ("maxTurns: 0", f"warning {VALUE} 0", None),
        ("color: teal", f"note {VALUE} teal", None),
        ("memory: false\nhooks: {}\nmcpServers:\n  - a: {command: b}", None, None),
        ("tools: {Read: true, Edit: false}", f"error {VALUE} {{Read: true, Edit: false}}", None),
        ("tools: Read, grep, shell", "error agent-tool-unknown grep", None),
        ("tools: Read; Write", "error agent-tool-unknown Read;", None),
        ("tools: none", "error agent-tool-unknown none", None),
        ("tools: Read, MultiEdit", "error agent-tool-unknown MultiEdit", None),
        ("tools: Write, MultiEdit", "warning agent-tool-unknown MultiEdit", None),
        ("tools: Edit, MultiEdit, LS, Task, mcp__a, Agent(b)", None, None),
        ("tools: Read, -Write", "warning agent-tool-unknown -Write", None),
        ("tools: Read, Teleport", "warning agent-tool-unknown Teleport", None),
        ("tools: Read, AskUserQuestion", "note agent-tool-unknown AskUserQuestion", None),
        ("disallowedTools: [write]", "error agent-tool-unknown write", "disallowedTools: [Write]"),
        ("tools:\nmodel: haiku", "error agent-without-tools tools", None),
        ("tools: []", "warning agent-without-tools tools", None),
        ("tools: Read\ndisallowedTools: Read", "error agent-without-tools tools", None),
        ("tools: Bash(git diff *)", "warning agent-tool-pattern-ignored Bash(git diff *)", None),
        ("mode: subagent", None, None),
        ("mode: haiku", f"error {KEY} mode", None),
        ("mcp-servers: [docs]", f"warning {KEY} mcp-servers", None),
        ("tools: Bash, grep", "warning agent-tool-unknown grep", "tools: Bash, Grep"),
        ("tools: Grep, Search", "note agent-tool-unknown Search", None),
        ("tools: Read\ndisallowedTools: Bash(rm *)", "warning agent-tool-pattern-ignored Bash(rm *)", None),
        ("permissionMode: plan", "warning agent-permission-mode-ignored plan", None),
        ("permissionMode: plan\ntools: Read, ExitPlanMode", None, None),
        ("permissionMode: plan\ndisallowedTools: Edit, Write", None, None),
        ("skills: theirs", "warning agent-skill-not-loaded theirs", None),
    ]
)
def test_agent(expect, fields, finding, fixed):
    check(expect, AGENT, "name: a\ndescription: Does it.\n", fields, finding, fixed)


@each_row(
    [
        ("description: D", "error agent-skipped ---", "name: a\ndescription: D"),
        ("description: D\ntemperature: 0", "error agent-skipped ---", None),
        ("Name: b\ndescription: D", "error agent-skipped ---", None),
        ("name: a\ndescription:", "error agent-skipped description", None),
        ("name: x:y\ndescription: D", "error agent-skipped x:y", None),
        ("description: D\nallowed-tools: Read\nmodel: big\ntools: grep\nskills: x", "error agent-skipped ---", None),
        ("name: 7\ndescription: D", "error agent-skipped name", None),
        ("name: a\ndescription:\n  - One.\n  - Two.", f"error {VALUE} - One.\n  - Two.", None),
    ]
)  # fmt: skip
def test_skipped_agent(expect, fields, finding, fixed):
    check(expect, AGENT, "", fields, finding, fixed)


@pytest.mark.parametrize(
    ("rules", "body", "count"),
    [
        ("Bash(npm)", "Run `npm test`.", 1),
        ("Bash(make)", "Run `make`, or `make -j4`.", 0),
        ("Bash(npm), Bash(npm test)", "Run `npm test`.", 0),
        ("Bash(npm), Bash", "Run `npm test`.", 0),
        ("Bash(npm test)", "Run `npm test`.", 0),
    ],
)
def test_exact_rule_for_a_command_that_is_given_arguments(sandbox, rules, body, count):
    findings = sandbox.write({SKILL: f"---\ndescription: D\nallowed-tools: {rules}\n---\n{body}\n"}).lint(NEVER)
    assert [(one.level, one.span.text) for one in findings] == [("warning", "Bash(npm)")] * count


def test_prompt_in_a_key_is_never_sent(expect):
    expect(AGENT, "---\nname: a\ndescription: D\nprompt: |\n  You fix.\n---\n", [f"error {KEY} prompt"])


def test_no_description_is_made_from_the_body(expect):
    expect(AGENT, "You fix.\n", ["warning agent-skipped You fix."])


@pytest.mark.parametrize("path", ["agent-template.md", "retired/b.md", "taken.md"])
def test_an_agent_that_may_be_a_sample_or_would_clash_is_not_named(sandbox, path):
    sandbox.write({AGENT: "---\nname: taken\ndescription: D\n---\n"})
    sandbox.write({f".claude/agents/{path}": "---\ndescription: D\n---\n"})
    assert sandbox.found("agent-skipped") and sandbox.fix("agent-skipped") == []


def test_a_skill_that_only_people_may_run_is_not_opened_for_an_agent(sandbox):
    sandbox.write({AGENT: "---\nname: a\ndescription: D\nskills: s\n---\n"})
    sandbox.write({SKILL: "---\ndescription: D\ndisable-model-invocation: true\n---\n"})
    assert sandbox.found("agent-skill-not-loaded") == [("error", "s")] and sandbox.fix() == []


@pytest.mark.parametrize("fields", ["allowed_tools: Bash(make)", "context: Fork"])
def test_fix_that_grants_or_starts_something_is_unsafe(sandbox, fields):
    sandbox.write({SKILL: f"---\ndescription: D\n{fields}\n---\n"})
    assert sandbox.fix(unsafe=False) == [] != sandbox.fix()


@pytest.mark.parametrize(
    ("written", "at", "fixed"),
    [
        ('"./src/**"', "./src/**", '"src/**"'),
        (".tsx", ".tsx", None),
        ("lib/** src/**", "lib/** src/**", '"lib/**,src/**"'),
        ('["src/**", "!src/ui/**"]', "!src/ui/**", None),
        ('"SRC/**"', None, None),
    ],
)
def test_paths_are_read_as_those_of_a_rule(sandbox, expect, written, at, fixed):
    sandbox.write({"src/ui/Button.tsx": "x"})
    text = "---\ndescription: Style components.\npaths: {}\n---\n"
    level = "warning" if written == ".tsx" else "error"  # which may be the name of a file
    found = [f"{level} skill-paths-mismatch {at}"] if at else []
    expect(".claude/skills/ui/SKILL.md", text.format(written), found, text.format(fixed or written))


def test_paths_of_a_skill_for_other_projects_need_match_nothing_here(sandbox):
    sandbox.write({"skills/ui/SKILL.md": "---\ndescription: Style components.\npaths: web/**\n---\n"})
    assert sandbox.found("skill-paths-mismatch") == []


@pytest.mark.parametrize(
    ("description", "level"), [("Ships.", "note"), ("Use for releases.", "note"), ("Releases.", "warning")]
)
def test_triggers_are_a_loss_only_where_the_description_does_not_stand_in(sandbox, description, level):
    sandbox.write({".claude/skills/ship/SKILL.md": f"---\ndescription: {description}\ntriggers: [ship]\n---\nShip.\n"})
    assert sandbox.found("frontmatter-key-ignored") == [(level, "triggers")]


@pytest.mark.parametrize(("key", "level"), [("allowed-tools", "warning"), ("disallowed-tools", "error")])
def test_a_list_of_tools_that_is_written_twice(sandbox, key, level):
    sandbox.write({".claude/skills/ship/SKILL.md": f"---\ndescription: Ships.\n{key}: Bash\n{key}: Edit\n---\n"})
    assert sandbox.found("frontmatter-key-repeated") == [(level, key)]


@pytest.mark.parametrize(("name", "meant"), [("ListPages", None), ("list_users", None), ("WebSerach", "WebSearch")])
def test_a_tool_with_another_word_in_its_name_is_no_misspelling(sandbox, name, meant):
    sandbox.write({".claude/skills/ship/SKILL.md": f"---\ndescription: Ships.\nallowed-tools: {name}\n---\n"})
    guesses = [finding.help.split("`")[1] for finding in sandbox.lint("skill-tool-rule-never-matches")]
    assert guesses == ([meant] if meant else [])


@pytest.mark.parametrize("field", ["args: version", 'globs: "**/*"'])
def test_a_key_that_may_be_there_for_people_is_no_error(sandbox, field):
    sandbox.write({".claude/skills/ship/SKILL.md": f"---\ndescription: Ships.\n{field}\n---\nShip.\n"})
    assert sandbox.found("frontmatter-key-ignored") == [("warning", field.partition(":")[0])]


@pytest.mark.parametrize(
    ("fields", "levels"),
    [("title: Notes\ndescription: D", []), ("description: D", ["warning"]), ("description: D\ntools: Read", ["error"])],
)
def test_a_file_in_a_subfolder_is_an_agent_by_its_keys(sandbox, fields, levels):
    sandbox.write({".claude/agents/review/notes.md": f"---\n{fields}\n---\nText.\n"})
    assert [level for level, _ in sandbox.found("agent-skipped")] == levels


def test_arguments_as_maps_are_lost_where_the_body_uses_them(sandbox):
    (finding,) = sandbox.write({SKILL: "---\narguments:\n  - name: area\n---\nCheck $area.\n"}).lint(VALUE)
    assert (finding.level, finding.help) == ("error", "Write `[area]`.")
