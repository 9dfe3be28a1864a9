"""Moves text out of memory that is too large, to where it loads on demand."""

import re
from collections.abc import Container, Sequence
from textwrap import shorten

from cclint.claude.memory.files import MemoryFile
from cclint.claude.memory.imports import import_text
from cclint.claude.workspace import Scope, Workspace
from cclint.edits.relocation import Departure, move_out, slug, unused_path
from cclint.edits.yaml import scalar
from cclint.files import paths
from cclint.finding import Change, Create, Edit, Fix
from cclint.fixes.memory.cuts import Cut, Planner, Weigh
from cclint.phrases import counted, listed
from cclint.syntax.markdown import is_code, sections
from cclint.syntax.secrets import masked

_ACTIVE_IN_A_SKILL = r"[$@]|!`|```!|\]\(|\]:"
_TOPICS = 6  # that a pointer names


def shrink(workspace: Workspace, files: list[MemoryFile], weigh: Weigh, excess: Sequence[int]) -> Fix | None:
    def pointer(cut: Cut) -> str:
        return _as_link(workspace, cut) if cut.target else _departure(workspace, cut, ()).pointer

    cuts = Planner(workspace, files, weigh, pointer).plan(excess)
    changes: list[Change] = [Edit(cut.span, pointer(cut)) for cut in cuts if cut.target]
    leaving: dict[str, Departure] = {}
    for cut in (cut for cut in cuts if not cut.target):
        departure = _departure(workspace, cut, leaving)
        leaving[departure.path] = departure
    for source in dict.fromkeys(departure.span.source for departure in leaving.values()):
        changes += move_out(workspace, [departure for departure in leaving.values() if departure.span.source is source])
    private = (paths.parent(path) for path in leaving if paths.parent(path).endswith("/docs/local"))
    ignores = (paths.child(folder, ".gitignore") for folder in dict.fromkeys(private))
    changes += (Create(path, "*\n") for path in ignores if not workspace.files.exists(path))
    return Fix(f"Have Claude read {counted(len(cuts), 'part')} on demand", changes) if cuts else None


def _departure(workspace: Workspace, cut: Cut, taken: Container[str]) -> Departure:
    source = cut.span.source
    within = [section for section in sections(source) if cut.span.start <= section.heading.start < cut.span.end]
    if cut.heading:
        title, within, kept, preamble, subject = within[0].title, within[1:], f"{cut.heading.text}\n\n", "", "this"
    else:
        title = next((section.title for section in sections(source)), paths.stem(source.path)) + ", continued"
        kept = "\n" * bool(source.line(cut.span.position.line - 1).text.strip())
        preamble, subject = f"# {title}\n\n", "what follows here"
    top = min((section.level for section in within), default=0)
    titles = [section.title for section in within if section.level == top]
    topics = listed([_topic(masked(title)) for title in titles[:_TOPICS]] + titles[_TOPICS:], most=_TOPICS)
    covered = f" It includes {topics}." if topics else ""
    # Claude has to ask before it reads a file in the home folder, but not before it loads a skill.
    if cut.file.scope is Scope.USER and not re.search(_ACTIVE_IN_A_SKILL, cut.span.text):
        skills = paths.child(workspace.home.config, "skills")
        path = unused_path(workspace.files, skills, f"{slug(title)}-notes", "/SKILL.md", taken)
        description = scalar(f"Use when a task concerns {title[:100]}. Holds the user's own instructions on it.")
        skill = f"`{paths.name(paths.parent(path))}` skill (`{workspace.shown(path)}`)"
        pointer = f"Load the {skill} before a task that concerns {subject}."
        return Departure(
            cut.span, path, f"---\ndescription: {description}\n---\n\n{preamble}", kept + pointer + covered
        )
    path = unused_path(workspace.files, _folder_for(workspace, cut.file), slug(title), ".md", taken)
    link = f"[{workspace.shown(path)}]({paths.relative(path, paths.parent(source.path)).replace(' ', '%20')})"
    return Departure(cut.span, path, preamble, f"{kept}Read {link} before a task that concerns {subject}.{covered}")


def _topic(title: str) -> str:
    """A heading as plain words, without its aside."""
    return shorten(re.sub(r"[@`*]| +(?:\(|[-\u2013\u2014] ).*", "", title), 50, placeholder="…")


def _folder_for(workspace: Workspace, file: MemoryFile) -> str:
    """Shared text stays under version control, and personal text stays out of it."""
    if file.scope is Scope.USER:
        return paths.child(workspace.home.config, "docs")
    folder, is_ignored = paths.child(file.folder, ".claude/docs"), workspace.layout.tree.is_ignored
    if file.scope is Scope.LOCAL or is_ignored(file.source.path):
        return paths.child(folder, "local")
    return paths.child(file.folder, "agent-docs") if is_ignored(paths.child(folder, "any.md")) else folder


def _as_link(workspace: Workspace, cut: Cut) -> str:
    source, line = cut.span.source, cut.span.source.line(cut.span.position.line)
    if is_code(source, cut.span.start) or source.text[cut.span.start - 1 : cut.span.start] == "[":
        return cut.span.text[1:]
    target = import_text(workspace, source, cut.target)[1:].replace("\\ ", "%20")
    link = f"[{workspace.shown(cut.target)}]({target})"
    return f"Read {link} before a task that concerns it." if line.text.strip() == cut.span.text else link
