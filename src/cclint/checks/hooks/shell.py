"""Shell text that the shell which gets it cannot run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.hooks import loaded
from cclint.checks.hooks.commands import Replacement, fails, replace_words
from cclint.checks.hooks.shebangs import language_in
from cclint.checks.rule import ERROR, PROVEN, Context, project_rule
from cclint.claude.commands import platforms
from cclint.claude.commands.launch import Script, language_by_extension, shebang_program
from cclint.claude.commands.started import Started, is_personal
from cclint.claude.project import Project
from cclint.finding import Edit, Evidence, Finding, Fix, Fixer, Related, Rewrite
from cclint.source import Source, Span
from cclint.syntax.bashisms import Bashism, bashisms
from cclint.syntax.shell import Shell, closing_change, parse_script
from cclint.syntax.shell_balance import syntax_fault

# An `exec python3 "$0"` with more text below it, which is for that other program.
_HANDS_OVER = r"""(?m)^["']*exec["']* +["'$/a-z].*\n\s*+[^\s#]"""
# After `&>`: `/dev/null &`. dash starts the command in the background too.
_TO_BACKGROUND = r" *\S+ *(?:2>&1 *)?&(?![&>])"
# `source ~/.profile 2>/dev/null` or `source .env || true`, whose author expects that it may fail.
_OPTIONAL_SOURCE = r"source [^;&|]*(?:2> */dev/null|\|\|)"


@project_rule("hook-needs-bash", ERROR, fix="unsafe")
def hook_needs_bash(context: Context) -> Iterator[Finding]:
    for started in (one for one in loaded.commands(context.project) if _may_get_dash(one, context)):
        if started.launch.shell:
            why = "Commands run under `/bin/sh`"
            if started.hook and started.hook.handler.string_at("shell"):
                why += ', even with `"shell": "bash"`'
            help = "Wrap the command in `bash -c '…'`"
            yield from _under_sh(started.launch.shell, why, help)
        if started.launch.inner and (sh := re.match(r"(?:\S*/)?sh(?= -l?c +')", started.launch.command.string or "")):
            fix = partial(_replace_sh, started, started.launch.command.locate(*sh.span()))
            yield from _under_sh(started.launch.inner, "`sh` runs this text", "Write `bash -c`", fix)
    for started, script, source in _shell_scripts(context.project):
        if not _may_get_dash(started, context):
            continue
        shell = parse_script(source)
        if script.interpreter == "sh" and script.interpreter_span:
            fix = partial(_replace_sh, started, script.interpreter_span)
            for found in _under_sh(shell, "`sh` runs this script whatever its shebang says", "Write `bash`", fix):
                yield found._replace(span=script.interpreter_span, related=[Related(found.span, "needs bash")])
        elif not script.interpreter and (source.bom or shebang_program(source) in (None, "sh")):
            why = "A byte order mark hides the shebang, so" if source.bom else "With this first line,"
            help = "Make the very first line `#!/usr/bin/env bash`"
            yield from _under_sh(shell, f"{why} `/bin/sh` runs the script", help, partial(_bash_shebang, source))


def _may_get_dash(started: Started, context: Context) -> bool:
    return platforms.sh_is_dash() or not is_personal(context.workspace, started.source)


@project_rule("hook-shell-syntax", ERROR)
def hook_shell_syntax(context: Context) -> Iterator[Finding]:
    for shell, started in shell_texts(context.project).items():
        if fault := syntax_fault(shell):
            message = (
                f"The shell cannot parse this: {fault.detail}. On reaching it, {fails(started, with_code_2=True)}."
            )
            is_script = fault.span.source is not started.source
            help = f"Correct it.{' `bash -n FILE` checks a script without running it.' if is_script else ''}"
            # A shell reads a script as it goes, so it may never get past an unindented `exit`.
            may_end_first = is_script and re.search(r"(?m)^exit\b", shell.text[: fault.span.start])
            yield Finding(Evidence.proven_if(not may_end_first), fault.span, message, help)


@project_rule("hook-environment-lost", ERROR)
def hook_environment_lost(context: Context) -> Iterator[Finding]:
    for shell, started in shell_texts(context.project).items():
        is_script = shell not in (started.launch.shell, started.launch.inner)
        is_sourced = is_script and any(script.interpreter in ("source", ".") for script in started.launch.scripts)
        if started.hook is None or is_sourced or re.search(r"CLAUDE_ENV_FILE|\btrap\b", started.launch.code):
            continue
        if node := closing_change(shell):
            message = "A hook has a shell of its own, so what this sets is gone before Claude runs a command."
            help = """Have a SessionStart hook save the line, as in `echo 'export A=b' >> "$CLAUDE_ENV_FILE"`."""
            yield Finding(Evidence.proven_if(not is_script), shell.span(node), message, help)


@project_rule("hook-python-syntax", ERROR)
def hook_python_syntax(context: Context) -> Iterator[Finding]:
    for started, script, source in loaded.scripts(context.project):
        is_python = script.language == "python" and language_by_extension(script.path) in (None, "python")
        is_current = "python2" not in (script.interpreter or source.head.text)
        if is_python and is_current and language_in(source) in (None, "python") and not source.is_utf16:
            from cclint.syntax.python_faults import python_fault

            if fault := python_fault(source):
                message = f"Python cannot parse this: {fault.detail}. No line of it runs, so {fails(started)}."
                help = "Correct it. `python3 -m py_compile` checks a script without running it."
                yield Finding(PROVEN, fault.span, message, help, related=[Related(script.span, "started here")])


def shell_texts(project: Project) -> dict[Shell, Started]:
    """The command lines, and the shell scripts that they start."""
    texts = [(shell, one) for one in loaded.commands(project) for shell in (one.launch.shell, one.launch.inner)]
    texts += ((parse_script(source), started) for started, _, source in _shell_scripts(project))
    return {shell: started for shell, started in texts if shell}


def _shell_scripts(project: Project) -> Iterator[tuple[Started, Script, Source]]:
    """Leaves out those with a graver fault, which other rules report, and those for other shells."""
    for started, script, source in loaded.scripts(project):
        program = script.interpreter or shebang_program(source)
        if script.language != "shell" or program not in (None, "sh", "bash", "dash"):
            continue
        is_shell = {language_by_extension(script.path), language_in(source)} <= {None, "shell"}
        if is_shell and "\r" not in source.text and not source.is_utf16 and not re.search(_HANDS_OVER, source.text):
            yield started, script, source


def _under_sh(shell: Shell, why: str, use_bash: str, fix: Fixer | None = None) -> Iterator[Finding]:
    found = [one for one in bashisms(shell) if not (one.text.startswith("&>") and re.match(_TO_BACKGROUND, _rest(one)))]
    if found:
        first = found[0]
        message = f"{why}. Where that is dash, as on Debian and Ubuntu, `{first.text}` is {first.effect}."
        help = f"{use_bash}, or use only POSIX shell syntax."
        related = [Related(other.span, "also needs bash") for other in found[1:6]]
        is_needed = any(one.is_fatal and not re.match(_OPTIONAL_SOURCE, one.text + _rest(one)) for one in found)
        yield Finding(Evidence.proven_if(is_needed), first.span, message, help, fix if is_needed else None, related)


def _rest(bashism: Bashism) -> str:
    """What follows it on its line."""
    return bashism.span.source.text[bashism.span.end : bashism.span.end + 500].partition("\n")[0]


def _bash_shebang(source: Source) -> Fix:
    if source.bom:
        return Fix("Remove the byte order mark", [Rewrite(source.path, source.text)])
    has_shebang = source.head.text.startswith(("#!", "#/", "!#"))
    edit = Edit(source.head, "#!/usr/bin/env bash") if has_shebang else Edit(source.span(0, 0), "#!/usr/bin/env bash\n")
    return Fix("Start it with bash", [edit])


def _replace_sh(started: Started, sh: Span) -> Fix | None:
    return replace_words("Run it with bash", [Replacement(started, sh, "bash")])
