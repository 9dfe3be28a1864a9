# ruff: noqa: E501
import pytest

SKILL = ".claude/skills/s/SKILL.md"
HINT = 'argument-hint: "[file]"\n'
TAKEN, FROM_ONE = "skill-text-taken-for-argument", "skill-arguments-from-one"
LITERAL, NOT_RUN, REFUSED = "skill-argument-not-replaced", "skill-shell-not-run", "skill-shell-not-allowed"


def skill(fields, body):
    return f"---\ndescription: D\n{fields}---\n\n{body}\n"


@pytest.mark.parametrize(
    ("fields", "body", "finding", "fixed"),
    [
        (HINT, "Read $1.", f"error {FROM_ONE} $1", "Read $0."),
        (HINT, "```sh\ngh pr view $1\n```", f"error {FROM_ONE} $1", "```sh\ngh pr view $0\n```"),
        (HINT, "Read $ARGUMENTS[1].", f"error {FROM_ONE} 1", "Read $ARGUMENTS[0]."),
        (HINT, "Copy $0 to $1.", None, None),
        (HINT, "It is $1/month.", f"error {TAKEN} $1", "It is \\$1/month."),
        (HINT, "```sql\nid = $1\n```", f"error {TAKEN} $1", "```sql\nid = \\$1\n```"),
        (HINT, "`awk '{s+=$2}'`", f"error {TAKEN} $2", "`awk '{s+=\\$2}'`"),
        (HINT, "`awk -F: '{print $1, $2}'` for $1.50 or $1k", None, None),
        ("", "```sql\nid = $1\n```", f"note {TAKEN} $1", None),
        ("", "修复 ${ARGUMENTS}。", f"error {LITERAL} ${{ARGUMENTS}}", "修复 $ARGUMENTS。"),
        ("", "Fix {{args}}.", f"warning {LITERAL} {{{{args}}}}", "Fix $ARGUMENTS."),
        ("argument-hint: x", "Fix {{args}}.", f"error {LITERAL} {{{{args}}}}", "Fix $ARGUMENTS."),
        ("arguments: [file]\n", "Fix ${file}.", f"error {LITERAL} ${{file}}", "Fix $file."),
        (HINT, '```sh\nrun "$@" ${1} $ARGS\n```', None, None),
        ("", "At (!`date`).", f"error {NOT_RUN} !`date`", "At ( !`date`)."),
        ("", "At ! `date`", f"error {NOT_RUN} ! `date`", "At !`date`"),
        ("", "State: `!git status`", f"error {NOT_RUN} `!git status`", "State: !`git status`"),
        ("", "Use `feat!` or `fix!`. Stop! `rm` is final. Type `!ls` to look.", None, None),
        ("", "!`git log | head -3` !`echo $HOME $ARGUMENTS`", None, None),
        ("allowed-tools: Bash(gh pr view:*)\n", "!`gh pr view $0 | head`", None, None),
        ("allowed-tools: Bash\n", "!`echo $(gh api x)`", None, None),
        ("allowed-tools: Bash(echo *)\n", "!`echo $(pwd)`", f"error {REFUSED} !`echo $(pwd)`", None),
        ("", '!`echo "On $(date) by $USER"`', None, None),
        ("", "Write `if !` or `$?`, then !`date`.", None, None),
        (HINT, "Cell $B$2 is US$1.", None, None),
        ("", "Pens are $1 and mugs $5, for $ARGUMENTS.", f"error {TAKEN} $1", "Pens are \\$1 and mugs \\$5, for $ARGUMENTS."),
        ("", "See `@top.md`.", "warning skill-file-not-attached `@top.md`", "See @top.md."),
        ("", "```md\n!`make`\n```", f"error {REFUSED} !`make`", "```md\n\\!`make`\n```"),
        ("", "See @notes.md.", "error skill-path-from-wrong-folder notes.md", "See @${CLAUDE_SKILL_DIR}/notes.md."),
        ("", "See @top.md, a@notes.md, `@notes.md` and @types/node.", None, None),
        ("", "See (@top.md).", "warning skill-file-not-attached @top.md", "See ( @top.md)."),
        ("", "See @docs/gone.md", "warning skill-file-missing docs/gone.md", None),
        ("", "[a](notes.md) [b](scripts/gone.py)", "warning skill-file-missing scripts/gone.py", None),
        ("", "!`cat gone.md 2>/dev/null || echo none`", None, None),
        ("", "!`cat $SKILL_DIR/notes.md`", "error skill-variable-not-replaced $SKILL_DIR", "!`cat ${CLAUDE_SKILL_DIR}/notes.md`"),
        ("", "{baseDir}/notes.md", "warning skill-variable-not-replaced {baseDir}", "${CLAUDE_SKILL_DIR}/notes.md"),
        ("", "A hook runs $CLAUDE_PROJECT_DIR/top.md or ${CLAUDE_PLUGIN_ROOT}/x.sh.", None, None),
    ],
)  # fmt: skip
def test_body(sandbox, mends, fields, body, finding, fixed):
    sandbox.write({".claude/skills/s/notes.md": "Notes", "top.md": "Top"})
    mends(SKILL, skill(fields, body), [finding] if finding else [], fixed and skill(fields, fixed))


@pytest.mark.parametrize(
    ("before", "command", "after"),
    [
        ("", "npm test", "allowed-tools: Bash(npm test)\n"),
        ("", 'echo "On $(make)"', "allowed-tools: Bash(make)\n"),
        ("allowed-tools: Bash(cat *)\n", "cat ~/a", "allowed-tools: Bash(cat *), Read(~/a)\n"),
        ("allowed-tools: Read\n", "gh pr view $0 | head", "allowed-tools: Read, Bash(gh pr view *)\n"),
        ("allowed-tools: [Read]\n", "a && b", 'allowed-tools: [Read, "Bash(a)", "Bash(b)"]\n'),
        ("allowed-tools:\n  - Read # c\n", "make", "allowed-tools:\n  - Read # c\n  - Bash(make)\n"),
    ],
)
def test_fix_allows_an_inline_command(mends, before, command, after):
    body = f"!`{command}`"
    mends(SKILL, skill(before, body), [f"error {REFUSED} {body}"], skill(after, body))


def test_fix_declares_a_named_argument(mends):
    mends(
        SKILL, skill(HINT, "Fix $file."), [f"error {LITERAL} $file"], skill(HINT + "arguments: [file]\n", "Fix $file.")
    )


def test_settings_can_allow_an_inline_command(sandbox):
    sandbox.write({SKILL: skill("", "!`make x`")})
    assert sandbox.found(REFUSED) == [("warning", "!`make x`")]  # personal settings were not read
    sandbox.write({"~/.claude/settings.json": '{"permissions": {"allow": ["Bash(make *)"]}}'})
    assert sandbox.found(REFUSED, user=True) == []


def test_a_deny_rule_beats_the_skills_own(sandbox):
    sandbox.write({SKILL: skill("allowed-tools: Bash\n", "!`make x`")})
    (finding,) = sandbox.write({".claude/settings.json": '{"permissions": {"deny": ["Bash(make *)"]}}'}).lint(REFUSED)
    assert "permissions.deny" in finding.message


@pytest.mark.parametrize(
    ("fields", "body", "at", "mended_fields", "mended_body"),
    [
        ("", "Fix $ARGUEMENTS.", "$ARGUEMENTS", "", "Fix $ARGUMENTS."),
        ("", "Log as $CLAUDE_SESSION_ID.", "$CLAUDE_SESSION_ID", "", "Log as ${CLAUDE_SESSION_ID}."),
        ("arguments: <env> [tag]\n", "To $env.", "<env> [tag]", "arguments: [env, tag]\n", "To $env."),
        ("arguments: [$env]\n", "To $env.", "[$env]", "arguments: [env]\n", "To $env."),
        ("arguments: env tag\n", "To $env, as $tag.", None, "arguments: env tag\n", "To $env, as $tag."),
    ],
)
def test_misspelt_placeholders_and_names(mends, fields, body, at, mended_fields, mended_body):
    mends(SKILL, skill(fields, body), [f"error {LITERAL} {at}"] if at else [], skill(mended_fields, mended_body))


@pytest.mark.parametrize(
    ("written", "mended"),
    [("@/docs/a.md", "@docs/a.md"), ("@docs\\a.md", "@docs/a.md"), ("@docs/b c.md", '@"docs/b c.md"')],
)
def test_misspelt_attachment_of_a_file_that_is_there(sandbox, mends, written, mended):
    sandbox.write({"docs/a.md": "a", "docs/b c.md": "b"})
    body = "Ask @sam about docs/a.md and see {}."
    found = [f"warning skill-file-not-attached {written}"]
    mends(SKILL, skill("", body.format(written)), found, skill("", body.format(mended)))


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [("Run `sh {}`.", True), ("Save the result as {}.", False)],
)
def test_missing_file_below_the_skills_own_folder(sandbox, body, is_reported):
    path = "${CLAUDE_SKILL_DIR}/check.sh"
    sandbox.write({SKILL: skill("", body.format(path))})
    assert sandbox.found("skill-file-missing") == [("warning", path)] * is_reported
    assert sandbox.write({SKILL.replace("SKILL.md", "check.sh"): "true"}).found("skill-file-missing") == []


def test_agent_prompt_is_sent_as_written(sandbox):
    body = "Do $ARGUMENTS.\n@a.md\nOpen @b.md if needed. Commands may use `$ARGUMENTS`.\n```\n!`date`\n```\n"
    sandbox.write({".claude/agents/a.md": f"---\nname: a\ndescription: A.\n---\n{body}", "a.md": "a", "b.md": "b"})
    assert sandbox.found("agent-prompt-not-expanded") == [("warning", "$ARGUMENTS"), ("warning", "a.md")]
