"""How a command names its script."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.hooks.command_fixes import Replacement, replace_words
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule, project_rule
from cclint.claude.commands.launch import Script
from cclint.claude.commands.lost_scripts import is_expected_here, is_lost, lost_task, lost_text, meant_script, same_tail
from cclint.claude.commands.path_words import BadPath, bad_paths, exec_form_fault, path_words
from cclint.claude.commands.started import Started, started_commands
from cclint.claude.facts.events import OPENING_EVENTS
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding, Fix, Fixer, Level, Related
from cclint.phrases import quoted
from cclint.source import Source, Span
from cclint.syntax.shell import Word


@file_rule("hook-script-missing", ERROR, started_commands)
def hook_script_missing(started: Started, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    lost = [script for script in started.launch.scripts if is_lost(workspace, started, script)]
    if lost and not exec_form_fault(workspace, started):
        mangled = {bad.span for bad in bad_paths(workspace, started, set())}
        for script in lost:
            yield from _missing(workspace, started, script) if script.span not in mangled else ()
    for command in started.launch.shell.commands[:1] if started.launch.shell else ():
        yield from _not_a_program(context, started, command.words[0]) if command.words else ()
    if task := lost_task(workspace, started):
        span, near = task
        message = f"`package.json` has no script {quoted(span.text)}, so {started.fails()}."
        yield Finding(WARNING, span, message, f"Did you mean `{near}`?" if near else "Add it, or run another.")
    if text := lost_text(workspace, started):
        message = f"{quoted(text.text)} does not exist, so this command prints nothing."
        yield Finding(WARNING, text, message, "Add the file, or correct the path.")


def _missing(workspace: Workspace, started: Started, script: Script) -> Iterator[Finding]:
    level, is_user = ERROR, started.scope is Scope.USER
    is_own = paths.is_within(script.path, workspace.home.config if is_user else started.folder)
    is_folder = workspace.files.is_folder(script.path)
    is_outside = not paths.is_within(script.path, workspace.root)
    if is_own and (is_folder or is_outside or workspace.is_surely_absent(script.path)):
        meant = meant_script(workspace, started, script.path)
    else:  # it may well be there on another machine, or in another project
        folders = [workspace.home.folder, workspace.home.config] if is_user else [started.folder] * (not is_own)
        level, meant = WARNING, next(filter(None, (same_tail(workspace, script.path, one) for one in folders)), None)
        if meant is None and not is_expected_here(workspace, started, script):
            return
    code_2 = re.match(r"python|sh$", script.interpreter or "") and "||" not in (started.launch.command.string or "")
    state = "is a folder" if is_folder else "does not exist"
    message = f"{quoted(workspace.shown(script.path))} {state}, so {started.fails(with_code_2=bool(code_2))}."
    help = f"Did you mean `{workspace.shown(meant)}`?" if meant else "Add the script, or correct the path."
    yield Finding(level, script.span, message, help)


def _not_a_program(context: Context, started: Started, word: Word) -> Iterator[Finding]:
    name = word.literal or ""
    if re.fullmatch(r"[\w-]+\.(?:sh|py|js)", name):
        if meant_script(context.workspace, started, paths.child(started.folder, name)):
            message = f"A bare `{name}` is looked for on the PATH alone, so {started.fails()}."
            yield Finding(WARNING, word.span, message, "Give its whole path.")
    elif re.fullmatch(r"/[a-z][\w:-]*", name) and not context.workspace.files.exists(name):
        message = f"This goes to a shell, which has no slash commands, so {started.fails()}."
        yield Finding(WARNING, word.span, message, "Run a script, or print text that asks Claude to use the skill.")


@file_rule("hook-path-unexpanded", ERROR, started_commands, fix="unsafe")
def hook_path_unexpanded(started: Started, context: Context) -> Iterator[Finding]:
    defined = {name for file in context.project.settings_files for name in file.root.fields_at("env")}
    for bad in bad_paths(context.workspace, started, defined):
        remedy = bad.remedy or (started.spelling(bad.meant) if bad.meant else None)
        variable = "${CLAUDE_PLUGIN_ROOT}" if started.scope is Scope.PLUGIN else "$CLAUDE_PROJECT_DIR"
        help = f"Write `{remedy}`." if remedy else f'Begin the path with `"{variable}"`.'
        fix = (
            partial(replace_words, f"Write `{remedy}`", [Replacement(started, bad.span, remedy)])
            if remedy and _is_determined(started, bad)
            else None
        )
        yield Finding(ERROR if bad.sure else WARNING, bad.span, f"This path leads nowhere: {bad.why}.", help, fix)


def _is_determined(started: Started, bad: BadPath) -> bool:
    """Whether the word names the folder that this kind of hook has, and a file in it."""
    written = re.sub(r"\\+", "/", re.sub(r"""\\?["']""", "", bad.span.text))
    if not bad.sure or re.search(r"SKILL|HOOK|^[A-Za-z]:", written):
        return False
    if "CLAUDE_" in written and ("PLUGIN" in written) != (started.scope is Scope.PLUGIN):
        return False
    if bad.meant is None:
        return bad.remedy.startswith('"')
    is_placeholder = "{" in written and "CLAUDE_" not in written
    return not is_placeholder and written.endswith(paths.relative(bad.meant, started.folder))


@file_rule("hook-args-need-shell", ERROR, started_commands)
def hook_args_need_shell(started: Started, context: Context) -> Iterator[Finding]:
    if started.hook and (fault := exec_form_fault(context.workspace, started)):
        message = f"With `args` there is no shell, so {fault[1]}."
        help = "Put the whole command line in `command`, and remove `args`."
        yield Finding(ERROR, fault[0], message, help)


@project_rule("hook-path-relative", ERROR, fix="unsafe")
def hook_path_relative(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    by_file: dict[Source, list[Replacement]] = {}
    for started in started_commands(context.project):
        opens_session = started.hook is not None and started.hook.event in OPENING_EVENTS
        if started.scope is Scope.PLUGIN:
            bases = [started.folder, paths.parent(started.source.path)]
        else:
            bases = [] if opens_session or started.is_helper else [started.folder]
        for written, span in started.launch.adrift:
            found = (paths.join(base, written or "") for base in bases)
            path = next((path for path in found if workspace.files.is_file(path)), None)
            if spelling := path and started.spelling(path):
                by_file.setdefault(started.source, []).append(Replacement(started, span, spelling))
    for places in by_file.values():
        started, span, spelling = places[0]
        if started.scope is Scope.PLUGIN:
            level = WARNING if started.folder == workspace.root else ERROR
            message = "A plugin's hooks run in the user's project, where this script is not found."
        else:
            level = WARNING
            message = f"This path is relative to Claude's current folder. After a `cd`, {started.fails()}."
        yield _for_all(level, places, message, f"Write `{spelling}`.", partial(_anchor, places))


@project_rule("hook-path-unquoted", ERROR, fix="safe")
def hook_path_unquoted(context: Context) -> Iterator[Finding]:
    by_file: dict[Source, list[Replacement]] = {}
    for started in started_commands(context.project):
        for word in path_words(started.launch.shell) if started.launch.shell else ():
            for part in word.parts:
                if (
                    part.kind == "variable"
                    and not part.quote
                    and part.text in ("CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT")
                ):
                    by_file.setdefault(started.source, []).append(
                        Replacement(started, part.span, f'"{part.span.text}"')
                    )
    for places in by_file.values():
        started, _, spelling = places[0]
        if " " in started.folder and started.scope is not Scope.USER:
            level = ERROR if " " in started.folder.removeprefix(context.workspace.root) else WARNING
            message = f"The shell splits this variable at the space in the folder's name, so {started.fails()}."
        else:
            level, message = NOTE, f"Where the folder's path has a space, the shell splits it, so {started.fails()}."
        yield _for_all(level, places, message, f"Write `{spelling}`.", partial(_quote, places, safe=level is NOTE))


def _for_all(level: Level, places: list[Replacement], message: str, help: str, fix: Fixer) -> Finding:
    """One finding for a habit that runs through a file."""
    related = [Related(span, "the same here") for _, span, _ in places[1:]]
    return Finding(level, places[0][1], message, help, fix, related)


def _anchor(places: list[Replacement]) -> Fix | None:
    """Leaves a command that has other relative paths, as in `[ -f x.sh ] && x.sh`: it would still fail after a `cd`."""
    fixed = {place.span for place in places}
    whole = [place for place in places if _has_no_other_path(place.started, fixed)]
    return replace_words("Name the scripts from any folder", whole)


def _has_no_other_path(started: Started, fixed: set[Span]) -> bool:
    shell = started.launch.inner or started.launch.shell
    if shell is None:
        return True
    words = [word for command in shell.commands for word in command.words if word.span not in fixed]
    tests_a_file = shell.nodes("test_operator") or any(command.name == "test" for command in shell.commands)
    return not tests_a_file and not any(re.match(r"[\w.][\w.-]*/", word.literal or "") for word in words)


def _quote(places: list[Replacement], *, safe: bool) -> Fix | None:
    """Quotes the variable wherever these commands split it, in tests and arguments too."""
    replacements = []
    for started in {place.started.launch.command: place.started for place in places}.values():
        shell = started.launch.shell
        assert shell is not None
        for node in shell.nodes("simple_expansion", "expansion"):
            is_folder = re.match(r"\$\{?CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT)\b", shell.text_of(node))
            holder = node.parent.parent if node.parent and node.parent.type == "concatenation" else node.parent
            if is_folder and holder and holder.type in ("command", "command_name", "unary_expression"):
                replacements.append(Replacement(started, shell.span(node), f'"{shell.span(node).text}"'))
    return replace_words("Quote the variable", replacements, safe=safe)
