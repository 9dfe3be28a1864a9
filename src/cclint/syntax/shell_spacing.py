"""Shell text that parses, and means something else for want of a space or for one too many."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.source import Span
from cclint.syntax.shell import Shell


class Slip(NamedTuple):
    span: Span
    why: str
    remedy: str
    better: str


def spacing_slip(shell: Shell) -> Slip | None:
    for test in shell.nodes("test_command"):
        text, (start, end) = shell.text_of(test), shell.extent(test)
        if test.has_error:
            continue
        if opening := re.match(r"\[\[?+(?=\S)", text):
            why = f"Without a space after `{opening[0]}` this is no test but an unknown command, so it is always false"
            return Slip(shell.locate(start, start + opening.end()), why, "Add a space after it", f"{opening[0]} ")
        if re.fullmatch(r"""(?s)\[ .*[\w"']\]""", text):
            why = "Without a space before it `]` is not seen, so the test is always false"
            return Slip(shell.locate(end - 1, end), why, "Add a space before it", " ]")
    used = set(re.findall(r"\$\{?(\w+)", shell.text))
    for command in () if shell.root.has_error else shell.commands:
        found = re.match(r"(?!(?:echo|printf|test|expr|tr|grep)\b)(\w+)( += *)\S", shell.text_of(command.node))
        if found and found[1] in used:
            start = shell.extent(command.node)[0]
            why = f"With a space before `=` this runs a command called `{found[1]}`, and the variable stays empty"
            return Slip(shell.locate(start + found.start(2), start + found.end(2)), why, "Remove the spaces", "=")
    return None
