"""Hooks as they are declared and started."""

from cclint.checks.rule import Modules
from cclint.checks.subjects import has_commands

RULES = [
    Modules(["unread"]),
    Modules(["fields", "handlers", "matchers", "post_edit", "timing"], needs=lambda context: context.project.hooks),
    Modules(["conditions"], needs=lambda context: any(hook.handler.get("if") for hook in context.project.hooks)),
    Modules(["events", "tables"], needs=has_commands),
    Modules(["exec_form", "missing_scripts", "paths", "unexpanded_paths"], needs=has_commands),
    Modules(["script_files", "shebangs", "shell", "spacing", "windows"], needs=has_commands),
]
