"""Permission rules and modes."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["auto_mode"], needs=lambda context: context.project.settings_files and context.project.skills),
    Modules(["conflicts", "rules", "security"], needs=lambda context: context.project.settings_files),
]
