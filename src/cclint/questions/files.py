"""Answers a question about a file: the memory and rules that Claude has once it has read it."""

from __future__ import annotations

from collections.abc import Iterator

from cclint.claude.globs import path_matcher, path_patterns
from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.claude.memory.touching import TouchedMemory
from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.decisions import decide
from cclint.claude.permissions.rulings import Verdict
from cclint.claude.session import Session
from cclint.claude.workspace import Scope
from cclint.cost.startup import memory_tokens, startup
from cclint.files import paths
from cclint.memo import remembered
from cclint.phrases import counted, listed, quoted
from cclint.questions.answers import Answer, Line, Load
from cclint.questions.reasons import reason
from cclint.syntax.data import Node


def answer_file(session: Session, question: str, *, in_full: bool = True) -> Answer:
    """Not `in_full`, it may leave out the lines on rules that do not load, of which there can be many."""
    workspace = session.workspace
    path = workspace.resolve(session.cwd, question.strip())
    first = _at_start(session)
    reading = decide(session, Call("Read", path))
    later: list[Load] = []
    lines = []
    if reading.verdict is Verdict.DENY:
        span = reading.entry.span if reading.entry else None
        lines.append(Line("rule", f"Claude cannot read it. {reason(reading.ruling)}", span))
    else:
        # A folder stands for any file in it.
        touched = paths.child(path, "file") if workspace.files.is_folder(path) else path
        waiting = _memory(session).in_reach_of(touched, likely_only=not in_full)
        for file in sorted(waiting, key=lambda file: file.is_scoped):
            field = file.frontmatter.root.get("paths") if file.is_scoped else None
            if field is None or _matches(field, _base(session, file), touched):
                later.append(Load(workspace.shown(file.path), memory_tokens(file.text), "read", _why(session, file)))
            else:
                patterns = listed([quoted(pattern.text) for pattern in path_patterns(field)], "or", most=3)
                lines.append(Line("near", f"This rule waits for a file that matches {patterns}.", field.span))
        lines += _skills_woken(session, touched)
    if not workspace.files.exists(path) and workspace.files.may_read(path):
        lines.append(Line("note", "There is no such file. This would load if it existed."))
    total = counted(sum(load.tokens for load in (*first, *later)), "token")
    summary = f"At start: {_amount(first)}. When Claude reads it: {_amount(later)}."
    return Answer(question, "file", total, summary, lines, loads=(*first, *later))


@remembered
def _at_start(session: Session) -> list[Load]:
    return [Load(item.name, item.tokens, "start", _imported(item.importer)) for item in startup(session).files]


@remembered
def _memory(session: Session) -> TouchedMemory:
    return TouchedMemory(session.workspace, session.cwd, session.settings)


def _amount(loads: list[Load]) -> str:
    tokens = counted(sum(load.tokens for load in loads), "token")
    return f"{counted(len(loads), 'file')}, {tokens}" if loads else "nothing"


def _imported(importer: str) -> str:
    return f"imported by {importer}" if importer else ""


def _base(session: Session, file: MemoryFile) -> str:
    return session.cwd if file.scope is Scope.USER else file.folder


def _matches(field: Node, folder: str, path: str) -> bool:
    return path_matcher([pattern.text for pattern in path_patterns(field)])(paths.relative(path, folder))


def _why(session: Session, file: MemoryFile) -> str:
    shown = session.workspace.shown
    if file.is_scoped:
        return "its `paths` match"
    if file.importer:
        return _imported(shown(file.importer.path))
    return f"{'a rule' if file.kind is MemoryKind.RULE else 'the memory'} of {shown(file.folder)}/"


def _skills_woken(session: Session, path: str) -> Iterator[Line]:
    for skill in session.skills.values():
        field = skill.fields.get("paths") if skill.is_scoped and paths.is_within(path, session.cwd) else None
        if field and _matches(field, session.cwd, path):
            yield Line("note", f"The skill {quoted(skill.name)} joins the listing.", field.span)
