"""Names for findings that stay the same when lines move."""

import zlib
from collections import Counter

from cclint.engine.run import Outcome
from cclint.syntax.secrets import masked


def fingerprints(outcome: Outcome) -> list[str]:
    """One for each finding, from its rule, its file, the start of its text, and which of its kind it is."""
    seen: Counter[str] = Counter()
    prints = []
    for finding in outcome.findings:
        text = " ".join(masked(finding.span.text[:2000]).split())[:100]
        identity = f"{finding.rule}\n{outcome.target.workspace.shown(finding.span.path)}\n{text}"
        seen[identity] += 1
        prints.append(f"{zlib.crc32(identity.encode(errors='replace')):08x}:{seen[identity]}")
    return prints
