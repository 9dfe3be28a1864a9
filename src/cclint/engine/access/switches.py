"""The settings, other than rules, hooks and commands, that let more through or less."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.access import spelt
from cclint.claude.facts import settings_places as places
from cclint.claude.settings.files import Settings
from cclint.claude.workspace import Scope
from cclint.syntax.data import Node

# From the one that lets least through.
MODES = ("dontAsk", "plan", "default", "acceptEdits", "auto", "bypassPermissions")


class Switch(NamedTuple):
    key: str
    default: bool
    when_wide: str  # what holds in the position that lets more through
    when_narrow: str
    wide: bool = True  # that position


class Listing(NamedTuple):
    key: str
    widens: bool  # whether one more item lets more through
    sentence: str  # with places for the item, and for "now" or "no longer"


SANDBOX = Switch("sandbox.enabled", False, "The sandbox is off", "The sandbox is on", wide=False)
SWITCHES = (
    SANDBOX,
    Switch("sandbox.autoAllowBashIfSandboxed", True,
           "Commands in the sandbox run without asking", "Commands in the sandbox ask as others do"),
    Switch("sandbox.allowUnsandboxedCommands", True,
           "A command may be tried again outside the sandbox", "No command is tried again outside the sandbox"),
    Switch("sandbox.failIfUnavailable", False,
           "Commands run unconfined where the sandbox cannot start", "Claude Code needs the sandbox to start", False),
    Switch("sandbox.filesystem.disabled", False, "The sandbox does not confine files", "The sandbox confines files"),
    Switch("sandbox.network.allowAllUnixSockets", False,
           "The sandbox lets commands use every Unix socket", "The sandbox limits Unix sockets"),
    Switch("sandbox.network.allowLocalBinding", False,
           "The sandbox lets commands listen on local ports", "The sandbox lets no command listen on a port"),
    Switch("sandbox.enableWeakerNestedSandbox", False,
           "The sandbox is the weaker, nested one", "The sandbox is not the weaker, nested one"),
    Switch("sandbox.enableWeakerNetworkIsolation", False,
           "The sandbox's network isolation is weakened", "The sandbox's network isolation is whole"),
    Switch("permissions.disableBypassPermissionsMode", False,
           "The mode that skips every prompt can be chosen", "The mode that skips every prompt is barred", False),
    Switch("permissions.disableAutoMode", False, "Auto mode can be chosen", "Auto mode is barred", False),
    Switch("permissions.blockReadsOutsideWorkingDirectories", False,
           "Reads outside the working folders can be approved", "Reads outside the working folders are blocked", False),
    Switch("permissions.blockWritesOutsideWorkingDirectories", False,
           "Edits outside the working folders can be approved", "Edits outside the working folders are blocked", False),
    Switch("enableAllProjectMcpServers", False,
           "Every server in `.mcp.json` starts without approval", "Servers in `.mcp.json` need approval"),
)  # fmt: skip
LISTINGS = (
    Listing("permissions.additionalDirectories", True, "{} is {} a working folder"),
    Listing("sandbox.excludedCommands", True, "{} is {} run outside the sandbox"),
    Listing("sandbox.filesystem.allowWrite", True, "{} is {} open to writes in the sandbox"),
    Listing("sandbox.filesystem.allowRead", True, "{} is {} open to reads in the sandbox"),
    Listing("sandbox.filesystem.denyWrite", False, "{} is {} shut to writes in the sandbox"),
    Listing("sandbox.filesystem.denyRead", False, "{} is {} shut to reads in the sandbox"),
    Listing("sandbox.credentials.files", False, "The file {} is {} kept from commands in the sandbox"),
    Listing("sandbox.credentials.envVars", False, "The variable {} is {} kept from commands in the sandbox"),
    Listing("sandbox.network.allowedDomains", True, "{} is {} within reach from the sandbox"),
    Listing("sandbox.network.deniedDomains", False, "{} is {} barred from the sandbox"),
    Listing("sandbox.network.allowUnixSockets", True, "The socket {} is {} within reach from the sandbox"),
    Listing("enabledMcpjsonServers", True, "The server {} is {} approved in advance"),
    Listing("deniedMcpServers", False, "The server {} is {} denied"),
    Listing("enabledPlugins", True, "The plugin {} is {} enabled, with all its hooks and servers"),
    Listing("extraKnownMarketplaces", True, "The marketplace {} is {} a source of plugins"),
)


def values_of(settings: Settings, key: str) -> list[Node]:
    """Weakest first, and without those that a project may not set."""
    scopes = (Scope.USER, Scope.MANAGED) if key in places.NOT_IN_PROJECTS else Scope
    keys = [key, key.removeprefix("permissions.")] if key.endswith("disableAutoMode") else [key]
    files = (file for file in settings.in_force if file.scope in scopes)
    return [node for file in files for one in keys if (node := file.root.get(*one.split(".")))]


def position(settings: Settings, switch: Switch) -> tuple[bool, Node | None]:
    """Whether it lets more through, and the value that says so."""
    node = next(reversed(values_of(settings, switch.key)), None)
    return (bool(node.value) if node else switch.default) == switch.wide, node


def counts(settings: Settings, key: str) -> bool:
    """The sandbox's own settings do nothing while it is off."""
    return key == SANDBOX.key or not key.startswith("sandbox.") or not position(settings, SANDBOX)[0]


def items_of(settings: Settings, listing: Listing) -> dict[str, Node]:
    """By a name that is the same for the same thing."""
    found = {_name(item): item for value in values_of(settings, listing.key) for item in value.members}
    return {name: item for name, item in found.items() if item.value is not False}


def _name(item: Node) -> str:
    if item.parent and item.parent.kind == "object":
        source = item.get("source")
        return " ".join([item.name, *(_words(source, skip="source") if source else ())])
    text = item.string or " ".join(_words(item, skip="mode")) or spelt(item)
    return text.removeprefix("./").rstrip("/") or text


def _words(node: Node, skip: str) -> Iterator[str]:
    fields = (field for key, field in sorted(node.fields.items()) if key != skip)
    return (one.string for field in fields for one in field.walk() if one.string)
