"""Answers a question about a setting: its value, the file that it comes from, and the ones that lose."""

from __future__ import annotations

import json

from cclint.claude.facts import settings_places as places
from cclint.claude.facts.releases import MODES_NOT_IN_PROJECTS
from cclint.claude.facts.settings_keys import keys_by_parent
from cclint.claude.session import Session
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import is_withheld_variable
from cclint.claude.workspace import Scope
from cclint.phrases import counted, did_you_mean, listed, quoted
from cclint.questions.answers import Answer, Line
from cclint.syntax.data import Node
from cclint.syntax.secrets import masked_at


def answer_setting(session: Session, question: str, key: str) -> Answer:
    written = [(file, node) for file in reversed(session.settings.files) if (node := _node_at(file.root, key))]
    ignored = [line for file, node in written if (line := _ignored(session, file, node, key))]
    counting = [(file, node) for file, node in written if not _ignored(session, file, node, key)]
    if not counting:
        summary = ignored[0].text if ignored else _unset(session, key)
        span = ignored[0].span if ignored else None
        return Answer(question, "setting", "not in force", summary, ignored, span, takes_effect=False)
    if key == "disableAllHooks" and session.hooks_switch:
        counting.sort(key=lambda pair: pair[1] is not session.hooks_switch)
    file, node = counting[0]
    adds_up = node.kind in ("array", "object") and key not in ("fallbackModel", "statusLine")
    lines = [
        Line(
            "from" if adds_up or other is node else "shadows",
            f"{_value(other)} in {holder.scope} settings.",
            other.key_span,
        )
        for holder, other in counting
    ]
    summary = f"It is {_value(node)}, from the {file.scope} settings."
    if adds_up and len(counting) > 1:
        summary = f"The values of {counted(len(counting), 'file')} are merged."
    variable = places.BEATEN_BY_VARIABLE.get(key)
    if variable and (stronger := session.settings.value("env", variable)):
        summary = f"The variable `{variable}` in `env` beats it."
        lines = [Line("rule", f"`{variable}` is {_value(stronger)}.", stronger.key_span), *lines, *ignored]
        return Answer(question, "setting", "not in force", summary, lines, stronger.key_span, takes_effect=False)
    return Answer(question, "setting", "in force", summary, lines + ignored, node.key_span, takes_effect=True)


def values_in_force(session: Session, key: str) -> list[Node]:
    """Strongest first. A key that cclint does not know may be a newer release's, and is taken as written."""
    variable = places.BEATEN_BY_VARIABLE.get(key)
    if variable and session.settings.value("env", variable):
        return []
    written = [(file, node) for file in reversed(session.settings.in_force) if (node := _node_at(file.root, key))]
    is_new = not _is_known(key.split("."))
    return [node for file, node in written if is_new or not _why_ignored(session, file, node, key)]


def _node_at(node: Node, key: str) -> Node | None:
    """A name may have dots of its own, as that of a plugin can."""
    first, _, rest = key.partition(".")
    inner = node.get(first)
    return node.get(key) or (_node_at(inner, rest) if inner and rest else None)


def _value(node: Node) -> str:
    """Of a map, only the names: its values may be secrets. So may any variable."""
    if node.kind == "object":
        return f"a map of {listed([quoted(name) for name in node.fields])}" if node.fields else "an empty map"
    if node.kind == "array":
        return f"a list of {counted(len(node.items), 'item')}"
    return quoted(masked_at(node.span, json.dumps(node.value, ensure_ascii=False)))


def _ignored(session: Session, file: SettingsFile, node: Node, key: str) -> Line | None:
    if file.voided_by:
        return Line("ignored", "A fault here makes Claude Code ignore the whole file that sets it.", file.voided_by[0])
    why = _why_ignored(session, file, node, key)
    return Line("ignored", why, node.key_span) if why else None


def _why_ignored(session: Session, file: SettingsFile, node: Node, key: str) -> str | None:
    steps = key.split(".")
    holders = {".".join(steps[: count + 1]) for count in range(len(steps))}
    if any(refused.node is node and not refused.is_missing for refused in file.refused_values):
        return "Claude Code drops this value, which is of the wrong kind."
    if not _is_known(steps):
        return f"{quoted(key)} is no setting that cclint knows, and Claude Code drops what it does not know."
    if holders & places.MANAGED_ONLY and file.scope is not Scope.MANAGED:
        return "It counts only in managed settings."
    if file.scope not in (Scope.PROJECT, Scope.LOCAL) or file.folder == session.workspace.home.folder:
        return None
    is_barred = (
        holders & places.NOT_IN_PROJECTS
        or (key in places.NOT_IN_SHARED_FILE and file.scope is Scope.PROJECT)
        or (key == "permissions.defaultMode" and node.string in MODES_NOT_IN_PROJECTS.at(file.release))
        or (steps[0] == "env" and is_withheld_variable(node, file.release))
    )
    return f"{_value(node)} is ignored in a project's settings." if is_barred else None


def _is_known(steps: list[str]) -> bool:
    parent = ""
    for step in steps:
        keys = keys_by_parent().get(parent)
        if not keys or parent == "hooks":
            return True
        key = keys.get(step) or keys.get("*")
        if key is None:
            return step in places.UNDECLARED_KEYS
        parent = key.path
    return True


def _unset(session: Session, key: str) -> str:
    if not _is_known(key.split(".")):
        known = (one.path for keys in keys_by_parent().values() for one in keys.values())
        return f"No file sets {quoted(key)}, and cclint knows no such setting.{did_you_mean(key, known)}"
    hint = "" if session.workspace.includes_user else " `--user` also looks in your own settings."
    return f"No file sets {quoted(key)}, so Claude Code uses its default.{hint}"
