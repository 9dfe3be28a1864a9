"""Paths of scripts that work only from some folders."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks.hooks import loaded
from cclint.checks.hooks.commands import Replacement, exits_2_without, fails, path_words, replace_words, spelling
from cclint.checks.hooks.unexpanded_paths import unexpanded_paths
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, Context, project_rule
from cclint.claude.commands.started import Started
from cclint.claude.facts.events import OPENING_EVENTS
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Finding, Fix, Fixer, Impact, Related
from cclint.source import Source, Span

_RETURNS_AFTER_CD = "CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR"
_FOLDERS = ("CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT")


@project_rule("hook-path-relative", ERROR, fix="unsafe")
def hook_path_relative(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    by_file: dict[Source, list[Replacement]] = {}
    stays_put = context.project.sessions[0].settings.is_on(_RETURNS_AFTER_CD)
    for started in loaded.commands(context.project):
        if stays_put and started.scope is not Scope.PLUGIN:
            continue
        for written, span in started.launch.relative_scripts:
            found = (paths.join(folder, written or "") for folder in _folders_meant(started))
            path = next((path for path in found if workspace.files.is_file(path)), None)
            if better := path and spelling(started, path):
                by_file.setdefault(started.source, []).append(Replacement(started, span, better))
    for places in by_file.values():
        started = places[0].started
        if started.scope is Scope.PLUGIN:
            # One that tests for the file first may mean the project's own.
            tests_first = re.search(r"(?:\[|\btest) +-[a-z] ", started.launch.command.string or "")
            impact = REDUCED if tests_first or started.folder == workspace.root else Impact.FULL
            message = "A plugin's hooks run in the user's project, where this script is not found."
        else:
            impact = REDUCED
            message = (
                f"This path is relative to Claude's current folder. Once Claude has run `cd`, {_effect(places[0])}."
            )
        yield _for_all(places, message, impact, partial(_anchor, places))


def _effect(place: Replacement) -> str:
    """What comes of it when the script that is named here is not found."""
    started = place.started
    named = (one for one in started.launch.scripts if one.span.start <= place.span.start < one.span.end)
    return fails(started, with_code_2=any(exits_2_without(started, script) for script in named))


def _folders_meant(started: Started) -> list[str]:
    """Where its author may expect a relative path to begin. Empty if the command always starts there."""
    if started.scope is Scope.PLUGIN:
        return [started.folder, paths.parent(started.source.path)]
    opens_session = started.hook is not None and started.hook.event in OPENING_EVENTS
    return [] if opens_session or started.is_helper else [started.folder]


def _anchor(places: list[Replacement]) -> Fix | None:
    spans = {place.span for place in places}
    whole = [place for place in places if not _has_other_paths(place.started, spans)]
    return replace_words("Name the scripts from any folder", whole)


def _has_other_paths(started: Started, scripts: set[Span]) -> bool:
    """As in `[ -f x.sh ] && x.sh`, which would still go wrong after a `cd`."""
    shell = started.launch.inner or started.launch.shell
    if shell is None:
        return False
    words = [word for command in shell.commands for word in command.words if word.span not in scripts]
    tests_a_file = shell.nodes("test_operator") or any(command.name == "test" for command in shell.commands)
    return bool(tests_a_file) or any(re.match(r"[\w.][\w.-]*/", word.literal or "") for word in words)


@project_rule("hook-path-unquoted", ERROR, fix="unsafe")
def hook_path_unquoted(context: Context) -> Iterator[Finding]:
    by_file: dict[Source, list[Replacement]] = {}
    for started in loaded.commands(context.project):
        words = path_words(started.launch.shell) if started.launch.shell else ()
        for part in (part for word in words for part in word.parts):
            if part.kind == "variable" and not part.quote and part.text in _FOLDERS:
                by_file.setdefault(started.source, []).append(Replacement(started, part.span, f'"{part.span.text}"'))
    for places in by_file.values():
        started = places[0].started
        if " " in started.folder and started.scope is not Scope.USER:
            is_so_in_every_clone = " " in started.folder.removeprefix(context.workspace.root)
            impact = Impact.FULL if is_so_in_every_clone else REDUCED
            message = f"The shell splits this variable at the space in the folder's name, so {_effect(places[0])}."
        else:
            impact = ADVICE
            message = (
                f"For anyone whose folder has a space in its path, the shell splits this, so {_effect(places[0])}."
            )
        yield _for_all(places, message, impact, partial(_quote, places, context.workspace))


def _quote(places: list[Replacement], workspace: Workspace) -> Fix | None:
    """Quotes the variable wherever these commands split it, in tests and arguments too."""
    replacements = []
    for started in {place.started.launch.command: place.started for place in places}.values():
        shell = started.launch.shell
        if shell is None or _is_broken_anyway(started, workspace):
            continue
        for node in shell.nodes("simple_expansion", "expansion"):
            variable = shell.word(node).parts[0]
            holder = node.parent.parent if node.parent and node.parent.type == "concatenation" else node.parent
            is_split = holder is not None and holder.type in ("command", "command_name", "unary_expression")
            if is_split and variable.text in _FOLDERS:
                replacements.append(Replacement(started, variable.span, f'"{variable.span.text}"'))
    return replace_words("Quote the variable", replacements)


def _is_broken_anyway(started: Started, workspace: Workspace) -> bool:
    """Quotes are of no use around a path that leads nowhere."""
    is_missing = any(workspace.is_surely_absent(script.path) for script in started.launch.scripts if not script.source)
    return is_missing or any(unexpanded_paths(workspace, started, set()))


def _for_all(places: list[Replacement], message: str, impact: Impact, fix: Fixer) -> Finding:
    """One finding for a habit that runs through a file."""
    first, *others = places
    related = [Related(place.span, "the same here") for place in others]
    return Finding(PROVEN, first.span, message, f"Write `{first.text}`.", fix, related, impact=impact)
