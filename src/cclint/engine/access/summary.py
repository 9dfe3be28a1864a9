"""What Claude may do without asking, what runs by itself, and what protects, as plain data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cclint.checks.permissions.review import entries_in
from cclint.checks.rule import PROVEN
from cclint.claude.access import Access, ListedRule, Reach
from cclint.claude.facts.events import EVENTS, OPENING_EVENTS
from cclint.claude.facts.hook_io import STOP_EVENTS
from cclint.claude.mcp.servers import needs_approval
from cclint.claude.permissions.lists import is_set_aside, listed_entries, lists_of
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule
from cclint.claude.permissions.rulings import Verdict
from cclint.claude.session import Session
from cclint.engine.access import folding, switches
from cclint.engine.access.changes import code, where
from cclint.engine.access.hooks import when_of
from cclint.engine.access.jobs import Job, jobs_of, names_to_try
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
    "sandbox.autoAllowBashIfSandboxed": "run",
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
    also: Sequence[tuple[str, int]] = ()  # the other paths and lines that it stands for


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
    also: tuple[Span, ...] = ()


class _Sieve:
    """Lets through what is in the target and meant to load, and counts the rest."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.passed_over: set[Span] = set()

    def keeps(self, span: Span) -> bool:
        if self.target.covers(span.path) and lookalike(self.target.project, span.path):
            self.passed_over.add(span)
        return self.target.covers(span.path) and span not in self.passed_over


def summarise(target: Target) -> Summary:
    """Give it `target.for_sharing()` to leave out personal files."""
    access, sieve = Access(target.project), _Sieve(target)
    lines = [*_defaults(target.session), *_settings(access, target.session), *_programs(access)]
    lines += (*_hooks(access, sieve), *_rules(access, sieve))

    def place(span: Span) -> tuple[str, int]:
        return masked(target.workspace.shown(span.path)), span.position.line

    rows: dict[str, list[Row]] = {key: [] for key in _TITLES}
    for section, text, span, also in dict.fromkeys(lines):
        if span is None:
            rows[section].append(Row(text))
        elif sieve.keeps(span):
            first, *others = dict.fromkeys(map(place, (span, *also)))
            rows[section].append(Row(text, *first, others))
    return Summary([Section(key, title, rows[key]) for key, title in _TITLES.items()], len(sieve.passed_over))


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
    lists = lists_of(session, False)
    for tool, section, text in _unasked(session, is_sandboxed=not is_off):
        if not (lists.whole_tool(Verdict.DENY, tool) or lists.whole_tool(Verdict.ASK, tool)):
            yield _Line(section, text)


def _unasked(session: Session, *, is_sandboxed: bool) -> Iterator[tuple[str, str, str]]:
    """What each tool does with no rule, and the section for it."""
    mode = session.mode
    yield "Read", "read", "Files in the working folders."
    yield "Bash", "run", "Commands that only read, such as `ls` and `git status`."
    yield "WebFetch", "reach", "Some sites of documentation, with WebFetch."
    if is_sandboxed and not session.settings.value("sandbox", "autoAllowBashIfSandboxed"):
        yield "Bash", "run", "Commands in the sandbox, by default."
    if mode in ("acceptEdits", "auto", "bypassPermissions"):
        yield "Edit", "change", f"Files in the working folders, in `{mode}` mode."
    if mode in ("auto", "bypassPermissions"):
        passes = " that the safety check passes" if mode == "auto" else ""
        yield "Read", "read", f"Files outside them too, in `{mode}` mode."
        yield "Bash", "run", f"Any other command{passes}, in `{mode}` mode."
        yield "WebFetch", "reach", f"Any other site{passes}, in `{mode}` mode."


def _rules(access: Access, sieve: _Sieve) -> Iterator[_Line]:
    workspace, dead = access.workspace, _dead_rules(access)

    def working(rules: list[ListedRule]) -> list[ListedRule]:
        return [one for one in rules if one.span not in dead and sieve.keeps(one.span)]

    set_aside = {e.span for session in access.project.sessions for e in listed_entries(session) if is_set_aside(e)}
    groups: dict[tuple[str, str], list[ListedRule]] = {}  # by section, and by the words around the rules
    for one in working(Lists(access).grants):
        is_checked = one.span in set_aside or (one.reach.kind == "skill" and one.rule.tool == "Bash")
        groups.setdefault((_section_of(one.rule), "{}, outside auto mode" if is_checked else "{}"), []).append(one)
    groups["protects", "Denied: {}"] = working(access.denied)
    groups["protects", "Asks first: {}"] = working(access.asked)
    for (section, words), rules in groups.items():
        for text, (span, *also) in (*folding.by_program(rules, workspace), *folding.by_rule(rules)):
            yield _Line(section, words.format(text), span, tuple(also))
    for text, (span, *also) in folding.by_list(working(access.agent_tools)):
        yield _Line("protects", f"May use only: {text}", span, tuple(also))


def _dead_rules(access: Access) -> set[Span]:
    """Those that `cclint check` proves to match no call, which must not pass for protection."""
    files = access.settings_files
    reviewed = (entry for file in files for entry in entries_in(access.project.session_for(file.folder), file))
    return {node.span for node, _, found in reviewed if found and found.matches_nothing and found.evidence is PROVEN}


def _section_of(rule: PermissionRule) -> str:
    if rule.tool in PATH_TOOLS:
        return "read" if PATH_TOOLS[rule.tool] == "Read" else "change"
    if rule.tool in ("Bash", "PowerShell", "Monitor"):
        return "run"
    return "reach" if rule.tool.startswith(("Web", "mcp__")) else "other"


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
            yield _SECTION_OF_SETTING.get(switch.key, "mode") if is_wide else "mode", sentence, node
    for listing in (one for one in switches.LISTINGS if switches.counts(settings, one.key)):
        section = _SECTION_OF_SETTING.get(listing.key, "mode" if listing.widens else "protects")
        for name, item in switches.items_of(settings, listing).items():
            yield section, listing.sentence.replace(" is {} ", " is ").format(code(name, item.span)), item
    for name, node in redirections(session).items():
        yield "reach", f"{code(name)} sends Claude Code's own requests elsewhere", node
    if session.hooks_switch:
        yield "mode", "`disableAllHooks` turns every hook off, guards too", session.hooks_switch


def _programs(access: Access) -> Iterator[_Line]:
    unapproved = {
        server.node
        for reach, server in access.servers
        if reach.kind == "session" and needs_approval(server, access.project.session_for(reach.folder).settings)
    }
    for reach, program in access.programs:
        section = "later" if program.kind == "inline command" or reach.kind == "agent" else "at_start"
        once = ", once approved or under `claude -p`" if program.node in unapproved else ""
        sentence = f"{subject_of(program)}{where(reach, access.workspace)} {deed_of(program)}{once}."
        yield _Line(section, sentence, program.span)
    for what, reach, found in exposures(access):
        sentence = f"{what}{where(reach, access.workspace)} sends a credential to {code(found.host)} over plain http."
        yield _Line("reach", sentence, found.span)
    for file in access.project.settings_files:
        if file.voided_by:
            sentence = "Claude Code ignores this whole file, with any rules and hooks in it, for a fault here."
            yield _Line("mode", sentence, file.voided_by[0])


def _hooks(access: Access, sieve: _Sieve) -> Iterator[_Line]:
    """A guard is listed once, under what protects. A command that is on several events has one row."""
    alike: dict[tuple[str, Reach, tuple[str, ...], str], list[Job]] = {}
    for job in sorted(jobs_of(access.workspace, access.hooks), key=lambda job: EVENTS.index(job.hook.event)):
        if not (moments := job.moments(names_to_try(job))) or not sieve.keeps(job.span):
            continue
        is_at_start = job.hook.event in OPENING_EVENTS and job.reach.kind in ("session", "plugin")
        is_guard = job.powers.stated and job.hook.event not in STOP_EVENTS  # to block there keeps Claude working
        section = "protects" if is_guard else "at_start" if is_at_start else "later"
        can = listed(
            [verb for verb, has in (("block", job.powers.stated), ("approve calls", job.powers.approves)) if has]
        )
        deed = f"runs{when_of(job, moments) or ' every time'}{can and ', and can '}{can}"
        alike.setdefault((section, job.reach, job.work, deed), []).append(job)
    for (section, reach, _, deed), (first, *others) in alike.items():
        events = listed([job.hook.event for job in (first, *others)], most=len(EVENTS))
        sentence = f"The {events} hook {handler_of(first.hook)}{where(reach, access.workspace)} {deed}."
        yield _Line(section, sentence, first.span, tuple(job.span for job in others))
