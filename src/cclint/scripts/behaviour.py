"""What a declared hook does, and what it adds to the model's context."""

from __future__ import annotations

from functools import reduce
from operator import and_

from cclint.claude.commands.launch import Launch, hook_launch
from cclint.claude.facts import hook_io
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Workspace
from cclint.memo import remembered
from cclint.scripts.model import Behaviour, Write
from cclint.scripts.values import HOLE, Record, Text, Value, as_text, literal, possible
from cclint.source import utf16_length
from cclint.syntax.code import Code
from cclint.syntax.data import Node

# A script of a few hundred lines takes a few thousand steps.
_STEPS_FOR_ONE = 100_000
_STEPS_FOR_ALL = 1_000_000


class _Budget:
    steps = _STEPS_FOR_ALL


@remembered
def _budget(workspace: Workspace) -> _Budget:
    return _Budget()


@remembered
def hook_behaviour(workspace: Workspace, hook: Hook) -> Behaviour:
    """Empty for a hook that is no command, or that cannot be read."""
    launch = hook_launch(workspace, hook)
    if launch is None or hook.handler.string_at("shell") == "powershell":
        return Behaviour()
    return command_behaviour(workspace, hook.handler, launch, hook.event)


def command_behaviour(workspace: Workspace, handler: Node, launch: Launch, event: str) -> Behaviour:
    from cclint.scripts.machine import Machine
    from cclint.scripts.paths import TooComplexError
    from cclint.scripts.shell.statements import start

    budget = _budget(workspace)
    steps = min(_STEPS_FOR_ONE, budget.steps)
    machine = Machine(workspace, event, launch.variables.get("CLAUDE_PROJECT_DIR"), steps)
    machine.variables = {name: literal(value) for name, value in launch.variables.items()}
    try:
        if launch.shell:
            status = machine.run(Code.of_string(launch.command), "shell", ())
        else:
            status = start(machine, [Code.of_string(word) for word in (launch.command, *handler.items_at("args"))])
        machine.found.endings = machine.endings(status) if machine.alive else []
    except (TooComplexError, RecursionError):
        return Behaviour()
    finally:
        budget.steps -= steps - max(machine.steps_left, 0)
    if machine.found.exit_intercepted:
        machine.found.partial = True
        machine.found.endings = [ending._replace(code=None) for ending in machine.found.endings]
    return machine.found


def certain_context(workspace: Workspace, hook: Hook) -> tuple[str, bool]:
    """The text that every run of the hook adds to the context, and whether it adds nothing else."""
    does = hook_behaviour(workspace, hook)
    if not does.endings or any(ending.code not in (0, None) for ending in does.endings):
        return "", False
    always = reduce(and_, (ending.flow.surely for ending in does.endings))
    added = [(write, context_in(write, hook.event)) for write in does.writes]
    sure = [texts[0] for write, texts in added if write.bit & always and len(texts) == 1]
    text = "".join(one.text for one in sure)
    complete = HOLE not in text and not does.partial and len(sure) == sum(len(texts) for _, texts in added)
    text = text.replace(HOLE, "").strip()
    return (
        text[: hook_io.PREVIEW_CHARACTERS] if utf16_length(text) > hook_io.MAX_CONTEXT_CHARACTERS else text
    ), complete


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
