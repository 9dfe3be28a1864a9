"""The permission mode that an interactive session starts in, and what auto mode makes of the permission rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.claude.facts import models
from cclint.claude.facts.releases import MODES_NOT_IN_PROJECTS, STARTS_IN_AUTO_MODE, Release
from cclint.claude.facts.tools import TOOLS
from cclint.claude.permissions.rules import parse_rule
from cclint.claude.settings.files import Settings
from cclint.claude.workspace import Scope
from cclint.syntax.data import Node

AUTO = "auto"

_MODELS_WITH_AUTO_MODE = {"haiku": (5, 5), "sonnet": (4, 6), "opus": (4, 6)}
# Each runs whatever code it is handed.
_RUNNER = (
    r"(?:\S*/)?(?:python[\d.]*|py|node|deno|tsx|ruby|perl|php|lua|npx|bunx|bun|(?:ba|da|z|fi)?sh|pwsh|ssh|eval|exec|env"
    r"|xargs|sudo|(?:npm|yarn|pnpm|bun) run|p?npm exec|pnpm dlx)"
)


def starting_mode(settings: Settings, model: str, release: Release) -> str:
    """At a terminal and with no flag. `claude -p` starts in `default` unless the settings choose a mode."""
    mode = chosen_mode(settings, release) or (AUTO if STARTS_IN_AUTO_MODE.at(release) else "default")
    switches = (*settings.values("disableAutoMode"), *settings.values("permissions", "disableAutoMode"))
    is_off = any(switch.string == "disable" for switch in switches) or models.is_older(model, _MODELS_WITH_AUTO_MODE)
    return "default" if mode == AUTO and is_off else mode


def chosen_mode(settings: Settings, release: Release) -> str | None:
    """The `defaultMode` that counts. One that a project may not set is passed over."""
    for file in reversed(settings.in_force):
        mode = file.root.string_at("permissions", "defaultMode")
        barred = MODES_NOT_IN_PROJECTS.at(release) if file.scope in (Scope.PROJECT, Scope.LOCAL) else ()
        if mode and mode not in barred:
            return "default" if mode == "manual" else mode
    return None


def opens_a_runner(pattern: str) -> bool:
    """Whether the pattern of a Bash rule leaves it open what an interpreter or a script runner is to run.

    Auto mode sets such an allow rule in settings aside. One that names a script, as in `python3 build.py *`, stays.
    """
    return re.fullmatch(rf"(?i){_RUNNER}(?::\*| ?\*.*| -.*\*)?", pattern.strip()) is not None


class QuotedRule(NamedTuple):
    section: Literal["deny", "hard_deny", "soft_deny"]
    node: Node


def quoted_rules(settings: Settings) -> Iterator[QuotedRule]:
    """What auto mode tells the model with every request. A rule that takes a whole tool away is left out."""
    for node in settings.items("permissions", "deny"):
        rule = parse_rule(node.string or "")
        if rule and (rule.content or rule.tool not in TOOLS):
            yield QuotedRule("deny", node)
    for file in settings.in_force:
        if file.scope in (Scope.USER, Scope.MANAGED):
            for section in ("hard_deny", "soft_deny"):
                texts = file.root.items_at("autoMode", section)
                yield from (QuotedRule(section, node) for node in texts if node.string not in (None, "$defaults"))
