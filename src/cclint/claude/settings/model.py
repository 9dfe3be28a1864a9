"""The model that a session starts with."""

from cclint.claude.facts import models
from cclint.claude.settings.files import Settings


def starting_model(settings: Settings) -> str:
    """An alias or a full name, with the variables that pin an alias applied."""
    chosen = (
        settings.variable("ANTHROPIC_MODEL") or settings.string("model") or settings.variable("ANTHROPIC_DEFAULT_MODEL")
    )
    alias, bracket, suffix = (chosen or "opus[1m]").lower().partition("[")
    pinned = alias in models.ALIASES and settings.variable(f"ANTHROPIC_DEFAULT_{models.family(alias)}_MODEL".upper())
    if pinned:
        return pinned.removesuffix(bracket + suffix) + bracket + suffix
    return chosen or models.DEFAULT_MODEL


def context_window(settings: Settings, model: str) -> int:
    """In tokens."""
    return models.SHORT_WINDOW if settings.is_on("CLAUDE_CODE_DISABLE_1M_CONTEXT") else models.context_window(model)
