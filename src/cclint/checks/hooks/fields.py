"""Keys of a group or a handler that look as if they did something."""

from __future__ import annotations

from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.facts.events import OPENING_EVENTS, UNMATCHED_EVENTS
from cclint.claude.hooks.matchers import is_catch_all
from cclint.claude.hooks.tables import HANDLER_FIELDS, Hook
from cclint.finding import Finding, Impact
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node

LABELS = ("name", "description", "id", "comment")  # ignored, and meant only for people
_OTHER_WORDS_FOR_MATCHER = ("match", "pattern", "tool", "tools", "toolName", "tool_name")
_HANDLER_SYNONYMS = {"when": "if", "condition": "if", "background": "async", "run_in_background": "async"}
_PROJECT_FOLDER = (".", "./", "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}")


@file_rule("hook-field-ignored", ERROR, loaded.hooks)
def hook_field_ignored(hook: Hook, context: Context) -> Iterator[Finding]:
    if hook.handler is hook.group.items_at("hooks")[0]:  # once for each group
        for key, field in hook.group.fields.items():
            if key not in (*LABELS, "type", "hooks", "matcher"):
                yield from _off_switch(field) or _on_group(hook, field)
    honours_once = hook.holder == "skill" or hook.event in (*OPENING_EVENTS, "SessionEnd")  # or fires once anyway
    for key, field in hook.handler.fields.items():
        if key == "once" and field.value and not honours_once:
            message = "Only a skill's hooks honour `once`, so this one runs every time."
            help = "Have the command create a file named after its input's `session_id`, and exit if that file exists."
            yield Finding(PROVEN, field.key_span, message, help, impact=REDUCED)
        elif key not in (*LABELS, "type", "hooks", *HANDLER_FIELDS[hook.type]):
            yield from _off_switch(field) or _on_handler(hook, field)


def _off_switch(field: Node) -> list[Finding]:
    if (field.name, field.span.text) not in (("enabled", "false"), ("disabled", "true")):
        return []
    message = f"Claude Code ignores `{field.name}`, so this hook still runs."
    return [Finding(PROVEN, field.key_span, message, "To turn the hook off, take it out of the file.")]


def _on_group(hook: Hook, field: Node) -> Iterator[Finding]:
    key, span = field.name, field.key_span
    move_down = "Put it on each handler in this group's `hooks` list."
    if key == "if" and field.value and not all(key in one.fields for one in hook.group.items_at("hooks")):
        message = "Claude Code ignores `if` on a group, so its handlers run for every call that the matcher takes."
        yield Finding(PROVEN, span, message, move_down)
    elif key in ("timeout", "async", "statusMessage") and field.value:
        yield Finding(PROVEN, span, f"Claude Code ignores `{key}` on a group.", move_down, impact=REDUCED)
    elif key == "command" and all(one.string_at(key) != field.string for one in hook.group.items_at("hooks")):
        message = "Claude Code ignores `command` on a group, so this one never runs."
        yield Finding(PROVEN, span, message, 'Add it to the `hooks` list, as `{"type": "command", "command": "…"}`.')
    elif hook.matcher is None and (key in _OTHER_WORDS_FOR_MATCHER or closest(key, ["matcher"])):
        message = f"Claude Code ignores {quoted(key)}, so this group has no matcher and fires for everything."
        help = "Write `matcher`, with tool names such as `Edit|Write`. To filter on a path or a command, use `if`."
        impact = REDUCED if is_catch_all(field.span.text.strip("\"'")) else Impact.FULL
        yield Finding(SUSPECTED if key in _OTHER_WORDS_FOR_MATCHER else PROVEN, span, message, help, impact=impact)


def _on_handler(hook: Hook, field: Node) -> Iterator[Finding]:
    key, span = field.name, field.key_span
    if key == "matcher":
        if not is_catch_all(field.string) and field.string != hook.group.string_at("matcher"):
            message = "Claude Code ignores `matcher` on a handler, so it filters nothing."
            help = "Give this handler a group of its own, with `matcher` beside `hooks`."
            # The group's own matcher may do what is meant, and some events have nothing to match on.
            is_filtered = hook.event in UNMATCHED_EVENTS or not is_catch_all(hook.group.string_at("matcher"))
            yield Finding(PROVEN, span, message, help, impact=REDUCED if is_filtered else Impact.FULL)
    elif key == "env" and hook.type == "command" and field.value:
        message = "Claude Code ignores `env`, so the command runs without these variables."
        yield Finding(PROVEN, span, message, "Begin the command with `export NAME=value;` for each of them.")
    elif key in ("cwd", "workingDirectory") and hook.type == "command" and field.value:
        message = f"Claude Code ignores `{key}`, so the command runs in Claude's current folder."
        help = 'Change folder in the command, as in `cd "$CLAUDE_PROJECT_DIR"/web && …`.'
        yield Finding(PROVEN, span, message, help, impact=REDUCED if field.string in _PROJECT_FOLDER else Impact.FULL)
    elif key == "async" and field.value is True:
        message = f"Only a command can be `async`, so Claude waits for this `{hook.type}` handler."
        yield Finding(PROVEN, span, message, "Remove `async`, or use a handler of type `command`.", impact=REDUCED)
    elif meant := _meant_field(key, hook):
        message = f"Claude Code ignores {quoted(key)}, so the handler runs as if it had no `{meant}`."
        unit = " It counts in seconds." if meant == "timeout" else ""
        yield Finding(SUSPECTED, span, message, f"Did you mean `{meant}`?{unit}")


def _meant_field(key: str, hook: Hook) -> str | None:
    unset = [name for name in HANDLER_FIELDS[hook.type] if name not in hook.handler.fields]
    meant = "timeout" if key.startswith("timeout") else _HANDLER_SYNONYMS.get(key) or closest(key, unset)
    return meant if meant in unset else None
