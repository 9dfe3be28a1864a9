"""What makes the context grow, as transcripts show it."""

from collections.abc import Iterator

from cclint.checks.cost.record import recorded, whole_project
from cclint.checks.rule import PROVEN, WARNING, Context, project_rule
from cclint.claude.hooks.tables import Hook
from cclint.cost.tokens import count_tokens
from cclint.cost.usage import Emitter, Output
from cclint.finding import Finding
from cclint.phrases import counted, money, quoted
from cclint.source import Span

_A_HABIT = 3  # runs of a shell command
_COMPACT_WINDOW = "autoCompactWindow"
_COMPACT_VARIABLE = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
_INLINE_COMMAND = "!`"


@project_rule("hook-floods-context", WARNING, needs_user=True)
def hook_floods_context(context: Context) -> Iterator[Finding]:
    usage, limit = recorded(context), context.config.thresholds.output_tokens
    for emitter, output in usage.costliest_outputs():
        # A little on every prompt or tool call adds up to as much as a lot at once.
        floods = emitter.kind == "hook" and output.tokens / min(output.count, len(usage.sessions) or 1) > limit
        if floods and (hook := _hook_behind(emitter, context.project.sessions[0].hooks)):
            remedy = "Print only what Claude must act on. Write the rest to a file, and print its path."
            yield _flood((hook.handler.get("command") or hook.handler).span, "This hook", output, remedy)


@project_rule("command-floods-context", WARNING, needs_user=True)
def command_floods_context(context: Context) -> Iterator[Finding]:
    session, limit = context.project.sessions[0], context.config.thresholds.output_tokens
    for emitter, output in recorded(context).costliest_outputs():
        mean = output.tokens / output.count
        if emitter.name == "Bash" and emitter.detail and output.count >= _A_HABIT and mean > limit:
            remedy = "Tell Claude in CLAUDE.md to run it with a quiet flag, or to send its output to a file."
            yield _flood(whole_project(context), quoted(emitter.detail), output, remedy)
        elif emitter.kind == "skill" and mean > limit and (skill := session.skills.get(emitter.name)):
            body = skill.frontmatter.body
            start = body.text.find(_INLINE_COMMAND)
            if start >= 0 and mean - count_tokens(body.text) > limit:
                end = body.text.find("`", start + len(_INLINE_COMMAND)) + 1 or len(body.text)
                span = body.source.span(body.start + start, body.start + end)
                remedy = "Have its inline commands print a summary (`--stat`, `| tail`). Claude can fetch the rest."
                yield _flood(span, f"`/{skill.name}`", output, remedy)


@project_rule("session-past-handoff", WARNING, needs_user=True)
def session_past_handoff(context: Context) -> Iterator[Finding]:
    usage, session = recorded(context), context.project.sessions[0]
    long, limit = usage.long_sessions, usage.handoff_tokens
    if not long:
        return
    variable = session.settings.variable(_COMPACT_VARIABLE) or ""
    window = float(variable) if variable.isdecimal() else session.settings.number(_COMPACT_WINDOW)
    if window and window <= limit:
        return
    saving, total = sum(each.dollars_past_handoff for each in long), usage.total.dollars
    message = f"{len(long):,} of {counted(len(usage.sessions), 'saved session')} grew past {limit:,} tokens"
    if total:
        share = sum(each.dollars for each in long) / total
        message += f", and made {share:.0%} of the cost. Sending the tokens beyond that point cost {money(saving)}"
    # The variable wins over the setting.
    sooner = f"`{_COMPACT_VARIABLE}`" if variable else f"`{_COMPACT_WINDOW}` in .claude/settings.local.json"
    remedy = f"Start a new session at that size. Or, to have Claude Code compact there, set {sooner} to {limit}."
    yield Finding(PROVEN, whole_project(context), f"{message}.", remedy, dollars=saving)


def _hook_behind(emitter: Emitter, hooks: list[Hook]) -> Hook | None:
    """A transcript may give only the event, which is enough where that has one hook."""
    found = [hook for hook in hooks if hook.event == emitter.name]
    if emitter.detail:
        return next(
            (h for h in found if emitter.detail in map(h.handler.string_at, ("command", "statusMessage"))), None
        )
    return found[0] if len(found) == 1 else None


def _flood(span: Span, subject: str, output: Output, remedy: str) -> Finding:
    message = f"{subject} put about {output.tokens:,} tokens into the context, in {counted(output.count, 'saved run')}."
    if output.carried_tokens:
        message += f" Later requests sent them again, {output.carried_tokens:,} tokens in all."
    if output.dollars:
        message += f" That cost {money(output.dollars)}."
    return Finding(PROVEN, span, message, remedy, dollars=output.dollars)
