"""The scripts that a plugin's hooks and servers start."""

from cclint.claude.commands.launch import hook_launch
from cclint.claude.mcp.launch import path_of, started_files
from cclint.claude.plugins.parts import Plugin
from cclint.memo import remembered
from cclint.source import Source


@remembered
def started_scripts(plugin: Plugin) -> list[Source]:
    workspace = plugin.workspace
    launches = filter(None, (hook_launch(workspace, hook) for table in plugin.hook_tables for hook in table.hooks))
    found = [script.source for launch in launches for script in launch.scripts]
    for server in (server for file in plugin.mcp_files for server in file.servers):
        named = filter(None, (path_of(server, word.string or "") for word in started_files(server)))
        found += (workspace.files.read(path) for path in named if path.endswith((".py", ".sh", "js", ".ts")))
    return list(dict.fromkeys(filter(None, found)))
