"""A fix is offered whole or not at all."""

import pytest
from pygls.workspace import PositionCodec

from cclint.engine.registry import find_rule
from cclint.engine.run import lint
from cclint.lsp.abilities import Abilities
from cclint.lsp.actions import quick_fixes
from cclint.lsp.places import Places
from page_examples import lay_out
from support import needs_posix


def file_operations(sandbox, offered, mode=0o644):
    """Those in the fix that archives a memory: it moves one file and creates another."""
    options = lay_out(sandbox, find_rule("stale-memory"), "Bad")
    sandbox.path("~/.claude/projects/@SLUG@/memory/MEMORY.md").chmod(mode)
    outcome = lint(sandbox.target("stale-memory", **options))
    (finding,) = outcome.findings
    actions = quick_fixes(outcome, finding.span, Places(PositionCodec(), {}), Abilities(file_operations=offered))
    return [one.kind for action in actions for one in action.edit.document_changes or () if hasattr(one, "kind")]


@pytest.mark.parametrize(
    ("offered", "made"), [(["create", "rename"], ["rename", "create"]), (["create"], []), (["rename"], [])]
)
def test_files_are_moved_and_created_only_by_an_editor_that_can(sandbox, offered, made):
    assert file_operations(sandbox, offered) == made


@needs_posix
def test_private_text_is_not_put_into_a_file_that_an_editor_creates_for_all_to_read(sandbox):
    assert file_operations(sandbox, ["create", "rename"], mode=0o600) == []
