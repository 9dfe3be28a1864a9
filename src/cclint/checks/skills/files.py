"""Files that the body of a skill or command attaches, reads, runs or links to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.checks import subjects
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.checks.skills.examples import is_documentation, is_example, is_in_code
from cclint.claude.commands.launch import language_of
from cclint.claude.facts.skills import FILE_READERS
from cclint.claude.skills.body import (
    InlineCommand,
    folders,
    inline_commands,
    line_before,
    matches_in_body,
    mentions,
    resolved_path,
)
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Edit, Evidence, Finding, Fix, Impact, MakeExecutable
from cclint.memo import remembered
from cclint.phrases import quoted
from cclint.source import Span
from cclint.syntax.markdown import links
from cclint.syntax.shell import Command

_NOT_ATTACHED = "nothing is attached"
# What a skill brings along, such as `references/api.md` or `forms.md`.
_BUNDLED = r"(?:\./)?(?:(?:references?|scripts|assets|templates|examples|resources)/[\w./-]+|[\w-]+\.md)"
_MAYBE_BUNDLED_LINK = re.compile(rf"\]\(({_BUNDLED})[)#]")
# Such as `${CLAUDE_SKILL_DIR}/scripts/check.sh`.
_IN_OWN_FOLDER = re.compile(r"\$\{CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}/[\w./-]{1,250}\.[a-z]{1,4}(?![\w/{*-]|\.\w)")
_MAKES_OR_SHOWS = r"(?i)>|\b(?:e\.g|example|such as|like|creat|writ|sav|stor|generat|output|append|if )"


class _Use(NamedTuple):
    span: Span  # of the path
    effect: str  # of its absence
    inline: InlineCommand | None = None  # None for an `@path`
    is_program: bool = False

    @property
    def is_only_shown(self) -> bool:
        """Asking parses the body, so it is asked last."""
        return is_example(self.inline) if self.inline else is_in_code(self.span)


@remembered
def _uses(skill: Skill) -> list[_Use]:
    """The paths that Claude Code or the shell looks up, and not the model."""
    uses = [_Use(span, _NOT_ATTACHED) for span in mentions(skill) if not line_before(span)[-2:-1].strip()]
    for inline in inline_commands(skill):
        commands = inline.shell.commands
        if not commands or any(command.name == "cd" for command in commands):
            continue
        is_alone = len(commands) == 1
        if is_alone or not re.search(r"2>|\|\|", inline.shell.text):  # or else its absence is provided for
            stops = is_alone and commands[0].name in FILE_READERS  # in auto mode, the model is left to run any other
            effect = "this shell command fails" + (f", and `/{skill.name}` stops with an error" if stops else "")
            for span in _operands(commands[0]):
                uses.append(_Use(span, effect, inline, is_program=span.start <= commands[0].words[0].span.start + 1))
    return uses


def _operands(command: Command) -> Iterator[Span]:
    words = command.words
    started = words[1:2] if language_of(command.name) else words[:1]  # an interpreter's script, or the program
    chosen = words[1:] if command.name in FILE_READERS else started
    for word in chosen:
        path = re.fullmatch(r"""["']?((?:\$\{\w+\})?[\w./][\w./-]*)["']?""", word.span.text)
        if path and re.search(r"/|\.[a-z]", path[1]):
            yield word.span._replace(start=word.span.start + path.start(1), end=word.span.start + path.end(1))


def _bundled_file(skill: Skill, written: str, workspace: Workspace) -> str | None:
    """The file that is there from the skill's folder or its plugin's, and not from where a session starts."""
    from_start = resolved_path(skill, written) or paths.join(workspace.root, written)
    if re.search(r"^[/~]|[${]", written) or workspace.files.exists(from_start):
        return None
    if skill.scope is not Scope.PROJECT and re.fullmatch(r"(?:\./)?(?:[A-Z]+\.md|package\.json|\.\w.*)", written):
        return None  # every project has its own
    bases = [paths.parent(skill.path), skill.folder] if skill.scope is Scope.PLUGIN else [paths.parent(skill.path)]
    return next(filter(workspace.files.is_file, (paths.join(base, written) for base in bases)), None)


@file_rule("skill-path-from-wrong-folder", ERROR, subjects.skills, fix="unsafe")
def skill_path_from_wrong_folder(skill: Skill, context: Context) -> Iterator[Finding]:
    for use in _uses(skill):
        path = _bundled_file(skill, use.span.text, context.workspace)
        if path and not use.is_only_shown:
            yield _from_wrong_folder(skill, use, path, context.workspace)


def _from_wrong_folder(skill: Skill, use: _Use, path: str, workspace: Workspace) -> Finding:
    name, folder = min(folders(skill).items(), key=lambda base: not paths.is_within(path, base[1]), default=("", ""))
    meant = f"${{{name}}}/{paths.relative(path, folder)}" if name else workspace.shown(path)
    message = f"{quoted(use.span.text)} is looked for in the working directory, not beside this file, so {use.effect}."
    # A plugin's `docs/` or `scripts/` may share its names with those of the project that it is used in.
    evidence = Evidence.proven_if(path == paths.join(paths.parent(skill.path), use.span.text))
    if use.inline:
        return Finding(evidence, use.span, message, f"Write `{meant}`, here and in any rule that allows the command.")
    # A file of another kind may be the skill's template for one that each project has.
    is_own_text = name == "CLAUDE_SKILL_DIR" and path.endswith(".md") and paths.is_within(path, folder)
    is_own_text &= skill.scope in (Scope.PROJECT, Scope.USER)  # any other may be shipped to other programs too
    fix = Fix(f"Write `{meant}`", [Edit(use.span, meant)])
    impact = REDUCED if skill.own_folder else Impact.FULL  # the model is told a skill's folder, and can look there
    return Finding(
        evidence, use.span, message, f"Write `@{meant}`.", lambda: fix if is_own_text else None, impact=impact
    )


@file_rule("skill-file-missing", ERROR, subjects.skills)
def skill_file_missing(skill: Skill, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    missing = [use for use in _uses(skill) if _is_missing(skill, use, workspace)]
    if missing:
        use = next(filter(_is_bundled, missing), missing[0])
        # Any other file may be made before the skill is used.
        yield _missing(Evidence.proven_if(_is_bundled(use)), use)
    elif unread := next(_absent_for_model(skill, workspace), None):
        yield _missing(SUSPECTED, _Use(unread, "the model cannot use it"))


def _missing(evidence: Evidence, use: _Use) -> Finding:
    message = f"{quoted(use.span.text)} is not there, so {use.effect}."
    return Finding(evidence, use.span, message, "Add the file, or correct the path.")


def _is_bundled(use: _Use) -> bool:
    return use.span.text.startswith(("${CLAUDE_SKILL", "${CLAUDE_PLUGIN"))


def _is_missing(skill: Skill, use: _Use, workspace: Workspace) -> bool:
    path = resolved_path(skill, use.span.text)
    if path is None or workspace.files.exists(path):
        return False
    # With no folder, `@name.x` is more likely a person, a package or a sample in a table.
    is_like_a_file = "/" in use.span.text or (path.endswith(".md") and not line_before(use.span).startswith("|"))
    if not (use.inline or is_like_a_file) or _bundled_file(skill, use.span.text, workspace):
        return False
    return workspace.is_surely_absent(path) and not use.is_only_shown


def _dead_links(skill: Skill, workspace: Workspace) -> Iterator[Span]:
    """Parsing Markdown is slow, so a pattern picks the places, and the parser says which of them are links."""
    for match in matches_in_body(skill, _MAYBE_BUNDLED_LINK):
        places = [paths.join(folder, match[1]) for folder in (paths.parent(skill.source.path), skill.folder)]
        if not any(map(workspace.files.exists, places)):
            is_link = any(link.target.start == match.start(1) for link in links(skill.source))
            if is_link and workspace.is_surely_absent(places[0]):
                yield skill.source.span(*match.span(1))


def _absent_for_model(skill: Skill, workspace: Workspace) -> Iterator[Span]:
    """The skill's own files that its text sends the model to."""
    if skill.own_folder and not is_documentation(skill):
        yield from _dead_links(skill, workspace)
    for match in matches_in_body(skill, _IN_OWN_FOLDER):
        span, path = skill.source.span(*match.span()), resolved_path(skill, match[0])
        if not path or workspace.files.exists(path) or re.search(_MAKES_OR_SHOWS, line_before(span)):
            continue
        # With its folder missing too, it is more likely an example.
        if workspace.files.is_folder(paths.parent(path)) and workspace.is_surely_absent(path):
            yield span


@file_rule("skill-script-not-executable", ERROR, subjects.skills, fix="unsafe")
def skill_script_not_executable(skill: Skill, context: Context) -> Iterator[Finding]:
    for use in _uses(skill):
        path = resolved_path(skill, use.span.text) if use.is_program else None
        entry = context.workspace.files.entry(path) if path else None
        if path and entry and entry.kind == "file" and entry.size and not entry.executable and not use.is_only_shown:
            yield _not_executable(use, path)


def _not_executable(use: _Use, path: str) -> Finding:
    message = f"{quoted(use.span.text)} is not executable, so on Linux and macOS {use.effect}."
    fix = Fix("Make it executable", [MakeExecutable(path)])
    return Finding(PROVEN, use.span, message, "Run `chmod +x` on it, and commit the change.", lambda: fix)
