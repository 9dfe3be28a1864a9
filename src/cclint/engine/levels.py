"""The one place where a finding gets its level."""

import re

from cclint.checks.rule import Rule
from cclint.claude.project import Project
from cclint.claude.workspace import Scope
from cclint.engine.meant import holds_dotfiles, lookalike_at
from cclint.finding import Evidence, Finding, Impact, Level

# Rules whose ids end so judge a file by what lies around it, which differs once a template has been copied.
_ABOUT_SURROUNDINGS = (
    "-missing", "-misplaced", "-not-found", "-file-not-read", "-not-loaded", "-not-inherited", "-not-registered",
    "-link-broken", "-wrong-folder", "-shadowed", "-not-executable", "-local-committed",
)  # fmt: skip
# These find fault with a project's settings for what is fine in a user's.
_ABOUT_SHARING = ("settings-wrong-scope", "hook-script-missing", "mcp-personal-path", "permission-too-broad")
_STOWED_SETTINGS = r"claude(?:-?code)?/\.claude/settings\.json"  # in a package that is linked into the home folder
_LEAK = "secret-committed"  # a secret has leaked wherever it lies


def graded(finding: Finding, rule: Rule) -> Finding:
    return finding._replace(rule=rule.id, level=_level(finding, rule))


def as_meant(finding: Finding, project: Project) -> Finding:
    """Lowers a finding in a file that is not meant to load, says why, and takes its fix away."""
    kind = lookalike_at(project, finding.span)
    if kind is None:
        return _as_dotfile(finding, project)
    is_sure_loss = finding.evidence is Evidence.PROVEN and finding.impact is Impact.FULL
    is_in_each_copy = kind.is_copied and is_sure_loss and not finding.rule.endswith(_ABOUT_SURROUNDINGS)
    is_leak = finding.rule == _LEAK
    level = Level.WARNING if (is_in_each_copy or is_leak) and finding.level is not Level.NOTE else Level.NOTE
    message = f"{finding.message} This file looks like {kind}, and not live configuration."
    return finding._replace(level=level, message=message, fix=None, tokens=0, dollars=0.0)


def mistakes_the_scope(finding: Finding, project: Project) -> bool:
    """Whether it judges as a project's shared settings what a repository of dotfiles keeps as the user's."""
    is_stowed = re.fullmatch(_STOWED_SETTINGS, finding.span.path.removeprefix(f"{project.workspace.root}/"))
    if not is_stowed or not _is_about_sharing(finding) or not holds_dotfiles(project):
        return False
    return all(file.scope is not Scope.USER for file in project.settings_files if file.source is finding.span.source)


def _is_about_sharing(finding: Finding) -> bool:
    is_guess = finding.evidence is Evidence.SUSPECTED
    return finding.rule in _ABOUT_SHARING or (finding.rule == "plugin-not-enabled" and is_guess)


def _as_dotfile(finding: Finding, project: Project) -> Finding:
    root, path, is_guess = project.workspace.root, finding.span.path, finding.evidence is Evidence.SUSPECTED
    if path == f"{root}/.claude/settings.json":
        in_question = _is_about_sharing(finding)
    else:  # a user's command names the files of whatever project it is run in
        is_command = path.startswith(f"{root}/") and "/.claude/commands/" in path
        in_question = is_command and finding.rule == "skill-file-missing" and is_guess
    if not in_question or not holds_dotfiles(project) or root == project.workspace.home.folder:
        return finding
    message = f"{finding.message} This looks like a repository of dotfiles. In ~/.claude, it may be right."
    return finding._replace(level=Level.NOTE, message=message, fix=None)


def _level(finding: Finding, rule: Rule) -> Level:
    """An error takes both proof and a loss."""
    if finding.impact is Impact.ADVICE:
        return Level.NOTE
    if rule.level is Level.ERROR and (finding.evidence is Evidence.SUSPECTED or finding.impact is Impact.REDUCED):
        return Level.WARNING
    return rule.level
