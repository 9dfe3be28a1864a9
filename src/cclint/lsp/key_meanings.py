"""What each frontmatter key means, as an editor shows it."""

from cclint.claude.facts.frontmatter import Kind

_COMMAND = {
    "description": "What it does and when to use it. Sent with every request.",
    "when_to_use": "More on when to use it, added to the description in the listing.",
    "argument-hint": "The arguments it takes, as the menu shows them.",
    "arguments": "Names for the arguments in order, each usable as `$name` in the body.",
    "disable-model-invocation": "Hides it from the model, so that only a person can run it.",
    "user-invocable": "Whether it can be typed as a slash command.",
    "allowed-tools": "Permission rules that are approved while it runs. They restrict nothing.",
    "disallowed-tools": "Tools that are refused while it runs.",
    "model": "The model that runs it.",
    "effort": "How much the model reasons: a level or a number.",
    "context": "`fork` runs it in a subagent, apart from the conversation.",
    "agent": "The subagent that runs it, with `context: fork`.",
    "background": "Whether the fork runs in the background.",
    "hooks": "Hooks that are added when it is invoked.",
    "shell": "The shell for its inline commands.",
}

MEANINGS: dict[Kind, dict[str, str]] = {
    "command": _COMMAND,
    "skill": {
        **_COMMAND,
        "name": "The name that is shown. It also works as a command, as the folder's name does.",
        "paths": "Globs. It stays hidden until a file that matches is read.",
    },
    "agent": {
        "name": "The name it is invoked by. Required.",
        "description": "When to delegate to it. Required, and sent with every request.",
        "tools": "The only tools it gets. Without this key it gets all.",
        "disallowedTools": "Tools that are taken away from it.",
        "model": "The model that runs it, or `inherit`.",
        "effort": "How much the model reasons: a level or a number.",
        "permissionMode": "How its permission prompts are answered.",
        "maxTurns": "The most turns that it may take.",
        "skills": "Skills whose bodies it starts with.",
        "mcpServers": "MCP servers for it alone: names, or definitions.",
        "hooks": "Hooks that run while it does.",
        "memory": "Where it keeps notes between sessions.",
        "background": "Whether it always runs in the background.",
        "isolation": "`worktree` gives it a git worktree of its own.",
        "color": "Its colour in the interface.",
        "initialPrompt": "The first prompt, when it is started with `--agent`.",
        "omitClaudeMd": "Whether it starts without the CLAUDE.md files.",
    },
    "rule": {
        "paths": "Globs. The rule loads only once a file that matches is read.",
    },
    "output style": {
        "name": "The name that `outputStyle` selects it by, in place of the file's.",
        "description": "What the menu says of it.",
        "keep-coding-instructions": "Whether Claude Code's own advice on coding stays in the prompt.",
    },
}
