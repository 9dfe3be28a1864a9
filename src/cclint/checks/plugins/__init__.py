"""Plugins and marketplaces with parts that do not load."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["marketplaces", "parts"]),
    Modules(["manifest"], needs=lambda context: context.project.plugins),
]
