"""What a declared hook does."""

from __future__ import annotations

from cclint.claude.commands.launch import Launch, hook_launch
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Workspace
from cclint.memo import remembered
from cclint.scripts.model import Behaviour
from cclint.scripts.values import literal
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
