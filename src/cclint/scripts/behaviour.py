"""What a declared hook does."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Mapping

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

    def __init__(self) -> None:
        self.answers: dict[Hashable, Behaviour] = {}


@remembered
def _budget(workspace: Workspace, purpose: str) -> _Budget:
    return _Budget()


def hook_behaviour(workspace: Workspace, hook: Hook, purpose: str = "rules", **given: str) -> Behaviour:
    """Empty for a hook that is no command, or that cannot be read.

    The hooks that are asked about for one `purpose` share a limit on steps, in the order of asking. Each caller that
    goes through the hooks has a purpose of its own, so that what it is told does not depend on who asked before.
    `given` has the values of input fields, to learn what the hook does for one tool.
    """
    launch = hook_launch(workspace, hook)
    if launch is None or hook.handler.string_at("shell") == "powershell":
        return Behaviour()
    return command_behaviour(workspace, hook.handler, launch, hook.event, purpose, **given)


def command_behaviour(
    workspace: Workspace, handler: Node, launch: Launch, event: str, purpose: str = "rules", **given: str
) -> Behaviour:
    budget, followed, key = (
        _budget(workspace, purpose),
        _followed(workspace),
        (handler, event, *launch.variables.items(), *given.items()),
    )
    if key not in budget.answers:
        if budget.steps > 0 and key not in followed:
            followed[key] = _follow(workspace, handler, launch, event, given)
        does = followed[key] if budget.steps > 0 else Behaviour()
        budget.steps -= does.steps
        budget.answers[key] = does if budget.steps > 0 else _stopped(Limit.STEPS_FOR_ALL, does)
    return budget.answers[key]


@remembered
def _followed(workspace: Workspace) -> dict[Hashable, Behaviour]:
    return {}


def _follow(workspace: Workspace, handler: Node, launch: Launch, event: str, given: Mapping[str, str]) -> Behaviour:
    from cclint.scripts.machine import Machine, Process
    from cclint.scripts.paths import LimitError
    from cclint.scripts.shell.statements import start

    machine = Machine(workspace, event, launch.variables.get("CLAUDE_PROJECT_DIR"), MAX_STEPS)
    machine.process = Process(environment={name: literal(value) for name, value in launch.variables.items()})
    machine.given = given
    frames = sys.getrecursionlimit()
    sys.setrecursionlimit(max(frames, _PYTHON_FRAMES))
    try:
        if launch.shell:
            status = machine.run(Code.of_string(launch.command), "shell", ())
        else:
            status = start(machine, [Code.of_string(word) for word in (launch.command, *handler.items_at("args"))])
        machine.found.endings = machine.endings(status) if machine.alive else []
    except LimitError as error:
        machine.found = _stopped(error.limit, machine.found)
    except RecursionError:
        machine.found = _stopped(Limit.DEPTH, machine.found)
    finally:
        sys.setrecursionlimit(frames)
    machine.found.steps = MAX_STEPS - machine.steps_left
    if machine.found.exit_intercepted:
        machine.found.endings = [ending._replace(code=None) for ending in machine.found.endings]
    return machine.found


def _stopped(limit: Limit, so_far: Behaviour) -> Behaviour:
    nothing = Behaviour()
    nothing.stopped_by, nothing.scripts = limit, so_far.scripts
    return nothing
