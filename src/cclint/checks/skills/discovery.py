"""Skills, commands and agents that are never found."""

from collections.abc import Iterator

from cclint.checks.rule import ERROR, WARNING, Context, project_rule
from cclint.claude.skills.strays import Stray, strays
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Change, Edit, Finding, Fix, Move, Rewrite
from cclint.source import Source

_PLACES = {
    "skill": ".claude/skills/NAME/SKILL.md",
    "command": ".claude/commands/NAME.md",
    "agent": ".claude/agents/NAME.md",
}


@project_rule("skill-not-found", ERROR, fix="unsafe")
def skill_not_found(context: Context) -> Iterator[Finding]:
    return (_finding(stray, context.workspace) for stray in strays(context.project) if stray.kind != "agent")


@project_rule("agent-not-found", ERROR, fix="unsafe")
def agent_not_found(context: Context) -> Iterator[Finding]:
    return (_finding(stray, context.workspace) for stray in strays(context.project) if stray.kind == "agent")


def _finding(stray: Stray, workspace: Workspace) -> Finding:
    source = workspace.files.read(stray.file) or Source(stray.file)
    remedy = f"Keep it as `{_PLACES[stray.kind]}`."
    if stray.move:
        remedy = "Move `{}` to `{}`.".format(*map(workspace.shown, stray.move))
    elif not workspace.files.exists(stray.file):
        remedy = "Write the target as seen from the folder that holds the link, or remove the link."
    message = f"Claude Code does not load this {stray.kind}: {stray.why}."
    level = ERROR if stray.is_sure else WARNING
    return Finding(
        level, source.head, message, remedy, lambda: _moved(stray, source, workspace) or _relinked(stray, workspace)
    )


def _moved(stray: Stray, source: Source, workspace: Workspace) -> Fix | None:
    if stray.move is None:
        return None
    old, new = stray.move
    is_doubled = paths.parent(old) == new  # as an archive unpacks: `x/x/SKILL.md`
    parts = [f"/{name}" for name in workspace.files.names(old)] if is_doubled else [""]
    if any(workspace.files.own_entry(new + part) for part in parts):
        return None
    changes: list[Change] = [Move(old + part, new + part) for part in parts]
    if stray.file.endswith((".yaml", ".yml")):  # all of it becomes frontmatter
        opener = [] if source.text.startswith("---") else [Edit(source.span(0, 0), "---\n")]
        is_closed = "\n---" in source.text
        end = source.span(len(source.text.rstrip()), len(source.text))
        changes += [*opener, *([] if is_closed else [Edit(end, "\n---\n")])]
    return Fix(f"Move it to `{workspace.shown(new)}`", changes)


def _relinked(stray: Stray, workspace: Workspace) -> Fix | None:
    """For a link that was written from a folder above it."""
    files, folder = workspace.files, paths.parent(stray.file)
    target = (files.link_target(stray.file) or "").lstrip("./")
    above = (paths.join(base, target) for base in paths.lineage(folder) if paths.is_within(base, workspace.root))
    found = next(filter(files.exists, above), None) if target and not files.exists(stray.file) else None
    return Fix("Point the link at it", [Rewrite(stray.file, paths.relative(found, folder))]) if found else None
