"""The hooks that cclint does not check to their end."""

from collections.abc import Iterator

from cclint.checks.hooks.post_edit import edit_tools
from cclint.checks.hooks.timing import TOO_SHORT_FOR_WORK, time_limit
from cclint.checks.rule import PROVEN, Context
from cclint.claude.hooks.matchers import MAX_CHARACTERS
from cclint.finding import Finding


def unchecked_hooks(context: Context) -> Iterator[Finding]:
    """For `limit-reached`."""
    for hook in context.project.hooks:
        condition = hook.handler.get("if")
        if condition and len(condition.string or "") > MAX_CHARACTERS:
            message = f"This `if` is longer than cclint's limit of {MAX_CHARACTERS:,} characters, and was not checked."
            yield Finding(PROVEN, condition.span, message, "Write one short rule, and test the rest in the command.")
        if hook.type == "command" and (edit_tools(hook) or time_limit(hook) <= TOO_SHORT_FOR_WORK):
            from cclint.checks.hooks.workload import MAX_STEPS, workload_of

            if workload_of(context.workspace, hook).is_cut:
                message = (
                    f"cclint follows a hook through {MAX_STEPS} scripts, tasks and wrappers, and this one has more. "
                    "It may run tests or a build that cclint did not see."
                )
                yield Finding(PROVEN, hook.handler.fields["command"].span, message, "Have the hook start less.")
