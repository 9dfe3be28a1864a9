"""Files that cannot be read at all."""

from collections.abc import Iterator

from cclint.checks.rule import WARNING, Context, project_rule
from cclint.finding import Finding
from cclint.source import Source


@project_rule("unreadable-file", WARNING)
def unreadable_file(context: Context) -> Iterator[Finding]:
    linted = len(context.project.sources)  # the model is lazy: this makes it try every file
    for path, reason in context.workspace.files.unreadable.items():
        rest = " Everything else was linted." if linted else ""
        message = f"This cannot be read, so it was not checked: {reason}.{rest}"
        yield Finding(WARNING, Source(path).head, message, "Make it a regular file that you can read, or remove it.")
