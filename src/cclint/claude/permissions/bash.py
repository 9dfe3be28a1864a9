"""Whether a command line may run. Each command in it is ruled on, and so is each path that it touches."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from cclint.claude.facts import permissions as facts
from cclint.claude.permissions.command_lines import Argument, CommandLine, SimpleCommand
from cclint.claude.permissions.file_access import FileAccess
from cclint.claude.permissions.file_commands import FileUse, file_uses
from cclint.claude.permissions.read_only import is_plain_sed, is_read_only
from cclint.claude.permissions.rules import is_exact, matches_command
from cclint.claude.permissions.rulings import Cause, Entry, Ruling, Verdict
from cclint.claude.permissions.wrappers import as_allowed, as_restricted, as_touching_files

_ask = partial(Ruling, Verdict.ASK)


def command_rulings(access: FileAccess, line: CommandLine) -> list[Ruling]:
    restricted = list(_restrictions(access, line))
    exact = access.lists.find(Verdict.ALLOW, "Bash", lambda rule: is_exact(rule) and rule.strip() == line.text)
    if line.is_malformed:
        return [*restricted, Ruling(Verdict.UNKNOWN, Cause.NOT_MODELLED, line.text)]
    if line.uncheckable:
        whole = Ruling.by(exact, line.text) if exact else _ask(Cause.UNCHECKABLE, line.uncheckable)
        return [*restricted, *_hidden_removals(access, line), whole]
    rulings = [*restricted, *_path_rulings(access, line)]
    if exact:
        return [*rulings, Ruling.by(exact, line.text)]
    decided = {ruling.subject for ruling in restricted}
    rulings += (_permission(access, command) for command in line.commands if command.text not in decided)
    rulings += (_assignment(text) for text in line.assignments)
    return rulings if line.commands or line.assignments else [*rulings, _ask(Cause.NO_RULE, line.text)]


def restricts(pattern: str, command: SimpleCommand) -> bool:
    """Whether the pattern of a deny or ask rule takes the command, however that is wrapped or quoted."""
    for layer in as_restricted(command):
        plain = " ".join(layer.values)
        without_folder = plain[layer.program.rfind("/") + 1 :] if "=" not in layer.program else plain
        if any(matches_command(pattern, text) for text in (layer.text, plain, without_folder)):
            return True
    return False


def allows(pattern: str, command: SimpleCommand) -> bool:
    """Whether the pattern of an allow rule takes the command. Quotes count, but for those around the program."""
    inner = as_allowed(command)
    texts = [command.text, inner.text, f"{inner.program} {inner.after(1).text}".strip()]
    if inner.program == "xargs" and not inner.after(1).text.startswith("-"):
        texts.append(inner.after(1).text)
    if not is_exact(pattern):
        pattern, texts = re.sub(r"[ \t]+", " ", pattern), [re.sub(r"[ \t]+", " ", text) for text in texts]
    return any(matches_command(pattern, text) for text in texts)


def _restrictions(access: FileAccess, line: CommandLine) -> Iterator[Ruling]:
    """Deny and ask rules are tried on each command, and on the whole line."""
    lists = access.lists
    for effect in (Verdict.DENY, Verdict.ASK):
        found = [(lists.find(effect, "Bash", partial(restricts, command=one)), one.text) for one in line.commands]
        if not any(entry for entry, _ in found):
            whole = re.sub(r"\s*\|\s*(?<!\|\|)(?!\|)", " | ", line.text) if "||" not in line.text else line.text
            found = [
                (lists.find(effect, "Bash", partial(_takes_line, text)), line.text) for text in {line.text: 0, whole: 0}
            ]
        yield from dict.fromkeys(Ruling.by(entry, subject) for entry, subject in found if entry)


def _takes_line(text: str, pattern: str) -> bool:
    return matches_command(pattern, text)


def _permission(access: FileAccess, command: SimpleCommand) -> Ruling:
    inner = as_allowed(command)
    entry: Entry | None = access.lists.find(Verdict.ALLOW, "Bash", partial(allows, command=command))
    if _runs_other_commands(inner):
        entry = access.lists.find(Verdict.ALLOW, "Bash", lambda rule: is_exact(rule) and allows(rule, command))
        return Ruling.by(entry, command.text) if entry else _ask(Cause.RUNS_OTHER_COMMANDS, command.text)
    if entry:
        return Ruling.by(entry, command.text)
    is_plain_edit = inner.program != "sed" or is_plain_sed(inner.values, may_edit=True)
    if access.accepts_edits and inner.program in facts.ACCEPTED_WITH_EDITS and is_plain_edit:
        return Ruling(Verdict.ALLOW, Cause.ACCEPTED_EDIT, command.text)
    wrapper = " ".join(command.values[: len(command.arguments) - len(inner.arguments)])
    is_plainly_wrapped = re.fullmatch(r"(\w+=\S+ ?)*(timeout [\d.]+[smhd]? ?|command ?|builtin ?|noglob ?)*", wrapper)
    reads_only = is_read_only(inner) if is_plainly_wrapped else False
    if reads_only is None:
        return Ruling(Verdict.UNKNOWN, Cause.NOT_MODELLED, command.text)
    return Ruling(Verdict.ALLOW, Cause.READ_ONLY, command.text) if reads_only else _ask(Cause.NO_RULE, command.text)


def _runs_other_commands(command: SimpleCommand) -> bool:
    if command.program == "find":
        return any(one.has_wildcard or one.value in facts.FIND_ACTIONS for one in command.arguments)
    if command.program == "awk":
        return re.search(r"system\s*\(|\|\s*getline|\|\s*\"", command.text) is not None
    return command.program in facts.RUN_OTHER_COMMANDS


def _assignment(text: str) -> Ruling:
    """Some variables change what later commands do."""
    if re.match(r"(PATH|IFS|HOME|ENV|PS4|CDPATH|(BASH|LD|DYLD|GIT)_?\w*)\+?=", text):
        return Ruling(Verdict.UNKNOWN, Cause.NOT_MODELLED, text)
    return Ruling(Verdict.ALLOW, Cause.READ_ONLY, text)


def _hidden_removals(access: FileAccess, line: CommandLine) -> Iterator[Ruling]:
    """A removal of a critical path is found even in a line that cannot be checked."""
    for command in map(as_touching_files, line.commands):
        for use in file_uses(command) if command.program in ("rm", "rmdir") else ():
            is_under_variable = re.fullmatch(r'"?\$\{?\w+}?"?/\*?"?', use.path.written)
            if is_under_variable or (use.path.is_known and access.is_critical(access.resolve(use.path.value))):
                yield _ask(Cause.CRITICAL_PATH, use.path.value)


def _path_rulings(access: FileAccess, line: CommandLine) -> Iterator[Ruling]:
    """What stands in the way, whatever rule there is for the command itself, and the rules that clear the way."""
    commands = [as_touching_files(command) for command in line.commands]
    start = folder = access.session.cwd
    moves = 0
    for command in commands:
        for use in file_uses(command):
            yield from _use_rulings(access, command, use, folder)
            if command.program == "cd":
                moves += 1
                folder = access.resolve(use.path.value, folder)
        if command.program in ("cp", "mv") and any(value.startswith("-") for value in command.values):
            yield _ask(Cause.COPY_WITH_OPTIONS, command.text)
    for target, writes in line.redirections:
        yield from _redirection_rulings(access, target, writes)
    if moves > 1:
        yield _ask(Cause.SEVERAL_CDS, line.text)
    if folder != start:
        yield from (_ask(Cause.CD_WITH_GIT, one.text) for one in commands if one.program == "git")
        writers = (one.text for one in commands if any(use.writes for use in file_uses(one)))
        targets = (target.written for target, writes in line.redirections if writes)
        yield from (_ask(Cause.CD_WITH_PATH, subject) for subject in (*writers, *targets))


def _use_rulings(access: FileAccess, command: SimpleCommand, use: FileUse, folder: str) -> Iterator[Ruling]:
    path = access.resolve(use.path.value, folder)
    shown = access.workspace.shown(path)
    denials = (
        access.rule(Verdict.DENY, tool, path) for tool, uses in (("Read", use.reads), ("Edit", use.writes)) if uses
    )
    if denial := next(filter(None, denials), None):
        yield Ruling.by(denial, shown)
    elif command.program in ("rm", "rmdir") and access.is_critical(path):
        yield _ask(Cause.CRITICAL_PATH, shown)
    elif _is_uncheckable(use.path, use.writes):
        yield _ask(Cause.UNCHECKABLE_PATH, use.path.written)
    else:
        ruling = access.writing_unless_restricted(path) if use.writes else access.reading_unless_restricted(path)
        if ruling.cause in (Cause.OUTSIDE, Cause.PROTECTED_PATH):
            yield ruling
    is_relative = not use.path.value.startswith(("/", "~"))
    if folder != access.session.cwd and is_relative and access.lists.of(Verdict.DENY, "Read"):
        yield _ask(Cause.CD_WITH_PATH, command.text)


def _redirection_rulings(access: FileAccess, target: Argument, writes: bool) -> Iterator[Ruling]:
    path = access.resolve(target.value)
    if denial := access.rule(Verdict.DENY, "Edit" if writes else "Read", path):
        yield Ruling.by(denial, access.workspace.shown(path))
    elif _is_uncheckable(target, writes):
        yield _ask(Cause.UNCHECKABLE_PATH, target.written)
    else:
        ruling = access.writing_unless_restricted(path) if writes else access.reading_unless_restricted(path)
        yield ruling._replace(cause=Cause.REDIRECTION) if ruling.cause is Cause.NO_RULE else ruling


def _is_uncheckable(path: Argument, writes: bool) -> bool:
    steps = [step for step in path.value.split("/") if step not in ("", ".")]
    goes_back = any(step != ".." and following == ".." for step, following in pairwise(steps))
    has_wildcard = writes and re.search(r"[*?\[]", path.value) is not None
    return not path.is_known or "$" in path.value or goes_back or has_wildcard
