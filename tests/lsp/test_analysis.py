"""What keeps a keystroke quick and the server small, held without a clock."""

import asyncio
import gc
from contextvars import copy_context

import pytest
from lsprotocol import types
from pygls.workspace import Workspace as Buffers

from cclint.claude.workspace import Workspace
from cclint.engine.registry import all_rules
from cclint.engine.run import lint
from cclint.lsp.live import LiveServer
from cclint.memo import checkpoint
from cclint.scripts import behaviour
from page_examples import lay_out

SKILL = ".claude/skills/a/SKILL.md"
FILE_RULES = [rule for rule in all_rules().values() if rule.per_file and rule.id.startswith(("hook-", "skill-shell"))]


@pytest.mark.parametrize("rule", FILE_RULES, ids=lambda rule: rule.id)
def test_no_script_is_followed_on_a_keystroke(sandbox, monkeypatch, rule):
    """Give a rule that fails this `is_slow=True`."""
    target, followed = sandbox.target(**lay_out(sandbox, rule, "Bad")), []
    monkeypatch.setattr(behaviour, "_follow", lambda *arguments: followed.append(arguments))
    findings = [one for source in target.project.sources for one in lint(target, only=source.path).findings]
    assert findings and not followed


def test_an_analysis_can_be_ended_in_the_middle_of_a_script(sandbox):
    hook = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "%s"}]}]}}' % ("echo a; " * 200)
    target, stops = sandbox.write({".claude/settings.json": hook}).target(), []
    context = copy_context()
    context.run(checkpoint.set, lambda: stops.append(1))
    context.run(behaviour.hook_behaviour, target.workspace, target.project.hooks[0])
    assert len(stops) > 200


def test_edits_without_a_rest_leave_no_models_behind(sandbox):
    path, server = sandbox.write({SKILL: "Body.\n"}).path(SKILL), LiveServer()
    server.protocol._workspace = Buffers(None, workspace_folders=[types.WorkspaceFolder(sandbox.root.as_uri(), "a")])
    server.protocol.notify = lambda *_: None

    def models_alive():
        gc.unfreeze()
        return sum(type(one) is Workspace and one.root == sandbox.root.as_posix() for one in gc.get_objects())

    async def edit():
        server.opened_as[path.as_posix()] = path.as_uri()
        for count in range(20):
            server.workspace.put_text_document(types.TextDocumentItem(path.as_uri(), "", count, "Body. " * count))
            server.note_typing(path.as_posix())
            await asyncio.sleep(0)
            if count < 10:
                await server.settled()
        return models_alive()

    gc.disable()
    try:
        assert 1 <= asyncio.run(edit()) <= 4
    finally:
        gc.enable()
