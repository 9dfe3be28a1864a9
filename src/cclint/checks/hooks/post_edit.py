"""What runs after every edit."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cclint.checks.hooks import loaded
from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED, WARNING, Context, file_rule
from cclint.claude.commands.launch import hook_launch
from cclint.claude.hooks.matchers import fires_for
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding, Fix, Related
from cclint.phrases import quoted
from cclint.source import Span


def edit_tools(hook: Hook) -> list[str]:
    """Those of Edit and Write after which the hook runs."""
    return [tool for tool in ("Edit", "Write") if hook.event == "PostToolUse" and fires_for(hook, tool)]


@file_rule("post-edit-hook", WARNING, loaded.hooks, fix="unsafe", is_slow=True)
def post_edit_hook(hook: Hook, context: Context) -> Iterator[Finding]:
    tools = edit_tools(hook)
    if not tools:
        return
    when = f"after every {' and '.join(tools)}"
    if "(" in (condition := hook.handler.string_at("if") or ""):
        when += f" that matches {quoted(condition)}"
    if hook.type != "command":
        action = "asks a model" if hook.type in ("prompt", "agent") else "calls a server"
        help = "If once a turn is enough, and it does not need the edited file, move it to `Stop`."
        yield Finding(PROVEN, hook.handler.fields["type"].span, f"This hook {action} {when}.", help, impact=ADVICE)
        return
    from cclint.checks.hooks.workload import workload_of

    span, workload = hook.handler.fields["command"].span, workload_of(context.workspace, hook)
    code = workload.code
    picks_other_tools = "tool_name" in code and "Bash" in code and not any(tool in code for tool in tools)
    if workload.work and not picks_other_tools and not _has_modes(hook, workload.work[0].span, context):
        work = workload.work[0]
        if "file_path" in code:
            when += ", unless it skips that file"
        cost = "The runs pile up in the background" if hook.is_on("async") else "Claude waits for each run"
        message = f"This hook runs {work.kind} ({quoted(work.command)}) {when}. {cost}, even halfway through a change."
        help = (
            "Check only the edited file, which is `tool_input.file_path` in the hook's input. Or move the hook to"
            " `Stop`, to run once a turn. There it must exit 2 for Claude to see a failure, and 0 when"
            " `stop_hook_active` is true so that it cannot loop."
        )
        related = [] if work.span.source is hook.source else [Related(work.span, f"runs {work.kind}")]
        yield Finding(SUSPECTED, span, message, help, partial(_move, hook, context), related)
    elif "additionalContext" in code and (text := _text_for_claude(hook, context)):
        message = f"This hook adds {quoted(text)} to the context {when}. Every copy is sent again on later requests."
        help = "Print it only when Claude has something to act on. Put a standing instruction in CLAUDE.md."
        yield Finding(PROVEN, span, message, help)
    else:
        help = "Check that it is fast, works only on the edited file, and prints nothing when all is well."
        yield Finding(PROVEN, span, f"This hook runs {when}.", help, impact=ADVICE)


def _has_modes(hook: Hook, work: Span, context: Context) -> bool:
    """Whether the script with the work serves another event with other arguments, as in `gate lint` and `gate test`."""

    def arguments(one: Hook) -> set[tuple[str | None, ...]]:
        launch = hook_launch(context.workspace, one)
        scripts = (script for script in launch.scripts if script.source is work.source) if launch else ()
        return {tuple(argument.value for argument in script.arguments) for script in scripts}

    own = arguments(hook)
    return bool(own) and any(arguments(other) - own for other in context.project.hooks if other.event != hook.event)


def _text_for_claude(hook: Hook, context: Context) -> str:
    """What every run adds to the context."""
    from cclint.cost.hook_context import context_of_every_run

    return context_of_every_run(context.workspace, hook)[0]


def _move(hook: Hook, context: Context) -> Fix | None:
    from cclint.checks.hooks.post_edit_fix import move_to_stop

    return move_to_stop(hook, context.project)
