"""The heavy work that a command sets off, followed through scripts, `package.json` and Makefiles."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cclint.checks.hooks import heavy_commands
from cclint.claude.commands.launch import Argument, Launch, Script, hook_launch, language_of, script_in
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Span
from cclint.syntax.json import parse_json
from cclint.syntax.recipes import make_targets, spawned_commands
from cclint.syntax.shell import Shell, parse_script

Words = Sequence[str | None]  # None where only the running shell can tell

# Scripts, recipes and wrappers such as `npx` that are followed for one hook. Each may take six frames of the stack.
MAX_STEPS = 100
_FOLDER_FLAGS = ("-C", "--prefix", "--cwd", "--dir", "--directory")
_TAKES_SETTINGS = r"--config\S*|-c|-p|--project|-b|--build"  # the file after one is not what gets checked
_FLAGS_WITH_VALUE = (
    *_FOLDER_FLAGS,
    "--filter",
    "-F",
    "--workspace",
    "--with",
    "--project",
    "--config",
    "--ignore-path",
)
_CHECK = "a project-wide check"


class Work(NamedTuple):
    kind: str  # "tests", "a build" or "a project-wide check"
    command: str
    span: Span


@remembered
def workload_of(workspace: Workspace, hook: Hook) -> Workload:
    """For a hook that is a command."""
    launch = hook_launch(workspace, hook)
    assert launch is not None
    return Workload(workspace, launch)


class Workload:
    def __init__(self, workspace: Workspace, launch: Launch) -> None:
        self.is_complete = launch.shell is not None  # no code that it runs was out of reach
        self._texts: list[str] = []
        self._workspace = workspace
        self._variables = launch.variables
        self._seen: set[object] = set()
        self.work = list(self._in_launch(launch, launch.variables.get("CLAUDE_PROJECT_DIR")))
        self.code = "\n".join(self._texts)  # all that was read

    @property
    def is_cut(self) -> bool:
        return len(self._seen) > MAX_STEPS

    def _in_launch(self, launch: Launch, cwd: str | None) -> Iterator[Work]:
        if launch.shell:
            yield from self._in_shell(launch.shell, cwd)
        else:
            args = launch.command.parent.items_at("args") if launch.command.parent else []
            words = [*(launch.command.string or "").split(), *(arg.string for arg in args)]
            self._texts.append(" ".join(filter(None, words)))
            yield from self._in_command(words, launch.command.span, cwd)
        for script in launch.scripts:
            yield from self._in_script(script, cwd)

    def _is_new(self, step: object) -> bool:
        new = step not in self._seen and len(self._seen) < MAX_STEPS
        self._seen.add(step)
        return new

    def _in_script(self, script: Script, cwd: str | None) -> Iterator[Work]:
        if script.source is None or script.language == "other":
            self.is_complete = False
        if script.source is None or not self._is_new(script.source):
            return
        if script.language == "shell":
            yield from self._in_shell(parse_script(script.source), cwd)
        elif script.language != "other":
            self._texts.append(script.source.text)
            self.is_complete &= not _imports_other_code(script.source.text, script.language)
            for words, span in spawned_commands(script.source):
                yield from self._in_command(words, span, cwd)

    def _in_text(self, text: str, span: Span, cwd: str | None) -> Iterator[Work]:
        if self._is_new((text, cwd)):
            yield from self._in_shell(Shell(text, lambda _start, _end: span), cwd)

    def _in_shell(self, shell: Shell, cwd: str | None) -> Iterator[Work]:
        self._texts.append(shell.text)
        for command in shell.commands:
            span = shell.span(command.node)
            words = [word.expand(self._variables) for word in command.words]
            if command.name == "cd" and cwd and words[-1]:
                cwd = paths.join(cwd, words[-1])
            elif words and words[0] is None and command.words[0].parts[1:]:  # as in "$bin"/pytest
                name = paths.name(command.words[0].parts[-1].text)
                beside = paths.child(paths.parent(span.path), name)
                words[0] = beside if self._workspace.files.is_file(beside) else name
                self.is_complete &= words[0] == beside
            yield from self._in_command(words, span, cwd)

    def _in_command(self, words: Words, span: Span, cwd: str | None) -> Iterator[Work]:
        if words and (words[0] is None or (language_of(paths.name(words[0])) and None in words[1:2])):
            self.is_complete = False  # a program or a script whose path is computed
        if not words or not words[0] or {"--version", "--help"} & set(words):
            return
        program = paths.name(words[0])
        if program == "xargs":  # which adds the file
            words = [*_from_first_operand([word for word in words[1:] if word != "{}"]), None]
            if self._is_new((span, len(words))):
                yield from self._in_command(words, span, cwd)
        elif language_of(program) == "shell" and len(words) > 2 and re.fullmatch(r"-\w*c", words[1] or ""):
            yield from self._in_text(words[2] or span.text.partition("c ")[2].strip('\\" '), span, cwd)
        else:
            yield from self._in_program(program, words, span, cwd)

    def _in_program(self, program: str, words: Words, span: Span, cwd: str | None) -> Iterator[Work]:
        line = " ".join([program, *("…" if word is None else word or "''" for word in words[1:])])
        script = next(script_in(self._workspace, [Argument(word, span) for word in words], cwd), None)
        if kind := _kind(line, words):
            yield Work(kind, line, span)
        elif script and script.source:
            yield from self._in_script(script, cwd)
        elif program in (*heavy_commands.PACKAGE_MANAGERS, *heavy_commands.TASK_RUNNERS) and not _launcher(line):
            yield from self._in_task(program, words[1:], Work("", line, span), cwd)
        elif (launcher := _launcher(line)) and self._is_new((span, tuple(words), cwd)):
            yield from self._in_command(_from_first_operand(words[len(launcher.split()) :]), span, cwd)

    def _in_task(self, runner: str, words: Words, work: Work, cwd: str | None) -> Iterator[Work]:
        cwd = _folder_after_flags(words, cwd)
        rest = _from_first_operand(words)
        rest = _from_first_operand(rest[1:]) if rest and rest[0] in ("run", "run-script", "run-many") else rest
        name = (rest[0] or "") if rest else "all" if runner.endswith("make") else ""
        name, given_file = "test" if name == "t" else name, None in rest[1:]
        if cwd and runner in heavy_commands.PACKAGE_MANAGERS:
            manifest = self._workspace.files.read(paths.child(cwd, "package.json"))
            script = parse_json(manifest).root.get("scripts", name) if manifest else None
            if script and script.string:
                yield from self._in_text(f'{script.string} "$file"' if given_file else script.string, script.span, cwd)
                if name != "test":
                    return
        elif cwd and runner.endswith("make"):
            yield from self._in_targets([word for word in rest if word and word[0] != "-" and "=" not in word], cwd)
        for kind, names in heavy_commands.TASK_NAMES.items():
            if re.search(rf"(?:^|[:_/-])(?:{names})(?:$|[:_-])", name) and not (given_file and kind == _CHECK):
                yield work._replace(kind=kind)
                return
        if runner in heavy_commands.PACKAGE_MANAGERS and self._is_new(
            (work.span, len(rest))
        ):  # `yarn jest` runs a program
            yield from self._in_command(rest, work.span, cwd)

    def _in_targets(self, names: list[str], cwd: str) -> Iterator[Work]:
        found = (self._workspace.files.read(paths.child(cwd, name)) for name in ("GNUmakefile", "makefile", "Makefile"))
        makefile = next(filter(None, found), None)
        targets = make_targets(makefile) if makefile else {}
        for name in names or list(targets)[:1]:
            if name in targets and self._is_new((makefile, name)):
                target = targets[name]
                if target.prerequisites:
                    yield from self._in_targets(target.prerequisites, cwd)
                yield from self._in_text(target.recipe, target.span, cwd)


def _folder_after_flags(words: Words, cwd: str | None) -> str | None:
    for flag, value in pairwise(words):
        if flag in _FOLDER_FLAGS:
            cwd = paths.join(cwd, value) if cwd and value else None
    return cwd


def _imports_other_code(text: str, language: str) -> bool:
    """Whether a program loads a module that may be the project's own."""
    if language == "python":
        return not set(re.findall(r"(?m)^[ \t]*(?:from|import) (\w*)", text)) <= sys.stdlib_module_names
    return re.search(r"""(?:require\(|import\(|from )["'`][.@~]""", text) is not None


def _starts_with(pattern: str, line: str) -> str:
    found = re.match(rf"(?:{pattern})(?=[ @]|$)", line)
    return found[0] if found else ""


def _launcher(line: str) -> str:
    return _starts_with(heavy_commands.LAUNCHERS, line)


def _kind(line: str, words: Words) -> str | None:
    if _starts_with(heavy_commands.TESTS, line):
        return "tests"
    if _starts_with(heavy_commands.BUILDS, line):
        return "a build"
    if _starts_with(heavy_commands.WHOLE_CHECKS, line):
        return _CHECK
    names_file = any(
        word is None or re.fullmatch(r"[^-*][^*]*\.\w+", word)
        for before, word in pairwise(words)
        if not re.fullmatch(_TAKES_SETTINGS, before or "")
    )
    return _CHECK if not names_file and _starts_with(heavy_commands.FILE_CHECKS, line) else None


def _from_first_operand(words: Words) -> Words:
    at = 0
    while at < len(words) and re.match(r"-|\w+=", words[at] or ""):
        at += 2 if words[at] in _FLAGS_WITH_VALUE else 1
    return words[at:]
