"""Keys that Claude Code drops without a word."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.files.launchers import is_put_to_use
from cclint.checks.files.repeated_keys import repeated_keys
from cclint.checks.mcp.wanted import is_marked_off
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, Context, file_rule
from cclint.checks.settings.common_mistakes import INSTRUCTION_KEYS, NO_SUCH_SETTING
from cclint.checks.settings.dropped_keys import DroppedKey, Meaning, dropped_keys
from cclint.checks.settings.losses import only_saves_prompts, void_consequence
from cclint.checks.settings.scopes import where_instructions_go
from cclint.claude.facts.settings_keys import ON_BY_DEFAULT
from cclint.claude.mcp.servers import looks_like_server
from cclint.claude.settings.files import SettingsFile
from cclint.claude.workspace import Scope
from cclint.finding import Evidence, Finding, Fix
from cclint.phrases import quoted
from cclint.syntax.data import Node

# Only a project's shared servers may go to `.mcp.json`, which everyone gets.
_WHERE_SERVERS_GO = {
    Scope.PROJECT: "Move the servers that should start to `.mcp.json`.",
    Scope.LOCAL: "Add each server with `claude mcp add`, which saves it for you alone, in this project.",
    Scope.USER: "Add each server with `claude mcp add --scope user`.",
    Scope.MANAGED: "Move the servers to `managed-mcp.json`.",
}


@file_rule("settings-key-unknown", ERROR, subjects.settings_files, fix="safe")
def settings_key_unknown(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for key in dropped_keys(file):
        if key.is_misplaced:
            continue
        if key.meaning:
            yield _misnamed(file, key, key.meaning, context)
        elif not _holds(key.node, file.loose_guards):  # that is `settings-key-misplaced`
            yield _unknown(file, key)


def _misnamed(file: SettingsFile, key: DroppedKey, meaning: Meaning, context: Context) -> Finding:
    name = quoted(key.node.name)
    if key.parent == "env":
        message, meant = f"Claude Code does not read the variable {name}.", meaning.path.removeprefix("env.")
    else:
        message, meant = f"{name} is not a setting, so Claude Code drops it.", meaning.path
    if key.node.name == "ignorePatterns":
        remedy = "For each path that Claude must neither read nor edit, add `Read(path)` to `permissions.deny`."
    elif meaning.is_other_name or meaning.evidence is SUSPECTED:
        remedy = f"If you mean `{meant}`, write that, with a value that it takes."
    else:
        remedy = f"Write `{meant}`."
    return _with_meaning(file, key, meaning, Finding(meaning.evidence, key.node.key_span, message, remedy), context)


def _unknown(file: SettingsFile, key: DroppedKey) -> Finding:
    name, span = quoted(key.node.name), key.node.key_span
    if key.node.name in INSTRUCTION_KEYS:
        message = f"{name} is not a setting, so its text never reaches the model."
        return Finding(PROVEN, span, message, where_instructions_go(file))
    if key.holds_rules:
        message = f"cclint knows no setting {name}, so what it holds probably allows and denies nothing."
        return Finding(SUSPECTED, span, message, "Write rules in `permissions.allow` and `permissions.deny`.")
    remedy = "Remove it, unless a later release or another program reads it."
    if key.node.name in NO_SUCH_SETTING:
        return Finding(SUSPECTED, span, f"{name} is not a setting, so Claude Code drops it.", remedy)
    return Finding(
        SUSPECTED, span, f"cclint knows no setting {name} in Claude Code {file.release}.", remedy, impact=ADVICE
    )


@file_rule("settings-key-misplaced", ERROR, subjects.settings_files)
def settings_key_misplaced(file: SettingsFile, context: Context) -> Iterator[Finding]:
    for guard in file.loose_guards:
        if not any(key.meaning and _holds(key.node, [guard]) for key in dropped_keys(file)):
            message = f"This looks like a hook that can block a tool, and is outside `hooks`. {void_consequence(file)}"
            yield Finding(PROVEN, guard.key_span, message, "Move it into `hooks` to run it, or else out of this file.")
    for key in dropped_keys(file):
        if not key.is_misplaced:
            continue
        name, span = quoted(key.node.name), key.node.key_span
        if key.meaning:
            message = f"Claude Code does not look for {name} here, and drops it."
            finding = Finding(key.meaning.evidence, span, message, _where_to_move(key.meaning.path))
            yield _with_meaning(file, key, key.meaning, finding, context)
        elif key.node.name != "mcpServers":
            message = f"Claude Code does not read {name} from a settings file."
            yield Finding(PROVEN, span, message, "Set it with `/config`.", impact=REDUCED)
        elif key.node.members and not is_put_to_use(context.workspace, file.source.path):
            yield _servers_in_settings(file, key.node, context)


def _servers_in_settings(file: SettingsFile, table: Node, context: Context) -> Finding:
    message = "Claude Code starts no MCP server from a settings file."
    declared = {server.name for server in context.project.mcp_servers}
    lost = [entry for entry in table.members if entry.name not in declared and not is_marked_off(entry)]
    if not lost:
        return Finding(PROVEN, table.key_span, message, "Remove the key. No server depends on it.", impact=ADVICE)
    # An entry with no command or address may be about a server that is declared on someone's machine.
    evidence = Evidence.proven_if(any(map(looks_like_server, lost)))
    return Finding(evidence, table.key_span, message, _WHERE_SERVERS_GO[file.scope])


def _where_to_move(path: str) -> str:
    if not path:
        return "Move what it holds to the top level of the file."
    holder = path.rpartition(".")[0]
    return f"Move it into `{holder}`." if holder else "Move it to the top level of the file."


def _with_meaning(file: SettingsFile, key: DroppedKey, meaning: Meaning, finding: Finding, context: Context) -> Finding:
    """Adds what is lost, and the fix."""

    def fix() -> Fix | None:
        from cclint.checks.settings.key_fixes import respell_key

        return respell_key(context.workspace, file, key.node, meaning.path)

    if key.node.value in ([], {}):
        return finding._replace(impact=ADVICE)
    if meaning.evidence is PROVEN and not meaning.is_other_name and meaning.path.rpartition(".")[0] == key.parent:
        finding = finding._replace(fix=fix)
    if _holds(key.node, file.loose_guards):
        message = f"{quoted(key.node.name)} holds a hook that is not inside `hooks`. {void_consequence(file)}"
        return finding._replace(evidence=PROVEN, message=message)
    if meaning.path == "permissions.defaultMode" and key.node.string == "bypassPermissions":
        remedy = "Remove it. Where this mode counts at all, it turns off every prompt."
        return finding._replace(help=remedy, fix=None)
    right = file.root.get(*meaning.path.split(".")) if meaning.path else None
    if right and _has_all_of(right.plain(), key.node.plain()):
        return finding._replace(help=f"Remove it. `{meaning.path}` already says the same.", impact=ADVICE, fix=None)
    if right is None and key.node.value is True and meaning.path in ON_BY_DEFAULT and not meaning.is_other_name:
        return finding._replace(help=f"{finding.help} Or remove it: `true` is the default.", impact=ADVICE)
    # The value in the right place may be the one that is wanted.
    is_in_doubt = right is not None and right.kind not in ("array", "object")
    return finding._replace(impact=REDUCED) if is_in_doubt or only_saves_prompts(key.node, meaning.path) else finding


def _has_all_of(whole: object, part: object) -> bool:
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(name in whole and _has_all_of(whole[name], value) for name, value in part.items())
    if isinstance(whole, list) and isinstance(part, list):
        return all(item in whole for item in part)
    return whole == part


def _holds(outer: Node, nodes: list[Node]) -> bool:
    return any(outer.span.start <= node.span.start < outer.span.end for node in nodes)


@file_rule("settings-key-repeated", ERROR, subjects.settings_files)
def settings_key_repeated(file: SettingsFile, context: Context) -> Iterator[Finding]:
    return repeated_keys(file.root, is_small_loss=lambda node: only_saves_prompts(node, _path_of(node)))


def _path_of(node: Node) -> str:
    return f"{_path_of(node.parent)}.{node.name}".lstrip(".") if node.parent else ""
