"""Status lines that are not shown."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from cclint.checks.hook_scripts import wording
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, SUSPECTED, Context
from cclint.claude.facts.hook_io import STATUS_LINE
from cclint.finding import Evidence, Finding
from cclint.scripts.model import Write
from cclint.syntax.grammar import operands
from cclint.syntax.pipelines import pipelines
from cclint.syntax.shell import Shell

if TYPE_CHECKING:
    from tree_sitter import Node

_ASKS = r"\[|\(\(|(?:test|grep|git|command -v) "  # a command that fails in order to say no


@script_rule("hook-status-line-blank", ERROR)
def status_line_blank(run: Run, context: Context) -> Found:
    if run.event != STATUS_LINE:
        return
    does = run.does
    shown = [write for write in does.writes if write.stream == "stdout"]
    if not shown and (lost := next((write for write in does.writes if write.text and not write.conditions), None)):
        message = "The status line shows only standard output, and this command prints nothing there."
        yield lost.site, Finding(Evidence.PROVEN, lost.site.place.span, message, "Print the line on standard output.")
    always_fails = all(ending.code for ending in does.endings)
    for ending in does.endings:
        said = wording.words_of(write for write in ending.last_words if write.stream == "stdout")
        if ending.code and ending.site and said:
            message = f"With exit code {ending.code} the status line is blank, so {wording.excerpt(said)} is not shown."
            yield (
                ending.site,
                Finding(Evidence.proven_if(always_fails), ending.site.place.span, message, "Exit with 0."),
            )
    if shown and not does.exit_intercepted and any(ending.code is None for ending in does.endings):
        yield from _ends_with_test(run, shown)


def _ends_with_test(run: Run, shown: list[Write]) -> Found:
    """The exit code of a shell script is that of its last command."""
    last, command = shown[-1].site, run.handler.string_at("command") or ""
    code = last.place.code
    is_main = code.text == command or (
        last.place.span.source in run.does.scripts[:1] and not re.search("[;|]", command)
    )
    if last.language != "shell" or not is_main:
        return
    shell = Shell(code.text, code.locate)
    functions = {shell.text_of(operands(one)[0]): operands(one)[-1] for one in shell.nodes("function_definition")}
    pending = [shell.root]
    while pending:
        node = pending.pop()
        if not _fails_when_false(shell, node):
            pending += _last_parts(shell, node, functions)
        elif any(write.site.place.code is code and not _lies_in(write, shell, node) for write in shown):
            message = "When this last test is false the command exits with 1, and the whole status line is blank."
            yield last, Finding(SUSPECTED, shell.span(node), message, "Write the test with `if`, or end with `exit 0`.")


def _lies_in(write: Write, shell: Shell, node: Node) -> bool:
    return shell.offset(node.start_byte) <= write.site.place.start < shell.offset(node.end_byte)


def _fails_when_false(shell: Shell, node: Node) -> bool:
    """As `[ -n "$branch" ] && echo "$branch"` does."""
    if node.type not in ("list", "test_command", "redirected_statement"):
        return False
    operators = {part.operator.type for part in pipelines(node, set()) if part.operator}
    return "||" not in operators and re.match(_ASKS, shell.text_of(node)) is not None


def _last_parts(shell: Shell, node: Node, functions: dict[str, Node]) -> list[Node]:
    """The statements that it may end with. A function is taken out of `functions`, and so followed only once."""
    parts = list(operands(node))
    branches = [part for part in parts if part.type in ("elif_clause", "else_clause", "case_item")]
    if node.type == "command":
        body = functions.pop(shell.command(node).name, None)
        return [body] if body else []
    if node.type in ("program", "compound_statement", "if_statement", "for_statement", "do_group", "case_statement"):
        return [part for part in parts if part not in branches][-1:] + branches
    return parts[-1:] if node.type in ("elif_clause", "else_clause", "case_item") else []
