"""Frontmatter, in every kind of file that has it."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["block", "keys", "values"]),
    Modules(["models"], needs=lambda context: context.project.skills or context.project.agents),
]
