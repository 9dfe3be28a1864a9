"""How the mode, the sandbox, the working folders and the other switches differ."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cclint.claude.access import Access, Reach, reach_of, spelt
from cclint.claude.commands.unasked import steers_programs
from cclint.claude.permissions.modes import chosen_mode
from cclint.claude.permissions.rules import matches_wildcards
from cclint.claude.session import Session
from cclint.claude.settings.values import is_withheld_variable
from cclint.claude.workspace import Scope
from cclint.engine.access import switches
from cclint.engine.access.changes import CHANGED, WIDENED, Change, Direction, code
from cclint.engine.access.sides import Sides
from cclint.engine.access.switches import MODES, Listing
from cclint.files import paths
from cclint.syntax.data import Node

_REDIRECTS = r"ANTHROPIC_(?:\w+_)?BASE_URL|(?i:(?:https?|all)_proxy)"
# Which way a change of these goes depends on what they hold.
_UNRANKED = (
    "agent", "allowedHttpHookUrls", "allowedMcpServers", "autoMode", "httpHookAllowedEnvVars",
    "permissions.blockReadsExemptPaths", "sandbox.filesystem.allow", "sandbox.filesystem.ask",
    "sandbox.filesystem.deny", "sandbox.limits", "sandbox.network.allow", "sandbox.network.allowLocalPorts",
    "sandbox.network.allowMachLookup", "sandbox.network.ask", "sandbox.network.covers", "sandbox.network.deny",
    "sandbox.network.httpProxyPort", "sandbox.network.socksProxyPort",
)  # fmt: skip


def setting_changes(sides: Sides) -> Iterator[Change]:
    folders = {session.cwd for access in (sides.before, sides.after) for session in access.project.sessions}
    seen = set()
    for folder in sorted(folders):  # the root comes first, and is named for a file that several sessions read
        was, now = Session(sides.before.workspace, folder), Session(sides.after.workspace, folder)
        for change in (*_mode(was, now), *_switches(was, now), *_listings(was, now), *_others(was, now)):
            if change not in seen:
                seen.add(change)
                yield change._replace(sentence=f"{change.sentence}{sides.where(Reach(folder))}.")
    yield from _agent_modes(sides)


def mode_node(session: Session) -> Node | None:
    """The `defaultMode` that counts."""
    mode = chosen_mode(session.settings, session.workspace.release)
    written = reversed(session.settings.values("permissions", "defaultMode"))
    return next((node for node in written if _mode_name(node) == mode), None)


def agent_modes(access: Access) -> dict[Reach, Node]:
    """A plugin's agent cannot choose one."""
    fields = {reach_of(a): a.fields.get("permissionMode") for a in access.agents if a.scope is not Scope.PLUGIN}
    return {reach: field for reach, field in fields.items() if field and _mode_name(field) in MODES}


def redirections(session: Session) -> dict[str, Node]:
    """The variables that send Claude Code's requests, with its credentials, to another host."""
    return {name: node for name, node in _variables(session).items() if re.fullmatch(_REDIRECTS, name) and node.string}


def _mode(was: Session, now: Session) -> Iterator[Change]:
    old, new = mode_node(was), mode_node(now)
    before, after, who = _mode_name(old), _mode_name(new), "Sessions"
    if before == after:  # as `claude -p` has it
        before, after, who = was.mode, now.mode, "Interactive sessions"
    elif new is None and now.mode != after:
        who = f"Interactive sessions start in `{now.mode}` mode. Others"
    if before != after and (old or new):
        direction = Direction.of(MODES.index(after) > MODES.index(before))
        yield from _change(direction, f"{who} now start in `{after}` mode, and not in `{before}`", old, new)
    written, earlier = (session.settings.value("permissions", "defaultMode") for session in (now, was))
    if written and written is not new and spelt(written) != spelt(earlier):
        sentence = f"The mode {code(written.string or '')} is written, but a project cannot choose it"
        yield Change(CHANGED, "setting", sentence, written.span)


def _switches(was: Session, now: Session) -> Iterator[Change]:
    for switch in switches.SWITCHES:
        (was_wide, old), (is_wide, new) = (switches.position(session.settings, switch) for session in (was, now))
        if was_wide != is_wide and _counts(switch.key, was, now):
            sentence = f"{switch.when_wide if is_wide else switch.when_narrow} now (`{switch.key}`)"
            yield from _change(Direction.of(is_wide), sentence, old, new)
        elif switch is switches.SANDBOX and is_wide and _overrules_users(was) != _overrules_users(now):
            adverb = "now" if _overrules_users(now) else "no longer"
            sentence = f"The sandbox is {adverb} off even for those who turn it on in their own settings"
            yield from _change(Direction.of(_overrules_users(now)), sentence, old, new)


def _overrules_users(session: Session) -> bool:
    """A project's `false` is more than the default."""
    files = (file for file in session.settings.in_force if file.scope is not Scope.USER)
    return any(file.root.get("sandbox", "enabled") for file in files)


def _listings(was: Session, now: Session) -> Iterator[Change]:
    for listing in (one for one in switches.LISTINGS if _counts(one.key, was, now)):
        before, after = (switches.items_of(session.settings, listing) for session in (was, now))
        for is_new, own, other in ((True, after, before), (False, before, after)):
            for name, item in own.items():
                if name not in other and not _is_covered(now if is_new else was, listing, name, list(other)):
                    sentence = listing.sentence.format(code(name, item.span), "now" if is_new else "no longer")
                    yield Change(Direction.of(is_new == listing.widens), "setting", sentence, item.key_span, not is_new)


def _is_covered(session: Session, listing: Listing, name: str, others: list[str]) -> bool:
    if listing.key.endswith("Domains"):
        return any(matches_wildcards(other.lower(), name.lower()) for other in others)
    if not listing.key.startswith(("permissions.additionalDirectories", "sandbox.filesystem")):
        return False
    folders = [session.workspace.resolve(session.cwd, "~/" if path == "~" else path) for path in (name, *others)]
    folders += [session.cwd] if listing.key.startswith("permissions") else []
    return any(paths.is_within(folders[0], folder) for folder in folders[1:])


def _others(was: Session, now: Session) -> Iterator[Change]:
    before, after = redirections(was), redirections(now)
    for name in dict.fromkeys([*after, *before]):
        old, new = before.get(name), after.get(name)
        if spelt(old) != spelt(new) and (node := new or old):
            host = re.sub(r"^\w+://(?:.*@)?|[/?#].*", "", node.string or "")
            sentence = f"{code(name)} {'now' if new else 'no longer'} sends requests to {code(host)}"
            yield from _change(Direction.of(new), sentence, old, new)
    before, after = _variables(was), _variables(now)
    for name in (name for name in after if not re.fullmatch(_REDIRECTS, name)):
        if spelt(before.get(name)) != spelt(after[name]):
            sentence = f"Commands, hooks and servers get {'another' if name in before else 'the variable'} {code(name)}"
            if steers_programs(after[name]):
                yield Change(WIDENED, "setting", f"{sentence}, which can bring in other code", after[name].key_span)
            else:
                yield Change(CHANGED, "setting", sentence, after[name].key_span)
    for key in (key for key in _UNRANKED if _counts(key, was, now)):
        olds, news = (switches.values_of(session.settings, key) for session in (was, now))
        if _contents(olds) != _contents(news):
            yield from _change(CHANGED, f"`{key}` has changed", next(iter(olds), None), next(iter(news), None))


def _agent_modes(sides: Sides) -> Iterator[Change]:
    before = {sides.lasting(reach): field for reach, field in agent_modes(sides.before).items()}
    after = agent_modes(sides.after)
    for reach in dict.fromkeys([*after, *before]):
        old, new = before.get(reach), after.get(reach)
        was, now = _mode_name(old), _mode_name(new)
        direction = Direction.of(MODES.index(now) > MODES.index(was))
        if was != now and (sides.is_in_both(reach) or (direction is WIDENED and new)):
            mode = f"`{now}`" if new else "the session's"
            earlier = f"`{was}`" if old else "the session's"
            sentence = f"The mode{sides.where(reach)} is now {mode}, and not {earlier}. Auto mode overrides it."
            yield from _change(direction, sentence, old, new)


def _variables(session: Session) -> dict[str, Node]:
    release = session.workspace.release
    return {
        name: node
        for file in session.settings.in_force
        for name, node in file.root.fields_at("env").items()
        if file.scope in (Scope.USER, Scope.MANAGED) or not is_withheld_variable(node, release)
    }


def _contents(values: list[Node]) -> set[str]:
    return {spelt(one) for value in values for one in value.items or [value]}


def _counts(key: str, *sessions: Session) -> bool:
    return all(switches.counts(session.settings, key) for session in sessions)


def _mode_name(node: Node | None) -> str:
    return "default" if node is None or node.string == "manual" else node.string or ""


def _change(direction: Direction, sentence: str, old: Node | None, new: Node | None) -> Iterator[Change]:
    """At the value that holds now, or else at the one that is gone."""
    if node := new or old:
        yield Change(direction, "setting", sentence, node.key_span, new is None)
