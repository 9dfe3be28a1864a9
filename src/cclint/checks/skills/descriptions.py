"""The length of what the skill listing carries."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, Context, file_rule
from cclint.claude.skills.files import Skill
from cclint.claude.skills.listing import entry_cap, hiding_override, kept_text
from cclint.cost.tokens import count_tokens
from cclint.finding import Finding, Fix
from cclint.phrases import quoted


@file_rule("description-too-long", ERROR, subjects.skills, fix="unsafe")
def description_too_long(skill: Skill, context: Context) -> Iterator[Finding]:
    field, text = skill.fields.get("description") or skill.fields.get("when_to_use"), skill.listed_text
    limit, release = context.config.thresholds.description_characters, context.workspace.release
    session = context.project.session_for(skill.folder)
    cap = entry_cap(session.settings, release)
    kept = kept_text(text, cap)
    if field is None or (len(text) <= limit and kept == text):
        return
    size = f"The description of `{skill.name}` has {len(text):,} characters"
    remedy = (
        f"Say what the {skill.noun} does and when to use it in at most {min(limit, cap or limit)} characters, "
        "and move the rest to its body."
    )

    def fix() -> Fix | None:
        from cclint.checks.skills.shortening import shorten

        # Where the listing is over its budget, every character that is left costs another skill its description.
        is_full = session.listing.wanted > session.listing.budget
        shortened = shorten(skill, min(limit, cap or limit), move_all=is_full)
        # A trigger that is longer than the threshold can still be saved from the cut.
        return shortened or (shorten(skill, cap, move_all=is_full) if cap and kept != text else None)

    if not skill.model_may_invoke or hiding_override(skill, session.settings):
        hider = "skillOverrides" if skill.model_may_invoke else "disable-model-invocation"
        message = f"{size}. `{hider}` keeps it from the model, so it only crowds the menu."
        yield Finding(PROVEN, field.span, message, remedy, measure=len(text), impact=ADVICE)
        return
    tokens = count_tokens(kept)
    saving = tokens - tokens * min(limit, len(kept)) // len(kept or " ")
    if kept != text:
        message = f"{size}, and Claude Code {release} cuts it at {cap:,}. Lost: {quoted(text[len(kept) :], 200)}"
        yield Finding(PROVEN, field.span, message, remedy, fix, tokens=saving, measure=len(text))
    else:
        message = f"{size}: about {tokens:,} tokens on every request."
        yield Finding(PROVEN, field.span, message, remedy, fix, tokens=saving, measure=len(text), impact=REDUCED)
