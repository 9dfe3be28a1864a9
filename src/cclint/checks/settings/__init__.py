"""Settings files: their keys, their values and their places."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["choices", "missing_rules", "unread_files"]),
    Modules(["keys", "scopes", "security", "values"], needs=lambda context: context.project.settings_files),
]
