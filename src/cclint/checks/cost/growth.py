"""What makes the context grow, as transcripts show it."""

import math
from collections.abc import Iterator

from cclint.checks.cost.record import recorded, whole_project
from cclint.checks.rule import PROVEN, WARNING, Context, project_rule
from cclint.claude.hooks.tables import Hook
from cclint.claude.session import Session
from cclint.claude.skills.files import Skill
from cclint.cost.tokens import count_tokens
from cclint.cost.usage import Emitter, Output, Usage
from cclint.finding import Finding
from cclint.phrases import counted, money, quoted
from cclint.source import Span

_A_HABIT = 3  # runs of a shell command
COMPACT_WINDOW = "autoCompactWindow"
COMPACT_VARIABLE = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
_INLINE_COMMAND = "!`"


@project_rule("hook-floods-context", WARNING, needs_user=True)
def hook_floods_context(context: Context) -> Iterator[Finding]:
    session, limit = context.project.sessions[0], context.config.thresholds.output_tokens
    for hook, output in flooding_hooks(recorded(context), session, limit):
        remedy = "Print only what Claude must act on. Write the rest to a file, and print its path."
        yield _flood((hook.handler.get("command") or hook.handler).span, "This hook", output, remedy)


@project_rule("command-floods-context", WARNING, needs_user=True)
def command_floods_context(context: Context) -> Iterator[Finding]:
    usage, limit = recorded(context), context.config.thresholds.output_tokens
    for program, output in flooding_commands(usage, limit):
        remedy = "Tell Claude in CLAUDE.md to run it with a quiet flag, or to send its output to a file."
        yield _flood(whole_project(context), quoted(program), output, remedy)
    for skill, span, output in flooding_skills(usage, context.project.sessions[0], limit):
        remedy = "Have its inline commands print a summary (`--stat`, `| tail`). Claude can fetch the rest."
        yield _flood(span, f"`/{skill.name}`", output, remedy)


@project_rule("session-past-handoff", WARNING, needs_user=True)
def session_past_handoff(context: Context) -> Iterator[Finding]:
    usage, session = recorded(context), context.project.sessions[0]
    long, limit = usage.long_sessions, usage.handoff_tokens
    if not long or compacts_at(session) <= limit:
        return
    saving, total = sum(each.dollars_past_handoff for each in long), usage.total.dollars
    message = f"{len(long):,} of {counted(len(usage.sessions), 'saved session')} grew past {limit:,} tokens"
    if total:
        share = sum(each.dollars for each in long) / total
        message += f", and made {share:.0%} of the cost. Sending the tokens beyond that point cost {money(saving)}"
    # The variable wins over the setting.
    variable = session.settings.variable(COMPACT_VARIABLE)
    sooner = f"`{COMPACT_VARIABLE}`" if variable else f"`{COMPACT_WINDOW}` in .claude/settings.local.json"
    remedy = f"Start a new session at that size. Or, to have Claude Code compact there, set {sooner} to {limit}."
    yield Finding(PROVEN, whole_project(context), f"{message}.", remedy, dollars=saving)


def compacts_at(session: Session) -> float:
    """The size that the settings have Claude Code compact at."""
    variable = session.settings.variable(COMPACT_VARIABLE) or ""
    return (float(variable) if variable.isdecimal() else session.settings.number(COMPACT_WINDOW)) or math.inf


def flooding_hooks(usage: Usage, session: Session, limit: int) -> Iterator[tuple[Hook, Output]]:
    for emitter, output in usage.costliest_outputs():
        # A little on every prompt or tool call adds up to as much as a lot at once.
        floods = emitter.kind == "hook" and output.tokens / min(output.count, len(usage.sessions) or 1) > limit
        if floods and (hook := _hook_behind(emitter, session.hooks)):
            yield hook, output


def flooding_commands(usage: Usage, limit: int) -> Iterator[tuple[str, Output]]:
    for emitter, output in usage.costliest_outputs():
        if (
            emitter.name == "Bash"
            and emitter.detail
            and output.count >= _A_HABIT
            and output.tokens > limit * output.count
        ):
            yield emitter.detail, output


def flooding_skills(usage: Usage, session: Session, limit: int) -> Iterator[tuple[Skill, Span, Output]]:
    """Each with its first inline command."""
    for emitter, output in usage.costliest_outputs():
        mean = output.tokens / output.count
        if emitter.kind == "skill" and mean > limit and (skill := session.skills.get(emitter.name)):
            body = skill.frontmatter.body
            start = body.text.find(_INLINE_COMMAND)
            if start >= 0 and mean - count_tokens(body.text) > limit:
                end = body.text.find("`", start + len(_INLINE_COMMAND)) + 1 or len(body.text)
                yield skill, body.source.span(body.start + start, body.start + end), output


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
