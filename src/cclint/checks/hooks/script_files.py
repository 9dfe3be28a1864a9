"""Scripts that are there, and that the system cannot start."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.rule import ERROR, WARNING, Context, project_rule
from cclint.claude.commands.launch import language_by_extension, language_of, shebang_program
from cclint.claude.commands.lost_scripts import lost_neighbours
from cclint.claude.commands.shebangs import PROGRAMS, bad_shebang, language_in
from cclint.claude.commands.started import Started, is_module, started_commands, started_scripts
from cclint.files import paths
from cclint.finding import Edit, Finding, Fix, MakeExecutable, Related, Rewrite
from cclint.source import Source


@project_rule("hook-script-not-executable", ERROR, fix="unsafe")
def hook_script_not_executable(context: Context) -> Iterator[Finding]:
    workspace, seen = context.workspace, set()
    for started in started_commands(context.project):
        for script in started.launch.scripts:
            entry, path = workspace.files.entry(script.path), workspace.files.real(script.path)
            is_for_windows = paths.extension(path) in ("bat", "exe", "ps1")
            if script.interpreter or script.source is None or entry is None or is_for_windows or path in seen:
                continue
            seen.add(path)
            shown, text = workspace.shown(script.path), started.launch.command.string or ""
            if not entry.executable and "chmod" not in text:
                level = WARNING if path.endswith(".cmd") or re.search(r"-x |\|\| *(?:ba)?sh ", text) else ERROR
                message = f"`{shown}` is not executable, so on Linux and macOS {started.fails()}."
                fix = Fix("Make it executable", [MakeExecutable(path)])
                yield Finding(
                    level,
                    script.span,
                    message,
                    f"Run `chmod +x {shown}`.",
                    partial(_given, fix) if level is ERROR and _is_readable_when_run(script.source) else None,
                )
            elif workspace.layout.tree.loses_execute_bit(path):
                message = f"git has no execute bit for `{shown}`, so in a clone on Linux or macOS {started.fails()}."
                yield Finding(WARNING, script.span, message, f"Run `git update-index --chmod=+x {shown}`.")


@project_rule("hook-helper-missing", WARNING)
def hook_helper_missing(context: Context) -> Iterator[Finding]:
    for _, script, source in started_scripts(context.project):
        for span in lost_neighbours(context.workspace, source) if script.language == "shell" else ():
            message = f"There is no `{span.text}` beside this script, so this line fails."
            related = [Related(script.span, "started here")]
            yield Finding(WARNING, span, message, "Add the file, or correct its name.", None, related)


@project_rule("hook-script-crlf", ERROR, fix="unsafe")
def hook_script_crlf(context: Context) -> Iterator[Finding]:
    for started, script, source in started_scripts(context.project):
        if "\r" not in source.text or source.is_utf16:
            continue
        line = source.head
        if not script.interpreter and re.match(r"#!(?!.* -S).*\r", source.text):
            sure, effect = True, f"the shebang ends in a carriage return and {started.fails()}"
        elif script.language == "shell":
            fatal = re.search(r"(?m)^[ \t]*(?:fi|done|esac|exit \d+|set -[\w ]+)\r$", source.text)
            if not fatal and "\n" in source.text and source.newline != "\r\n":
                continue
            sure, effect = bool(fatal), "the shell takes the carriage return for part of each line's last word"
            line = source.span(fatal.start(), fatal.end() - 1) if fatal and source.newline == "\n" else line
        else:
            continue
        message = f"This script has CRLF line ends, so on Linux and macOS {effect}."
        help = "Save it with LF, and keep it so with `eol=lf` in `.gitattributes`."
        level = ERROR if sure and os.name != "nt" else WARNING  # on Windows, git may have added them on checkout
        yield Finding(
            level,
            line,
            message,
            help,
            None if os.name == "nt" else partial(_resave, source),
            [Related(script.span, "started here")],
        )


@project_rule("hook-shebang-broken", ERROR, fix="unsafe")
def hook_shebang_broken(context: Context) -> Iterator[Finding]:
    for started, script, source in started_scripts(context.project):
        related = [Related(script.span, "started here")]
        if source.is_utf16:
            message = f"This script is saved as UTF-16, which no interpreter reads, so {started.fails()}."
            yield Finding(ERROR, source.head, message, "Save it as UTF-8.", partial(_resave, source), related)
        elif script.interpreter:
            continue
        elif source.bom or not source.text.startswith("#!"):
            yield from (found._replace(related=related) for found in _without_shebang(started, source))
        elif (bad := bad_shebang(source)) and (bad.sure or context.workspace.is_shared(source.path)):
            fix = Fix(f"Write `{bad.better}`", [Edit(source.head, bad.better)])
            message = f"{bad.why}, so {started.fails()}."
            level = ERROR if bad.sure else WARNING
            yield Finding(
                level,
                source.head,
                message,
                f"{fix.title}.",
                partial(_given, fix) if bad.sure and _keeps_program(source, bad.better) else None,
                related,
            )


@project_rule("hook-interpreter-wrong", ERROR)
def hook_interpreter_wrong(context: Context) -> Iterator[Finding]:
    for _, script, source in started_scripts(context.project):
        if not script.interpreter_span or script.interpreter in ("uv", "bun") or script.language == "other":
            continue
        signs = {language_by_extension(script.path), language_of(shebang_program(source) or ""), language_in(source)}
        language, *others = signs - {None} or {script.language}
        if not others and language != script.language and language in PROGRAMS:
            span, program = script.interpreter_span, PROGRAMS[language]
            message = f"`{script.interpreter}` cannot read `{paths.name(script.path)}`, which is in another language."
            yield Finding(ERROR, span, message, f"Write `{program}`.")


@project_rule("hook-require-in-module", ERROR)
def hook_require_in_module(context: Context) -> Iterator[Finding]:
    for started, script, source in started_scripts(context.project):
        if (script.interpreter or shebang_program(source)) != "node":
            continue
        call = re.search(r"(?m)^(?:const|let|var) [^=]{1,200}= (require)\(", source.text)
        is_plain = call and not re.search(r"createRequire|require\s*=", source.text)
        if call and is_plain and "`" not in source.text[: call.start()] and is_module(context.workspace, source.path):
            message = f"Node loads this file as an ES module, which has no `require`, so {started.fails()}."
            help = "Use `import`, or end the file's name in `.cjs`."
            yield Finding(
                ERROR, source.span(*call.span(1)), message, help, None, [Related(script.span, "started here")]
            )


def _without_shebang(started: Started, source: Source) -> Iterator[Finding]:
    late = re.search(r"(?m)^[ \t]*(?:#!|!#|# !|#(?=/)) ?(/\S*bin/[^\r\n]*)\r?\n", source.text[:500])
    named = paths.name(late[1].split()[-1]) if late else ""
    language = language_of(named) or language_by_extension(source.path) or language_in(source)
    if language in (None, "shell") and not started.args:  # sh then runs it, which is often good enough
        return
    cause = "A byte order mark hides the shebang" if source.bom and late else "The first line is not a shebang"
    effect = started.fails() if started.args else "sh is given the script, and cannot read it"
    shebang = f"#!{late[1]}" if late else f"#!/usr/bin/env {PROGRAMS.get(language, 'bash')}"
    help = f"Make the very first line `{shebang}`."
    yield Finding(ERROR, source.head, f"{cause}, so {effect}.", help, partial(_begin_with, source, shebang, late))


def _given(fix: Fix) -> Fix:
    return fix


def _is_readable_when_run(source: Source) -> bool:
    """Without a shebang sh is given the script. On another language it exits 2, which blocks."""
    return source.text.startswith("#!") or language_by_extension(source.path) == "shell"


def _keeps_program(source: Source, better: str) -> bool:
    return not re.match(r"#! *[~$]", source.text) and shebang_program(source) == shebang_program(Source("", better))


def _resave(script: Source) -> Fix:
    text = script.text.replace("\r\n" if "\n" in script.text else "\r", "\n")
    return Fix("Save it as UTF-8 with LF", [Rewrite(script.path, text)])


def _begin_with(source: Source, shebang: str, late: re.Match[str] | None) -> Fix | None:
    """Only a shebang that is there already, below blank lines and comments, says which program is meant."""
    if late is None or re.search(r"(?m)^[ \t]*[^#\s]", source.text[: late.start()]):
        return None
    return Fix("Begin with the shebang", [Rewrite(source.path, f"{shebang}\n{source.text.replace(late[0], '', 1)}")])
