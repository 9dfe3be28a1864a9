"""Finds the rules, and picks those that the settings ask for."""

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from cclint import checks
from cclint.checks.rule import WARNING, Rule
from cclint.config import Config
from cclint.errors import CclintError
from cclint.phrases import did_you_mean

SECURITY = "security"  # selects every rule with a security severity

# It is about the other rules' findings, so `engine.suppressions` reports it once they have run.
UNUSED_SUPPRESSION = Rule("unused-suppression", WARNING, "safe", None, lambda context, only: (), per_file=False)


@cache
def all_rules() -> dict[str, Rule]:
    rules = {UNUSED_SUPPRESSION.id: UNUSED_SUPPRESSION}
    for folder, _, names in os.walk(checks.__path__[0]):
        package = checks.__name__ + folder.removeprefix(checks.__path__[0]).replace(os.sep, ".")
        for name in names:
            if name.endswith(".py") and not name.startswith("_"):
                members = vars(import_module(f"{package}.{name.removesuffix('.py')}")).values()
                rules.update({member.id: member for member in members if isinstance(member, Rule)})
    return dict(sorted(rules.items()))


def find_rule(id: str) -> Rule:
    if id not in all_rules():
        raise CclintError(f"unknown rule `{id}`.{did_you_mean(id, all_rules()) or ' `cclint rules` lists them.'}")
    return all_rules()[id]


def expand(selectors: Iterable[str]) -> set[str]:
    """The rule ids that these name. A selector is an id, a prefix such as `hook-*`, or `security`."""
    ids: set[str] = set()
    for selector in selectors:
        if selector == SECURITY:
            ids.update(rule.id for rule in all_rules().values() if rule.security)
        else:
            family = [id for id in all_rules() if selector.endswith("*") and id.startswith(selector[:-1])]
            ids.update(family or [find_rule(selector).id])
    return ids


def selected_rules(config: Config) -> list[Rule]:
    for id in config.levels:
        find_rule(id)
    wanted = (expand(config.select) if config.select else all_rules().keys()) - expand(config.ignore)
    return [rule for rule in all_rules().values() if rule.id in wanted]
