"""A key that comes twice in one JSON object."""

from collections.abc import Callable, Iterator
from functools import partial

from cclint.checks.rule import ERROR, NOTE, WARNING, Context, project_rule
from cclint.checks.settings.dropped_keys import is_remark
from cclint.checks.settings.key_fixes import merge_repeat
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Fix, Related
from cclint.phrases import quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


@project_rule("mcp-key-repeated", ERROR, fix="unsafe")
def mcp_key_repeated(context: Context) -> Iterator[Finding]:
    in_plugins = {source for plugin in context.project.plugins for source in plugin.json_files}
    for file in context.project.mcp_files:
        if file.scope is not Scope.USER and file.source not in in_plugins:
            yield from repeated_keys(parse_json(file.source).root, _merge_tables)


@project_rule("plugin-key-repeated", ERROR, fix="unsafe")
def plugin_key_repeated(context: Context) -> Iterator[Finding]:
    sources = [source for plugin in context.project.plugins for source in plugin.json_files]
    sources += (marketplace.source for marketplace in context.project.marketplaces)
    for source in set(sources) - {file.source for file in context.project.settings_files}:
        yield from repeated_keys(parse_json(source).root, _merge_tables)


def repeated_keys(root: Node, merge: Callable[[Node, Node], Fix | None]) -> Iterator[Finding]:
    for holder in root.walk():
        for earlier in holder.members if holder.fields else ():
            last = holder.fields[earlier.name]
            if earlier is last or is_remark(earlier.name):
                continue
            is_lost = earlier.value not in ([], {}) and earlier.plain() != last.plain()
            yield Finding(
                (ERROR if earlier.members else WARNING) if is_lost else NOTE,
                earlier.key_span,
                f"{quoted(earlier.name)} comes again below, and Claude Code reads only the last.",
                "Write the key once.",
                partial(merge, earlier, last),
                [Related(last.key_span, "this one counts")],
            )


def _merge_tables(earlier: Node, last: Node) -> Fix | None:
    """Two servers of one name, or two lists of arguments, do not add up to one."""
    is_one_thing = earlier.name == "args" or earlier.get("command") or earlier.get("url")
    shares_members = any(field.fields and last.get(name) for name, field in earlier.fields.items())
    fix = None if is_one_thing or shares_members else merge_repeat(earlier, last)
    return fix and fix._replace(safe=False)
