"""What is lost while Claude Code ignores a settings file, and what would count if it did not."""

from cclint.claude.facts.events import EVENTS
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.phrases import counted, listed
from cclint.syntax.data import Node

_ONLY_SAVE_PROMPTS = ("permissions.allow", "permissions.additionalDirectories", "enabledMcpjsonServers")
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


def only_saves_prompts(node: Node, path: str) -> bool:
    """Whether the setting at `path`, empty for a whole file, holds nothing but approvals. Auto mode does without."""
    inner = [(field, f"{path}.{name}".lstrip(".")) for name, field in node.fields.items() if name != "$schema"]
    with_content = [(field, inner_path) for field, inner_path in inner if field.value not in ([], {})]
    return path in _ONLY_SAVE_PROMPTS or (bool(with_content) and all(only_saves_prompts(*one) for one in with_content))
