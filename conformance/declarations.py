"""Reads the type declarations that the Claude Agent SDK publishes with each release of Claude Code."""

from __future__ import annotations

import re
import subprocess
import tarfile
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from conformance.oracle import INSTALLS

Table = dict[str, dict[str, Any]]


class _Type(NamedTuple):
    """One alternative of a union. `members` maps a field, `*` (any field) or `[]` (any item) to its alternatives."""

    name: str  # a JSON kind, `unknown`, or a string literal in its quotes
    members: Mapping[str, list[_Type]] = {}
    required: tuple[str, ...] = ()


def fetch(release: str) -> str:
    """The text of `sdk.d.ts`, from npm. The SDK shares its last number with Claude Code."""
    version = f"0.3.{release.rpartition('.')[2]}"
    archive = INSTALLS / f"anthropic-ai-claude-agent-sdk-{version}.tgz"
    if not archive.exists():
        INSTALLS.mkdir(parents=True, exist_ok=True)
        command = ["npm", "pack", "--silent", f"@anthropic-ai/claude-agent-sdk@{version}"]
        subprocess.run(command, cwd=INSTALLS, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(archive) as package:
        return package.extractfile("package/sdk.d.ts").read().decode()


def hook_events(declarations: str) -> list[str]:
    return re.findall(r"'(\w+)'", re.search(r"const HOOK_EVENTS: .*", declarations)[0])


def settings_keys(declarations: str) -> Table:
    """Each dotted path in the `Settings` interface, with what it `takes` and whether it is `required`."""
    body = re.search(r"(?ms)^export declare interface Settings (\{.*?^\})", declarations)[1]
    tokens = deque(re.findall(r"'[^']*'|[$\w]+|\[\]|\.\.\.|\S", re.sub(r"(?s)/\*\*.*?\*/", "", body)))
    table: Table = {}
    _flatten(_union(tokens)[0], "", table)
    return table


def _flatten(holder: _Type, prefix: str, table: Table) -> None:
    for name, alternatives in holder.members.items():
        takes = list(dict.fromkeys(alternative.name for alternative in alternatives))
        if "unknown" in takes:
            continue
        table[prefix + name] = {"takes": takes} | ({"required": True} if name in holder.required else {})
        holders = [alternative for alternative in alternatives if alternative.members]
        # Claude Code seldom says which alternative of a union was at fault.
        if len(holders) == 1 and (len(alternatives) == 1 or (not prefix and holders[0].name == "object")):
            _flatten(holders[0], f"{prefix}{name}.", table)


def _union(tokens: deque[str]) -> list[_Type]:
    alternatives = _primary(tokens)
    while _took(tokens, "[]"):
        alternatives = [_Type("array", {"[]": alternatives})]
    return alternatives + _union(tokens) if _took(tokens, "|") else alternatives


def _primary(tokens: deque[str]) -> list[_Type]:
    token = tokens.popleft()
    if token == "{":
        return [_object(tokens)]
    if token not in "([":
        return [_Type("number" if token.isdigit() else token)]
    inner = _union(tokens)
    while _took(tokens, ","):  # `[T, ...T[]]`
        _took(tokens, "...")
        _union(tokens)
    tokens.popleft()
    return inner if token == "(" else [_Type("array", {"[]": inner})]


def _object(tokens: deque[str]) -> _Type:
    members, required = {}, []
    while not _took(tokens, "}"):
        name = tokens.popleft().strip("'")
        if name == "[":  # `[k: string]`
            name = "*"
            while tokens.popleft() != "]":
                pass
        elif not _took(tokens, "?"):
            required.append(name)
        _took(tokens, ":")
        members[name] = _union(tokens)
        _took(tokens, ";")
    return _Type("object", members, tuple(required))


def _took(tokens: deque[str], token: str) -> bool:
    return bool(tokens and tokens[0] == token and tokens.popleft())
