"""Skills and commands."""

from cclint.checks.rule import Modules
from cclint.claude.skills.body import inline_commands

RULES = [
    Modules(["discovery", "references"]),
    Modules(
        ["arguments", "attachments", "descriptions", "files", "listing", "shell", "tools", "variables"],
        needs=lambda context: context.project.skills,
    ),
    Modules(["failing_commands"], needs=lambda context: any(map(inline_commands, context.project.skills))),
    Modules(["workflows"], needs=lambda context: context.project.workflow_folders),
]
