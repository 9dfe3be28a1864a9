"""Whether a command line may run. Each command in it is ruled on, and so is each path that it touches."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise

from cclint.claude.facts import permissions as facts
from cclint.claude.permissions.command_lines import Argument, CommandLine, SimpleCommand
from cclint.claude.permissions.file_access import FileAccess
from cclint.claude.permissions.file_commands import FileUse, file_uses
from cclint.claude.permissions.read_only import is_plain_sed, is_read_only
from cclint.claude.permissions.rules import is_exact, matches_command
from cclint.claude.permissions.rulings import Cause, Entry, Ruling, Verdict, strictest
from cclint.claude.permissions.wrappers import as_allowed, as_restricted, as_touching_files

_ask = partial(Ruling, Verdict.ASK)


def command_rulings(access: FileAccess, line: CommandLine) -> list[Ruling]:
    restricted = list(_restrictions(access, line))
    exact = access.lists.find(Verdict.ALLOW, "Bash", lambda rule: is_exact(rule) and rule.strip() == line.text)
    if line.is_malformed:
        return [*restricted, Ruling(Verdict.UNKNOWN, Cause.NOT_MODELLED, line.text)]
    if line.uncheckable:
        whole = Ruling.by(exact, line.text) if exact else _ask(Cause.UNCHECKABLE, line.uncheckable)
        # Variables that the line sets to a plain word hide nothing from deny and ask rules.
        plain = line.with_plain_values() if line.assignments else None
        firm = [ruling for ruling in command_rulings(access, plain) if ruling.is_firm] if plain else []
        return [*restricted, *_hidden_removals(access, line), *firm, whole]
    rulings = [*restricted, *_path_rulings(access, line)]
    if exact:
        rulings.append(Ruling.by(exact, line.text))
    else:
        decided = {ruling.subject for ruling in restricted}
        rulings += (_permission(access, line, command) for command in line.commands if command.text not in decided)
        rulings += map(_assignment, line.assignments)
        rulings += (_ask(Cause.UNCHECKABLE, text) for text in line.subshells)
        if not line.commands and not line.assignments:
            rulings.append(_ask(Cause.NO_RULE, line.text))
    if line.runs_in_background and strictest(rulings).verdict is Verdict.ALLOW:
        rulings.append(_ask(Cause.BACKGROUND, line.text))
    return rulings


def restricts(pattern: str, command: SimpleCommand) -> bool:
    """Whether the pattern of a deny or ask rule takes the command, however that is wrapped or quoted."""
    return any(matches_command(pattern, text) for text in _spellings(command))


@lru_cache(maxsize=64)
def _spellings(command: SimpleCommand) -> frozenset[str]:
    texts: set[str] = set()
    for layer in as_restricted(command):
        plain = " ".join(layer.values)
        without_folder = plain[layer.program.rfind("/") + 1 :] if "=" not in layer.program else plain
        known = " ".join(argument.value for argument in layer.arguments if argument.is_known)
        texts.update((layer.text, plain, without_folder, known))
    return frozenset(texts)


def allows(pattern: str, command: SimpleCommand) -> bool:
    """Whether the pattern of an allow rule takes the command. Quotes count, but for those around the program."""
    exact = is_exact(pattern)
    pattern = pattern if exact else _single_spaced(pattern)
    return any(matches_command(pattern, text) for text in _allowed_spellings(command, exact))


@lru_cache(maxsize=64)
def _allowed_spellings(command: SimpleCommand, exact: bool) -> frozenset[str]:
    inner = as_allowed(command)
    fed = inner.after(1)
    texts = {command.text, inner.text, f"{inner.program} {fed.text}".strip()}
    if exact:
        return frozenset(texts)
    if inner.program == "xargs" and not facts.NOT_UNDER_XARGS & {fed.program, " ".join(fed.values[:2])}:
        texts.add(fed.text)
    return frozenset(map(_single_spaced, texts))


def _single_spaced(text: str) -> str:
    return re.sub(r"[ \t]+", " ", text) if "  " in text or "\t" in text else text


def _restrictions(access: FileAccess, line: CommandLine) -> Iterator[Ruling]:
    """Deny and ask rules are tried on each command, and on the whole line if that is a pipeline or their exact text."""
    entries = [*access.lists.of(Verdict.DENY, "Bash"), *access.lists.of(Verdict.ASK, "Bash")]
    patterns = [(entry, entry.rule.content or "") for entry in entries]
    taken = set()
    for command in line.commands:
        matching = [entry for entry, pattern in patterns if restricts(pattern, command)]
        # A rule that spells out the whole command comes first, so such an ask rule beats a deny with a wildcard.
        texts = [layer.text for layer in as_restricted(command)]
        spelt_out = [entry for entry in matching if (entry.rule.content or "").removesuffix(":*") in texts]
        if matching:
            taken.update(matching)
            yield Ruling.by((spelt_out or matching)[0], command.text)
    spaced = re.sub(r"(?<!\|)\s*\|(?![|&])\s*", " | ", line.text)
    for entry, pattern in patterns:
        takes_pipeline = line.has_pipeline and any(matches_command(pattern, text) for text in (line.text, spaced))
        if entry not in taken and (takes_pipeline or pattern == line.text):
            yield Ruling.by(entry, line.text)


def _permission(access: FileAccess, line: CommandLine, command: SimpleCommand) -> Ruling:
    inner = as_allowed(command)
    entry: Entry | None = access.lists.find(Verdict.ALLOW, "Bash", partial(allows, command=command))
    if _runs_other_commands(inner):
        entry = access.lists.find(Verdict.ALLOW, "Bash", lambda rule: is_exact(rule) and allows(rule, command))
        return Ruling.by(entry, command.text) if entry else _ask(Cause.RUNS_OTHER_COMMANDS, command.text)
    if entry:
        return Ruling.by(entry, command.text)
    if access.accepts_edits and _is_accepted_edit(command):
        return Ruling(Verdict.ALLOW, Cause.ACCEPTED_EDIT, command.text)
    wrapper = " ".join(command.values[: len(command.arguments) - len(inner.arguments)])
    is_plainly_wrapped = re.fullmatch(r"(\w+=\S+ ?)*(timeout [\d.]+[smhd]? ?|command ?|builtin ?|noglob ?)*", wrapper)
    reads_only = is_read_only(inner) if is_plainly_wrapped else False
    if reads_only and not all(argument.is_known for argument in inner.arguments):
        reads_only = all(map(is_read_only, line.commands))  # with a word that is not known, only as a whole
    if reads_only is None:
        return Ruling(Verdict.UNKNOWN, Cause.NOT_MODELLED, command.text)
    return Ruling(Verdict.ALLOW, Cause.READ_ONLY, command.text) if reads_only else _ask(Cause.NO_RULE, command.text)


def _is_accepted_edit(command: SimpleCommand) -> bool:
    """In `acceptEdits` mode. `touch` alone may have neither a wrapper nor an option."""
    inner = as_allowed(command)
    if inner.program == "touch":
        return inner == command and not any(value.startswith("-") for value in command.values)
    if inner.program == "sed":
        return is_plain_sed(inner.values, may_edit=True)
    return inner.program in facts.ACCEPTED_WITH_EDITS


def _runs_other_commands(command: SimpleCommand) -> bool:
    if command.program == "find":
        return any(one.has_wildcard or one.value in facts.FIND_ACTIONS for one in command.arguments)
    if command.program == "awk":
        return re.search(r"system\s*\(|\|\s*getline|\|\s*\"| -f ", command.text) is not None
    return command.values[:2] == ["env", "-S"] or command.program in facts.RUN_OTHER_COMMANDS


def _assignment(text: str) -> Ruling:
    """Some variables change what later commands do."""
    if text.startswith("PATH="):
        return _ask(Cause.UNCHECKABLE, text)
    if re.match(r"(IFS|HOME|ENV|PS4|CDPATH|(BASH|LD|DYLD|GIT)_?\w*)\+?=", text):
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
    moves = [use.path.value for command in commands if command.program == "cd" for use in file_uses(command)]
    start = folder = access.session.cwd
    has_moved = any(access.resolve(move) != start for move in moves)
    for command in commands:
        for use in file_uses(command):
            yield from _use_rulings(access, command, use, folder, has_moved and command.program != "cd")
            folder = access.resolve(use.path.value, folder) if command.program == "cd" else folder
        if command.program in ("cp", "mv") and any(value.startswith("-") for value in command.values):
            yield _ask(Cause.COPY_WITH_OPTIONS, command.text)
        if command.program == "git" and has_moved:
            yield _ask(Cause.CD_WITH_GIT, command.text)
    for target, writes in line.redirections:
        ruling = _on_path(access, FileUse(target, not writes, writes), folder, has_moved)
        yield ruling._replace(cause=Cause.REDIRECTION) if ruling.cause is Cause.NO_RULE else ruling
    if len(moves) > 1:
        yield _ask(Cause.SEVERAL_CDS, line.text)


def _use_rulings(
    access: FileAccess, command: SimpleCommand, use: FileUse, folder: str, has_moved: bool
) -> Iterator[Ruling]:
    """Inside the working folders, the rule for the command is enough."""
    ruling = _on_path(access, _as_checked(use), folder, has_moved)
    if ruling.verdict is not Verdict.ALLOW and ruling.cause is not Cause.NO_RULE:
        yield ruling
    path = access.resolve(use.path.value, folder)
    if command.program in ("rm", "rmdir") and access.is_critical(path):
        yield _ask(Cause.CRITICAL_PATH, access.workspace.shown(path))


def _as_checked(use: FileUse) -> FileUse:
    """Of a pattern that is read, quoted or not, only the folder before its first wildcard is checked."""
    if use.writes or not _has_wildcard(use.path) or _is_uncheckable(use):
        return use
    folder, slash, _ = re.split(r"[*?\[]", use.path.value)[0].rpartition("/")
    return use._replace(path=use.path._replace(value=folder or slash or "."))


def _on_path(access: FileAccess, use: FileUse, folder: str, has_moved: bool) -> Ruling:
    """Of the rules for paths, those that ask do not count here."""
    path = access.resolve(use.path.value, folder)
    unmoved = access.resolve(use.path.value)  # were a `cd` to fail
    denial = (
        access.rule(Verdict.DENY, "Read", path) or access.rule(Verdict.DENY, "Read", unmoved) if use.reads else None
    )
    if use.writes and not _has_wildcard(use.path):
        denial = denial or access.rule(Verdict.DENY, "Edit", path)
    if denial:
        return Ruling.by(denial, access.workspace.shown(path))
    if _is_uncheckable(use):
        return _ask(Cause.UNCHECKABLE_PATH, use.path.written)
    is_relative = not use.path.value.startswith(("/", "~"))
    may_stray = path != unmoved and access.reading_unless_restricted(unmoved).verdict is not Verdict.ALLOW
    if has_moved and (use.writes or may_stray or (is_relative and access.lists.of(Verdict.DENY, "Read"))):
        return _ask(Cause.CD_WITH_PATH, use.path.written)
    return access.writing_unless_restricted(path) if use.writes else access.reading_unless_restricted(path)


def _has_wildcard(path: Argument) -> bool:
    return re.search(r"[*?\[]", path.value) is not None


def _is_uncheckable(use: FileUse) -> bool:
    path = use.path
    if not path.is_known:
        return use.writes
    steps = [step for step in path.value.split("/") if step not in ("", ".")]
    goes_back = any(step != ".." and following == ".." for step, following in pairwise(steps))
    return "$" in path.value or goes_back or (use.writes and _has_wildcard(path))
