"""Moves a hook from after every edit to the end of the turn."""

import re

from cclint.claude.commands.workload import Workload
from cclint.claude.hooks.tables import Hook
from cclint.edits import json as json_edits
from cclint.edits.data import command_line, fix_of, is_json, plain, rename, rewrite
from cclint.finding import Edit, Fix

# Stop has no tool call to tell of, and takes no output that is addressed to PostToolUse.
_NEEDS_THE_EDIT = r"tool_?(?:input|response|name|output)|file_?path|hookSpecificOutput|stdin|\$\(cat\)"
_ONCE_A_TURN = """grep -q '"stop_hook_active": *true' && exit 0"""


def move_to_stop(hook: Hook, workload: Workload) -> Fix | None:
    code = "\n".join(workload.texts)
    if re.search(_NEEDS_THE_EDIT, code, re.IGNORECASE):
        return None
    handler = {key: value for key, value in plain(hook.handler).items() if key not in ("if", "async", "asyncRewake")}
    if "args" in handler:
        handler["command"] = command_line([handler["command"], *handler.pop("args")])
    if handler.get("shell") == "powershell":
        return None
    answers_in_json = re.search(r"\bdecision\b", code) is not None
    handler["command"] = f"{_ONCE_A_TURN}; {handler['command'] if answers_in_json else _reporting(handler['command'])}"
    return fix_of("Run it once, when Claude stops", *_moved(hook, {"hooks": [handler]}))


def _reporting(command: str) -> str:
    """`command`, so that a failure exits 2 with its output on stderr, which is what Stop shows to Claude."""
    command = re.sub(r"\s*(?:\|\||;)\s*(?:true|:|exit \d)$", "", command.strip())
    command, *shortener = re.split(r"( ?\| *(?:tail|head)(?: [\w -]+)?$)", command)  # it would hide the exit status
    end = "\n" if "#" in command or "<<" in command else ""
    report = f"""printf '%s\\n' "$out"{"".join(shortener)} >&2"""
    return f"out=$( ({command}{end}) 2>&1 ) || {{ {report}; exit 2; }}"


def _moved(hook: Hook, new_group: dict[str, object]) -> list[Edit | None]:
    groups = hook.group.parent
    assert groups is not None and groups.parent is not None
    table, stop = groups.parent, groups.parent.get("Stop")
    leaving = hook.handler
    if len(hook.group.items_at("hooks")) == 1:
        leaving = hook.group if len(groups.items) > 1 else groups
    if stop and stop.kind != "array":
        return [None]
    if leaving is groups and not stop:
        return [rename(groups, "Stop"), rewrite(groups, [new_group])]
    if is_json(table):
        arrival = (
            json_edits.append_member(stop, new_group) if stop else json_edits.append_member(table, [new_group], "Stop")
        )
        return [json_edits.remove_member(leaving), arrival]
    events = plain(table)
    events.setdefault("Stop", []).append(new_group)
    if leaving is groups:
        del events[hook.event]
    elif leaving is hook.group:
        del events[hook.event][groups.items.index(leaving)]
    else:
        del events[hook.event][groups.items.index(hook.group)]["hooks"][hook.group.items_at("hooks").index(leaving)]
    return [rewrite(table, events)]
