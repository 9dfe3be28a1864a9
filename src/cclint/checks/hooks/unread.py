"""Hooks that are well formed, in a place or a session where none is run."""

from __future__ import annotations

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule, project_rule
from cclint.claude.hooks.matchers import matches
from cclint.claude.hooks.strays import stray_hooks
from cclint.claude.hooks.tables import Hook
from cclint.files import paths
from cclint.finding import Finding, Related
from cclint.phrases import counted


@project_rule("hook-not-registered", ERROR)
def hook_not_registered(context: Context) -> Iterator[Finding]:
    for stray in stray_hooks(context.project):
        settings = context.workspace.shown(stray.settings_path)
        if stray.table and stray.is_shared:
            message = "Claude Code takes no hooks from this file."
            yield Finding(ERROR, stray.table.key_span, message, f"Put them under `hooks` in `{settings}`.")
        elif stray.table:
            in_config = paths.is_within(stray.source.path, paths.parent(stray.settings_path))
            level = ERROR if in_config and paths.stem(stray.source.path) == "hooks" else WARNING
            message = "Only a plugin has a file of hooks. Claude Code does not read this one."
            span = stray.table.key.span if stray.table.key else stray.source.head
            yield Finding(level, span, message, f"Put them under `hooks` in `{settings}`.")
        else:
            message = f"No hook names this script, and having {stray.event} in its path does not make it run."
            yield Finding(WARNING, stray.source.head, message, f"Declare it under `hooks` in `{settings}`.")


@file_rule("hook-registered-too-late", ERROR, subjects.hooks)
def hook_registered_too_late(hook: Hook, context: Context) -> Iterator[Finding]:
    if hook.event == "SubagentStart" and hook.holder == "agent":
        message = "An agent's hooks are registered once it has started, so this one does not fire for the agent itself."
        yield Finding(WARNING, hook.handler.fields["type"].span, message, "Move this hook to the settings.")
    if hook.event != "SessionStart" or hook.holder not in ("skill", "agent"):
        return
    if hook.holder == "agent":
        level, message = WARNING, "SessionStart fires for an agent's hook only when it is started with `--agent`."
    elif any(matches(hook.group.string_at("matcher"), source) for source in ("startup", "resume")):
        level = WARNING if matches(hook.group.string_at("matcher"), "compact") else ERROR
        message = "A skill's hooks are registered when it is used, which is after the session has started."
    else:
        return
    yield Finding(level, hook.handler.fields["type"].span, message, "Move this hook to the settings.")


@project_rule("hook-disabled", WARNING)
def hook_disabled(context: Context) -> Iterator[Finding]:
    sessions = {session.hooks_switch: session for session in reversed(context.project.sessions)}
    for switch, session in sessions.items():
        if switch and (hooks := [hook for file in session.settings.in_force for hook in file.hooks.hooks]):
            overruled = [node for node in session.settings.values("disableAllHooks") if node.value is False]
            related = [Related(node.span, "does not turn them back on") for node in overruled]
            related.append(Related(hooks[0].handler.span, "never runs"))
            message = f"This turns off {counted(len(hooks), 'hook')}, guards included, and the status line."
            yield Finding(WARNING, switch.key_span, message, "Remove it, or remove the hooks.", related=related)
