"""Shell text that bash runs and dash does not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.source import Span
from cclint.syntax.shell import Shell

_SYNTAX_ERROR = "a syntax error, with exit code 2"
_NOT_FOUND = "not found"
# The type of node, the text that it begins with, and what that is to dash.
_NODES = {
    "test_command": (r"\[\[", _NOT_FOUND),
    "herestring_redirect": (r"\d*<<<", _SYNTAX_ERROR),
    "process_substitution": (r"[<>]\(", _SYNTAX_ERROR),
    "array": (r"\(", _SYNTAX_ERROR),
    "function_definition": (r"function(?=\s)", _SYNTAX_ERROR),
    "c_style_for_statement": (r"for", _SYNTAX_ERROR),
    "declaration_command": (r"declare|typeset", _NOT_FOUND),
    "expansion": (r"\$\{(?:!\w|#?\w+(?:\[|/|\^|,|: ?\d|: -\d))[^}]*\}", "a bad substitution, with exit code 2"),
    "compound_statement": (r"\(\(", "the start of two subshells, not of arithmetic"),
    "ansi_c_string": (r"\$'", "a plain `$` and a quote before 0.5.13"),
    "file_redirect": (r"&>>?", "`&` and then `>`, which runs the command in the background"),
}
_BUILTINS = ("source", "shopt", "mapfile", "readarray", "pushd", "popd", "let")
# Text that asks which shell it is in, or hands over to bash, may never reach these.
_ADAPTS = r"BASH_VERSION|\$\{?BASH\b|exec \S*(?:env )?bash"


class Bashism(NamedTuple):
    text: str
    span: Span
    effect: str

    @property
    def is_fatal(self) -> bool:
        """Whether no dash can do what is meant. `&>` often passes unnoticed, and newer ones have the others."""
        return not self.text.startswith(("&>", "pipefail", "$'"))


def bashisms(shell: Shell) -> list[Bashism]:
    """The gravest first, and then in the order written."""
    found = [] if re.search(_ADAPTS, shell.text) else _bashisms(shell)
    return sorted(found, key=lambda one: (not one.is_fatal, one.span.start))


def _bashisms(shell: Shell) -> Iterator[Bashism]:
    for node in shell.nodes(*_NODES):
        pattern, effect = _NODES[node.type]
        if found := re.match(pattern, shell.text_of(node).lstrip()):
            span = shell.span(node)
            start = max(span.start + span.text.find(found[0]), span.start)
            yield Bashism(found[0], span.source.span(start, start + len(found[0])), effect)
    for test in shell.nodes("binary_expression"):
        operator = test.child_by_field_name("operator")
        in_brackets = test.parent and test.parent.type == "test_command" and shell.text_of(test.parent)[:2] != "[["
        if operator and operator.type == "==" and in_brackets:
            yield Bashism("==", shell.span(operator), "an unexpected operator, so the test is always false")
    for pipeline in shell.nodes("pipeline"):
        yield from (Bashism("|&", shell.span(pipe), _SYNTAX_ERROR) for pipe in pipeline.children if pipe.type == "|&")
    defined = {shell.text_of(name) for one in shell.nodes("function_definition") for name in one.children[:1]}
    for command in shell.commands:
        if command.name in _BUILTINS and command.words[0].literal == command.name and command.name not in defined:
            yield Bashism(command.name, command.words[0].span, _NOT_FOUND)
        elif command.name == "read":
            flags = (word for word in command.words[1:] if re.fullmatch(r"-r?[adnsu]r?", word.literal or ""))
            yield from (Bashism(f"read {flag.literal}", flag.span, "an illegal option") for flag in flags)
        elif command.name == "set" and command.words[-1].literal == "pipefail":
            yield Bashism("pipefail", command.words[-1].span, "an illegal option before 0.5.13, with exit code 2")
