"""Hooks that are well formed, in a place or a session where none is run."""

from __future__ import annotations

from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.facts.events import EVENTS
from cclint.claude.hooks.matchers import matches
from cclint.claude.hooks.tables import Hook
from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding, Impact, Related
from cclint.phrases import counted
from cclint.source import Source
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json

_DATA = ("json", "yaml", "yml")
_SCRIPTS = ("", "sh", "py", "js")
_FEW_SCRIPTS = 3
_EVENT_BY_LETTERS = {event.lower(): event for event in EVENTS if event != "Setup"}  # `setup.sh` is run by hand


@project_rule("hook-not-registered", ERROR)
def hook_not_registered(context: Context) -> Iterator[Finding]:
    project, workspace = context.project, context.workspace
    folders = [paths.child(session.cwd, ".claude") for session in project.sessions]
    for folder in dict.fromkeys([*folders, workspace.home.config]):
        settings, hooks = paths.child(folder, "settings.json"), paths.child(folder, "hooks")
        names = workspace.files.names(hooks) if workspace.files.may_read(hooks) else []
        beside = [paths.child(folder, f"hooks.{end}") for end in _DATA]
        if workspace.is_shared(hooks) and workspace.layout.tree.is_ignored(settings):
            continue  # the hooks are declared where a clone does not show it
        inside = [paths.child(hooks, name) for name in names]
        for path in [*beside, *inside]:
            if paths.extension(path) in _DATA:
                yield from _file_of_hooks(project, path, settings)
        scripts = (path for path in inside if paths.extension(path) in _SCRIPTS)
        if found := [finding for path in scripts for finding in _named_after_event(project, path, settings)]:
            yield found[0]._replace(related=[Related(other.span, "nor this one") for other in found[1:]])
    yield from _in_other_files(project)


def _in_other_files(project: Project) -> Iterator[Finding]:
    """Files that Claude Code reads for other things, or only in a plugin."""
    workspace, root = project.workspace, project.sessions[0].cwd
    tables = [
        (file.frontmatter.root.get("hooks"), paths.join(file.folder, ".claude/settings.json"))
        for file in project.memory_files
    ]
    state = workspace.files.read(workspace.home.state_file) if workspace.includes_user else None
    if state and '"hooks"' in state.text:
        tables.append((parse_json(state).root.get("hooks"), paths.child(workspace.home.config, "settings.json")))
    for table, settings in tables:
        if table and table.fields.keys() & set(EVENTS):
            yield Finding(
                PROVEN, table.key_span, "Claude Code takes no hooks from this file.", _move(project, settings)
            )
    # A plugin needs no manifest, but it names its own files through a variable of its own.
    source = workspace.files.read(paths.join(root, "hooks/hooks.json"))
    if source and "PLUGIN_ROOT" not in source.text and "CLAUDE_PROJECT_DIR" in source.text:
        yield from _file_of_hooks(project, source.path, paths.join(root, ".claude/settings.json"))


def _file_of_hooks(project: Project, path: str, settings: str) -> Iterator[Finding]:
    source = project.workspace.files.read(path)
    if source is None or any(source in plugin.hook_files for plugin in project.plugins):
        return
    root = parse_json(source).root if paths.extension(path) == "json" else _yaml_root(source)
    table = root and (root.get("hooks") or root)
    if table is None or not table.fields.keys() & set(EVENTS) or _is_named_by_a_hook(project, paths.name(path)):
        return
    written = {node.string for node in table.walk() if node.name in ("command", "prompt", "url")}
    in_use = {field.string for hook in project.hooks for field in hook.handler.members}
    if written and not written & in_use:  # else it is a copy of what is installed
        message = "Only a plugin has a file of hooks. Claude Code does not read this one."
        help = _move(project, settings)
        if "CLAUDE_PLUGIN_ROOT" in source.text:
            help = "These hooks are written for a plugin. Put them in `hooks/hooks.json` at that plugin's root."
        impact = REDUCED  # it may be a sample, or belong to a plugin that has no manifest
        if paths.stem(path) != "hooks" and project.hooks:
            impact = ADVICE  # its author knows where hooks go
        elif paths.stem(path) == "hooks" and paths.is_within(path, paths.parent(settings)):
            impact = REDUCED if "CLAUDE_PLUGIN_ROOT" in source.text else Impact.FULL
        yield Finding(PROVEN, table.key.span if table.key else source.head, message, help, impact=impact)


def _named_after_event(project: Project, path: str, settings: str) -> Iterator[Finding]:
    """`path` is a script, or a folder of them."""
    files, stem = project.workspace.files, paths.stem(path)
    event = _EVENT_BY_LETTERS.get(stem.lower().replace("-", "").replace("_", ""))
    if event is None or any(hook.event == event for hook in project.hooks) or _is_named_by_a_hook(project, stem):
        return
    inside = [paths.child(path, name) for name in files.names(path)] if files.is_folder(path) else [path]
    scripts = (one for one in inside if paths.extension(one) in _SCRIPTS and paths.name(one)[0] not in "._")
    if source := next(filter(None, map(files.read, scripts)), None):
        message = f"No hook names this script, and having {event} in its path does not make it run."
        help = f"If it is meant to run, add a {event} hook for it to `{project.workspace.shown(settings)}`."
        yield Finding(
            SUSPECTED, source.head, message, help, impact=ADVICE if _may_be_spare(project, settings) else REDUCED
        )


def _may_be_spare(project: Project, settings: str) -> bool:
    """Whether a script that no hook names may be left over, declared in personal settings, or a part of a kit."""
    workspace, folder = project.workspace, paths.parent(settings)
    has_personal_settings = workspace.layout.tree.is_ignored(paths.child(folder, "settings.local.json"))
    is_kit = len(workspace.files.names(paths.child(folder, "hooks"))) > _FEW_SCRIPTS
    return bool(project.hooks) or has_personal_settings or is_kit


def _move(project: Project, settings: str) -> str:
    return f"If these hooks are meant to run, put them under `hooks` in `{project.workspace.shown(settings)}`."


def _is_named_by_a_hook(project: Project, name: str) -> bool:
    return any(name in table.node.span.text for table in project.hook_tables if table.node)


def _yaml_root(source: Source) -> Node | None:
    from cclint.syntax.yaml import YamlError, parse_yaml

    try:
        return parse_yaml(source.text, source.span)
    except YamlError:
        return None


@file_rule("hook-registered-too-late", ERROR, loaded.hooks)
def hook_registered_too_late(hook: Hook, context: Context) -> Iterator[Finding]:
    span, matcher = hook.handler.fields["type"].span, hook.group.string_at("matcher")
    help = "Move this hook to `.claude/settings.json`, where it runs at the start of every session."
    if hook.event == "SubagentStart" and hook.holder == "agent":
        message = "An agent's hooks are registered once it has started, so this one does not fire for the agent itself."
        help = "Move this hook to `.claude/settings.json`, with the agent's name as its matcher."
        yield Finding(PROVEN, span, message, help, impact=REDUCED)
    elif hook.event == "SessionStart" and hook.holder == "agent":
        message = "SessionStart fires for an agent's hook only when Claude Code is started with `--agent`."
        yield Finding(PROVEN, span, message, help, impact=REDUCED)
    elif hook.event == "SessionStart" and hook.holder == "skill" and _takes_the_first_start(matcher):
        message = "A skill's hooks are registered when it is used, which is after the session has started."
        yield Finding(PROVEN, span, message, help, impact=REDUCED if matches(matcher, "compact") else Impact.FULL)


def _takes_the_first_start(matcher: str | None) -> bool:
    return matches(matcher, "startup") or matches(matcher, "resume")


@project_rule("hook-disabled", WARNING)
def hook_disabled(context: Context) -> Iterator[Finding]:
    sessions = {session.hooks_switch: session for session in reversed(context.project.sessions)}
    for switch, session in sessions.items():
        files = session.settings.in_force
        hooks = [hook.handler for file in files for hook in file.hooks.hooks]
        lines = [file.root.get("statusLine") for file in files if file.scope is not Scope.MANAGED]
        if switch and (lost := next(filter(None, [*hooks, *lines]), None)):
            overruled = [node for node in session.settings.values("disableAllHooks") if node.value is False]
            related = [Related(node.span, "does not turn them back on") for node in overruled]
            related.append(Related(lost.span, "never runs"))
            message = "This turns off the status line as well as hooks, so it stays blank."
            if hooks:
                message = f"This turns off {counted(len(hooks), 'hook')}, guards included, and the status line."
            help = "If they are meant to run, remove this setting."
            yield Finding(PROVEN, switch.key_span, message, help, related=related)
