"""Works out the figures of `cclint usage`, which the page shows too."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from cclint.claude.session import Session
from cclint.cost.figures import Figures, PluginCost, ProjectCost, SessionCost, Step, compare
from cclint.cost.plugins import plugin_costs
from cclint.cost.prices import Prices
from cclint.cost.transcripts.read import project_usage
from cclint.cost.usage import Usage
from cclint.cost.usage_unused import unread_memories, unused
from cclint.engine.targets import Target, open_targets
from cclint.errors import CclintError


def project_figures(target: Target) -> Figures:
    """For all that is on record of the project: nothing, unless the target includes the home scope."""
    return figures_of(target, {target.workspace.main_checkout: _recorded(target)})


def project_plugins(target: Target) -> list[PluginCost]:
    """As in `project_figures`, without the work of a plan."""
    return plugin_costs(_recorded(target), target.session)


def _recorded(target: Target) -> Usage:
    return project_usage(target.workspace, Prices(target.config.prices), target.config.thresholds.handoff_tokens)


def figures_of(
    target: Target, by_project: Mapping[str, Usage], split: float | None = None, *, all_projects: bool = False
) -> Figures:
    """`target` is the configuration that is checked for what goes unused. Each project is planned for with its own."""
    workspace, session = target.workspace, target.session
    first, *rest = by_project.values() or [Usage(Prices(target.config.prices), target.config.thresholds.handoff_tokens)]
    usage = first.together_with(rest)
    active = {path: part for path, part in by_project.items() if part.lines}
    targets = {path: _opened(path, target) for path in active}
    projects = [ProjectCost(path, part.total, len(part.sessions)) for path, part in active.items()]
    sessions = [SessionCost(id, path, one) for path, part in active.items() for id, one in part.sessions.items()]
    plugins = (cost for path, one in targets.items() for cost in plugin_costs(active[path], one and one.session))
    return Figures(
        usage,
        sorted(projects, key=lambda project: (-project.spend.dollars, -project.spend.requests)),
        sorted(sessions, key=lambda one: (-one.usage.dollars, -one.usage.requests)),
        usage.by_week,
        _by_name(plugins),
        usage.named_outputs({name for one in (target, *targets.values()) if one for name in _hook_names(one.session)}),
        unused(usage, session),
        [workspace.shown(topic.path) for topic in unread_memories(usage, session)],
        _plan(active, targets, usage if all_projects else None),
        None if split is None else compare(usage, split),
    )


def _plan(
    by_project: Mapping[str, Usage], targets: Mapping[str, Target | None], everywhere: Usage | None
) -> list[Step]:
    if not by_project:
        return []
    from cclint.engine.savings import plan_for, ranked

    return ranked(step for path, one in targets.items() if one for step in plan_for(one, by_project[path], everywhere))


def _opened(path: str, asked: Target) -> Target | None:
    """The project as seen from its root. None if it is gone, or if its settings for cclint are at fault."""
    if asked.workspace.named == (path,):
        return asked
    if not os.path.isabs(path) or not asked.workspace.files.is_folder(path):
        return None
    try:
        return open_targets([path], user=True, home=asked.workspace.home)[0]
    except CclintError:
        return None


def _hook_names(session: Session) -> Iterable[str]:
    """A hook is named by its command or its status message only while the configuration shows that it is one."""
    tables = [skill.hooks for skill in session.skills.values()] + [agent.hooks for agent in session.agents.values()]
    hooks = [*session.hooks, *(hook for table in tables for hook in table.hooks)]
    return filter(None, (hook.handler.string_at(key) for hook in hooks for key in ("command", "statusMessage")))


def _by_name(costs: Iterable[PluginCost]) -> list[PluginCost]:
    """Each plugin once, over all projects."""
    found: dict[str, PluginCost] = {}
    for cost in costs:
        if known := found.get(cost.name):
            cost = PluginCost(
                cost.name,
                max(cost.tokens, known.tokens),
                cost.work.plus(known.work),
                cost.context_dollars + known.context_dollars,
                cost.is_used or known.is_used,
                cost.is_priced or known.is_priced,
            )
        found[cost.name] = cost
    return sorted(found.values(), key=lambda cost: -(cost.dollars or 0))
