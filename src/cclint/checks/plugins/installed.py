"""What a plugin has in its author's checkout, and lacks in the copy that others install."""

import re
from collections.abc import Iterator

from cclint.checks.rule import ADVICE, SUSPECTED, WARNING, Context, project_rule
from cclint.checks.skills.examples import is_in_code
from cclint.claude.plugins.manifest import COMPONENTS
from cclint.claude.plugins.parts import Plugin
from cclint.claude.plugins.programs import started_scripts
from cclint.claude.skills.body import line_before
from cclint.files import paths
from cclint.finding import Finding, Impact
from cclint.phrases import quoted
from cclint.source import Source, Span

_PATH = r"[\w./@-]{1,250}+"
# `${CLAUDE_PLUGIN_ROOT}/scripts/a.sh`, with any closing quote before the slash
_FROM_A_VARIABLE = re.compile(rf'\$\{{?CLAUDE_(?P<base>PLUGIN_ROOT|SKILL_DIR)\}}?(?:\\?")?/(?P<path>{_PATH})')
# `$(dirname "$0")/../a.sh`, `require("../a")` or `from "../a.js"`
_FROM_THE_SCRIPT = re.compile(
    r"""(?:\$\(dirname "?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)"?/|(?:require\(|from )["'](?=\.))"""
    rf"(?P<path>{_PATH})"
)
_LINK_UPWARDS = re.compile(rf"\]\((?P<path>\.\./{_PATH})[)#]")
_TELLS_TO_READ = r"(?i)\b(?:read|follow|load|use|apply|run|see)\b"
_MADE_ON_INSTALL = r"/(?:node_modules|\.?venv)(?:/|$)"
_PROGRAM_ENDINGS = ("js", "mjs", "cjs", "ts", "py", "sh")


@project_rule("plugin-file-not-installed", WARNING)
def plugin_file_not_installed(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        if plugin.is_copied:
            yield from _lost_links(plugin, context)
            yield from _ignored_parts(plugin)
            reported: set[str] = set()
            for span, path in _named_paths(plugin):
                if path not in reported and (finding := _left_behind(plugin, span, path)):
                    reported.add(path)
                    yield finding


def _named_paths(plugin: Plugin) -> Iterator[tuple[Span, str]]:
    """Where the plugin's own files name a path, and where that leads."""
    scripts = started_scripts(plugin)
    texts = {part.source: paths.parent(part.path) for part in plugin.prompts}
    tables = [*plugin.json_files, *(file.source for file in plugin.mcp_files)]
    for source in dict.fromkeys([*tables, *scripts, *texts]):
        if not paths.is_within(source.path, plugin.folder) or source.path.endswith("/marketplace.json"):
            continue
        folder = texts.get(source, paths.parent(source.path))
        for match in _FROM_A_VARIABLE.finditer(source.text):
            base = plugin.folder if match["base"] == "PLUGIN_ROOT" else folder
            yield source.span(*match.span("path")), paths.join(base, match["path"])
        for match in (_LINK_UPWARDS if source in texts else _FROM_THE_SCRIPT).finditer(source.text):
            span = source.span(*match.span("path"))
            if source not in texts or not is_in_code(span):
                yield span, paths.join(folder, match["path"])


def _left_behind(plugin: Plugin, span: Span, path: str) -> Finding | None:
    workspace = plugin.workspace
    files, is_in_text = workspace.files, span.path.endswith(".md")
    if not paths.is_within(path, plugin.folder):
        # A folder is where a script looks around. What is absent here too does not break by being installed.
        is_there = files.may_read(path) and (files.is_file(path) or files.is_file(f"{path}.js"))
        if not is_there and paths.is_within(plugin.folder, workspace.root):
            return None
        message = f"{quoted(span.text)} leads out of the plugin. Installing from git copies only the plugin's folder."
        remedy = "Move the file into the plugin, or add a symbolic link inside the plugin and use its path."
        before = line_before(span)
        is_background = before.endswith("](") and not re.search(_TELLS_TO_READ, before)
        return Finding(SUSPECTED, span, message, remedy, impact=ADVICE if is_background else Impact.FULL)
    # Any other ignored file may be one that the plugin writes, or that each user adds.
    is_needed = paths.extension(path) in _PROGRAM_ENDINGS or (
        is_in_text and path.endswith(".md") and files.exists(path)
    )
    if (
        is_needed
        and plugin.entries
        and workspace.layout.tree.is_ignored(path)
        and not re.search(_MADE_ON_INSTALL, path)
    ):
        return _ignored(span, paths.relative(path, plugin.folder))
    return None


def _ignored(span: Span, shown: str) -> Finding:
    message = f"git ignores {quoted(shown)}, so those who install the plugin from this repository do not get it."
    return Finding(SUSPECTED, span, message, "Commit it, with a `!` line for it in `.gitignore`.")


def _ignored_parts(plugin: Plugin) -> Iterator[Finding]:
    tree, root = plugin.workspace.layout.tree, plugin.workspace.root
    if not paths.is_within(plugin.folder, root) or tree.is_ignored(plugin.folder):
        return
    parts = [plugin.manifest_file, *plugin.hook_files, *(part.source for part in plugin.prompts)]
    if plugin.folder != root:  # there, an ignored `.mcp.json` is someone's own
        parts += (file.source for file in plugin.mcp_files)
    for source in dict.fromkeys(filter(None, parts)):
        if paths.is_within(source.path, plugin.folder) and tree.is_ignored(source.path):
            yield _ignored(source.head, paths.relative(source.path, plugin.folder))


def _lost_links(plugin: Plugin, context: Context) -> Iterator[Finding]:
    """A link to elsewhere in the marketplace is replaced by a copy of its target. Any other is left out."""
    files = plugin.workspace.files
    markets = [one.folder for one in context.project.marketplaces if paths.is_within(plugin.folder, one.folder)]
    reach = min(markets, key=len, default=plugin.workspace.root)
    if not paths.is_within(plugin.folder, reach):
        return
    places = {place for key in COMPONENTS for place in plugin.places(key)}
    places.update(paths.child(plugin.folder, name) for name in ("hooks", "scripts", "bin"))
    inside = (
        paths.child(place, name) for place in places if not files.link_target(place) for name in files.names(place)
    )
    for path in sorted(places.union(inside)):
        target = files.link_target(path)
        if (
            target
            and not paths.is_within(files.real(path), reach)
            and not plugin.workspace.layout.tree.is_ignored(path)
        ):
            message = f"This link leads out of the marketplace, to {quoted(target)}, so it is not installed."
            yield Finding(SUSPECTED, Source(path).head, message, "Replace the link with a copy of its target.")
