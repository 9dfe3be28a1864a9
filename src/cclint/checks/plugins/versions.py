"""A plugin's version, which alone decides whether those who installed it get an update."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED, WARNING, Context, project_rule
from cclint.claude.plugins.manifest import COMPONENTS
from cclint.claude.plugins.parts import Plugin
from cclint.files import git, paths
from cclint.files.published import Change, changes_up_to, published_commit, tags
from cclint.finding import Finding, Impact, Related
from cclint.phrases import listed, quoted
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

_RELEASE_TOOLS = ("release-please", ".release-please", ".releaserc", "release.config", ".changeset", ".release-it")
_NOT_FOR_USERS = ("readme.md", "changelog.md", "tests", "test", "__tests__", "evals", "docs", ".github", ".gitignore")


class _Stale(NamedTuple):
    plugin: Plugin
    version: Node
    changed: list[str]

    @property
    def files(self) -> str:
        return listed([quoted(paths.relative(path, self.plugin.folder)) for path in self.changed], most=2)


@project_rule("plugin-version-mismatch", WARNING)
def plugin_version_mismatch(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        own = plugin.manifest.get("version")
        # A plugin that has moved into a larger marketplace often keeps its old one, which nobody installs from.
        outer = [entry for entry in plugin.entries if not paths.is_within(entry.source.path, plugin.folder)]
        for offered in filter(None, (entry.get("version") for entry in outer or plugin.entries)):
            if own and own.string and offered.string and own.string != offered.string:
                yield Finding(
                    PROVEN,
                    offered.span,
                    f"The marketplace lists {quoted(plugin.name)} as {quoted(offered.string)}, but Claude Code "
                    f"installs and updates it as {quoted(own.string)}, the version in its `plugin.json`.",
                    "Keep the version in `plugin.json` alone, and raise it there for each release.",
                    related=[Related(own.span, "this one counts")],
                )


@project_rule("plugin-version-stale", WARNING)
def plugin_version_stale(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    root, tree = workspace.root, workspace.layout.tree
    versions = {plugin: version for plugin in context.project.plugins if (version := _sole_version(plugin))}
    holders = {version.source.path for version in versions.values() if tree.is_tracked(version.source.path)}
    if not holders or not (commit := published_commit(root)):
        return
    changes = changes_up_to(root, commit, holders.union(*map(_shipped_places, versions)))
    ids = {id for one in changes if one.path in holders for id in (one.before, one.after)}
    stored = git.contents(root, sorted(ids)) or {}
    parsed = cache(lambda id: parse_json(Source.decode("", stored.get(id, b""))).root)
    # A release tool raises the version later, in a commit of its own.
    has_releases = any(name.startswith(_RELEASE_TOOLS) for name in workspace.files.names(root))
    tagged = tags(root)
    by_folder: dict[str, list[Change]] = {plugin.folder: [] for plugin in versions}
    for change in changes:
        for folder in by_folder if change.path.endswith("/marketplace.json") else paths.lineage(change.path):
            by_folder.get(folder, []).append(change)
    # Not raising versions is one habit, so a marketplace gets one finding, however many of its plugins it affects.
    stale: dict[tuple[Source, Impact], list[_Stale]] = {}
    for plugin, version in versions.items():
        is_committed = version.source.path in holders
        if is_committed and (changed := _changed_since(plugin, version, by_folder[plugin.folder], parsed)):
            impact = ADVICE if has_releases or _is_tagged(plugin, version, tagged) else Impact.FULL
            stale.setdefault((plugin.entries[0].source, impact), []).append(_Stale(plugin, version, changed))
    for (_, impact), plugins in stale.items():
        yield _no_update(plugins, impact)


def _no_update(stale: list[_Stale], impact: Impact) -> Finding:
    first, *others = stale
    message = (
        f"{first.files} changed after {quoted(first.plugin.name)} got the version "
        f"{quoted(first.version.string or '')}. Whoever installed it before then gets no update."
    )
    if others:
        names = listed([quoted(other.plugin.name) for other in others], most=3)
        message += f" The same holds for {names}."
    remedy = f"Raise {'each' if others else 'the'} version, or remove it so that every commit counts as an update."
    related = [Related(other.version.span, f"{other.files} changed after this") for other in others]
    return Finding(SUSPECTED, first.version.span, message, remedy, related=related, measure=len(stale), impact=impact)


def _is_tagged(plugin: Plugin, version: Node, tagged: set[str]) -> bool:
    """Then releases are made on purpose, and what came since waits for the next one."""
    prefixes = ("", f"{plugin.name}-", f"{plugin.name}--", f"{plugin.name}@", f"{plugin.name}/")
    return any(f"{prefix}{letter}{version.string}" in tagged for prefix in prefixes for letter in ("", "v"))


def _sole_version(plugin: Plugin) -> Node | None:
    """Of a plugin that a marketplace here offers. Versions that disagree are another rule's finding."""
    written = [node for top in (plugin.manifest, *plugin.entries) if (node := top.get("version")) and node.string]
    return written[0] if plugin.entries and len({node.string for node in written}) == 1 else None


def _shipped_places(plugin: Plugin) -> list[str]:
    # At a repository's root, `scripts` and `bin` more often serve those who work there.
    folders = ("hooks",) if plugin.folder == plugin.workspace.root else ("hooks", "scripts", "bin")
    places = [place for key in COMPONENTS for place in plugin.places(key)]
    # An entry that lists its skills takes no others from a folder that several plugins share.
    if not plugin.manifest_file and plugin.declared_paths("skills"):
        places.remove(paths.child(plugin.folder, "skills"))
    return places + [paths.child(plugin.folder, name) for name in folders]


def _changed_since(plugin: Plugin, version: Node, changes: list[Change], parsed: Callable[[str], Node]) -> list[str]:
    """The files that differ from how they were in the commit that set this version."""

    def version_in(id: str) -> str | None:
        top: Node | None = parsed(id)
        if version.source is not plugin.source:
            top = next((one for one in parsed(id).items_at("plugins") if one.string_at("name") == plugin.name), None)
        return top.string_at("version") if top else None

    edits = [change for change in changes if change.path == version.source.path]
    if edits and version_in(edits[0].after) != version.string:  # it is being raised
        return []
    setting = next((edit.commit for edit in edits if version_in(edit.before) != version.string), None)
    places, oldest, newest = set(_shipped_places(plugin)), dict[str, str](), dict[str, str]()
    for change in changes:
        if change.commit == setting:
            break
        steps = paths.relative(change.path, plugin.folder).lower().split("/")
        if places.intersection(paths.lineage(change.path)) and not set(steps).intersection(_NOT_FOR_USERS):
            oldest[change.path] = change.before
            newest.setdefault(change.path, change.after)
    return sorted(path for path in newest if newest[path] != oldest[path])
