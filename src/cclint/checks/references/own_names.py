"""Names that Claude Code does not answer to: retired tools and models, and a plugin's agent without its prefix."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.references.instructions import instructions, is_relied_on
from cclint.checks.references.mentions import mentions
from cclint.checks.references.passages import instructs
from cclint.checks.rule import SUSPECTED
from cclint.claude.facts import models, releases, retired_models
from cclint.claude.facts.tools import BUILT_IN_AGENTS, RETIRED_TOOLS
from cclint.claude.project import Project
from cclint.claude.settings.files import Settings
from cclint.claude.workspace import Scope
from cclint.finding import Edit, Finding, Fix, Related
from cclint.phrases import counted, quoted
from cclint.source import Span
from cclint.syntax.data import Node

_INSTEAD = {"MultiEdit": "Edit", "NotebookRead": "Read", "SlashCommand": "Skill", "MCPSearch": "ToolSearch"}
_AGENT_TYPE = r"""subagent_type["'`*]{0,2} ?[:=][ *]{0,3}["'`]?([\w-]+)(?![\w:{<-])"""
_OTHER_PROVIDERS = (
    "ANTHROPIC_BASE_URL",
    "CLAUDE_CODE_USE_BEDROCK",
    "CLAUDE_CODE_USE_VERTEX",
    "CLAUDE_CODE_USE_FOUNDRY",
)
_MODEL_VARIABLE = r"ANTHROPIC_(?:DEFAULT_[A-Z]+_|SMALL_FAST_)?MODEL|CLAUDE_CODE_SUBAGENT_MODEL"


def outdated_names(project: Project) -> Iterator[Finding]:
    yield from _agents_without_prefix(project)
    if project.workspace.release >= releases.NEWEST:  # when each of them went is not known
        yield from _retired_tools(project)
        yield from _retired_models(project)


def _retired_tools(project: Project) -> Iterator[Finding]:
    for file in instructions(project):
        if not any(tool in file.source.text for tool in RETIRED_TOOLS):
            continue
        first: dict[str, Span] = {}
        for _, span in mentions(file.source, ("tool",)):
            if (
                span.text in RETIRED_TOOLS
                and span.start >= file.body.start
                and instructs(project.workspace, file, span)
            ):
                first.setdefault(span.text, span)
        for tool, span in first.items():
            message = f"Claude Code has retired the tool `{tool}`, so Claude cannot do as this says."
            remedy = f"Name `{_INSTEAD[tool]}`." if tool in _INSTEAD else "Say what is to be done, and name no tool."
            yield Finding(SUSPECTED, span, message, remedy)


def _retired_models(project: Project) -> Iterator[Finding]:
    fields = [skill.fields.get("model") for skill in project.skills]
    fields += (agent.fields.get("model") for agent in project.agents if not agent.skipped_for)
    for file in project.settings_files:
        fields.append(file.root.get("model"))
        fields += (node for name, node in file.root.fields_at("env").items() if re.fullmatch(_MODEL_VARIABLE, name))
    for field in fields:
        # A cloud provider's own name for a model begins or ends otherwise.
        if field and re.fullmatch(r"claude-[a-z\d-]+(?:\[1m\])?", field.string or ""):
            yield from _retired_model(field, project.session_for(field.span.path).settings)


def _retired_model(field: Node, settings: Settings) -> Iterator[Finding]:
    name = field.string or ""
    model = models.canonical(name)
    if model in retired_models.RETIRED:
        fate = f"was retired on {retired_models.RETIRED[model]}, so requests for it to Anthropic's API fail"
    elif model in retired_models.REMAPPED and not settings.variable(retired_models.NO_REMAP):
        fate = "is not used: Claude Code asks for the latest Opus instead"
    else:
        return
    if not any(map(settings.variable, _OTHER_PROVIDERS)):
        remedy = f"Write a current model, such as `{models.ALIASES[models.family(model) or 'default']}`."
        yield Finding(SUSPECTED, field.span, f"{quoted(name)} {fate}.", remedy)


def _agents_without_prefix(project: Project) -> Iterator[Finding]:
    files = [file for file in instructions(project) if file.scope is Scope.PLUGIN and "subagent_type" in file.body.text]
    plain = {*BUILT_IN_AGENTS, *(agent.name for agent in project.agents)} if files else set()
    for file in files:
        siblings = (
            agent for agent in project.agents if agent.folder == file.folder and agent.source is not file.source
        )
        full_names = {agent.name.rpartition(":")[2]: agent.name for agent in siblings}
        written = re.compile(_AGENT_TYPE).finditer(file.source.text, file.body.start)
        spans = (file.source.span(*match.span(1)) for match in written)
        calls = [span for span in spans if span.text in full_names and span.text not in plain and is_relied_on(span)]
        if calls:
            first, *others = calls
            message = (
                "A plugin's agent answers only to its full name, so this call fails with "
                f"\"Agent type '{first.text}' not found\"."
            )
            title = f"Write `{full_names[first.text]}`"
            remedy = f"{title}, and do the same in {counted(len(others), 'more call')}." if others else f"{title}."
            fix = partial(Fix, title, [Edit(span, full_names[span.text]) for span in calls])
            yield Finding(SUSPECTED, first, message, remedy, fix, [Related(span, "also here") for span in others])
