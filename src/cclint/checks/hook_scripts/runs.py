"""How a rule about a hook's script is declared. One script often serves several hooks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from cclint.checks.hook_scripts.wording import without_comments
from cclint.checks.hooks import loaded
from cclint.checks.rule import SUSPECTED, Context, FixKind, Rule, project_rule
from cclint.claude.commands.launch import launch
from cclint.claude.facts.hook_io import BLOCKS, STATUS_LINE, STOP_EVENTS
from cclint.claude.hooks.tables import Hook
from cclint.claude.project import Project
from cclint.finding import Finding, Fix, Level, Related
from cclint.memo import remembered
from cclint.scripts.behaviour import command_behaviour, hook_behaviour
from cclint.scripts.model import Behaviour, Site
from cclint.source import Span
from cclint.syntax.code import Code, Place
from cclint.syntax.data import Node

STOP_ONCE = "To avoid a loop, exit with 0 when the input's `stop_hook_active` is true."


class Run(NamedTuple):
    """A command as one hook, or the status line, starts it."""

    event: str
    handler: Node
    hook: Hook | None
    does: Behaviour

    @property
    def matcher(self) -> str | None:
        return self.hook.group.string_at("matcher") if self.hook else None

    @property
    def is_async(self) -> bool:
        return self.hook is not None and (self.hook.is_on("async") or self.hook.is_on("asyncRewake"))

    @property
    def declared_at(self) -> Span:
        """The name of its event."""
        return ((self.hook and self.hook.group.parent) or self.handler).key_span

    @property
    def job(self) -> str:
        """What exit code 2 does, for an event that it blocks."""
        return "keep Claude working" if self.event in STOP_EVENTS else f"block {BLOCKS[self.event]}"

    @property
    def reads_stdin(self) -> bool:
        return bool(self.does.stdin_reads) or self.does.may_read_stdin

    @property
    def may_loop(self) -> bool:
        """Whether a block, or added context, would send Claude back to work again and again."""
        return self.event in STOP_EVENTS and not self.mentions("stop_hook_active")

    @property
    def names_other_agents(self) -> bool:
        """Such a script may take each agent's input, and print each its own form. This proves nothing."""
        return self.mentions(r"(?i)cursor|gemini|codex|copilot|windsurf|opencode|antigravity")

    def mentions(self, pattern: str) -> bool:
        """Whether it is in the command or a script, outside comments."""
        command = (word.string or "" for word in (self.handler.get("command"), *self.handler.items_at("args")) if word)
        texts = (*command, *(script.text for script in self.does.scripts))
        return any(re.search(pattern, without_comments(text)) for text in texts)

    def find(self, pattern: str, mark: str = "") -> Iterator[tuple[Site, re.Match[str]]]:
        """Each place where it is written, outside comments. The hook may never get there, so this proves nothing.

        `mark` is text that each match holds, and is far quicker to look for.
        """
        command = self.handler.get("command")
        for code in (*([Code.of_string(command)] if command else []), *map(Code.of_file, self.does.scripts)):
            for match in re.finditer(pattern, code.text) if mark in code.text else ():
                place = Place(code, *match.span())
                start = place.line.text[: min(place.end, place.line.end) - place.line.start].strip()
                if start in without_comments(code.text):
                    yield Site(place, "shell", behind_dispatch=False), match


Found = Iterator[tuple[Site, Finding]]
_Check = Callable[[Run, Context], Found]
_Basis = Literal["whole hook", "way there"]


def script_rule(
    id: str,
    level: Level,
    *,
    fix: FixKind | None = None,
    security: float | None = None,
    in_every_use: bool = False,
    rests_on: _Basis = "whole hook",
) -> Callable[[_Check], Rule]:
    """With `in_every_use`, a line is blamed only if it is wrong for each hook that reaches it.

    `rests_on` is what has to be exactly known for a finding to be proven, or fixed. A rule that counts on anything
    that the hook never does, such as block in another way, rests on the whole hook.
    """
    declare = project_rule(id, level, fix=fix, security=security)
    return lambda check: declare(lambda context: _judge_all(check, context, in_every_use, rests_on))


def _judge(check: _Check, run: Run, context: Context, rests_on: _Basis) -> Iterator[tuple[Span, Finding]]:
    for site, finding in check(run, context):
        is_exact = run.does.is_exact if rests_on == "whole hook" else site.exact
        if not site.behind_dispatch:
            yield site.place.span, finding if is_exact else finding._replace(evidence=SUSPECTED, fix=None)


def _judge_all(check: _Check, context: Context, in_every_use: bool, rests_on: _Basis) -> list[Finding]:
    blamed: dict[Span, tuple[Span, Finding]] = {}
    excused: set[Span] = set()
    verdicts: list[tuple[Run, list[Finding]]] = []
    for run in runs(context.project):
        found = list(_judge(check, run, context, rests_on))
        verdicts.append((run, [finding for _, finding in found]))
        for site, finding in found:
            blamed.setdefault(finding.span, (site, _linked(finding, run)))
        if in_every_use and run.does.scripts:
            excused |= run.does.reached - {site for site, _ in found}
    return [
        finding._replace(fix=finding.fix and partial(_agreed_fix, finding, verdicts))
        for site, finding in blamed.values()
        if site not in excused
    ]


def _agreed_fix(finding: Finding, verdicts: list[tuple[Run, list[Finding]]]) -> Fix | None:
    """A script is edited only if every hook that runs it needs that very edit, each time that it gets there."""
    fix = finding.fix and finding.fix()
    if fix is None:
        return None
    for run, findings in verdicts:
        here = [other for other in findings if other.span == finding.span]
        if not here and any(script.path in fix.paths for script in run.does.scripts):
            return None
        if any(other.fix is not finding.fix and (other.fix and other.fix()) != fix for other in here):
            return None
    return fix


def _linked(finding: Finding, run: Run) -> Finding:
    elsewhere = finding.span.source is not run.handler.source
    return (
        finding._replace(related=[*finding.related, Related(run.declared_at, "run from here")])
        if elsewhere
        else finding
    )


@remembered
def runs(project: Project) -> list[Run]:
    workspace = project.workspace
    found = [Run(hook.event, hook.handler, hook, hook_behaviour(workspace, hook)) for hook in loaded.hooks(project)]
    for file in loaded.settings_files(project):
        line = file.root.get(STATUS_LINE)
        if line and (command := line.get("command")) and command.string:
            started = launch(workspace, command, None, file.folder, None)
            found.append(Run(STATUS_LINE, line, None, command_behaviour(workspace, line, started, STATUS_LINE)))
    return found
