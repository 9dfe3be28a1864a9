"""Rules that load always, or never, against what their frontmatter says."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.path_patterns import ScopedBy, ignored_negation, never_matching
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.globs import limits_loading, path_patterns
from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.cost.tokens import count_tokens
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix
from cclint.fixes.memory.imports import stop_importing
from cclint.fixes.memory.rule_paths import drop_paths, inherit_paths, join, lift_paths, set_patterns
from cclint.phrases import closest
from cclint.syntax.data import Node

# What other tools, and people, call `paths`.
_SCOPE_KEYS = (
    "paths", "path", "globs", "glob", "applyTo", "appliesTo", "files", "filePatterns", "fileMatchPattern", "patterns",
    "pattern", "include", "includes", "match", "scope", "when",
)  # fmt: skip
# What they write to hold a rule back in other ways, and the values that do so. None stands for any list or word.
_HOLDING_KEYS = {
    "alwaysApply": ("false",), "enabled": ("false",), "disabled": ("true",), "inclusion": ("manual", "fileMatch"),
    "trigger": ("manual", "model_decision"), "exclude": None, "excludes": None, "excludePaths": None,
    "directories": None, "folders": None, "extensions": None, "fileTypes": None, "languages": None,
}  # fmt: skip


@file_rule("rule-always-loads", ERROR, subjects.memory_files, fix="unsafe")
def rule_always_loads(file: MemoryFile, context: Context) -> Iterator[Finding]:
    fields = file.frontmatter.root.fields
    field, always = fields.get("paths"), fields.get("alwaysApply")
    if file.is_scoped or not file.is_markdown:
        return
    if file.origin.kind is not MemoryKind.RULE:
        if field and limits_loading(path_patterns(field)):
            where = "a file that CLAUDE.md imports" if file.importer else paths.name(file.path)
            message = f"`paths` is ignored in {where}, so this loads whatever files Claude works on."
            remedy = "Keep the text in `.claude/rules/`, and do not import it: rules load by themselves."
            importer = file.importer if "/.claude/rules/" in file.path else None
            stop = partial(stop_importing, context.workspace, file, importer) if importer else None
            yield Finding(ERROR, field.key_span, message, remedy, stop, tokens=count_tokens(file.text))
    elif file.importer:
        if file.importer.is_scoped and file.text:
            rule = context.workspace.shown(file.importer.path)
            message = f"An import does not inherit the `paths` of `{rule}`, so this loads in every session."
            copy = partial(inherit_paths, file, file.importer)
            yield Finding(
                WARNING, file.source.head, message, "Give it the same `paths`.", copy, tokens=count_tokens(file.text)
            )
    elif field and not path_patterns(field):
        message = "`paths` holds no pattern, so the rule loads in every session."
        inner = [node.string for node in field.walk() if node.string and (node.parent or node).name != "exclude"]
        flatten = partial(set_patterns, field, inner) if inner else None
        remedy = "Give it a list of patterns in quotes, or remove it."
        yield Finding(ERROR if inner else WARNING, field.key_span, message, remedy, flatten)
    elif field is None and not (always and always.value is True):
        if foreign := next(filter(_is_foreign_scope, fields.values()), None):
            message = f"Claude Code reads `paths` and not `{foreign.name}`, so the rule loads in every session."
            rename = Fix("Rename the key to `paths`", [Edit(foreign.key_span, "paths")])
            yield Finding(
                ERROR, foreign.key_span, message, "Write `paths`.", lambda: rename, tokens=count_tokens(file.text)
            )
        elif finding := _buried_paths(file):
            yield finding
        elif holding := next(filter(_holds_back, fields.values()), None):
            message = f"Claude Code ignores `{holding.name}`: without `paths`, the rule loads in every session."
            remedy = "Add `paths`, or make it a skill if the model should choose when to read it."
            yield Finding(WARNING, holding.key_span, message, remedy, tokens=count_tokens(file.text))


@file_rule("rule-never-matches", ERROR, subjects.memory_files, fix="safe")
def rule_never_matches(file: MemoryFile, context: Context) -> Iterator[Finding]:
    field = file.frontmatter.root.get("paths")
    if field is None or not file.is_scoped:
        return
    for earlier in (other for other in file.frontmatter.root.members if other.name == "paths" and other is not field):
        kept = [pattern.text for pattern in path_patterns(field)]
        if lost := [pattern.text for pattern in path_patterns(earlier) if pattern.text not in kept]:
            message = "`paths` is written again below and the last one wins, so the rule never loads for these."
            yield Finding(
                ERROR, earlier.key_span, message, "Write one list.", partial(join, earlier, field, lost + kept)
            )
    yield from never_matching(ScopedBy(field, "rule", file.scope, file.folder), context)
    if (always := file.frontmatter.root.get("alwaysApply")) and always.value is True:
        message = "Claude Code ignores `alwaysApply`: the rule does not load until a file in `paths` is touched."
        yield Finding(WARNING, always.key_span, message, "Remove one of the two.", partial(drop_paths, field))


@file_rule("rule-negation-ignored", ERROR, subjects.memory_files, fix="unsafe")
def rule_negation_ignored(file: MemoryFile, context: Context) -> Iterator[Finding]:
    field = file.frontmatter.root.get("paths")
    if field and file.is_scoped:
        yield from ignored_negation(ScopedBy(field, "rule", file.scope, file.folder), context)


def _buried_paths(file: MemoryFile) -> Finding | None:
    """`paths` below another key, or written as TOML."""
    if inner := next((node for node in file.frontmatter.root.walk() if node.name == "paths"), None):
        if not limits_loading(path_patterns(inner)):
            return None
        message = "`paths` counts only at the top level of the frontmatter, so the rule loads in every session."
        return Finding(ERROR, inner.key_span, message, "Do not indent it.", partial(lift_paths, file, inner))
    if toml := re.match(r"(?:\+\+\+|---)\r?\n(?:\w+ *=.*\n){0,9}?(paths *=)", file.source.text):
        message = "Frontmatter is YAML and not TOML, so the rule loads in every session."
        return Finding(ERROR, file.source.span(*toml.span(1)), message, "Write `paths:` between two lines of `---`.")
    return None


def _holds_back(field: Node) -> bool:
    values = _HOLDING_KEYS.get(field.name, ())
    return bool(path_patterns(field)) if values is None else field.span.text.strip("\"'") in values


def _is_foreign_scope(field: Node) -> bool:
    patterns = [pattern for pattern in path_patterns(field) if pattern.text not in ("*", "**/*")]
    has_glob = any("*" in pattern.text or "/" in pattern.text for pattern in patterns)
    known = closest(field.name, _SCOPE_KEYS) if limits_loading(patterns) else None
    return known is not None and (known in _SCOPE_KEYS[:5] or (has_glob and " " not in patterns[0].text))
