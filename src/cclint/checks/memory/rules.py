"""Rules that load always, or never, against what their frontmatter says."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.memory.pattern_mistakes import files_below, matches_any, mistake_in
from cclint.checks.path_patterns import ScopedBy, ignored_negation, never_matching
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.claude.globs import limits_loading, path_patterns
from cclint.claude.memory.files import MemoryFile, MemoryKind
from cclint.claude.memory.imports import imports_of_files
from cclint.claude.workspace import Scope, Workspace
from cclint.cost.tokens import count_tokens
from cclint.files import paths
from cclint.finding import Edit, Evidence, Finding, Fix
from cclint.phrases import closest
from cclint.syntax.data import Node

# What other tools, and people, call `paths`.
_SCOPE_KEYS = ("paths", "path", "globs", "glob", "applyTo")
# These mean the same only if they hold patterns.
_POSSIBLE_SCOPE_KEYS = (
    "appliesTo", "files", "filePatterns", "fileMatchPattern", "patterns", "pattern", "include", "includes", "match",
    "scope", "when",
)  # fmt: skip
# What they write to hold a rule back in other ways, and the values that do so. None stands for any list or word.
_HOLDING_KEYS = {
    "alwaysApply": ("false",), "enabled": ("false",), "disabled": ("true",), "inclusion": ("manual", "fileMatch"),
    "trigger": ("manual", "model_decision"), "exclude": None, "excludes": None, "excludePaths": None,
    "directories": None, "folders": None, "extensions": None, "fileTypes": None, "languages": None,
}  # fmt: skip


@file_rule("rule-always-loads", ERROR, subjects.memory_files, fix="unsafe")
def rule_always_loads(file: MemoryFile, context: Context) -> Iterator[Finding]:
    field, always = file.frontmatter.root.get("paths"), file.frontmatter.root.get("alwaysApply")
    if file.is_scoped or not file.is_markdown:
        return
    if file.origin.kind is not MemoryKind.RULE:
        if field and limits_loading(path_patterns(field)):
            where = "a file that CLAUDE.md imports" if file.importer else paths.name(file.path)
            message = f"`paths` is ignored in {where}, so this loads whatever files Claude works on."
            remedy = "Keep the text in `.claude/rules/`, and do not import it: rules load by themselves."
            yield Finding(PROVEN, field.key_span, message, remedy, tokens=count_tokens(file.text))
    elif file.importer:
        if file.importer.is_scoped and file.text:
            rule = context.workspace.shown(file.importer.path)
            message = f"An import does not inherit the `paths` of `{rule}`, so this loads in every session."
            remedy = "Give this file the same `paths` in its own frontmatter."
            yield Finding(PROVEN, file.source.head, message, remedy, tokens=count_tokens(file.text), impact=REDUCED)
    elif field and not path_patterns(field):
        message = "`paths` is not a string or a list of patterns, so the rule loads in every session."
        has_patterns = any(node.string and (node.parent or node).name != "exclude" for node in field.walk())
        remedy = "Give it a list of patterns in quotes, or remove it."
        yield Finding(Evidence.proven_if(has_patterns), field.key_span, message, remedy)
    elif field is None and not (always and always.value is True):
        yield from _without_paths(file, context.workspace)


def _without_paths(file: MemoryFile, workspace: Workspace) -> Iterator[Finding]:
    fields = file.frontmatter.root.fields.values()
    if foreign := next(filter(_is_foreign_scope, fields), None):
        message = f"Claude Code reads `paths` and not `{foreign.name}`, so the rule loads in every session."
        remedy = "Write `paths`, and the rule loads only once Claude touches a file that matches."
        fix = partial(_rename_to_paths, foreign, file, workspace)
        evidence = Evidence.proven_if(closest(foreign.name, _SCOPE_KEYS))  # `files` or `scope` may be a mere remark
        yield Finding(evidence, foreign.key_span, message, remedy, fix, tokens=count_tokens(file.text))
    elif finding := _buried_paths(file):
        yield finding
    elif holding := next(filter(_holds_back, fields), None):
        message = f"Claude Code ignores `{holding.name}`: without `paths`, the rule loads in every session."
        remedy = "Add `paths`, or make it a skill if the model should choose when to read it."
        yield Finding(SUSPECTED, holding.key_span, message, remedy, tokens=count_tokens(file.text))


def _rename_to_paths(field: Node, file: MemoryFile, workspace: Workspace) -> Fix | None:
    """Only if every pattern then works, and the file is no link to another tool's rule."""
    is_own = file.scope is Scope.PROJECT and paths.is_within(
        file.source.path, paths.child(file.folder, ".claude/rules")
    )
    if not is_own or not closest(field.name, _SCOPE_KEYS) or imports_of_files(workspace, file.source):
        return None
    files, patterns = files_below(workspace, file.folder), [pattern.text for pattern in path_patterns(field)]
    for pattern in patterns:
        if (
            pattern[0] == "!"
            or not matches_any(pattern, files)
            or mistake_in(pattern, files, file.folder, workspace.root)
        ):
            return None
    return Fix("Rename the key to `paths`", [Edit(field.key_span, "paths")])


@file_rule("rule-never-matches", ERROR, subjects.memory_files, fix="safe")
def rule_never_matches(file: MemoryFile, context: Context) -> Iterator[Finding]:
    field = file.frontmatter.root.get("paths")
    if field is None or not file.is_scoped:
        return
    kept = {pattern.text for pattern in path_patterns(field)}
    for earlier in (other for other in file.frontmatter.root.members if other.name == "paths" and other is not field):
        if any(pattern.text not in kept for pattern in path_patterns(earlier)):
            message = "`paths` is written again below and the last one wins, so the rule never loads for these."
            yield Finding(PROVEN, earlier.key_span, message, "Put all the patterns in one list.")
    yield from never_matching(ScopedBy(field, "rule", file.scope, file.folder), context)
    if (always := file.frontmatter.root.get("alwaysApply")) and always.value is True:
        message = "Claude Code ignores `alwaysApply`: the rule does not load until a file in `paths` is touched."
        remedy = "Remove `paths` to load the rule in every session. Otherwise remove `alwaysApply`."
        yield Finding(SUSPECTED, always.key_span, message, remedy)


@file_rule("rule-negation-ignored", ERROR, subjects.memory_files)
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
        return Finding(PROVEN, inner.key_span, message, "Write `paths` at the top level, without indentation.")
    if toml := re.match(r"(?:\+\+\+|---)\r?\n(?:\w+ *=.*\n){0,9}?(paths *=)", file.source.text):
        message = "Frontmatter is YAML and not TOML, so the rule loads in every session."
        return Finding(PROVEN, file.source.span(*toml.span(1)), message, "Write `paths:` between two lines of `---`.")
    return None


def _holds_back(field: Node) -> bool:
    values = _HOLDING_KEYS.get(field.name, ())
    return bool(path_patterns(field)) if values is None else field.span.text.strip("\"'") in values


def _is_foreign_scope(field: Node) -> bool:
    patterns = [pattern for pattern in path_patterns(field) if pattern.text not in ("*", "**/*")]
    has_glob = any("*" in pattern.text or "/" in pattern.text for pattern in patterns)
    known = closest(field.name, _SCOPE_KEYS + _POSSIBLE_SCOPE_KEYS) if limits_loading(patterns) else None
    return known is not None and (known in _SCOPE_KEYS or (has_glob and " " not in patterns[0].text))
