"""How long Claude Code waits for a hook, and whether it waits at all."""

import re
from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.hooks.blocking import blocks
from cclint.checks.rule import ADVICE, ERROR, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.commands.launch import hook_launch
from cclint.claude.facts.events import GATING_EVENTS, SESSION_END_SECONDS
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding, Impact, Related
from cclint.source import Source
from cclint.syntax.data import Node

_ENOUGH_SECONDS = 30
TOO_SHORT_FOR_WORK = 2  # seconds
_LEAVES_A_PROCESS = r"(?m)nohup|setsid|disown|[^&>|]& *(?:$|[)\w])|Popen|detached"  # which outlives the timeout
_SLEEP = r"(?m)(?:^|[;&] )(?:time\.)?sleep[ (](\d{1,5})\b"  # `sleep 5` or `time.sleep(5)`


@project_rule("hook-timeout-in-milliseconds", WARNING)
def hook_timeout_in_milliseconds(context: Context) -> Iterator[Finding]:
    by_file: dict[Source, dict[Node, float]] = {}
    for hook in loaded.hooks(context.project):
        node = hook.handler.get("timeout")
        # People who mean a long wait count in minutes: 1200, 1800, 3600.
        if node and isinstance(node.value, int | float) and node.value >= 1000 and node.value % 500 == 0:
            by_file.setdefault(hook.source, {})[node] = node.value
    for timeouts in by_file.values():
        (first, seconds), *others = timeouts.items()
        message = f"`timeout` is in seconds, so a hook that hangs is left to run for {seconds / 60:,.0f} minutes."
        help = f"If you meant milliseconds, write {seconds / 1000:g}. Make sure that the hook ends in that time."
        related = [Related(node.span, "also looks like milliseconds") for node, _ in others]
        hooks = (hook for hook in context.project.hooks if hook.handler.get("timeout") in timeouts)
        impact = ADVICE if all(hook.is_on("async") for hook in hooks) else Impact.FULL  # nobody waits for those
        yield Finding(SUSPECTED, first.span, message, help, related=related, impact=impact)


def time_limit(hook: Hook) -> float:
    """The seconds after which the hook is stopped, where that may be soon."""
    node = hook.handler.get("timeout")
    if hook.is_on("async") and hook.event != "SessionEnd":
        return float("inf")
    if node and isinstance(node.value, int | float):
        return node.value
    return SESSION_END_SECONDS if hook.event == "SessionEnd" else float("inf")


@file_rule("hook-timeout-too-short", WARNING, loaded.hooks, is_slow=True)
def hook_timeout_too_short(hook: Hook, context: Context) -> Iterator[Finding]:
    limit, node = time_limit(hook), hook.handler.get("timeout")
    launch = hook_launch(context.workspace, hook) if limit <= _ENOUGH_SECONDS else None
    if launch is None or re.search(_LEAVES_A_PROCESS, launch.code):
        return
    longest_sleep = max(map(int, re.findall(_SLEEP, launch.code)), default=0)
    task = None
    if longest_sleep >= limit and hook.event in (*GATING_EVENTS, "SessionEnd"):
        task = f"sleeps for {longest_sleep} s"
    elif limit <= TOO_SHORT_FOR_WORK:
        from cclint.checks.hooks.workload import workload_of

        task = next((f"runs {work.kind}" for work in workload_of(context.workspace, hook).work), None)
    if task:
        when = "" if node else " at the end of a session"
        message = f"This hook {task}, but is stopped after {limit:g} s{when}."
        yield Finding(SUSPECTED, (node or launch.command).span, message, "Give it a longer `timeout`, in seconds.")


@file_rule("hook-async-cannot-block", ERROR, loaded.hooks, is_slow=True)
def hook_async_cannot_block(hook: Hook, context: Context) -> Iterator[Finding]:
    if not hook.is_on("async") or hook.is_on("asyncRewake") or hook.event not in GATING_EVENTS:
        return
    if evidence := blocks(context.workspace, hook, "async guards"):
        message = f"Claude Code does not wait for an `async` hook, so this {hook.event} hook cannot block anything."
        span = hook.handler.fields["async"].key_span
        yield Finding(evidence, span, message, "If it is meant to block, remove `async`.")
