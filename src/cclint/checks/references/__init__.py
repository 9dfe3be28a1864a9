"""What one file says of another."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["missing", "repeats"]),
]
