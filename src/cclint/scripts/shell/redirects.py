"""Redirections, which change the streams of the machine's process."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cclint.scripts.machine import Machine
from cclint.scripts.shell.words import Words
from cclint.scripts.values import Text, Value, known, literal, unknown
from cclint.syntax.code import Place
from cclint.syntax.grammar import operands

if TYPE_CHECKING:
    from tree_sitter import Node

# What is written to a file is forgotten, but for these two, so that a rule can ask about it.
_NOTED_FILES = ("./2", "/dev/tty")


def redirect(words: Words, node: Node) -> bool:
    """Applies one, and tells whether it opens a file, which may fail."""
    machine, place = words.machine, words.place(node)
    form = re.match(r"(\d*)(&>|>|<<<|<<|<(?!>))[>|]?(&?)", place.text)
    targets = [child for child in operands(node) if child.type != "file_descriptor"]
    if node.type == "|&":
        _send(machine, "2", "1", place)
        return False
    if form is None:
        machine.not_understood(place, "a redirection")
        return False
    descriptor, sign, copies = form.groups()
    if node.type == "heredoc_redirect":
        value = _document(words, node)
    else:
        value = words.value(targets[0]) if targets else literal("-")
    target, is_pipe = known(value) or "", bool(targets) and targets[0].type == "process_substitution"
    if sign.startswith("<"):
        is_own = sign == "<" and "0" in (target, machine.reopen(target, place))
        if descriptor in ("", "0") and not is_own:
            taken = None if sign == "<<" else machine.process.stdin_taken
            given = (machine.file_content(value) or unknown(value)) if sign == "<" else value
            machine.process = machine.process._replace(stdin=given, stdin_taken=taken)
        return sign == "<" and not (is_own or is_pipe or target == "/dev/null")
    if is_pipe:  # as `tee` does, it may pass on what it is given
        if descriptor in ("", "1") and re.fullmatch(r">\([^;&|]*>&2 *\)", words.place(targets[0]).text):
            _send(machine, "1", "2", place)
        return False
    if copies and not target and descriptor in ("", "1", "2"):
        machine.not_understood(place, "a redirection to a descriptor that is not known")
    is_descriptor = bool(copies) and (target.isdecimal() or target == "-")
    both = sign == "&>" or (copies and not is_descriptor and not descriptor)
    stream = target if is_descriptor else machine.reopen(target, place)
    file = f"./{target}" if target.isdecimal() else target
    _send(machine, "12" if both else [descriptor or "1"], stream or file, place)
    return not stream and target != "/dev/null"


def _send(machine: Machine, descriptors: Sequence[str], target: str, redirection: Place) -> None:
    process = machine.process
    sinks = dict.fromkeys(descriptors, process.sinks.get(target, "discarded"))
    diverted = {key: place for key, place in process.diverted.items() if key not in descriptors}
    if target in process.diverted:
        diverted |= dict.fromkeys(descriptors, process.diverted[target])
    if "2" in descriptors:
        diverted["2"] = redirection
    elif target in _NOTED_FILES:
        diverted |= dict.fromkeys(descriptors, redirection)
    machine.process = process._replace(sinks={**process.sinks, **sinks}, diverted=diverted)


def _document(words: Words, node: Node) -> Value:
    parts = {child.type: child for child in node.children}
    if "heredoc_body" not in parts:
        return unknown()
    body = words.place(parts["heredoc_body"])
    body = body._replace(start=body.line.start)
    if re.search(r"['\"\\]", words.place(parts["heredoc_start"]).text):
        text: Value = literal(body.text, body)
    else:
        text = words.interpolated(parts["heredoc_body"], body, r"[$`\\]")
    return text.substitute(r"(?m)^\t+", lambda _: literal("")) if "<<-" in parts and isinstance(text, Text) else text
