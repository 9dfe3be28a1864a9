"""The keys in a settings file that Claude Code drops, and what was meant by them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from cclint.claude.facts import settings_places as places
from cclint.claude.facts.events import EVENTS
from cclint.claude.facts.settings_keys import Key, keys_by_parent
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import known_members
from cclint.memo import remembered
from cclint.phrases import closest
from cclint.syntax.data import Node

_REMARK = r"(?i)(?!\$ref)[^a-z]|x-|.*(comment|note|description)s?\d*$"
_RULE = r"(Bash|Read|Edit|Write|WebFetch)\(.*\)$"
_WRAPPERS = ("settings", "config", "claude", "claudeCode")


class StrayKey(NamedTuple):
    node: Node
    parent: str  # the dotted path of the object that holds it
    meant: str | None = None  # a dotted path, which is empty for the top of the file
    is_sure: bool = False

    @property
    def is_misplaced(self) -> bool:
        """Whether the name is a real one."""
        if self.meant is None:
            return self.node.name in (*places.STATE_KEYS, "mcpServers")
        return not self.meant or f".{self.meant}".endswith(f".{self.node.name}")

    @property
    def holds_rules(self) -> bool:
        """Whatever it is called, it was meant to allow or deny something."""
        words = (word for inner in self.node.walk() for word in (inner.name, inner.string))
        is_list = self.parent == "permissions" and bool(self.node.items)
        return is_list or any(word in ("allow", "deny") or re.match(_RULE, word or "") for word in words)


def is_remark(name: str) -> bool:
    """JSON has no comments, so people write keys such as `//` and `_note`."""
    return re.match(_REMARK, name) is not None


@remembered
def stray_keys(file: SettingsFile) -> list[StrayKey]:
    return list(islice(_strays(file.root), 1000))  # more than are reported, and each takes a search


def _strays(root: Node) -> Iterator[StrayKey]:
    for node, key, parent in known_members(root):
        if key is None and not is_remark(node.name) and node.name not in places.UNDECLARED_KEYS:
            yield StrayKey(node, parent, *_meaning(node, parent))
    for name, node in root.fields_at("hooks").items():  # a closing brace came too late
        if name not in ("hooks", "$schema") and (key := keys_by_parent()[""].get(name)) and _suits(node, key):
            yield StrayKey(node, "hooks", name, is_sure=name == "permissions" or not name.islower())
    variables = root.fields_at("env")
    for name, node in variables.items():
        if node.kind == "object" and name in keys_by_parent()[""]:
            yield StrayKey(node, "env", name, is_sure=True)
        elif (meant := _variable_meant(name)) and meant not in variables:
            yield StrayKey(node, "env", f"env.{meant}")


def _variable_meant(name: str) -> str | None:
    """A hook or a server may read any variable, so only a name that is plainly for Claude Code is judged."""
    core = re.sub(places.VARIABLE_PREFIX, "", name).upper()
    if name in places.VARIABLES or core == name == "MODEL":
        return None
    return next((known for known in places.VARIABLES if re.sub(places.VARIABLE_PREFIX, "", known) == core), None)


def _meaning(node: Node, parent: str) -> tuple[str | None, bool]:
    name, siblings = node.name, keys_by_parent()[parent]
    if any(item.fields for item in node.items) and (event := closest(name, EVENTS, cutoff=1)):
        return f"hooks.{event}", name == event or any(item.get("hooks") for item in node.items)
    if same := closest(name, siblings, cutoff=1):
        return siblings[same].path, True
    if name in (*places.STATE_KEYS, *places.INSTRUCTION_KEYS, *places.NO_SUCH_SETTING, "mcpServers"):
        return None, False
    if parent in ("", "permissions"):
        for path, others in places.OTHER_NAMES.items():
            if closest(name, others, cutoff=1):
                is_common_word = name.islower() and not parent
                return path, not is_common_word and _suits(node, _by_path().get(path))
        if re.fullmatch(r"[A-Z][A-Z\d]*(_[A-Z\d]+)+", name) and not node.members:
            return f"env.{name}", name.startswith(("CLAUDE_", "ANTHROPIC_", "DISABLE_", "MAX_", "BASH_", "MCP_"))
    if not parent and name in _WRAPPERS and node.fields and node.fields.keys() <= siblings.keys():
        return "", True
    if elsewhere := _elsewhere(name, parent):
        return elsewhere.path, _suits(node, elsewhere) and (not name.islower() or elsewhere.path.count(".") < 2)
    if parent.endswith("McpServers.[]") and name in ("name", "url", "command"):
        return f"{parent}.server{name.capitalize()}", True
    if near := closest(name, siblings):
        inner = EVENTS if near == "hooks" else keys_by_parent().get(siblings[near].path, {})
        is_rule_list = parent == "permissions" and near in ("allow", "ask", "deny") and bool(node.items)
        return siblings[near].path, is_rule_list or any(field in inner for field in node.fields)
    return None, False


def _elsewhere(name: str, parent: str) -> Key | None:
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
