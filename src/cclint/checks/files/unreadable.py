"""Files that cannot be read, or not to their end."""

from collections.abc import Iterator
from itertools import accumulate

from cclint.checks.permissions.limits import unchecked_rules
from cclint.checks.rule import ADVICE, MAX_FINDINGS, PROVEN, WARNING, Context, Rule, project_rule
from cclint.checks.subjects import has_commands
from cclint.claude.commands.launch import hook_launch
from cclint.claude.globs import MAX_EXPANSIONS, expand_braces, path_patterns
from cclint.claude.memory.imports import MAX_MENTIONS
from cclint.claude.project import Project
from cclint.files import git, paths
from cclint.files.tree import MAX_PATTERNS
from cclint.files.view import MAX_TEXT_BYTES, Files
from cclint.finding import Finding
from cclint.source import Source, Span
from cclint.syntax.directives import MARK, MAX_DIRECTIVES, directives
from cclint.syntax.expiry import MAX_MARKERS, has_too_many_markers


@project_rule("unreadable-file", WARNING)
def unreadable_file(context: Context) -> Iterator[Finding]:
    if not _unreadable_in(context.project):
        return
    # Other rules may have tried other files on this view, so only a fresh one gives the same answer in every run.
    files = context.workspace.files
    fresh = Project(context.workspace.with_files(Files(files.store, files.boundary, files)))
    for path, reason in _unreadable_in(fresh).items():
        message = f"This cannot be read, so it was not checked: {reason}."
        yield Finding(PROVEN, Source(path).head, message, "Make it a regular file that you can read, or remove it.")


def _unreadable_in(project: Project) -> dict[str, str]:
    files = project.workspace.files
    _ = project.sources_and_scripts  # the model is lazy: this makes it try every file
    for session in project.sessions:
        files.names(paths.child(session.cwd, ".claude"))
    return files.unreadable


@project_rule("limit-reached", WARNING)
def limit_reached(context: Context) -> Iterator[Finding]:
    project = context.project
    configuration = set(project.sources)
    yield from _read_in_part(project)
    yield from _listed_in_part(context)
    yield from _cloned_in_part(project)
    yield from _followed_in_part(context)
    yield from _too_many_dates(context)
    yield from _too_many_patterns(project)
    yield from _long_definitions(project)
    if project.hooks:
        from cclint.checks.hooks.limits import unchecked_hooks

        yield from unchecked_hooks(context)
    for file in project.memory_files:
        if file.is_markdown and file.source.text.count("@") > MAX_MENTIONS:
            message = f"cclint follows the first {MAX_MENTIONS:,} `@` in a file, and this one has more."
            yield Finding(PROVEN, file.source.head, message, "Split it.")
    for source in configuration:
        if directives(source) and source.text.count(MARK) > MAX_DIRECTIVES:
            message = f"cclint heeds the first {MAX_DIRECTIVES} suppressions in a file, and this one has more."
            yield Finding(PROVEN, source.head, message, "Write `cclint: ignore-file[rule-id]` once.")
    for settings in project.settings_files:
        yield from unchecked_rules(settings)


def _read_in_part(project: Project) -> Iterator[Finding]:
    too_large = f"This is larger than cclint's limit of {MAX_TEXT_BYTES // 2**20} MiB for a text or a script."
    for source in (source for source in project.sources if source.is_cut):
        message = f"{too_large} The rest is neither checked nor counted, and nothing in the file is fixed."
        yield Finding(PROVEN, source.span(len(source.text), len(source.text)), message, "Split it.")
    launches = filter(None, (hook_launch(project.workspace, hook) for hook in project.hooks))
    for path in (script.path for launch in launches for script in launch.scripts):
        if (text := project.workspace.files.read(path)) and text.is_cut:
            yield Finding(PROVEN, text.span(0, 0), f"{too_large} It was not checked.", "Split it.", impact=ADVICE)


def _followed_in_part(context: Context) -> Iterator[Finding]:
    if has_commands(context):  # the interpreter is slow to load
        from cclint.checks.hook_scripts.limits import unfollowed_hooks

        yield from unfollowed_hooks(context.project)


def _long_definitions(project: Project) -> Iterator[Finding]:
    if project.skills or project.agents:
        from cclint.checks.skills.limits import unchecked_definitions

        yield from unchecked_definitions(project)


def _listed_in_part(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    tree, repository = workspace.layout.tree, paths.child(workspace.root, ".git")
    if not tree.is_listed_by_git and workspace.files.exists(repository):
        message = "git did not list this repository's files, so cclint cannot tell which are committed."
        unknown = f"git failed, or took over {git.TIMEOUT_SECONDS} seconds. Run `git status` here to see why."
        yield Finding(PROVEN, Source(repository).head, message, git.obstacle(workspace.root) or unknown, impact=ADVICE)
    for path in workspace.layout.files_named(".gitignore"):
        entry = workspace.files.entry(path)
        source = workspace.files.read(path) if entry and entry.size > MAX_PATTERNS else None
        if source and len(source.line_starts) > MAX_PATTERNS + 1:
            message = f"cclint heeds the first {MAX_PATTERNS:,} lines of an ignore file, and this one has more."
            yield Finding(PROVEN, source.head, message, "Replace lines that name single files with patterns.")


def _cloned_in_part(project: Project) -> Iterator[Finding]:
    workspace = project.workspace
    versions = (
        top.get("version") for plugin in project.plugins if plugin.entries for top in (plugin.manifest, *plugin.entries)
    )
    if (version := next(filter(None, versions), None)) and workspace.files.exists(f"{workspace.root}/.git/shallow"):
        message = "This clone is shallow, so cclint cannot see all that has changed since a plugin got its version."
        yield Finding(PROVEN, version.span, message, "Run `git fetch --unshallow`.", impact=ADVICE)


def _too_many_dates(context: Context) -> Iterator[Finding]:
    for file in context.project.memory_files:
        if file.is_markdown and has_too_many_markers(file.source):
            message = f"cclint checks the first {MAX_MARKERS} expiry dates in a file, and this one has more."
            yield Finding(PROVEN, file.source.head, message, "Split it.")


def _too_many_patterns(project: Project) -> Iterator[Finding]:
    fields = [file.frontmatter.root.get("paths") for file in project.memory_files]
    fields += (skill.fields.get("paths") for skill in project.skills)
    fields += (item for file in project.settings_files for item in file.root.items_at("claudeMdExcludes"))
    for field in filter(None, fields):
        counts = accumulate(len(expand_braces(pattern.text)) for pattern in path_patterns(field))
        if any(count >= MAX_EXPANSIONS for count in counts):
            message = f"cclint tries the first {MAX_EXPANSIONS:,} patterns, with braces expanded, and no more."
            yield Finding(PROVEN, field.span, message, "Write fewer patterns, or fewer choices in braces.")


def too_many(rule: Rule, first_left_out: Span) -> Finding:
    """What the engine reports in place of a rule's further findings in one file."""
    message = f"`{rule.id}` has more than {MAX_FINDINGS} findings in this file. The rest are left out."
    return Finding(PROVEN, first_left_out, message, "Fix the first ones, and run again.")
