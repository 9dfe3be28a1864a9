"""Questions to the model: what Claude Code does with a call, a file, a skill, an agent, a server or a setting."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cclint.claude.facts.tools import RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from cclint.claude.permissions.calls import NEED_AN_ARGUMENT, Call, parse_call
from cclint.claude.personal import is_shared_file
from cclint.claude.session import Session
from cclint.errors import CclintError
from cclint.files import paths
from cclint.phrases import did_you_mean, listed, quoted
from cclint.questions.answers import Answer, Line, explanation

__all__ = ["Answer", "answer", "call_in", "explanation", "refuse_an_unquoted_command"]

KINDS = ("skill", "agent", "server", "setting")


def answer(session: Session, question: str, mode: str | None = None) -> Answer:
    """A path is taken from where the session starts. Raises CclintError for a malformed question."""
    found = _answer(session, question, mode)
    return found._replace(lines=[*found.lines, *_unread_settings(session, found), *_personal_file(session, found)])


def _unread_settings(session: Session, found: Answer) -> Iterator[Line]:
    """Those of a folder above, which one would expect to hold."""
    workspace = session.workspace
    above = (one for one in paths.lineage(session.cwd) if one != session.cwd and paths.is_within(one, workspace.root))
    for folder in above if found.kind in ("call", "setting") else ():
        source = workspace.files.read(paths.child(folder, ".claude/settings.json"))
        if source and all(file.source is not source for file in session.settings.files):
            text = f"Started in {quoted(workspace.shown(session.cwd))}, Claude Code does not read this file."
            yield Line("ignored", text, source.head)


def _personal_file(session: Session, found: Answer) -> Iterator[Line]:
    workspace, span = session.workspace, found.span
    if span and paths.is_within(span.path, workspace.root) and not is_shared_file(workspace, span.path):
        yield Line("note", "This file is personal: a fresh clone, `cclint access` and expectations lack it.", span)


def _answer(session: Session, question: str, mode: str | None) -> Answer:
    text = question.strip()
    if not text or "\0" in text:
        raise CclintError("a question is empty, or holds a null character. Ask as in `cclint why 'Bash(git push)'`.")
    is_there = session.workspace.files.exists(paths.join(session.cwd, text))
    named = re.fullmatch(r"(?s)([A-Za-z]{2,}):(.*)", text)
    if named and (named[1] in KINDS or not is_there):
        from cclint.questions.names import answer_name

        return answer_name(session, question, *_kind_and_name(named[1], named[2].strip()))
    if text in (*TOOLS, *TOOL_ALIASES) or (not is_there and _looks_like_a_call(text)):
        from cclint.questions.calls import answer_call

        return answer_call(session, question, call_in(text), mode)
    if not is_there:
        _refuse_a_bare_command(text)
    from cclint.questions.files import answer_file

    return answer_file(session, question)


def _kind_and_name(kind: str, name: str) -> tuple[str, str]:
    if name.startswith("//"):
        raise CclintError(f"{quoted(f'{kind}:{name}')} is an address. Ask about it as `WebFetch(ADDRESS)`.")
    if kind not in KINDS:
        known = listed([f"`{one}:`" for one in KINDS], "or")
        raise CclintError(f"`{kind}:` is no kind of question. Write {known}.{did_you_mean(kind, KINDS)}")
    if not name:
        raise CclintError(f"`{kind}:` needs a name after it.")
    return kind, name


def _looks_like_a_call(text: str) -> bool:
    """A path may have parentheses too, as `app/(shop)/page.tsx` does."""
    return re.match(r"mcp__|\(.*\)$|[\w*-]+ *\((?![^()]*\)[./])", text) is not None


def call_in(text: str) -> Call:
    """Raises CclintError if it is none that Claude could make."""
    call = parse_call(text)
    if call is None:
        is_open = "(" in text and not text.endswith(")")
        cause = "it does not end with `)`" if is_open else "it does not begin with one tool's name"
        raise CclintError(f"{quoted(text)} is not a call: {cause}. Write `Tool(argument)`, as in `Bash(git push)`.")
    if call.tool.startswith("mcp__"):
        if not re.fullmatch(r"mcp__.+__.+", call.tool):
            raise CclintError(f"`{call.tool}` names no tool of a server. Write `mcp__SERVER__TOOL`.")
    elif call.tool not in TOOLS:
        if call.tool in RETIRED_TOOLS:
            raise CclintError(f"Claude Code has no `{call.tool}` tool any more.")
        raise CclintError(f"Claude Code has no tool called `{call.tool}`.{did_you_mean(call.tool, TOOLS)}")
    if call.tool in NEED_AN_ARGUMENT and not call.argument:
        raise CclintError(f"`{call.tool}` needs its command, path, address or name, as in `{call.tool}(…)`.")
    if call.tool == "WebFetch" and not re.fullmatch(r"[\w.:-]+", call.host):
        raise CclintError(f"{quoted(text)} names no host. Write an address, as in `WebFetch(https://example.com)`.")
    return call


def _refuse_a_bare_command(text: str) -> None:
    """A file need not exist yet, but words with spaces between them are hardly one."""
    if re.match(r"[\w-]+\s", text) and not paths.extension(text):
        raise CclintError(f"{quoted(text)} is no file. To ask about a command, write {quoted(f'Bash({text})')}.")


def refuse_an_unquoted_command(session: Session, questions: Sequence[str]) -> None:
    """`cclint why git push` would be answered as two files that do not exist."""
    first, line = questions[0], " ".join(questions)
    is_a_word = re.fullmatch(r"[a-z][a-z\d-]*", first) and not re.search(r"\(|\w:\w", line)
    if len(questions) > 1 and is_a_word and not session.workspace.files.exists(paths.join(session.cwd, first)):
        raise CclintError(f"{quoted(first)} is no file. To ask about a command, write {quoted(f'Bash({line})')}.")
