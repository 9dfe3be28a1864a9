"""How a rule is declared, and how the package of a subject says when to load it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Literal, NamedTuple, Protocol, TypeVar

from cclint.claude.project import Project
from cclint.claude.workspace import Workspace
from cclint.config import Config
from cclint.finding import Evidence, Finding, Impact, Level
from cclint.source import Source

ERROR, WARNING, NOTE = Level.ERROR, Level.WARNING, Level.NOTE
PROVEN, SUSPECTED = Evidence.PROVEN, Evidence.SUSPECTED
REDUCED, ADVICE = Impact.REDUCED, Impact.ADVICE

MAX_FINDINGS = 500  # of one rule in one file

FixKind = Literal["safe", "unsafe"]


class Context(NamedTuple):
    """All that a rule may ask."""

    project: Project
    config: Config

    @property
    def workspace(self) -> Workspace:
        return self.project.workspace


class Rule(NamedTuple):
    id: str
    level: Level  # the gravest that the engine gives its findings
    fix: FixKind | None  # the safest that it offers
    security: float | None  # severity for code scanning, from 0.1 to 10
    run: Callable[[Context, str | None], Iterable[Finding]]  # a path narrows a file rule to that file
    per_file: bool
    needs_user: bool = False  # it can tell nothing without the home scope


class Modules(NamedTuple):
    """Modules of rules in one subject's package, which lists them as `RULES`.

    Importing the rules takes longer than running them on most projects. So these are loaded only for a project that
    has what they need. The suite holds each `needs` against every conformance case.
    """

    names: list[str]
    needs: Callable[[Context], object] | None = None


class _InFile(Protocol):
    @property
    def source(self) -> Source: ...


Subject = TypeVar("Subject", bound=_InFile)
FileCheck = Callable[[Subject, Context], Iterable[Finding]]
ProjectCheck = Callable[[Context], Iterable[Finding]]


def file_rule(
    id: str,
    level: Level,
    each: Callable[[Project], Iterable[Subject]],
    *,
    fix: FixKind | None = None,
    security: float | None = None,
    is_slow: bool = False,
) -> Callable[[FileCheck[Subject]], Rule]:
    """A rule that looks at one thing at a time and reports in that thing's file, so an editor can rerun it there.

    One that `is_slow`, as it is to parse every hook's command or follow a script, waits for a pause in typing.
    """

    def declare(check: FileCheck[Subject]) -> Rule:
        def run(context: Context, only: str | None) -> Iterable[Finding]:
            for subject in each(context.project):
                if only is None or subject.source.path == only:
                    yield from islice(check(subject, context), MAX_FINDINGS + 1)

        return Rule(id, level, fix, security, run, per_file=not is_slow)

    return declare


def project_rule(
    id: str, level: Level, *, fix: FixKind | None = None, security: float | None = None, needs_user: bool = False
) -> Callable[[ProjectCheck], Rule]:
    """A rule that compares files, or reports somewhere else than where it starts."""
    return lambda check: Rule(id, level, fix, security, lambda context, _: check(context), False, needs_user)
