"""Scripts that are there, and that the system cannot start."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.hooks import loaded
from cclint.checks.hooks.commands import fails, may_run_on
from cclint.checks.rule import ERROR, PROVEN, REDUCED, Context, project_rule
from cclint.claude.commands import platforms
from cclint.claude.commands.launch import language_by_extension, shebang_program
from cclint.claude.commands.started import Started
from cclint.claude.facts.events import OPENING_EVENTS
from cclint.claude.workspace import Workspace
from cclint.files import git, paths
from cclint.finding import Evidence, Finding, Fix, MakeExecutable, Related, Rewrite
from cclint.source import Source, Span
from cclint.syntax.json import parse_json

_HAS_A_FALLBACK = r"-x |\|\| *(?:ba)?sh "  # `[ -x a.sh ] && a.sh`, or `a.sh || bash a.sh`
_FATAL_WITH_CR = r"(?m)^[ \t]*(?:fi|done|esac|exit \d+|set -[\w ]+)\r$"
_REQUIRE = r"(?m)^(?:const|let|var) [^=]{1,200}= (require)\("  # `const fs = require(`
# It is defined or imported, or a file that is imported for its effect may make it global.
_OWN_REQUIRE = r"""createRequire|require\s*=|(?:function|import|as) require\b|[{,]\s*require\s*[,}]|import +["']\."""
# As the first statement, where it cannot be part of a string.
_IMPORT = r"""(?:\s|#!.*|//.*|/\*(?s:.*?)\*/|["']use strict["'];?)*+(import) +[\w{*"']"""
# These may name a loader, which translates the file.
_NODE_OPTIONS = r"\s(?:-r|--(?:import|require|loader|experimental-\S+))\b|NODE_OPTIONS"


@project_rule("hook-script-not-executable", ERROR, fix="unsafe")
def hook_script_not_executable(context: Context) -> Iterator[Finding]:
    workspace, seen = context.workspace, set()
    opening = [one for one in loaded.commands(context.project) if one.hook and one.hook.event in OPENING_EVENTS]
    may_be_set_at_start = any(re.search(r"chmod (?:-R )?(?:\w*\+r?x|7)", one.launch.code) for one in opening)
    for started in loaded.commands(context.project):
        for script in started.launch.scripts:
            entry, path = workspace.files.entry(script.path), workspace.files.real(script.path)
            is_for_windows = paths.extension(path) in ("bat", "exe", "ps1")
            if script.interpreter or script.source is None or entry is None or is_for_windows or path in seen:
                continue
            seen.add(path)
            shown, command = workspace.shown(script.path), started.launch.command.string or ""
            if not entry.executable and "chmod" not in command:
                may_cope = path.endswith(".cmd") or re.search(_HAS_A_FALLBACK, command)
                is_mended = may_be_set_at_start and started not in opening
                evidence = Evidence.proven_if(not may_cope and not is_mended)
                message = f"`{shown}` is not executable, so on Linux and macOS {fails(started)}."
                fix = partial(_make_executable, script.source, path) if evidence is PROVEN else None
                yield Finding(evidence, script.span, message, f"Run `chmod +x {shown}`.", fix)
            elif workspace.layout.tree.loses_execute_bit(path):
                message = f"git has no execute bit for `{shown}`, so in a clone on Linux or macOS {fails(started)}."
                help = f"Run `git update-index --chmod=+x {shown}`."
                yield Finding(PROVEN, script.span, message, help, impact=REDUCED)


def _make_executable(script: Source, real_path: str) -> Fix | None:
    """Without a shebang, sh is given the script. On another language it exits 2, which blocks."""
    if script.text.startswith("#!") or language_by_extension(script.path) == "shell":
        return Fix("Make it executable", [MakeExecutable(real_path)])
    return None


@project_rule("hook-script-crlf", ERROR, fix="unsafe")
def hook_script_crlf(context: Context) -> Iterator[Finding]:
    for started, script, source in loaded.scripts(context.project):
        if (
            "\r" not in source.text
            or source.is_utf16
            or not _reaches_others_with_cr(context.workspace, started, source)
        ):
            continue
        in_shebang = not script.interpreter and re.match(r"#!(?!.* -S).*\r", source.text)
        fatal_line = re.search(_FATAL_WITH_CR, source.text)
        has_few = "\n" in source.text and source.newline != "\r\n"
        span = source.head
        if in_shebang:
            effect = f"the shebang ends in a carriage return and {fails(started)}"
        elif script.language == "shell" and (fatal_line or not has_few):
            effect = "the shell takes the carriage return for part of each line's last word"
            if fatal_line and source.newline == "\n":
                span = source.span(fatal_line.start(), fatal_line.end() - 1)
        else:
            continue
        yield Finding(
            Evidence.proven_if(in_shebang or fatal_line),
            span,
            f"This script has CRLF line ends, so on Linux and macOS {effect}.",
            "Save it with LF line ends. `*.sh text eol=lf` in `.gitattributes` keeps shell scripts so.",
            partial(_save_with_lf, source),
            [Related(script.span, "started here")],
        )


def _reaches_others_with_cr(workspace: Workspace, started: Started, script: Source) -> bool:
    """On Windows, git may have added the carriage returns on checkout."""
    if platforms.this_platform() != "windows":
        return True
    listed = git.run(workspace.root, "--literal-pathspecs", "ls-files", "--eol", "--", script.path) or b""
    return may_run_on(workspace, started, "linux", "macos") and listed.startswith((b"i/crlf", b"i/mixed"))


def _save_with_lf(script: Source) -> Fix:
    text = script.text.replace("\r\n" if "\n" in script.text else "\r", "\n")
    return Fix("Save it with LF", [Rewrite(script.path, text)])


@project_rule("hook-require-in-module", ERROR)
def hook_require_in_module(context: Context) -> Iterator[Finding]:
    for started, script, source in loaded.scripts(context.project):
        if (script.interpreter or shebang_program(source)) != "node":
            continue
        kind, related = _module_kind(context.workspace, source.path), [Related(script.span, "started here")]
        if kind == "module" and (span := _call_of_require(source)):
            message = f"Node loads this file as an ES module, which has no `require`, so {fails(started)}."
            help = "Use `import`. Or end the file's name in `.cjs`, and change the command to match."
            yield Finding(PROVEN, span, message, help, related=related)
        elif kind == "commonjs" and (statement := re.match(_IMPORT, source.text)):
            texts = (one.source.text for one in context.project.settings_files)
            has_options = re.search(_NODE_OPTIONS, f"{started.launch.code}\n{source.head.text}")
            if not has_options and not any("NODE_OPTIONS" in text for text in texts):
                message = f"Node loads this file as CommonJS, which has no `import` statement, so {fails(started)}."
                help = "End the file's name in `.mjs`, and change the command to match."
                yield Finding(PROVEN, source.span(*statement.span(1)), message, help, related=related)


def _call_of_require(source: Source) -> Span | None:
    call = re.search(_REQUIRE, source.text)
    if call is None or re.search(_OWN_REQUIRE, source.text):
        return None
    may_be_in_a_string = "`" in source.text[: call.start()]
    return None if may_be_in_a_string else source.span(*call.span(1))


def _module_kind(workspace: Workspace, path: str) -> str | None:
    """What Node takes it for, whatever it holds. The nearest `package.json` decides for `.js`."""
    if paths.extension(path) != "js":
        return {"mjs": "module", "cjs": "commonjs"}.get(paths.extension(path))
    folders = sorted(paths.lineage(paths.parent(workspace.files.real(path))), key=len, reverse=True)
    manifest = next(filter(None, (workspace.files.read(paths.child(one, "package.json")) for one in folders)), None)
    return parse_json(manifest).root.string_at("type") if manifest else None
