"""A command line as the permission check takes it apart."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from cclint.claude.facts.permissions import KNOWN_VARIABLES
from cclint.source import Source
from cclint.syntax.shell import Shell, Word

if TYPE_CHECKING:
    from tree_sitter import Node

_LONGEST = 10_000  # characters. A longer line is not analysed
_UNCHECKABLE_NODES = (
    "compound_statement", "function_definition", "case_statement", "c_style_for_statement",
    "process_substitution", "expansion", "ansi_c_string", "translated_string", "brace_expression", "array",
)  # fmt: skip
_PLAIN_ASSIGNMENT = r"""\w+=(["']?)([\w./-]+)\1"""
# The way in which Claude passes a commit message.
_QUOTED_TEXT = r"(?s)\$\(cat <<-?'(\w+)'\n.*\n\s*\1\s*\)"


class Argument(NamedTuple):
    value: str  # without its quotes. What is known only at run time stays as it is written
    written: str
    is_known: bool = True
    has_wildcard: bool = False


class Redirection(NamedTuple):
    target: Argument
    writes: bool


class SimpleCommand(NamedTuple):
    text: str  # as written, but for its redirections
    arguments: tuple[Argument, ...]  # with the `NAME=value` before the program

    @property
    def values(self) -> list[str]:
        return [argument.value for argument in self.arguments]

    @property
    def program(self) -> str:
        return self.arguments[0].value if self.arguments else ""

    def after(self, count: int) -> SimpleCommand:
        """Without its first words."""
        text = self.text
        for argument in self.arguments[:count]:
            text = text.removeprefix(argument.written).lstrip()
        return SimpleCommand(text, self.arguments[count:])


class CommandLine:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        joined = re.sub(r"(?<=[ \t])\\\n[ \t]*", "", self.text)
        self._shell = shell = Shell(joined, Source("", joined).span)
        self.is_malformed = shell.root.has_error
        self._redirects_of = {
            node.child_by_field_name("body"): node.children_by_field_name("redirect")
            for node in shell.nodes("redirected_statement")
        }
        kinds = ("command", "declaration_command", "unset_command", "test_command")
        self.commands = [self._command(node) for node in shell.nodes(*kinds) if not self._is_in_quoted_text(node)]
        self.redirections = [found for node in shell.nodes("file_redirect") if (found := self._redirection(node))]
        self._assignments = [
            node
            for node in shell.nodes("variable_assignment")
            if node.parent and node.parent.type not in ("command", "declaration_command")
        ]
        self.assignments = [shell.text_of(node) for node in self._assignments]
        self.subshells = [shell.text_of(node) for node in shell.nodes("subshell")]
        self.has_pipeline = bool(shell.nodes("pipeline"))
        bodies = shell.nodes("program", "do_group", "if_statement", "subshell")
        self.runs_in_background = any(child.type == "&" for body in bodies for child in body.children)
        self.uncheckable = next(self._uncheckable_parts(), None)

    def with_plain_values(self) -> CommandLine | None:
        """`F=.env; cat .env` for `F=.env; cat $F`. None unless that leaves a line that can be checked."""
        if len(self.text) > _LONGEST:
            return None
        text = self._shell.text.encode(errors="replace")
        for use in reversed(self._shell.nodes("simple_expansion")):
            assignment = self._assignment_for(use)
            found = assignment and re.fullmatch(_PLAIN_ASSIGNMENT, self._shell.text_of(assignment))
            if found:
                name = self._shell.text_of(use).strip().encode()
                text = text[: use.end_byte - len(name)] + found[2].encode() + text[use.end_byte :]
        line = CommandLine(text.decode())
        return None if line.uncheckable or line.is_malformed else line

    def _assignment_for(self, use: Node) -> Node | None:
        """The last one before the variable is used."""
        start = f"{self._shell.text_of(use).strip()[1:]}="
        earlier = (node for node in reversed(self._assignments) if node.end_byte <= use.start_byte)
        return next((node for node in earlier if self._shell.text_of(node).startswith(start)), None)

    def _has_open_value(self, use: Node) -> bool:
        """The line itself sets the variable, to a command's output or only if an earlier command succeeds."""
        assignment = self._assignment_for(use)
        if assignment is None:
            return False
        chain, before = assignment, assignment.prev_sibling
        while chain.parent and chain.parent.type == "list":
            chain = chain.parent
        operator = before.type if before and chain.end_byte <= use.start_byte else ""
        return operator == "&&" or (operator != "||" and assignment.children[-1].type == "command_substitution")

    def _command(self, node: Node) -> SimpleCommand:
        shell = self._shell
        if node.type != "command":
            text = shell.text_of(node)
            return SimpleCommand(text, tuple(Argument(word, word) for word in text.split()))
        settings = [shell.text_of(child) for child in node.children if child.type == "variable_assignment"]
        words = shell.command(node).words
        # The grammar takes the words after a redirection for more targets.
        for redirect in self._redirects_of.get(node, ()):
            words += map(shell.word, redirect.children_by_field_name("destination")[1:])
        arguments = (*(Argument(text, text) for text in settings), *map(self._argument, words))
        written = " ".join(argument.written for argument in arguments)
        is_as_written = written.split() == shell.text_of(node).split()
        return SimpleCommand(shell.text_of(node) if is_as_written else written, arguments)

    def _argument(self, word: Word) -> Argument:
        value = word.expand({"HOME": "~"})
        bare = "".join(part.span.text for part in word.parts if part.kind == "text" and not part.quote)
        has_wildcard = re.search(r"[*?]|\[.*]", re.sub(r"\\.", "", bare)) is not None
        return Argument(word.span.text if value is None else value, word.span.text, value is not None, has_wildcard)

    def _redirection(self, node: Node) -> Redirection | None:
        """None for one that opens no file."""
        operator = next((child.type for child in node.children if not child.is_named), "")
        destination = node.child_by_field_name("destination")
        target = self._argument(self._shell.word(destination)) if destination else None
        if target is None or target.value == "/dev/null" or (operator.endswith("&") and target.value.isdigit()):
            return None
        return Redirection(target, writes=">" in operator)

    def _is_in_quoted_text(self, node: Node) -> bool:
        holder = node.parent.parent if "<<" in self.text and node.parent else None
        return holder is not None and re.fullmatch(_QUOTED_TEXT, self._shell.text_of(holder).strip()) is not None

    def _uncheckable_parts(self) -> Iterator[str]:
        """What keeps Claude Code from knowing the words that will run."""
        shell = self._shell
        if len(self.text) > _LONGEST:
            yield self.text
        yield from map(shell.text_of, shell.nodes(*_UNCHECKABLE_NODES))
        for node in shell.nodes("simple_expansion", "command_substitution"):
            if not self._is_checkable_expansion(node):
                yield shell.text_of(node).strip()
        yield from filter(re.compile("[A-Za-z]").search, map(shell.text_of, shell.nodes("arithmetic_expansion")))
        for node in shell.nodes("heredoc_redirect"):
            marker = next((shell.text_of(child) for child in node.children if child.type == "heredoc_start"), "")
            is_followed = any(child.type in ("file_redirect", "pipeline", "&&", "||") for child in node.children)
            if is_followed or not marker.startswith(("'", '"', "\\")):
                yield f"<<{marker}"
        yield from (one.written for command in self.commands for one in command.arguments if _is_ambiguous(one))

    def _plain_characters(self, string: Node) -> int:
        """How many stand between the double quotes, beside what is expanded."""
        expanded = (child for child in string.named_children if child.type != "string_content")
        return len(self._shell.text_of(string)[1:-1]) - sum(len(self._shell.text_of(one).strip()) for one in expanded)

    def _is_checkable_expansion(self, node: Node) -> bool:
        """Beside other text in double quotes, a command is checked by itself and a common variable passes."""
        text, parent = self._shell.text_of(node).strip(), node.parent
        if text == "$HOME" or parent is None:
            return True
        in_quotes = parent.type == "string"
        is_in_text = in_quotes and self._plain_characters(parent) > 1
        if node.type == "simple_expansion":
            return is_in_text and (text[1:] in KNOWN_VARIABLES or self._has_open_value(node))
        if _has_several_steps(node):
            return False
        holder = parent.parent if in_quotes else parent
        is_assigned = holder is not None and holder.type == "variable_assignment"
        return is_in_text or is_assigned or (in_quotes and re.fullmatch(_QUOTED_TEXT, text) is not None)


def _has_several_steps(substitution: Node) -> bool:
    """A pipe or a `;`. Commands that `&&` or `||` join count as one step."""
    pending = list(substitution.named_children)
    while pending and pending[-1].type != "pipeline":
        pending += pending.pop().named_children
    return bool(pending) or substitution.named_child_count > 1


def _is_ambiguous(argument: Argument) -> bool:
    """Braces, an escaped space, zsh's `=name`, or a quoted line that looks like a comment."""
    bare = re.sub(r"(?s)'[^']*'|\"(?:\\.|[^\"\\])*\"", "_", argument.written)
    has_hidden_line = argument.is_known and re.search(r"\n\s*#", argument.value)
    return bool(has_hidden_line or re.search(r"\{[^{}]*(,|\.\.)[^{}]*}|\\\s|^=\w", bare))
