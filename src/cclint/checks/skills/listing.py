"""Skills and commands that load, and that the model or a person cannot reach."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.frontmatter.keys import meant_key
from cclint.checks.frontmatter.near_misses import early_end, near_frontmatter
from cclint.checks.path_patterns import ScopedBy, ignored_negation, never_matching
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, WARNING, Context, file_rule, project_rule
from cclint.checks.skills.examples import is_documentation
from cclint.claude.facts.frontmatter import KEYS
from cclint.claude.facts.skills import SESSION_COMMANDS
from cclint.claude.project import Project
from cclint.claude.session import Session
from cclint.claude.skills.files import Skill, skills_at
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Evidence, Finding, Impact, Related
from cclint.memo import remembered
from cclint.phrases import counted, listed, quoted
from cclint.source import Source, Span

_LONGEST_POINTER = 1_000  # characters; a longer command has instructions of its own
_RETIRED = r"(?i)\W*(?:status\W+)?(?:archived|deprecated|retired|obsolete)\b(?! \w)"  # `**Status: Archived**`


def _title(skill: Skill) -> Span:
    field = skill.fields.get("name") or skill.fields.get("description")
    return field.span if field else skill.source.head


@project_rule("skill-shadowed", ERROR)
def skill_shadowed(context: Context) -> Iterator[Finding]:
    project = context.project
    groups = [(session.cwd, skills_at(context.workspace, session.cwd)) for session in project.sessions]
    reported: set[frozenset[Source]] = set()  # a project that is a plugin too has each pair twice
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
                has_one_for_each = is_models and winner.is_command and not skill.is_command
                if not has_one_for_each and (pair := frozenset((skill.source, winner.source))) not in reported:
                    reported.add(pair)
                    yield _shadowed(skill, winner, is_models, context)
            elif namesake.source is not skill.source:
                yield _same_alias(skill, namesake)


def _same_alias(skill: Skill, other: Skill) -> Finding:
    message = f"`{other.name}` also has the name `{skill.alias}`, so `/{skill.alias}` runs only one of them."
    return Finding(PROVEN, _title(skill), message, "Set `name` to the name of its folder.", impact=REDUCED)


def _loss_by_shadow(skill: Skill, winner: Skill) -> Impact:
    lost, kept = skill.frontmatter.body.text, winner.frontmatter.body.text
    is_short_command = skill.is_command and len(lost) < _LONGEST_POINTER
    name = re.escape(skill.name)
    calls_winner = not winner.is_command and re.search(rf"(?<![\w-]){name}[`*\"']* skill\b", lost)
    if lost.split() == kept.split() or (is_short_command and (calls_winner or _link_to(winner) in lost)):
        return ADVICE  # a copy, or a command that only leads to the winner
    may_only_lead_there = is_short_command and f"`{skill.name}`" in lost
    is_reached = skill.alias or (skill.own_folder and _link_to(skill) in kept)
    runs_in_other_projects = skill.scope is Scope.USER and winner.scope is not Scope.USER
    return REDUCED if may_only_lead_there or is_reached or runs_in_other_projects else Impact.FULL


def _link_to(skill: Skill) -> str:
    """How any path to its file ends."""
    return "/".join(skill.path.split("/")[-2:])


def _shadowed(skill: Skill, winner: Skill, model_runs_it: bool, context: Context) -> Finding:
    impact = _loss_by_shadow(skill, winner)
    is_still_run = model_runs_it or impact is not Impact.FULL
    fate = f"Typing `/{skill.name}` never runs this {skill.noun}" if is_still_run else f"This {skill.noun} never runs"
    message = f"{fate}: `{context.workspace.shown(winner.path)}` has the same name, and wins."
    remedy = "Remove one of the two, or rename one and update what refers to it."
    return Finding(
        PROVEN, _title(skill), message, remedy, related=[Related(_title(winner), "the winner")], impact=impact
    )


@file_rule("skill-replaces-built-in", WARNING, subjects.skills)
def skill_replaces_built_in(skill: Skill, context: Context) -> Iterator[Finding]:
    if skill.name in SESSION_COMMANDS and skill.scope is not Scope.LOOSE:
        message = f"This {skill.noun} takes the place of Claude Code's own `/{skill.name}`."
        # These only show something, and a project often has its own on purpose.
        impact = ADVICE if skill.name in ("help", "status", "usage") else Impact.FULL
        yield Finding(PROVEN, _title(skill), message, "Give it another name.", impact=impact)


@file_rule("skill-not-invocable", WARNING, subjects.skills)
def skill_not_invocable(skill: Skill, context: Context) -> Iterator[Finding]:
    switch = skill.fields.fields.get("user-invocable")
    if switch and not skill.model_may_invoke and not skill.flag(switch.name, default=True):
        others = (source for source in context.project.sources if source is not skill.source)
        link = f"/{paths.name(skill.own_folder)}/" if skill.own_folder else paths.name(skill.path)
        if any(link in other.text or _link_to(skill) in other.text for other in others):
            return  # it is hidden on purpose, and read as a file
        message = f"With `disable-model-invocation` set too, neither a person nor the model can run this {skill.noun}."
        remedy = "Remove `user-invocable` to let people run it, or `disable-model-invocation` to let the model."
        yield Finding(PROVEN, switch.key_span, message, remedy)
    elif " " in skill.name and not skill.alias and skill.flag("user-invocable", default=True):
        name = "-".join(skill.name.rpartition(":")[2].split())
        message = f"{quoted('/' + skill.name)} cannot be typed: a slash command ends at the first space."
        remedy = f"Rename its {'folder' if skill.own_folder else 'file'} with no space, as in `{name}`."
        yield Finding(PROVEN, _title(skill), message, remedy)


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
    is_titled = frontmatter.body.text.lstrip().startswith("#")
    is_listed_by_a_sentence = not (frontmatter.block or is_titled or skill.scope is Scope.PLUGIN)
    if is_listed_by_a_sentence or is_documentation(skill) or _has_lost_description(skill):
        return
    if re.match(_RETIRED, frontmatter.body.text):
        return  # a description would put it back into use
    span, remedy = field.key_span if field else _title(skill), "Add a `description` that says when to use it."
    if skill.scope is Scope.PLUGIN and not skill.is_offered:
        message = "The model is never told of a plugin's skill that has no description."
        if skill.name in _called_by_name(context.project):
            yield Finding(PROVEN, span, f"{message} It loads only where it is named.", remedy, impact=ADVICE)
        else:
            yield Finding(PROVEN, span, message, remedy)
    else:
        basis = quoted(skill.description or skill.name)
        message = f"This skill has no description, so all that the model is told of it is {basis}."
        yield Finding(PROVEN, span, message, remedy, impact=REDUCED)


@remembered
def _called_by_name(project: Project) -> set[str]:
    """Each `plugin:skill` that another skill, a command or an agent mentions."""
    texts = [(one.name, one.source.text) for documents in (project.skills, project.agents) for one in documents]
    return {name for own, text in texts for name in re.findall(r"(?<![\w-])[\w-]++:[\w-]+", text) if name != own}


def _has_lost_description(skill: Skill) -> bool:
    """One under a misspelt key, or in frontmatter that is not read. Both have their own rules."""
    others = (key for key in skill.fields.fields if key != "description")
    if any(meant_key("skill", key).name in ("description", "when_to_use") for key in others):
        return True
    if skill.frontmatter.block is None:
        return near_frontmatter(skill.source, KEYS["skill"]) is not None
    return bool(skill.frontmatter.fault or early_end(skill.frontmatter))


@project_rule("skill-listing-over-budget", ERROR)
def skill_listing_over_budget(context: Context) -> Iterator[Finding]:
    reported: set[Skill] = set()
    for session in context.project.sessions:
        dropped = [entry.skill for entry in session.listing.entries if not entry.described]
        if dropped and reported.isdisjoint(dropped):
            reported.update(dropped)
            yield _over_budget(session, dropped)


def _over_budget(session: Session, dropped: list[Skill]) -> Finding:
    listing = session.listing
    first = next((skill for skill in dropped if skill.scope is Scope.PROJECT), dropped[0])
    names = listed([f"`{skill.name}`" for skill in dropped], most=3)
    message = (
        f"The skill listing needs {listing.wanted:,} characters and has room for {listing.budget:,}, "
        f"so the model gets only the name of {counted(len(dropped), 'skill')}: {names}."
    )
    remedy = (
        "Shorten the descriptions, set `disable-model-invocation: true` on the skills that only people run, "
        "or raise `skillListingBudgetFraction` in the settings, which costs tokens on every request."
    )
    if listing.bundled >= listing.budget:
        remedy = (
            "Claude Code's own skills fill all of the room, so shorter descriptions do not help. In the settings, "
            "raise `skillListingBudgetFraction`, which costs tokens on every request, or set `disableBundledSkills`."
        )
    # Claude Code's own skills, which share the room, vary a little.
    evidence = Evidence.proven_if(listing.wanted > listing.budget + 200)
    return Finding(evidence, _title(first), message, remedy, measure=listing.wanted)
