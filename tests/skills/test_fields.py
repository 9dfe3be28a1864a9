"""Each row is the fields, the finding, and the fields once they are fixed."""
# ruff: noqa: E501

import pytest

SKILL, COMMAND, AGENT = ".claude/skills/s/SKILL.md", ".claude/commands/c.md", ".claude/agents/a.md"
KEY, VALUE = "frontmatter-key-ignored", "frontmatter-value-invalid"
NEVER, MODEL = "skill-tool-rule-never-matches", "frontmatter-model-unknown"
each_row = lambda rows: pytest.mark.parametrize(("fields", "finding", "fixed"), rows)  # noqa: E731


def check(mends, path, head, fields, finding, fixed):
    text = f"---\n{head}{{}}\n---\n\nBody\n"
    mends(path, text.format(fields), [finding] if finding else [], fixed and text.format(fixed))


@each_row(
    [
        ("user-invokable: false", f"error {KEY} user-invokable", "user-invocable: false"),
        ("user_invocable: true", f"note {KEY} user_invocable", "user-invocable: true"),
        ("whenToUse: x", f"error {KEY} whenToUse", "when_to_use: x"),
        ("tools: Bash", f"error {KEY} tools", "allowed-tools: Bash"),
        ("tools: Read, Grep", f"warning {KEY} tools", "allowed-tools: Read, Grep"),
        ("agent: build", "warning skill-agent-without-fork agent", "context: fork\nagent: build"),
        ("tools: Bash\nallowed-tools: Bash", None, None),
        ("metadata:\n  a: b\n  user-invocable: false", f"error {KEY} user-invocable", "metadata:\n  a: b\nuser-invocable: false"),
        ("permissions: {allow: [Bash]}", f"warning {KEY} permissions", None),
        ("maxTurns: 3", f"warning {KEY} maxTurns", None),
        ("license: MIT\norigin: x\ndisallowedTools: Write", None, None),
        ("allowed-tools: Edit\nallowed-tools:\n  - Bash", "error frontmatter-key-repeated allowed-tools", "allowed-tools:\n  - Bash\n  - Edit"),
        ("user-invocable: always", f"error {VALUE} always", "user-invocable: true"),
        ("disable-model-invocation: true,", f"error {VALUE} true,", "disable-model-invocation: true"),
        ("disable-model-invocation: ON\neffort: High", None, None),
        ("context: true", f"error {VALUE} true", "context: fork"),
        ("context: cloud", f"warning {VALUE} cloud", None),
        ("allowed-tools:\n  - Bash: ls *", f"error {VALUE} Bash: ls *", 'allowed-tools:\n  - "Bash(ls *)"'),
        ("model: Sonnet 4", f"error {MODEL} Sonnet 4", "model: sonnet"),
        ("model: claude-opus-4.5", f"error {MODEL} claude-opus-4.5", "model: opus"),
        ("model: default", f"error {MODEL} default", "model: inherit"),
        ("model: gpt-5", f"warning {MODEL} gpt-5", None),
        ("model: us.anthropic.claude-verse-9-20300101-v1:0", None, None),
        ("model: Opus[1m]", None, None),
        ("when_to_use: 见 #12 号", "error frontmatter-value-cut #12 号", 'when_to_use: "见 #12 号"'),
        ("when_to_use: !urgent work", "error frontmatter-value-cut !urgent", 'when_to_use: "!urgent work"'),
        ("when_to_use: Often. # keep it short", None, None),
        ("x: a: b\nmodel: haiku # cheap", "error frontmatter-comment-in-value haiku # cheap", 'x: "a: b"\nmodel: haiku # cheap'),
        ("agent: Plan", "error skill-agent-without-fork agent", "context: fork\nagent: Plan"),
        ("context: fork\nagent: plan", "error skill-agent-missing plan", "context: fork\nagent: Plan"),
        ("context: fork\nagent: theirs", "warning skill-agent-missing theirs", None),
        ("context: fork\nagent: plugin:theirs", None, None),
        ("user-invocable: no\ndisable-model-invocation: 1", "error skill-not-invocable user-invocable", "disable-model-invocation: 1"),
        ("allowed-tools: Read, Bash (ls *)", "error skill-tool-rule-split Bash (ls *)", "allowed-tools: Read, Bash(ls *)"),
        ("allowed-tools: bash(ls *)", f"error {NEVER} bash(ls *)", "allowed-tools: Bash(ls *)"),
        ('allowed-tools: "*"', f"error {NEVER} *", None),
        ("allowed-tools: Bash(a *|b *)", f"error {NEVER} Bash(a *|b *)", "allowed-tools: Bash(a *), Bash(b *)"),
        ("allowed-tools: Bash(a *, Edit", f"error {NEVER} Bash(a *, Edit", "allowed-tools: Bash(a *), Edit"),
        ("allowed-tools: Bash(a *, Bash(b)", f"error {NEVER} Bash(a *, Bash(b)", "allowed-tools: Bash(a *), Bash(b)"),
        ("allowed-tools: Write(docs/**)", f"error {NEVER} Write(docs/**)", "allowed-tools: Edit(docs/**)"),
        ("allowed-tools: Write(a), Edit(a), read, NewTool, mcp__a__*", None, None),
        ("allowed-tools: WebFetch(https://a.b/*)", f"error {NEVER} WebFetch(https://a.b/*)", "allowed-tools: WebFetch(domain:a.b)"),
        ("disallowed-tools: write", f"error {NEVER} write", "disallowed-tools: Write"),
    ]
)  # fmt: skip
def test_skill(mends, fields, finding, fixed):
    check(mends, SKILL, "description: Does it.\n", fields, finding, fixed)


@each_row(
    [
        ("description: [Deploy it]", f"error {VALUE} [Deploy it]", "description: Deploy it"),
        ("argument-hint: [file]", None, None),
        ("name: other", f"warning {KEY} name", None),
        ("name: c", None, None),
        ("paths: src/**", f"error {KEY} paths", None),
    ]
)
def test_command(mends, fields, finding, fixed):
    check(mends, COMMAND, "", fields, finding, fixed)


@each_row(
    [
        ("allowedTools: Read", f"error {KEY} allowedTools", "tools: Read"),
        ("skill: simplify", f"error {KEY} skill", "skills: simplify"),
        ("permissionMode: accept-edits", f"error {VALUE} accept-edits", "permissionMode: acceptEdits"),
        ("background: yes", f"error {VALUE} yes", "background: true"),
        ("maxTurns: 0", f"error {VALUE} 0", None),
        ("color: teal", f"note {VALUE} teal", None),
        ("memory: false\nhooks: {}\nmcpServers:\n  - a: {command: b}", None, None),
        ("tools: {Read: true, Edit: false}", f"error {VALUE} {{Read: true, Edit: false}}", "tools: Read"),
        ("tools: Read, grep, shell", "error agent-tool-unknown grep", "tools: Read, Grep, Bash"),
        ("tools: Read; Write", "error agent-tool-unknown Read;", "tools: Read Write"),
        ("tools: none", "error agent-tool-unknown none", "tools: []"),
        ("tools: Read, MultiEdit", "error agent-tool-unknown MultiEdit", "tools: Read, Edit"),
        ("tools: Write, MultiEdit", "warning agent-tool-unknown MultiEdit", "tools: Write, Edit"),
        ("tools: Edit, MultiEdit, LS, Task, mcp__a, Agent(b)", None, None),
        ("tools: Read, -Write", "warning agent-tool-unknown -Write", None),
        ("tools: Read, Teleport", "warning agent-tool-unknown Teleport", None),
        ("tools: Read, AskUserQuestion", "warning agent-tool-unknown AskUserQuestion", None),
        ("disallowedTools: [write]", "error agent-tool-unknown write", "disallowedTools: [Write]"),
        ("tools:\nmodel: haiku", "error agent-without-tools tools", "model: haiku"),
        ("tools: []", "note agent-without-tools tools", None),
        ("tools: Read\ndisallowedTools: Read", "error agent-without-tools tools", None),
        ("tools: Bash(git diff *)", "warning agent-tool-pattern-ignored Bash(git diff *)", None),
        ("skills: theirs", "warning agent-skill-not-loaded theirs", None),
    ]
)
def test_agent(mends, fields, finding, fixed):
    check(mends, AGENT, "name: a\ndescription: Does it.\n", fields, finding, fixed)


@each_row(
    [
        ("description: D", "error agent-skipped ---", "description: D\nname: a"),
        ("Name: b\ndescription: D", "error agent-skipped ---", "name: b\ndescription: D"),
        ("name: a\ndescription:", "error agent-skipped description", "name: a\ndescription: Body"),
        ("name: x:y\ndescription: D", "error agent-skipped x:y", "name: x-y\ndescription: D"),
        ("name: 7\ndescription: D", "error agent-skipped name", 'name: "7"\ndescription: D'),
        ("name: a\ndescription:\n  - One.\n  - Two.", f"error {VALUE} - One.\n  - Two.", "name: a\ndescription: One. Two."),
    ]
)  # fmt: skip
def test_skipped_agent(mends, fields, finding, fixed):
    check(mends, AGENT, "", fields, finding, fixed)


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


def test_prompt_in_a_key_moves_to_the_body(mends):
    head = "---\nname: a\ndescription: D\n"
    mends(AGENT, head + "prompt: |\n  You fix.\n---\n", [f"error {KEY} prompt"], head + "---\n\nYou fix.\n")


def test_prompt_alone_gets_frontmatter(mends):
    mends(
        AGENT, "You fix.\n", ["error agent-skipped You fix."], "---\nname: a\ndescription: You fix.\n---\n\nYou fix.\n"
    )


@pytest.mark.parametrize("fields", ["allowed_tools: Bash", "tools: Bash", "allowed-tools: bash", "model: sonet"])
def test_fix_that_grants_or_guesses_is_unsafe(sandbox, fields):
    sandbox.write({SKILL: f"---\ndescription: D\n{fields}\n---\n"})
    assert sandbox.fix(unsafe=False) == [] != sandbox.fix()


@pytest.mark.parametrize(
    ("written", "at", "mended"),
    [
        ('"./src/**"', "./src/**", '"src/**"'),
        (".tsx", ".tsx", '"*.tsx"'),
        ("lib/** src/**", "lib/** src/**", '"lib/**,src/**"'),
        ('["src/**", "!src/ui/**"]', "!src/ui/**", '["src/**/*.*", "!src/ui/**/*"]'),
        ('"SRC/**"', None, None),
    ],
)
def test_paths_are_read_as_those_of_a_rule(sandbox, mends, written, at, mended):
    sandbox.write({"src/ui/Button.tsx": "x"})
    text = "---\ndescription: Style components.\npaths: {}\n---\n"
    found = [f"error skill-paths-mismatch {at}"] if at else []
    mends(".claude/skills/ui/SKILL.md", text.format(written), found, text.format(mended or written))


def test_paths_of_a_skill_for_other_projects_need_match_nothing_here(sandbox):
    sandbox.write({"skills/ui/SKILL.md": "---\ndescription: Style components.\npaths: web/**\n---\n"})
    assert sandbox.found("skill-paths-mismatch") == []


@pytest.mark.parametrize("field", ["trigger: /ship", "args: version", "agents: [a]", 'globs: "**/*"'])
def test_a_key_that_may_be_there_for_people_is_no_error(sandbox, field):
    sandbox.write({".claude/skills/ship/SKILL.md": f"---\ndescription: Ships.\n{field}\n---\nShip.\n"})
    assert sandbox.found("frontmatter-key-ignored") == [("warning", field.partition(":")[0])]
