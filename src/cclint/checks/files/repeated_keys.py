"""A key that comes twice in one JSON object."""

import re
from collections.abc import Callable, Iterator

from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, Context, project_rule
from cclint.claude.workspace import Scope
from cclint.finding import Finding, Impact, Related
from cclint.phrases import quoted
from cclint.syntax.data import Node
from cclint.syntax.json import parse_json


@project_rule("mcp-key-repeated", ERROR)
def mcp_key_repeated(context: Context) -> Iterator[Finding]:
    in_plugins = {source for plugin in context.project.plugins for source in plugin.json_files}
    for file in context.project.mcp_files:
        if file.scope is not Scope.USER and file.source not in in_plugins:
            yield from repeated_keys(parse_json(file.source).root)


@project_rule("plugin-key-repeated", ERROR)
def plugin_key_repeated(context: Context) -> Iterator[Finding]:
    sources = [source for plugin in context.project.plugins for source in plugin.json_files]
    sources += (marketplace.source for marketplace in context.project.marketplaces)
    for source in set(sources) - {file.source for file in context.project.settings_files}:
        yield from repeated_keys(parse_json(source).root)


def is_remark(name: str) -> bool:
    """JSON has no comments, so people write keys such as `//`, `_why` and `hooksNote`."""
    return re.match(r"(?i)(?!\$ref)[^a-z]|x-|.*(comment|note|description)s?\d*$", name) is not None


def repeated_keys(root: Node, is_small_loss: Callable[[Node], bool] = lambda _: False) -> Iterator[Finding]:
    for earlier in root.walk():
        last = earlier.parent.get(earlier.name) if earlier.parent else None
        if last is None or last is earlier or is_remark(earlier.name):
            continue
        if earlier.value in ([], {}) or earlier.plain() == last.plain():
            impact = ADVICE
        else:  # of two single values, the last may be the one that is wanted
            impact = Impact.FULL if earlier.members and not is_small_loss(earlier) else REDUCED
        yield Finding(
            PROVEN,
            earlier.key_span,
            f"{quoted(earlier.name)} comes again below, and Claude Code reads only the last.",
            "Write the key once, with everything that it should hold.",
            related=[Related(last.key_span, "this one counts")],
            impact=impact,
        )
