"""Settings in a file that Claude Code does not read."""

from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import ERROR, WARNING, Context, project_rule
from cclint.checks.settings import key_fixes as moves
from cclint.checks.settings.unread_files import ignored_patterns, misplaced_rules, stray_files
from cclint.claude.permissions.rules import RuleSet, parse_rule
from cclint.claude.session import Session
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import counted, listed, quoted


@project_rule("settings-file-not-read", ERROR, fix="unsafe")
def settings_file_not_read(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for stray in stray_files(context.project):
        by_case = stray.source.path.lower() == stray.proper.lower()
        where = "On Linux, where letter case counts, " if by_case else ""
        yield Finding(
            ERROR if stray.is_sure else WARNING,
            stray.source.head,
            f"{where}Claude Code does not read this file, so none of its settings apply.",
            f"Put them in `{workspace.shown(stray.proper)}`.",
            partial(moves.move_file, workspace, stray),
        )
    for node, proper in misplaced_rules(context.project):
        message = "Claude Code reads no permission rules from this file."
        fix = partial(moves.move_member, workspace, node, proper)
        yield Finding(ERROR, node.key_span, message, f"Put them in `{workspace.shown(proper)}`.", fix)


@project_rule("settings-claudeignore", ERROR, fix="unsafe")
def settings_claudeignore(context: Context) -> Iterator[Finding]:
    for session in context.project.sessions:
        for name in (".claudeignore", ".claude/.claudeignore", ".claude-ignore", ".claude/ignore"):
            source = context.workspace.files.read(paths.child(session.cwd, name))
            rules = [f"Read({pattern})" for pattern in ignored_patterns(source)] if source else []
            missing = _not_denied([rule for rule in rules if "(!" not in rule], session)
            if source and missing:
                # A guard hook may be what reads it.
                is_guarded = any(hook.event == "PreToolUse" for hook in session.hooks)
                yield Finding(
                    WARNING if is_guarded else ERROR,
                    source.head,
                    "Claude Code has no ignore file of its own, so it reads the files that this one lists.",
                    f"Add {quoted(missing[0])} and the like to `permissions.deny`.",
                    partial(moves.deny, context.workspace, session.cwd, rules),
                )


@project_rule("settings-not-inherited", WARNING, fix="unsafe")
def settings_not_inherited(context: Context) -> Iterator[Finding]:
    root, *below = context.project.sessions
    shared = [file for file in root.settings.in_force if file.scope is Scope.PROJECT]
    rules = [item.string for file in shared for item in file.root.items_at("permissions", "deny") if item.string]
    for session in below:
        own = next((file for file in session.settings.in_force if file.scope is Scope.PROJECT), None)
        if own and (missing := _not_denied(rules, session)):
            yield Finding(
                WARNING,
                own.source.head,
                f"A session started in `{context.workspace.shown(session.cwd)}` does not read the root's settings, and "
                f"so lacks {counted(len(missing), 'deny rule')}: {listed([quoted(rule) for rule in missing], most=3)}.",
                "Repeat them in this file.",
                partial(moves.deny, context.workspace, session.cwd, missing),
            )


def _not_denied(rules: list[str], session: Session) -> list[str]:
    texts = {item.string or "" for item in session.settings.items("permissions", "deny")} if rules else set()
    denied = RuleSet(filter(None, map(parse_rule, texts)))
    return [text for text in rules if text not in texts and (rule := parse_rule(text)) and not denied.covering(rule)]
