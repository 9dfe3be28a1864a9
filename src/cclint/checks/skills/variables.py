"""Variables for a folder that are left as they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks import subjects
from cclint.checks.rule import ERROR, Context, file_rule
from cclint.claude.skills.body import folders, inline_commands, line_before, matches_in_body
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Edit, Evidence, Finding, Fix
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
    is_read_by_model: bool  # which may work out what it means


@remembered
def unreplaced_folders(skill: Skill, workspace: Workspace) -> list[UnreplacedFolder]:
    """Only where the path after the variable names a file that is there, so never an example."""
    found = []
    for match in matches_in_body(skill, _VARIABLE) + matches_in_body(skill, _TEMPLATE):
        name, span = match["name"], skill.source.span(*match.span())
        if _may_have_value(skill, name, match[0], workspace):
            continue
        is_in_command = any(one.span.start < span.start < one.span.end for one in inline_commands(skill))
        is_live = is_in_command or line_before(span).endswith("@")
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
                found.append(UnreplacedFolder(span, meant, not is_live and not name.startswith("CLAUDE_")))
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
        first = min(found, key=lambda one: one.is_read_by_model)
        message = f"Claude Code does not replace `{first.span.text}` in this {skill.noun}, so the path leads nowhere."
        message += f" It is used in {counted(len(found), 'place')}." if len(found) > 1 else ""
        evidence = Evidence.proven_if(not first.is_read_by_model)
        yield Finding(evidence, first.span, message, f"Write `{first.meant}`.", lambda: _in_braces(skill, found))


def _in_braces(skill: Skill, found: list[UnreplacedFolder]) -> Fix | None:
    """Only braces are added. Another variable may be right for another program that reads the file."""
    for one in found:
        name = one.span.text.removeprefix("$")
        is_in_a_sample_hook = re.search(r'\bcommand"?:', line_before(one.span))
        is_told_of = f"`{name}`" in skill.source.text  # as a variable of the shell
        if name not in folders(skill) or is_in_a_sample_hook or is_told_of or one.meant != f"${{{name}}}":
            return None
    return Fix("Put the variable in braces", [Edit(one.span, one.meant) for one in found])
