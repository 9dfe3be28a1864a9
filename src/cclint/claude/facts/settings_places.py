"""Where a setting counts. From the published declarations and docs."""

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
    "spinnerTipsOverride.tipsFile", "sshConfigs", "sshHostCommands", "dialogExpiry", "enableArtifact", "processWrapper",
    "sandbox.network.tlsTerminate", "skipAutoPermissionPrompt", "vimInsertModeRemaps",
))  # fmt: skip
NOT_IN_SHARED_FILE = frozenset(("skipDangerousModePermissionPrompt", "syncClaudeAiSkills", "useAutoModeDuringPlan"))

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

# Each key, and the variable that beats it.
BEATEN_BY_VARIABLE = {"model": "ANTHROPIC_MODEL", "effortLevel": "CLAUDE_CODE_EFFORT_LEVEL"}
