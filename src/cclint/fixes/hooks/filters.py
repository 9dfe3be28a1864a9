"""Rewrites a matcher or an `if` as what its author meant."""

import re

from cclint.claude.facts.events import TOOL_EVENTS
from cclint.claude.hooks.matcher_faults import DeadPart, meant_rules
from cclint.claude.hooks.tables import Hook
from cclint.edits.data import fix_of, plain, rewrite
from cclint.finding import Fix


def mend_matcher(hook: Hook, dead: list[DeadPart]) -> Fix | None:
    """With no `dead` parts, the whole matcher is read anew."""
    node = hook.group.fields["matcher"]
    text = node.string or ""
    if not re.search(r"\w", text) or "*" in text.split("|") or any(part.better == "*" for part in dead):
        return fix_of("Match everything", rewrite(node, "*"))
    if dead and all(part.better and not re.search(r"\w\(", part.better) for part in dead):
        for part in reversed(dead):
            text = text[: part.start] + (part.better or "") + text[part.end :]
        text = "|".join(dict.fromkeys(re.split(r" *[|,] *", text))) if "(" not in text else text
        return fix_of(f"Match `{text}`", rewrite(node, text))
    rules = meant_rules(text) if hook.event in TOOL_EVENTS else None
    if not rules:
        return None
    tools = "|".join(dict.fromkeys(rule.partition("(")[0] for rule in rules))
    if not any("(" in rule for rule in rules):
        return fix_of(f"Match `{tools}`", rewrite(node, tools)) if tools != text else None
    handlers = hook.group.fields["hooks"]
    if any("if" in handler.fields or not handler.fields for handler in handlers.items):
        return None
    filtered = [{**handler, "if": rule} for handler in plain(handlers) for rule in rules]
    return fix_of(f"Match `{tools}`, and filter with `if`", rewrite(node, tools), rewrite(handlers, filtered))


def one_handler_a_rule(hook: Hook, rules: list[str]) -> Fix | None:
    if len(rules) < 2:
        return fix_of(f"Write `{rules[0]}`", rewrite(hook.handler.fields["if"], rules[0])) if rules else None
    handlers = hook.group.fields["hooks"]
    values, at = plain(handlers), handlers.items.index(hook.handler)
    values[at : at + 1] = [{**values[at], "if": rule} for rule in rules]
    return fix_of("Give each rule its own handler", rewrite(handlers, values))
