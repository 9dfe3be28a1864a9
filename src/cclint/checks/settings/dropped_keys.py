"""Finds the keys in a settings file that Claude Code drops, and the setting that each was meant to be."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from cclint.checks.files.repeated_keys import is_remark
from cclint.checks.rule import MAX_FINDINGS, PROVEN, SUSPECTED
from cclint.checks.settings import common_mistakes as mistakes
from cclint.claude.facts.events import EVENTS
from cclint.claude.facts.settings_keys import Key, keys_by_parent
from cclint.claude.facts.settings_places import STATE_KEYS, UNDECLARED_KEYS
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import known_members
from cclint.finding import Evidence
from cclint.memo import remembered
from cclint.phrases import closest
from cclint.syntax.data import Node

_RULE = r"(Bash|Read|Edit|Write|WebFetch)\(.*\)$"
_WRAPPERS = ("settings", "config", "claude", "claudeCode")
_CLAUDE_VARIABLES = ("CLAUDE_", "ANTHROPIC_", "DISABLE_", "MAX_", "BASH_", "MCP_")


class Meaning(NamedTuple):
    """The setting that a key was meant to be."""

    path: str  # dotted, and empty for the top of the file
    evidence: Evidence
    is_other_name: bool = False  # the key is another word, not a misspelling, so its value may mean something else


class DroppedKey(NamedTuple):
    node: Node
    parent: str  # the dotted path of the object that holds it
    meaning: Meaning | None

    @property
    def is_misplaced(self) -> bool:
        """Whether the name is a real one."""
        if self.meaning is None:
            return self.node.name in (*STATE_KEYS, "mcpServers")
        return not self.meaning.path or f".{self.meaning.path}".endswith(f".{self.node.name}")

    @property
    def holds_rules(self) -> bool:
        """Whatever it is called, it was meant to allow or deny something."""
        words = (word for inner in self.node.walk() for word in (inner.name, inner.string))
        is_list = self.parent == "permissions" and bool(self.node.items)
        return is_list or any(word in ("allow", "deny") or re.match(_RULE, word or "") for word in words)


@remembered
def dropped_keys(file: SettingsFile) -> list[DroppedKey]:
    # Each takes a search. With this many, one of the two rules that report them reaches its limit, and says so.
    return list(islice(_dropped_keys(file.root), 2 * MAX_FINDINGS + 1))


def _dropped_keys(root: Node) -> Iterator[DroppedKey]:
    for node, key, parent in known_members(root):
        if key is None and not is_remark(node.name) and node.name not in UNDECLARED_KEYS:
            yield DroppedKey(node, parent, _meaning(node, parent))
    for name, node in root.fields_at("hooks").items():  # a closing brace came too late
        if name not in ("hooks", "$schema") and (key := keys_by_parent()[""].get(name)) and _suits(node, key):
            is_no_common_word = name == "permissions" or not name.islower()
            yield DroppedKey(node, "hooks", Meaning(name, Evidence.proven_if(is_no_common_word)))
    variables = root.fields_at("env")
    for name, node in variables.items():
        if node.kind == "object" and name in keys_by_parent()[""]:
            yield DroppedKey(node, "env", Meaning(name, PROVEN))
        elif (meant := _variable_meant(name)) and meant not in variables:
            yield DroppedKey(node, "env", Meaning(f"env.{meant}", SUSPECTED))


def _variable_meant(name: str) -> str | None:
    """A hook or a server may read any variable, so only a name that is plainly for Claude Code is judged."""
    core = re.sub(mistakes.VARIABLE_PREFIX, "", name).upper()
    if name in mistakes.VARIABLES or core == name == "MODEL":
        return None
    return next((known for known in mistakes.VARIABLES if re.sub(mistakes.VARIABLE_PREFIX, "", known) == core), None)


def _meaning(node: Node, parent: str) -> Meaning | None:
    name, siblings = node.name, keys_by_parent()[parent]
    if any(item.fields for item in node.items) and (event := closest(name, EVENTS, cutoff=1)):
        holds_hooks = any(item.get("hooks") for item in node.items)
        return Meaning(f"hooks.{event}", Evidence.proven_if(name == event or holds_hooks))
    if same := closest(name, siblings, cutoff=1):
        return Meaning(siblings[same].path, PROVEN)
    if name in (*STATE_KEYS, *mistakes.INSTRUCTION_KEYS, *mistakes.NO_SUCH_SETTING, "mcpServers"):
        return None
    return _by_other_name(node, parent) or _in_other_place(node, parent) or _near_miss(node, parent)


def _by_other_name(node: Node, parent: str) -> Meaning | None:
    name = node.name
    if parent.endswith("McpServers.[]") and name in ("name", "url", "command"):
        return Meaning(f"{parent}.server{name.capitalize()}", PROVEN, is_other_name=True)
    if parent not in ("", "permissions"):
        return None
    for path, others in mistakes.OTHER_NAMES.items():
        if closest(name, others, cutoff=1):
            is_common_word = name.islower() and not parent
            # Another program may read a key of any name. A list of rules or servers shows whose it is.
            is_claudes = bool(node.items) and not is_common_word and _suits(node, _by_path().get(path))
            evidence = Evidence.proven_if(is_claudes)
            return Meaning(path, evidence, is_other_name=True)
    return None


def _in_other_place(node: Node, parent: str) -> Meaning | None:
    name = node.name
    if parent in ("", "permissions") and re.fullmatch(r"[A-Z][A-Z\d]*(_[A-Z\d]+)+", name) and not node.members:
        return Meaning(f"env.{name}", Evidence.proven_if(name.startswith(_CLAUDE_VARIABLES)))
    if not parent and name in _WRAPPERS and node.fields and node.fields.keys() <= keys_by_parent()[""].keys():
        return Meaning("", PROVEN, is_other_name=True)
    if key := _key_elsewhere(name, parent):
        is_common_word = name.islower() and key.path.count(".") > 1
        return Meaning(key.path, Evidence.proven_if(_suits(node, key) and not is_common_word))
    return None


def _near_miss(node: Node, parent: str) -> Meaning | None:
    """What the key holds can prove it, as a `deny` list does in `permission`."""
    siblings = keys_by_parent()[parent]
    near = closest(node.name, siblings)
    if near is None:
        return None
    inner = EVENTS if near == "hooks" else keys_by_parent().get(siblings[near].path, {})
    is_rule_list = parent == "permissions" and near in ("allow", "ask", "deny") and bool(node.items)
    return Meaning(siblings[near].path, Evidence.proven_if(is_rule_list or any(name in inner for name in node.fields)))


def _key_elsewhere(name: str, parent: str) -> Key | None:
    """The key of that name which is at the top, under `permissions`, or else the only one in the same branch."""
    keys = _by_path()
    branch = [key for path, key in keys.items() if path.endswith(f".{name}") and not re.search(r"[*[]", path)]
    if parent or name.islower():
        branch = [key for key in branch if key.path.startswith(parent.partition(".")[0] + ".")]
    if parent.startswith("sandbox") and branch:
        return branch[0] if len(branch) == 1 else None
    return keys.get(name) or keys.get(f"permissions.{name}") or (branch[0] if len(branch) == 1 else None)


def _suits(node: Node, key: Key | None) -> bool:
    return key is None or node.kind in key.takes or node.string in key.choices


@cache
def _by_path() -> dict[str, Key]:
    return {key.path: key for keys in keys_by_parent().values() for key in keys.values()}
