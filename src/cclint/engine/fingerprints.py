"""Names for findings that stay the same when lines move. Baselines store them, so the recipe must not change."""

import zlib
from collections import Counter
from collections.abc import Sequence

from cclint.claude.workspace import Workspace
from cclint.finding import Finding
from cclint.source import Head


def fingerprints(findings: Sequence[Finding], workspace: Workspace) -> list[str]:
    """One for each finding, from its rule, its file, the start of its text, and which of its kind it is."""
    seen: Counter[str] = Counter()
    prints = []
    for finding in findings:
        span = finding.span
        text = "" if isinstance(span, Head) else " ".join(span.text[:2000].split())[:100]
        identity = f"{finding.rule}\n{workspace.shown(span.path)}\n{text}"
        seen[identity] += 1
        prints.append(f"{zlib.crc32(identity.encode(errors='replace')):08x}:{seen[identity]}")
    return prints
