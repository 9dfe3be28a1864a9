"""The length of what the skill listing carries."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, Context, file_rule
from cclint.claude.project import Project
from cclint.claude.session import Session
from cclint.claude.skills.files import Skill
from cclint.claude.skills.listing import entry_cap, hiding_override, kept_text
from cclint.claude.workspace import Scope
from cclint.cost.tokens import count_tokens
from cclint.finding import Finding, Fix
from cclint.memo import remembered
from cclint.phrases import quoted
from cclint.source import Source
from cclint.syntax.secrets import masked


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

    if reason := _why_not_listed(skill, context):
        yield Finding(PROVEN, field.span, f"{size}. {reason}", remedy, measure=len(text), impact=ADVICE)
        return
    tokens = count_tokens(kept)
    is_sent = _described(session).get(skill.source)  # None where it is not in the listing at all
    # At most: in a full listing, other descriptions take the room. `engine.savings` measures what is really saved.
    saving = tokens - tokens * min(limit, len(kept)) // len(kept or " ") if is_sent else 0
    if kept != text:
        message = (
            f"{size}, and Claude Code {release} cuts it at {cap:,}. Lost: {quoted(masked(text)[len(kept) :], 200)}"
        )
        yield Finding(PROVEN, field.span, message, remedy, fix, tokens=saving, measure=len(text))
    else:
        when = "that the full listing has no room for" if is_sent is False else "on every request"
        where = ", wherever it is installed" if is_sent is None and skill.scope in (Scope.LOOSE, Scope.PLUGIN) else ""
        where += " once a file that fits its `paths` has been read" if skill.is_scoped else ""
        message = f"{size}: about {tokens:,} tokens {when}{where}."
        yield Finding(PROVEN, field.span, message, remedy, fix, tokens=saving, measure=len(text), impact=REDUCED)


def _why_not_listed(skill: Skill, context: Context) -> str | None:
    project = context.project
    session = project.session_for(skill.folder)
    if not skill.model_may_invoke or hiding_override(skill, session.settings):
        hider = "skillOverrides" if skill.model_may_invoke else "disable-model-invocation"
        return f"`{hider}` keeps it from the model, so it only crowds the menu."
    if skill.scope is Scope.LOOSE:
        # A repository that is not a collection of skills keeps those that it uses in `.claude`.
        is_unused = bool(session.skills) and 2 * len(session.skills) > _loose_count(project)
        return "Claude Code does not load it from here, so it costs nothing yet." if is_unused else None
    rivals = _plugin_skills(project).get(skill.folder, {}) if skill.scope is Scope.PLUGIN else session.skills
    winner = rivals.get(skill.name, skill)
    return None if winner.source is skill.source else f"Another {winner.noun} has its name, so it costs nothing yet."


@remembered
def _described(session: Session) -> dict[Source, bool]:
    """For each skill in the listing, whether there is room for its description."""
    return {entry.skill.source: entry.described for entry in session.listing.entries}


@remembered
def _loose_count(project: Project) -> int:
    return sum(skill.scope is Scope.LOOSE for skill in project.skills)


@remembered
def _plugin_skills(project: Project) -> dict[str, dict[str, Skill]]:
    """By the plugin's folder, the winner of each name."""
    return {plugin.folder: {skill.name: skill for skill in reversed(plugin.skills)} for plugin in project.plugins}
