"""Inline commands that do not run."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.checks.skills.examples import is_example, is_in_code
from cclint.checks.skills.variables import unreplaced_folders
from cclint.claude.skills.body import inline_commands, line_before, matches_in_body
from cclint.claude.skills.files import Skill
from cclint.claude.skills.inline_rights import Refusal, refusals
from cclint.claude.workspace import Scope
from cclint.finding import Evidence, Finding, Impact, Related
from cclint.phrases import counted, quoted
from cclint.source import Span
from cclint.syntax.markdown import code_blocks, covers

_PROGRAM = r"(?:git|gh|cat|ls|echo|date|pwd|find|grep|head|tail|npm|npx|pnpm|node|python3?|bash|sh|make)\b|\.?/|\$\{"
_LABEL = r"\W*|.*:\W*"  # `- ` or `Branch: `
_NAMES_A_VARIABLE = r"(?:[A-Z]{3}|_\w+|`)\W*\Z"  # `ROOT:` or `branch_name:`, whose value the model is to work out
# "! `date`", "(!`date`" or "!git status"
_NEAR_COMMAND = re.compile(rf"!(?:(?P<gap> *)`(?P<quoted>[^`\n]+)`|(?P<bare>(?:{_PROGRAM})[^`\r\n]{{0,500}}))")
# `$(git status)` at the end of a line
_SUBSTITUTION = re.compile(rf"\$\(((?:{_PROGRAM})[^`()\r\n]{{0,200}})\)(?=[ \t]*\r?$)", re.MULTILINE)
_ARGUMENTS_AT_END = re.compile(r"""(?: ["']?\$(?:ARGUMENTS(?:\[\d\])?|\d)["']?)+\Z""")  # ` "$0" $1`
_NOT_FOR_A_RULE = re.compile(r"[()*,\\\n]|\$(?!\{CLAUDE_)")
# A blank to fill in, as `[TITLE]` or `<branch>`, or output that is thrown away.
_STEP_FOR_THE_MODEL = r"\[[A-Z_]{3,}\]|<[\w-]+>|(?<!2)> ?/dev/null(?: 2>&1)?\s*$"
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
    refused = [found for found in refused if found[1].subject != "${ARGUMENTS}"]  # likewise
    if not refused:
        return
    first, refusal = min(refused, key=lambda found: found[1].reason != "deny")
    why, remedy = _explained(refusal)
    is_denied = refusal.reason == "deny"
    if is_denied:
        message = f"`/{skill.name}` stops with an error at this shell command: {why}."
    else:
        message = (
            f"Outside the auto and bypassPermissions modes, `/{skill.name}` stops with an error at this shell "
            f"command: {why}. In auto mode the model is told to run it."
        )
    if others := len({command for command, _ in refused}) - 1:
        message += f" The same goes for {counted(others, 'other shell command')} here."
    if is_example(first):
        remedy = "If it is only an example, write `\\!` in place of the `!`."
    # A skill that is installed elsewhere runs under the settings that are there.
    is_proven = is_denied and skill.scope in (Scope.PROJECT, Scope.USER)
    yield Finding(Evidence.proven_if(is_proven), first.span, message, remedy)


def _explained(refusal: Refusal) -> tuple[str, str]:
    """Why the command is refused, and what to do."""
    reason, subject = refusal
    if reason == "no-rule":
        return f"no rule allows `{subject.split()[0]}` with these arguments", _how_to_allow(subject)
    if reason == "uncheckable":
        remedy = "For what is typed after the name, write `$ARGUMENTS`." if subject in ("$@", "$*") else _INTO_A_SCRIPT
        return f"Claude Code cannot tell what {quoted(subject)} will be before it runs", remedy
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
        label = line_before(span).rstrip("* ")
        if label.endswith(":") and not is_in_code(span):
            finding = _not_run(SUSPECTED, span, "`$(…)` means nothing outside a shell")
            yield finding._replace(impact=ADVICE if re.search(_NAMES_A_VARIABLE, label) else Impact.FULL)


def _without_backticks(span: Span) -> Iterator[Finding]:
    """As a label's value or a line of its own. In a sentence, it tells of the `!` that a person can type."""
    before = line_before(span)
    if before[-1:].strip(" \t`") or not re.fullmatch(_LABEL, before) or covers(code_blocks(span.source), span.start):
        return
    why, end = "the `!` must come right before a command in backticks", span.start + len(span.text.rstrip())
    if before.endswith("`") == is_in_code(span):
        ticks = int(before.endswith("`"))
        finding = _not_run(SUSPECTED, span.source.span(span.start - ticks, end + ticks), why)
        if re.search(_STEP_FOR_THE_MODEL, span.text):
            finding = finding._replace(help="If the model is to run it as a step, remove the `!`.", impact=ADVICE)
        yield finding


def _wrongly_spaced(span: Span, command: str) -> Iterator[Finding]:
    before = line_before(span)
    # Claude Code tells a code span by the backticks on the line.
    if before.count("`") % 2 == 1 or before.endswith(("`", "\\", "!")):
        return
    has_gap, follows_space, is_program = span.text[1] == " ", not before[-1:].strip(), re.match(_PROGRAM, command)
    if has_gap and follows_space and (re.fullmatch(_LABEL, before) or is_program):
        yield _not_run(SUSPECTED, span, "there is a space after the `!`")
    elif not has_gap and not follows_space and (not before[-1].isalnum() or is_program):
        evidence = Evidence.proven_if(is_program and before[-1] in "(=:")  # elsewhere, it may end a sentence
        remedy = "Put a space before the `!`. If that would split a word or a path, have the command print all of it."
        yield _not_run(evidence, span, "the `!` must begin a line or follow a space")._replace(help=remedy)


def _not_run(evidence: Evidence, span: Span, why: str) -> Finding:
    remedy = "If it should run on every invocation, write a space, `!`, and then the command in backticks."
    return Finding(evidence, span, f"This command is sent as text and never run: {why}.", remedy)
