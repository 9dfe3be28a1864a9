"""The words of a text that may be paths, wherever they stand: in code, in links or in prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from cclint.source import Span

# `[id]` and `(group)` are folder names in web frameworks.
_STEP = r"(?:[\w.@+%-]++|(?<=[/\[])\[[\w.-]++\]|(?<=/)\([\w-]++\)(?=/))++"
_OWN_FOLDER = r"""\$\{?(?:CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|SKILL_DIR)|PROJECT_(?:DIR|ROOT)|REPO_ROOT)\}?"?/"""
# Not the rest of an address, of a pattern, of a path from somewhere else or of a keyword such as `:user/name`.
_START = r"(?<![\w.@+%/\\$~}-])(?<![*>\])](?=[/._-]))(?<!:(?=/))(?<!^:)(?<![`(\[]:)"
_PATH = rf"(?:{_OWN_FOLDER}|{_START})(/?{_STEP}(?:/{_STEP})*+/?)"
_LOOKS_LIKE_A_PATH = re.compile(r"[\w\])]/|\w\.[A-Za-z]\w{0,11}$|^\.[a-z][\w-]{3,}$")
_LONGEST = 500


def path_words(text: str) -> set[str]:
    """Quick on much text, since most words are not looked at twice."""
    return {path for word in set(text.split()) if "/" in word or "." in word for _, path in _paths_in(word[:_LONGEST])}


def linked_words(text: str) -> set[str]:
    """What may be the target of a link."""
    return set(re.findall(r"\](?:\(|: )([^\s()#]++)", text))


def places_of(body: Span, wanted: set[str]) -> Iterator[Span]:
    """Where those of `path_words` stand, in order."""
    for word in re.finditer(r"\S+", body.text):
        if "/" in word[0] or "." in word[0]:
            for offset, path in _paths_in(word[0][:_LONGEST]):
                if path in wanted:
                    start = body.start + word.start() + offset
                    yield body.source.span(start, start + len(path))


@lru_cache(maxsize=2**14)
def _paths_in(word: str) -> list[tuple[int, str]]:
    """Chinese, Japanese and Korean put no space after a path, so such a word is also read without their letters."""
    is_unspaced = not word.isascii() and any("\u2e80" <= letter <= "\ud7ff" for letter in word)
    patterns = [_PATH, f"(?a){_PATH}"] if is_unspaced else [_PATH]
    found = {(match.start(1), match[1].rstrip(".")) for pattern in patterns for match in re.finditer(pattern, word)}
    unmarked = ((offset + 1, path[1:]) if path.startswith("@") else (offset, path) for offset, path in found)
    return sorted((offset, path) for offset, path in unmarked if _LOOKS_LIKE_A_PATH.search(path))
