"""The frontmatter keys that Claude Code reads in each kind of file."""

from typing import Literal, NamedTuple

Kind = Literal["skill", "command", "agent", "rule", "output style"]


class Key(NamedTuple):
    """`type` is `prose`, `word`, `list` (which may be one string), `boolean`, `number` or `map`."""

    type: str
    meaning: str
    choices: tuple[str, ...] = ()


_EFFORT = Key("word", "How much the model reasons: a level or a number.", ("low", "medium", "high", "xhigh", "max"))
_PERMISSION_MODES = ("default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan")
_COLORS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan")

_COMMAND = {
    "description": Key("prose", "What it does and when to use it. Sent with every request."),
    "when_to_use": Key("prose", "More on when to use it, added to the description in the listing."),
    "argument-hint": Key("prose", "The arguments it takes, as the menu shows them."),
    "arguments": Key("list", "Names for the arguments in order, each usable as `$name` in the body."),
    "disable-model-invocation": Key("boolean", "Hides it from the model, so that only a person can run it."),
    "user-invocable": Key("boolean", "Whether it can be typed as a slash command."),
    "allowed-tools": Key("list", "Permission rules that are approved while it runs. They restrict nothing."),
    "disallowed-tools": Key("list", "Tools that are refused while it runs."),
    "model": Key("word", "The model that runs it."),
    "effort": _EFFORT,
    "context": Key("word", "`fork` runs it in a subagent, apart from the conversation.", ("fork", "inline")),
    "agent": Key("word", "The subagent that runs it, with `context: fork`."),
    "background": Key("boolean", "Whether the fork runs in the background."),
    "hooks": Key("map", "Hooks that are added when it is invoked."),
    "shell": Key("word", "The shell for its inline commands.", ("bash", "powershell")),
}

KEYS: dict[Kind, dict[str, Key]] = {
    "command": _COMMAND,
    "skill": {
        "name": Key("word", "A label, and a second way to invoke it. The folder gives the first."),
        **_COMMAND,
        "paths": Key("list", "Globs. It stays hidden until a file that matches is read."),
    },
    "agent": {
        "name": Key("word", "The name it is invoked by. Required."),
        "description": Key("prose", "When to delegate to it. Required, and sent with every request."),
        "tools": Key("list", "The only tools it gets. Without this key it gets all."),
        "disallowedTools": Key("list", "Tools that are taken away from it."),
        "model": Key("word", "The model that runs it, or `inherit`."),
        "effort": _EFFORT,
        "permissionMode": Key("word", "How its permission prompts are answered.", _PERMISSION_MODES),
        "maxTurns": Key("number", "The most turns that it may take."),
        "skills": Key("list", "Skills whose bodies it starts with."),
        "mcpServers": Key("list", "MCP servers for it alone: names, or definitions."),
        "hooks": Key("map", "Hooks that run while it does."),
        "memory": Key("word", "Where it keeps notes between sessions.", ("user", "project", "local")),
        "background": Key("boolean", "Whether it always runs in the background."),
        "isolation": Key("word", "`worktree` gives it a git worktree of its own.", ("worktree", "remote")),
        "color": Key("word", "Its colour in the interface.", _COLORS),
        "initialPrompt": Key("prose", "The first prompt, when it is started with `--agent`."),
        "omitClaudeMd": Key("boolean", "Whether it starts without the CLAUDE.md files."),
    },
    "rule": {"paths": Key("list", "Globs. The rule loads only once a file that matches is read.")},
    "output style": {
        "name": Key("word", "The name that `outputStyle` selects it by, in place of the file's."),
        "description": Key("prose", "What the menu says of it."),
        "keep-coding-instructions": Key("boolean", "Whether Claude Code's own advice on coding stays in the prompt."),
    },
}

IGNORED_IN_PLUGINS = {"agent": ("hooks", "mcpServers", "permissionMode"), "skill": ("paths",)}
