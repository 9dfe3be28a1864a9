"""Puts a hook's ignored key where it takes effect."""

from typing import Any

from cclint.claude.hooks.tables import Hook
from cclint.edits.data import command_line, fix_of, plain, rename, rewrite
from cclint.finding import Fix
from cclint.syntax.data import Node


def respell(field: Node, name: str) -> Fix | None:
    edits = [rename(field, name)]
    if name == "timeout" and field.name.lower().endswith("ms") and isinstance(field.value, int | float):
        return fix_of("Write `timeout`, in seconds", *edits, rewrite(field, in_seconds(field.value)))
    return fix_of(f"Rename it to `{name}`", *edits)


def in_seconds(milliseconds: float) -> float:
    return int(milliseconds // 1000) if milliseconds % 1000 == 0 else milliseconds / 1000


def comment_out(switch: Node, handlers: list[Node]) -> Fix | None:
    assert switch.parent is not None
    if not all(handler.string_at("command") and "args" not in handler.fields for handler in handlers):
        return None
    value = _without(switch)
    for handler in value.get("hooks", [value]):
        handler["command"] = "# " + handler["command"].replace("\n", "\n# ")
    return fix_of("Comment the command out", rewrite(switch.parent, value))


def move_to_handlers(field: Node) -> Fix | None:
    assert field.parent is not None
    group = _without(field)
    if not all(isinstance(handler, dict) and field.name not in handler for handler in group["hooks"]):
        return None
    group["hooks"] = [{**handler, field.name: plain(field)} for handler in group["hooks"]]
    return fix_of(f"Move `{field.name}` to the handlers", rewrite(field.parent, group))


def move_to_group(hook: Hook, matcher: Node) -> Fix | None:
    """The handler gets a group of its own."""
    assert hook.group.parent is not None
    groups, at = plain(hook.group.parent), hook.group.parent.items.index(hook.group)
    del groups[at]["hooks"][hook.group.items_at("hooks").index(hook.handler)]
    own = {"matcher": None, **groups[at], "hooks": [_without(matcher)]} | {"matcher": plain(matcher)}
    groups[at : at + 1] = [group for group in (groups[at], own) if group["hooks"]]
    return fix_of("Move `matcher` to a group", rewrite(hook.group.parent, groups))


def fold_into_command(hook: Hook, field: Node) -> Fix | None:
    handler = _without(field)
    if "args" in handler or handler.get("shell") == "powershell":
        return None
    if field.string:
        folder = field.string if field.string.startswith(("/", "$", "~")) else f"$CLAUDE_PROJECT_DIR/{field.string}"
        prefix = f"cd {command_line([folder])} || exit"
    elif field.name == "env" and field.fields:
        values = {name: node.span.text if node.string is None else node.string for name, node in field.fields.items()}
        prefix = "export " + " ".join(f"{name}={command_line([value])}" for name, value in values.items())
    else:
        return None
    handler["command"] = f"{prefix}; {handler['command']}"
    return fix_of(f"Move `{field.name}` into the command", rewrite(hook.handler, handler))


def _without(field: Node) -> dict[str, Any]:
    assert field.parent is not None
    return {key: value for key, value in plain(field.parent).items() if key != field.name}
