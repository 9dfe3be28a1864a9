"""Keys of a group or a handler that look as if they did something."""

from __future__ import annotations

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.facts.events import OPENING_EVENTS
from cclint.claude.hooks.matchers import is_catch_all
from cclint.claude.hooks.tables import HANDLER_FIELDS, Hook
from cclint.finding import Finding
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node

_HARMLESS = ("type", "hooks", "name", "description", "id", "comment")
_GROUP_SYNONYMS = dict.fromkeys(("match", "pattern", "tool", "tools", "toolName", "tool_name"), "matcher")
_HANDLER_SYNONYMS = {"when": "if", "condition": "if", "background": "async", "run_in_background": "async"}


@file_rule("hook-field-ignored", ERROR, subjects.hooks)
def hook_field_ignored(hook: Hook, context: Context) -> Iterator[Finding]:
    is_first = hook.handler is next(handler for handler in hook.group.items_at("hooks"))
    for key, field in hook.group.fields.items() if is_first else ():
        if key not in (*_HARMLESS, "matcher"):
            yield from _switch(hook, field, hook.group.items_at("hooks")) or _on_group(hook, field)
    for key, field in hook.handler.fields.items():
        if (
            key == "once"
            and field.value
            and hook.holder != "skill"
            and hook.event not in (*OPENING_EVENTS, "SessionEnd")
        ):
            message = "Only a skill's hooks honour `once`, so this one runs every time."
            yield Finding(WARNING, field.key_span, message, "Have the command leave a mark for the `session_id`.")
        elif key not in _HARMLESS and key not in HANDLER_FIELDS[hook.type]:
            yield from _switch(hook, field, [hook.handler]) or _on_handler(hook, field)


def _switch(hook: Hook, field: Node, handlers: list[Node]) -> list[Finding]:
    if (field.name, field.span.text) not in (("enabled", "false"), ("disabled", "true")):
        return []
    message = f"Claude Code ignores `{field.name}`, so this hook still runs."
    return [Finding(ERROR, field.key_span, message, "Remove the hook, or put `#` before its command.")]


def _on_group(hook: Hook, field: Node) -> Iterator[Finding]:
    key = field.name
    if key in ("if", "timeout", "async", "statusMessage") and field.value:
        effect = ", so its handlers run for every call that the matcher takes" * (key == "if")
        message = f"Claude Code ignores `{key}` on a group{effect}."
        yield Finding(ERROR if key == "if" else WARNING, field.key_span, message, "Put it on each handler.")
    elif key == "command" and all(one.string_at(key) != field.string for one in hook.group.items_at("hooks")):
        message = "Claude Code ignores `command` on a group, so this one never runs."
        yield Finding(ERROR, field.key_span, message, "Give it a handler in `hooks`.")
    elif hook.matcher is None and (_GROUP_SYNONYMS.get(key) or closest(key, ["matcher"])):
        message = f"Claude Code ignores {quoted(key)}, so this group has no matcher and fires for everything."
        level = WARNING if key in _GROUP_SYNONYMS or is_catch_all(field.span.text.strip("\"'")) else ERROR
        yield Finding(level, field.key_span, message, "Write `matcher`.")


def _on_handler(hook: Hook, field: Node) -> Iterator[Finding]:
    key, span = field.name, field.key_span
    if key == "matcher":
        if not is_catch_all(field.string) and field.string != hook.group.string_at("matcher"):
            message = "Claude Code ignores `matcher` on a handler, so it filters nothing."
            yield Finding(ERROR, span, message, "Put it beside `hooks`.")
    elif key in ("cwd", "workingDirectory", "env") and hook.type == "command" and field.value:
        effect, remedy = ("without these variables", "export") if key == "env" else ("in Claude's current folder", "cd")
        is_project = field.string in (".", "./", "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}")
        message = f"Claude Code ignores `{key}`, so the command runs {effect}."
        yield Finding(WARNING if is_project else ERROR, span, message, f"Begin the command with `{remedy}`.")
    elif key == "async" and field.value is True:
        message = f"Only a command can be `async`, so Claude waits for this `{hook.type}` handler."
        yield Finding(WARNING, span, message, "Remove it, or use a command.")
    elif meant := _meant_field(key, hook):
        message = f"Claude Code ignores {quoted(key)}, so the handler runs as if it had no `{meant}`."
        yield Finding(WARNING, span, message, f"Write `{meant}`.")


def _meant_field(key: str, hook: Hook) -> str | None:
    unset = [name for name in HANDLER_FIELDS[hook.type] if name not in hook.handler.fields]
    meant = "timeout" if key.startswith("timeout") else _HANDLER_SYNONYMS.get(key) or closest(key, unset)
    return meant if meant in unset else None
