"""The one table of facts that vary by release of Claude Code."""

from __future__ import annotations

import re
from typing import Generic, NamedTuple, TypeVar

from cclint.errors import CclintError

Value = TypeVar("Value")


class Release(NamedTuple):
    major: int
    minor: int
    patch: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"

    @classmethod
    def parse(cls, text: str) -> Release:
        if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6}){2}", text):
            raise CclintError(f"`{text}` is not a Claude Code release. Write three numbers, such as {NEWEST}.")
        return cls(*map(int, text.split(".")))


NEWEST = Release(2, 1, 358)  # the newest that the conformance suite has confirmed


class Fact(Generic[Value]):
    """`first` holds until the first change. A change is the release it holds from, the value and the evidence."""

    def __init__(self, first: Value, *changes: tuple[str, Value, str]) -> None:
        self.first = first
        self.changes = [(Release(*map(int, since.split("."))), value, why) for since, value, why in changes]

    def at(self, release: Release) -> Value:
        return next((value for since, value, _ in reversed(self.changes) if since <= release), self.first)


def _since(release: str, evidence: str) -> Fact[bool]:
    return Fact(False, (release, True, evidence))


# Where a change lies between two observed releases, the working side is given the benefit of the doubt.
_AFTER_240 = "observed: absent in 2.1.240, present in 2.1.358"
_AFTER_105 = "observed: absent in 2.1.105, present in 2.1.358"

# Memory
RULES_LOAD = _since("2.0.64", "changelog")
AUTO_MEMORY = _since("2.1.59", "changelog")
COMMENTS_STRIPPED = _since("2.1.72", "changelog")
AUTO_MEMORY_DIRECTORY = _since("2.1.74", "changelog")
MEMORY_INDEX_CHARACTERS = Fact[int | None](None, ("2.1.83", 25_000, "changelog; the figure observed in 2.1.358"))
AGENTS_MD_FALLBACK = _since("2.1.277", "docs; observed absent in 2.1.240, present in 2.1.358")
IMPORT_PUNCTUATION_TRIMMED = _since("2.1.241", _AFTER_240)
MEMORY_INDEX_GENERATED = _since("2.1.241", _AFTER_240)
BUILT_IN_STYLES_IGNORE_CASE = _since("2.1.241", _AFTER_240)

# Settings and permissions
SETTINGS_TABLE_HOLDS = _since("2.1.240", "observed: a sample in 2.1.240, every key in 2.1.358; it differs in 2.1.104")
MODES_NOT_IN_PROJECTS = Fact[tuple[str, ...]](
    (),
    ("2.1.240", ("auto",), "observed: honoured in 2.1.104, ignored in 2.1.240"),
    ("2.1.257", ("auto", "bypassPermissions"), "observed: honoured in 2.1.252, ignored in 2.1.257"),
)
PROJECT_VARIABLES_WITHHELD = _since("2.1.358", "observed: none in 2.1.240, some in 2.1.257, all in 2.1.358")
LOOSE_GUARDS_VOID = _since("2.1.257", "observed: absent in 2.1.240, present in 2.1.257")
READ_STAR_STAYS_INSIDE = _since("2.1.358", "observed: absent in 2.1.257, present in 2.1.358")
STARTS_IN_AUTO_MODE = _since("2.1.228", "docs; observed in 2.1.358")

# Tools
SEARCH_GOES_THROUGH_BASH = _since("2.1.358", "observed in the native build for Linux")
TASK_TOOLS_OPTIONAL = _since("2.1.233", "docs; observed in 2.1.358")

# Frontmatter
FRONTMATTER_AFTER_BOM = _since("2.1.106", _AFTER_105)
FRONTMATTER_CRLF_REPAIRED = _since("2.1.106", _AFTER_105)
FRONTMATTER_DUPLICATE_KEYS = _since("2.1.106", _AFTER_105)
FRONTMATTER_TABS = _since("2.1.106", _AFTER_105)
YES_IS_TRUE = _since("2.1.218", "docs; observed false in 2.1.105")

# Skills, agents and plugins
LISTING_ENTRY_CAP = Fact[int | None](
    None,
    ("2.1.86", 250, "observed: none in 2.1.85, 250 in 2.1.86 and 2.1.104"),
    ("2.1.105", 1536, "observed in 2.1.105 and 2.1.358"),
)
LISTING_SHOWS_NAME = _since("2.1.106", _AFTER_105)
AGENT_WITHOUT_TOOLS_REFUSED = _since("2.1.208", "docs")
AGENT_NAME_BARS_COLON = _since("2.1.218", "docs")
OPTIONS_BARRED_FROM_SHELL = _since("2.1.207", "docs; observed in 2.1.358")
PLUGIN_SKILLS_MAY_BE_DOT = _since("2.1.221", "docs")
