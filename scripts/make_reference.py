"""Writes the index of the rules and the JSON Schema of the settings from the code."""

import json
from itertools import groupby
from pathlib import Path

from cclint.checks.rule import Rule
from cclint.claude.permissions.decisions import MODES
from cclint.config import FORMAT_VERSION, PRICE_KEYS, Thresholds
from cclint.config.policy import DOCUMENT_KINDS, DOES_NOT_LOAD, LOADS, VERDICTS
from cclint.engine.pages import page
from cclint.engine.registry import all_rules
from cclint.finding import Level

REPOSITORY = Path(__file__).resolve().parents[1]

# A rule stands under the first heading that has the first word of its id.
HEADINGS = {
    "Memory, imports and rules": ("oversized", "stale", "memory", "import", "rule", "style", "output"),
    "Skills, commands and agents": ("description", "skill", "command", "agent", "frontmatter"),
    "Settings and permissions": ("settings", "setting", "permission", "permissions"),
    "Hooks": ("post", "hook", "hooks"),
    "MCP servers": ("mcp",),
    "Plugins": ("plugin", "marketplace"),
    "A team's own rules": ("expectation", "policy"),
}
OTHERS = "Across files, and cost"

INTRODUCTION = """\
# Rules

<!-- Written by `make reference`. -->

The level is the gravest that a rule gives, and the fix the safest that it offers. `cclint explain RULE` prints a
rule's page. `--select security` runs the rules that are marked as such.
"""


def rule_index() -> str:
    def heading(rule: Rule) -> str:
        return next((title for title, words in HEADINGS.items() if rule.id.split("-")[0] in words), OTHERS)

    lines = [INTRODUCTION]
    in_order = sorted(all_rules().values(), key=lambda rule: ([*HEADINGS, OTHERS].index(heading(rule)), rule.id))
    for title, rules in groupby(in_order, heading):
        lines += f"## {title}\n", "| Rule | Level | Fix | Reports |", "| --- | --- | --- | --- |"
        for rule in rules:
            level, summary = rule.level + ", security" * bool(rule.security), page(rule.id).summary.replace("|", "\\|")
            lines.append(f"| [{rule.id}](../rules/{rule.id}.md) | {level} | {rule.fix or ''} | {summary} |")
        lines.append("")
    return "\n".join(lines)


def settings_schema() -> str:
    def table(members: dict[str, object]) -> dict[str, object]:
        return {"type": "object", "properties": members, "additionalProperties": False}

    def table_of(value: object) -> dict[str, object]:
        return {"type": "object", "additionalProperties": value}

    count, strings = {"type": "integer", "minimum": 1}, {"type": "array", "items": {"type": "string"}}
    thresholds = {name.replace("_", "-"): {**count, "default": value} for name, value in Thresholds()._asdict().items()}
    prices = table({key: {"type": "number", "minimum": 0} for key in PRICE_KEYS})
    texts = {"type": "array", "items": {"type": "string", "pattern": r"\S"}}
    some_texts = {**texts, "minItems": 1}
    expect: dict[str, object] = {
        **dict.fromkeys(VERDICTS, texts),
        "modes": {"type": "array", "items": {"enum": list(MODES)}},
        **{key: table_of(some_texts) for key in (LOADS, DOES_NOT_LOAD)},
    }
    policy: dict[str, object] = {
        **dict.fromkeys(("servers", "plugins", "marketplaces", "forbidden-text"), texts),
        "settings": {"type": "object"},
        "frontmatter": table(dict.fromkeys(DOCUMENT_KINDS, some_texts)),
    }
    settings = {
        "version": ({"const": FORMAT_VERSION}, "The version of this format."),
        "extends": (strings, "Settings files in the project that these build on, from this file's folder."),
        "select": (strings, "Run only these rules: ids, prefixes such as `hook-*`, or `security`."),
        "ignore": (strings, "Do not run these rules."),
        "exclude": (strings, "Report nothing in these paths, written as in .gitignore."),
        "per-path-ignores": (table_of(strings), "Rules to ignore, by path pattern."),
        "levels": (table_of({"enum": list(Level)}), "The level of all findings of a rule, by its id."),
        "thresholds": (table(dict(thresholds)), "Where the rules on size, age and use begin to report."),
        "claude-version": ({"type": "string", "pattern": r"^\d+\.\d+\.\d+$"}, "The release to judge against."),
        "strict": ({"type": "boolean"}, "Fail on warnings too."),
        "baseline": ({"type": "string"}, "A file of findings to leave out, written by `--write-baseline`."),
        "budget": (count, "Fail when more tokens than this load at start."),
        "prices": (table_of(prices), "Dollars per million tokens, by model."),
        "expect": (table(expect), "What Claude Code must do with a call, and what must load for a file."),
        "policy": (table(policy), "The servers, plugins, settings, frontmatter and text that a project may have."),
    }
    members = {name: {"description": meaning, **shape} for name, (shape, meaning) in settings.items()}
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "cclint settings", **table(dict(members))}
    return json.dumps(schema, indent=2) + "\n"


GENERATED = {"docs/rules.md": rule_index, "cclint.schema.json": settings_schema}

if __name__ == "__main__":
    for name, text in GENERATED.items():
        (REPOSITORY / name).write_text(text(), "utf-8", newline="\n")
