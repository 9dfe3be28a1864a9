"""The rules that look as if they had a say in a call, and why they have none."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.decisions import Decision, has_auto_check
from cclint.claude.permissions.file_access import FileAccess
from cclint.claude.permissions.lists import EFFECTS, is_set_aside, listed_entries, lists_of
from cclint.claude.permissions.rules import PATH_TOOLS, is_exact, matches_domain
from cclint.claude.permissions.rulings import Cause, Entry, Verdict
from cclint.claude.session import Session
from cclint.files import paths
from cclint.phrases import counted, quoted
from cclint.questions.answers import Line
from cclint.syntax.secrets import masked

if TYPE_CHECKING:
    from cclint.claude.permissions.command_lines import SimpleCommand

_MOST = 6
_MATCHES = "matches"  # and is overruled


def near_rules(session: Session, call: Call, decision: Decision) -> Iterator[Line]:
    """Only those that would change the verdict if they applied, the strongest first."""
    used = {ruling.entry for ruling in (decision.ruling, *decision.parts)}
    access = FileAccess(lists_of(session, False), accepts_edits=False)
    commands = _commands(call)
    found = []
    for entry in sorted(listed_entries(session), key=lambda entry: EFFECTS.index(entry.effect)):
        would_change_it = entry not in used and entry.effect is not decision.ruling.verdict
        if would_change_it and (why := _why_not(access, entry, call, commands)):
            found.append((entry, _overruled(session, entry, decision) if why == _MATCHES else why))
    for entry, why in found[:_MOST]:
        yield Line("near", f"{entry.effect} {quoted(entry.text)} {why}.", entry.span)
    if len(found) > _MOST:
        yield Line("near", f"And {counted(len(found) - _MOST, 'more rule')}.")


def _commands(call: Call) -> list[SimpleCommand]:
    if call.tool not in ("Bash", "Monitor"):
        return []
    from cclint.claude.permissions.command_lines import CommandLine

    return CommandLine(call.argument).commands


def _overruled(session: Session, entry: Entry, decision: Decision) -> str:
    if is_set_aside(entry) and has_auto_check(session, decision.mode):
        return "would allow any code to run, so auto mode sets it aside"
    if decision.entry and entry.effect is Verdict.DENY and entry.rule.tool == "Bash":
        return "matches too, but an ask rule that spells out the whole command comes first"
    if decision.entry and EFFECTS.index(decision.entry.effect) < EFFECTS.index(entry.effect):
        return f"matches too, but {decision.entry.effect} beats {entry.effect}"
    if entry.effect is not Verdict.ALLOW:
        return "matches, but does not count for this call"
    is_about_another = decision.ruling.cause is Cause.NO_RULE
    return "matches only a part of the call" if is_about_another else "matches, but is not enough here"


def _why_not(access: FileAccess, entry: Entry, call: Call, commands: list[SimpleCommand]) -> str | None:
    tool, content = entry.rule
    if content is None:
        return _whole_tool(entry, call)
    if commands and tool == "Bash":
        return next(filter(None, (_command(entry, content, command) for command in commands)), None)
    if commands and tool in ("Read", "Edit") and entry.effect is not Verdict.ALLOW:
        return next(filter(None, (_operand(access, entry, command) for command in commands)), None)
    if tool in PATH_TOOLS and call.tool in PATH_TOOLS:
        return _path(access, entry, content, call)
    if tool == call.tool == "WebFetch":
        return _host(content, call.host)
    if tool == call.tool and call.argument and content.lower().strip("/@*: ") == call.argument.lower():
        return _MATCHES if content == call.argument else "does not spell the name exactly"
    return None


def _whole_tool(entry: Entry, call: Call) -> str | None:
    tool = entry.rule.tool
    if entry.rule.names(call.tool):
        return _MATCHES
    if tool.strip().lower() == call.tool.lower():
        return "does not spell the tool's name exactly"
    if {tool, call.tool} == {"Edit", "Write"}:
        return f"covers only the {tool} tool"
    is_same_server = tool.startswith("mcp__") and tool.split("__")[:2] == call.tool.split("__")[:2]
    return "names another tool of that server" if is_same_server else None


def _command(entry: Entry, pattern: str, command: SimpleCommand) -> str | None:
    from cclint.claude.permissions.bash import allows, restricts

    if (allows if entry.effect is Verdict.ALLOW else restricts)(pattern, command):
        return _MATCHES
    if restricts(pattern, command):
        return f"does not see through the quotes, variable, folder or wrapper in {quoted(command.text)}"
    # A word alone no longer shows that it is a secret, so what is quoted is cut from the masked rule.
    places, hidden = list(re.finditer(r"[^\s*]+", pattern.removesuffix(":*"))), masked(pattern)
    wanted, shown = [word[0] for word in places], [hidden[word.start() : word.end()] for word in places]
    start = " ".join(wanted)
    if not wanted:
        return None
    if command.text.startswith(f"{start} ") and is_exact(pattern):
        return "has no `*`, so it matches only that exact command"
    if command.text.startswith(start) and len(wanted) > 1:
        return f"matches {quoted(shown[-1])} only as a whole word"
    words = " ".join(command.values).split()
    if all(word in words for word in wanted):
        is_first = wanted[0] == command.program
        return "needs its words together, and in that order" if is_first else "looks only at how a command begins"
    if command.values[:2] == wanted[:2] and len(wanted) > 2:
        lacking = (safe for word, safe in zip(wanted, shown, strict=True) if word not in words)
        return f"also needs {quoted(' '.join(lacking))}"
    return None


def _operand(access: FileAccess, entry: Entry, command: SimpleCommand) -> str | None:
    from cclint.claude.permissions.file_commands import file_uses

    checked = {use.path.value for use in file_uses(command)}
    for value in command.values[1:]:
        if re.fullmatch(r"[^\s-]*[./]\S*", value) and access.covers(entry, access.resolve(value)):
            if value not in checked:
                return f"covers {quoted(value)}, but Claude Code does not check the files of {quoted(command.program)}"
            if re.search(r"[*?\[]", value):
                return f"covers {quoted(value)}, but Claude Code checks only the folder before a wildcard"
            return f"covers {quoted(value)}, but not what {quoted(command.program)} does with it"
    return None


def _path(access: FileAccess, entry: Entry, pattern: str, call: Call) -> str | None:
    path, consulted = access.resolve(call.argument or "."), PATH_TOOLS[call.tool]
    if PATH_TOOLS[entry.rule.tool] != consulted:
        is_mistakable = consulted == "Read" and entry.effect is not Verdict.ALLOW and access.covers(entry, path)
        return "covers changing the file, and not reading it" if is_mistakable else None
    if access.covers(entry, path):
        is_dead = entry.rule.tool != consulted
        return f"is never consulted: only `{consulted}(…)` rules are" if is_dead else _MATCHES
    last = pattern.removesuffix("/**").rstrip("/").rpartition("/")[2]
    if re.search(r"\w", last) and not pattern.startswith("!"):
        anywhere = entry._replace(effect=Verdict.DENY, rule=entry.rule._replace(content=f"//**/{last}"))
        if access.covers(anywhere, paths.child("/", access.workspace.shown(path))):
            return "matches that name only in another folder"
        if "*" not in last and paths.name(path).startswith(f"{last}."):
            return f"matches only the whole name {quoted(last)}"
    return None


def _host(pattern: str, host: str) -> str | None:
    if matches_domain(pattern, host):
        return _MATCHES
    named = Call("WebFetch", pattern).host
    if named == host:
        return f"never matches: a rule has to say just `domain:{host}`"
    if named == f"*.{host}":
        return "covers the subdomains, and not the host itself"
    return "does not cover subdomains" if named and host.endswith(f".{named}") else None
