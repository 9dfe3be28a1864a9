"""A team's own rules: `[expect]` and `[policy]` in cclint's settings."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["expectations"], needs=lambda context: context.config.expect),
    Modules(["allowed", "required", "text"], needs=lambda context: context.config.policy),
]
