"""A key that comes twice in one JSON object."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, Context, project_rule
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Fix, Impact, Related
from cclint.phrases import quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


@project_rule("mcp-key-repeated", ERROR, fix="unsafe")
def mcp_key_repeated(context: Context) -> Iterator[Finding]:
    in_plugins = {source for plugin in context.project.plugins for source in plugin.json_files}
    for file in context.project.mcp_files:
        if file.scope is not Scope.USER and file.source not in in_plugins:
            yield from repeated_keys(parse_json(file.source).root, merge_repeat)


@project_rule("plugin-key-repeated", ERROR, fix="unsafe")
def plugin_key_repeated(context: Context) -> Iterator[Finding]:
    sources = [source for plugin in context.project.plugins for source in plugin.json_files]
    sources += (marketplace.source for marketplace in context.project.marketplaces)
    for source in set(sources) - {file.source for file in context.project.settings_files}:
        yield from repeated_keys(parse_json(source).root, merge_repeat)


def is_remark(name: str) -> bool:
    """JSON has no comments, so people write keys such as `//`, `_why` and `hooksNote`."""
    return re.match(r"(?i)(?!\$ref)[^a-z]|x-|.*(comment|note|description)s?\d*$", name) is not None


def repeated_keys(root: Node, fix: Callable[[Node, Node], Fix | None]) -> Iterator[Finding]:
    for earlier in root.walk():
        last = earlier.parent.get(earlier.name) if earlier.parent else None
        if last is None or last is earlier or is_remark(earlier.name):
            continue
        if earlier.value in ([], {}) or earlier.plain() == last.plain():
            impact = ADVICE
        else:  # of two single values, the last may be the one that is wanted
            impact = Impact.FULL if earlier.members else REDUCED
        yield Finding(
            PROVEN,
            earlier.key_span,
            f"{quoted(earlier.name)} comes again below, and Claude Code reads only the last.",
            "Write the key once, with everything that it should hold.",
            partial(fix, earlier, last),
            [Related(last.key_span, "this one counts")],
            impact=impact,
        )


def merge_repeat(earlier: Node, last: Node) -> Fix | None:
    """Joins two lists or two tables, where they add up to one."""
    from cclint.edits.json_moves import merge

    if earlier.plain() != last.plain() and not _add_up(earlier, last):
        return None
    edits = merge(last, earlier.plain(), leaving=earlier)
    return Fix("Merge the two", edits) if edits else None


def _add_up(earlier: Node, last: Node) -> bool:
    is_one_program = earlier.name in ("args", "command") or earlier.get("command") or earlier.get("url")
    # In an item of a list, a repeated key is often the start of a second item, as of a hook with another matcher.
    return not is_one_program and not _is_in_a_list(earlier) and not _share_a_program(earlier, last)


def _is_in_a_list(node: Node) -> bool:
    return node.parent is not None and (node.parent.kind == "array" or _is_in_a_list(node.parent))


def _share_a_program(earlier: Node, last: Node) -> bool:
    """Whether both tables define a server of one name."""
    shared = [(member, last.fields[name]) for name, member in earlier.fields.items() if name in last.fields]
    return any(one.fields and not _add_up(one, other) for one, other in shared)
