"""The files that instruct Claude, and what the words around a name say of it."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.checks.third_party import is_third_party
from cclint.claude.memory.files import MemoryFile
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
_WRAP = r"(?<![.。])\r?\n[ \t>]*+(?![A-Z*])"  # a line end within a sentence
_IS_GONE = (
    r"(?i)\b(?:removed|deleted|dropped|renamed|moved|merged into|replace[sd]|superseded|retired|deprecated|obsolete"
    r"|former(?:ly)?|previously|used to|no longer|any ?more|is gone|are gone|the old|(?:there is|there's|has)\W+no"
    r"|(?:not|n't) exist|migrated|extracted from|re-?add|re-?create|reintroduce)\b|~~"
    r"|削除済|削除され|削除した|廃止|存在しない|已删除|已移除|废弃|不存在|삭제[됨되했]|제거[됨되했]|없습니다|` 없음|"
    r"удал[её]н|eliminad|supprimé|entfernt|removid"
)
_IS_OPTIONAL = r"(?i)\b(?:if|when|unless|whether)\b.{0,120}\b(?:exists?|present|available|missing|absent)\b|\boptional"
_IS_EXAMPLE = (
    r"(?i)(?:\be\.g\b\.?+|\bfor (?:example|instance)\b|\bsuch as\b|\b(?:ex|ej|examples?)\W{0,3}:|\bz\. ?B\.|\b예[:)]|例"
    r"|\bp[oa]r (?:exempl[oe]|ejemplo)|например)(?:(?!\. |\)).)*$"
)
_IS_MADE = (
    r"(?i)(?:\b(?:creates?|writes?|generates?|outputs?|produces?|touch|mkdir(?: -p)?)(?: (?:an?|the|new|file))*"
    r"|\b(?:writ|sav|stor|log|output|append|generat|creat|bundl|export|record|flag)\w*"
    r"(?: \S+){0,4} (?:to|into|in|at|as)"
    r"|\s>>?|\s-o)[\s:*`'\"]*$"
)
_IS_BANNED = (
    r"(?i)(?:\b(?:never|not|no|avoid|instead of|rather than|without)|n[\u2019']t)\**"
    r"(?: (?:use|using|run|call|add|create|put|place|in|into|under|to|from|an?|the|separate|new|it|them))*\W*$"
    r"|\b(?:unlike|as opposed to)(?: [\w\u2019']+){0,3}\W*$"
)
_RECORD_OR_PLAN = (
    r"(?i)(?:^|[/_.-])(?:changelogs?|history|roadmap|milestones?|plans?|todos?|backlog|progress|journal|adrs?|decisions)"
    r"(?:[/_.-]|\d)"
)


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
    """The repository's own memory, rules, skills, commands and agents, each once."""
    workspace = project.workspace
    found = [
        Instructions(file.frontmatter.body, file.folder, file.scope, is_memory=True)
        for file in project.memory_files
        if file.is_markdown and not _is_record_or_plan(file)
    ]
    definitions: list[Skill | Agent] = [*project.skills, *project.agents]
    found += (Instructions(one.frontmatter.body, one.folder, one.scope, is_memory=False) for one in definitions)
    own = (one for one in found if one.scope is not Scope.USER and paths.is_within(one.source.path, workspace.root))
    by_source = {one.source: one for one in reversed(list(own))}
    return [one for one in reversed(by_source.values()) if not is_third_party(workspace, one.source.path, one.folder)]


def _is_record_or_plan(file: MemoryFile) -> bool:
    """An imported document that tells how things were, or will be. A rule of such a name says how to write one."""
    name = file.path.removeprefix(file.folder)
    return file.importer is not None and "/rules/" not in name and re.search(_RECORD_OR_PLAN, name) is not None


@remembered
def supporting_files(project: Project) -> list[Instructions]:
    """The other Markdown files of the project's own skills."""
    workspace, known = project.workspace, {file.source for file in instructions(project)}
    found: dict[Source, Instructions] = {}
    for skill in project.skills:
        if skill.scope is Scope.PROJECT and skill.source in known and skill.own_folder:
            pages = (path for path in workspace.files.walk(skill.own_folder) if path.endswith(".md"))
            for source in filter(None, map(workspace.files.read, pages)):
                if source not in known and not re.search(_RECORD_OR_PLAN, paths.name(source.path)):
                    body = workspace.frontmatter(source).body
                    found[source] = Instructions(body, skill.folder, skill.scope, is_memory=False)
    return list(found.values())


@remembered
def history(project: Project) -> History | None:
    """Since there have been instructions: nothing that went before can have been named by them."""
    root = project.workspace.root
    own = sorted((paths.relative(file.source.path, root) for file in instructions(project)), key=len)
    return history_of(root, ("CLAUDE.md", "AGENTS.md", ".claude", *own[:_MOST_WITNESSES]))


def around(span: Span, paragraph: Span | None = None) -> tuple[str, str]:
    """The rest of its line, or of the paragraph, before and after."""
    whole, text = paragraph or span.source.line(span.position.line), span.source.text
    return text[max(whole.start, span.start - _REACH) : span.start], text[span.end : min(whole.end, span.end + _REACH)]


def is_relied_on(span: Span, paragraph: Span | None = None) -> bool:
    """False where its sentence says that it is gone, may be absent, is not to be used or is an example."""
    before, after = (re.sub(_WRAP, " ", side) for side in around(span, paragraph))
    before = re.split(r"(?<!e\.g)\.\s+(?=[A-Z*])|\n", before)[-1]
    after = re.split(r"\.\s+(?=[A-Z*])|\n", after)[0]
    words = re.sub(r"\S*[\w*][/_]\S*", "", f"{before} {after}")  # without other paths and names
    is_past = re.search(r"(?i)\bwas\b", before) or re.match(r"(?i)\W*(?:\w+\W+){0,2}was\b", after)
    is_doubted = is_past or re.search(_IS_GONE, words) or re.search(_IS_OPTIONAL, words)
    return not (is_doubted or re.search(_IS_EXAMPLE, before) or re.search(_IS_BANNED, before))


def is_made(span: Span) -> bool:
    """Whether the words before it say that something is written there."""
    return re.search(_IS_MADE, around(span)[0][-100:]) is not None


def removed_by(commit: str, verb: str = "removed") -> str:
    return f"commit {commit[:8]} {verb} it" if commit else f"an uncommitted change {verb} it"
