"""A shell script that defines functions and calls none."""

import re

from cclint.scripts.machine import Machine
from cclint.scripts.shell.words import Words
from cclint.syntax.grammar import operands

_OPTIONS = r"(?:set|shopt)(?: +[-+\w]+)+"


def note_unrun(machine: Machine, words: Words) -> None:
    names = []
    for node in operands(words.parsed.root):
        text = words.place(node).text
        is_assignment = node.type in ("variable_assignment", "declaration_command")
        if node.type == "function_definition":
            names.append(words.place(operands(node)[0]))
        elif re.search(r"`|[$<]\((?!cat\))", text) or not (is_assignment or re.fullmatch(_OPTIONS, text)):
            return
    machine.note_uncalled(names)
