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
    text, at = source.text, 0
    if not Parsed(text, "javascript").root.has_error:
        return None

    def fault(start: int, detail: str) -> Fault:
        return Fault("javascript-syntax", source.span(start, start + 1), detail)

    opened: list[tuple[str, int]] = []
    while token := re.compile(_TOKEN).search(text, at):
        sign, start, at = token[0][0], token.start(), token.end()
        in_template = sign == "`"
        if token[0] in ("'", '"'):
            return fault(start, "this quote is not closed on its line")
        if sign in _CLOSERS:  # alone, or before a regular expression
            opened.append((sign, start))
        elif sign in ")]}":
            if not opened:
                return fault(start, f"`{sign}` closes nothing")
            opener, begin = opened.pop()
            if _CLOSERS[opener] != sign:
                return fault(begin, f"`{opener}` meets `{sign}` before its `{_CLOSERS[opener]}`")
            in_template = opener == "${"
        if in_template and (rest := re.compile(_TEMPLATE_TEXT).match(text, at)):
            at = rest.end()
            if rest[1] is None:
                return fault(start, "this template is never closed")
            opened += [("${", at - 2)] * (rest[1] == "${")
    return fault(opened[-1][1], f"`{opened[-1][0]}` is never closed") if opened else None
