"""Hooks by what they do. Handlers that run the same thing on one event are one job, however they are written."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable
from functools import cached_property

from cclint.claude.access import Reach, spelt
from cclint.claude.commands.launch import Launch, hook_launch, shebang_program
from cclint.claude.commands.unasked import command_line
from cclint.claude.facts.events import MATCHED_VALUES, TOOL_EVENTS, UNMATCHED_EVENTS
from cclint.claude.facts.tools import TOOLS
from cclint.claude.hooks.matchers import condition_rule, fires_for, matches
from cclint.claude.hooks.tables import REQUIRED_FIELDS, Hook
from cclint.claude.permissions.rules import PermissionRule
from cclint.claude.workspace import Workspace
from cclint.engine.access.powers import Powers, behaviour_of, powers_of
from cclint.source import Source, Span

OTHERS = "\N{HORIZONTAL ELLIPSIS}"  # stands for every name that no matcher spells out

Moment = tuple[str, PermissionRule | None]  # what the matcher sees, and the `if` that a call has to pass

_NO_PART_OF_THE_WORK = ("if", "timeout", "statusMessage", "once", "async", "asyncRewake")


class Job:
    def __init__(self, workspace: Workspace, reach: Reach, work: tuple[str, ...]) -> None:
        self.workspace = workspace
        self.reach = reach
        self.work = work
        self.hooks: list[Hook] = []

    @property
    def hook(self) -> Hook:
        return self.hooks[0]

    @property
    def span(self) -> Span:
        """The line that says what it runs."""
        return self.hook.handler.fields[REQUIRED_FIELDS[self.hook.type][0]].key_span

    @cached_property
    def each_powers(self) -> list[Powers]:
        return [powers_of(self.workspace, hook) for hook in self.hooks]

    @property
    def powers(self) -> Powers:
        return max(self.each_powers, key=lambda powers: powers.ways)

    @cached_property
    def scripts(self) -> list[Source]:
        launch = hook_launch(self.workspace, self.hook)
        started = [script.source for script in launch.scripts if script.source] if launch else []
        return list(dict.fromkeys([*started, *behaviour_of(self.workspace, self.hook).scripts]))

    @cached_property
    def code(self) -> tuple[str, ...]:
        """The lines of its scripts, without comments and layout."""
        lines = (line.rstrip() for script in self.scripts for line in script.text.splitlines())
        return tuple(line for line in lines if line and not re.match(r"\s*(?:#(?!!)|//)", line))

    @property
    def text(self) -> str:
        return command_line(self.hook.handler) if self.hook.type == "command" else str(self.work)

    def moments(self, names: Collection[str], *, blocking: bool = False) -> set[Moment]:
        """When it fires. With `blocking`, only when it can also block."""
        hooks = zip(self.hooks, self.each_powers, strict=True)
        return {one for hook, powers in hooks if powers.ways or not blocking for one in _moments(hook, names)}


def jobs_of(workspace: Workspace, hooks: list[tuple[Reach, Hook]]) -> list[Job]:
    jobs: dict[Hashable, Job] = {}
    for reach, hook in hooks:
        work = _work(workspace, hook)
        jobs.setdefault((reach, hook.event, work), Job(workspace, reach, work)).hooks.append(hook)
    return list(jobs.values())


def names_to_try(*jobs: Job) -> list[str]:
    """What the matchers of one event may see: enough names to tell any two of them apart."""
    event = jobs[0].hook.event
    if event in UNMATCHED_EVENTS:
        return [OTHERS]
    if event in MATCHED_VALUES:
        return list(MATCHED_VALUES[event])
    written = " ".join(hook.group.string_at("matcher") or "" for job in jobs for hook in job.hooks)
    if event not in TOOL_EVENTS:
        return [*dict.fromkeys(re.findall(r"[\w.:-]*\w", written)), OTHERS]
    conditions = " ".join(hook.handler.string_at("if") or "" for job in jobs for hook in job.hooks)
    servers = (name.rstrip("_") for name in re.findall(r"mcp__[\w-]+", f"{written} {conditions}"))
    tools = (name if name.count("__") > 1 else f"{name}__{OTHERS}" for name in servers)
    return list(dict.fromkeys([*TOOLS, *tools, f"mcp__{OTHERS}__{OTHERS}"]))


def uncovered(moments: set[Moment], others: set[Moment]) -> list[Moment]:
    def is_covered(name: str, rule: PermissionRule | None) -> bool:
        conditions = (other for its_name, other in others if its_name == name)
        return any(other is None or other == rule or (rule and other.covers(rule)) for other in conditions)

    return sorted((one for one in moments if not is_covered(*one)), key=str)


def _moments(hook: Hook, names: Collection[str]) -> set[Moment]:
    matcher, condition = hook.group.string_at("matcher"), hook.handler.string_at("if")
    if hook.event in TOOL_EVENTS:
        rule = condition_rule(condition) if condition else None
        return {(name, rule if rule and rule.content else None) for name in names if fires_for(hook, name)}
    if condition:  # it is never true without a tool
        return set()
    return {(name, None) for name in names if hook.event in UNMATCHED_EVENTS or matches(matcher, name)}


def _work(workspace: Workspace, hook: Hook) -> tuple[str, ...]:
    launch = hook_launch(workspace, hook)
    if launch is None:
        fields = sorted(hook.handler.fields.items())
        return tuple(f"{key}={spelt(field)}" for key, field in fields if key not in _NO_PART_OF_THE_WORK)
    return _respelt(launch, command_line(hook.handler))


def _respelt(launch: Launch, line: str) -> tuple[str, ...]:
    """The words of a command, the same wherever its scripts are named from and however they are quoted."""
    for script in launch.scripts:
        if script.source and script.interpreter and script.interpreter == shebang_program(script.source):
            line = line.removeprefix(f"{script.interpreter} ")
    if launch.scripts:
        line = re.sub(r"""["']|(?<![\w./])\./""", "", line)
        line = re.sub(r"\$\{?CLAUDE_PROJECT_DIR(?::-\.)?\}?/|\$\(git rev-parse --show-toplevel\)/", "", line)
    return tuple(re.sub(r"\$\{(\w+)\}", r"$\1", line).split())
