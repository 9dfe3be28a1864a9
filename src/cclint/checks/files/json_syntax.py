"""JSON configuration that does not parse."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.files.encoding import is_wide
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, project_rule
from cclint.checks.settings.losses import only_restricts, void_consequence
from cclint.claude.project import Project
from cclint.finding import Edit, Finding, Fix, Related
from cclint.source import Fault, Source
from cclint.syntax.json import Document, parse_json

_MOST_RELATED = 10


@project_rule("json-invalid", ERROR, fix="safe")
def json_invalid(context: Context) -> Iterator[Finding]:
    project = context.project
    for file in project.settings_files:
        yield from _unparsable(file.source, void_consequence(file), safe=only_restricts(file))
    # Each source once, since a manifest may hold its servers.
    costs = {file.source: "Claude Code starts none of this file's servers." for file in project.mcp_files}
    costs |= {market.source: "Claude Code cannot add this marketplace." for market in project.marketplaces}
    for plugin in project.plugins:
        costs |= dict.fromkeys(plugin.hook_files, "Claude Code runs none of this file's hooks.")
        costs |= dict.fromkeys(plugin.lsp_files, "Claude Code starts none of this file's language servers.")
        if plugin.monitor_file:
            costs[plugin.monitor_file] = "Claude Code starts none of this file's monitors."
        costs[plugin.source] = "Claude Code does not load the plugin."
    for source, consequence in costs.items():
        yield from _unparsable(source, consequence)
    yield from _in_other_files(project, judged={*costs, *(file.source for file in project.settings_files)})


def _in_other_files(project: Project, judged: set[Source]) -> Iterator[Finding]:
    for path, consequence in dict(_other_files(project)).items():
        source = project.workspace.files.read(path) if path.endswith(".json") else None
        # The desktop app allows comments in this one.
        faults = parse_json(source).faults if source and source not in judged else []
        if source and any(fault.kind != "comment" or not path.endswith("/launch.json") for fault in faults):
            yield from (finding._replace(evidence=SUSPECTED) for finding in _unparsable(source, consequence))


def _other_files(project: Project) -> Iterator[tuple[str, str]]:
    """Files that the docs name, or that have to be put in place first, each with what a fault in it costs."""
    workspace = project.workspace
    layout, config = workspace.layout, workspace.home.config
    for path in (*layout.files_named("managed-settings.json"), *layout.files_in("managed-settings.d")):
        yield path, "Once it is deployed, Claude Code enforces none of it."
    for path in layout.files_named("managed-mcp.json"):
        yield path, "Once it is deployed, Claude Code starts none of its servers."
    yield f"{config}/keybindings.json", "Claude Code uses none of these key bindings."
    for name in ("installed_plugins.json", "known_marketplaces.json"):
        yield f"{config}/plugins/{name}", "Claude Code cannot find the plugins that it lists."
    for folder in layout.start_folders:
        yield f"{folder}/.claude/launch.json", "The desktop app starts none of its preview servers."
        yield f"{folder}/.claude/scheduled_tasks.json", "Claude Code runs none of its tasks."
    for plugin in project.plugins:
        yield f"{plugin.folder}/settings.json", "Claude Code applies none of the plugin's settings."
    for holder in (config, *(plugin.folder for plugin in project.plugins if plugin.folder != workspace.root)):
        for name in workspace.files.names(f"{holder}/themes"):
            yield f"{holder}/themes/{name}", "Claude Code does not offer this theme."


def _unparsable(source: Source, consequence: str, *, safe: bool = False) -> Iterator[Finding]:
    """`safe` says that nothing starts or is allowed once the file is read."""
    document = parse_json(source)
    if not document.faults or document.faults[0].kind == "empty":
        return
    first, *others = sorted(document.faults, key=lambda fault: fault.span.start)
    if first.kind == "limit":
        yield Finding(SUSPECTED, first.span, f"This file was not checked: {first.detail}.", "Keep under that limit.")
        return
    if is_wide(source):
        message = f"This is saved in a form of UTF-16 that Claude Code does not read. {consequence}"
        yield Finding(PROVEN, first.span, message, "Save it as UTF-8.")
        return
    remedy = _remedy(first, dict(document.corrections).get(first.span))
    related = [Related(fault.span, fault.detail) for fault in others[:_MOST_RELATED]]
    has_only_typos = all(fault.kind == "typo" for fault in document.faults)
    fix = partial(_correct_typos, document, safe) if has_only_typos else None
    yield Finding(PROVEN, first.span, f"This is not valid JSON: {first.detail}. {consequence}", remedy, fix, related)


def _remedy(fault: Fault, correction: str | None) -> str:
    if fault.kind == "comment":
        return 'Remove the comments. To keep a note, write it as `"//": "…"` at the top level.'
    if correction is None:
        return "Correct it here. If this line looks right, check the commas, quotes and brackets above it."
    if correction.startswith('"'):  # which is not repeated, since it may be a secret
        return "Write it between straight double quotes, with no raw tab inside."
    return f"Write `{correction}`." if correction.strip() else "Remove it."


def _correct_typos(document: Document, safe: bool) -> Fix:
    return Fix("Make it valid JSON", [Edit(span, text) for span, text in document.corrections], safe)
