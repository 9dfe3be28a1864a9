"""The permission rules that a session has in force."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from cclint.claude.permissions.modes import opens_a_runner
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule, parse_rule
from cclint.claude.permissions.rulings import Entry, Verdict
from cclint.claude.session import Session
from cclint.claude.workspace import Scope
from cclint.memo import remembered

EFFECTS = (Verdict.DENY, Verdict.ASK, Verdict.ALLOW)  # strongest first


class Lists:
    """With `auto_check`, auto mode's own check is at work, and sets aside the allow rules that get round it."""

    def __init__(self, session: Session, *, auto_check: bool) -> None:
        self.session = session
        self._bare: list[Entry] = []
        self._with_content: dict[tuple[Verdict, str], list[Entry]] = {}
        for entry in listed_entries(session):
            if auto_check and is_set_aside(entry):
                continue
            if entry.rule.content is None:
                self._bare.append(entry)
            else:
                self._with_content.setdefault((entry.effect, entry.rule.tool), []).append(entry)

    def of(self, effect: Verdict, tool: str) -> list[Entry]:
        """The rules with content for that tool."""
        return self._with_content.get((effect, tool), [])

    def find(self, effect: Verdict, tool: str, matches: Callable[[str], bool]) -> Entry | None:
        return next((entry for entry in self.of(effect, tool) if matches(entry.rule.content or "")), None)

    def whole_tool(self, effect: Verdict, tool: str) -> Entry | None:
        named = (entry for entry in self._bare if entry.effect is effect and entry.rule.names(tool))
        return min(named, key=lambda entry: entry.text.endswith("(*)"), default=None)  # the bare name reaches further


@remembered
def lists_of(session: Session, auto_check: bool) -> Lists:
    return Lists(session, auto_check=auto_check)


@remembered
def listed_entries(session: Session) -> list[Entry]:
    """Without those that Claude Code skips as it loads them."""
    files = session.settings.in_force
    managed = [file for file in files if file.scope is Scope.MANAGED]
    locks = (file.root.get("allowManagedPermissionRulesOnly") for file in managed)
    is_locked = any(lock and lock.value is True for lock in locks)

    def entries() -> Iterator[Entry]:
        for file in managed if is_locked else files:
            for effect in EFFECTS:
                for node in file.root.items_at("permissions", effect):
                    if (rule := parse_rule(node.string or "")) and not _is_skipped(effect, rule, node.string or ""):
                        yield Entry(effect, rule, node.string or "", node.span, file.scope)

    return list(entries())


def is_set_aside(entry: Entry) -> bool:
    """By auto mode."""
    tool, content = entry.rule
    runs_anything = tool in ("Bash", "PowerShell") and (content is None or opens_a_runner(content))
    return entry.effect is Verdict.ALLOW and (runs_anything or tool in ("Agent", "Monitor"))


def _is_skipped(effect: Verdict, rule: PermissionRule, text: str) -> bool:
    if rule.tool.startswith("mcp__") and "(" in text:
        return True
    if rule.tool in PATH_TOOLS and ":*" in (rule.content or ""):
        return True
    return effect is Verdict.ALLOW and "*" in rule.tool and not re.match(r"mcp__[^*]+__", rule.tool)
