"""Files as such: whether they can be read, and whether their JSON parses."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["json_syntax", "repeated_keys", "unreadable"]),
]
