"""Skills and commands."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["discovery", "references"]),
    Modules(
        ["arguments", "attachments", "descriptions", "files", "listing", "shell", "tools", "variables"],
        needs=lambda context: context.project.skills,
    ),
]
