"""Names of skills and agents, in each other's frontmatter and in the settings."""

from collections.abc import Collection, Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.facts.skills import BUNDLED_SKILLS
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.project import Project
from cclint.claude.settings.files import Settings, SettingsFile
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill
from cclint.claude.skills.listing import hiding_override
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope
from cclint.edits.yaml import double_quoted, field_lines, remove_field
from cclint.finding import Edit, Finding, Fix, Related
from cclint.memo import remembered
from cclint.phrases import closest, quoted
from cclint.source import Span


@file_rule("skill-agent-without-fork", ERROR, subjects.skills, fix="unsafe")
def skill_agent_without_fork(skill: Skill, context: Context) -> Iterator[Finding]:
    field, mode = skill.fields.fields.get("agent"), skill.fields.fields.get("context")
    if field and field.string and (mode is None or mode.string == "inline"):
        line = field_lines(field)
        added = Edit(mode.span, "fork") if mode else Edit(line._replace(end=line.start), "context: fork\n")
        message = f"`agent` does nothing without `context: fork`: the {skill.noun} runs in the main conversation."
        fix = Fix("Add `context: fork`", [added])
        # Other tools' prompts have this key too, for agents of their own.
        level = WARNING if field.string in ("agent", "ask", "edit", "build") else ERROR
        yield Finding(level, field.key_span, message, "Add `context: fork`, or remove `agent`.", lambda: fix)


@file_rule("skill-agent-missing", ERROR, subjects.skills, fix="unsafe")
def skill_agent_missing(skill: Skill, context: Context) -> Iterator[Finding]:
    field = skill.fields.fields.get("agent")
    if not field or not field.string or skill.fields.string_at("context") != "fork" or skill.scope is Scope.LOOSE:
        return
    # One that is skipped has its own finding.
    known = {*BUILT_IN_AGENTS, *(agent.name for agent in context.project.agents)}
    if field.string not in known and " #" not in field.string:
        yield from _missing(field.string, field.span, known, "agent", "the fork runs without it", context)


@file_rule("agent-skill-not-loaded", ERROR, subjects.agents, fix="unsafe")
def agent_skill_not_loaded(agent: Agent, context: Context) -> Iterator[Finding]:
    for entry in entries(agent.fields.fields.get("skills")):
        known = _skills_by_name(context.project)
        if entry.text.startswith("#"):
            break
        if skill := known.get(entry.text):
            yield from _held_back(skill, entry.span, context.project.session_for(agent.folder).settings)
        elif entry.text not in BUNDLED_SKILLS:
            yield from _missing(entry.text, entry.span, known, "skill", "the agent starts without it", context)


@remembered
def _skills_by_name(project: Project) -> dict[str, Skill]:
    """A plugin's skill is also found without its prefix."""
    skills = [skill for skill in reversed(project.skills) if skill.scope is not Scope.LOOSE]
    by_other_name = {name: skill for skill in skills for name in (skill.alias, skill.name.rpartition(":")[2]) if name}
    return by_other_name | {skill.name: skill for skill in skills}


def _held_back(skill: Skill, span: Span, settings: Settings) -> Iterator[Finding]:
    if skill.is_scoped or not skill.model_may_invoke:
        field = skill.fields.fields["paths" if skill.model_may_invoke else "disable-model-invocation"]
        message = f"`{skill.name}` has `{field.name}`, so the agent starts without it."
        fix = Fix(f"Remove `{field.name}` from the {skill.noun}", [remove_field(field)])
        remedy = f"Remove `{field.name}` there, or copy the text into the agent."
        level = WARNING if skill.model_may_invoke else ERROR  # a matching file may have been read by then
        yield Finding(level, span, message, remedy, lambda: fix, [Related(field.key_span, "set here")])
    elif override := hiding_override(skill, settings):
        message = f"`skillOverrides` hides `{skill.name}` from the model, so the agent starts without it."
        yield Finding(ERROR, span, message, 'Set it to "name-only".', related=[Related(override.span, "set here")])


@file_rule("skill-override-ignored", ERROR, subjects.settings_files, fix="unsafe")
def skill_override_ignored(file: SettingsFile, context: Context) -> Iterator[Finding]:
    """A name that resembles nothing here may be someone's personal skill."""
    for name, field in file.root.fields_at("skillOverrides").items():
        known = _skills_by_name(context.project)
        if name in BUNDLED_SKILLS:
            continue
        sure = closest(name.lstrip("/"), known, cutoff=1)
        guess = sure or closest(name, known)
        skill = known.get(name if name in known else guess or "")
        if skill and skill.scope is Scope.PLUGIN and skill.name == name:
            message = "`skillOverrides` has no effect on a plugin's skill."
            yield Finding(ERROR, field.key_span, message, "Turn the plugin off in `enabledPlugins`.")
        elif guess and skill and skill.scope is not Scope.PLUGIN and skill.name != name:
            message = f"{quoted(name)} is not the folder or file name of a skill here, so this has no effect."
            is_free = skill.name not in file.root.fields_at("skillOverrides")
            rename = partial(Fix, f"Write `{skill.name}`", [Edit(field.key_span, double_quoted(skill.name))])
            remedy = f"Write `{skill.name}`."
            yield Finding(ERROR if sure else WARNING, field.key_span, message, remedy, rename if is_free else None)


def _missing(
    name: str, span: Span, known: Collection[str], noun: str, effect: str, context: Context
) -> Iterator[Finding]:
    """Someone's home folder or plugins may have it, so only a slip of a name that is here is an error."""
    plugin, prefixed, _ = name.partition(":")
    if prefixed and not any(other.startswith(f"{plugin}:") for other in known):
        return
    parts = name.removesuffix(".md").removesuffix("/SKILL").lstrip("@").rpartition("/")[2]
    sure = closest(parts, known, cutoff=1) or next(
        (other for other in sorted(known) if other.endswith(f":{name}")), None
    )
    guess = sure or closest(parts, known)
    fix = Fix(f"Write `{guess}`", [Edit(span, guess)]) if guess else None
    level = ERROR if sure or (guess and context.workspace.includes_user) else WARNING
    remedy = f"Write `{guess}`." if guess else f"Add the {noun}, or remove its name."
    yield Finding(level, span, f"There is no {noun} {quoted(name)} here, so {effect}.", remedy, lambda: fix)
