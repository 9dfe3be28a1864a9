"""Keeps links and imports right in Markdown that moves to another folder."""

import re

from cclint.claude.imports import import_text, imports_of_files
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Edit
from cclint.source import Source, Span
from cclint.syntax.markdown import is_code, links

_HTML_TARGET = r"\b(?:src|href)=[\"']((?![\w+.-]+:|[/#])[^\"'\s]+)"


def rebased(workspace: Workspace, span: Span, folder: str, *, only_working: bool = False) -> list[Edit]:
    """The edits within `span` after which it can stand in `folder`."""
    source, old = span.source, paths.parent(span.path)
    if workspace.files.real(folder) == old:
        return []
    targets = [link.target for link in links(source) if link.path and link.path[0] not in "/~$"]
    targets += (
        source.span(*m.span(1)) for m in re.finditer(_HTML_TARGET, source.text) if not is_code(source, m.start())
    )
    edits = []
    for target in targets:
        path = re.split("[#?]", target.text)[0]
        if not only_working or workspace.files.exists(paths.join(old, path)):
            moved = paths.relative(paths.join(old, path), folder) + "/" * path.endswith("/")
            edits.append(Edit(target._replace(end=target.start + len(path)), moved))
    for found in imports_of_files(workspace, source):
        if found.written[0] not in "/~" and not is_code(source, found.span.start):
            path_span = found.span._replace(end=found.span.start + 1 + len(found.written) + found.written.count(" "))
            edits.append(Edit(path_span, import_text(workspace, Source(paths.child(folder, "_")), found.target)))
    return [edit for edit in dict.fromkeys(edits) if span.start <= edit.span.start < span.end]
