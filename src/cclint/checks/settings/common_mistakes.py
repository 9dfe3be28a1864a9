"""Names that people write in settings, and that Claude Code does not read."""

# Names from the command line, from other programs and from guesswork, at the top or under `permissions`.
OTHER_NAMES = {
    "permissions.allow": ("allowedTools", "allowTools", "allowed", "allowlist", "whitelist", "autoApprove"),
    "permissions.deny": (
        "disallowedTools", "deniedTools", "blockedTools", "denied", "disallow", "block", "blocked", "denylist",
        "blocklist", "blacklist", "ignorePatterns", "never", "forbidden",
    ),
    "permissions.ask": ("askTools", "confirm", "requireApproval"),
    "permissions.defaultMode": ("permissionMode", "defaultPermissionMode", "mode"),
    "permissions.additionalDirectories": ("addDir", "addDirs", "additionalDirs", "allowedDirectories"),
    "disabledMcpjsonServers": ("disabledMcpServers",),
    "enabledMcpjsonServers": ("enabledMcpServers",),
    "effortLevel": ("effort", "reasoningEffort"),
    "env": ("environment", "envVars", "environmentVariables"),
    "env.CLAUDE_CODE_MAX_OUTPUT_TOKENS": ("maxTokens", "maxOutputTokens"),
    "env.MAX_THINKING_TOKENS": ("maxThinkingTokens",),
    "model": ("defaultModel", "preferredModel", "modelName"),
    "autoCompactEnabled": ("autoCompact",),
    "autoMemoryEnabled": ("autoMemory",),
    "alwaysThinkingEnabled": ("thinking", "thinkingEnabled", "extendedThinking"),
    "includeCoAuthoredBy": ("coAuthoredBy", "coAuthor", "includeCoAuthor"),
    "disableAllHooks": ("disableHooks",),
}  # fmt: skip
INSTRUCTION_KEYS = ("systemPrompt", "appendSystemPrompt", "customInstructions", "instructions")
NO_SUCH_SETTING = (
    "$ref", "allowedCommands", "apiKey", "blockedCommands", "contextFiles", "dangerouslySkipPermissions", "exclude",
    "excludePatterns", "extends", "ignore", "include", "maxTurns", "temperature",
)  # fmt: skip

# Often written with the wrong one of the prefixes below, or in lower case.
VARIABLES = (
    "ANTHROPIC_MODEL", "BASH_DEFAULT_TIMEOUT_MS", "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", "CLAUDE_CODE_DISABLE_AUTO_MEMORY",
    "CLAUDE_CODE_EFFORT_LEVEL", "CLAUDE_CODE_MAX_OUTPUT_TOKENS", "CLAUDE_CODE_SUBAGENT_MODEL", "MAX_THINKING_TOKENS",
)  # fmt: skip
VARIABLE_PREFIX = r"(?i)^(CLAUDE_CODE|CLAUDE|ANTHROPIC)_"
