"""Commands that name a script, a task or a document that is not there."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cclint.checks.hooks import loaded
from cclint.checks.hooks.commands import exits_2_without, fails, same_tail, spelling
from cclint.checks.hooks.exec_form import need_of_shell
from cclint.checks.hooks.unexpanded_paths import unexpanded_paths
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule, project_rule
from cclint.claude.commands.launch import Script
from cclint.claude.commands.started import Started
from cclint.claude.workspace import Scope, Workspace
from cclint.files import paths
from cclint.finding import Evidence, Finding, Impact, Related
from cclint.phrases import closest, did_you_mean, quoted
from cclint.syntax.json import parse_json

# The command tests for the file (`[ -x … ]`), or may make it first (`npm install && …`).
_COPES_WITHOUT_IT = (
    r"(?:\[|\btest) +(?:! +)?-[a-z]\b|command -v|\b(?:which|type|ls|stat) "
    r"|\b(?:install|build|make|tsc|curl|wget|clone|cp|ln|unzip|tar)\b.*(?:&&|;|\n)"
)
# `npm run lint`, at the start of the command or after a `cd` to the project.
_NPM_RUN = (
    r"""(?:cd "?\$\{?CLAUDE_PROJECT_DIR\}?"? && )?p?npm run (?:-s |--silent )?(\w[\w:-]*+)(?= *(?:$|[;&|>]|2>|-- ))"""
)
# `cat docs/notes.md`
_CAT = r"""cat +"?(?:\$\{?CLAUDE_PROJECT_DIR\}?"?/)?([\w.][\w./-]*\.(?:md|txt))"? *"""
# `source "$(dirname "$0")/lib.sh"`, alone on a line.
_USES_A_NEIGHBOUR = (
    r"""(?m)^(?:exec )?(?:(?:source|\.|bash|python3?|node) )?"""
    r"""["]?\$\(dirname "?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)"?"""
    r"""/([\w./-]++)"?(?: "\$@")?$"""
)
_IN_A_BUILT_FOLDER = r"(?:^|/)(?:node_modules|\.?venv|vendor|dist|build|target|out)/"


@file_rule("hook-script-missing", ERROR, loaded.commands, is_slow=True)
def hook_script_missing(started: Started, context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    absent = [script for script in started.launch.scripts if _is_absent(workspace, started, script)]
    if absent and not need_of_shell(workspace, started):
        explained = {finding.span for finding in unexpanded_paths(workspace, started, set())}
        for script in absent:
            if script.span not in explained:
                yield from _missing_script(workspace, started, script)
    yield from _not_a_program(workspace, started)
    yield from _missing_task(workspace, started)
    yield from _missing_document(workspace, started)


def _is_absent(workspace: Workspace, started: Started, script: Script) -> bool:
    if workspace.files.is_folder(script.path):  # Python and Node can run a folder
        return script.interpreter is None
    return not workspace.files.exists(script.path) and not _may_be_absent(workspace, started, script)


def _may_be_absent(workspace: Workspace, started: Started, script: Script) -> bool:
    """Whether the command copes without it, or something other than a checkout provides it."""
    if started.launch.shell and re.search(_COPES_WITHOUT_IT, started.launch.shell.text):
        return True
    found_as = [f"{script.path}.{end}" for end in (("js", "ts") if script.language == "javascript" else ("exe",))]
    if script.interpreter in ("tsx", "bun"):
        found_as.append(re.sub(r"js$", "ts", script.path))
    if any(map(workspace.files.exists, found_as)):
        return True
    if "CLAUDE_PROJECT_DIR" in started.launch.variables and re.search(_IN_A_BUILT_FOLDER, workspace.shown(script.path)):
        return True
    tracked = filter(workspace.layout.tree.is_tracked, paths.lineage(paths.parent(script.path)))
    return any(not workspace.files.link_target(folder) for folder in tracked)  # git tracks a submodule as one entry


def _missing_script(workspace: Workspace, started: Started, script: Script) -> Iterator[Finding]:
    is_user = started.scope is Scope.USER
    is_own = paths.is_within(script.path, workspace.home.config if is_user else started.folder)
    is_folder = workspace.files.is_folder(script.path)
    is_outside = not paths.is_within(script.path, workspace.root)
    evidence = Evidence.proven_if(is_own and (is_folder or is_outside or workspace.is_surely_absent(script.path)))
    if evidence is PROVEN:
        similar = _similar_script(workspace, started, script.path)
    else:  # it may well be there on another machine, or in another project
        folders = [workspace.home.folder, workspace.home.config] if is_user else [] if is_own else [started.folder]
        similar = next(filter(None, (same_tail(workspace, script.path, folder) for folder in folders)), None)
        # A folder of dotfiles names its scripts as they will be once it is linked into the home folder.
        if not is_user and started.folder != workspace.root and paths.is_within(script.path, workspace.home.config):
            similar = None
        if similar is None and not _is_expected_here(workspace, started, script):
            return
    shown, effect = quoted(workspace.shown(script.path)), fails(started, with_code_2=exits_2_without(started, script))
    others_may_lack_it = is_outside and not is_user and not is_own
    if similar and similar.lower() == script.path.lower():
        message = f"{shown} differs from the file's name in letter case, so on Linux {effect}."
    elif others_may_lack_it:
        message = f"{shown} is outside the repository, so for anyone who lacks it {effect}."
    else:
        message = f"{shown} {'is a folder' if is_folder else 'does not exist'}, so {effect}."
    has_fallback = "||" in (started.launch.command.string or "")
    help, impact = "Add the script, or correct the path.", REDUCED if has_fallback else Impact.FULL
    if similar:
        help = f"Did you mean `{spelling(started, similar) or workspace.shown(similar)}`?"
        if others_may_lack_it:
            help += " Keep the path if these settings are meant to be installed in the home folder."
            # The repository holds the script to install. Only `--user` can show that it was not installed.
            if paths.is_within(script.path, workspace.home.config) and not workspace.includes_user:
                impact = ADVICE
    yield Finding(evidence, script.span, message, help, impact=impact)


def _is_expected_here(workspace: Workspace, started: Started, script: Script) -> bool:
    """For a script outside the project: whether its absence from this machine says something."""
    if started.scope is Scope.USER and paths.is_within(script.path, workspace.home.folder):
        return True
    if workspace.includes_user and paths.is_within(script.path, workspace.home.config):
        return True
    is_personal = re.match(r"/(?:Users|home)/", script.path) and script.span.text.lstrip("\\\"'").startswith("/")
    is_shared = workspace.is_shared(started.source.path) and not paths.is_within(script.path, workspace.root)
    return "/path/to/" in script.path or bool(is_personal and is_shared)


def _similar_script(workspace: Workspace, started: Started, path: str) -> str | None:
    """One with that name elsewhere, or with nearly that name beside it."""
    folder, name = paths.parent(path), paths.name(path)
    found = [one for one in workspace.layout.files_named(name.lower()) if paths.is_within(one, started.folder)]
    own = [one for one in found if paths.is_within(one, paths.parent(started.source.path))]
    if len(own or found) == 1:
        return (own or found)[0]
    beside = workspace.files.names(folder) if workspace.files.may_read(folder) else []
    same_stem = [one for one in beside if paths.stem(one) == paths.stem(name)]
    near = same_stem[0] if len(same_stem) == 1 else closest(name, beside, cutoff=0.85)
    return paths.child(folder, near) if near and near != name else None


def _not_a_program(workspace: Workspace, started: Started) -> Iterator[Finding]:
    commands = started.launch.shell.commands if started.launch.shell else []
    if not commands or not commands[0].words:
        return
    word = commands[0].words[0]
    name = word.literal or ""
    if re.fullmatch(r"[\w-]+\.(?:sh|py|js)", name):
        if script := _similar_script(workspace, started, paths.child(started.folder, name)):
            message = f"Without a folder, `{name}` is looked for only on the PATH, so {fails(started)}."
            help = f"Did you mean `{spelling(started, script) or workspace.shown(script)}`?"
            yield Finding(SUSPECTED, word.span, message, help)
    elif re.fullmatch(r"/[a-z][\w:-]*", name) and not workspace.files.exists(name):
        message = f"This goes to a shell, which has no slash commands, so {fails(started)}."
        yield Finding(SUSPECTED, word.span, message, "Run a script, or print text that asks Claude to use the skill.")


def _missing_task(workspace: Workspace, started: Started) -> Iterator[Finding]:
    command, folder = started.launch.command, started.launch.variables.get("CLAUDE_PROJECT_DIR")
    task = re.match(_NPM_RUN, command.string or "")
    if not task or not folder or started.scope is Scope.USER:
        return
    manifest = workspace.files.read(paths.child(folder, "package.json"))
    names = parse_json(manifest).root.fields_at("scripts") if manifest else {}
    if names and task[1] not in names:  # but Claude may be in a folder with another `package.json`
        message = f"`package.json` has no script {quoted(task[1])}, so {fails(started)}."
        help = f"Add it under `scripts`, or run another.{did_you_mean(task[1], names)}"
        yield Finding(SUSPECTED, command.locate(*task.span(1)), message, help)


def _missing_document(workspace: Workspace, started: Started) -> Iterator[Finding]:
    command = started.launch.command
    printed = re.fullmatch(_CAT, command.string or "")
    if not printed or started.scope in (Scope.USER, Scope.PLUGIN) or re.search(_IN_A_BUILT_FOLDER, printed[1]):
        return
    path = paths.join(started.folder, printed[1])
    if paths.is_within(path, started.folder) and workspace.is_surely_absent(path):
        message = f"{quoted(printed[1])} does not exist, so this command prints nothing."
        help = "Add the file, or correct the path."
        yield Finding(PROVEN, command.locate(*printed.span(1)), message, help, impact=REDUCED)


@project_rule("hook-helper-missing", WARNING)
def hook_helper_missing(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for _, script, source in loaded.scripts(context.project):
        if script.language != "shell":
            continue
        for use in re.finditer(_USES_A_NEIGHBOUR, source.text):
            name = use[1]
            path = paths.join(paths.parent(workspace.files.real(source.path)), name)
            # Any mention beside this one and ShellCheck's `source=` may be a test for the file.
            may_be_tested = source.text.count(paths.name(path)) != 1 + source.text.count(f"source={name}")
            is_here = workspace.files.exists(paths.join(paths.parent(source.path), name))
            if may_be_tested or is_here or re.search(_IN_A_BUILT_FOLDER, name):
                continue
            if workspace.is_surely_absent(path):
                message = f"There is no `{name}` beside this script, so this line fails."
                span, related = source.span(*use.span(1)), [Related(script.span, "started here")]
                yield Finding(SUSPECTED, span, message, "Add the file, or correct its name.", related=related)
