"""What there is to say about a place in a file, and where it leads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cclint.claude.commands.launch import hook_launch
from cclint.claude.memory.imports import imports_in
from cclint.claude.project import Project
from cclint.cost.startup import memory_tokens
from cclint.cost.tokens import count_tokens
from cclint.engine.pages import page
from cclint.finding import Finding
from cclint.phrases import counted
from cclint.source import Source, Span


def hover_text(project: Project, findings: Iterable[Finding], source: Source, offset: int) -> str:
    """Markdown. None of it is the user's text."""
    rules = dict.fromkeys(finding.rule for finding in findings if _holds(finding.span, offset))
    explanations = (f"**{rule}**: {page(rule).summary}\n\n{page(rule).explanation}" for rule in rules)
    return "\n\n---\n\n".join([*dict.fromkeys(_costs(project, source, offset)), *explanations])


def destination(project: Project, source: Source, offset: int) -> str | None:
    """The file that an import or a hook names there."""
    workspace = project.workspace
    named = []
    if any(file.source is source for file in project.memory_files):
        named += [(found.span, found.target) for found in imports_in(workspace, source)]
    for launch in filter(None, (hook_launch(workspace, hook) for hook in project.hooks if hook.source is source)):
        named += [(script.span, script.path) for script in launch.scripts]
        named += [(launch.command.span, script.path) for script in launch.scripts]  # anywhere else in the command
    return next((path for span, path in named if _holds(span, offset) and workspace.files.is_file(path)), None)


def _costs(project: Project, source: Source, offset: int) -> Iterator[str]:
    session, on_first_line = project.session_for(source.path), _holds(source.head, offset)
    linked = destination(project, source, offset)
    about = project.workspace.files.read(linked) if linked else source if on_first_line else None
    for file in project.memory_files:
        if file.source is about:
            at_start = any(loaded.source is about for loaded in session.memory.at_start)
            when = "on every request" if at_start else "once it is loaded"
            yield f"{'That' if linked else 'This'} file costs about {_tokens(memory_tokens(file.text))} {when}."
    listed = {entry.skill.source: entry.line for entry in session.listing.entries}
    listed |= {agent.source: agent.listing_line for agent in session.agents.values()}
    frontmatter = project.workspace.frontmatter(source)
    fields = filter(None, map(frontmatter.root.get, ("description", "when_to_use")))
    if source in listed and (on_first_line or any(f.key_span.start <= offset <= f.span.end for f in fields)):
        listing, body = count_tokens(listed[source]), count_tokens(frontmatter.body.text)
        yield f"The description costs about {_tokens(listing)} on every request, and the body {body:,} when it is used."


def _tokens(count: int) -> str:
    return f"**{counted(count, 'token')}**"


def _holds(span: Span, offset: int) -> bool:
    return span.start <= offset <= span.end
