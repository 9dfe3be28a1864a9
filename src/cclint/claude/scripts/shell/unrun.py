"""A shell script that defines functions and calls none."""

import re
from collections.abc import Iterator

from cclint.claude.scripts.machine import Machine
from cclint.claude.scripts.model import Unrun
from cclint.claude.scripts.shell.words import Words
from cclint.syntax.grammar import operands

_OPTIONS = r"(?:set|shopt)(?: +[-+\w]+)+"


def unrun(machine: Machine, words: Words) -> Iterator[Unrun]:
    names = []
    for node in operands(words.parsed.root):
        text = words.place(node).text
        is_assignment = node.type in ("variable_assignment", "declaration_command")
        if node.type == "function_definition":
            names.append(words.place(operands(node)[0]))
        elif re.search(r"`|[$<]\((?!cat\))", text) or not (is_assignment or re.fullmatch(_OPTIONS, text)):
            return
    if names:
        yield Unrun(machine.site(next((name for name in names if name.text == "main"), names[-1])), "no call")
