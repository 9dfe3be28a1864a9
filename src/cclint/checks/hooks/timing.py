"""How long Claude Code waits for a hook, and whether it waits at all."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.facts.events import GATING_EVENTS
from cclint.claude.hooks import Hook
from cclint.claude.launch import hook_launch
from cclint.finding import Finding, Fix, Related
from cclint.fixes.hook_edits import fix_of, remove, rewrite
from cclint.fixes.hook_fields import in_seconds
from cclint.source import Source
from cclint.syntax.data import Node


@project_rule("hook-timeout-in-milliseconds", WARNING, fix="unsafe")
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
            WARNING, first.span, message, f"Write {in_seconds(seconds)}.", partial(_divide, timeouts), related
        )


@file_rule("hook-async-cannot-block", ERROR, subjects.hooks, fix="unsafe")
def hook_async_cannot_block(hook: Hook, context: Context) -> Iterator[Finding]:
    if not hook.is_on("async") or hook.is_on("asyncRewake") or hook.event not in GATING_EVENTS:
        return
    launch = hook_launch(context.workspace, hook)
    # A script that serves several events may block on another one.
    if launch and launch.may_block and "hook_event_name" not in launch.code:
        node = hook.handler.fields["async"]
        message = f"Claude Code does not wait for an `async` hook, so this {hook.event} hook cannot block anything."
        yield Finding(ERROR, node.key_span, message, "Remove `async`.", lambda: fix_of("Remove `async`", remove(node)))


def _divide(timeouts: dict[Node, float]) -> Fix | None:
    return fix_of(
        "Write the timeouts in seconds", *(rewrite(node, in_seconds(value)) for node, value in timeouts.items())
    )
