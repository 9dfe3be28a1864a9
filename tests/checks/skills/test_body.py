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
        (HINT, "Read $1.", f"warning {FROM_ONE} $1", None),
        (HINT, "```sh\ngh pr view $1\n```", f"warning {FROM_ONE} $1", None),
        (HINT, "Read $ARGUMENTS[1].", f"warning {FROM_ONE} 1", None),
        ('argument-hint: "[question]"\n', "Answer $1.", f"warning {FROM_ONE} $1", None),
        (HINT, "Read $1, or ${1:-all}.", f"warning {FROM_ONE} $1", None),
        ("", "Read $1 and $2.", f"warning {FROM_ONE} $1", None),
        ('argument-hint: "[a] [b]"\n', "```python\na = $1\nb = $2\n```", f"error {FROM_ONE} $1", None),
        ('argument-hint: "[a] [b]"\n', "```sql\nid = $1\n```", f"warning {TAKEN} $1", None),
        (HINT, "Read @$1", f"error {FROM_ONE} $1", None),
        (HINT, "Buy a $1 coffee for $ARGUMENTS.", f"warning {FROM_ONE} $1", None),
        ("", "!`cat ${ARGUMENTS}`", f"error {LITERAL} ${{ARGUMENTS}}", None),
        ("", "PROJECT_ROOT: $(pwd)", f"note {NOT_RUN} $(pwd)", None),
        ("", "```markdown\nSee @${CLAUDE_SKILL_DIR}/gone.md for example\n```", "warning skill-file-missing ${CLAUDE_SKILL_DIR}/gone.md", None),
        ("", "!`cat ${CLAUDE_SKILL_DIR}/cache.json || echo none`", "warning skill-file-missing ${CLAUDE_SKILL_DIR}/cache.json", None),
        ('argument-hint: "[a] [b]"\n', "From $1 to $2 for $ARGUMENTS.", f"warning {FROM_ONE} $1", None),
        ("", "| @story-3.md | reads it |", None, None),
        ("", "Wrong:\n```\n${ARGUMENTS}\n```", f"warning {LITERAL} ${{ARGUMENTS}}", None),
        ("", "Example: `!pwd`", f"warning {NOT_RUN} `!pwd`", None),
        ("", "Upstream: $(git log @{u}..)", f"warning {NOT_RUN} $(git log @{{u}}..)", None),
        ("", "Read $CLAUDE_SKILL_DIR/notes.md", "warning skill-variable-not-replaced $CLAUDE_SKILL_DIR", None),
        ("", "Read @$CLAUDE_SKILL_DIR/notes.md", "error skill-variable-not-replaced $CLAUDE_SKILL_DIR", "Read @${CLAUDE_SKILL_DIR}/notes.md"),
        ("", "If `SKILL_DIR` is set, read $SKILL_DIR/notes.md", "note skill-variable-not-replaced $SKILL_DIR", None),
        ("", "Read ${CLAUDE_PLUGIN_ROOT}/top.md", "warning skill-variable-not-replaced ${CLAUDE_PLUGIN_ROOT}", None),
        ("", "!`cat notes.md`", "error skill-path-from-wrong-folder notes.md", None),
        ("", "Write it so:\n\n    [guide](references/gone.md)", None, None),
        ("", "Write `[guide](references/gone.md)`, or ``[a](assets/gone.png)``.", None, None),
        (HINT, "Copy $0 to $1.", None, None),
        (HINT, "It is $1/month.", f"warning {TAKEN} $1", None),
        (HINT, "```sql\nid = $1\n```", f"note {TAKEN} $1", None),
        (HINT, "`awk '{s+=$2}'`", f"note {TAKEN} $2", None),
        (HINT, "`awk -F: '{print $1, $2}'` for $1.50 or $1k", None, None),
        ("", "```sql\nid = $1\n```", None, None),
        ("", "修复 ${ARGUMENTS}。", f"warning {LITERAL} ${{ARGUMENTS}}", "修复 $ARGUMENTS。"),
        ("", "Fix {{args}}.", f"warning {LITERAL} {{{{args}}}}", None),
        ("argument-hint: x\n", "Fix {{args}}.", f"warning {LITERAL} {{{{args}}}}", None),
        ("arguments: [file]\n", "Fix ${file}.", f"warning {LITERAL} ${{file}}", "Fix $file."),
        (HINT, '```sh\nrun "$@" ${1} $ARGS\n```', None, None),
        ("", "At (!`date`).", f"error {NOT_RUN} !`date`", None),
        ("", "At ! `date`", f"warning {NOT_RUN} ! `date`", None),
        ("", "State: `!git status`", f"warning {NOT_RUN} `!git status`", None),
        ("", "Use `feat!` or `fix!`. Stop! `rm` is final. Type `!ls` to look.", None, None),
        ("", "!`git log | head -3` !`echo $HOME $ARGUMENTS`", None, None),
        ("allowed-tools: Bash(gh pr view:*)\n", "!`gh pr view $0 | head`", None, None),
        ("allowed-tools: Bash\n", "!`echo $(gh api x)`", None, None),
        ("allowed-tools: Bash(echo *)\n", "!`echo $(pwd)`", f"warning {REFUSED} !`echo $(pwd)`", None),
        ("", '!`echo "On $(date) by $USER"`', None, None),
        ("", "Write `if !` or `$?`, then !`date`.", None, None),
        (HINT, "Cell $B$2 is US$1.", None, None),
        ("", "Pens are $1 and mugs $5, for $ARGUMENTS.", f"warning {TAKEN} $1", None),
        ("", "See `@top.md`.", "warning skill-file-not-attached `@top.md`", None),
        ("", "```md\n!`make`\n```", f"warning {REFUSED} !`make`", None),
        ("", "See @notes.md.", "warning skill-path-from-wrong-folder notes.md", "See @${CLAUDE_SKILL_DIR}/notes.md."),
        ("", "See @top.md, a@notes.md, `@notes.md` and @types/node.", None, None),
        ("", "See (@top.md).", "warning skill-file-not-attached @top.md", None),
        ("", "See @docs/gone.md", "warning skill-file-missing docs/gone.md", None),
        ("", "[a](notes.md) [b](scripts/gone.py)", "warning skill-file-missing scripts/gone.py", None),
        ("", "!`cat gone.md 2>/dev/null || echo none`", None, None),
        ("", "!`cat $SKILL_DIR/notes.md`", "error skill-variable-not-replaced $SKILL_DIR", None),
        ("", "{baseDir}/notes.md", "warning skill-variable-not-replaced {baseDir}", None),
        ("", "A hook runs $CLAUDE_PROJECT_DIR/top.md or ${CLAUDE_PLUGIN_ROOT}/x.sh.", None, None),
    ],
)  # fmt: skip
def test_body(sandbox, expect, fields, body, finding, fixed):
    sandbox.write({".claude/skills/s/notes.md": "Notes", "top.md": "Top"})
    expect(SKILL, skill(fields, body), [finding] if finding else [], fixed and skill(fields, fixed))


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("npm test", "Bash(npm test)"),
        ('echo "On $(make)"', "Bash(make)"),
        ("cat ~/a", "Read(~/a)"),
        ("gh pr view $0 | head", "Bash(gh pr view *)"),
    ],
)
def test_help_names_a_rule_that_allows_the_inline_command(sandbox, command, rule):
    (finding,) = sandbox.write({SKILL: skill("", f"!`{command}`")}).lint(REFUSED)
    assert finding.help == f"Add `{rule}` to `allowed-tools`." and finding.fix is None
    assert sandbox.write({SKILL: skill(f"allowed-tools: {rule}\n", f"!`{command}`")}).lint(REFUSED) == []


@pytest.mark.parametrize("command", ["rm build/*", "rm -rf $0", "python3 -c 'print(1)'", "sh $ARGUMENTS"])
def test_help_names_no_rule_that_allows_more_than_the_command(sandbox, command):
    (finding,) = sandbox.write({SKILL: skill("", f"!`{command}`")}).lint(REFUSED)
    assert finding.help.startswith("Move it into a script")


def test_a_hinted_name_must_be_declared(sandbox):
    (finding,) = sandbox.write({SKILL: skill(HINT, "Fix $file.")}).lint(LITERAL)
    assert finding.help == "Add `arguments: [file]` to the frontmatter." and finding.fix() is None


def test_a_project_that_is_a_plugin_too_may_use_the_plugin_root(sandbox):
    sandbox.write({".claude/commands/c.md": "Copy ${CLAUDE_PLUGIN_ROOT}/base.txt.", "base.txt": "x"})
    assert sandbox.found("skill-variable-not-replaced") == [("warning", "${CLAUDE_PLUGIN_ROOT}")]
    sandbox.write({".claude-plugin/plugin.json": '{"name": "kit", "commands": "./.claude/commands/"}'})
    assert sandbox.found("skill-variable-not-replaced") == []


def test_settings_can_allow_an_inline_command(sandbox):
    sandbox.write({SKILL: skill("", "!`make x`")})
    assert sandbox.found(REFUSED, user=True) == [("warning", "!`make x`")]
    sandbox.write({"~/.claude/settings.json": '{"permissions": {"allow": ["Bash(make *)"]}}'})
    assert sandbox.found(REFUSED, user=True) == []


def test_a_deny_rule_beats_the_skills_own(sandbox):
    sandbox.write({SKILL: skill("allowed-tools: Bash\n", "!`make x`")})
    (finding,) = sandbox.write({".claude/settings.json": '{"permissions": {"deny": ["Bash(make *)"]}}'}).lint(REFUSED)
    assert "permissions.deny" in finding.message and finding.help == "Remove the command."


@pytest.mark.parametrize(
    ("fields", "body", "at", "fixed_fields", "fixed_body"),
    [
        ("", "Fix $ARGUEMENTS.", "$ARGUEMENTS", "", "Fix $ARGUEMENTS."),
        ("", "Log as $CLAUDE_SESSION_ID.", "$CLAUDE_SESSION_ID", "", "Log as ${CLAUDE_SESSION_ID}."),
        ("arguments: <env> [tag]\n", "To $env.", "<env> [tag]", "arguments: <env> [tag]\n", "To $env."),
        ("arguments: env, tag\n", "To $env $tag.", "env, tag", "arguments: env, tag\n", "To $env $tag."),
        ("arguments: [$env]\n", "To $env.", "[$env]", "arguments: [$env]\n", "To $env."),
        ("arguments: env tag\n", "To $env, as $tag.", None, "arguments: env tag\n", "To $env, as $tag."),
    ],
)
def test_misspelt_placeholders_and_names(expect, fields, body, at, fixed_fields, fixed_body):
    level = "error" if fields else "warning"
    expect(SKILL, skill(fields, body), [f"{level} {LITERAL} {at}"] if at else [], skill(fixed_fields, fixed_body))


@pytest.mark.parametrize(
    ("written", "fixed"),
    [("@/docs/a.md", "@docs/a.md"), ("@docs\\a.md", "@docs/a.md"), ("@docs/b c.md", '@"docs/b c.md"')],
)
def test_misspelt_attachment_of_a_file_that_is_there(sandbox, written, fixed):
    sandbox.write({"docs/a.md": "a", "docs/b c.md": "b"})
    sandbox.write({SKILL: skill("", f"Ask @sam about docs/a.md and see {written}.")})
    (finding,) = sandbox.lint("skill-file-not-attached")
    assert (finding.span.text, finding.help) == (written, f"Write `{fixed}`.")


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [("Run `sh {}`.", True), ("Save the result as {}.", False)],
)
def test_missing_file_below_the_skills_own_folder(sandbox, body, is_reported):
    path = "${CLAUDE_SKILL_DIR}/check.sh"
    sandbox.write({SKILL: skill("", body.format(path))})
    assert sandbox.found("skill-file-missing") == ([("warning", path)] if is_reported else [])
    assert sandbox.write({SKILL.replace("SKILL.md", "check.sh"): "true"}).found("skill-file-missing") == []


def test_agent_prompt_is_sent_as_written(sandbox):
    body = "Do $ARGUMENTS.\n@a.md\nOpen @b.md if needed. Commands may use `$ARGUMENTS`.\n```\n!`date`\n```\n"
    sandbox.write({".claude/agents/a.md": f"---\nname: a\ndescription: A.\n---\n{body}", "a.md": "a", "b.md": "b"})
    assert sandbox.found("agent-prompt-not-expanded") == [("warning", "$ARGUMENTS"), ("warning", "a.md")]


@pytest.mark.parametrize(("effect", "levels"), [("deny", ["error"]), ("ask", [])])
def test_only_a_deny_rule_stops_a_skill_in_auto_mode(sandbox, effect, levels):
    settings = f'{{"permissions": {{"defaultMode": "auto", "{effect}": ["Bash(make *)"]}}}}'
    sandbox.write({SKILL: skill("", "!`make x`"), "~/.claude/settings.json": settings})
    assert [level for level, _ in sandbox.found(REFUSED, user=True)] == levels


@pytest.mark.parametrize("body", ["```sh\n#!/bin/sh\ncp $1 $2\n```", "```md\n!`cat top.md`\n```"])
def test_a_body_with_nothing_to_judge_is_not_parsed(sandbox, monkeypatch, body):
    monkeypatch.setattr("cclint.syntax.markdown._parser", lambda: pytest.fail("the body was parsed"))
    assert sandbox.write({SKILL: skill("", body), "top.md": "Top"}).found("skill-*") == []


@pytest.mark.parametrize(("path", "levels"), [("docs/a.md", ["warning"]), (".mcp.json", [])])
def test_a_path_from_a_plugins_root_may_mean_the_users_project(sandbox, path, levels):
    sandbox.write({"kit/.claude-plugin/plugin.json": '{"name": "kit"}', f"kit/{path}": "{}"})
    sandbox.write({"kit/commands/c.md": f"!`cat {path}`"})
    assert [level for level, _ in sandbox.found("skill-path-from-wrong-folder")] == levels


@pytest.mark.parametrize(
    ("hint", "body", "level"),
    [
        ("on | off | status", "It costs $4 per month.", "note"),
        ("<question>", "It costs $4 per month.", "warning"),
        ("", "```sh\nawk '{print \"A\", $0}'\n```", "note"),
    ],
)
def test_text_that_the_hinted_arguments_do_not_reach(sandbox, hint, body, level):
    sandbox.write({SKILL: skill(f'argument-hint: "{hint}"\n', body)})
    assert [finding.level for finding in sandbox.lint(TAKEN)] == [level]


@pytest.mark.parametrize("file", ["CLAUDE.md", ".claude/commands/a.md"])
def test_backticks_that_name_a_skill(sandbox, file):
    sandbox.write({SKILL: skill("", "Go."), file: f"Planning means `@{SKILL}` here.\n"})
    assert [level for level, _ in sandbox.found("import-not-read", "skill-file-not-attached")] == ["note"]
