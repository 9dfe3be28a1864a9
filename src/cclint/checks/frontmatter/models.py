"""The `model` of a skill, command or agent."""

import re
from collections.abc import Iterator

from cclint.checks.frontmatter.documents import Document, loaded_definitions
from cclint.checks.frontmatter.values import has_comment_in_value
from cclint.checks.rule import ERROR, Context, file_rule
from cclint.claude.facts import models
from cclint.finding import Evidence, Finding
from cclint.phrases import closest, quoted

_ALIASES = {*models.ALIASES, models.INHERIT} - {"default"}  # which only the settings understand


@file_rule("frontmatter-model-unknown", ERROR, loaded_definitions)
def frontmatter_model_unknown(document: Document, context: Context) -> Iterator[Finding]:
    field = document.frontmatter.root.fields.get("model")
    name = (field.string or "").strip().lower().removesuffix("[1m]") if field else ""
    if not field or not name or name in _ALIASES or models.has_form_of_id(name):
        return
    settings = context.project.session_for(document.source.path).settings
    if settings.variable("ANTHROPIC_BASE_URL") or has_comment_in_value(document, field):  # a gateway has its own names
        return
    family = next((family for family in models.FAMILIES if family in name), None)
    guess = models.INHERIT if name == "default" else family or closest(name, _ALIASES)
    message = (
        f"{quoted(field.span.text)} is neither an alias nor the id of a Claude model. "
        "Claude Code sends it to the API as it is written, and the API refuses it."
    )
    remedy = f"Write `{guess or models.INHERIT}`, or a full id such as `{models.DEFAULT_MODEL}`."
    # Any other name, such as `vendor/model` or `claude-opus-4.6-thinking`, may be one that someone's own gateway knows.
    is_variant = "/" in name or re.fullmatch(r"claude-[a-z]+-[\d.]+-(?!latest)[a-z-]+", name)
    yield Finding(Evidence.proven_if(guess and not is_variant), field.span, message, remedy)
