"""Scripts that are given to the wrong program, by their first line or by the command."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.hooks import loaded
from cclint.checks.hooks.commands import fails, may_run_on
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, project_rule
from cclint.claude.commands.launch import Language, language_by_extension, language_of, shebang_program
from cclint.claude.commands.started import Started
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding, Related
from cclint.phrases import closest
from cclint.source import Source

_PROGRAMS: dict[Language | None, str] = {"shell": "bash", "python": "python3", "javascript": "node"}
_NAMES: dict[Language | None, str] = {"shell": "shell", "python": "Python", "javascript": "JavaScript"}
_COMMON_PROGRAMS = ("bash", "python", "python3", "node")
_REAL_LOOK_ALIKES = r"dash|ash|rbash|bats|nodejs|[a-z]+ython[\d.]*|python[\d.]+\w*|pythonw"
_FOLDER_OF_NO_SYSTEM = r"/(?:usr|user/bin|urs/bin|bin/usr|usr/bin/env|usr/bin/bin|)"
# A shebang that is indented, further down, or mistyped as `!#/bin/sh`, `# !/bin/sh` or `#/bin/sh`.
_MISPLACED_SHEBANG = r"(?m)^[ \t]*(?:#!|!#|# !|#(?=/)) ?(/\S*bin/[^\r\n]*)\r?\n"
_TYPICAL_LINES: dict[Language, str] = {
    "python": r"(?m)^(?:import [\w., ]+|from [\w.]+ import .+|def \w+\(.*\):)\r?$",
    "javascript": r"""(?m)^(?:const .+ = .+|import .+ from ["'].+)$""",
    "shell": r"(?m)^(?:fi|done|esac|exit \d+|set -[a-z]+( pipefail)?|(?:echo|touch|exec) [^=(].*)\r?$",
}


def language_in(source: Source) -> Language | None:
    """The language that the text is plainly in. A script may hold another, so the first sign decides."""
    signs = [(found.start(), name) for name, line in _TYPICAL_LINES.items() if (found := re.search(line, source.text))]
    start, language = min(signs, default=(0, None))
    may_be_in_a_string = re.search(r"""<<|["'`]|\bexec\b""", re.sub(r"(?m)^[ \t]*(?:#|// ).*", "", source.text[:start]))
    return None if may_be_in_a_string else language


@project_rule("hook-shebang-broken", ERROR)
def hook_shebang_broken(context: Context) -> Iterator[Finding]:
    for started, script, source in loaded.scripts(context.project):
        finding: Finding | None
        if source.is_utf16:
            message = f"This script is saved as UTF-16, which no interpreter reads, so {fails(started)}."
            finding = Finding(PROVEN, source.head, message, "Save it as UTF-8.")
        elif script.interpreter or not may_run_on(context.workspace, started, "linux", "macos"):
            continue
        elif source.bom or not source.text.startswith("#!"):
            finding = _no_shebang(started, source)
        else:
            finding = _wrong_program(started, source) or _wrong_form(context.workspace, started, source)
        # In a personal script, a program that cclint does not know may well be on its owner's machine.
        if finding and (finding.evidence is PROVEN or context.workspace.is_shared(source.path)):
            yield finding._replace(related=[Related(script.span, "started here")])


def _no_shebang(started: Started, source: Source) -> Finding | None:
    misplaced = re.search(_MISPLACED_SHEBANG, source.text)
    if misplaced and re.search(r"(?m)^[ \t]*[^#\s]", source.text[: misplaced.start()]):
        misplaced = None  # below code, it may be part of a text that the script writes
    named = paths.name(misplaced[1].split()[-1]) if misplaced else ""
    language = language_of(named) or language_by_extension(source.path) or language_in(source)
    if language in (None, "shell") and not started.args:  # sh then runs it, which is often good enough
        return None
    cause = "A byte order mark hides the shebang" if source.bom and misplaced else "The first line is not a shebang"
    effect = fails(started) if started.args else "sh is given the script, and cannot run its language"
    shebang = f"#!{misplaced[1]}" if misplaced else _through_env(_PROGRAMS.get(language, "bash"))
    help = f"Make the very first line `{shebang}`{', and save it without a byte order mark' if source.bom else ''}."
    return Finding(PROVEN, source.head, f"{cause}, so {effect}.", help)


def _wrong_program(started: Started, source: Source) -> Finding | None:
    name, language = shebang_program(source) or "", language_in(source)
    if language and language_of(name) not in (None, "other", language) and name not in ("uv", "bun"):
        why = f"This is a {_NAMES[language]} script, which `{name}` cannot run"
        return _broken(PROVEN, started, source, why, _PROGRAMS[language])
    if re.fullmatch(r"#!\s*(?:\S*/)?env\s*", source.head.text):
        why = "`env` is given no program, and starts the script again for ever"
        return _broken(PROVEN, started, source, why, _PROGRAMS.get(language_by_extension(source.path), "bash"))
    is_unknown = name and not language_of(name) and not re.fullmatch(_REAL_LOOK_ALIKES, name)
    if is_unknown and (meant := closest(name.removeprefix("env"), _COMMON_PROGRAMS, cutoff=0.75)):
        return _broken(SUSPECTED, started, source, f"`{name}` looks like a misspelling of `{meant}`", meant)
    return None


def _wrong_form(workspace: Workspace, started: Started, source: Source) -> Finding | None:
    """The program is right, and its folder or its arguments are not."""
    path, *arguments = source.head.text[2:].split() or [""]
    name, is_env = shebang_program(source) or "", paths.name(path) == "env"
    command = " ".join(arguments if is_env else [name, *arguments])
    broken = partial(_broken, PROVEN, started, source)
    if path.startswith(("~", "$")) or re.fullmatch(r"(?:usr/)?(?:bin/)?\w+", path):
        return broken(f"On Linux and macOS `{path}` is looked for, as written, in the current folder", command)
    if name and re.fullmatch(_FOLDER_OF_NO_SYSTEM, paths.parent(path)):
        return broken(f"No system has `{path}`", command)
    if not may_run_on(workspace, started, "linux"):  # macOS splits a shebang's arguments
        return None
    if is_env and len(arguments) > 1 and not arguments[0].startswith("-") and "=" not in arguments[0]:
        return broken(f"On Linux `env` looks for one program called `{command}`", command)
    if paths.name(path) in ("bash", "sh") and (len(arguments) > 1 or command.startswith(f"{name} #")):
        why = f"On Linux `{name}` gets `{' '.join(arguments)}` as one argument"
        return broken(why, command.partition(" #")[0])
    if re.match(r"/(?:Users|home|opt/homebrew)/", path):
        return _broken(SUSPECTED, started, source, f"Other machines may not have `{path}`", command)
    return None


def _broken(evidence: Evidence, started: Started, source: Source, why: str, command: str) -> Finding:
    return Finding(evidence, source.head, f"{why}, so {fails(started)}.", f"Write `{_through_env(command)}`.")


def _through_env(command: str) -> str:
    needs_splitting = " " in command and not command.startswith("-S")
    return f"#!/usr/bin/env -S {command}" if needs_splitting else f"#!/usr/bin/env {command}"


@project_rule("hook-interpreter-wrong", ERROR)
def hook_interpreter_wrong(context: Context) -> Iterator[Finding]:
    for _, script, source in loaded.scripts(context.project):
        if not script.interpreter_span or script.interpreter in ("uv", "bun") or script.language == "other":
            continue
        signs = {language_by_extension(script.path), language_of(shebang_program(source) or ""), language_in(source)}
        language, *others = signs - {None} or {script.language}
        if not others and language != script.language and language in _PROGRAMS:
            message = (
                f"`{paths.name(script.path)}` is a {_NAMES[language]} script, which `{script.interpreter}` cannot run."
            )
            help = f"Run it with a program for that language, such as `{_PROGRAMS[language]}`."
            evidence = Evidence.proven_if(language_in(source) or shebang_program(source))  # a name alone is no proof
            yield Finding(evidence, script.interpreter_span, message, help)
