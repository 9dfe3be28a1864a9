"""Rules that load always, or never, against what their frontmatter says."""

from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule
from cclint.claude.globs import PathPattern, limits_loading, path_patterns
from cclint.claude.memory import MemoryFile, MemoryKind
from cclint.claude.rule_paths import files_below, for_files_only, matches_any, misfit, survivor, without_brackets
from cclint.claude.workspace import Scope
from cclint.cost.tokens import count_tokens
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix
from cclint.fixes.imports import stop_importing
from cclint.fixes.rule_paths import inherit_paths, join, replace_pattern, set_patterns
from cclint.phrases import closest, quoted
from cclint.syntax.data import Node

# What other tools, and people, call `paths`.
_SCOPE_KEYS = (
    "paths", "path", "globs", "glob", "applyTo", "appliesTo", "files", "filePatterns", "fileMatchPattern", "patterns",
    "pattern", "include", "includes", "match", "scope", "when",
)  # fmt: skip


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
        elif always and always.value is False:
            message = "Claude Code ignores `alwaysApply`: without `paths`, the rule loads in every session."
            remedy = "Add `paths`, or make it a skill if the model should choose when to read it."
            yield Finding(WARNING, always.key_span, message, remedy, tokens=count_tokens(file.text))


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
    if all(pattern.text[0] == "!" for pattern in path_patterns(field)):
        message = "`paths` only takes files out, and none in, so the rule never loads."
        widened = ["**/*.*", *(for_files_only(pattern.text, []) for pattern in path_patterns(field))]
        yield Finding(ERROR, field.key_span, message, "Put `**/*.*` first.", partial(set_patterns, field, widened))
        return
    faults = [fault for node in field.walk() if node.string and (fault := _misspelt(node, file, context))]
    yield from faults
    files, patterns = _files(file, context), [pattern for pattern in path_patterns(field) if pattern.text[0] != "!"]
    if not faults and files and not any(matches_any(pattern.text, files) for pattern in patterns):
        yield from _unmatched(field, patterns, file, context)


@file_rule("rule-negation-ignored", ERROR, subjects.memory_files, fix="unsafe")
def rule_negation_ignored(file: MemoryFile, context: Context) -> Iterator[Finding]:
    field = file.frontmatter.root.get("paths")
    patterns = path_patterns(field) if file.is_scoped else []
    texts = [pattern.text for pattern in patterns]
    for at, pattern in enumerate(patterns):
        if field and pattern.text[0] == "!" and (path := survivor(texts, at, files := _files(file, context))):
            message = (
                f"The rule still loads for `{path}`. As in `.gitignore`, a `!` pattern must come after the one that "
                "it limits, and both must match files and not their folders."
            )
            mended = sorted((for_files_only(text, files) for text in texts), key=lambda text: text[0] == "!")
            works = not any(text[0] == "!" and survivor(mended, index, files) for index, text in enumerate(mended))
            fix = partial(set_patterns, field, mended) if works else None
            yield Finding(ERROR, pattern.span, message, f"Write {quoted(', '.join(mended), 200)}.", fix)
            return


def _misspelt(node: Node, file: MemoryFile, context: Context) -> Finding | None:
    """One finding for a string, however many of its patterns are wrong."""
    files, patterns = _files(file, context), path_patterns(node)
    if (mended := without_brackets(node.string or "")) and not matches_any(node.string or "", files):
        span, reason = node.span, "a list that is not valid YAML is read as text, with its brackets"
    else:
        misfits = {pattern: misfit(pattern.text, files, file.folder, context.workspace.root) for pattern in patterns}
        wrong = {pattern: fault for pattern, fault in misfits.items() if fault and fault.certain}
        if not wrong:
            return None
        span, reason = next((pattern.span, fault.reason) for pattern, fault in wrong.items())
        texts = [wrong[pattern].instead if pattern in wrong else pattern.text for pattern in patterns]
        mended = ", ".join(filter(None, texts)) if all(texts) else None
    message = f"{quoted(span.text)} misses the files that it means: {reason}."
    if mended is None:
        return Finding(ERROR, span, message, "Write it from that folder down, as in `src/**`.")
    fix = partial(set_patterns, node, [mended], safe=matches_any(mended, files))
    return Finding(ERROR, span, message, f"Write {quoted(mended, 200)}.", fix)


def _unmatched(field: Node, patterns: list[PathPattern], file: MemoryFile, context: Context) -> Iterator[Finding]:
    workspace, message = context.workspace, "No file in the project matches `paths`, so the rule never loads."
    if any(workspace.layout.tree.is_ignored(paths.join(file.folder, p.text.replace("*", "x"))) for p in patterns):
        return
    for pattern in patterns:
        fault = misfit(pattern.text, _files(file, context), file.folder, workspace.root)
        if fault and fault.instead:
            fix = partial(replace_pattern, field, pattern.text, fault.instead)
            yield Finding(WARNING, pattern.span, message, f"Did you mean {quoted(fault.instead)}?", fix)
            return
    yield Finding(NOTE, patterns[0].span, message, "Correct it, unless those files are yet to be written.")


def _files(file: MemoryFile, context: Context) -> list[str]:
    """None for a rule that serves other projects too."""
    own = file.scope is not Scope.USER and paths.is_within(file.folder, context.workspace.root)
    return files_below(context.workspace, file.folder) if own else []


def _is_foreign_scope(field: Node) -> bool:
    patterns = [pattern for pattern in path_patterns(field) if pattern.text not in ("*", "**/*")]
    has_glob = any("*" in pattern.text or "/" in pattern.text for pattern in patterns)
    known = closest(field.name, _SCOPE_KEYS) if limits_loading(patterns) else None
    return known is not None and (known in _SCOPE_KEYS[:5] or (has_glob and " " not in patterns[0].text))
