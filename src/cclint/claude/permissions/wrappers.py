"""What stands before the program in a command: variables, and programs that start another."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cclint.claude.facts.permissions import HARMLESS_VARIABLES, STARTERS
from cclint.claude.permissions.command_lines import SimpleCommand

_ASSIGNMENT = r"(?s)([A-Za-z_]\w*)\+?=.*"
# An allow rule sees through these, in these forms.
_TRANSPARENT = (
    r"timeout( (-[sk] ?\S+|--(signal|kill-after)[= ]\S+|--foreground|--preserve-status|-v))* [\d.]+[smhd]?"
    r"|nice( -n -?\d+| -\d+)?|stdbuf( -[ioe]\w+)+|time|nohup|command( -p)?|builtin|noglob"
)
_MOST_LAYERS = 20


def as_allowed(command: SimpleCommand) -> SimpleCommand:
    """The command that allow rules are matched with."""
    command = without_variables(command, only_harmless=True)
    for _ in range(_MOST_LAYERS):
        wrapper = re.match(rf"(?:{_TRANSPARENT}) (?!-)", " ".join(command.values))
        if wrapper is None:
            break
        command = command.after(wrapper[0].count(" "))
    return command


def as_touching_files(command: SimpleCommand) -> SimpleCommand:
    """The command whose paths are checked."""
    command = as_allowed(without_variables(command))
    return as_allowed(without_variables(_started_by(command))) if command.program == "env" else command


def as_restricted(command: SimpleCommand) -> Iterator[SimpleCommand]:
    """Each layer of the command. Deny and ask rules are matched with all of them."""
    for _ in range(_MOST_LAYERS):
        yield command
        inner = without_variables(command)
        if inner == command and command.program.rpartition("/")[2] in STARTERS:
            inner = _started_by(command)
        if inner == command or not inner.arguments:
            return
        command = inner


def without_variables(command: SimpleCommand, *, only_harmless: bool = False) -> SimpleCommand:
    count = 0
    for argument in command.arguments:
        found = re.fullmatch(_ASSIGNMENT, argument.written)
        if not found or (only_harmless and not _is_harmless(found[1], argument.written.partition("=")[2])):
            break
        count += 1
    return command.after(count)


def _is_harmless(name: str, value: str) -> bool:
    if name in ("LANG", "LC_ALL", "LC_CTYPE"):
        return re.fullmatch(r"C|POSIX|\w+\.(?i:utf-?8)", value) is not None
    return name in HARMLESS_VARIABLES


def _started_by(command: SimpleCommand) -> SimpleCommand:
    with_value, operands = STARTERS[command.program.rpartition("/")[2]]
    values, at = command.values, 1
    if values[:2] in (["command", "-v"], ["command", "-V"]):
        return command
    while at < len(values) and values[at].startswith("-"):
        at += 2 if values[at] in with_value.split() else 1
    return command.after(at + operands)
