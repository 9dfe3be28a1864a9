"""What a hook is given, and what Claude Code makes of its answer.

Observed in 2.1.358 for the events that print mode can raise, and taken from the hooks reference for the rest.
An event that is missing from a table is not judged by it.
"""

Path = tuple[str, ...]  # the keys that lead to a field

STATUS_LINE = "statusLine"  # no event, but its command is run in the same way

MAX_CONTEXT_CHARACTERS = 10_000
PREVIEW_CHARACTERS = 2_000
MAX_STOP_BLOCKS = 8

STOP_EVENTS = ("Stop", "SubagentStop")

# What exit 2 prevents.
BLOCKS = {
    "PreToolUse": "the tool call",
    "UserPromptSubmit": "the prompt",
    "UserPromptExpansion": "the command",
    "Stop": "the end of the turn",
    "SubagentStop": "the end of the agent's turn",
    "TeammateIdle": "going idle",
    "TaskCreated": "the new task",
    "TaskCompleted": "the task's completion",
    "ConfigChange": "the change",
    "PreCompact": "compaction",
}
# Exit 2 sends standard error to the model, after the fact.
FEEDBACK_EVENTS = ("PostToolUse", "PostToolUseFailure")
# Exit 2 changes nothing.
UNBLOCKABLE_EVENTS = (
    "PermissionRequest", "PermissionDenied", "SessionStart", "SessionEnd", "Setup", "Notification", "SubagentStart",
    "StopFailure", "PostCompact", "InstructionsLoaded", "CwdChanged", "FileChanged",
)  # fmt: skip

# Plain standard output goes to the model.
PLAIN_CONTEXT_EVENTS = ("SessionStart", "UserPromptSubmit", "UserPromptExpansion", "PostModelSwitch")
# `hookSpecificOutput.additionalContext` does.
CONTEXT_EVENTS = (
    *PLAIN_CONTEXT_EVENTS, *FEEDBACK_EVENTS, *STOP_EVENTS, "PreToolUse", "PostToolBatch", "SubagentStart", "Setup",
)  # fmt: skip
# Nothing that they print does.
SILENT_EVENTS = ("SessionEnd", "Notification", "StopFailure", "InstructionsLoaded")

SPECIFIC = "hookSpecificOutput"
EVENT_NAME = (SPECIFIC, "hookEventName")
CONTEXT = (SPECIFIC, "additionalContext")
PERMISSION_DECISION = (SPECIFIC, "permissionDecision")
PERMISSION_BEHAVIOR = (SPECIFIC, "decision", "behavior")

# The type, or the values, that a field of the output must have. Any other voids the whole output.
Wanted = str | tuple[str, ...]
OUTPUT_FIELDS: dict[str, Wanted] = {
    "continue": "boolean",
    "stopReason": "string",
    "suppressOutput": "boolean",
    "systemMessage": "string",
    "decision": ("block", "approve"),
    "reason": "string",
    "hookSpecificOutput": "object",
}
_CONTEXT: dict[str, Wanted] = {"additionalContext": "string"}
SPECIFIC_FIELDS: dict[str, dict[str, Wanted]] = {
    **dict.fromkeys(CONTEXT_EVENTS, _CONTEXT),
    "PreToolUse": {
        **_CONTEXT,
        "permissionDecision": ("deny", "allow", "ask", "defer"),
        "permissionDecisionReason": "string",
        "updatedInput": "object",
    },
    "PermissionRequest": {"decision": "object"},
}
PERMISSION_FIELDS: dict[str, Wanted] = {"behavior": ("deny", "allow"), "message": "string", "updatedInput": "object"}

COMMON_INPUT = (
    "session_id transcript_path cwd hook_event_name prompt_id permission_mode effort model context_window agent_id "
    "agent_type"
)
_TOOL = "tool_name tool_input tool_use_id mcp_server"
_STOP = "stop_hook_active last_assistant_message background_tasks session_crons"
EVENT_INPUT = {
    "PreToolUse": _TOOL,
    "PostToolUse": f"{_TOOL} tool_response duration_ms",
    "PostToolUseFailure": f"{_TOOL} error is_interrupt duration_ms",
    "PostToolBatch": "tool_calls",
    "PermissionRequest": f"{_TOOL} permission_suggestions",
    "PermissionDenied": f"{_TOOL} reason",
    "UserPromptSubmit": "prompt session_title",
    "UserPromptExpansion": "prompt expansion_type command_name command_args command_source",
    "SessionStart": "source session_title",
    "SessionEnd": "reason",
    "Setup": "trigger",
    "Stop": _STOP,
    "SubagentStart": "",
    "SubagentStop": f"{_STOP} agent_transcript_path",
    "Notification": "message title notification_type",
    "PreCompact": "trigger custom_instructions",
    "PostCompact": "trigger compact_summary",
    STATUS_LINE: (
        "workspace version output_style cost exceeds_200k_tokens rate_limits vim agent worktree session_name thinking "
        "fast_mode pr prompt_cache"
    ),
}
# The objects in the status line's input. Those that an API key is not sent are from the status line's reference.
STATUS_OBJECTS: dict[Path, str] = {
    ("model",): "id display_name",
    ("workspace",): "current_dir project_dir added_dirs git_worktree repo",
    ("workspace", "repo"): "host owner name",
    ("output_style",): "name",
    ("cost",): "total_cost_usd total_duration_ms total_api_duration_ms total_lines_added total_lines_removed",
    ("context_window",): (
        "total_input_tokens total_output_tokens context_window_size used_percentage remaining_percentage current_usage"
    ),
    ("context_window", "current_usage"): (
        "input_tokens output_tokens cache_creation_input_tokens cache_read_input_tokens"
    ),
    ("effort",): "level",
    ("thinking",): "enabled",
    ("rate_limits", "five_hour"): "used_percentage resets_at",
    ("rate_limits", "seven_day"): "used_percentage resets_at",
    ("vim",): "mode",
    ("agent",): "name",
    ("pr",): "number url review_state kind",
    ("worktree",): "name path branch original_cwd original_branch",
}
# The fields of a tool's events that have fields of their own.
OBJECT_INPUT = ("tool_input", "tool_response")
TOOL_INPUT = {
    "Bash": "command timeout description run_in_background dangerouslyDisableSandbox",
    "Edit": "file_path old_string new_string replace_all",
    "MultiEdit": "file_path edits",
    "Write": "file_path content",
    "Read": "file_path offset limit pages allow_large",
    "NotebookEdit": "notebook_path cell_id new_source cell_type edit_mode",
    "Glob": "pattern path",
    "WebFetch": "url prompt",
    "WebSearch": "query allowed_domains blocked_domains",
    "Skill": "skill args",
}
# Bash has more, but none for the exit code: a command that fails raises PostToolUseFailure instead.
BASH_RESPONSE = "stdout stderr interrupted isImage noOutputExpected"

# Variables that Claude Code sets on some events alone.
EVENT_VARIABLES = {"CLAUDE_ENV_FILE": ("SessionStart", "Setup", "CwdChanged", "FileChanged")}


def is_of_other_event(field: str, event: str) -> bool:
    if event not in EVENT_INPUT or field in event_fields(event):
        return False
    return any(field in fields.split() for fields in EVENT_INPUT.values())


def event_fields(event: str) -> list[str]:
    fields = f"{COMMON_INPUT} {EVENT_INPUT.get(event, '')}".split()
    return [field for field in fields if (event, field) != (STATUS_LINE, "permission_mode")]


def tool_fields(tools: list[str]) -> list[str]:
    """Empty unless the fields of each are known."""
    known = all(tool in TOOL_INPUT for tool in tools)
    return [field for tool in tools for field in TOOL_INPUT[tool].split()] if known else []
