"""Keys of skills, commands and agents that have no effect."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cclint.checks.frontmatter.documents import Document, loaded_definitions
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.facts import models
from cclint.claude.facts.frontmatter import IGNORED_IN_PLUGINS, KEYS, Kind
from cclint.claude.facts.tools import NEVER_ASK, TOOLS
from cclint.claude.skills.files import as_text
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope
from cclint.edits.yaml import rename_key
from cclint.files import paths
from cclint.finding import Evidence, Finding, Fix, Impact, Related
from cclint.phrases import closest
from cclint.syntax.data import Node

# What people write for a key, beyond misspelling it: its name in another kind of file, or in another tool.
_OTHER_NAMES = {
    "allowed-tools": "tools",
    "tools": "allowed-tools",
    "denied-tools": "disallowedTools",
    "blocked-tools": "disallowedTools",
    "globs": "paths",
    "applyTo": "paths",
    "desc": "description",
    "args": "arguments",
    "triggers": "when_to_use",
}
# Keys that promise what Claude Code does another way.
_DONE_ANOTHER_WAY = {
    "permissions": "A skill takes `allowed-tools` and `disallowed-tools`; an agent, `tools` and `disallowedTools`.",
    "readonly": "To withhold tools, use `disallowed-tools` in a skill, or `disallowedTools` in an agent.",
    "disabled": "To turn it off, move it out of `.claude`.",
    "model-invocation": "To keep a skill or command from the model, write `disable-model-invocation: true`.",
}
_FOR_PEOPLE = frozenset(("author", "category", "compatibility", "homepage", "license", "tags", "version"))
_WITHOUT = {
    "tools": "it gets every tool",
    "disallowedTools": "it keeps those tools",
    "disallowed-tools": "those tools stay usable",
    "allowed-tools": "these tools need approval outside auto mode, and it is not limited to them",
    "disable-model-invocation": "the model may still run it",
    "description": "it is listed by the first line of its body",
    "when_to_use": "the model never sees this text",
    "paths": "it is listed in every session",
}
_DEFAULTS = {"disable-model-invocation": False, "user-invocable": True}
# Without these it works all the same, or is asked for approval in some modes.
_CONVENIENCES = ("allowed-tools", "argument-hint", "arguments", "paths", "permissionMode")
_ONLY_INFORM_ELSEWHERE = ("argument-hint", "arguments", "color", "context", "skills")  # as a list for the reader does
_ONLY_AT_TOP = ("disable-model-invocation", "user-invocable", "allowed-tools")
_TRIGGERS = ("trigger", "triggers")
_SAYS_WHEN = r"\b(?:used?|when\w*|trigger\w*|invoke\w*|activat\w*)\b"
_PROMPT_KEYS = ("prompt", "systemPrompt", "system_prompt", "system-prompt", "instructions")
# A misspelling of one of these is renamed. `Memory` or `skill` is an everyday word, and may be a note for people.
_RENAMED = (
    *_DEFAULTS,
    "argument-hint",
    "when_to_use",
    "allowed-tools",
    "disallowed-tools",
    "disallowedTools",
    "maxTurns",
)


class MeantKey(NamedTuple):
    name: str | None
    evidence: Evidence


@cache
def meant_key(kind: Kind, written: str) -> MeantKey:
    """The key that an unknown one stands for."""
    known = {other: key for other, key in _OTHER_NAMES.items() if key in KEYS[kind]} | {key: key for key in KEYS[kind]}
    if very_close := closest(written, known, cutoff=0.87):
        return MeantKey(known[very_close], PROVEN)
    return MeantKey(closest(written, KEYS[kind]), SUSPECTED)


@file_rule("frontmatter-key-ignored", ERROR, loaded_definitions, fix="safe")
def frontmatter_key_ignored(document: Document, context: Context) -> Iterator[Finding]:
    kind = document.kind
    for key, field in document.frontmatter.root.fields.items():
        if document.scope is Scope.PLUGIN and key in IGNORED_IN_PLUGINS.get(kind, ()):
            message = f"`{key}` is ignored, because this {kind} comes from a plugin."
            remedy = f"Remove it, or keep the {kind} in `.claude/{kind}s`."
            yield Finding(PROVEN, field.key_span, message, remedy, impact=_impact_of_losing(field, key))
        elif key == "metadata":
            yield from _below_metadata(document, field)
        elif key in _DONE_ANOTHER_WAY and bool(field.value) != (key == "model-invocation"):
            # In a skill, a list that names no tool asks another program for its own kinds of access.
            is_for_others = kind != "agent" and field.items and not any(one.name in TOOLS for one in entries(field))
            message, impact = f"The {kind} ignores `{key}`.", ADVICE if is_for_others else Impact.FULL
            yield Finding(SUSPECTED, field.key_span, message, _DONE_ANOTHER_WAY[key], impact=impact)
        elif key in document.keys or key in _FOR_PEOPLE or key == "disallowedTools":  # skills read that spelling too
            continue
        elif kind == "command" and key == "name":
            yield from _command_name(document, field)
        elif key in _PROMPT_KEYS and field.string and (kind == "agent" or not document.frontmatter.body.text.strip()):
            message = f"The {kind} ignores `{key}`, so the model never sees this text."
            evidence = Evidence.proven_if(not document.frontmatter.body.text.strip())  # which may say the same
            yield Finding(evidence, field.key_span, message, "Write the prompt below the frontmatter.")
        else:
            yield from _unknown_key(document, field)


def _unknown_key(document: Document, field: Node) -> Iterator[Finding]:
    kind, key = document.kind, field.name
    meant, evidence = meant_key(kind, key)
    if meant and not _could_be_value_of(field, meant, document):
        meant = None
    if key == "args" and meant and not _declares_placeholders(document, field):
        meant = "argument-hint"
    if meant is None or meant in document.frontmatter.root.fields:
        # Beside the right key, another spelling is there for another tool.
        readers = [other for other in ("skill", "agent") if key in KEYS[other]]
        if readers and (meant is None or key == "when_to_use"):
            message = f"`{key}` has no effect here: only {readers[0]}s read it."
            impact = ADVICE if key in _ONLY_INFORM_ELSEWHERE else _impact_of_losing(field, key)
            yield Finding(SUSPECTED, field.key_span, message, "Remove it.", impact=impact)
    else:
        yield _misnamed(document, field, meant, SUSPECTED if _may_be_for_others(field, meant) else evidence)


def _declares_placeholders(document: Document, field: Node) -> bool:
    """Whether the body uses one of its words as `$word`."""
    used = re.findall(r"\$\{?(\w+)", document.frontmatter.body.text)
    return not set(used).isdisjoint(re.findall(r"\w+", field.span.text))


def _could_be_value_of(field: Node, meant: str, document: Document) -> bool:
    """A key that is only like another, such as `mode` or `agents`, is no misspelling unless its value fits too."""
    key, word = document.keys[meant], as_text(field).strip().lower()
    if closest(field.name, [meant], cutoff=1):
        return True
    if meant == "model":
        return not field.members and (word == models.INHERIT or any(family in word for family in models.FAMILIES))
    if key.type in ("word", "number", "boolean"):
        return not field.members and (not key.choices or closest(word, key.choices) is not None)
    if key.type == "map":
        return bool(field.fields)
    return not word.startswith("/") and (
        meant.lower().endswith("tools") or not any(item.fields for item in field.items)
    )


def _may_be_for_others(field: Node, meant: str) -> bool:
    """Whether the key may be there for people, or for another program."""
    names_other_tools = meant.lower().endswith("tools") and not any(entry.name in TOOLS for entry in entries(field))
    return names_other_tools or field.name in (*_TRIGGERS, "args")


def _impact_of_losing(field: Node, meant: str) -> Impact:
    is_default = field.value in (None, "", [], {}, "default", "inherit") or field.value is _DEFAULTS.get(meant)
    if (is_default and meant != "tools") or meant in ("color", "name"):
        return ADVICE
    # An agent has the session's servers anyway, and loses only those that it defines.
    only_names_servers = meant == "mcpServers" and not (field.fields or any(item.fields for item in field.items))
    return REDUCED if meant in _CONVENIENCES or only_names_servers else Impact.FULL


def _misnamed(document: Document, field: Node, meant: str, evidence: Evidence) -> Finding:
    effect = f", so {_WITHOUT[meant]}" if meant in _WITHOUT else ""
    message = f"The {document.kind} ignores `{field.name}`{effect}."
    remedy = f"Write `{meant}`." if evidence is PROVEN else f"Did you mean `{meant}`?"
    if meant == "allowed-tools" and not _is_misspelling(field, meant):
        remedy = "To withhold tools, name them in `disallowed-tools`. `allowed-tools` only lets tools run unasked."
    elif meant == "allowed-tools":
        remedy = "To let these tools run unasked, write `allowed-tools`. To block tools, use `disallowed-tools`."
    elif meant == "tools":
        remedy = "Write `tools`, with the plain names of all tools that it needs, such as `Read, Grep`."
    fix = (lambda: _renamed(document, field, meant)) if evidence is PROVEN else None
    impact = ADVICE if _are_spare_triggers(document, field) else _impact_of_losing(field, meant)
    return Finding(evidence, field.key_span, message, remedy, fix, impact=impact)


def _are_spare_triggers(document: Document, field: Node) -> bool:
    """Other programs read this key. Claude does without it, if the description says when to use the skill."""
    if field.name not in _TRIGGERS:
        return False
    description = (document.frontmatter.root.string_at("description") or "").lower()
    triggers = [node.string.lower() for node in field.walk() if node.string]
    return bool(re.search(_SAYS_WHEN, description)) or all(trigger in description for trigger in triggers)


def _is_misspelling(field: Node, meant: str) -> bool:
    return closest(field.name, [meant], cutoff=0.87) is not None


def _renamed(document: Document, field: Node, meant: str) -> Fix | None:
    rivals = [key for key in document.frontmatter.root.fields if meant_key(document.kind, key).name == meant]
    if meant == "tools":  # which takes whole tools, and no patterns
        is_determined = all(entry.text in TOOLS or entry.text.startswith("mcp__") for entry in entries(field))
    elif meant == "allowed-tools" and any(_approves_whole_tool(entry.text) for entry in entries(field)):
        is_determined = False  # its author may have meant a limit
    else:
        is_determined = meant in _RENAMED and _is_misspelling(field, meant)
    if len(rivals) > 1 or not is_determined or (meant in _DEFAULTS and field.kind != "boolean"):
        return None
    return Fix(f"Rename it to `{meant}`", [rename_key(field, meant)], safe=meant in (*_DEFAULTS, "argument-hint"))


def _approves_whole_tool(rule: str) -> bool:
    return rule not in NEVER_ASK and ("(" not in rule or rule.endswith("(*)"))


def _below_metadata(document: Document, metadata: Node) -> Iterator[Finding]:
    for name in _ONLY_AT_TOP:
        field = metadata.fields.get(name)
        if field and name in document.keys and not document.frontmatter.root.get(name):
            message = f"`{name}` is ignored below `metadata`."
            yield Finding(
                PROVEN,
                field.key_span,
                message,
                "Move it out of `metadata`, and do not indent it.",
                impact=_impact_of_losing(field, name),
            )


def _command_name(document: Document, field: Node) -> Iterator[Finding]:
    name, path = (field.string or "").lstrip("/"), document.source.path
    # `git-commit` in `git/commit.md` is a label, and no other name.
    is_its_own = paths.stem(path).lower() == "skill" or name.endswith(paths.stem(path).lower().lstrip("._"))
    if document.scope is not Scope.PLUGIN and name and not is_its_own and " " not in name and name.islower():
        message = f"A command is named by its file, so `name` does not make `/{name}` run it."
        yield Finding(SUSPECTED, field.key_span, message, "Rename the file, or remove `name`.")


@file_rule("frontmatter-key-repeated", ERROR, loaded_definitions)
def frontmatter_key_repeated(document: Document, context: Context) -> Iterator[Finding]:
    root = document.frontmatter.root
    for field in root.members:
        last = root.fields[field.name]
        if field is not last and field.name in document.keys and field.plain() != last.plain():
            yield _repeated(document, field, last)


def _repeated(document: Document, first: Node, last: Node) -> Finding:
    message = f"`{first.name}` is written again below, so this value is lost."
    # Two lists were meant to add up. Of two other values, the later may well be the one that is wanted.
    lost = {entry.text for entry in entries(first)} - {entry.text for entry in entries(last)}
    evidence = Evidence.proven_if(
        document.keys[first.name].type in ("list", "map") and (lost or first.fields) and last.string != "*"
    )
    remedy = "Write the key once, with all that it should hold."
    related = [Related(last.key_span, "this one wins")]
    impact = REDUCED if first.name == "allowed-tools" else Impact.FULL
    return Finding(evidence, first.key_span, message, remedy, related=related, impact=impact)
