"""Saved workflows that Claude Code skips."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cclint.checks.rule import ERROR, SUSPECTED, Context, project_rule
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.source import Source
from cclint.syntax.grammar import Parsed, operands

if TYPE_CHECKING:
    import tree_sitter

_SKIPPED = "Claude Code skips this workflow"
_BEGINNING = "Begin the file with `export const meta = { name: '…', description: '…' }`."
_COMPUTED = ("binary_expression", "call_expression", "identifier", "member_expression", "template_substitution")


@project_rule("workflow-not-loaded", ERROR)
def workflow_not_loaded(context: Context) -> Iterator[Finding]:
    files = context.workspace.files
    for folder in context.project.workflow_folders:
        for path in files.walk(folder):
            source = files.read(path) if path.endswith((".js", ".mjs", ".cjs", ".ts")) else None
            if source is None or source.is_cut:
                continue
            has_meta = re.search(r"(?m)^(?:export )?(?:const|let|var) meta\b", source.text)
            is_in_place = path == paths.child(folder, f"{paths.stem(path)}.js")
            if is_in_place and (has_meta or re.search(r"\bagent\(", source.text)):  # or else it is some other script
                yield from _faulty_meta(source, Evidence.proven_if(has_meta and "/.claude/" in path))
            elif has_meta and not files.exists(f"{folder}/{paths.stem(path)}.js") and "/.claude/" in path:
                message = f"{_SKIPPED}: it reads only the `.js` files that lie directly in `workflows`."
                yield Finding(SUSPECTED, source.head, message, f"Save it as `workflows/{paths.stem(path)}.js`.")


def _faulty_meta(source: Source, evidence: Evidence) -> Iterator[Finding]:
    code = Parsed(source.text, "javascript")
    first = next((node for node in operands(code.root) if node.type != "hash_bang_line"), None)
    if first is None or not re.match(r"export\s+const\s+meta\b", code.text_of(first)):
        message = f"{_SKIPPED}: its first statement is not `export const meta`."
        yield Finding(evidence, source.head, message, _BEGINNING)
        return
    meta = next((node for node in _below(first) if node.type == "object"), None)
    if meta is None or first.has_error:
        return
    keys = {code.text_of(pair.children[0]).strip("\"'") for pair in meta.named_children if pair.type == "pair"}
    if computed := next((node for node in _below(meta) if node.type in _COMPUTED), None):
        message = f"{_SKIPPED}: `meta` may hold only plain values, and this one has to be worked out."
        yield Finding(evidence, source.span(*code.extent(computed)), message, "Write the value itself, in one piece.")
    elif missing := next((key for key in ("name", "description") if key not in keys), None):
        yield Finding(evidence, source.span(*code.extent(meta)), f"{_SKIPPED}: `meta` has no `{missing}`.", _BEGINNING)


def _below(top: tree_sitter.Node) -> Iterator[tree_sitter.Node]:
    pending = [top]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.named_children)
