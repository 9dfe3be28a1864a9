"""What is lost while Claude Code ignores a settings file, and what would count if it did not."""

from cclint.claude.facts.events import EVENTS
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.phrases import counted, listed

_HARMLESS_KEYS = (
    "$schema", "//", "alwaysThinkingEnabled", "attribution", "effortLevel", "fallbackModel",
    "includeCoAuthoredBy", "language", "model", "outputStyle", "spinnerTipsEnabled", "theme", "verbose",
)  # fmt: skip


def void_consequence(file: SettingsFile) -> str:
    """`Claude Code ignores the whole file, including 2 deny rules and its Stop hooks.`"""
    if file.scope is Scope.MANAGED:
        is_read = not file.document.faults and file.root.kind == "object"
        return "Claude Code enforces the rest of the file without it." if is_read else "Claude Code refuses to start."
    lost = [
        counted(len(rules), f"{kind} rule")
        for kind in ("deny", "ask", "allow")
        if (rules := file.root.items_at("permissions", kind))
    ]
    if events := [event for event, groups in file.root.fields_at("hooks").items() if groups.members]:
        lost.append(f"its {listed(events, most=3)} hooks")
    if others := [key for key in file.root.fields if key not in ("permissions", "hooks", "$schema", "//", *EVENTS)]:
        lost.append(counted(len(others), "other setting" if lost else "setting"))
    if lost == ["1 setting"]:  # which is the faulty one
        lost = []
    return f"Claude Code ignores the whole file{', including ' if lost else ''}{listed(lost)}."


def only_restricts(file: SettingsFile) -> bool:
    """Whether putting this file in force would start no command and allow nothing."""
    permissions = file.root.fields_at("permissions")
    allows_nothing = all(key in ("deny", "ask") or node.value == [] for key, node in permissions.items())
    return allows_nothing and all(key in _HARMLESS_KEYS or key == "permissions" for key in file.root.fields)
