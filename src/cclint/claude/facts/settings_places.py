"""Where a setting counts, and what people write that is no setting. From the published declarations and docs."""

MANAGED_ONLY = frozenset((
    "allowAllClaudeAiMcps", "allowClaudeInChromeWithManagedMcp", "allowManagedHooksOnly", "allowManagedMcpServersOnly",
    "allowManagedPermissionRulesOnly", "allowNestedModelAccessUnderForceLogin", "allowedChannelPlugins",
    "allowedMarketplaces", "allowedProviders", "attributionProjectPolicy", "availableModelsMatch",
    "blockedMarketplaces", "channelsEnabled", "claudeMd", "deniedModels", "desktopMcpServersListScope",
    "disableCommandPluginSources", "disableSideloadFlags", "disableWindowsBashCommandSplit", "downloadsMirrorUrl",
    "forceRemoteSettingsRefresh", "gatewayInternalNetworks", "inferenceIdpOidc", "lockedEffortLevel",
    "managedMcpServers", "managedSourcesBehavior", "modelPricing", "parentSettingsBehavior",
    "permissions.webFetchAllowRulesSkipAsk", "pluginRedirects", "pluginSuggestionMarketplaces", "pluginTrustMessage",
    "policyHelper", "requiredMaximumVersion", "requiredMinimumVersion", "sandbox.allowManagedExcludedCommandsOnly",
    "sandbox.bwrapPath", "sandbox.filesystem.allowManagedReadPathsOnly", "sandbox.network.allowManagedDomainsOnly",
    "sandbox.socatPath", "strictKnownMarketplaces", "strictPluginOnlyCustomization", "wslInheritsWindowsSettings",
))  # fmt: skip

# A repository cannot set these, in its shared file or its local one.
NOT_IN_PROJECTS = frozenset((
    "appendPlugins", "askUserQuestionTimeout", "autoMode", "customHeadersHelper", "footerLinksRegexes",
    "forceLoginGatewayUrl", "modelPicker", "pluginConfigs", "prependPlugins", "sandbox.allowAppleEvents",
    "sandbox.allowNestedUserNamespaces", "sandbox.allowNewRepositories", "sandbox.credentials.allowPlaintextInject",
    "sandbox.credentials.awsPairs", "sandbox.credentials.preset", "sandbox.credentials.sigv4",
    "sandbox.filesystem.disabled", "sandbox.network.strictAllowlist", "sandbox.ripgrep", "spellcheck",
    "spinnerTipsOverride.tipsFile", "sshConfigs", "sshHostCommands",
))  # fmt: skip
NOT_IN_SHARED_FILE = frozenset(("skipDangerousModePermissionPrompt", "useAutoModeDuringPlan"))

# Observed: each is logged as ignored. A project may still turn an exporter or a kind of logging off.
VARIABLES_NOT_IN_PROJECTS = (
    r"HOME|USERPROFILE|(LOCAL)?APPDATA|XDG_(CONFIG|DATA|CACHE|STATE)_HOME|XDG_RUNTIME_DIR|TMPDIR|TMP|TEMP"
    r"|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(TMPDIR|ENABLE_TELEMETRY|PLUGIN_(CACHE|SEED)_DIR|PROJECT_DIR_NAME|PROCESS_WRAPPER)"
    r"|OTEL_(METRICS|LOGS|TRACES)_EXPORTER|OTEL_LOG_(USER_PROMPTS|TOOL_DETAILS|TOOL_CONTENT|RAW_API_BODIES)"
    r"|OTEL_EXPORTER_OTLP_(\w+_)?(ENDPOINT|PROTOCOL|HEADERS)"
)

# Kept in `~/.claude.json`.
STATE_KEYS = ("autoConnectIde", "autoInstallIdeExtension", "diffTool", "externalEditorContext", "autoUpdates")

# Documented, or written by Claude Code itself, though not in the declarations.
UNDECLARED_KEYS = (
    "awaySummaryEnabled", "browserExternalPageTools", "disableBrowserExternalNavigation", "disableMobileSimulatorTools",
    "feedbackSurveyState", "permissionExplainerEnabled", "skipWorkflowUsageWarning", "sshHostAllowlist",
    "teammateDefaultModel",
)  # fmt: skip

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

# Each key, and the variable that beats it.
BEATEN_BY_VARIABLE = {"model": "ANTHROPIC_MODEL", "effortLevel": "CLAUDE_CODE_EFFORT_LEVEL"}
