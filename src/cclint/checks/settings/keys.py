"""Keys that Claude Code drops without a word."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.files.repeated_keys import repeated_keys
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule
from cclint.checks.settings import key_fixes as moves
from cclint.checks.settings.dropped_keys import StrayKey, stray_keys
from cclint.checks.settings.losses import void_consequence
from cclint.claude.facts import settings_places as places
from cclint.claude.facts.releases import MODES_NOT_IN_PROJECTS
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import is_withheld_variable, known_members
from cclint.claude.workspace import Scope
from cclint.finding import Finding
from cclint.phrases import quoted
from cclint.syntax.data import Node

_USER_FILE = "Set it in `~/.claude/settings.json`."


@file_rule("settings-key-unknown", ERROR, subjects.settings_files, fix="safe")
def settings_key_unknown(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for stray in stray_keys(file):
        node, name = stray.node, quoted(stray.node.name)
        if stray.is_misplaced or (stray.meant is None and _holds(node, file.loose_guards)):
            continue
        if stray.meant and stray.parent == "env":
            yield _movable(file, stray, f"Claude Code does not read {name}.", f"Write `{stray.meant[4:]}`.")
        elif stray.meant:
            yield _movable(file, stray, f"{name} is not a setting, so Claude Code drops it.", f"Write `{stray.meant}`.")
        elif node.name in places.INSTRUCTION_KEYS:
            fix = partial(moves.move_instructions, context.workspace, file, node)
            message = f"{name} is not a setting, so its text never reaches the model."
            yield Finding(ERROR, node.key_span, message, "Put it in CLAUDE.md or `.claude/rules/`.", fix)
        elif stray.holds_rules:
            message = f"cclint knows no setting {name}, so what it holds probably allows and denies nothing."
            yield Finding(WARNING, node.key_span, message, "Write rules in `permissions.allow` and `permissions.deny`.")
        elif node.name in places.NO_SUCH_SETTING:
            yield Finding(WARNING, node.key_span, f"{name} is not a setting, so Claude Code drops it.", "Remove it.")
        else:
            message = f"cclint knows no setting {name} in Claude Code {context.workspace.release}."
            yield Finding(
                NOTE, node.key_span, message, "Remove it, unless a later release or another program reads it."
            )


@file_rule("settings-key-misplaced", ERROR, subjects.settings_files, fix="safe")
def settings_key_misplaced(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for guard in file.loose_guards:
        if not any(stray.meant is not None and _holds(stray.node, [guard]) for stray in stray_keys(file)):
            message = f"A hook that may be a guard stands outside `hooks`. {void_consequence(file)}"
            yield Finding(ERROR, guard.key_span, message, "Move it into `hooks`, or out of this file.")
    for stray in stray_keys(file):
        node, name = stray.node, quoted(stray.node.name)
        if not stray.is_misplaced:
            continue
        if stray.meant is not None:
            holder = stray.meant.rpartition(".")[0]
            remedy = (
                f"Move {'it' if stray.meant else 'what it holds'} {f'into `{holder}`' if holder else 'to the top'}."
            )
            yield _movable(file, stray, f"Claude Code does not look for {name} here, and drops it.", remedy)
        elif node.name != "mcpServers":
            yield Finding(WARNING, node.key_span, f"{name} is not read from a settings file.", "Set it with `/config`.")
        elif node.members:
            fix = partial(moves.move_servers, context.workspace, file, node)
            message = "Claude Code starts no server from a settings file."
            yield Finding(ERROR, node.key_span, message, "Move them to `.mcp.json`, or use `claude mcp add`.", fix)


def _movable(file: SettingsFile, stray: StrayKey, message: str, remedy: str) -> Finding:
    level = NOTE if stray.node.value in ([], {}) else ERROR if stray.is_sure else WARNING
    if _holds(stray.node, file.loose_guards):
        level = ERROR
        message = f"{quoted(stray.node.name)} leaves a hook outside `hooks`. {void_consequence(file)}"
    return Finding(level, stray.node.key_span, message, remedy, partial(moves.move_key, file, stray))


def _holds(outer: Node, nodes: list[Node]) -> bool:
    return any(outer.span.start <= node.span.start < outer.span.end for node in nodes)


@file_rule("settings-key-repeated", ERROR, subjects.settings_files, fix="safe")
def settings_key_repeated(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return repeated_keys(file.root, moves.merge_repeat)


@file_rule("settings-wrong-scope", ERROR, subjects.settings_files, fix="unsafe")
def settings_wrong_scope(file: SettingsFile, context: Context) -> Iterator[Finding]:
    if file.scope is Scope.MANAGED:
        return
    # Started in the home folder, the project's file is the user's.
    in_project = file.scope is not Scope.USER and file.folder != context.workspace.home.folder
    release = context.workspace.release
    here = "is ignored in a project's settings"
    for node, key, parent in known_members(file.root):
        if key is None or (node.value in (False, None, [], {}, "") and parent != "env"):
            continue
        if key.path in places.MANAGED_ONLY:
            message, remedy = f"`{key.path}` counts only in managed settings.", "Ask an administrator to set it."
            if key.path == "claudeMd":
                fix = partial(moves.move_instructions, context.workspace, file, node)
                yield Finding(ERROR, node.key_span, message, "Put the text in CLAUDE.md or `.claude/rules/`.", fix)
            else:
                yield Finding(ERROR, node.key_span, message, remedy)
        elif not in_project:
            continue
        elif key.path == "permissions.defaultMode" and node.string in MODES_NOT_IN_PROJECTS.at(release):
            remedy = "Pass `--permission-mode`, or set it in `~/.claude/settings.json`."
            yield Finding(ERROR, node.span, f"The mode `{node.string}` {here}.", remedy)
        elif key.path in places.NOT_IN_PROJECTS or (
            key.path in places.NOT_IN_SHARED_FILE and file.scope is Scope.PROJECT
        ):
            yield Finding(WARNING, node.key_span, f"`{key.path}` {here}.", _USER_FILE)
        elif parent == "env" and is_withheld_variable(node, release):
            yield Finding(ERROR, node.key_span, f"`{node.name}` {here}.", _USER_FILE)
