"""Shell text that parses, and means something else for want of a space or for one too many."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cclint.checks.hooks.shell import shell_texts
from cclint.checks.rule import ERROR, PROVEN, Context, project_rule
from cclint.finding import Finding
from cclint.syntax.shell import Shell

_SPACED_ASSIGNMENT = r"(?!(?:echo|printf|test|expr|tr|grep)\b)(\w+)( += *)[^\s=]"  # `count = 1`


@project_rule("hook-shell-spacing", ERROR)
def hook_shell_spacing(context: Context) -> Iterator[Finding]:
    for shell in shell_texts(context.project):
        if finding := _bracket_without_space(shell) or _assignment_with_space(shell):
            yield finding


def _bracket_without_space(shell: Shell) -> Finding | None:
    for test in shell.nodes("test_command"):
        text, (start, end) = shell.text_of(test), shell.extent(test)
        if test.has_error:
            continue
        if bracket := re.match(r"\[\[?+(?=[^\s(\\])", text):
            message = f"Without a space after `{bracket[0]}` this is an unknown command, so the test is always false."
            return Finding(PROVEN, shell.locate(start, start + bracket.end()), message, "Add a space after it.")
        if re.fullmatch(r"""(?s)\[ .*[\w"']\]""", text):
            message = "Without a space before it, `]` is not seen, so the test is always false."
            return Finding(PROVEN, shell.locate(end - 1, end), message, "Add a space before it.")
    return None


def _assignment_with_space(shell: Shell) -> Finding | None:
    if shell.root.has_error:
        return None
    used = set(re.findall(r"\$\{?(\w+)", shell.text))
    for command in shell.commands:
        found = re.match(_SPACED_ASSIGNMENT, shell.text_of(command.node))
        if found and found[1] in used:
            start = shell.extent(command.node)[0]
            message = f"With a space before `=` this runs a command called `{found[1]}`, and the variable stays empty."
            help = f'Write `{found[1]}="…"`, with no space around `=`.'
            return Finding(PROVEN, shell.locate(start + found.start(2), start + found.end(2)), message, help)
    return None
