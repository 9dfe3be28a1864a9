"""Hook events."""

EVENTS = (
    "PreToolUse", "PostToolUse", "PostToolUseFailure", "PostToolBatch", "Notification", "UserPromptSubmit",
    "UserPromptExpansion", "SessionStart", "SessionEnd", "Stop", "StopFailure", "Interrupt", "SubagentStart",
    "SubagentStop", "PreCompact", "PostCompact", "PreModelSwitch", "PostModelSwitch", "PermissionRequest",
    "PermissionDenied", "Setup", "TeammateIdle", "TaskCreated", "TaskCompleted", "Elicitation", "ElicitationResult",
    "ConfigChange", "WorktreeCreate", "WorktreeRemove", "InstructionsLoaded", "CwdChanged", "FileChanged",
    "DirectoryAdded", "MessageDisplay", "PreSkillShellCommand",
)  # fmt: skip

# Their matcher sees a tool's name.
TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "PermissionDenied")

# They have nothing to match on, and fire whatever the matcher says.
UNMATCHED_EVENTS = (
    "UserPromptSubmit", "PostToolBatch", "Stop", "TeammateIdle", "TaskCreated", "TaskCompleted", "WorktreeCreate",
    "WorktreeRemove", "CwdChanged", "MessageDisplay",
)  # fmt: skip

# Their matcher sees an agent's name.
AGENT_EVENTS = ("SubagentStart", "SubagentStop")

# What the matcher sees on the events that have a fixed set of values.
MATCHED_VALUES = {
    "SessionStart": ("startup", "resume", "clear", "compact", "fork"),
    "SessionEnd": ("clear", "resume", "logout", "prompt_input_exit", "bypass_permissions_disabled", "other"),
    "Setup": ("init", "maintenance"),
    "PreCompact": ("manual", "auto"),
    "PostCompact": ("manual", "auto"),
    "InstructionsLoaded": ("session_start", "nested_traversal", "path_glob_match", "include", "compact"),
    "ConfigChange": ("user_settings", "project_settings", "local_settings", "policy_settings", "skills"),
    "DirectoryAdded": ("slash_command", "register_repo_root"),
    "StopFailure": (
        "rate_limit", "overloaded", "authentication_failed", "oauth_org_not_allowed", "billing_error",
        "invalid_request", "model_not_found", "server_error", "max_output_tokens", "unknown",
    ),
    "Notification": (
        "permission_prompt", "idle_prompt", "auth_success", "elicitation_dialog", "elicitation_url_dialog",
        "elicitation_complete", "elicitation_response", "agent_needs_input", "agent_completed",
    ),
}  # fmt: skip

# The field of the input that holds what the matcher sees.
MATCHED_FIELDS = {
    **dict.fromkeys(TOOL_EVENTS, "tool_name"),
    **dict.fromkeys(("Setup", "PreCompact", "PostCompact"), "trigger"),
    "SessionStart": "source",
    "SessionEnd": "reason",
    "Notification": "notification_type",
}

# Only these come with a conversation, which a `prompt` or `agent` handler needs.
CONVERSATION_EVENTS = (
    *TOOL_EVENTS, "PostToolBatch", "Stop", "SubagentStop", "TaskCompleted", "TaskCreated", "TeammateIdle",
    "UserPromptExpansion", "UserPromptSubmit",
)  # fmt: skip

# They fire before Claude can have changed folder, and skip `http` handlers.
OPENING_EVENTS = ("SessionStart", "Setup")

# A handler can stop what these announce, if Claude Code waits for it.
GATING_EVENTS = ("PreToolUse", "PermissionRequest", "UserPromptSubmit", "Stop", "SubagentStop")

# How long a SessionEnd hook with no `timeout` may run.
SESSION_END_SECONDS = 1.5

# The other commands in settings. Helpers get none of the variables that a hook gets.
HOOK_LIKE_SETTINGS = ("statusLine", "subagentStatusLine", "fileSuggestion")
HELPER_SETTINGS = ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "otelHeadersHelper")
