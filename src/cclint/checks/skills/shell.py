"""Inline commands that do not run."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.checks.skills.variables import unreplaced_folders
from cclint.claude.skills.body import InlineCommand, inline_commands, is_in_code, line_before, matches_in_body
from cclint.claude.skills.files import Skill
from cclint.claude.skills.inline_rights import Refusal, refusals
from cclint.edits.yaml import add_entries
from cclint.finding import Edit, Finding, Fix, Related
from cclint.phrases import counted, quoted
from cclint.source import Span
from cclint.syntax.markdown import covers, fences

_PROGRAM = r"(?:git|gh|cat|ls|echo|date|pwd|find|grep|head|tail|npm|npx|pnpm|node|python3?|bash|sh|make)\b|\.?/|\$\{"
_LABEL = r"\W*|.*:\W*"
_NEAR_COMMAND = re.compile(rf"!(?:(?P<gap> *)`(?P<quoted>[^`\n]+)`|(?P<bare>(?:{_PROGRAM})[^`\r\n]{{0,500}}))")
_SUBSTITUTION = re.compile(rf"\$\(((?:{_PROGRAM})[^`()\r\n]{{0,200}})\)(?=[ \t]*\r?$)", re.MULTILINE)


def _fence_round(span: Span) -> Span | None:
    return next((fence for fence in fences(span.source) if fence.start < span.start < fence.end), None)


def is_example(command: InlineCommand) -> bool:
    """Shown as what a command file looks like."""
    if command.shell.text in ("command", "commands", "cmd"):
        return True
    fence = None if command.span.text.startswith("`") else _fence_round(command.span)
    if fence:
        return re.match(r"\s*[`~]+(?:markdown|md|yaml|\s+---)", fence.text) is not None
    return line_before(command.span).endswith("`` ")


@file_rule("skill-shell-not-allowed", ERROR, subjects.skills, fix="unsafe")
def skill_shell_not_allowed(skill: Skill, context: Context) -> Iterator[Finding]:
    commands = inline_commands(skill)
    if not commands or skill.frontmatter.fault:
        return
    settings = context.project.session_for(skill.folder).settings
    if (switch := settings.value("disableSkillShellExecution")) and switch.value is True:
        message = "`disableSkillShellExecution` is set, so the model gets a notice in place of this command's output."
        yield Finding(
            WARNING, commands[0].span, message, "Tell the model to run it.", related=[Related(switch.span, "set here")]
        )
        return
    slips = [slip.span for slip in unreplaced_folders(skill, context.workspace)]  # those have their own rule
    checked = (one for one in commands if not any(covers([one.span], slip.start) for slip in slips))
    refused = [(command, refusal) for command in checked for refusal in refusals(skill, command.shell, settings)]
    if not refused:
        return
    first, refusal = refused[0]
    others = len({command for command, _ in refused}) - 1
    message = f"Invoking this {skill.noun} fails on an inline command: {refusal.why}."
    message += f" The same goes for {counted(others, 'other command')} here." if others else ""
    if is_example(first):
        remedy = "If it is only an example, write `\\!`."
    else:
        remedy = (
            f"Add {quoted(refusal.rule)} to `allowed-tools`."
            if refusal.rule
            else "Move it into a script, and allow that script."
        )
    # Someone's own settings may allow it.
    level = ERROR if context.workspace.includes_user or is_example(first) else WARNING
    yield Finding(level, first.span, message, remedy, lambda: _allowed(skill, refused))


def _allowed(skill: Skill, refused: list[tuple[InlineCommand, Refusal]]) -> Fix | None:
    examples = dict.fromkeys(command.span for command, _ in refused if is_example(command))
    if examples:
        edits = [Edit(span._replace(end=span.start), "\\") for span in examples if span.text[0] == "!"]
        return Fix("Escape the examples", edits) if edits else None
    rules = list(dict.fromkeys(refusal.rule for _, refusal in refused if refusal.rule))
    return Fix("Allow the commands", [add_entries(skill.frontmatter, "allowed-tools", rules)]) if rules else None


@file_rule("skill-shell-not-run", ERROR, subjects.skills, fix="unsafe")
def skill_shell_not_run(skill: Skill, context: Context) -> Iterator[Finding]:
    source = skill.source
    for near in matches_in_body(skill, _NEAR_COMMAND):
        span = source.span(*near.span())
        before, command = line_before(span), near["quoted"] or near["bare"].rstrip()
        after_space, in_code = not before[-1:].strip(), before.count("`") % 2 == 1
        if near["bare"]:
            # As a label's value or a line of its own. In a sentence, it tells of the `!` that a person can type.
            is_meant = re.fullmatch(_LABEL, before) and (before.endswith("`") if in_code else after_space)
            if is_meant and not covers(fences(source), span.start):
                whole = span._replace(start=span.start - in_code, end=span.start + 1 + len(command) + in_code)
                yield _not_run(
                    whole, "the `!` must come before backticks", f"!`{command}`", is_sure=not in_code or ":" in before
                )
        elif in_code or before.endswith(("`", "\\", "!")):
            continue
        elif near["gap"] and after_space and (re.fullmatch(_LABEL, before) or re.match(_PROGRAM, command)):
            yield _not_run(span, "there is a space after the `!`", f"!`{command}`", bool(re.match(_PROGRAM, command)))
        elif not near["gap"] and not after_space and (not before[-1].isalnum() or re.match(_PROGRAM, command)):
            is_sure = not before[-1].isalnum()  # after a word, it may end a sentence
            yield _not_run(span, "the `!` must begin a line or follow a space", f" !`{command}`", is_sure)
    for match in matches_in_body(skill, _SUBSTITUTION):
        span = source.span(*match.span())
        if line_before(span).rstrip("* ").endswith(":") and not is_in_code(span):
            yield _not_run(span, "`$(…)` means nothing outside a shell", f"!`{match[1]}`", is_sure=False)


def _not_run(span: Span, why: str, mended: str, is_sure: bool) -> Finding:
    fix = Fix("Write it as an inline command", [Edit(span, mended)])
    message = f"This command is sent as text and never run: {why}."
    return Finding(
        ERROR if is_sure else WARNING, span, message, "Write a space, `!`, and the command in backticks.", lambda: fix
    )
