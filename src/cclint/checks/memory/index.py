"""MEMORY.md against the memories that it should list."""

from collections.abc import Iterator

from cclint.checks.rule import PROVEN, WARNING, Context, project_rule
from cclint.claude.memory.auto import INDEX_NAME, AutoMemory
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import closest, quoted
from cclint.source import Source
from cclint.syntax.markdown import Link, links


@project_rule("memory-index-dead-link", WARNING)
def memory_index_dead_link(context: Context) -> Iterator[Finding]:
    if auto := context.project.sessions[0].auto_memory:
        for link, meant in _dead_links(auto):
            message = f"{quoted(link.path)} does not exist. The model gets this entry, and cannot read the memory."
            remedy = f"Did you mean `{auto.link_to(meant)}`?" if meant else "Remove the entry, or its link."
            yield Finding(PROVEN, link.target, message, remedy)


@project_rule("memory-unlisted", WARNING)
def memory_unlisted(context: Context) -> Iterator[Finding]:
    auto = context.project.sessions[0].auto_memory
    if auto is None:
        return
    if auto.index is None:
        for topic in (topic for topic in auto.topics if paths.name(topic.path).lower() == INDEX_NAME.lower()):
            message = f"On Linux, only `{INDEX_NAME}` is the index, so the model gets this file's name and no more."
            yield Finding(PROVEN, topic.head, message, f"Rename it to `{INDEX_NAME}`.")
        return
    known = auto.reached_from(auto.index, *context.project.memory_sources) | {meant for _, meant in _dead_links(auto)}
    for topic in (topic for topic in auto.topics if topic not in known):
        message = f"{INDEX_NAME} does not list this memory, so nothing tells the model at start that it exists."
        yield Finding(PROVEN, topic.head, message, f"Add {quoted(auto.index_entry(topic), 200)} to {INDEX_NAME}.")


def _dead_links(auto: AutoMemory) -> Iterator[tuple[Link, Source | None]]:
    """Each with the unlisted memory that it probably means."""
    if auto.index is None:
        return
    workspace, listed = auto.workspace, auto.mentions(auto.index)
    unlisted = {paths.stem(topic.path): topic for topic in auto.topics if topic not in listed}
    for link in links(auto.index):
        places = (workspace.resolve(base, link.path) for base in (auto.folder, workspace.root))
        if link.path.endswith(".md") and not any(map(workspace.files.exists, places)):
            yield link, unlisted.get(closest(paths.stem(link.path), unlisted) or "")
