"""Files that the body of a skill or command attaches, reads, runs or links to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks import subjects
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.checks.skills.shell import is_example
from cclint.claude.commands.launch import language_of
from cclint.claude.facts.skills import FILE_READERS
from cclint.claude.skills.body import (
    folders,
    inline_commands,
    is_in_code,
    line_before,
    matches_in_body,
    mentions,
    resolved_path,
)
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix, MakeExecutable
from cclint.memo import remembered
from cclint.phrases import quoted
from cclint.source import Span
from cclint.syntax.shell import Command

_NOT_ATTACHED = "nothing is attached"
_BUNDLED_LINK = re.compile(
    r"\]\(((?:\./)?(?:(?:references?|scripts|assets|templates|examples|resources)/[\w./-]+|[\w-]+\.md))[)#]"
)
_IN_OWN_FOLDER = re.compile(r"\$\{CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}/[\w./-]{1,250}\.[a-z]{1,4}(?![\w/{*-]|\.\w)")
_MAKES_OR_SHOWS = r"(?i)>|\b(?:e\.g|example|such as|like|creat|writ|sav|stor|generat|output|append|if )"


class _Use(NamedTuple):
    span: Span  # of the path
    effect: str  # of its absence
    is_program: bool = False


@remembered
def _uses(skill: Skill) -> list[_Use]:
    """The paths that Claude Code or the shell looks up, and not the model."""
    uses = [_Use(span, _NOT_ATTACHED) for span in mentions(skill) if not line_before(span)[-2:-1].strip()]
    for inline in inline_commands(skill):
        commands = inline.shell.commands
        if commands and not is_example(inline) and not any(command.name == "cd" for command in commands):
            is_alone = len(commands) == 1
            effect = "the command fails, and the invocation with it" if is_alone else "the command fails"
            for span in _operands(commands[0]) if is_alone or "2>" not in inline.shell.text else ():
                uses.append(_Use(span, effect, span.start <= commands[0].words[0].span.start + 1))
    return uses


def _operands(command: Command) -> Iterator[Span]:
    words = command.words
    chosen = words[1:] if command.name in FILE_READERS else words[1:2] if language_of(command.name) else words[:1]
    for word in chosen:
        path = re.fullmatch(r"""["']?((?:\$\{\w+\})?[\w./][\w./-]*)["']?""", word.span.text)
        if path and re.search(r"/|\.[a-z]", path[1]):
            yield word.span._replace(start=word.span.start + path.start(1), end=word.span.start + path.end(1))


def _bundled_file(skill: Skill, written: str, workspace: Workspace) -> str | None:
    """The file that is there from the skill's folder or its plugin's, and not from where a session starts."""
    from_start = resolved_path(skill, written) or paths.join(workspace.root, written)
    if re.search(r"^[/~]|[${]", written) or workspace.files.exists(from_start):
        return None
    if skill.scope is not Scope.PROJECT and re.fullmatch(r"(?:\./)?(?:[A-Z]+\.md|package\.json)", written):
        return None  # every project has its own
    bases = [paths.parent(skill.path), *[skill.folder] * (skill.scope is Scope.PLUGIN)]
    return next(filter(workspace.files.is_file, (paths.join(base, written) for base in bases)), None)


@file_rule("skill-path-from-wrong-folder", ERROR, subjects.skills, fix="unsafe")
def skill_path_from_wrong_folder(skill: Skill, context: Context) -> Iterator[Finding]:
    for use in _uses(skill):
        if path := _bundled_file(skill, use.span.text, context.workspace):
            yield _from_wrong_folder(skill, use, path)


def _from_wrong_folder(skill: Skill, use: _Use, path: str) -> Finding:
    name, folder = min(folders(skill).items(), key=lambda base: not paths.is_within(path, base[1]), default=("", ""))
    meant = f"${{{name}}}/{paths.relative(path, folder)}" if name else path
    fix = Fix(f"Write `{meant}`", [Edit(use.span, meant)])
    message = f"{quoted(use.span.text)} is looked for in the working directory, not beside this file, so {use.effect}."
    return Finding(ERROR, use.span, message, f"Write `{meant}`.", lambda: fix)


@file_rule("skill-file-missing", ERROR, subjects.skills)
def skill_file_missing(skill: Skill, context: Context) -> Iterator[Finding]:
    workspace, missing = context.workspace, []
    for use in _uses(skill):
        path, is_bundled = (
            resolved_path(skill, use.span.text),
            use.span.text.startswith(("${CLAUDE_SKILL", "${CLAUDE_PLUGIN")),
        )
        is_prose = use.effect == _NOT_ATTACHED and not is_bundled
        if path is None or (is_prose and (not re.search(r"/|\.md$", use.span.text) or is_in_code(use.span))):
            continue
        if workspace.is_surely_absent(path) and not _bundled_file(skill, use.span.text, workspace):
            missing.append((ERROR if is_bundled else WARNING, use))
    unread = None if missing else next(_absent_for_model(skill, workspace), None)
    missing += [(WARNING, _Use(unread, "the model cannot use it"))] if unread else []
    if missing:
        level, use = min(missing, key=lambda found: found[0].rank)
        message = f"{quoted(use.span.text)} is not there, so {use.effect}."
        yield Finding(level, use.span, message, "Add the file, or correct the path.")


def _absent_for_model(skill: Skill, workspace: Workspace) -> Iterator[Span]:
    """The skill's own files that its text sends the model to."""
    for link in matches_in_body(skill, _BUNDLED_LINK) if skill.own_folder else ():
        span = skill.source.span(*link.span(1))
        places = [paths.join(folder, link[1]) for folder in (paths.parent(skill.source.path), skill.folder)]
        if not any(map(workspace.files.exists, places)) and not is_in_code(span):
            if not skill.is_documentation and workspace.is_surely_absent(places[0]):
                yield span
            break  # asking what git ignores is slow
    for match in matches_in_body(skill, _IN_OWN_FOLDER):
        span, path = skill.source.span(*match.span()), resolved_path(skill, match[0])
        if path and not workspace.files.exists(path) and not re.search(_MAKES_OR_SHOWS, line_before(span)):
            # With its folder missing too, it is more likely an example.
            if workspace.files.is_folder(paths.parent(path)) and workspace.is_surely_absent(path):
                yield span
            break


@file_rule("skill-script-not-executable", ERROR, subjects.skills, fix="unsafe")
def skill_script_not_executable(skill: Skill, context: Context) -> Iterator[Finding]:
    for use in _uses(skill):
        path = resolved_path(skill, use.span.text) if use.is_program else None
        entry = context.workspace.files.entry(path) if path else None
        if path and entry and entry.kind == "file" and entry.size and not entry.executable:
            yield _not_executable(use, path)


def _not_executable(use: _Use, path: str) -> Finding:
    message = f"{quoted(use.span.text)} is not executable, so on Linux and macOS {use.effect}."
    fix = Fix("Make it executable", [MakeExecutable(path)])
    return Finding(ERROR, use.span, message, "Run `chmod +x` on it, and commit the mode.", lambda: fix)
