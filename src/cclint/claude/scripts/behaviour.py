"""What a declared hook does, and what it adds to the model's context."""

from __future__ import annotations

from typing import NamedTuple

from cclint.claude.facts import hook_io
from cclint.claude.hooks import Hook
from cclint.claude.launch import Launch, hook_launch
from cclint.claude.scripts.model import Behaviour, Write
from cclint.claude.scripts.values import HOLE, Record, Text, Value, as_text, literal, possible
from cclint.claude.workspace import Workspace
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.code import Code
from cclint.syntax.data import Node


class AddedText(NamedTuple):
    """Text that a hook hands to the model without blocking anything."""

    span: Span  # what prints it
    text: str  # as far as it is known
    complete: bool  # all of it is known
    file: Source | None  # the file that it is the content of
    always: bool  # on every run


@remembered
def hook_behaviour(workspace: Workspace, hook: Hook) -> Behaviour:
    """Empty for a hook that is no command, or that cannot be read."""
    launch = hook_launch(workspace, hook)
    if launch is None or hook.handler.string_at("shell") == "powershell":
        return Behaviour()
    return command_behaviour(workspace, hook.handler, launch, hook.event)


def command_behaviour(workspace: Workspace, handler: Node, launch: Launch, event: str) -> Behaviour:
    from cclint.claude.scripts.machine import Machine
    from cclint.claude.scripts.paths import TooComplexError
    from cclint.claude.scripts.shell.statements import start

    machine = Machine(workspace, event, launch.variables.get("CLAUDE_PROJECT_DIR"))
    machine.variables = {name: literal(value) for name, value in launch.variables.items()}
    try:
        if launch.shell:
            status = machine.run(Code.of_string(launch.command), "shell", ())
        else:
            status = start(machine, [Code.of_string(word) for word in (launch.command, *handler.items_at("args"))])
        machine.found.endings = machine.endings(status) if machine.alive else []
    except (TooComplexError, RecursionError):
        return Behaviour()
    return machine.found


def added_context(workspace: Workspace, hook: Hook) -> list[AddedText]:
    """The output of programs that cclint does not know is in the list, with no text."""
    behaviour = hook_behaviour(workspace, hook)
    everywhere = [{write.bit for write in ending.surely} for ending in behaviour.endings]
    return [
        AddedText(
            write.site.place.span,
            text.text.replace(HOLE, "").strip(),
            HOLE not in text.text,
            text.file,
            all(write.bit in bits for bits in everywhere),
        )
        for write in behaviour.writes
        for text in context_in(write, hook.event)
    ]


def context_in(write: Write, event: str) -> list[Text]:
    """What that write may add to the context."""
    if write.stream != "stdout" or event not in hook_io.CONTEXT_EVENTS:
        return []
    if write.json is None:
        return [write.value] if event in hook_io.PLAIN_CONTEXT_EVENTS and write.text else []
    return [as_text(value) for value in values_at(write.json, "hookSpecificOutput", "additionalContext")]


def values_at(value: Value, *keys: str) -> list[Value]:
    """All that may stand under those keys."""
    if not keys:
        return list(possible(value))
    members = (one.members.get(keys[0]) for one in possible(value) if isinstance(one, Record))
    return [found for member in members if member for found in values_at(member.value, *keys[1:])]
