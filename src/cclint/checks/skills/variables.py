"""Variables for a folder that are left as they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, Context, file_rule
from cclint.claude.skills.body import folders, is_looked_up, matches_in_body
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix, Impact
from cclint.memo import remembered
from cclint.phrases import counted
from cclint.source import Span

_NAME = r"(?P<name>baseDir|(?:CLAUDE_)?(?:SKILLS?|PLUGIN|PROJECT|BASE)_(?:DIR|ROOT|PATH|FOLDER))"
_PATH = r"""(?="?/(?P<path>[\w./-]*\w))"""
_VARIABLE = re.compile(rf"\$\{{?{_NAME}\}}?{_PATH}")  # $SKILL_DIR/notes.md
_TEMPLATE = re.compile(rf"\{{(?<!\$\{{)(?P<name>baseDir)\}}{_PATH}")  # {baseDir}/notes.md


class UnreplacedFolder(NamedTuple):
    span: Span
    meant: str
    is_live: bool  # elsewhere the model reads it, and may work out what it means


@remembered
def unreplaced_folders(skill: Skill, workspace: Workspace) -> list[UnreplacedFolder]:
    """Only where the path after the variable names a file that is there, so never an example."""
    found = []
    for match in matches_in_body(skill, _VARIABLE) + matches_in_body(skill, _TEMPLATE):
        name, span = match["name"], skill.source.span(*match.span())
        if _may_have_value(skill, name, match[0], workspace):
            continue
        is_live = is_looked_up(skill, span)
        if "PROJECT" in name and not is_live:  # in a hook that the text describes, it is right
            continue
        # The variable that is written comes first.
        choices = {
            f"${{{variable}}}": folder
            for variable, folder in sorted(folders(skill).items(), key=lambda known: known[0] != name)
            if ("PROJECT" in name) == ("PROJECT" in variable)
        }
        for meant, folder in (choices | _named_folders(skill)).items():
            if workspace.files.exists(paths.join(folder, match["path"])):
                found.append(UnreplacedFolder(span, meant, is_live))
                break
    return found


def _may_have_value(skill: Skill, name: str, written: str, workspace: Workspace) -> bool:
    is_replaced = written == f"${{{name}}}" and (name in folders(skill) or name == "CLAUDE_PROJECT_DIR")
    is_set_in_text = f"{name}=" in skill.source.text
    return is_replaced or is_set_in_text or (name == "CLAUDE_PLUGIN_ROOT" and _may_be_in_plugin(skill, workspace))


def _may_be_in_plugin(skill: Skill, workspace: Workspace) -> bool:
    """It is installed from here, a link leads here from the project, or the project is a plugin too."""
    if skill.scope is Scope.PLUGIN:
        return False
    is_plugin_too = workspace.files.is_file(f"{skill.folder}/.claude-plugin/plugin.json")
    return skill.scope is Scope.LOOSE or "/.claude/" not in skill.source.path or is_plugin_too


def _named_folders(skill: Skill) -> dict[str, str]:
    """The folders from the file's own up to its project or plugin, each as it can be written in the body."""
    variable = {Scope.PROJECT: "${CLAUDE_PROJECT_DIR}", Scope.PLUGIN: "${CLAUDE_PLUGIN_ROOT}"}.get(skill.scope)
    above = (
        folder for folder in reversed(paths.lineage(paths.parent(skill.path))) if paths.is_within(folder, skill.folder)
    )
    return {variable + folder[len(skill.folder) :]: folder for folder in above} if variable else {}


@file_rule("skill-variable-not-replaced", ERROR, subjects.skills, fix="unsafe")
def skill_variable_not_replaced(skill: Skill, context: Context) -> Iterator[Finding]:
    if found := unreplaced_folders(skill, context.workspace):
        first = max(found, key=lambda one: one.is_live)
        written, name = first.span.text, first.span.text.strip("${}")
        effect = "the path leads nowhere" if first.is_live else "the model has to guess the folder"
        message = f"Claude Code does not replace `{written}` in this {skill.noun}, so {effect}."
        message += f" It is used in {counted(len(found), 'place')}." if len(found) > 1 else ""
        is_explained = f"`{name}`" in skill.source.text  # as a variable that may or may not be set
        impact = Impact.FULL if first.is_live else ADVICE if is_explained else REDUCED
        yield Finding(PROVEN, first.span, message, f"Write `{first.meant}`.", lambda: _in_braces(found), impact=impact)


def _in_braces(found: list[UnreplacedFolder]) -> Fix | None:
    """Text that the model reads may be a sample, and another name may be right for another program."""
    if all(one.is_live and one.meant == f"${{{one.span.text[1:]}}}" for one in found):
        return Fix("Put the variable in braces", [Edit(one.span, one.meant) for one in found])
    return None
