"""Names of skills and agents, in each other's frontmatter and in the settings."""

from collections.abc import Collection, Iterator

from cclint.checks import subjects
from cclint.checks.frontmatter.documents import loaded_agents
from cclint.checks.rule import ERROR, PROVEN, Context, file_rule
from cclint.claude.facts.skills import BUNDLED_SKILLS
from cclint.claude.facts.tools import BUILT_IN_AGENTS
from cclint.claude.project import Project
from cclint.claude.settings.files import Settings, SettingsFile
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill
from cclint.claude.skills.listing import hiding_override
from cclint.claude.skills.name_lists import entries
from cclint.claude.workspace import Scope
from cclint.finding import Edit, Evidence, Finding, Fix, Related
from cclint.memo import remembered
from cclint.phrases import closest, quoted
from cclint.source import Span


@file_rule("skill-agent-without-fork", ERROR, subjects.skills)
def skill_agent_without_fork(skill: Skill, context: Context) -> Iterator[Finding]:
    field, mode = skill.fields.fields.get("agent"), skill.fields.fields.get("context")
    if field and field.string and (mode is None or mode.string == "inline"):
        message = f"`agent` does nothing without `context: fork`: the {skill.noun} runs in the main conversation."
        remedy = "To run it in one agent, apart from the conversation, add `context: fork`. Otherwise remove `agent`."
        # Other tools' prompts have this key too, for agents of their own.
        known = {*BUILT_IN_AGENTS, *(agent.name.rpartition(":")[2] for agent in context.project.agents)}
        evidence = Evidence.proven_if(field.string.rpartition(":")[2] in known)
        yield Finding(evidence, field.key_span, message, remedy)


@file_rule("skill-agent-missing", ERROR, subjects.skills, fix="unsafe")
def skill_agent_missing(skill: Skill, context: Context) -> Iterator[Finding]:
    field = skill.fields.fields.get("agent")
    if not field or not field.string or skill.fields.string_at("context") != "fork" or skill.scope is Scope.LOOSE:
        return
    if _may_be_elsewhere(skill, "agents", context):
        return
    # One that is skipped has its own finding.
    known = {*BUILT_IN_AGENTS, *(agent.name for agent in context.project.agents)}
    if field.string not in known and " #" not in field.string:
        yield from _missing(skill, field.string, field.span, known, context)


@file_rule("agent-skill-not-loaded", ERROR, loaded_agents, fix="unsafe")
def agent_skill_not_loaded(agent: Agent, context: Context) -> Iterator[Finding]:
    for entry in entries(agent.fields.get("skills")):
        known = _skills_by_name(context.project)
        if entry.text.startswith("#"):
            break
        if skill := known.get(entry.text):
            yield from _held_back(skill, entry.span, context.project.session_for(agent.folder).settings)
        elif entry.text not in BUNDLED_SKILLS and not _may_be_elsewhere(agent, "skills", context):
            yield from _missing(agent, entry.text, entry.span, known, context)


def _may_be_elsewhere(user: Skill | Agent, kind: str, context: Context) -> bool:
    config = user.folder if user.scope is Scope.PLUGIN else f"{user.folder}/.claude"
    return context.workspace.is_partly_absent(f"{config}/{kind}")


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
        remedy = f"Tell the agent in its prompt to read that {skill.noun}'s file, or copy the text into the prompt."
        evidence = Evidence.proven_if(not skill.model_may_invoke)  # a file that matches `paths` may have been read
        yield Finding(evidence, span, message, remedy, related=[Related(field.key_span, "set here")])
    elif override := hiding_override(skill, settings):
        message = f"`skillOverrides` hides `{skill.name}` from the model, so the agent starts without it."
        remedy = 'Remove it from `skills`, or set the override to "name-only" if the model may use the skill.'
        yield Finding(PROVEN, span, message, remedy, related=[Related(override.span, "set here")])


@file_rule("skill-override-ignored", ERROR, subjects.settings_files)
def skill_override_ignored(file: SettingsFile, context: Context) -> Iterator[Finding]:
    """A name that resembles nothing here may be someone's personal skill."""
    for name, field in file.root.fields_at("skillOverrides").items():
        known = _skills_by_name(context.project)
        if name in BUNDLED_SKILLS:
            continue
        same_letters = closest(name.lstrip("/"), known, cutoff=1)
        guess = same_letters or closest(name, known)
        skill = known.get(name if name in known else guess or "")
        if skill and skill.scope is Scope.PLUGIN and skill.name == name:
            message = "`skillOverrides` has no effect on a plugin's skill."
            remedy = "Remove the entry. Only the whole plugin can be turned off, in `enabledPlugins`."
            yield Finding(PROVEN, field.key_span, message, remedy)
        elif guess and skill and skill.scope is not Scope.PLUGIN and skill.name != name:
            message = f"{quoted(name)} is not the folder or file name of a skill here, so this has no effect."
            remedy = f"Write `{skill.name}`." if same_letters else f"Did you mean `{skill.name}`?"
            yield Finding(Evidence.proven_if(same_letters), field.key_span, message, remedy)


def _missing(
    holder: Skill | Agent, name: str, span: Span, known: Collection[str], context: Context
) -> Iterator[Finding]:
    """Someone's home folder or plugins may have it, so only a misspelling of a name that is here is proof."""
    plugin, prefixed, _ = name.partition(":")
    if prefixed and not any(other.startswith(f"{plugin}:") for other in known):
        return
    bare = name.removesuffix(".md").removesuffix("/SKILL").lstrip("@").rpartition("/")[2]
    with_prefix = (other for other in sorted(known) if other.endswith(f":{name}"))
    same_name = closest(bare, known, cutoff=1) or next(with_prefix, None)
    guess = same_name or closest(bare, known)
    noun, effect = (
        ("agent", "the general-purpose agent runs instead")
        if isinstance(holder, Skill)
        else ("skill", "the agent runs without it")
    )
    message = f"Claude Code loads no {noun} {quoted(name)} here, so {effect}."
    place = f"directly in `.claude/{noun}s`"
    if holder.scope is Scope.PLUGIN:
        place = "in the plugin's " + ("`agents` folder" if noun == "agent" else "`skills/NAME/SKILL.md`")
    remedy = f"Did you mean `{guess}`?" if guess else f"Put the {noun} {place}, or remove its name."
    evidence = Evidence.proven_if(same_name or (guess and context.workspace.includes_user))
    yield Finding(evidence, span, message, remedy, lambda: _respelt(holder, name, span, known))


def _respelt(holder: Skill | Agent, name: str, span: Span, known: Collection[str]) -> Fix | None:
    """The one name that differs in letter case alone, or by the prefix of the holder's own plugin."""
    own_prefix = holder.name.partition(":")[0] + ":" if holder.scope is Scope.PLUGIN else ""
    meant = [other for other in known if other.lower() == name.lower() or other == own_prefix + name]
    return Fix(f"Write `{meant[0]}`", [Edit(span, meant[0])]) if len(meant) == 1 else None
