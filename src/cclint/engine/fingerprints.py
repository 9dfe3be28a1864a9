"""Names for findings that stay the same when lines move. Baselines and SARIF store them, so no recipe may change."""

import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Finding
from cclint.source import Head, Span
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

# What tells the objects in a list apart: groups of hooks, their handlers, and a marketplace's plugins.
_NAMING_KEYS = ("matcher", "name", "command", "args", "url", "prompt", "server", "tool")


def fingerprints(findings: Sequence[Finding], workspace: Workspace) -> list[str]:
    """Recipe 1: from the rule, the file, the start of the text, and which of its kind it is."""
    return _numbered(findings, workspace, (_words(finding.span)[:100] for finding in findings))


def exact_fingerprints(findings: Sequence[Finding], workspace: Workspace) -> list[str]:
    """Recipe 2: also from what the finding lies in, such as a server or a hook."""
    return _numbered(findings, workspace, ("\n".join(description(finding, workspace)) for finding in findings))


def _numbered(findings: Sequence[Finding], workspace: Workspace, texts: Iterable[str]) -> list[str]:
    seen: Counter[str] = Counter()
    prints = []
    for finding, text in zip(findings, texts, strict=True):
        identity = f"{finding.rule}\n{workspace.shown(finding.span.path)}\n{text}"
        seen[identity] += 1
        prints.append(f"{zlib.crc32(identity.encode(errors='replace')):08x}:{seen[identity]}")
    return prints


def description(finding: Finding, workspace: Workspace) -> Iterator[str]:
    """What tells a finding from the others of its rule in its file."""
    span, extension = finding.span, paths.extension(finding.span.path).lower()
    if finding.variant:
        yield finding.variant
    if isinstance(span, Head):
        return
    if extension == "json":
        yield from _way_to(span, parse_json(span.source).root)
    elif extension == "md":
        yield from _way_to(span, workspace.frontmatter(span.source).root)
    elif not finding.measure:
        yield _words(span.source.line(span.position.line))  # in a script, every `exit 1` looks the same
    if not finding.measure:  # what is too long stays the same finding while it is being shortened
        yield _words(span)


def _way_to(span: Span, node: Node) -> Iterator[str]:
    """The name of each value around `span`, from the outside in. A place in a list is no name, as it shifts."""
    while index := bisect_right(node.members, span.start, key=lambda member: member.key_span.start):
        node = node.members[index - 1]
        if span.start > node.span.end:
            return
        if node.key:
            yield node.name
        elif node.fields:
            yield from (_words(value.span) for key in _NAMING_KEYS if (value := node.get(key)))
        else:
            yield _words(node.span)


def _words(span: Span) -> str:
    return (
        ""
        if isinstance(span, Head)
        else " ".join(span.source.text[span.start : min(span.end, span.start + 2000)].split())
    )
