"""Permission rules and modes."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["conflicts", "rules", "security"], needs=lambda context: context.project.settings_files),
]
