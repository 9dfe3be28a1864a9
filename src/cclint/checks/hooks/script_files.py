"""Scripts that are there, and that the system cannot start."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import ERROR, WARNING, Context, project_rule
from cclint.claude.launch import Script, language_by_extension, language_of, shebang_program
from cclint.claude.started import Started, started_commands, started_scripts
from cclint.files import paths
from cclint.finding import Finding, Fix, MakeExecutable, Related, Rewrite
from cclint.fixes.hook_commands import replace_words, set_shebang
from cclint.source import Source

_PROGRAMS = {"shell": "bash", "python": "python3", "javascript": "node"}


@project_rule("hook-script-not-executable", ERROR, fix="unsafe")
def hook_script_not_executable(context: Context) -> Iterator[Finding]:
    workspace, seen = context.workspace, set()
    for started in started_commands(context.project):
        for script in started.launch.scripts:
            entry, path = workspace.files.entry(script.path), workspace.files.real(script.path)
            is_for_windows = paths.extension(path) in ("bat", "exe", "ps1") or (
                path.endswith(".cmd") and not script.source
            )
            if script.interpreter or script.source is None or entry is None or is_for_windows or path in seen:
                continue
            seen.add(path)
            shown, text = workspace.shown(script.path), started.launch.command.string or ""
            if not entry.executable and "chmod" not in text:
                level = WARNING if path.endswith(".cmd") or re.search(r"-x |\|\| *(?:ba)?sh ", text) else ERROR
                message = f"`{shown}` is not executable, so on Linux and macOS {started.fails()}."
                fix = Fix("Make it executable", [MakeExecutable(path)])
                yield Finding(level, script.span, message, f"Run `chmod +x {shown}`.", partial(_given, fix))
            elif workspace.layout.tree.loses_execute_bit(path):
                message = (
                    f"git has `{shown}` without the execute bit, so in a clone on Linux or macOS {started.fails()}."
                )
                yield Finding(WARNING, script.span, message, f"Run `git update-index --chmod=+x {shown}`.")


@project_rule("hook-script-crlf", ERROR, fix="unsafe")
def hook_script_crlf(context: Context) -> Iterator[Finding]:
    for started, script, source in started_scripts(context.project):
        if source.newline != "\r\n":
            continue
        if not script.interpreter and source.text.startswith("#!") and " -S" not in source.head.text:
            sure, effect = True, f"the shebang ends in a carriage return and {started.fails()}"
        elif script.language == "shell":
            sure = re.search(r"(?m)^[ \t]*(?:fi|done|esac|exit \d+|set -[\w ]+)\r$", source.text) is not None
            effect = "the shell takes the carriage return for part of each line's last word"
        else:
            continue
        message = f"This script has CRLF line ends, so on Linux and macOS {effect}."
        help = "Save it with LF, and keep it so with `eol=lf` in `.gitattributes`."
        fix = Fix("Save it with LF", [Rewrite(source.path, source.text.replace("\r\n", "\n"))])
        level = ERROR if sure and os.name != "nt" else WARNING  # on Windows, git may have added them on checkout
        yield Finding(level, source.head, message, help, partial(_given, fix), [Related(script.span, "started here")])


@project_rule("hook-shebang-broken", ERROR, fix="unsafe")
def hook_shebang_broken(context: Context) -> Iterator[Finding]:
    for started, script, source in started_scripts(context.project):
        if not script.interpreter and (fault := _shebang_fault(started, source)):
            why, fix = fault
            related = [Related(script.span, "started here")]
            help = "Make the very first line a shebang such as `#!/usr/bin/env bash`."
            yield Finding(ERROR, source.head, f"{why}.", help, partial(_given, fix), related)


@project_rule("hook-interpreter-wrong", ERROR, fix="unsafe")
def hook_interpreter_wrong(context: Context) -> Iterator[Finding]:
    for started, script, source in started_scripts(context.project):
        language = language_by_extension(script.path)
        declared = language_of(shebang_program(source) or "")
        is_general = script.interpreter in ("uv", "bun") or script.language == "other"
        if (
            script.interpreter_span
            and not is_general
            and language not in (None, script.language)
            and declared in (None, language)
        ):
            yield _wrong_interpreter(started, script, _PROGRAMS[language or ""])


def _wrong_interpreter(started: Started, script: Script, program: str) -> Finding:
    span = script.interpreter_span or script.span
    message = f"`{script.interpreter}` cannot read `{paths.name(script.path)}`, which is in another language."
    fix = partial(replace_words, f"Run it with {program}", [(started, span, program)])
    return Finding(ERROR, span, message, f"Write `{program}`.", fix)


def _shebang_fault(started: Started, source: Source) -> tuple[str, Fix] | None:
    line = source.head.text
    if line.startswith("#!") and not source.bom:
        program, *rest = line[2:].split() or [""]
        if program and not program.startswith("/") and re.fullmatch(r"(?:usr/)?(?:bin/)?\w+", program):
            named = " ".join(rest) if program.endswith("env") else paths.name(program)
            return f"`{program}` is looked for in the current folder, so {started.fails()}", set_shebang(
                source.head, named
            )
        if program.endswith("/env") and len(rest) > 1 and not rest[0].startswith("-") and "=" not in rest[0]:
            why = f"On Linux `env` looks for one program called `{' '.join(rest)}`, so {started.fails()}"
            return why, set_shebang(source.head, f"-S {' '.join(rest)}")
        return None
    late = re.search(r"(?m)^[ \t]*(?:#!|!#|# !|#(?=/)) ?(/\S*bin/[^\r\n]*)\r?\n", source.text[:500])
    named = paths.name(late[1].split()[-1]) if late else ""
    language = language_of(named) or language_by_extension(source.path)
    if language in (None, "shell") and not started.args:  # sh then runs it, which is often good enough
        return None
    cause = "A byte order mark hides the shebang" if source.bom and late else "The first line is not a shebang"
    effect = started.fails() if started.args else "sh is given the script, and cannot read it"
    shebang = f"#!{late[1]}" if late else f"#!/usr/bin/env {_PROGRAMS.get(language or '', 'bash')}"
    body = source.text.replace(late[0], "", 1) if late else source.text
    return f"{cause}, so {effect}", Fix("Begin with a shebang", [Rewrite(source.path, f"{shebang}\n{body}")])


def _given(fix: Fix) -> Fix:
    return fix
