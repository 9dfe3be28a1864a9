"""JavaScript whose brackets do not pair up.

tree-sitter rejects some text that Node accepts, so its errors alone prove nothing. The brackets are a second opinion.
"""

import re

from cclint.source import Fault, Source
from cclint.syntax.grammar import Parsed

_CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}
_TOKEN = r"""(?x)\A\#!.*|//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:[^"\\\n]|\\[\s\S])*+"|'(?:[^'\\\n]|\\[\s\S])*+'
    |(?:[(,=:\[!&|?{;>]|\breturn)\s{0,80}/(?![/*])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}+\]){1,500}+/|[][(){}`"']"""
_TEMPLATE_TEXT = r"(?:[^`\\$]|\\[\s\S]|\$(?!\{))*+(`|\$\{)?"


def javascript_fault(source: Source) -> Fault | None:
    fault = _unbalanced(source.text) if Parsed(source.text, "javascript").root.has_error else None
    if fault is None:
        return None
    start, detail = fault
    return Fault("javascript-syntax", source.span(start, start + 1), detail)


def _unbalanced(text: str) -> tuple[int, str] | None:
    """Where a bracket or a quote lacks its partner, and how."""
    at = 0
    opened: list[tuple[str, int]] = []
    while token := re.compile(_TOKEN).search(text, at):
        sign, start, at = token[0][0], token.start(), token.end()
        in_template = sign == "`"
        if token[0] in ("'", '"'):
            return start, "this quote is not closed on its line"
        if sign in _CLOSERS:  # alone, or before a regular expression
            opened.append((sign, start))
        elif sign in ")]}":
            if not opened:
                return start, f"`{sign}` closes nothing"
            opener, begin = opened.pop()
            if _CLOSERS[opener] != sign:
                return begin, f"`{opener}` meets `{sign}` before its `{_CLOSERS[opener]}`"
            in_template = opener == "${"
        if in_template and (rest := re.compile(_TEMPLATE_TEXT).match(text, at)):
            at = rest.end()
            if rest[1] is None:
                return start, "this template is never closed"
            if rest[1] == "${":
                opened.append(("${", at - 2))
    return (opened[-1][1], f"`{opened[-1][0]}` is never closed") if opened else None
