"""What a declared hook does."""

from __future__ import annotations

import sys

from cclint.claude.commands.launch import Launch, hook_launch
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Workspace
from cclint.memo import remembered
from cclint.scripts.model import MAX_STEPS, MAX_STEPS_FOR_ALL, Behaviour, Limit
from cclint.scripts.values import literal
from cclint.syntax.code import Code
from cclint.syntax.data import Node

_PYTHON_FRAMES = 4_000  # each `elif` or `case` nests in the one before, and takes about six


class _Budget:
    steps = MAX_STEPS_FOR_ALL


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
    from cclint.scripts.machine import Machine, Process
    from cclint.scripts.paths import LimitError
    from cclint.scripts.shell.statements import start

    budget = _budget(workspace)
    steps = min(MAX_STEPS, budget.steps)
    machine = Machine(workspace, event, launch.variables.get("CLAUDE_PROJECT_DIR"), steps)
    machine.process = Process(environment={name: literal(value) for name, value in launch.variables.items()})
    frames = sys.getrecursionlimit()
    sys.setrecursionlimit(max(frames, _PYTHON_FRAMES))
    try:
        if launch.shell:
            status = machine.run(Code.of_string(launch.command), "shell", ())
        else:
            status = start(machine, [Code.of_string(word) for word in (launch.command, *handler.items_at("args"))])
        machine.found.endings = machine.endings(status) if machine.alive else []
    except LimitError as error:
        is_share = error.limit is Limit.STEPS and steps < MAX_STEPS
        return _stopped(Limit.STEPS_FOR_ALL if is_share else error.limit, machine.found)
    except RecursionError:
        return _stopped(Limit.DEPTH, machine.found)
    finally:
        sys.setrecursionlimit(frames)
        budget.steps -= steps - max(machine.steps_left, 0)
    if machine.found.exit_intercepted:
        machine.found.partial = True
        machine.found.endings = [ending._replace(code=None) for ending in machine.found.endings]
    return machine.found


def _stopped(limit: Limit, so_far: Behaviour) -> Behaviour:
    nothing = Behaviour()
    nothing.stopped_by, nothing.scripts = limit, so_far.scripts
    return nothing
