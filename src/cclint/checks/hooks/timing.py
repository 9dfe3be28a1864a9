"""How long Claude Code waits for a hook, and whether it waits at all."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.commands.launch import Launch, hook_launch
from cclint.claude.facts.events import GATING_EVENTS, SESSION_END_SECONDS
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding, Related
from cclint.source import Source
from cclint.syntax.data import Node

_ENOUGH = 30  # seconds


@project_rule("hook-timeout-in-milliseconds", WARNING)
def hook_timeout_in_milliseconds(context: Context) -> Iterator[Finding]:
    by_file: dict[Source, dict[Node, float]] = {}
    for hook in context.project.hooks:
        node = hook.handler.get("timeout")
        # People who mean a long wait count in minutes: 1200, 1800, 3600.
        if node and isinstance(node.value, int | float) and node.value >= 1000 and node.value % 500 == 0:
            by_file.setdefault(hook.source, {})[node] = node.value
    for timeouts in by_file.values():
        (first, seconds), *others = timeouts.items()
        message = f"`timeout` is in seconds, so a hook that hangs is left to run for {seconds / 60:,.0f} minutes."
        related = [Related(node.span, "also in milliseconds") for node, _ in others]
        yield Finding(
            WARNING, first.span, message, f"If you meant milliseconds, write {seconds / 1000:g}.", related=related
        )


@file_rule("hook-timeout-too-short", WARNING, subjects.hooks)
def hook_timeout_too_short(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.handler.get("timeout")
    limit = node.value if node else SESSION_END_SECONDS if hook.event == "SessionEnd" else None
    if not isinstance(limit, int | float) or limit > _ENOUGH or (hook.is_on("async") and hook.event != "SessionEnd"):
        return
    launch = hook_launch(context.workspace, hook)
    if launch is None or re.search(r"(?m)nohup|setsid|disown|[^&>|]& *(?:$|[)\w])|Popen|detached", launch.code):
        return
    waits = [float(seconds) for seconds in re.findall(r"(?m)(?:^|[;&] )(?:time\.)?sleep[ (](\d{1,5})\b", launch.code)]
    if max(waits, default=0) >= limit and hook.event in (*GATING_EVENTS, "SessionEnd"):
        task = f"sleeps for {max(waits):g} s"
    elif limit <= 2 and (work := _first_work(context, launch)):
        task = f"runs {work}"
    else:
        return
    message = f"Claude Code stops this hook after {limit:g} s{' at the end of a session' * (not node)}, and it {task}."
    span = (node or launch.command).span
    yield Finding(WARNING, span, message, "Give it a longer `timeout`.")


@file_rule("hook-async-cannot-block", ERROR, subjects.hooks)
def hook_async_cannot_block(hook: Hook, context: Context) -> Iterator[Finding]:
    if not hook.is_on("async") or hook.is_on("asyncRewake") or hook.event not in GATING_EVENTS:
        return
    launch = hook_launch(context.workspace, hook)
    # A script that serves several events may block on another one.
    if launch and launch.may_block and "hook_event_name" not in launch.code:
        node = hook.handler.fields["async"]
        message = f"Claude Code does not wait for an `async` hook, so this {hook.event} hook cannot block anything."
        yield Finding(ERROR, node.key_span, message, "Remove `async`.")


def _first_work(context: Context, launch: Launch) -> str | None:
    from cclint.claude.commands.workload import Workload

    return next((work.kind for work in Workload(context.workspace, launch).work), None)
