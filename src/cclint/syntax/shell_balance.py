"""Finds the quote or keyword that leaves shell text unbalanced.

tree-sitter rejects some text that a shell accepts, so its errors alone prove nothing. This is a second opinion.
"""

from __future__ import annotations

import re
from itertools import zip_longest

from cclint.source import Fault
from cclint.syntax.shell import Shell

_TOKEN = r"""(?sx)(?P<conflict><{7}\ )
    |(?P<skip>[ \t]+|\\\n|\#[^\n]*|\(\((?>\$\(\([^()]*+\)\)|.){0,500}?\)\)|\[\[\s.{0,1000}?\s\]\]|<<<)
    |<<-?[ \t]*["'\\]?(?P<heredoc>[^\s"';&|<>()]+)["']?|(?P<redirect>[<>]&?)|(?P<operator>[;&|\n()])"""
_HEAD = r"(?:function +\S+|coproc(?: +\w+)?|for +\w+|\)\)) +\Z"  # a body may follow these with no `;`
_DANGLING = r"(?<![|>;])(&&|\|\|?+)\s*+(?:\Z|&&|[|;])"
# For each keyword: what must be open, and what is open after it.
_STEPS: dict[str, tuple[str | None, str | None]] = {
    "if": (None, "if"), "then": ("if", "then"), "elif": ("then", "if"), "else": ("then", "then"), "fi": ("then", None),
    "for": (None, "loop"), "while": (None, "loop"), "until": (None, "loop"), "select": (None, "loop"),
    "do": ("loop", "do"), "done": ("do", None), "case": (None, "case"), "esac": ("case", None),
    "{": (None, "{"), "}": ("{", None), "(": (None, "("), ")": ("(", None),
}  # fmt: skip
_BODY_ENDS = ("fi", "elif_clause", "else_clause", "done", "}")
_AWAITED = {"if": "; then", "then": "; fi", "loop": "; do", "do": "; done", "case": "esac", "{": "; }", "(": ")"}


class _Unbalanced(Exception):
    """Its arguments are the start, the end and the detail."""


def syntax_fault(shell: Shell) -> Fault | None:
    if not shell.root.has_error and (fault := _overlooked(shell)):
        return fault
    # The grammar lets `echo (text)` pass, and no shell does.
    if not shell.root.has_error and not any(
        one.parent and one.parent.type == "command" for one in shell.nodes("subshell")
    ):
        return None
    try:
        _code(shell.text, 0, nested=False)
    except _Unbalanced as error:
        start, end, detail = error.args
        return Fault("shell-syntax", shell.locate(start, end), detail)
    except RecursionError:
        return None
    return None


def _overlooked(shell: Shell) -> Fault | None:
    """The grammar also lets an empty body pass, and `;;` in the place of `;`."""
    for node in shell.nodes("program", "if_statement", "elif_clause", "else_clause", "do_group", "compound_statement"):
        parts = [child for child in node.children if child.type != "comment"]
        for part, following in zip_longest(parts, parts[1:]):
            if part.type == ";;" and not shell.nodes("case_statement"):
                return Fault("shell-syntax", shell.span(part), "`;;` stands outside a `case`")
            if part.type in ("then", "else", "do", "{") and (following is None or following.type in _BODY_ENDS):
                return Fault("shell-syntax", shell.span(part), f"no command follows `{part.type}`")
    return None


def _code(text: str, at: int, *, nested: bool) -> int:
    """Reads commands up to the end, or if `nested` past the `)` that ends them."""
    opened: list[tuple[str, int, int]] = []
    heredocs: list[str] = []
    begin, program, starts_command, tokens = at, "", True, re.compile(_TOKEN)
    while at < len(text):
        token, start = tokens.match(text, at), at
        at = token.end() if token else _word(text, at)
        word, top = text[start:at], opened[-1][0] if opened else None
        if token and token.lastgroup not in ("operator", "conflict"):
            heredocs += filter(None, [token["heredoc"]])
            continue
        if word == "\n":
            at = _past_heredocs(text, at, heredocs)
        if word == ")" and nested and not opened:
            return at
        is_pattern = top == "case" and (word == ")" or (word != "esac" and text[at : at + 1] in (")", "|")))
        _refuse_stray(text, start, at, program)
        program = word if starts_command or token else program
        opens_body = word in ("{", "do") and re.search(_HEAD, text[max(0, start - 80) : start]) is not None
        if token and (dangling := re.compile(_DANGLING).match(text, start)):
            raise _Unbalanced(start, dangling.end(1), f"no command follows `{dangling[1]}`")
        if word in _STEPS and (token or starts_command or opens_body) and not is_pattern:
            _take_step(opened, word, start, at)
        starts_command = token is not None or (
            starts_command and word in (*_STEPS, "!", "time") and word not in ("for", "case")
        )
    if opened:
        top, start, end_at = opened[-1]
        raise _Unbalanced(start, end_at, f"`{text[start:end_at]}` lacks its `{_AWAITED[top]}`")
    if nested:
        raise _Unbalanced(begin - 2, begin, "`$(` is never closed")
    return at


def _refuse_stray(text: str, start: int, end: int, program: str) -> None:
    if text[start:end] == "<<<<<<< ":
        raise _Unbalanced(start, end - 1, "a merge left its conflict marker here")
    if text[start:end] == "(" and program in ("echo", "printf") and text[start - 1] == " ":
        raise _Unbalanced(start, end, "a `(` in an argument needs quotes")


def _past_arithmetic(text: str, at: int) -> int | None:
    """The end of the `((…))` at `at`, if there is one. In it `<<` is a shift."""
    if not text.startswith("((", at):
        return None
    depth = 0
    for bracket in re.compile(r"[()]").finditer(text, at, at + 500):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end() if text[bracket.start() - 1] == ")" else None
    return None


def _past_heredocs(text: str, at: int, delimiters: list[str]) -> int:
    while delimiters:
        end = re.compile(rf"(?m)^\t*{re.escape(delimiters.pop(0))}(?=\)|$)").search(text, at)
        at = end.end() if end else len(text)
    return at


def _take_step(opened: list[tuple[str, int, int]], keyword: str, start: int, end: int) -> None:
    """Opens, continues or closes a compound command, as `if`, `then` and `fi` do."""
    needed, after = _STEPS[keyword]
    top = opened[-1][0] if opened else None
    if needed and top != needed:
        detail = f"expected `{_AWAITED[top]}`, found `{keyword}`" if top else f"`{keyword}` has nothing to belong to"
        raise _Unbalanced(start, end, detail)
    place = opened.pop()[1:] if needed else (start, end)
    if after:
        opened.append((after, *place))


def _word(text: str, at: int, closer: str = "") -> int:
    """Reads one word, or if there is a `closer`, past the end of the `"` or `${` just before `at`."""
    begin = at
    while at < len(text):
        character, pair = text[at], text[at : at + 2]
        if character == closer:
            return at + 1
        if not closer and character in " \t\n;&|<>()":
            return at
        if character == "\\":
            at += 2
        elif pair == "$(":
            at = _past_arithmetic(text, at + 1) or _code(text, at + 2, nested=True)
        elif pair == "${" or character == '"':
            at = _word(text, at + 1, '"') if character == '"' else _word(text, at + 2, "}")
        elif character == "`" or (closer != '"' and (character == "'" or pair == "$'")):
            quoted = re.compile(r"(?s)'[^']*'|`(?:\\.|[^`\\])*+`|\$'(?:\\.|[^'\\])*+'").match(text, at)
            if quoted is None:
                raise _Unbalanced(at, at + 1, "this quote is never closed")
            at = quoted.end()
        else:
            at += 1
    if closer:
        raise _Unbalanced(begin - 1, begin, f"this {'quote' if closer != '}' else 'brace'} is never closed")
    return at
