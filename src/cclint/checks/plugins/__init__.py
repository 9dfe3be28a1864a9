"""Plugins and marketplaces with parts that do not load."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["misplaced"]),
    Modules(["installed", "manifest", "parts", "programs"], needs=lambda context: context.project.plugins),
    Modules(["marketplaces", "versions"], needs=lambda context: context.project.marketplaces),
    Modules(
        ["settings"],
        needs=lambda context: any(
            file.root.get("enabledPlugins") or file.root.get("extraKnownMarketplaces")
            for file in context.project.settings_files
        ),
    ),
]
