"""Variables for a folder that are left as they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.skills.body import folders, inline_commands, line_before, matches_in_body
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix
from cclint.memo import remembered
from cclint.phrases import counted
from cclint.source import Span

_NAME = r"(?P<name>baseDir|(?:CLAUDE_)?(?:SKILLS?|PLUGIN|PROJECT|BASE)_(?:DIR|ROOT|PATH|FOLDER))"
_PATH = r"""(?="?/(?P<path>[\w./-]*\w))"""
_VARIABLE = re.compile(rf"\$\{{?{_NAME}\}}?{_PATH}")
_TEMPLATE = re.compile(rf"\{{(?<!\$\{{)(?P<name>baseDir)\}}{_PATH}")


class Slip(NamedTuple):
    span: Span
    meant: str
    is_read_by_model: bool  # which may work out what it means


@remembered
def unreplaced_folders(skill: Skill, workspace: Workspace) -> list[Slip]:
    """Only where the path after the variable names a file that is there, so never an example."""
    slips = []
    for match in matches_in_body(skill, _VARIABLE) + matches_in_body(skill, _TEMPLATE):
        name, span, known = match["name"], skill.source.span(*match.span()), folders(skill)
        is_replaced = match[0] == f"${{{name}}}" and (name in known or name == "CLAUDE_PROJECT_DIR")
        if (
            is_replaced
            or f"{name}=" in skill.source.text
            or (name == "CLAUDE_PLUGIN_ROOT" and _may_be_in_plugin(skill))
        ):
            continue
        is_live = line_before(span).endswith("@") or any(
            one.span.start < span.start < one.span.end for one in inline_commands(skill)
        )
        if "PROJECT" in name and not is_live:  # in a hook that the text describes, it is right
            continue
        choices = {
            f"${{{variable}}}": folder
            for variable, folder in known.items()
            if ("PROJECT" in name) == ("PROJECT" in variable)
        }
        choices |= _named_folders(skill)
        if meant := next(
            (text for text, folder in choices.items() if workspace.files.exists(paths.join(folder, match["path"]))),
            None,
        ):
            slips.append(Slip(span, meant, not is_live and not name.startswith("CLAUDE_")))
    return slips


def _may_be_in_plugin(skill: Skill) -> bool:
    """It is installed from here, or a link leads here from the project."""
    return skill.scope is Scope.LOOSE or (skill.scope is not Scope.PLUGIN and "/.claude/" not in skill.source.path)


def _named_folders(skill: Skill) -> dict[str, str]:
    """The folders from the file's own up to its project or plugin, each as it can be written in the body."""
    variable = {Scope.PROJECT: "${CLAUDE_PROJECT_DIR}", Scope.PLUGIN: "${CLAUDE_PLUGIN_ROOT}"}.get(skill.scope)
    above = (
        folder for folder in reversed(paths.lineage(paths.parent(skill.path))) if paths.is_within(folder, skill.folder)
    )
    return {variable + folder[len(skill.folder) :]: folder for folder in above} if variable else {}


@file_rule("skill-variable-not-replaced", ERROR, subjects.skills, fix="unsafe")
def skill_variable_not_replaced(skill: Skill, context: Context) -> Iterator[Finding]:
    if slips := unreplaced_folders(skill, context.workspace):
        first = min(slips, key=lambda slip: slip.is_read_by_model)
        message = f"Claude Code does not replace `{first.span.text}` in this {skill.noun}, so the path leads nowhere."
        message += f" It is used in {counted(len(slips), 'place')}." if len(slips) > 1 else ""
        fix = Fix(f"Write `{first.meant}`", [Edit(slip.span, slip.meant) for slip in slips])
        level = WARNING if first.is_read_by_model else ERROR
        yield Finding(level, first.span, message, f"Write `{first.meant}`.", lambda: fix)
