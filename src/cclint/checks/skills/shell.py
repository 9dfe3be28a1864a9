"""Inline commands that do not run."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.checks.skills.examples import is_example, is_in_code
from cclint.checks.skills.variables import unreplaced_folders
from cclint.claude.skills.body import inline_commands, line_before, matches_in_body
from cclint.claude.skills.files import Skill
from cclint.claude.skills.inline_rights import Refusal, refusals
from cclint.finding import Evidence, Finding, Related
from cclint.phrases import counted, quoted
from cclint.source import Span
from cclint.syntax.markdown import code_blocks, covers

_PROGRAM = r"(?:git|gh|cat|ls|echo|date|pwd|find|grep|head|tail|npm|npx|pnpm|node|python3?|bash|sh|make)\b|\.?/|\$\{"
_LABEL = r"\W*|.*:\W*"  # `- ` or `Branch: `
# "! `date`", "(!`date`" or "!git status"
_NEAR_COMMAND = re.compile(rf"!(?:(?P<gap> *)`(?P<quoted>[^`\n]+)`|(?P<bare>(?:{_PROGRAM})[^`\r\n]{{0,500}}))")
# `$(git status)` at the end of a line
_SUBSTITUTION = re.compile(rf"\$\(((?:{_PROGRAM})[^`()\r\n]{{0,200}})\)(?=[ \t]*\r?$)", re.MULTILINE)
_ARGUMENTS_AT_END = re.compile(r"""(?: ["']?\$(?:ARGUMENTS(?:\[\d\])?|\d)["']?)+\Z""")  # ` "$0" $1`
_NOT_FOR_A_RULE = re.compile(r"[()*,\\\n]|\$(?!\{CLAUDE_)")
_INTO_A_SCRIPT = "Move it into a script, and allow that script in `allowed-tools`."


@file_rule("skill-shell-not-allowed", ERROR, subjects.skills)
def skill_shell_not_allowed(skill: Skill, context: Context) -> Iterator[Finding]:
    commands = inline_commands(skill)
    if not commands or skill.frontmatter.fault:
        return
    settings = context.project.session_for(skill.folder).settings
    if (switch := settings.value("disableSkillShellExecution")) and switch.value is True:
        message = "`disableSkillShellExecution` is set, so the model gets a notice in place of this command's output."
        related = [Related(switch.span, "set here")]
        yield Finding(PROVEN, commands[0].span, message, "Tell the model to run it.", related=related, impact=REDUCED)
        return
    unreplaced = unreplaced_folders(skill, context.workspace)  # those have their own rule
    checked = (one for one in commands if not any(covers([one.span], folder.span.start) for folder in unreplaced))
    refused = [(command, refusal) for command in checked for refusal in refusals(skill, command.shell, settings)]
    if not refused:
        return
    first, refusal = refused[0]
    why, remedy = _explained(refusal)
    others = len({command for command, _ in refused}) - 1
    message = f"Invoking this {skill.noun} fails on an inline command: {why}."
    message += f" The same goes for {counted(others, 'other command')} here." if others else ""
    if is_example(first):
        remedy = "If it is only an example, write `\\!`, or move it to a file beside this one."
    # Someone's own settings may allow it, but nobody's allow an example.
    yield Finding(Evidence.proven_if(context.workspace.includes_user or is_example(first)), first.span, message, remedy)


def _explained(refusal: Refusal) -> tuple[str, str]:
    """Why the command is refused, and what to do."""
    reason, subject = refusal
    if reason == "no-rule":
        return f"no rule allows `{subject.split()[0]}` with these arguments", _how_to_allow(subject)
    if reason == "uncheckable":
        return f"Claude Code cannot tell what {quoted(subject)} will be before it runs", _INTO_A_SCRIPT
    if reason == "outside-project":
        path = "/" + subject if subject.startswith("/") else subject  # in a rule, `//` is the root of the disk
        return f"`{subject}` lies outside the project", f"Add `Read({path})` to `allowed-tools`."
    why = f"it matches `Bash({subject})` in `permissions.{reason}`, which beats any rule that allows it"
    return why, "Remove the command." if reason == "deny" else "Tell the model to run it, so that the user is asked."


def _how_to_allow(command: str) -> str:
    """The rule has `*` only in place of the skill's own arguments, and never right after the program."""
    fixed = _ARGUMENTS_AT_END.sub("", command)
    if _NOT_FOR_A_RULE.search(fixed) or (fixed != command and re.fullmatch(r"\S+(?: -\S+)*", fixed)):
        return _INTO_A_SCRIPT
    rule = f"Bash({fixed})" if fixed == command else f"Bash({fixed} *)"
    return f"Add {quoted(rule, 200)} to `allowed-tools`."


@file_rule("skill-shell-not-run", ERROR, subjects.skills)
def skill_shell_not_run(skill: Skill, context: Context) -> Iterator[Finding]:
    for near in matches_in_body(skill, _NEAR_COMMAND):
        span = skill.source.span(*near.span())
        yield from _without_backticks(span) if near["bare"] else _wrongly_spaced(span, near["quoted"])
    for match in matches_in_body(skill, _SUBSTITUTION):
        span = skill.source.span(*match.span())
        if line_before(span).rstrip("* ").endswith(":") and not is_in_code(span):
            yield _not_run(SUSPECTED, span, "`$(…)` means nothing outside a shell")


def _without_backticks(span: Span) -> Iterator[Finding]:
    """As a label's value or a line of its own. In a sentence, it tells of the `!` that a person can type."""
    before = line_before(span)
    if not re.fullmatch(_LABEL, before) or covers(code_blocks(span.source), span.start):
        return
    why, end = "the `!` must come right before a command in backticks", span.start + len(span.text.rstrip())
    if not is_in_code(span):
        if not before[-1:].strip():
            yield _not_run(PROVEN, span._replace(end=end), why)
    elif before.endswith("`"):
        yield _not_run(Evidence.proven_if(":" in before), span.source.span(span.start - 1, end + 1), why)


def _wrongly_spaced(span: Span, command: str) -> Iterator[Finding]:
    before = line_before(span)
    # Claude Code tells a code span by the backticks on the line.
    if before.count("`") % 2 == 1 or before.endswith(("`", "\\", "!")):
        return
    has_gap, follows_space, is_program = span.text[1] == " ", not before[-1:].strip(), re.match(_PROGRAM, command)
    if has_gap and follows_space and (re.fullmatch(_LABEL, before) or is_program):
        yield _not_run(Evidence.proven_if(is_program), span, "there is a space after the `!`")
    elif not has_gap and not follows_space and (not before[-1].isalnum() or is_program):
        evidence = Evidence.proven_if(not before[-1].isalnum())  # after a word, it may end a sentence
        yield _not_run(evidence, span, "the `!` must begin a line or follow a space")


def _not_run(evidence: Evidence, span: Span, why: str) -> Finding:
    remedy = "If it should run on every invocation, write a space, `!`, and then the command in backticks."
    return Finding(evidence, span, f"This command is sent as text and never run: {why}.", remedy)
