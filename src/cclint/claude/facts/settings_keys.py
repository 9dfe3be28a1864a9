"""Every settings key, by dotted path: `*` stands for any name, and `[]` for any item of a list.

`python -m conformance tables --write` makes the table.
"""

import json
import os
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

TABLE_FILE = os.path.join(os.path.dirname(__file__), "settings_keys.json")

# Switches that are on unless they are set, from the docs' settings reference.
ON_BY_DEFAULT = frozenset((
    "attribution.sessionUrl", "autoCompactEnabled", "autoMemoryEnabled", "autoScrollEnabled", "emojiCompletionEnabled",
    "fileCheckpointingEnabled", "includeCoAuthoredBy", "includeGitInstructions", "promptSuggestionEnabled",
    "respectGitignore", "respondToBashCommands", "sandbox.allowUnsandboxedCommands", "sandbox.autoAllowBashIfSandboxed",
    "showTurnDuration", "spinnerTipsEnabled", "switchModelsOnFlag", "terminalProgressBarEnabled",
    "terminalTitleFromRename", "useAutoModeDuringPlan", "wheelScrollAccelerationEnabled",
    "workflowKeywordTriggerEnabled",
))  # fmt: skip


class Key(NamedTuple):
    path: str
    takes: Sequence[str]  # JSON kinds, and strings in single quotes
    required: bool = False
    voids: Sequence[str] = ()  # the kinds of wrong value that cost the whole file
    drops: Sequence[str] = ()  # those that cost the key alone. Of any other kind, Claude Code says nothing
    above: float | None = None
    least: float | None = None
    most: float | None = None
    whole: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def choices(self) -> list[str]:
        return [choice[1:-1] for choice in self.takes if choice.startswith("'")]


@cache
def keys_by_parent() -> dict[str, dict[str, Key]]:
    """The keys under each path, by name. Those at the top are under the empty path."""
    grouped: dict[str, dict[str, Key]] = {}
    with open(TABLE_FILE, encoding="utf-8") as file:
        for path, row in json.load(file).items():
            parent, _, name = path.rpartition(".")
            grouped.setdefault(parent, {})[name] = Key(path, **row)
    return grouped
