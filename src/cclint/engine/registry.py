"""Finds the rules, and picks those that the settings ask for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from threading import Thread

from cclint import checks
from cclint.checks.needs import NEEDS
from cclint.checks.rule import WARNING, Context, Rule
from cclint.config import Config
from cclint.errors import CclintError
from cclint.phrases import did_you_mean

SECURITY = "security"  # selects every rule with a security severity

# It is about the other rules' findings, so `engine.suppressions` reports it once they have run.
UNUSED_SUPPRESSION = Rule("unused-suppression", WARNING, "safe", None, lambda context, only: (), per_file=False)

_loaded = {UNUSED_SUPPRESSION.id: UNUSED_SUPPRESSION}


@cache
def all_rules() -> dict[str, Rule]:
    """In no order."""
    for module in _modules():
        rules_in(module)
    return _loaded


def rules_for(context: Context) -> list[Rule]:
    """At least those that can find something in that project."""
    listing = Thread(target=_list_files, args=[context])  # git does that while the first rules load
    listing.start()
    for module in _modules():
        if module not in NEEDS:
            rules_in(module)
    listing.join()
    for module, is_needed in NEEDS.items():
        if is_needed(context):
            rules_in(module)
    return list(_loaded.values())


@cache
def rules_in(module: str) -> list[Rule]:
    members = vars(import_module(f"{checks.__name__}.{module}")).values()
    rules = [member for member in members if isinstance(member, Rule)]
    _loaded.update({rule.id: rule for rule in rules})
    return rules


def find_rule(id: str) -> Rule:
    if id not in _loaded and id not in all_rules():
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


@cache
def _modules() -> list[str]:
    top = checks.__path__[0]
    files = (os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names if name != "__init__.py")
    return sorted(path[len(top) + 1 : -3].replace(os.sep, ".") for path in files if path.endswith(".py"))
