"""Hooks that fire and do not do their job: what their scripts read, print and exit with."""

from cclint.checks.rule import Modules
from cclint.checks.subjects import has_commands

RULES = [
    Modules(["deferring", "lookups", "narrow_matchers", "status_line", "worktrees"], needs=has_commands),
    Modules(
        ["comparisons", "crashes", "exit_codes", "guards", "injection", "inputs", "json_output", "reasons", "text"],
        needs=has_commands,
    ),
]
