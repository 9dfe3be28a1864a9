"""What runs after every edit."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cclint.checks import subjects
from cclint.checks.rule import NOTE, WARNING, Context, file_rule
from cclint.claude.commands.launch import hook_launch
from cclint.claude.hooks.matchers import fires_for
from cclint.claude.hooks.tables import Hook
from cclint.finding import Finding, Fix, Related
from cclint.phrases import quoted

if TYPE_CHECKING:
    from cclint.claude.commands.workload import Workload


@file_rule("post-edit-hook", WARNING, subjects.hooks, fix="unsafe")
def post_edit_hook(hook: Hook, context: Context) -> Iterator[Finding]:
    tools = [tool for tool in ("Edit", "Write") if hook.event == "PostToolUse" and fires_for(hook, tool)]
    if not tools:
        return
    condition = hook.handler.string_at("if") or ""
    when = f"after every {' and '.join(tools)}" + f" that matches {quoted(condition)}" * ("(" in condition)
    launch = hook_launch(context.workspace, hook)
    if launch is None:
        action = "asks a model" if hook.type in ("prompt", "agent") else "calls a server"
        help = "If once a turn is enough, move it to `Stop`."
        yield Finding(NOTE, hook.handler.fields["type"].span, f"This hook {action} {when}.", help)
        return
    from cclint.claude.commands.workload import Workload

    span, workload = launch.command.span, Workload(context.workspace, launch)
    code = "\n".join(workload.texts)
    picks_other_tools = "tool_name" in code and "Bash" in code and not any(tool in code for tool in tools)
    if workload.work and not picks_other_tools:
        work = workload.work[0]
        cost = "The runs pile up in the background" if hook.is_on("async") else "Claude waits for each run"
        yield Finding(
            WARNING,
            span,
            f"This hook runs {work.kind} ({quoted(work.command)}) {when}. {cost}, even halfway through a change.",
            "Move it to `Stop`, so that it runs once a turn, or check the edited file alone.",
            partial(_move, hook, workload, context),
            [Related(work.span, f"runs {work.kind}")] * (work.span.source is not hook.source),
        )
    else:
        yield Finding(NOTE, span, f"This hook runs {when}.", "Keep it quick, quiet and to the edited file.")


def _move(hook: Hook, workload: Workload, context: Context) -> Fix | None:
    from cclint.checks.hooks.post_edit_fix import move_to_stop

    return move_to_stop(hook, workload, context.project)
