"""A plugin's programs and commands that do not start."""

import re
import sys
from collections.abc import Iterator

from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, WARNING, Context, project_rule
from cclint.claude.facts.releases import OPTIONS_BARRED_FROM_SHELL
from cclint.claude.plugins.parts import Plugin
from cclint.claude.plugins.programs import started_scripts
from cclint.files import paths
from cclint.finding import Evidence, Finding
from cclint.phrases import quoted
from cclint.source import Source
from cclint.syntax.data import Node

_IMPORT = re.compile(r"(?m)^[ \t]*(?:from (?P<package>\w+)[\w.]* import |import (?P<module>\w+)[\w.]*(?: as \w+)?\s*$)")
_SETS_THE_SEARCH_PATH = r"sys\.path|PYTHONPATH|addsitedir|from sys import path"


@project_rule("plugin-bin-not-executable", ERROR)
def plugin_bin_not_executable(context: Context) -> Iterator[Finding]:
    workspace = context.workspace
    for plugin in context.project.plugins:
        folder = paths.child(plugin.folder, "bin")
        for name in workspace.files.names(folder):
            path = paths.child(folder, name)
            entry = workspace.files.entry(path)
            if entry is None or entry.kind != "file" or (entry.executable and not _loses_bit(plugin, path)):
                continue
            source = workspace.files.read(path)
            if source and source.text.startswith("#!") and _is_called_by_name(plugin, name):
                yield Finding(
                    # A repository's root may have a `bin` for those who work there.
                    Evidence.proven_if("." not in name and plugin.folder != workspace.root and not entry.executable),
                    source.head,
                    f"{quoted(name)} is on the PATH of those who enable the plugin, but it is not executable, so "
                    "calling it fails on Linux and macOS.",
                    "Run `chmod +x` and `git add --chmod=+x` on it, and commit the change.",
                )


def _loses_bit(plugin: Plugin, path: str) -> bool:
    return plugin.workspace.layout.tree.loses_execute_bit(path)


def _is_called_by_name(plugin: Plugin, name: str) -> bool:
    """As against a script that is given to an interpreter, or that npm makes executable."""
    package = plugin.workspace.files.read(paths.child(plugin.folder, "package.json"))
    parts = [*(part.source for part in plugin.prompts), *plugin.json_files, *started_scripts(plugin)]
    texts = [source.text for source in (package, *parts, *(file.source for file in plugin.mcp_files)) if source]
    if any(f"bin/{name}" in text for text in texts):
        return False
    return "." not in name or any(re.search(rf"(?m)(?:^|`){re.escape(name)} ", text) for text in texts)


@project_rule("plugin-option-in-shell", ERROR)
def plugin_option_in_shell(context: Context) -> Iterator[Finding]:
    if not OPTIONS_BARRED_FROM_SHELL.at(context.workspace.release):
        return
    for plugin in context.project.plugins:
        for command, noun, remedy in _shell_commands(plugin):
            if command and (option := re.search(r"\$\{user_config\.(\w+)\}", command.string or "")):
                message = f"Claude Code refuses a shell command with a plugin option in it, so this {noun} never runs."
                yield Finding(PROVEN, command.locate(*option.span()), message, remedy.format(option[1].upper()))


def _shell_commands(plugin: Plugin) -> Iterator[tuple[Node | None, str, str]]:
    """Each with what it is, and how else it can get an option."""
    for hook in (hook for table in plugin.hook_tables for hook in table.hooks):
        if hook.type == "command" and not hook.handler.get("args"):
            yield hook.handler.get("command"), "hook", "Write `$CLAUDE_PLUGIN_OPTION_{}`, between double quotes."
    for monitor in plugin.monitors:
        yield monitor.get("command"), "monitor", "Have its script read the value from a file."
    for server in (server for file in plugin.mcp_files for server in file.servers):
        yield server.node.get("headersHelper"), "helper", "Put the option in the server's `headers`."


@project_rule("plugin-import-fails", WARNING)
def plugin_import_fails(context: Context) -> Iterator[Finding]:
    for plugin in context.project.plugins:
        # With one of these, the plugin's own code may be installed as a package.
        if {"pyproject.toml", "setup.py"}.isdisjoint(context.workspace.files.names(plugin.folder)):
            scripts = (source for source in started_scripts(plugin) if source.path.endswith(".py"))
            yield from filter(None, (_failed_import(plugin, script) for script in scripts))


def _failed_import(plugin: Plugin, script: Source) -> Finding | None:
    files, own_folder = plugin.workspace.files, paths.parent(script.path)

    def has(folder: str, name: str) -> bool:
        is_package = any(file.endswith(".py") for file in files.names(f"{folder}/{name}"))
        return is_package or files.is_file(f"{folder}/{name}.py")

    around = [script, *plugin.json_files, *(file.source for file in plugin.mcp_files)]
    sets_path = any(re.search(_SETS_THE_SEARCH_PATH, source.text) for source in around)
    for match in _IMPORT.finditer(script.text):
        name, span = match[match.lastgroup or 0], script.span(*match.span(match.lastgroup or 0))
        if name in sys.stdlib_module_names:
            continue
        if has(own_folder, name):
            beside = files.read(f"{own_folder}/{name}.py") or files.read(f"{own_folder}/{name}/__init__.py")
            sets_path |= bool(beside and "sys.path" in beside.text)
        elif not sets_path and any(has(f"{plugin.folder}{part}", name) for part in ("", "/lib", "/scripts", "/src")):
            message = f"Python looks beside the script, and not elsewhere in the plugin, so importing `{name}` fails."
            return Finding(
                SUSPECTED, span, message, f"Move `{name}` beside the script, or add its folder to `sys.path`."
            )
        elif name == paths.name(plugin.folder) and plugin.is_copied and _names_a_part(plugin, match[0]):
            message = f"An installed plugin's folder is named after its version, so importing `{name}` fails there."
            remedy = f"Add `CLAUDE_PLUGIN_ROOT` to `sys.path`, and leave `{name}.` out of the import."
            return Finding(SUSPECTED, span, message, remedy)
    return None


def _names_a_part(plugin: Plugin, statement: str) -> bool:
    """Whether `from name.core import …` takes the plugin's own folder for the package `name`."""
    package, _, inner = statement.split()[1].partition(".")
    names, part = plugin.workspace.files.names(plugin.folder), inner.partition(".")[0]
    return package not in names and (part in names or f"{part}.py" in names)
