"""The `model` of a skill, command or agent."""

from collections.abc import Iterator

from cclint.checks.frontmatter.documents import Document, definitions
from cclint.checks.frontmatter.values import has_comment_in_value
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.facts import models
from cclint.edits.yaml import replace_string
from cclint.finding import Finding, Fix
from cclint.phrases import closest, quoted

_ALIASES = {*models.ALIASES, models.INHERIT} - {"default"}  # which only the settings understand


@file_rule("frontmatter-model-unknown", ERROR, definitions, fix="unsafe")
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
    fix = Fix(f"Write `{guess}`", [replace_string(field, guess)]) if guess else None
    message = (
        f"{quoted(field.span.text)} is no alias or Claude model id. It goes to the API as typed, which refuses it."
    )
    remedy = f"Write `{guess or models.INHERIT}`, or a full id such as `{models.DEFAULT_MODEL}`."
    yield Finding(ERROR if guess and "/" not in name else WARNING, field.span, message, remedy, lambda: fix)
