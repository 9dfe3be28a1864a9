import pytest

PROJECT = {
    ".claude/skills/release-notes/SKILL.md": "Notes.",
    ".agents/skills/shared/SKILL.md": "For another tool.",
    ".mcp.json": '{"mcpServers": {"team.notes": {"command": "x"}}}',
    "package.json": '{"scripts": {"test": "x"}}',
    "web/package.json": '{"scripts": {"dev": "x"}}',
}


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("Always use the `deploy` skill.", "deploy"),
        ("é\r\n- Delegate to the `reviewer` subagent.\r\n", "reviewer"),
        ("Use the `deploy` skill.\nThen run the `deploy` skill.", "deploy"),
        ("Call `mcp__tracker__create` for each bug.", "tracker"),
        ("Run `npm run lint` first.", "lint"),
        ("```sh\r\npnpm run test:e2e  # slow\r\n```", "test:e2e"),
        ("Use the `release-notes` skill, then use the `shared` skill.", None),
        ("Use the `general-purpose` agent, and run the `simplify` skill.", None),
        ("Use the `deploy` skill if it is available.", None),
        ("Invoke the `@agent-release-notes` subagent.", None),
        ("Use the `ops:deploy` skill.", None),
        ("```\nUse the `deploy` skill.\n```", None),
        ("Use `mcp__team_notes__lookup` and call `mcp__ide__getDiagnostics`.", None),
        ("Run `npm run dev`, `npm run start` or `npm run <script>`.", None),
        ("Never run `npm run deploy`.", None),
    ],
)
def test_demand(sandbox, text, missing):
    level = "warning" if "npm run" in text else "note"  # a skill, an agent or a server may be the user's own
    assert sandbox.write({**PROJECT, "CLAUDE.md": text}).found("reference-*") == [(level, missing)] * bool(missing)


def test_with_plugins_only_a_near_miss_is_reported(sandbox):
    text = "Use the `deploy` skill.\nUse the `release-note` skill.\n"
    sandbox.write(
        {**PROJECT, ".claude/commands/a.md": text, ".claude/settings.json": '{"enabledPlugins": {"a@b": true}}'}
    )
    assert sandbox.found("reference-*") == [("warning", "release-note")]


def test_package_that_cannot_be_read_may_have_any_script(sandbox):
    assert sandbox.write({**PROJECT, "web/package.json": "", "CLAUDE.md": "`npm run lint`"}).found("reference-*") == []


SHARED = "".join(f"- Rule {n}: keep every migration reversible, and test it both ways.\n" for n in range(4))


def test_copy_in_the_importer_is_reported(sandbox):
    text = f"@AGENTS.md\n\n## Data\n\n{SHARED}\n## Own\n\nBe brief.\n"
    sandbox.write({"AGENTS.md": f"## Data\n\n{SHARED}\n## Own\n", "CLAUDE.md": {"text": text, "newline": "\r\n"}})
    (finding,) = sandbox.lint("memory-loaded-twice")
    assert 50 < finding.tokens < 120
    assert finding.span.text == f"## Data\n\n{SHARED}\n".replace("\n", "\r\n")


@pytest.mark.parametrize(
    "files",
    [
        {"web/CLAUDE.md": SHARED},
        {".claude/rules/data.md": f"---\npaths: [db/**]\n---\n{SHARED}"},
        {".claude/rules/data.md": f"{SHARED.splitlines()[0]}\n\nAnd more.\n"},
        {".claude/rules/data.md": f"<!--\n\n{SHARED}\n-->\nAnd more.\n"},
    ],
)
def test_text_that_is_not_sent_twice_or_is_short(sandbox, files):
    assert sandbox.write({"CLAUDE.md": SHARED, **files}).found("memory-loaded-twice") == []


def test_missing_names_are_notes_but_for_a_near_miss(sandbox):
    sandbox.write({**PROJECT, "CLAUDE.md": "Use the `deploy` skill.\nUse the `release-note` skill.\n"})
    assert sandbox.found("reference-*") == [("note", "deploy"), ("warning", "release-note")]


@pytest.mark.parametrize(("own", "level"), [("", "warning"), ("Be brief. " * 50, "note")])
def test_small_repeat_in_a_larger_file_is_a_note(sandbox, own, level):
    sandbox.write({"CLAUDE.md": SHARED, ".claude/rules/data.md": f"{SHARED}\n{own}"})
    assert [finding.level for finding in sandbox.lint("memory-loaded-twice")] == [level]
