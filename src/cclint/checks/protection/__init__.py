"""Protection that does not protect, and what runs or travels with nobody asked."""

from cclint.checks.rule import Context, Modules


def _allows_and_denies(context: Context) -> bool:
    settings = (session.settings for session in context.project.sessions)
    return any(one.items("permissions", "allow") and one.items("permissions", "deny") for one in settings)


RULES = [
    Modules(["cleartext"], needs=lambda context: context.project.mcp_servers or context.project.hook_tables),
    Modules(["packages"], needs=lambda context: context.project.mcp_servers),
    Modules(["settings"], needs=lambda context: context.project.settings_files),
    Modules(["skills"], needs=lambda context: any(one.fields.get("allowed-tools") for one in context.project.skills)),
    Modules(["undone"], needs=_allows_and_denies),
]
