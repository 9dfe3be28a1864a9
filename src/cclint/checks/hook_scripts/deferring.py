"""A decision that only print mode honours."""

from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import PROVEN, WARNING, Context
from cclint.claude.facts.hook_io import PERMISSION_DECISION
from cclint.finding import Finding
from cclint.scripts.values import known, values_at


@script_rule("hook-defer-ignored", WARNING)
def defer_ignored(run: Run, context: Context) -> Found:
    if run.event != "PreToolUse":
        return
    for write in run.does.writes:
        said = values_at(write.json, *PERMISSION_DECISION) if write.json and write.stream == "stdout" else []
        if any(known(value) == "defer" for value in said):
            message = '"defer" pauses a call only under `claude -p`. In an interactive session it has no effect.'
            remedy = 'To have the user decide, answer "ask". To leave the call to the permission rules, print nothing.'
            yield write.site, Finding(PROVEN, write.site.place.span, message, remedy)
