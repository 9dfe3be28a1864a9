"""Claude Code's own tools and agents. `python -m conformance tables` checks them."""

# Not every session is offered all of them.
TOOLS = (
    "Agent", "Artifact", "AskUserQuestion", "Bash", "Cd", "CronCreate", "CronDelete", "CronList", "DesignSync", "Edit",
    "EndConversation", "EnterPlanMode", "EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "Grep", "ListAgents",
    "ListMcpResourcesTool", "LSP", "Monitor", "NotebookEdit", "OfferChromeSetup", "PowerShell", "Projects",
    "PushNotification", "Read", "ReadMcpResourceDirTool", "ReadMcpResourceTool", "ReadNotifications", "RemoteTrigger",
    "REPL", "ReportFindings", "ScheduleWakeup", "SendMessage", "SendUserFile", "SendUserMessage", "SetGoal",
    "ShareOnboardingGuide", "ShowOnboardingRolePicker", "Skill", "TaskCreate", "TaskGet", "TaskList", "TaskStop",
    "TaskUpdate", "TodoWrite", "ToolSearch", "WaitForMcpServers", "WebFetch", "WebSearch", "Workflow", "Write",
)  # fmt: skip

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
