"""Protection that does not protect, and what runs or travels with nobody asked."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["cleartext"], needs=lambda context: context.project.mcp_servers or context.project.hook_tables),
]
