"""Claude Code's own tools and agents. `python -m conformance tables` checks them."""

# Not every session is offered all of them.
TOOLS = (
    "Agent", "Artifact", "AskUserQuestion", "Bash", "Cd", "CronCreate", "CronDelete", "CronList", "DesignSync", "Edit",
    "EndConversation", "EnterPlanMode", "EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "Grep", "ListAgents",
    "ListMcpResourcesTool", "LSP", "McpTaskCheck", "Monitor", "NotebookEdit", "OfferChromeSetup", "PowerShell",
    "Projects", "PushNotification", "Read", "ReadMcpResourceDirTool", "ReadMcpResourceTool", "ReadNotifications",
    "RemoteTrigger", "REPL", "ReportFindings", "ScheduleWakeup", "SendMessage", "SendUserFile", "SendUserMessage",
    "SetGoal", "ShareOnboardingGuide", "ShowOnboardingRolePicker", "Skill", "SubagentHandback", "TaskCreate", "TaskGet",
    "TaskList", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch", "WaitForMcpServers", "WebFetch", "WebSearch",
    "Workflow", "Write",
)  # fmt: skip

# What every session is offered, and what an interactive one gets besides.
USUAL_TOOLS = (
    "Agent", "Bash", "CronCreate", "CronDelete", "CronList", "Edit", "EnterWorktree", "ExitWorktree", "ListAgents",
    "Monitor", "NotebookEdit", "Read", "ReportFindings", "ScheduleWakeup", "SendMessage", "Skill", "TaskStop",
    "ToolSearch", "WebFetch", "WebSearch", "Workflow", "Write",
)  # fmt: skip
INTERACTIVE_TOOLS = ("AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "McpTaskCheck")

SEARCH_TOOLS = ("Glob", "Grep")  # on Linux and macOS, only for a session or an agent that has no Bash
TASK_TOOLS = ("TaskCreate", "TaskGet", "TaskList", "TaskUpdate")  # off by default on current models, like TodoWrite
NOT_FOR_SUBAGENTS = ("AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "McpTaskCheck", "ScheduleWakeup", "Workflow")

TOOL_ALIASES = {
    "Brief": "SendUserMessage",
    "KillBash": "TaskStop",
    "KillShell": "TaskStop",
    "ListMcpResources": "ListMcpResourcesTool",
    "ListPeers": "ListAgents",
    "ProposeGoal": "SetGoal",
    "ReadMcpResource": "ReadMcpResourceTool",
    "ReadMcpResourceDir": "ReadMcpResourceDirTool",
    "Task": "Agent",
}

# Once real. They match nothing, and harm nothing in a list.
RETIRED_TOOLS = (
    "AgentOutputTool", "BashOutput", "BashOutputTool", "LS", "MCPSearch", "MultiEdit", "NotebookRead", "SlashCommand",
    "TaskOutput", "TeamCreate", "TeamDelete", "TodoRead",
)  # fmt: skip

BUILT_IN_AGENTS = ("Explore", "Plan", "claude", "claude-code-guide", "general-purpose", "statusline-setup")

# Inside the project these need no approval.
NEVER_ASK = ("Read", "Grep", "Glob", "Agent", "Task", "TodoWrite", "AskUserQuestion")
