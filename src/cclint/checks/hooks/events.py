"""Hooks under a name that is not an event."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.hooks.tables import WrittenTable, written_tables
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.facts.events import EVENTS
from cclint.finding import Finding, Fix, Impact
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node

# What other agents call the same moments, and what people guess. In lower case, without separators.
_SYNONYMS = {
    "PreToolUse": "beforetool beforetooluse beforetoolcall pretool pretoolcall pretoolexecution",
    "PostToolUse": "aftertool aftertooluse aftertoolcall posttool posttoolcall posttoolexecution",
    "UserPromptSubmit": "promptsubmit userprompt userpromptsubmitted beforesubmitprompt beforeagent preprompt",
    "SessionStart": "start startup onstart presession",
    "SessionEnd": "end exit onexit sessionstop postsession",
    "Stop": "afteragent agentstop postresponse",
    "PreCompact": "precompress beforecompact",
}
# JSON has no comments, so people turn hooks off with `_Stop`, `// Stop`, `xStop` or `Stop_disabled`.
_TURNED_OFF = r"^[^A-Za-z ]|^[xX][-_]?[A-Z]|_$|(?i:disabled|[-_. ](?:off|old|bak)$)"
# `afterfileedit` or `prebash`
_AROUND_A_TOOL = r"(pre|before|post|after|on)(?:file)?(edit|write|save|bash|shell\w*|command)"


@file_rule("hook-event-unknown", ERROR, written_tables, fix="unsafe")
def hook_event_unknown(table: WrittenTable, context: Context) -> Iterator[Finding]:
    malformed = {entry.node for entry in table.parsed.malformed}  # hook-malformed reports those
    for key, groups in table.node.fields.items():
        if key in EVENTS or groups in malformed or table.node in malformed or not groups.value:
            continue
        if re.search(_TURNED_OFF, key):
            continue
        message = f"Claude Code has no event {quoted(key)}, so these hooks never fire."
        name, *tool = re.split(r"[:(/]", key.rstrip(")"), maxsplit=1)  # `PreToolUse:Bash`
        if event := closest(name, EVENTS, cutoff=0.9):
            fix = partial(_rename, groups, event) if closest(key, [event], cutoff=1) else None
            # Beside the real event, the other spelling may be for another program that reads this file.
            impact = REDUCED if event in table.node.fields else Impact.FULL
            help = f"Write {_with_matcher(event, ''.join(tool))}."
            yield Finding(PROVEN, groups.key_span, message, help, fix, impact=impact)
        elif similar := _similar_event(key):
            is_for_another_agent = similar[0] in table.node.fields
            if not is_for_another_agent:
                yield Finding(SUSPECTED, groups.key_span, message, f"Did you mean {_with_matcher(*similar)}?")
        elif any(group.fields for group in groups.items):
            message = f"Claude Code {context.workspace.release} has no event {quoted(key)}, so these hooks never fire."
            help = "Use an event such as `PreToolUse`, `PostToolUse` or `Stop`."
            yield Finding(SUSPECTED, groups.key_span, message, help)


def _similar_event(key: str) -> tuple[str, str] | None:
    """The event that the key may stand for, and the matcher that it implies."""
    letters = re.sub(r"[^a-z]", "", key.lower())
    if moment := re.fullmatch(_AROUND_A_TOOL, letters):
        event = "PreToolUse" if moment[1] in ("pre", "before") else "PostToolUse"
        return event, "Edit|Write" if moment[2] in ("edit", "write", "save") else "Bash"
    synonym = next((event for event, words in _SYNONYMS.items() if letters in words.split()), None)
    similar = synonym or closest(letters.removeprefix("on"), EVENTS, cutoff=0.85)
    return (similar, "") if similar else None


def _with_matcher(event: str, matcher: str) -> str:
    return f"`{event}` with the matcher `{matcher.strip()}`" if matcher.strip() else f"`{event}`"


def _rename(groups: Node, event: str) -> Fix | None:
    from cclint.checks.hooks.shape_fixes import rename_event

    return rename_event(groups, event)
