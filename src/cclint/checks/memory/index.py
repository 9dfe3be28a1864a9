"""MEMORY.md against the memories that it should list."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import WARNING, Context, project_rule
from cclint.claude.memory.auto import INDEX_NAME, AutoMemory
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix, Move
from cclint.phrases import closest, quoted
from cclint.source import Source
from cclint.syntax.markdown import Link, links


@project_rule("memory-index-dead-link", WARNING, fix="unsafe")
def memory_index_dead_link(context: Context) -> Iterator[Finding]:
    if auto := context.project.sessions[0].auto_memory:
        for link, meant in _dead_links(auto):
            message = f"{quoted(link.path)} does not exist. The model gets this entry, and cannot read the memory."
            if meant:
                path = auto.link_to(meant)
                fix = partial(Fix, "Correct the link", [Edit(link.target, path)])
                yield Finding(WARNING, link.target, message, f"Did you mean `{path}`?", fix)
            else:
                fix = partial(Fix, "Keep the entry without its link", [Edit(link.span, link.label)])
                yield Finding(WARNING, link.target, message, "Remove the entry, or its link.", fix)


@project_rule("memory-unlisted", WARNING, fix="unsafe")
def memory_unlisted(context: Context) -> Iterator[Finding]:
    auto = context.project.sessions[0].auto_memory
    if auto is None:
        return
    if auto.index is None:
        for topic in (topic for topic in auto.topics if paths.name(topic.path).lower() == INDEX_NAME.lower()):
            message = f"On Linux, only `{INDEX_NAME}` is the index, so the model gets this file's name and no more."
            rename = partial(
                Fix, f"Rename it to `{INDEX_NAME}`", [Move(topic.path, paths.child(auto.folder, INDEX_NAME))]
            )
            yield Finding(WARNING, topic.head, message, f"Rename it to `{INDEX_NAME}`.", rename)
        return
    known = auto.reached_from(auto.index, *context.project.memory_sources) | {meant for _, meant in _dead_links(auto)}
    for topic in (topic for topic in auto.topics if topic not in known):
        message = f"{INDEX_NAME} does not list this memory, so nothing tells the model at start that it exists."
        yield Finding(
            WARNING,
            topic.head,
            message,
            f"Add {quoted(auto.index_entry(topic))}.",
            partial(_list, auto, auto.index, topic),
        )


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


def _list(auto: AutoMemory, index: Source, topic: Source) -> Fix | None:
    entry = "\n" * bool(index.text and not index.text.endswith("\n")) + auto.index_entry(topic)
    fits = auto.cut(grown := index.text + entry) == grown
    return Fix(f"List it in {INDEX_NAME}", [Edit(index.span(*[len(index.text)] * 2), f"{entry}\n")]) if fits else None
