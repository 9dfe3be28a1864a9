"""Claude Code's own tools and agents."""

# Not every session is offered all of them.
TOOLS = (
    "Agent", "AskUserQuestion", "Bash", "CronCreate", "CronDelete", "CronList", "Edit", "EnterPlanMode",
    "EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "Grep", "ListMcpResourcesTool", "LSP", "Monitor",
    "NotebookEdit", "PowerShell", "Read", "ReadMcpResourceTool", "SendMessage", "Skill", "TaskCreate", "TaskGet",
    "TaskList", "TaskOutput", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch", "WebFetch", "WebSearch", "Write",
)  # fmt: skip

TOOL_ALIASES = {"Task": "Agent"}

# Once real. They match nothing, and harm nothing in a list.
RETIRED_TOOLS = ("BashOutput", "KillBash", "KillShell", "LS", "MultiEdit", "NotebookRead", "SlashCommand", "TodoRead")

BUILT_IN_AGENTS = ("Explore", "Plan", "claude", "claude-code-guide", "general-purpose", "statusline-setup")
