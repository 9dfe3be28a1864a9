"""The files that instruct Claude, and what the words around a name say of it."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.project import Project
from cclint.claude.skills.agents import Agent
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.files.history import History, history_of
from cclint.memo import remembered
from cclint.source import Source, Span

_MOST_WITNESSES = 100  # so that they fit on a command line
_REACH = 300  # characters on each side of a name
_IS_GONE = (
    r"(?i)\b(?:removed|deleted|dropped|renamed|moved|merged into|replace[sd]|superseded|retired|deprecated|obsolete"
    r"|former(?:ly)?|previously|used to|no longer|any ?more|is gone|are gone|the old|(?:there is|there's|has)\W+no"
    r"|(?:not|n't) exist|migrated|extracted from|re-?add|re-?create|reintroduce|was)\b|~~"
    r"|削除済|削除され|削除した|廃止|存在しない|已删除|已移除|废弃|不存在|삭제[됨되했]|제거[됨되했]|없습니다|` 없음|"
    r"удал[её]н|eliminad|supprimé|entfernt|removid"
)
_IS_OPTIONAL = r"(?i)\b(?:if|when|unless|whether)\b.{0,120}\b(?:exists?|present|available|missing|absent)\b|\boptional"
_IS_EXAMPLE = r"(?i)(?:\be\.g\b\.?+|\bfor (?:example|instance)\b|\bsuch as\b|\bexamples?\W{0,3}:|例)(?:(?!\. |\)).)*$"
_IS_MADE = (
    r"(?i)(?:\b(?:creates?|writes?|generates?|outputs?|produces?|touch|mkdir(?: -p)?)(?: (?:an?|the|new|file))*"
    r"|\b(?:writ|sav|stor|log|output|append|generat|creat|bundl|export|record|flag)\w*"
    r"(?: \S+){0,4} (?:to|into|in|at|as)"
    r"|\s>>?|\s-o)[\s:*`'\"]*$"
)
_IS_BANNED = r"(?i)(?:\b(?:never|not|no|avoid|instead of|rather than)|n[\u2019']t)\**(?: (?:use|run|call|add))?\W*$"


class Instructions(NamedTuple):
    body: Span
    folder: str  # whose memory or `.claude` it belongs to, or its plugin's root
    scope: Scope
    is_memory: bool

    @property
    def source(self) -> Source:
        return self.body.source

    @property
    def is_for_this_project(self) -> bool:
        """A plugin, and a skill that is kept for others, speak of the project in which they are used."""
        return self.scope in (Scope.PROJECT, Scope.LOCAL)


@remembered
def instructions(project: Project) -> list[Instructions]:
    """Memory, rules, skills, commands and agents in the repository, each once."""
    found = [
        Instructions(file.frontmatter.body, file.folder, file.scope, is_memory=True)
        for file in project.memory_files
        if file.is_markdown and not paths.name(file.source.path).upper().startswith("CHANGELOG")
    ]
    definitions: list[Skill | Agent] = [*project.skills, *project.agents]
    found += (Instructions(one.frontmatter.body, one.folder, one.scope, is_memory=False) for one in definitions)
    own = (one for one in found if one.scope is not Scope.USER)
    by_source = {one.source: one for one in reversed(list(own))}
    return [one for one in reversed(by_source.values()) if paths.is_within(one.source.path, project.workspace.root)]


@remembered
def history(project: Project) -> History | None:
    """Since there have been instructions: nothing that went before can have been named by them."""
    root = project.workspace.root
    own = sorted((paths.relative(file.source.path, root) for file in instructions(project)), key=len)
    return history_of(root, ("CLAUDE.md", "AGENTS.md", ".claude", *own[:_MOST_WITNESSES]))


def around(span: Span) -> tuple[str, str]:
    """The rest of its line, before and after."""
    line, text = span.source.line(span.position.line), span.source.text
    return text[max(line.start, span.start - _REACH) : span.start], text[span.end : min(line.end, span.end + _REACH)]


def is_relied_on(span: Span) -> bool:
    """False where its sentence says that it is gone, may be absent, is not to be used or is an example."""
    before, after = around(span)
    before, after = re.split(r"(?<!e\.g)\.\s+(?=[A-Z*])", before)[-1], re.split(r"\.\s+(?=[A-Z*])", after)[0]
    words = re.sub(r"\S*[\w*][/_]\S*", "", f"{before} {after}")  # without other paths and names
    is_doubted = re.search(_IS_GONE, words) or re.search(_IS_OPTIONAL, words)
    return not (is_doubted or re.search(_IS_EXAMPLE, before) or re.search(_IS_BANNED, before))


def is_made(span: Span) -> bool:
    """Whether the words before it say that something is written there."""
    return re.search(_IS_MADE, around(span)[0][-100:]) is not None


def removed_by(commit: str, verb: str = "removed") -> str:
    return f"commit {commit[:8]} {verb} it" if commit else f"an uncommitted change {verb} it"
