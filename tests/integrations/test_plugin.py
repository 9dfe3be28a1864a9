"""`cclint hook`. Conformance cases run it in Claude Code."""

import cclint
from conformance.cases import REPOSITORY

OLD_FAULT = {".mcp.json": "{,}", "CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Be brief.\n"}


def stop(sandbox, event="{}"):
    result = sandbox.cli("hook", input=event)
    assert result.stdout == ""
    return result.exit_code, result.stderr


def test_it_is_silent_about_committed_errors_and_about_warnings(sandbox):
    sandbox.commit(OLD_FAULT)
    sandbox.write({".claude/skills/a/SKILL.md": f"---\ndescription: {'Use it when it helps. ' * 15}\n---\n"})
    assert stop(sandbox) == (0, "")


def test_it_hands_back_errors_in_a_changed_file_once(sandbox):
    sandbox.commit(OLD_FAULT)
    sandbox.write({".mcp.json": "{,}\n\n"})
    status, said = stop(sandbox)
    assert status == 2 and "error[json-invalid]" in said
    assert stop(sandbox, '{"stop_hook_active": true}') == (0, "")


def test_it_hands_back_what_a_deletion_breaks(sandbox):
    sandbox.commit(OLD_FAULT)
    sandbox.path("docs/style.md").unlink()
    status, said = stop(sandbox)
    assert status == 2 and "import-missing" in said and "json-invalid" not in said


def test_its_own_trouble_goes_to_the_user_and_does_not_block(sandbox):
    assert stop(sandbox.write({".cclint.toml": "strict = 1"})) == (
        1,
        "cclint: .cclint.toml: `strict` must be true or false.\n",
    )


def test_this_repository_lints_clean():
    assert cclint.lint(REPOSITORY) == []
