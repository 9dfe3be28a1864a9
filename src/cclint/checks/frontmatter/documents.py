"""Every file whose frontmatter Claude Code reads, and what it is without it."""

from collections.abc import Collection
from typing import NamedTuple

from cclint.claude.facts.frontmatter import KEYS, Key, Kind
from cclint.claude.memory.files import MemoryKind
from cclint.claude.project import Project
from cclint.claude.skills.agents import Agent
from cclint.claude.workspace import Scope
from cclint.memo import remembered
from cclint.phrases import listed
from cclint.source import Source
from cclint.syntax.frontmatter import Frontmatter


class Document(NamedTuple):
    kind: Kind
    source: Source
    frontmatter: Frontmatter
    scope: Scope
    is_skipped: bool = False

    @property
    def keys(self) -> dict[str, Key]:
        return KEYS[self.kind]

    def loss(self, keys: Collection[str]) -> str:
        """What follows from the loss of all its fields, which were these."""
        if self.kind == "rule":
            return "The rule loses `paths`, and loads in every session."
        if self.kind == "agent" and self.scope is not Scope.PLUGIN:
            return "The agent is skipped."
        whose = "plugin's " if self.scope is Scope.PLUGIN else ""
        loss = f"The {whose}{self.kind} loses {listed([f'`{key}`' for key in keys])}"
        if "disable-model-invocation" in keys:
            return f"{loss}, so the model may run it unasked."
        return f"{loss}, so it gets every tool." if "tools" in keys else f"{loss}."


@remembered
def definitions(project: Project) -> list[Document]:
    """Skills, commands and agents."""
    skills = [Document(skill.noun, skill.source, skill.frontmatter, skill.scope) for skill in project.skills]
    return skills + [
        Document("agent", agent.source, agent.frontmatter, agent.scope, bool(agent.skipped_for))
        for agent in project.agents
    ]


def loaded_definitions(project: Project) -> list[Document]:
    """An agent that is skipped has one finding for that, and none about its fields."""
    return [document for document in definitions(project) if not document.is_skipped]


def loaded_agents(project: Project) -> list[Agent]:
    return [agent for agent in project.agents if not agent.skipped_for]


@remembered
def documents(project: Project) -> list[Document]:
    rules = (file for file in project.memory_files if file.kind is MemoryKind.RULE)
    return [
        *definitions(project),
        *(Document("rule", rule.source, rule.frontmatter, rule.scope) for rule in rules),
        *(Document("output style", style.source, style.frontmatter, style.scope) for style in project.output_styles),
    ]
