"""Settings files: their keys, their values and their places."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["choices", "files"]),
    Modules(["keys", "security", "values"], needs=lambda context: context.project.settings_files),
]
