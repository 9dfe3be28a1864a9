"""CLAUDE.md, imports, rules, auto memory and output styles."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["imports", "places", "rules", "size", "styles", "text"]),
    Modules(["index", "stale"], needs=lambda context: context.project.sessions[0].auto_memory),
    Modules(["settings"], needs=lambda context: context.project.settings_files),
]
