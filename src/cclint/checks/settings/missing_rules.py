"""Deny rules that a session goes without, because they are in another file."""

from collections.abc import Iterator

from cclint.checks.files.launchers import is_named_in_code
from cclint.checks.rule import PROVEN, SUSPECTED, WARNING, Context, project_rule
from cclint.claude.permissions.rules import PATH_TOOLS, RuleSet, parse_rule
from cclint.claude.session import Session
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import counted, listed, quoted
from cclint.source import Source


@project_rule("settings-claudeignore", WARNING)
def settings_claudeignore(context: Context) -> Iterator[Finding]:
    for session in context.project.sessions:
        for name in (".claudeignore", ".claude/.claudeignore", ".claude-ignore", ".claude/ignore"):
            source = context.workspace.files.read(paths.child(session.cwd, name))
            missing = _not_denied(_as_read_rules(source), session) if source else []
            if source and missing and not is_named_in_code(context.project, name):
                yield Finding(
                    SUSPECTED,  # a hook on someone's machine may read it
                    source.head,
                    f"Claude Code does not read `{name}`, so Claude can still read the files that it lists.",
                    "For each path that Claude must neither read nor edit, add a rule such as "
                    f"{quoted(missing[0])} to `permissions.deny`. Leave out build output that it may need to read.",
                )


def _as_read_rules(ignore_file: Source) -> list[str]:
    lines = (line.strip() for line in ignore_file.text.splitlines())
    return [f"Read({line})" for line in lines if line and not line.startswith(("#", "!"))]


@project_rule("settings-not-inherited", WARNING)
def settings_not_inherited(context: Context) -> Iterator[Finding]:
    root, *below = context.project.sessions
    shared = [file for file in root.settings.in_force if file.scope is Scope.PROJECT]
    rules = [item.string for file in shared for item in file.root.items_at("permissions", "deny") if item.string]
    rules = [text for text in rules if _is_consulted(text)]
    for session in below:
        own = next((file for file in session.settings.in_force if file.scope is Scope.PROJECT), None)
        if own and (missing := _not_denied(rules, session)):
            yield Finding(
                PROVEN,
                own.source.head,
                f"A session started in `{context.workspace.shown(session.cwd)}` does not read the root's settings, and "
                f"so lacks {counted(len(missing), 'deny rule')}: {listed([quoted(rule) for rule in missing], most=3)}.",
                "Repeat in this file the rules that should hold here. Their paths then start at this folder.",
            )


def _is_consulted(text: str) -> bool:
    rule = parse_rule(text)
    return rule is not None and (rule.content is None or PATH_TOOLS.get(rule.tool, rule.tool) == rule.tool)


def _not_denied(rules: list[str], session: Session) -> list[str]:
    texts = {item.string or "" for item in session.settings.items("permissions", "deny")} if rules else set()
    denied = RuleSet(filter(None, map(parse_rule, texts)))
    return [text for text in rules if text not in texts and (rule := parse_rule(text)) and not denied.covering(rule)]
