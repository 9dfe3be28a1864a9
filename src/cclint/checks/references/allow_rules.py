"""The shell commands that a project's allow rules name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.source import Span


class AllowRule(NamedTuple):
    span: Span  # of `Bash(…)`, as it is written
    folder: str


def allow_rules(project: Project) -> Iterator[AllowRule]:
    """In shared settings and in `allowed-tools`. Personal settings only collect what was once approved."""
    lists = [
        (node, file.folder)
        for file in project.settings_files
        if file.scope is Scope.PROJECT
        for node in file.root.items_at("permissions", "allow")
    ]
    skills = (skill for skill in project.skills if skill.scope is Scope.PROJECT)
    lists += ((node, skill.folder) for skill in skills if (node := skill.fields.get("allowed-tools")))
    for node, folder in lists:
        span = node.span
        for match in re.finditer(r"Bash\([^()\n]*+\)", span.text):
            yield AllowRule(span.source.span(span.start + match.start(), span.start + match.end()), folder)
