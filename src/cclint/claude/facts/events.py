"""Hook events."""

import re

from cclint.phrases import closest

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
    "Notification": (
        "permission_prompt", "idle_prompt", "auth_success", "elicitation_dialog", "elicitation_url_dialog",
        "elicitation_complete", "elicitation_response", "agent_needs_input", "agent_completed",
    ),
}  # fmt: skip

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

# What other agents call the same moments, and what people guess. In lower case, without separators.
_SYNONYMS = {
    "PreToolUse": "beforetool beforetooluse beforetoolcall pretool pretoolcall pretoolexecution",
    "PostToolUse": "aftertool aftertooluse aftertoolcall posttool posttoolcall posttoolexecution",
    "UserPromptSubmit": "promptsubmit userprompt userpromptsubmitted beforesubmitprompt beforeagent preprompt",
    "SessionStart": "start startup onstart presession",
    "SessionEnd": "end exit onexit sessionstop postsession",
    "Stop": "afteragent agentstop postresponse",
    "PreCompact": "precompress beforecompact",
}

# The other commands in settings. Helpers get none of the variables that a hook gets.
HOOK_LIKE_SETTINGS = ("statusLine", "subagentStatusLine", "fileSuggestion")
HELPER_SETTINGS = ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "otelHeadersHelper")


def meant_event(key: str) -> tuple[str, str, bool] | None:
    """The event that an unknown key stands for, the matcher that it implies, and whether that leaves no doubt."""
    name, tool = [*re.split(r"[:(/]", key.rstrip(")"), maxsplit=1), ""][:2]
    if event := closest(name, EVENTS, cutoff=0.9):
        return event, tool.strip(), True
    letters = re.sub(r"[^a-z]", "", key.lower())
    if moment := re.fullmatch(r"(pre|before|post|after|on)(?:file)?(edit|write|save|bash|shell\w*|command)", letters):
        event = "PreToolUse" if moment[1] in ("pre", "before") else "PostToolUse"
        return event, "Edit|Write" if moment[2] in ("edit", "write", "save") else "Bash", False
    event = next((event for event, words in _SYNONYMS.items() if letters in words.split()), None)
    event = event or closest(letters.removeprefix("on"), EVENTS, cutoff=0.85)
    return (event, "", False) if event else None
