import json

import pytest

from conformance.cases import Tree
from lsp_client import LITERAL_ACTIONS, Client
from support import needs_posix

SETTINGS, SKILL, SCRIPT = ".claude/settings.json", ".claude/skills/a/SKILL.md", ".claude/hooks/done.sh"
LONG_SKILL = f"---\ndescription: Use it when it helps.{' It reads the logs.' * 16}\n---\nBody.\n"
HOOK = json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": f'"$CLAUDE_PROJECT_DIR"/{SCRIPT}'}]}]}})
DONE = {"text": "#!/bin/sh\ntrue\n", "executable": True}


@pytest.fixture
def editor(sandbox):
    clients = []

    def start(files, **options):
        clients.append(Client(sandbox.write(files).root, **options))
        return clients[-1]

    yield start
    assert [client.close() for client in clients] == [0] * len(clients)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 25), ("utf-16", 21), ("utf-32", 20)])
def test_diagnostics_follow_the_buffer_in_the_agreed_encoding(sandbox, editor, encoding, column):
    client, path = editor({SETTINGS: "{}"}, encoding=encoding), sandbox.path(SETTINGS)
    client.open(path)
    client.expect(path)
    client.type(path, '{"env": {"A": "😀\u2028"} ,}')
    (found,) = client.expect(path, "json-invalid")
    assert found["range"]["start"] == {"line": 0, "character": column}
    client.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})
    client.expect(path)


@needs_posix
def test_changes_on_disk_mark_and_clear_other_files(sandbox, editor):
    client, path = editor({SETTINGS: HOOK, SCRIPT: DONE}), sandbox.path(SETTINGS)
    client.open(path)
    client.expect(path)
    assert client.ask("definition", path, 0, HOOK.index("done"))["uri"] == sandbox.path(SCRIPT).as_uri()
    sandbox.path(SCRIPT).unlink()
    client.expect(path, "hook-script-missing")
    sandbox.write({SCRIPT: {**DONE, "executable": False}})
    client.expect(path, "hook-script-not-executable")
    (command,) = (action["command"] for action in client.actions(path, 0))
    client.request("workspace/executeCommand", command=command["command"], arguments=command["arguments"])
    client.expect(path)


def test_fix_all_is_safe_and_a_quick_fix_says_when_it_is_not(sandbox, editor):
    client = editor({SETTINGS: '{"model": "opus",}', SKILL: LONG_SKILL})
    (fix_all,) = client.actions(sandbox.path(SETTINGS), 0, only=["source.fixAll"])
    assert fix_all["edit"]["documentChanges"][0]["edits"][0]["newText"] == '{"model": "opus"}'
    assert client.actions(sandbox.path(SKILL), 1, only=["source.fixAll"]) == []
    shorten, suppress = client.actions(sandbox.path(SKILL), 1, only=["quickfix"])
    assert shorten["title"].endswith("(unsafe)") and suppress["title"] == "Suppress description-too-long here"


def test_an_editor_is_sent_only_what_it_offers(sandbox, editor):
    files = {SETTINGS: '{"model": "opus",}', ".claude/settings.local.json": '{"model": "opus", "model": "haiku"}'}
    client, path = editor(files, offers={"textDocument": {"codeAction": LITERAL_ACTIONS}}), sandbox.path(SETTINGS)
    fix, fix_all = client.actions(path, 0)
    assert [list(action["edit"]) for action in (fix, fix_all)] == [["changes"], ["changes"]]
    assert fix_all["edit"]["changes"][path.as_uri()][0]["newText"] == '{"model": "opus"}'
    assert "isPreferred" not in fix
    assert client.ask("hover", path, 0, 16)["contents"]["kind"] == "plaintext"
    assert "relatedInformation" not in str(client.diagnostics)
    full = editor({})
    full.wait(lambda: "relatedInformation" in str(full.diagnostics))
    assert "codeActionProvider" in full.server["capabilities"]
    assert "codeActionProvider" not in editor({}, offers={}).server["capabilities"]


def test_hover_gives_the_rule_and_the_tokens(sandbox, editor):
    client = editor({SKILL: LONG_SKILL, "CLAUDE.md": "# Notes\n\nSee @docs/a.md\n", "docs/a.md": "One two three.\n"})
    said = client.ask("hover", sandbox.path(SKILL), 1, 20)["contents"]["value"]
    assert "tokens** on every request" in said and "**description-too-long**" in said
    assert client.ask("hover", sandbox.path("CLAUDE.md"), 2, 8)["contents"]["value"].startswith("That file costs")
    assert client.ask("hover", sandbox.path("CLAUDE.md"), 2, 1) is None
    assert client.ask("definition", sandbox.path("CLAUDE.md"), 2, 8)["uri"] == sandbox.path("docs/a.md").as_uri()
    tokens = json.loads(sandbox.cli("context", "--format", "json").stdout)["total_tokens"]
    assert ("cclint/startupTokens", {sandbox.root.as_uri(): tokens}) in client.notifications


def test_folders_and_settings_come_and_go(sandbox, editor, tmp_path):
    other = Tree.create(tmp_path / "other")
    other.write({SETTINGS: "{,}"})
    client, folder = editor({SKILL: LONG_SKILL, f"~/{SETTINGS}": "{,}"}), {"uri": other.project.as_uri(), "name": "b"}
    client.expect(sandbox.path(SKILL), "description-too-long")
    client.notify("workspace/didChangeWorkspaceFolders", event={"added": [folder], "removed": []})
    client.expect(other.path(SETTINGS), "json-invalid")
    client.notify("workspace/didChangeWorkspaceFolders", event={"added": [], "removed": [folder]})
    client.expect(other.path(SETTINGS))
    client.notify("workspace/didChangeConfiguration", settings={"cclint": {"user": True}})
    client.expect(sandbox.path(f"~/{SETTINGS}"), "json-invalid")
    sandbox.write({".cclint.toml": 'ignore = ["jsn-invalid"]'})
    client.wait(lambda: "Did you mean `json-invalid`?" in str(client.notifications))
    sandbox.write({".cclint.toml": 'ignore = ["json-invalid"]'})
    client.expect(sandbox.path(SKILL), "description-too-long")
    client.expect(sandbox.path(f"~/{SETTINGS}"))


@needs_posix
def test_every_half_typed_state_is_survived_and_leaves_nothing_stale(sandbox, editor):
    skill = "---\ndescription: Ship it.\nallowed-tools: Bash(git add:*)\n---\nRun !`git add .` on $0.\n"
    client = editor({SETTINGS: HOOK, SCRIPT: DONE, SKILL: skill})
    for path, text in ((sandbox.path(SETTINGS), HOOK), (sandbox.path(SKILL), skill)):
        client.open(path)
        client.expect(path)
        for length in range(len(text) + 1):
            client.type(path, text[:length])
            client.ask("completion", path, 99, 0)
            client.ask("hover", path, 0, length)
        client.actions(path, 0)
        client.expect(path)
    assert [params for method, params in client.notifications if method == "window/showMessage"] == []
