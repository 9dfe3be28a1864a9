"""The commands that Claude Code runs without a rule, because it knows them to change nothing."""

from __future__ import annotations

import re

from cclint.claude.facts import permissions as facts
from cclint.claude.facts.read_only_options import OPTIONS
from cclint.claude.permissions.command_lines import SimpleCommand

_PRINTED_LINES = r"(\d+(,\d+)?)?p"
_SUBSTITUTION = r"s/[^/;{}\n]*/[^/;{}\n]*/[gpimIM1-9]*"


def is_read_only(command: SimpleCommand) -> bool | None:
    """None where it turns on an option that was never observed."""
    values, program, line = command.values, command.program, " ".join(command.values)
    values = ["fd", *values[1:]] if program == "fdfind" else values
    if not all(argument.is_known for argument in command.arguments):
        return program in facts.READ_ONLY_WITH_ANY_OPTION and not re.search(r"\$[?$]", line)
    if any(argument.has_wildcard for argument in command.arguments) and program not in facts.READ_ONLY_WITH_WILDCARDS:
        return False
    if program in facts.READ_ONLY_WITH_ANY_OPTION or re.fullmatch(facts.READ_ONLY_LINES, line):
        return True
    if program == "find":
        return not any(value in facts.FIND_ACTIONS for value in values)
    if program == "sed":
        return is_plain_sed(values, may_edit=False) and "$" not in line
    if program == "printf":
        return values[1:2] != ["-v"]
    if program == "jq" and re.search(r"\benv\b|\$ENV|\b(include|import)\b", line):
        return False
    name = next((name for count in (3, 2, 1) if (name := " ".join(values[:count])) in OPTIONS), None)
    if name is None or ("$" in line and program != "jq"):
        return False
    return _has_read_only_arguments(name, values[name.count(" ") + 1 :])


def is_plain_sed(values: list[str], *, may_edit: bool) -> bool:
    """It prints lines by number, or makes one substitution. Only with `may_edit` may that be on a file."""
    options = [value for value in values[1:] if value.startswith("-")]
    script, *files = [value for value in values[1:] if not value.startswith("-")] or [""]
    is_quiet = bool(options) and all(re.fullmatch(r"-[nErz]+|--quiet|--silent", option) for option in options)
    if is_quiet and all(re.fullmatch(_PRINTED_LINES, part.strip()) for part in script.split(";")):
        return True
    known = ("-E", "-r", *(("-i", "--in-place") if may_edit else ()))
    is_substitution = re.fullmatch(_SUBSTITUTION, script) is not None
    return is_substitution and all(option in known for option in options) and (may_edit or not files)


def _has_read_only_arguments(name: str, arguments: list[str]) -> bool | None:
    safe = OPTIONS[name][0].split()
    options: list[str] = []
    operands: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            operands += rest
        elif argument == "-" or not argument.startswith("-"):
            operands += [argument, *rest] if name in ("jq", "xargs") else [argument]
        else:
            options.append(argument)
            if f"{argument}=" in safe and argument not in safe and next(rest, "-").startswith("-"):
                return None
    found = [_is_read_only_option(name, option) for option in options]
    if False in found or not _takes(name, options, operands):
        return False
    return None if None in found else True


def _is_read_only_option(name: str, written: str) -> bool | None:
    safe, unsafe = (text.split() for text in OPTIONS[name])
    option = written.partition("=")[0]
    if written in unsafe:
        return False
    if written in safe or f"{option}=" in safe or _is_a_count(name, written):
        return True
    letters = [] if option.startswith("--") else [f"-{letter}" for letter in option[1:]]
    # A value that is joined to its letter, as in `-k2`, is not understood.
    has_value = any(f"{letter}=" in safe or not letter[1].isalnum() for letter in letters)
    if has_value or option in (*safe, *unsafe) or any(letter in unsafe for letter in letters):
        return False
    return True if letters and all(letter in safe for letter in letters) else None


def _is_a_count(name: str, argument: str) -> bool:
    if name.startswith("git "):
        return re.fullmatch(r"-\d+", argument) is not None
    return name in ("grep", "rg") and re.fullmatch(r"-[ABCm]\d+", argument) is not None


def _takes(name: str, options: list[str], operands: list[str]) -> bool:
    """Whether the operands leave it read-only: `git branch` lists, and `git branch topic` creates."""
    if name in ("git branch", "git tag"):
        return not operands or any(option in ("-l", "--list", "--merged", "--no-merged") for option in options)
    if name == "jq":
        return bool(operands) and not any(value.startswith("-") for value in operands)
    if name == "xargs":
        return not operands or operands[0] in facts.READ_ONLY_UNDER_XARGS
    if name == "git reflog":
        return operands[:1] not in (["expire"], ["delete"], ["exists"], ["drop"])
    if name == "date":
        return all(operand.startswith("+") for operand in operands)
    if name == "ps":
        return not any(operand.isalpha() and "e" in operand for operand in operands)  # it would show the environment
    return not operands or name not in ("git remote", "git ls-remote", "hostname", "uniq")
