"""Finds the rules, and picks those that the settings ask for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from threading import Thread

from cclint import checks
from cclint.checks.rule import WARNING, Context, Modules, Rule
from cclint.config import Config
from cclint.errors import CclintError
from cclint.phrases import did_you_mean

SECURITY = "security"  # selects every rule with a security severity

# It is about the other rules' findings, so `engine.suppressions` reports it once they have run.
UNUSED_SUPPRESSION = Rule("unused-suppression", WARNING, None, None, lambda context, only: (), per_file=False)

# `engine.scout` starts from the last rule, so the subjects that are slow and seldom find anything come last.
_SLOW_SUBJECTS = ("security",)

_loaded = {UNUSED_SUPPRESSION.id: UNUSED_SUPPRESSION}


@cache
def all_rules() -> dict[str, Rule]:
    """In no order."""
    for modules in rule_modules():
        rules_in(modules)
    return _loaded


def rules_for(context: Context) -> list[Rule]:
    """At least those that can find something in that project."""
    listing = Thread(target=_list_files, args=[context])  # git does that while the first rules load
    listing.start()
    rules = [rule for modules in rule_modules() if modules.needs is None for rule in rules_in(modules)]
    listing.join()
    needed = (modules for modules in rule_modules() if modules.needs and modules.needs(context))
    return [UNUSED_SUPPRESSION, *rules, *(rule for modules in needed for rule in rules_in(modules))]


@cache
def rule_modules() -> list[Modules]:
    """What the packages in `checks` list, with each module's full name."""
    subjects = [entry.name for entry in os.scandir(checks.__path__[0]) if os.path.exists(f"{entry.path}/__init__.py")]
    subjects.sort(key=lambda subject: (subject in _SLOW_SUBJECTS, subject))
    packages = [import_module(f"{checks.__name__}.{subject}") for subject in subjects]
    return [
        Modules([f"{package.__name__}.{name}" for name in modules.names], modules.needs)
        for package in packages
        for modules in package.RULES
    ]


def rules_in(modules: Modules) -> list[Rule]:
    members = (member for name in modules.names for member in vars(import_module(name)).values())
    rules = {member.id: member for member in members if isinstance(member, Rule)}
    _loaded.update(rules)
    return list(rules.values())


def find_rule(id: str) -> Rule:
    if id not in _loaded and id not in all_rules():
        if any(known.startswith(f"{id}-") for known in all_rules()):
            raise CclintError(f"unknown rule `{id}`. Did you mean `{id}-*`?")
        raise CclintError(f"unknown rule `{id}`.{did_you_mean(id, all_rules()) or ' `cclint rules` lists them.'}")
    return _loaded[id]


def expand(selectors: Iterable[str]) -> set[str]:
    """The rule ids that these name. A selector is an id, a prefix such as `hook-*`, or `security`."""
    ids: set[str] = set()
    for selector in selectors:
        if selector == SECURITY:
            ids.update(rule.id for rule in all_rules().values() if rule.security)
        else:
            family = [id for id in all_rules() if id.startswith(selector[:-1])] if selector.endswith("*") else []
            ids.update(family or [find_rule(selector).id])
    return ids


def selected_among(rules: Iterable[Rule], config: Config) -> list[Rule]:
    for id in config.levels:
        find_rule(id)
    wanted, ignored = expand(config.select), expand(config.ignore)
    return [rule for rule in rules if (rule.id in wanted or not wanted) and rule.id not in ignored]


def _list_files(context: Context) -> None:
    with suppress(BaseException):  # it is raised again for the first rule that asks
        _ = context.workspace.layout
