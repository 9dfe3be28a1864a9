"""What one file says of another."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["commands", "missing", "repeats"]),
    Modules(["user_only"], lambda context: not all(skill.model_may_invoke for skill in context.project.skills)),
]
