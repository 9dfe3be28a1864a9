"""Faults of `paths`, which rules and skills read alike."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cclint.checks.memory.pattern_mistakes import (
    files_below,
    for_files_only,
    matches_any,
    misfit,
    respelt,
    survivor,
    without_brackets,
)
from cclint.checks.rule import ERROR, WARNING, Context
from cclint.claude.globs import PathPattern, matching, path_matcher, path_patterns
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding
from cclint.fixes.memory.rule_paths import replace_pattern, set_patterns
from cclint.phrases import quoted
from cclint.syntax.data import Node


class ScopedBy(NamedTuple):
    """The `paths` that a rule or skill waits for."""

    field: Node
    noun: str
    scope: Scope
    folder: str  # what the patterns count from


def never_matching(scoped: ScopedBy, context: Context) -> Iterator[Finding]:
    field = scoped.field
    if all(pattern.text[0] == "!" for pattern in path_patterns(field)):
        message = f"`paths` only takes files out, and none in, so the {scoped.noun} never loads."
        widened = ["**/*.*", *(for_files_only(pattern.text, []) for pattern in path_patterns(field))]
        yield Finding(ERROR, field.key_span, message, "Put `**/*.*` first.", partial(set_patterns, field, widened))
        return
    faults = [fault for node in field.walk() if node.string and (fault := _misspelt(node, scoped, context))]
    yield from faults
    files, patterns = _files(scoped, context), [pattern for pattern in path_patterns(field) if pattern.text[0] != "!"]
    idle = [pattern for pattern in patterns if not matches_any(pattern.text, files)] if files and not faults else []
    if idle:
        yield from _unmatched(patterns, scoped, context) if idle == patterns else _mistyped(idle, scoped, files)


def ignored_negation(scoped: ScopedBy, context: Context) -> Iterator[Finding]:
    field, patterns = scoped.field, path_patterns(scoped.field)
    texts = [pattern.text for pattern in patterns]
    for at, pattern in enumerate(patterns):
        if pattern.text[0] == "!" and (path := survivor(texts, at, files := _files(scoped, context))):
            message = (
                f"The {scoped.noun} still loads for `{path}`. As in `.gitignore`, a `!` pattern must come after the "
                "one that it limits, and both must match files and not their folders."
            )
            mended = sorted((for_files_only(text, files) for text in texts), key=lambda text: text[0] == "!")
            works = not any(text[0] == "!" and survivor(mended, index, files) for index, text in enumerate(mended))
            fix = partial(set_patterns, field, mended) if works else None
            yield Finding(ERROR, pattern.span, message, f"Write {quoted(', '.join(mended), 200)}.", fix)
            return


def _misspelt(node: Node, scoped: ScopedBy, context: Context) -> Finding | None:
    """One finding for a string, however many of its patterns are wrong."""
    files, patterns = _files(scoped, context), path_patterns(node)
    if (mended := without_brackets(node.string or "")) and not matches_any(node.string or "", files):
        span, reason = node.span, "a list that is not valid YAML is read as text, with its brackets"
    else:
        misfits = {pattern: misfit(pattern.text, files, scoped.folder, context.workspace.root) for pattern in patterns}
        wrong = {pattern: fault for pattern, fault in misfits.items() if fault and fault.certain}
        if all(_is_covered(fault.instead, scoped, files) for fault in wrong.values()):
            return None
        span, reason = next((pattern.span, fault.reason) for pattern, fault in wrong.items())
        texts = [wrong[pattern].instead if pattern in wrong else pattern.text for pattern in patterns]
        mended = ", ".join(filter(None, texts)) if all(texts) else None
    message = f"{quoted(span.text)} misses the files that it means: {reason}."
    if mended is None:
        return Finding(ERROR, span, message, "Write it from that folder down, as in `src/**`.")
    # A skill that begins to load can approve tools and run commands.
    fix = partial(set_patterns, node, [mended], safe=scoped.noun == "rule" and matches_any(mended, files))
    return Finding(ERROR, span, message, f"Write {quoted(mended, 200)}.", fix)


def _is_covered(meant: str | None, scoped: ScopedBy, files: list[str]) -> bool:
    """Whether the other patterns take every file that a misspelt one means."""
    wanted = list(matching([meant], files)) if meant else []
    return bool(wanted) and all(map(path_matcher([pattern.text for pattern in path_patterns(scoped.field)]), wanted))


def _unmatched(patterns: list[PathPattern], scoped: ScopedBy, context: Context) -> Iterator[Finding]:
    workspace, message = context.workspace, f"No file in the project matches `paths`, so the {scoped.noun} never loads."
    if any(workspace.layout.tree.is_ignored(paths.join(scoped.folder, p.text.replace("*", "x"))) for p in patterns):
        return
    for pattern in patterns:
        fault = misfit(pattern.text, _files(scoped, context), scoped.folder, workspace.root)
        if fault and fault.instead:
            fix = partial(replace_pattern, scoped.field, pattern.text, fault.instead)
            yield Finding(WARNING, pattern.span, message, f"Did you mean {quoted(fault.instead)}?", fix)
            return


def _mistyped(idle: list[PathPattern], scoped: ScopedBy, files: list[str]) -> Iterator[Finding]:
    """Beside patterns that match, one that does not is usually a precaution. Not so if it is a letter off."""
    for pattern in idle:
        if (
            (guess := respelt(pattern.text, files)) != pattern.text
            and matches_any(guess, files)
            and not _is_covered(guess, scoped, files)
        ):
            message = f"No file matches {quoted(pattern.text)}, so it never makes the {scoped.noun} load."
            fix = partial(replace_pattern, scoped.field, pattern.text, guess)
            yield Finding(WARNING, pattern.span, message, f"Did you mean {quoted(guess)}?", fix)


def _files(scoped: ScopedBy, context: Context) -> list[str]:
    """None for one that serves other projects too."""
    own = scoped.scope not in (Scope.USER, Scope.LOOSE) and paths.is_within(scoped.folder, context.workspace.root)
    return files_below(context.workspace, scoped.folder) if own else []
