"""Subagents."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["loading"]),
    Modules(["prompt", "tools"], needs=lambda context: context.project.agents),
]
