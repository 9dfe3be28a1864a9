"""An `if` that keeps its handler from ever running."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.facts.events import TOOL_EVENTS
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding, Fix
from cclint.phrases import listed, quoted


@file_rule("hook-if-never-true", ERROR, subjects.hooks, fix="unsafe")
def hook_if_never_true(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.handler.get("if")
    if node is None or not node.string:
        return
    if hook.event not in TOOL_EVENTS:
        message = f"`if` is tested against a tool call, and {hook.event} has none, so this handler never runs."
        help = "Remove `if`, and let the command test its input."
        yield Finding(ERROR, node.span, message, help)
        return
    from cclint.claude.hooks.conditions import never_true

    if fault := never_true(hook.group.string_at("matcher"), node.string, context.workspace.root):
        rules = listed([quoted(rule) for rule in fault.rules] or ["one rule for a tool that the matcher takes"])
        help = f"Write {rules}{', each on a handler of its own' * (len(fault.rules) > 1)}."
        fix = partial(_split, hook, fault.rules, context) if fault.is_exact and fault.rules else None
        message = f"This handler {'never runs' if fault.sure else 'may never run'}: {fault.why}."
        yield Finding(ERROR if fault.sure else WARNING, node.span, message, help, fix)


def _split(hook: Hook, rules: list[str], context: Context) -> Fix | None:
    from cclint.checks.hooks.filter_fixes import one_handler_for_each

    return one_handler_for_each(hook, rules, context)
