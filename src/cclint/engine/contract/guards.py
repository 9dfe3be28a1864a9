"""No fix weakens a guard: a hook can block afterwards in as many ways, and for the same tools, as before."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from cclint.checks.hook_scripts.json_fields import blocks
from cclint.claude.commands.launch import hook_launch
from cclint.claude.facts.events import GATING_EVENTS, TOOL_EVENTS
from cclint.claude.facts.tools import TOOLS
from cclint.claude.hooks.matchers import fires_for
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Scope, Workspace
from cclint.engine.contract.trial import Harm, Trial
from cclint.scripts.behaviour import hook_behaviour
from cclint.scripts.model import Ending

_Moment = tuple[str, str, bool]  # the event, the tool if it has one, and whether only calls that pass an `if` count


def weakened(trial: Trial) -> Iterator[Harm]:
    before, after = ([hook for hook in access.hooks if _can_gate(hook)] for access in trial.access)
    named = (name for hook in before for name in re.findall(r"mcp__[\w-]+", hook.group.string_at("matcher") or ""))
    tools = {*TOOLS, *(name if name.count("__") > 1 else f"{name}__any" for name in named)}
    was = [(hook, _ways_to_block(trial.before.workspace, hook, tools)) for hook in before]
    lost = sum((ways for _, ways in was), Counter[_Moment]())
    for hook in after:
        lost -= _ways_to_block(trial.after.workspace, hook, tools)
    spilling = _spilling(trial, [hook for hook, ways in was if ways], after)
    for hook in (hook for hook, ways in was if ways & lost or hook in spilling):
        files = [*hook_behaviour(trial.before.workspace, hook, "fixes").scripts, hook.source]
        for path in [file.path for file in files if file.path in trial.contents] or [hook.source.path]:
            yield Harm(path, f"a {hook.event} hook would block less than it does")


def _spilling(trial: Trial, guards: list[Hook], after: list[Hook]) -> list[Hook]:
    """Guards that would print text which they now capture, as in `[ -n "$(problems)" ]`, and so cannot test it."""

    def writes(workspace: Workspace, hook: Hook) -> int:
        return len(hook_behaviour(workspace, hook, "fixes").writes)

    def identity(hook: Hook) -> tuple[str, str, str | None]:
        return hook.source.path, hook.event, hook.handler.string_at("command")

    now = {identity(hook): writes(trial.after.workspace, hook) for hook in after}
    return [hook for hook in guards if now.get(identity(hook), 0) > writes(trial.before.workspace, hook) > 0]


def _can_gate(hook: Hook) -> bool:
    return hook.event in GATING_EVENTS and not hook.is_on("async") and not hook.is_on("asyncRewake")


def _ways_to_block(workspace: Workspace, hook: Hook, tools: Collection[str]) -> Counter[_Moment]:
    """A hook that is not followed to its ends may block in one way. One whose script is not found guards nothing."""
    if _misses_its_script(workspace, hook):
        return Counter()
    endings = hook_behaviour(workspace, hook, "fixes").endings
    ways = sum(map(_may_block, endings)) if endings else 1
    fired_by = [tool for tool in tools if fires_for(hook, tool)] if hook.event in TOOL_EVENTS else [""]
    narrowed = (True,) if hook.handler.get("if") else (True, False)
    return +Counter({(hook.event, tool, only_some): ways for tool in fired_by for only_some in narrowed})


def _misses_its_script(workspace: Workspace, hook: Hook) -> bool:
    launch = hook_launch(workspace, hook)
    if launch is None:
        return False
    if launch.relative_scripts and hook.scope is Scope.PLUGIN:  # it is looked for in the user's project
        return True
    return any(workspace.is_surely_absent(script.path) for script in launch.scripts)


def _may_block(ending: Ending) -> bool:
    """A decision is lost when anything else is printed beside it."""
    is_alone = sum(write.stream == "stdout" and not write.foreign for write in ending.maybe) <= 1
    return ending.code in (2, None) or (blocks(ending) and is_alone)
