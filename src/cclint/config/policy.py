"""A team's own rules as they are written: `[expect]` and `[policy]`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cclint.claude.permissions.decisions import MODES
from cclint.config.values import Table, refuse_unknown, strings_at, table_at
from cclint.errors import CclintError
from cclint.phrases import quoted
from cclint.questions import call_in

VERDICTS = ("deny", "ask", "allow")
LOADS, DOES_NOT_LOAD = "loads", "does-not-load"
DOCUMENT_KINDS = ("skill", "command", "agent", "rule", "output-style")
_ALLOWED = ("servers", "plugins", "marketplaces")


class Expectations(NamedTuple):
    calls: Mapping[str, tuple[str, ...]]  # by verdict
    modes: tuple[str, ...]  # none means the one that the project's settings name
    files: Mapping[str, Mapping[str, tuple[str, ...]]]  # by LOADS or DOES_NOT_LOAD, and then by the file that is read


class Policy(NamedTuple):
    servers: tuple[str, ...] | None  # None allows all, and an empty list none
    plugins: tuple[str, ...] | None
    marketplaces: tuple[str, ...] | None
    settings: Mapping[str, object]  # by dotted key
    frontmatter: Mapping[str, tuple[str, ...]]  # by DOCUMENT_KINDS
    forbidden_text: tuple[str, ...]


def parse_expectations(table: Table) -> Expectations:
    refuse_unknown(table, (*VERDICTS, "modes", LOADS, DOES_NOT_LOAD), "key of [expect]")
    refuse_unknown(strings_at(table, "modes"), MODES, "mode")
    calls = {verdict: _filled(table, verdict) for verdict in VERDICTS}
    for verdict, texts in calls.items():
        for text in texts:
            try:
                if call_in(text).is_like_a_pattern:
                    raise CclintError(f"{quoted(text)} is a pattern. Write one call that it stands for, without `*`.")
            except CclintError as error:
                raise CclintError(f"in `expect.{verdict}`, {error}") from None
    files = {key: _lists(table_at(table, key)) for key in (LOADS, DOES_NOT_LOAD)}
    return Expectations(calls, strings_at(table, "modes"), files)


def parse_policy(table: Table) -> Policy:
    refuse_unknown(table, (*_ALLOWED, "settings", "frontmatter", "forbidden-text"), "key of [policy]")
    refuse_unknown(table_at(table, "frontmatter"), DOCUMENT_KINDS, "kind of file")
    servers, plugins, marketplaces = (_filled(table, key) if key in table else None for key in _ALLOWED)
    for plugin in plugins or ():
        if "@" not in plugin and plugin != "*":
            raise CclintError(f"in `policy.plugins`, {quoted(plugin)} names no marketplace. Write `NAME@MARKETPLACE`.")
    settings = dict(_by_dotted_key(table_at(table, "settings"), ""))
    frontmatter = _lists(table_at(table, "frontmatter"))
    return Policy(servers, plugins, marketplaces, settings, frontmatter, _filled(table, "forbidden-text"))


def _filled(table: Table, key: str) -> tuple[str, ...]:
    texts = strings_at(table, key)
    if not all(text.strip() and "\0" not in text for text in (key, *texts)):
        raise CclintError(f"{quoted(key)} has a string that is empty, or holds a null character.")
    return texts


def _lists(table: Table) -> dict[str, tuple[str, ...]]:
    for key, value in table.items():
        if isinstance(value, dict):
            raise CclintError(f"`{key}` must be a list of strings. Put a key with a dot in it in quotes.")
        if value == []:
            raise CclintError(f"the list for `{key}` is empty, so it checks nothing.")
    return {key: _filled(table, key) for key in table}


def _by_dotted_key(table: Table, prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if value in ({}, []):
            raise CclintError(f"the required setting `{prefix}{key}` is empty, so it checks nothing.")
        if isinstance(value, dict):
            yield from _by_dotted_key(value, f"{prefix}{key}.")
            continue
        try:
            json.dumps(value, allow_nan=False)
        except (TypeError, ValueError):
            raise CclintError(f"the required setting `{prefix}{key}` has a value that JSON cannot hold.") from None
        yield prefix + key, value
