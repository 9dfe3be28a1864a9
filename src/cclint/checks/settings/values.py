"""Values that Claude Code refuses, or takes otherwise than they seem."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.checks.settings import key_fixes, value_fixes
from cclint.checks.settings.losses import void_consequence
from cclint.claude.facts.releases import NEWEST, SETTINGS_TABLE_HOLDS
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import Misfit, is_withheld_variable
from cclint.claude.workspace import Scope, Workspace
from cclint.edits.json import remove_member
from cclint.finding import Finding, Fix
from cclint.phrases import did_you_mean, quoted
from cclint.syntax.data import Node

_EXPANSION = r"\$\{(?:env:)?([A-Za-z_]\w*)(?::?-[^}]*)?\}|\$([A-Z_]{3,})\b|\$\([a-z]|(?:^|(?<=:))~(?=/)"
# What reads these runs them in a shell, or expands them itself.
_EXPANDED_LATER = r"PS\d|.*(COMMAND|CMD|PREFIX|TEMPLATE|FORMAT|PROMPT|EDITOR|PAGER)|BASH_ENV|ENV"


@file_rule("settings-value-invalid", ERROR, subjects.settings_files, fix="safe")
def settings_value_invalid(file: SettingsFile, context: Context) -> Iterator[Finding]:
    if not file.document.faults and file.root.kind != "object":
        message = f"Settings must be a JSON object. {void_consequence(file)}"
        yield Finding(ERROR, file.source.head, message, "Write `{…}`.", partial(value_fixes.unwrap, file))
    is_proven = SETTINGS_TABLE_HOLDS.at(context.workspace.release)
    for misfit in file.misfits:
        node = misfit.node
        if misfit.is_missing:
            problem, span, remedy = "is missing", node.key_span, f"Add it, as {misfit.wanted}."
        else:
            guess = did_you_mean(node.string, misfit.key.choices) if node.string else ""
            problem, remedy = f"cannot be {_described(node)}", f"Write {misfit.wanted}.{guess}"
            span = node.key_span if node.members else node.span
        yield Finding(
            ERROR if is_proven and misfit.cost != "unknown" else WARNING,
            span,
            f"{misfit.name} {problem}{'' if is_proven else f' in {NEWEST}'}. {_consequence(file, misfit)}",
            remedy,
            partial(value_fixes.mend_value, file, misfit),
        )


def _described(node: Node) -> str:
    return {"array": "a list", "object": "an object"}.get(node.kind) or quoted(node.span.text)


def _consequence(file: SettingsFile, misfit: Misfit) -> str:
    if misfit.cost == "file":
        return void_consequence(file)
    if misfit.key.path == "allowedMcpServers.[]":
        return "Claude Code drops it, and starts no server that the list does not name."
    return "The variable is set to `[object Object]`." if misfit.key.path == "env.*" else "Claude Code ignores it."


@file_rule("settings-env-not-expanded", ERROR, subjects.settings_files, fix="unsafe")
def settings_env_not_expanded(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for name, node in file.root.fields_at("env").items():
        value = node.string or ""
        found = re.search(_EXPANSION, value)
        is_ignored = file.scope in (Scope.PROJECT, Scope.LOCAL) and is_withheld_variable(
            node, context.workspace.release
        )
        if not found or is_ignored or re.fullmatch(_EXPANDED_LATER, name):
            continue
        variable = found[1] or found[2]
        is_known = variable in (name, *_folders(context.workspace, file))
        if found[2] and not is_known and found.start() and value[found.start() - 1].isalnum():
            continue  # a password, most likely
        # Many programs expand `~` themselves, and text with spaces may be meant for a shell.
        is_sure = bool(variable) and " " not in value and (is_known or found[0] == value)
        effect = "commands are no longer found" if name == variable == "PATH" else f"`{name}` holds it as typed"
        yield Finding(
            ERROR if is_sure else WARNING,
            node.locate(*found.span()),
            f"Nothing is expanded under `env`, not even {quoted(found[0])}, so {effect}.",
            "Write the value in full, or export it from a SessionStart hook through `$CLAUDE_ENV_FILE`.",
            partial(_expand, context.workspace, file, node),
        )


def _folders(workspace: Workspace, file: SettingsFile) -> dict[str, str | None]:
    project = file.folder if file.scope in (Scope.PROJECT, Scope.LOCAL) else None
    home = None if file.scope is Scope.MANAGED else workspace.home.folder
    return {"HOME": home, "~": home, "CLAUDE_PROJECT_DIR": project, "PWD": project, "workspaceFolder": project}


def _expand(workspace: Workspace, file: SettingsFile, node: Node) -> Fix | None:
    value, folders = node.string or "", _folders(workspace, file)
    if value in (f"${node.name}", f"${{{node.name}}}"):
        return Fix("Remove it, so that it is inherited", [remove_member(node)])
    expanded = re.sub(_EXPANSION, lambda found: folders.get(found[1] or found[2] or found[0]) or found[0], value)
    return None if re.search(_EXPANSION, expanded) else key_fixes.set_variable(workspace, file, node, expanded)
