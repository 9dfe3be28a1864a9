"""The paths that Claude Code knows a command to read or change."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from cclint.claude.facts import permissions as facts
from cclint.claude.permissions.command_lines import Argument, SimpleCommand
from cclint.claude.permissions.read_only import is_plain_sed

_HERE = Argument(".", ".")


class FileUse(NamedTuple):
    path: Argument
    reads: bool
    writes: bool


def file_uses(command: SimpleCommand) -> list[FileUse]:
    program, values = command.program, command.values
    if values[:2] in (["git", "diff"], ["git", "grep"]):
        program, command = " ".join(values[:2]), command.after(1)
    if program == "find":
        return [FileUse(path, reads=True, writes=False) for path in _searched(command.arguments[1:])]
    if program not in facts.FILE_COMMANDS:
        return []
    found = _operands(program, command.arguments[1:])
    if program in ("cp", "mv"):
        return [FileUse(path, reads=at < len(found) - 1, writes=True) for at, path in enumerate(found)]
    if program == "sed":
        return [FileUse(path, reads=True, writes=not is_plain_sed(values, may_edit=False)) for path in found]
    is_recursive = program == "grep" and any(re.fullmatch(r"-\w*[rR]\w*|--recursive", value) for value in values)
    if not found and (is_recursive or program in ("cd", "ls", "rg")):
        found = [Argument("~", "~") if program == "cd" else _HERE]
    if program == "tee":
        found = [path for path in found if path.value != "/dev/null"]
    writes = program in facts.FILE_WRITERS
    return [FileUse(path, reads=not writes, writes=writes) for path in found]


def _operands(program: str, arguments: Sequence[Argument]) -> list[Argument]:
    """Without the pattern or script that comes first, unless an option gives that."""
    with_value = facts.FILE_COMMANDS[program].split()
    wants_script = program in facts.TAKE_A_SCRIPT
    operands: list[Argument] = []
    script_files: list[Argument] = []
    rest = iter(arguments)
    for argument in rest:
        if argument.value == "--":
            operands += rest
        elif not argument.value.startswith("-"):
            operands.append(argument)
        elif argument.value in with_value:
            value = next(rest, _HERE)
            if program in facts.TAKE_A_SCRIPT and argument.value in ("-e", "--regexp", "-f"):
                wants_script = False
                script_files += [value] if argument.value == "-f" else []
    return script_files + (operands[1:] if wants_script else operands)


def _searched(given: Sequence[Argument]) -> list[Argument]:
    arguments = [argument for argument in given if argument.value not in ("-H", "-L", "-P")]
    end = next((at for at, one in enumerate(arguments) if one.value.startswith(("-", "(", "!"))), len(arguments))
    compared = [arguments[at + 1] for at, one in enumerate(arguments[:-1]) if one.value in ("-newer", "-samefile")]
    return (arguments[:end] or [_HERE]) + compared
