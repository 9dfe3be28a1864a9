"""What Claude may do without asking, what runs by itself, and what protects, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cclint.claude.access import Access, ListedRule, Reach
from cclint.claude.facts.events import EVENTS, OPENING_EVENTS
from cclint.claude.permissions.lists import is_set_aside, listed_entries
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule
from cclint.claude.session import Session
from cclint.engine.access import switches
from cclint.engine.access.changes import code, where
from cclint.engine.access.hooks import when_of
from cclint.engine.access.jobs import jobs_of, names_to_try
from cclint.engine.access.powers import handler_of
from cclint.engine.access.programs import deed_of, exposures, subject_of
from cclint.engine.access.rules import Lists
from cclint.engine.access.settings import agent_modes, mode_node, redirections
from cclint.engine.meant import lookalike
from cclint.engine.targets import Target
from cclint.phrases import listed
from cclint.source import Span
from cclint.syntax.data import Node
from cclint.syntax.secrets import masked

_TITLES = {
    "mode": "Mode and sandbox",
    "read": "May read without asking",
    "change": "May change without asking",
    "run": "May run without asking",
    "reach": "May reach without asking",
    "other": "Other tools that need no approval",
    "at_start": "Runs by itself when the project opens",
    "later": "Runs by itself later",
    "protects": "What protects",
}
_MODES = {
    "default": "what no rule allows asks first",
    "acceptEdits": "edits in the working folders need no approval",
    "plan": "nothing is changed until a plan is approved",
    "auto": "a safety check, and not a person, approves what no rule decides",
    "dontAsk": "what no rule allows is refused",
    "bypassPermissions": "all that no rule denies or asks about runs",
}
_SECTION_OF_SETTING = {
    "permissions.additionalDirectories": "read",
    "sandbox.network.allowedDomains": "reach",
    "enableAllProjectMcpServers": "at_start",
    "enabledMcpjsonServers": "at_start",
    "enabledPlugins": "at_start",
    "extraKnownMarketplaces": "at_start",
}


class Row(NamedTuple):
    text: str  # a user's text in it is masked, and stands in a code span of Markdown
    path: str | None = None  # as people read it. None for what Claude Code does by default
    line: int | None = None


class Section(NamedTuple):
    key: str
    title: str
    rows: list[Row]


class Summary(NamedTuple):
    sections: list[Section]  # always the same ones, in the same order
    passed_over: int  # rows in templates, samples and the like


class _Line(NamedTuple):
    section: str
    text: str
    span: Span | None = None


def summarise(target: Target) -> Summary:
    """Give it `target.for_sharing()` to leave out personal files."""
    access, workspace = Access(target.project), target.workspace
    lines = [*_defaults(target.session), *_grants(access), *_settings(access, target.session), *_programs(access)]
    lines += (*_hooks(access), *_restrictions(access))
    rows: dict[str, list[Row]] = {key: [] for key in _TITLES}
    passed_over = 0
    for section, text, span in dict.fromkeys(lines):
        if span is None:
            rows[section].append(Row(text))
        elif target.covers(span.path) and lookalike(target.project, span.path):
            passed_over += 1
        elif target.covers(span.path):
            rows[section].append(Row(text, masked(workspace.shown(span.path)), span.position.line))
    return Summary([Section(key, title, rows[key]) for key, title in _TITLES.items()], passed_over)


def _defaults(session: Session) -> Iterator[_Line]:
    chosen, mode = mode_node(session), session.mode
    if chosen:
        yield _Line("mode", f"Sessions start in `{mode}` mode: {_MODES[mode]}.", chosen.key_span)
    else:
        yield _Line("mode", f"Interactive sessions start in `{mode}` mode: {_MODES[mode]}.")
        if mode != "default":
            yield _Line("mode", f"`claude -p` starts in `default` mode: {_MODES['default']}.")
    is_off, node = switches.position(session.settings, switches.SANDBOX)
    yield _Line("mode", f"The sandbox is {'off' if is_off else 'on'}.", node.key_span if node else None)
    yield _Line("read", "Files in the working folders.")
    if mode in ("auto", "bypassPermissions"):
        yield _Line("read", f"Files outside them too, in `{mode}` mode.")
    if mode in ("acceptEdits", "auto", "bypassPermissions"):
        yield _Line("change", f"Files in the working folders, in `{mode}` mode.")
    yield _Line("run", "Commands that only read, such as `ls` and `git status`.")


def _grants(access: Access) -> Iterator[_Line]:
    set_aside = {e.span for session in access.project.sessions for e in listed_entries(session) if is_set_aside(e)}
    by_section: dict[str, list[ListedRule]] = {}
    for one in Lists(access).grants:
        by_section.setdefault(_section_of(one.rule), []).append(one)
    for section, rules in by_section.items():
        for text, span in _folded(access, rules):
            yield _Line(section, f"{text}, outside auto mode" if span in set_aside else text, span)


def _section_of(rule: PermissionRule) -> str:
    if rule.tool in PATH_TOOLS:
        return "read" if PATH_TOOLS[rule.tool] == "Read" else "change"
    if rule.tool in ("Bash", "PowerShell", "Monitor"):
        return "run"
    return "reach" if rule.tool.startswith(("Web", "mcp__")) else "other"


def _folded(access: Access, rules: Iterable[ListedRule]) -> Iterator[tuple[str, Span]]:
    """A row for each rule in settings, and one for all those of a skill or an agent."""
    groups: dict[tuple[Reach, Span | None], list[ListedRule]] = {}
    for one in rules:
        groups.setdefault((one.reach, one.span if one.reach.kind == "session" else None), []).append(one)
    for (reach, _), group in groups.items():
        names = listed([code(one.text, one.span) for one in group], most=len(group))
        yield f"{names}{where(reach, access.workspace)}", group[0].span


def _settings(access: Access, own: Session) -> Iterator[_Line]:
    seen: set[Node] = set()
    for session in (own, *access.project.sessions):
        for section, sentence, node in _settings_of(session, is_own=session.cwd == own.cwd):
            if node not in seen:
                seen.add(node)
                place = "" if session is own else where(Reach(session.cwd), access.workspace)
                yield _Line(section, f"{sentence}{place}.", node.key_span)
    for reach, field in agent_modes(access).items():
        sentence = f"The mode{where(reach, access.workspace)} is {code(field.string or '')}, outside auto mode."
        yield _Line("mode", sentence, field.key_span)


def _settings_of(session: Session, *, is_own: bool) -> Iterator[tuple[str, str, Node]]:
    settings = session.settings
    if not is_own and (chosen := mode_node(session)):
        yield "mode", f"The mode is `{session.mode}`", chosen
    for switch in (one for one in switches.SWITCHES if switches.counts(settings, one.key)):
        is_wide, node = switches.position(settings, switch)
        if node and not (is_own and switch is switches.SANDBOX):
            sentence = switch.when_wide if is_wide else switch.when_narrow
            yield _SECTION_OF_SETTING.get(switch.key, "mode"), sentence, node
    for listing in (one for one in switches.LISTINGS if switches.counts(settings, one.key)):
        section = _SECTION_OF_SETTING.get(listing.key, "mode" if listing.widens else "protects")
        for name, item in switches.items_of(settings, listing).items():
            yield section, listing.sentence.replace(" is {} ", " is ").format(code(name, item.span)), item
    for name, node in redirections(session).items():
        yield "reach", f"{code(name)} sends Claude Code's own requests elsewhere", node
    if session.hooks_switch:
        yield "mode", "`disableAllHooks` turns every hook off, guards too", session.hooks_switch


def _programs(access: Access) -> Iterator[_Line]:
    for reach, program in access.programs:
        section = "later" if program.kind == "inline command" or reach.kind == "agent" else "at_start"
        yield _Line(section, f"{subject_of(program)}{where(reach, access.workspace)} {deed_of(program)}.", program.span)
    for what, reach, found in exposures(access):
        sentence = f"{what}{where(reach, access.workspace)} sends a credential to {code(found.host)} over plain http."
        yield _Line("reach", sentence, found.span)
    for file in access.project.settings_files:
        if file.voided_by:
            sentence = "Claude Code ignores this whole file, with any rules and hooks in it, for a fault here."
            yield _Line("mode", sentence, file.voided_by[0])


def _hooks(access: Access) -> Iterator[_Line]:
    for job in sorted(jobs_of(access.workspace, access.hooks), key=lambda job: EVENTS.index(job.hook.event)):
        event, moments = job.hook.event, job.moments(names_to_try(job))
        if not moments:
            continue
        name = f"The {event} hook {handler_of(job.hook)}{where(job.reach, access.workspace)}"
        when, is_at_start = when_of(job, moments), event in OPENING_EVENTS and job.reach.kind in ("session", "plugin")
        approves = ", and can approve calls" if job.powers.approves else ""
        yield _Line("at_start" if is_at_start else "later", f"{name} runs{when or ' every time'}{approves}.", job.span)
        if job.powers.stated:
            yield _Line("protects", f"{name} can block{when}.", job.span)


def _restrictions(access: Access) -> Iterator[_Line]:
    for label, rules in (("Denied", access.denied), ("Asks first", access.asked), ("No tools but", access.agent_tools)):
        yield from (_Line("protects", f"{label}: {text}", span) for text, span in _folded(access, rules))
