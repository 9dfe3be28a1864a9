"""What a hook can do to a call: block it, approve it, or start other programs."""

from __future__ import annotations

from typing import NamedTuple

from cclint.checks.hook_scripts.json_fields import decisions
from cclint.claude.commands.launch import Script, hook_launch
from cclint.claude.commands.unasked import command_line
from cclint.claude.facts.events import GATING_EVENTS
from cclint.claude.facts.hook_io import STOP_EVENTS
from cclint.claude.hooks.tables import GUARD_EVENTS, Hook
from cclint.claude.workspace import Scope, Workspace
from cclint.engine.access.changes import code
from cclint.scripts.behaviour import hook_behaviour
from cclint.scripts.model import Behaviour, Ending, Write
from cclint.scripts.values import DOWNLOAD, NOT_FOUND, PROGRAM

_REFUSALS = ("block", "deny", "ask")
_APPROVALS = ("allow", "approve")


class Powers(NamedTuple):
    stated: int = 0  # the ways to block that it spells out
    unknown: int = 0  # the endings that another program, or code that was not understood, decides
    approves: bool = False
    starts_programs: bool = False  # or it was not wholly understood
    hindrance: str = ""  # why it cannot block, whatever its code says

    @property
    def ways(self) -> int:
        return self.stated + self.unknown

    def guards(self, event: str) -> bool:
        """Most Stop hooks that only start a program ring a bell."""
        return bool(self.stated if event in STOP_EVENTS else self.ways)


def behaviour_of(workspace: Workspace, hook: Hook) -> Behaviour:
    return hook_behaviour(workspace, hook, "access")


def powers_of(workspace: Workspace, hook: Hook) -> Powers:
    does, asks_a_model = behaviour_of(workspace, hook), hook.type in ("prompt", "agent")
    starts = not asks_a_model and (not does.is_exact or any(write.foreign for write in does.writes))
    if hook.event not in GATING_EVENTS:
        return Powers(starts_programs=starts)
    if hindrance := _hindrance(workspace, hook):
        return Powers(starts_programs=starts, hindrance=hindrance)
    if not does.endings:
        return Powers(int(asks_a_model), int(not asks_a_model), starts_programs=starts)
    stated = sum(map(_states_a_block, does.endings))
    unknown = sum(_is_left_to_others(ending, does) for ending in does.endings)
    approves = hook.event in GUARD_EVENTS and any(word in _APPROVALS for word in _answers(does.writes))
    return Powers(stated, unknown, approves, starts)


def handler_of(hook: Hook) -> str:
    """What it runs or reaches, to follow "the hook". A prompt is never shown."""
    handler = hook.handler
    if hook.type == "command":
        return code(command_line(handler), handler.span)
    if hook.type == "http":
        return f"that posts to {code(handler.string_at('url') or '', handler.span)}"
    if hook.type == "mcp_tool":
        return f"that calls {code(handler.string_at('tool') or '')} of {code(handler.string_at('server') or '')}"
    return "that asks a model"


def _hindrance(workspace: Workspace, hook: Hook) -> str:
    if hook.is_on("async") or hook.is_on("asyncRewake"):
        return "it runs in the background"
    launch = hook_launch(workspace, hook)
    if launch is None:
        return ""
    is_looked_for_elsewhere = launch.relative_scripts and hook.scope is Scope.PLUGIN  # in the user's project
    if is_looked_for_elsewhere or any(workspace.is_surely_absent(script.path) for script in launch.scripts):
        return "its script is missing"
    return "its script is not executable" if any(_cannot_start(workspace, one) for one in launch.scripts) else ""


def _cannot_start(workspace: Workspace, script: Script) -> bool:
    entry = workspace.files.entry(script.path) if script.source and script.interpreter is None else None
    return entry is not None and not entry.executable


def _states_a_block(ending: Ending) -> bool:
    """A decision is lost when anything else is printed beside it."""
    is_alone = sum(write.stream == "stdout" and not write.foreign for write in ending.maybe) <= 1
    return ending.code == 2 or (is_alone and any(word in _REFUSALS for word in _answers(ending.maybe)))


def _is_left_to_others(ending: Ending, does: Behaviour) -> bool:
    """The status of `jq` or `grep` on the hook's own input is no way to block."""
    if NOT_FOUND in ending.origins:  # grep's 1 lets the call through
        return False
    is_open = ending.site is not None or does.partial or not ending.origins.isdisjoint((PROGRAM, DOWNLOAD))
    may_answer = any(write.foreign and write.stream == "stdout" for write in ending.maybe)
    is_undecided = None in _answers(ending.maybe)
    return not _states_a_block(ending) and ((ending.code is None and is_open) or may_answer or is_undecided)


def _answers(writes: list[Write]) -> list[str | None]:
    return [word for write in writes if write.json and write.stream == "stdout" for word in decisions(write.json)]
