"""Questions to the model: what Claude Code does with a call, a file, a skill, an agent, a server or a setting."""

from __future__ import annotations

import re

from cclint.claude.facts.tools import RETIRED_TOOLS, TOOL_ALIASES, TOOLS
from cclint.claude.permissions.calls import NEED_AN_ARGUMENT, Call, parse_call
from cclint.claude.session import Session
from cclint.errors import CclintError
from cclint.files import paths
from cclint.phrases import did_you_mean, listed, quoted
from cclint.questions.answers import Answer, explanation

__all__ = ["Answer", "answer", "call_in", "explanation"]

KINDS = ("skill", "agent", "server", "setting")


def answer(session: Session, question: str, mode: str | None = None) -> Answer:
    """A path is taken from where the session starts. Raises CclintError for a malformed question."""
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
