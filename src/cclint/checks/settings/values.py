"""Values that Claude Code refuses, or takes otherwise than they seem."""

import json
import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import ERROR, PROVEN, Context, file_rule
from cclint.checks.settings.losses import only_restricts, void_consequence
from cclint.claude.facts.releases import NEWEST, SETTINGS_TABLE_HOLDS
from cclint.claude.facts.settings_keys import Key, keys_by_parent
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import RefusedValue, fits, is_withheld_variable
from cclint.claude.workspace import Scope
from cclint.edits.json import append_member, remove_member, replace_value
from cclint.finding import Evidence, Finding, Fix
from cclint.phrases import closest, listed, quoted
from cclint.syntax.data import Node

# `${NAME}`, `${env:NAME}`, `${NAME:-default}`, `$NAME`, `$(command` or the `~` of `~/`
_EXPANSION = r"\$\{(?:env:)?([A-Za-z_]\w*)(?::?-[^}]*)?\}|\$([A-Z_]{3,})\b|\$\([a-z]|(?:^|(?<=:))~(?=/)"
# What reads these runs them in a shell, or expands them itself.
_EXPANDED_LATER = r"PS\d|.*(COMMAND|CMD|PREFIX|TEMPLATE|FORMAT|PROMPT|EDITOR|PAGER)|BASH_ENV|ENV"
_EXAMPLES = {
    "allowedMcpServers.[]": '{"serverName": "notes"}',
    "deniedMcpServers.[]": '{"serverName": "notes"}',
    "enabledPlugins": '{"plugin@marketplace": true}',
    "env": '{"NAME": "value"}',
    "permissions": '{"allow": ["Bash(npm test *)"]}',
    "sandbox": '{"enabled": true}',
    "skillListingBudgetFraction": "0.05",
    "statusLine": '{"type": "command", "command": "./status.sh"}',
}
_FOLDER_VARIABLES = ("HOME", "CLAUDE_PROJECT_DIR", "PWD", "workspaceFolder")


@file_rule("settings-value-invalid", ERROR, subjects.settings_files, fix="safe")
def settings_value_invalid(file: SettingsFile, context: Context) -> Iterator[Finding]:
    if not file.document.faults and file.root.kind != "object":
        message = f"Settings must be a JSON object. {void_consequence(file)}"
        yield Finding(PROVEN, file.source.head, message, "Write the settings as keys inside one `{…}`.")
    is_verified = SETTINGS_TABLE_HOLDS.at(context.workspace.release)
    for refused in file.refused_values:
        node, wanted = refused.node, _wanted(refused.key)
        if refused.is_missing:
            problem, span, remedy = (
                "is missing",
                node.key_span,
                f"Add `{refused.key.name}`, set to {wanted}.",
            )
        else:
            problem, remedy = f"must be {wanted}, not {_described(node)}", _how_to_write(node, refused.key)
            span = node.key_span if node.members else node.span
        is_proven = is_verified and refused.cost != "unknown"
        yield Finding(
            Evidence.proven_if(is_proven),
            span,
            f"{_name(refused)} {problem}{'' if is_verified else f' in {NEWEST}'}. {_consequence(file, refused)}",
            remedy,
            partial(_correct, file, refused) if is_proven else None,
        )


def _how_to_write(node: Node, key: Key) -> str:
    if node.value is None:
        return "Remove it."
    # A guess by likeness would turn `ask` into `dontAsk`, its opposite.
    meant = _same_value(node.string, key) if node.string else None
    example = _EXAMPLES.get(key.path) or ('["…"]' if "array" in key.takes else None)
    if meant is not None and not isinstance(meant, list):
        return f"Write {quoted(json.dumps(meant, ensure_ascii=False))}."
    if key.path == "permissions.defaultMode":
        return 'Write one of those. To be asked before Claude acts, write `"default"`.'
    return f"Write it like `{example}`." if example else "Write such a value, or remove the setting."


def _name(refused: RefusedValue) -> str:
    """`permissions.deny`, or `An item of permissions.deny`."""
    node = refused.node
    steps = [refused.key.name] if refused.is_missing else []
    while node.parent:
        steps.insert(0, node.name)
        node = node.parent
    return f"{'' if steps[-1] else 'An item of '}`{'.'.join(filter(None, steps))}`"


def _wanted(key: Key) -> str:
    bounds = {"above": key.above, "at least": key.least, "at most": key.most}
    limits = " and ".join(f"{words} {bound}" for words, bound in bounds.items() if bound is not None)
    required = [f"`{name}`" for name, inner in keys_by_parent().get(key.path, {}).items() if inner.required]
    nouns = {
        "boolean": "`true` or `false`",
        "string": "a string",
        "number": f"{'a whole number' if key.whole else 'a number'}{limits and f' ({limits})'}",
        "array": "a list",
        "object": f"an object with {listed(required)}" if required else "an object",
    }
    return listed([nouns.get(form) or form.replace("'", '"') for form in key.takes], "or", most=8)


def _described(node: Node) -> str:
    text = f"the string {quoted(node.span.text)}" if node.kind == "string" else quoted(node.span.text)
    return {"array": "a list", "object": "an object"}.get(node.kind, text)


def _consequence(file: SettingsFile, refused: RefusedValue) -> str:
    if refused.cost == "file":
        return void_consequence(file)
    if refused.key.path == "allowedMcpServers.[]":
        return "Claude Code drops it, and starts no server that the list does not name."
    return "The variable is set to `[object Object]`." if refused.key.path == "env.*" else "Claude Code ignores it."


def _correct(file: SettingsFile, refused: RefusedValue) -> Fix | None:
    node, key, safe = refused.node, refused.key, only_restricts(file)
    if refused.is_missing:
        # With other keys missing too, it may not be the kind of object that the one choice stands for.
        lacks_only_this = sum(other.node is node for other in file.refused_values) == 1
        if len(key.takes) == 1 and key.choices and lacks_only_this:
            return Fix(f"Add `{key.name}`", [append_member(node, key.choices[0], key.name)])
        return None
    if node.value is None and not key.required:
        return Fix("Remove the `null`", [remove_member(node)], safe)
    meant = _same_value(node.string, key) if node.string else None
    return None if meant is None else Fix(f"Write {_wanted(key)}", [replace_value(node, meant)], safe)


def _same_value(text: str, key: Key) -> object:
    """What a string says, in the type or spelling that the key takes. None if that needs a guess."""
    if "boolean" in key.takes and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if "number" in key.takes and re.fullmatch(r"\d{1,15}(\.\d+)?", text):
        number = float(text) if "." in text else int(text)
        return number if fits(number, "number", key) else None
    if key.choices:
        return closest(text, key.choices, cutoff=1)
    item = keys_by_parent().get(key.path, {}).get("[]")
    may_be_several = re.search(r"^[\[{]|,|^(all|\*|none|true|false)$", text)
    return [text] if item and "string" in item.takes and not may_be_several else None


@file_rule("settings-env-not-expanded", ERROR, subjects.settings_files, fix="unsafe")
def settings_env_not_expanded(file: SettingsFile, context: Context) -> Iterator[Finding]:
    in_project = file.scope in (Scope.PROJECT, Scope.LOCAL)
    for name, node in file.root.fields_at("env").items():
        found = re.search(_EXPANSION, node.string or "")
        is_ignored = in_project and is_withheld_variable(node, context.workspace.release)
        if found and not is_ignored and not re.fullmatch(_EXPANDED_LATER, name) and not _is_in_a_word(found, name):
            yield _not_expanded(node, found)


def _is_in_a_word(found: re.Match[str], name: str) -> bool:
    """As in `pa$SWORD`, which is a password."""
    before = found.string[: found.start()]
    return found[2] not in (None, name, *_FOLDER_VARIABLES) and before[-1:].isalnum()


def _not_expanded(node: Node, found: re.Match[str]) -> Finding:
    name, value, variable = node.name, found.string, found[1] or found[2]
    # Many programs expand `~` themselves, and text with spaces may be meant for a shell.
    needs_expansion = variable and " " not in value and (variable in (name, *_FOLDER_VARIABLES) or found[0] == value)
    effect = f"`{name}` holds that very text"
    if name == variable == "PATH":
        effect += ", and commands such as `git` are not found"
    finding = Finding(
        Evidence.proven_if(needs_expansion),
        node.locate(*found.span()),
        f"Claude Code does not expand {quoted(found[0])} under `env`, so {effect}.",
        "Remove it here. Export it in your shell, or from a SessionStart hook through `$CLAUDE_ENV_FILE`.",
    )
    if value not in (f"${name}", f"${{{name}}}"):
        return finding
    remedy = f"Remove it. Claude Code inherits `{name}` from the shell that starts it."
    return finding._replace(help=remedy, fix=lambda: Fix("Remove it, so that it is inherited", [remove_member(node)]))
