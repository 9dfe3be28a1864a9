"""What a setup costs: the models it runs on, and what it sends for nothing."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["expiry"]),
    Modules(["budget"], needs=lambda context: context.config.budget),
    Modules(["growth", "unused"], needs=lambda context: context.workspace.includes_user),
    Modules(["models"], needs=lambda context: context.workspace.includes_user or context.project.agents),
]
