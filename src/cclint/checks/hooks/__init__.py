"""Hooks as they are declared and started."""

from cclint.checks.rule import Modules
from cclint.checks.subjects import has_commands

RULES = [
    Modules(["unread"]),
    Modules(
        ["conditions", "fields", "handlers", "matchers", "post_edit", "timing"],
        needs=lambda context: context.project.hooks,
    ),
    Modules(["paths", "script_files", "shell", "tables"], needs=has_commands),
]
