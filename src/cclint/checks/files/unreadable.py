"""Files that cannot be read, or not to their end."""

from collections.abc import Iterator

from cclint.checks.rule import MAX_FINDINGS, NOTE, PROVEN, WARNING, Context, Rule, project_rule
from cclint.claude.memory.imports import MAX_MENTIONS
from cclint.files import paths
from cclint.files.view import MAX_TEXT_BYTES
from cclint.finding import Finding
from cclint.source import Source, Span
from cclint.syntax.directives import MARK, MAX_DIRECTIVES, directives


@project_rule("unreadable-file", WARNING)
def unreadable_file(context: Context) -> Iterator[Finding]:
    # The model is lazy: this makes it try every file, and every folder of configuration.
    linted = len(context.project.sources)
    for session in context.project.sessions:
        context.workspace.files.names(paths.child(session.cwd, ".claude"))
    for path, reason in context.workspace.files.unreadable.items():
        rest = " Everything else was linted." if linted else ""
        message = f"This cannot be read, so it was not checked: {reason}.{rest}"
        yield Finding(WARNING, Source(path).head, message, "Make it a regular file that you can read, or remove it.")


@project_rule("limit-reached", WARNING)
def limit_reached(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    configuration = set(project.sources)
    _ = project.sources_and_scripts  # the model is lazy: this makes it read the scripts
    for source in workspace.files.read_in_part():
        message = f"This is larger than cclint's limit of {MAX_TEXT_BYTES // 2**20} MiB for a text or a script."
        if source in configuration:
            effect = "The rest is neither checked nor counted, and nothing in the file is fixed."
            yield Finding(WARNING, source.span(len(source.text), len(source.text)), f"{message} {effect}", "Split it.")
        else:
            yield Finding(NOTE, source.span(0, 0), f"{message} It was not checked.", "Split it.")
    for file in project.memory_files:
        if file.is_markdown and file.source.text.count("@") > MAX_MENTIONS:
            message = f"cclint follows the first {MAX_MENTIONS:,} `@` in a file, and this one has more."
            yield Finding(WARNING, file.source.head, message, "Split it.")
    for source in configuration:
        if directives(source) and source.text.count(MARK) > MAX_DIRECTIVES:
            message = f"cclint heeds the first {MAX_DIRECTIVES} suppressions in a file, and this one has more."
            yield Finding(WARNING, source.head, message, "Write `cclint: ignore-file[rule-id]` once.")


def too_many(rule: Rule, first_left_out: Span) -> Finding:
    """What the engine reports in place of a rule's further findings in one file."""
    message = f"`{rule.id}` has more than {MAX_FINDINGS} findings in this file. The rest are left out."
    return Finding(PROVEN, first_left_out, message, "Fix the first ones, and run again.")
