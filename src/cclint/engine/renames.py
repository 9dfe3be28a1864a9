"""Finds out which file was renamed to which, by their text.

git cannot be asked: it overlooks a file that is not yet added, and runs the repository's filters on the work tree.
"""

from collections.abc import Iterable
from itertools import pairwise

from cclint.files import paths
from cclint.source import Source

_LEAST_ALIKE = 0.5  # as in git
_MAX_PAIRS = 100_000  # past that, only a file whose words are unchanged is followed


def renames(gone: Iterable[Source], came: Iterable[Source]) -> dict[str, str]:
    """Each old path with its new one."""
    old, new = ({source.path: _word_pairs(source) for source in sources} for sources in (gone, came))
    found: dict[str, str] = {}
    by_text: dict[frozenset[tuple[str, str]], list[str]] = {}
    for path in sorted(new):
        by_text.setdefault(new[path], []).append(path)
    for path in sorted(old):
        if same := by_text.get(old[path]):
            found[path] = same.pop(0)
            del old[path], new[found[path]]
    if len(old) * len(new) > _MAX_PAIRS:
        return found
    likeness = {(a, b): 2 * len(old[a] & new[b]) / (len(old[a]) + len(new[b])) for a in old for b in new}
    for a, b in sorted(likeness, key=lambda pair: (-likeness[pair], paths.name(pair[0]) != paths.name(pair[1]), pair)):
        if likeness[a, b] >= _LEAST_ALIKE and a in old and b in new:
            found[a] = b
            del old[a], new[b]
    return found


def _word_pairs(source: Source) -> frozenset[tuple[str, str]]:
    """Never empty, and the same whatever the line ends."""
    return frozenset(pairwise(["", *source.text.split(), ""]))
