"""The list of skills and commands that every request carries."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.facts import models, releases
from cclint.claude.facts.skills import ALWAYS_BUNDLED, LISTED_BUNDLED_SKILLS
from cclint.claude.settings.files import Settings
from cclint.claude.settings.model import context_window, starting_model
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.source import utf16_length
from cclint.syntax.data import Node

DEFAULT_FRACTION = 0.01  # of the context window


class ListingEntry(NamedTuple):
    skill: Skill
    line: str
    described: bool  # False where the budget left only its name


class Listing(NamedTuple):
    entries: list[ListingEntry]
    budget: int  # characters
    wanted: int  # characters, with every description and the bundled skills
    bundled: int  # characters that those take


def entry_cap(settings: Settings, release: releases.Release) -> int | None:
    """The length, in UTF-16 units, past which a description is cut."""
    chosen = settings.number("skillListingMaxDescChars")
    return int(chosen) if chosen and 0 < chosen < 2**31 else releases.LISTING_ENTRY_CAP.at(release)


def kept_text(text: str, cap: int | None) -> str:
    """The part of a description that is sent."""
    if cap is None or utf16_length(text) <= cap:
        return text
    return text.encode("utf-16-le", "surrogatepass")[: 2 * (cap - 1)].decode("utf-16-le", "ignore")


def listing_line(skill: Skill, cap: int | None, release: releases.Release) -> str:
    kept = kept_text(skill.listed_text, cap)
    text = kept if kept == skill.listed_text else kept + "…"
    name = f"{skill.name} ({skill.alias})" if skill.alias and releases.LISTING_SHOWS_NAME.at(release) else skill.name
    return f"- {name}: " + " ".join(filter(None, text.split("\n"))).replace("<", "&lt;").replace(">", "&gt;")


def build_listing(skills: list[Skill], settings: Settings, release: releases.Release) -> Listing:
    """Of `skills` with one name, the first that the model may use is listed."""
    cap, budget, bundled = entry_cap(settings, release), _budget(settings), _bundled_characters(settings)
    winners: dict[str, Skill] = {}
    for skill in skills:
        if skill.is_offered and not hiding_override(skill, settings):
            winners.setdefault(skill.name, skill)
    shown = list(winners.values())
    lines = [f"- {s.name}" if _override(s, settings) == "name-only" else listing_line(s, cap, release) for s in shown]
    room = budget - bundled - sum(len(skill.name) + 3 for skill in shown)
    entries = []
    for skill, line in zip(shown, lines, strict=True):
        extra = utf16_length(line) - len(skill.name) - 2
        fits = extra <= max(room, 0)
        room -= extra if fits else 0
        entries.append(ListingEntry(skill, line if fits else f"- {skill.name}", fits))
    return Listing(entries, budget, bundled + sum(utf16_length(line) + 1 for line in lines), bundled)


def hiding_override(skill: Skill, settings: Settings) -> Node | None:
    """The entry of `skillOverrides` that keeps the skill from the model."""
    is_hidden = _override(skill, settings) in ("off", "user-invocable-only")
    return settings.value("skillOverrides", skill.name) if is_hidden else None


def _override(skill: Skill, settings: Settings) -> str | None:
    return None if skill.scope is Scope.PLUGIN else settings.string("skillOverrides", skill.name)


def _bundled_characters(settings: Settings) -> int:
    switch = settings.value("disableBundledSkills")
    are_off = (switch and switch.value is True) or settings.is_on("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS")
    names = ALWAYS_BUNDLED if are_off else LISTED_BUNDLED_SKILLS
    described = (name for name in names if settings.string("skillOverrides", name) in (None, "on"))
    return sum(LISTED_BUNDLED_SKILLS[name] for name in described)


def _budget(settings: Settings) -> int:
    chosen = settings.variable("SLASH_COMMAND_TOOL_CHAR_BUDGET") or ""
    if re.fullmatch(r"[1-9][0-9]{0,9}", chosen):
        return int(chosen)
    model = starting_model(settings)
    if not models.family(model):  # a model of another maker counts as the default one
        model = models.DEFAULT_MODEL
    fraction = min(settings.number("skillListingBudgetFraction") or DEFAULT_FRACTION, 1)
    return round(context_window(settings, model) * models.characters_per_token(model) * fraction)
