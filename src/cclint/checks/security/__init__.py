"""What configuration gives away, or hides from a reviewer."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["credentials", "invisible"], needs=lambda context: context.project.sources),
]
