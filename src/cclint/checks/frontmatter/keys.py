"""Keys of skills, commands and agents that have no effect."""

import json
from collections.abc import Iterator
from functools import cache

from cclint.checks.frontmatter.documents import Document, definitions
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule
from cclint.claude.facts.frontmatter import (
    EMPTY_PROMISES,
    FOREIGN_KEYS,
    GRANTING_KEYS,
    IGNORED_IN_PLUGINS,
    KEYS,
    SLIPS,
    Kind,
)
from cclint.claude.facts.tools import NEVER_ASK, TOOLS
from cclint.claude.globs import path_patterns
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope
from cclint.edits.yaml import add_entries, add_field, remove_field, rename_key
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix, Level, Related
from cclint.phrases import closest
from cclint.syntax.data import Node

_WITHOUT = {
    "tools": "it gets every tool",
    "disallowedTools": "it keeps those tools",
    "disallowed-tools": "those tools stay usable",
    "allowed-tools": "nothing is approved",
    "disable-model-invocation": "the model may still run it",
    "description": "it is listed by the first line of its body",
    "when_to_use": "the model is never told",
    "paths": "it is listed in every session",
}
_DEFAULTS = {"disable-model-invocation": False, "user-invocable": True}
_ONLY_AT_TOP = ("disable-model-invocation", "user-invocable", "allowed-tools")
_PROMPT_KEYS = ("prompt", "systemPrompt", "system_prompt", "system-prompt", "instructions")


@cache
def meant_key(kind: Kind, written: str) -> tuple[str | None, Level]:
    """The key that an unknown one stands for, and how sure that is."""
    known = {slip: key for slip, key in SLIPS.items() if key in KEYS[kind]} | {key: key for key in KEYS[kind]}
    if sure := closest(written, known, cutoff=0.87):
        return known[sure], ERROR
    return closest(written, KEYS[kind]), WARNING


@file_rule("frontmatter-key-ignored", ERROR, definitions, fix="safe")
def frontmatter_key_ignored(document: Document, context: Context) -> Iterator[Finding]:
    kind, root = document.kind, document.frontmatter.root
    for key, field in root.fields.items():
        if document.scope is Scope.PLUGIN and key in IGNORED_IN_PLUGINS.get(kind, ()):
            message = f"`{key}` is ignored, because this {kind} comes from a plugin."
            yield Finding(ERROR, field.key_span, message, f"Remove it, or keep the {kind} in `.claude/{kind}s`.")
        elif key == "metadata":
            nested = (field.fields.get(name) for name in _ONLY_AT_TOP if name in document.keys and not root.get(name))
            yield from (_nested(document, one) for one in nested if one)
        elif key in EMPTY_PROMISES and bool(field.value) != (key == "model-invocation"):
            yield Finding(WARNING, field.key_span, f"The {kind} ignores `{key}`.", f"Use {EMPTY_PROMISES[key]}.")
        elif key in document.keys or key in FOREIGN_KEYS or key == "disallowedTools":  # skills read that spelling too
            continue
        elif kind == "command" and key == "name":
            yield from _command_name(document, field) if document.scope is not Scope.PLUGIN else ()
        elif key in _PROMPT_KEYS and field.string and (kind == "agent" or not document.frontmatter.body.text.strip()):
            yield _prompt_in_key(document, field)
        else:
            yield from _unknown_key(document, field)


def _unknown_key(document: Document, field: Node) -> Iterator[Finding]:
    kind, key, root = document.kind, field.name, document.frontmatter.root
    meant, level = meant_key(kind, key)
    if meant in root.fields or meant is None:
        # Beside the right key, another spelling is there for another tool.
        others = [other for other in ("skill", "agent") if key in KEYS[other]]
        if others and (meant is None or key == "when_to_use"):
            message = f"`{key}` has no effect here: only {others[0]}s read it."
            yield Finding(ERROR if key == "paths" else WARNING, field.key_span, message, "Remove it.")
        return
    if kind == "agent" and meant in ("name", "description") and document.scope is not Scope.PLUGIN:
        return  # the agent is skipped, which has its own rule
    is_foreign = meant.lower().endswith("tools") and not any(entry.name in TOOLS for entry in entries(field))
    is_plural = key == f"{meant}s" and bool(field.items)  # a list of `agents` or `models` is there for people
    is_unlimited = meant == "paths" and all(one.text in ("*", "**", "**/*") for one in path_patterns(field))
    is_idle = meant == "allowed-tools" and all(entry.text in NEVER_ASK for entry in entries(field))
    if is_foreign or is_plural or is_unlimited or is_idle or key in ("trigger", "triggers", "args"):
        level = WARNING
    elif meant in _DEFAULTS and field.value is _DEFAULTS[meant]:
        level = NOTE
    effect = f", so {_WITHOUT[meant]}" if meant in _WITHOUT else ""
    is_safe = level is not WARNING and meant not in GRANTING_KEYS and key not in SLIPS
    fix = Fix(f"Rename it to `{meant}`", [rename_key(field, meant)], is_safe)
    yield Finding(level, field.key_span, f"The {kind} ignores `{key}`{effect}.", f"Write `{meant}`.", lambda: fix)


def _nested(document: Document, field: Node) -> Finding:
    def lift() -> Fix | None:
        in_braces = document.frontmatter.root.fields["metadata"].span.text.startswith("{")
        edits = [remove_field(field), add_field(document.frontmatter, field.name, json.dumps(field.plain()))]
        return None if in_braces else Fix("Move it out of `metadata`", edits)

    message = f"`{field.name}` is ignored below `metadata`."
    return Finding(ERROR, field.key_span, message, "Write it with no indentation.", lift)


def _command_name(document: Document, field: Node) -> Iterator[Finding]:
    name, path = (field.string or "").lstrip("/"), document.source.path
    is_its_own = paths.stem(path).lower() in ("skill", name.lower().rpartition(":")[2])
    if name and not is_its_own and " " not in name and name.islower():
        message = f"A command is named by its file, so `name` does not make `/{name}` run it."
        yield Finding(WARNING, field.key_span, message, "Rename the file, or remove `name`.")


def _prompt_in_key(document: Document, field: Node) -> Finding:
    body = document.frontmatter.body
    moved = Edit(body._replace(start=body.start + len(body.text.rstrip())), f"\n\n{(field.string or '').strip()}\n")
    fix = Fix("Move it to the body", [remove_field(field), moved])
    message = f"The {document.kind} ignores `{field.name}`, so the model never sees this text."
    return Finding(ERROR, field.key_span, message, "Write the prompt below the frontmatter.", lambda: fix)


@file_rule("frontmatter-key-repeated", ERROR, definitions, fix="unsafe")
def frontmatter_key_repeated(document: Document, context: Context) -> Iterator[Finding]:
    root = document.frontmatter.root
    for field in root.members if len(root.members) > len(root.fields) else ():
        last = root.fields[field.name]
        if field.name in document.keys and field.plain() != last.plain():
            yield _repeated(document, field, last)


def _repeated(document: Document, first: Node, last: Node) -> Finding:
    def merge() -> Fix | None:
        texts = [entry.text for entry in entries(first)]
        if document.keys[first.name].type != "list" or not texts:
            return None
        return Fix("Join the two lists", [remove_field(first), add_entries(document.frontmatter, first.name, texts)])

    message = f"`{first.name}` is written again below, so this value is lost."
    # Two lists were meant to add up. Of two other values, the later may well be the one that is wanted.
    is_lost = {entry.text for entry in entries(first)} - {entry.text for entry in entries(last)}
    level = ERROR if document.keys[first.name].type in ("list", "map") and (is_lost or first.fields) else WARNING
    return Finding(level, first.key_span, message, "Write it once.", merge, [Related(last.key_span, "this one wins")])
