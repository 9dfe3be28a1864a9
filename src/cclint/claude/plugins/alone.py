"""What a plugin brings to the sessions of those who install it."""

from __future__ import annotations

from functools import cached_property

from cclint.claude.plugins.parts import Plugin, plugins_in
from cclint.claude.session import Session
from cclint.claude.settings.files import Settings
from cclint.files import paths
from cclint.files.view import Files


class PluginAlone(Session):
    """A session that has this plugin and no other configuration."""

    def __init__(self, plugin: Plugin) -> None:
        workspace = plugin.workspace
        # It starts outside the repository, and reads nothing that is outside the repository.
        confined = workspace.with_files(Files(workspace.files.store, workspace.root, workspace.files))
        super().__init__(confined, paths.child(workspace.home.config, "plugins/cache"))
        self.plugin = plugin

    @cached_property
    def settings(self) -> Settings:
        return Settings([])

    @cached_property
    def plugins(self) -> list[Plugin]:
        return [self.plugin] if self.plugin.loads else []


def plugin_at_start(session: Session) -> PluginAlone | None:
    """For the plugin whose folder the session starts in."""
    return next((PluginAlone(one) for one in plugins_in(session.workspace) if one.folder == session.cwd), None)
