"""Skills and commands that load, and that the model or a person cannot reach."""

import math
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.frontmatter.keys import meant_key
from cclint.checks.path_patterns import ScopedBy, ignored_negation, never_matching
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule, project_rule
from cclint.claude.facts.frontmatter import KEYS
from cclint.claude.facts.skills import SESSION_COMMANDS
from cclint.claude.session import Session
from cclint.claude.skills.files import Skill, skills_at
from cclint.claude.skills.listing import DEFAULT_FRACTION
from cclint.claude.workspace import Scope
from cclint.edits import json as json_edits
from cclint.edits.yaml import remove_field, replace_string
from cclint.files import paths
from cclint.finding import Change, Create, Finding, Fix, Move, Related
from cclint.phrases import counted, listed, quoted
from cclint.source import Span
from cclint.syntax.near_frontmatter import early_end, near_frontmatter

_FRACTION = "skillListingBudgetFraction"


def _title(skill: Skill) -> Span:
    field = skill.fields.get("name") or skill.fields.get("description")
    return field.span if field else skill.source.head


def _renamed(skill: Skill, name: str, context: Context) -> Fix | None:
    old = skill.own_folder or skill.path
    new = paths.child(paths.parent(old), name if skill.own_folder else f"{name}.md")
    field = skill.fields.get("name")
    changes: list[Change] = [replace_string(field, name)] if field and field.string == skill.name else []
    return None if context.workspace.files.own_entry(new) else Fix(f"Rename it to `{name}`", [*changes, Move(old, new)])


@project_rule("skill-shadowed", ERROR, fix="unsafe")
def skill_shadowed(context: Context) -> Iterator[Finding]:
    project = context.project
    groups = [(session.cwd, skills_at(context.workspace, session.cwd)) for session in project.sessions]
    for folder, skills in groups + [(plugin.folder, plugin.skills) for plugin in project.plugins]:
        winners: dict[str, Skill] = {}
        offered: dict[str, Skill] = {}
        aliases: dict[str, Skill] = {}
        for skill in skills:
            winner = winners.setdefault(skill.name, skill)
            # The model chooses among those that it may run, whoever wins when the name is typed.
            is_models = skill.model_may_invoke and offered.setdefault(skill.name, skill) is skill
            namesake = aliases.setdefault(skill.alias, skill) if skill.alias else skill
            if skill.folder != folder:  # a parent folder's skill still works from there
                continue
            if winner.source is not skill.source:
                if not (is_models and winner.is_command and not skill.is_command):  # a pair: one for each
                    yield _shadowed(skill, winner, is_models, context)
            elif namesake.source is not skill.source:
                yield _same_alias(skill, namesake)


def _same_alias(skill: Skill, other: Skill) -> Finding:
    fix = Fix("Name it as its folder", [replace_string(skill.fields.fields["name"], skill.name.rpartition(":")[2])])
    message = f"`{other.name}` also has the name `{skill.alias}`, so `/{skill.alias}` runs only one of them."
    return Finding(WARNING, _title(skill), message, "Give it the name of its folder.", lambda: fix)


def _shadowed(skill: Skill, winner: Skill, model_runs_it: bool, context: Context) -> Finding:
    is_copy = skill.frontmatter.body.text.split() == winner.frontmatter.body.text.split()
    level = NOTE if is_copy else WARNING if skill.scope is Scope.USER is not winner.scope else ERROR
    fate = f"Typing `/{skill.name}` never runs this {skill.noun}" if model_runs_it else f"This {skill.noun} never runs"
    name = f"{skill.name.rpartition(':')[2]}-{skill.noun if skill.scope is winner.scope else skill.scope}"
    message = f"{fate}: `{context.workspace.shown(winner.path)}` has the same name, and wins."
    fix = None if is_copy else lambda: _renamed(skill, name, context)
    return Finding(level, _title(skill), message, "Rename or remove one.", fix, [Related(_title(winner), "the winner")])


@file_rule("skill-replaces-built-in", WARNING, subjects.skills)
def skill_replaces_built_in(skill: Skill, context: Context) -> Iterator[Finding]:
    if skill.name in SESSION_COMMANDS and skill.scope is not Scope.LOOSE:
        message = f"This {skill.noun} takes the place of Claude Code's own `/{skill.name}`."
        yield Finding(WARNING, _title(skill), message, "Give it another name.")


@file_rule("skill-not-invocable", ERROR, subjects.skills, fix="unsafe")
def skill_not_invocable(skill: Skill, context: Context) -> Iterator[Finding]:
    switch = skill.fields.fields.get("user-invocable")
    if switch and not skill.model_may_invoke and not skill.flag(switch.name, default=True):
        message = f"With `disable-model-invocation` set too, neither a person nor the model can run this {skill.noun}."
        fix = Fix("Let a person run it", [remove_field(switch)])
        yield Finding(ERROR, switch.key_span, message, "Remove one of the two.", lambda: fix)
    elif " " in skill.name and not skill.alias and skill.flag("user-invocable", default=True):
        name = "-".join(skill.name.rpartition(":")[2].split())
        message = f"{quoted('/' + skill.name)} cannot be typed: a slash command ends at the first space."
        level = WARNING if skill.model_may_invoke and not skill.is_command else ERROR
        yield Finding(level, _title(skill), message, f"Rename it to `{name}`.", lambda: _renamed(skill, name, context))


@file_rule("skill-paths-mismatch", ERROR, subjects.skills, fix="unsafe")
def skill_paths_mismatch(skill: Skill, context: Context) -> Iterator[Finding]:
    if skill.is_scoped:
        scoped = ScopedBy(skill.fields.fields["paths"], "skill", skill.scope, skill.folder)
        yield from list(never_matching(scoped, context)) or ignored_negation(scoped, context)


@file_rule("skill-description-missing", ERROR, subjects.skills)
def skill_description_missing(skill: Skill, context: Context) -> Iterator[Finding]:
    field, frontmatter = skill.fields.fields.get("description"), skill.frontmatter
    if skill.is_command or (field and field.value) or not skill.model_may_invoke or not skill.source.text.strip():
        return
    if skill.is_documentation:
        return
    has_slip = any(
        meant_key("skill", key)[0] in ("description", "when_to_use")
        for key in skill.fields.fields
        if key != "description"
    )
    is_lost = (
        frontmatter.fault or early_end(frontmatter)
        if frontmatter.block
        else near_frontmatter(skill.source, KEYS["skill"])
    )
    is_titled = frontmatter.body.text.lstrip().startswith("#")
    if not has_slip and not is_lost and (frontmatter.block or is_titled or skill.scope is Scope.PLUGIN):
        span, remedy = field.key_span if field else _title(skill), "Add a `description` that says when to use it."
        if skill.scope is Scope.PLUGIN and not skill.is_offered:
            yield Finding(ERROR, span, "The model is never told of a plugin's skill that has no description.", remedy)
        else:
            basis = quoted(skill.description or skill.name)
            yield Finding(
                WARNING, span, f"This skill has no description, so the model must choose it by {basis}.", remedy
            )


@project_rule("skill-listing-over-budget", ERROR, fix="unsafe")
def skill_listing_over_budget(context: Context) -> Iterator[Finding]:
    reported: set[Skill] = set()
    for session in context.project.sessions:
        dropped = [entry.skill for entry in session.listing.entries if not entry.described]
        if dropped and reported.isdisjoint(dropped):
            reported.update(dropped)
            yield _over_budget(session, dropped, context)


def _over_budget(session: Session, dropped: list[Skill], context: Context) -> Finding:
    listing = session.listing
    first = next((skill for skill in dropped if skill.scope is Scope.PROJECT), dropped[0])
    names = listed([f"`{skill.name}`" for skill in dropped], most=3)
    message = (
        f"The skill listing needs {listing.wanted:,} characters and has room for {listing.budget:,}, "
        f"so the model gets only the name of {counted(len(dropped), 'skill')}: {names}."
    )
    remedy = f"Shorten descriptions, set `disable-model-invocation` on what only people run, or raise `{_FRACTION}`."
    # Claude Code's own skills, which share the room, vary a little.
    level = ERROR if listing.wanted > listing.budget + 200 else WARNING
    return Finding(level, _title(first), message, remedy, lambda: _more_room(session, context))


def _more_room(session: Session, context: Context) -> Fix | None:
    """Only once no description can be shortened, since the room is paid for."""
    from cclint.fixes.descriptions import shorten

    listing, settings, limit = session.listing, session.settings, context.config.thresholds.description_characters
    long = (entry.skill for entry in listing.entries if len(entry.skill.listed_text) > limit)
    if settings.variable("SLASH_COMMAND_TOOL_CHAR_BUDGET") or any(shorten(skill, limit) for skill in long):
        return None
    now = settings.number(_FRACTION) or DEFAULT_FRACTION
    fraction = math.ceil(now * 1.05 * listing.wanted / listing.budget * 1000) / 1000
    shared = next((file for file in settings.files if file.scope is Scope.PROJECT), None)
    change: Change
    if (old := settings.value(_FRACTION)) and paths.is_within(old.source.path, session.cwd):
        change = json_edits.replace_value(old, fraction)
    elif shared is None:
        change = Create(paths.child(session.cwd, ".claude/settings.json"), f'{{\n  "{_FRACTION}": {fraction}\n}}\n')
    elif shared in settings.in_force:
        change = json_edits.append_member(shared.root, fraction, _FRACTION)
    else:
        return None
    return Fix(f"Set `{_FRACTION}` to {fraction}", [change]) if fraction <= 1 else None
