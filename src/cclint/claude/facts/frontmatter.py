"""The frontmatter keys that Claude Code reads in each kind of file."""

from typing import Literal, NamedTuple

Kind = Literal["skill", "command", "agent", "rule", "output style"]


class Key(NamedTuple):
    """`type` is `prose`, `word`, `list` (which may be one string), `boolean`, `number` or `map`."""

    type: str
    choices: tuple[str, ...] = ()


_EFFORT = Key("word", ("low", "medium", "high", "xhigh", "max"))
_PERMISSION_MODES = ("default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan")
_COLORS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan")

_COMMAND = {
    "description": Key("prose"),
    "when_to_use": Key("prose"),
    "argument-hint": Key("prose"),
    "arguments": Key("list"),
    "disable-model-invocation": Key("boolean"),
    "user-invocable": Key("boolean"),
    "allowed-tools": Key("list"),
    "disallowed-tools": Key("list"),
    "model": Key("word"),
    "effort": _EFFORT,
    "context": Key("word", ("fork", "inline")),
    "agent": Key("word"),
    "background": Key("boolean"),
    "hooks": Key("map"),
    "shell": Key("word", ("bash", "powershell")),
}

KEYS: dict[Kind, dict[str, Key]] = {
    "command": _COMMAND,
    "skill": {
        "name": Key("word"),
        **_COMMAND,
        "paths": Key("list"),
    },
    "agent": {
        "name": Key("word"),
        "description": Key("prose"),
        "tools": Key("list"),
        "disallowedTools": Key("list"),
        "model": Key("word"),
        "effort": _EFFORT,
        "permissionMode": Key("word", _PERMISSION_MODES),
        "maxTurns": Key("number"),
        "skills": Key("list"),
        "mcpServers": Key("list"),
        "hooks": Key("map"),
        "memory": Key("word", ("user", "project", "local")),
        "background": Key("boolean"),
        "isolation": Key("word", ("worktree", "remote")),
        "color": Key("word", _COLORS),
        "initialPrompt": Key("prose"),
        "omitClaudeMd": Key("boolean"),
    },
    "rule": {"paths": Key("list")},
    "output style": {
        "name": Key("word"),
        "description": Key("prose"),
        "keep-coding-instructions": Key("boolean"),
    },
}

IGNORED_IN_PLUGINS = {"agent": ("hooks", "mcpServers", "permissionMode"), "skill": ("paths",)}
