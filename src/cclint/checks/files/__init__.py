"""Files as such: whether they can be read, their encoding, and whether their JSON parses."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["encoding", "json_syntax", "repeated_keys", "unreadable"]),
]
