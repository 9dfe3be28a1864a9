"""Moves a hook from after every edit to the end of the turn."""

import re
from typing import Any

from cclint.checks.hooks.workload import workload_of
from cclint.claude.hooks.tables import Hook
from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.edits import json as json_edits
from cclint.edits.data import fix_of, is_json, plain, rename, rewrite
from cclint.finding import Edit, Fix

# Code that would do something else on Stop, which has no tool call.
_NEEDS_THE_EDIT = (
    r"(?i:tool_?(?:input|response|name|output)|file_?path|hook_?event_?name)",  # a field of the input
    r"(?i:stdin)|\bjq\b|\bread\b|\bcat *(?:$|[|>)`;-])|\binput\(\)|readFileSync\(0|\bopen\(0",  # the input itself
    r"\$\{?CLAUDE_\w*(?:FILE|TOOL)|\$\{?FILES?\b|\{\{?file",  # a variable that is meant to hold the file
    r"hookSpecificOutput",  # output that is addressed to PostToolUse
    # A guard, which checks each repair. On Stop it could object only once.
    r"""\bcontinue\\?["']?: *[fF]alse|\bdecision\b|(?:exit|return)[ (]2\b""",
    # It changes files, and a commit within the turn would miss that.
    r"\b(?:format|fmt|black|isort|gofmt|goimports)\b|--fix\b|--write\b",
)
# An end that throws the exit status away: `|| true`, `; exit 0` or `| tail -20`.
_IGNORES_FAILURE = r"(?:\|\||;)\s*(?:true|:|exit 0|echo [^;|&]*)$|\| *(?:tail|head)(?: [\w -]+)?$"
# `npm test || true`, which cannot exit 2.
_ALWAYS_SUCCEEDS = r"(?s)(?!.*\b(?:exit|exec|set)\b)[^#]*\|\| *true"
# While Claude is answering a Stop hook, Claude Code sets this field. Leaving then is what prevents a loop.
_ONCE_A_TURN = """grep -q '"stop_hook_active": *true' && exit 0"""


def move_to_stop(hook: Hook, project: Project) -> Fix | None:
    workload = workload_of(project.workspace, hook)
    code = workload.code
    if workload.is_cut or not workload.is_complete:
        return None
    if any(re.search(sign, code, re.MULTILINE) for sign in _NEEDS_THE_EDIT):
        return None
    if _depends_on_its_place(hook) or _is_declared_twice(hook, project):
        return None
    handler = plain(hook.handler)
    handler["command"] = _for_stop(hook, handler["command"].strip())
    return fix_of("Run it once, when Claude stops", *_moved(hook, handler))


def _depends_on_its_place(hook: Hook) -> bool:
    """`if` picks the edited files. The other forms give no shell in which to prevent a loop."""
    fields = hook.handler.fields
    in_background = (hook.handler.string_at("command") or "").rstrip().endswith("&")
    return bool(fields.keys() & {"if", "args", "asyncRewake", "once"}) or in_background


def _is_declared_twice(hook: Hook, project: Project) -> bool:
    command = (hook.handler.string_at("command") or "").strip()
    return any(
        other.handler is not hook.handler and command in (other.handler.string_at("command") or "")
        for other in project.hooks
        if other.source is hook.source and other.event in ("PostToolUse", "Stop")
    )


def _for_stop(hook: Hook, command: str) -> str:
    if hook.is_on("async") or re.fullmatch(_ALWAYS_SUCCEEDS, command):
        return command  # it cannot block, so it cannot loop
    # A hook for every project also fails in those that it does not suit, and must not start to block there.
    is_for_this_project = hook.scope not in (Scope.USER, Scope.PLUGIN, Scope.MANAGED)
    if is_for_this_project and not re.search(_IGNORES_FAILURE, command):
        end = "\n" if "#" in command or "<<" in command else ""
        # Stop shows Claude what a hook prints to stderr before it exits 2.
        command = f"""out=$( ({command}{end}) 2>&1 ) || {{ printf '%s\\n' "$out" >&2; exit 2; }}"""
    return f"{_ONCE_A_TURN}; {command}"


def _moved(hook: Hook, handler: dict[str, Any]) -> list[Edit | None]:
    groups = hook.group.parent
    assert groups is not None and groups.parent is not None
    table, stop = groups.parent, groups.parent.get("Stop")
    leaving, new_group = hook.handler, {"hooks": [handler]}
    if len(hook.group.items_at("hooks")) == 1:
        leaving = hook.group if len(groups.items) > 1 else groups
        new_group = {key: value for key, value in plain(hook.group).items() if key != "matcher"} | new_group
    if stop and stop.kind != "array":
        return [None]
    if leaving is groups and not stop:
        return [rename(groups, "Stop"), rewrite(groups, [new_group])]
    if not is_json(table):  # all of the frontmatter's hooks would be written anew
        return [None]
    if stop:
        return [json_edits.remove_member(leaving), json_edits.append_member(stop, new_group)]
    return [json_edits.remove_member(leaving), json_edits.append_member(table, [new_group], "Stop")]
