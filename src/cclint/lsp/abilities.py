"""What the editor says that it understands. It is sent nothing else."""

from __future__ import annotations

from collections.abc import Collection
from functools import reduce
from typing import Any, NamedTuple

from lsprotocol import types


class Abilities(NamedTuple):
    code_actions: bool = False
    preferred_actions: bool = False
    document_changes: bool = False
    file_operations: Collection[str] = ()  # of `create`, `rename` and `delete`
    related_places: bool = False
    markdown_hover: bool = False

    @classmethod
    def of(cls, client: types.ClientCapabilities) -> Abilities:
        def offered(path: str) -> Any:
            return reduce(lambda group, name: group and getattr(group, name), path.split("."), client)

        return cls(
            code_actions=bool(offered("text_document.code_action.code_action_literal_support")),
            preferred_actions=bool(offered("text_document.code_action.is_preferred_support")),
            document_changes=bool(offered("workspace.workspace_edit.document_changes")),
            file_operations=offered("workspace.workspace_edit.resource_operations") or (),
            related_places=bool(offered("text_document.publish_diagnostics.related_information")),
            markdown_hover=types.MarkupKind.Markdown in (offered("text_document.hover.content_format") or ()),
        )
