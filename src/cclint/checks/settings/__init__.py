"""Settings files: their keys, their values and their places."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["choices", "missing_rules", "unread_files"]),
    Modules(["keys", "scopes", "security", "values"], needs=lambda context: context.project.settings_files),
    Modules(
        ["protections"],
        needs=lambda context: any(
            file.root.get("autoMode") or file.root.get("sandbox") for file in context.project.settings_files
        ),
    ),
]
