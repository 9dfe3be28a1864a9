"""The text that a policy forbids."""

import re
from collections.abc import Iterator

from cclint.checks.policy.judged import shared
from cclint.checks.rule import ERROR, PROVEN, Context, project_rule
from cclint.files import paths
from cclint.finding import Finding
from cclint.phrases import quoted
from cclint.source import Source, Span
from cclint.syntax.json import parse_json


@project_rule("policy-text-forbidden", ERROR)
def text_forbidden(context: Context) -> Iterator[Finding]:
    policy, project = context.config.policy, shared(context.project)
    if policy is None:
        return
    # A deny rule has to name what it forbids.
    denials = {file.source: file.root.get("permissions", "deny") for file in project.settings_files}
    for text in policy.forbidden_text:
        pattern = re.compile(r"\s+".join(map(re.escape, text.split())), re.IGNORECASE)
        for source in project.sources_and_scripts:
            denial = denials.get(source)
            for span in _occurrences(pattern, source):
                if not (denial and denial.span.start <= span.start < denial.span.end):
                    message = f"The policy forbids the text {quoted(text)}."
                    yield Finding(PROVEN, span, message, "Remove it, or have it taken out of `policy.forbidden-text`.")


def _occurrences(pattern: re.Pattern[str], source: Source) -> Iterator[Span]:
    """As it is written and, in JSON, as it reads once the escapes are undone."""
    yield from (source.span(*found.span()) for found in pattern.finditer(source.text))
    if paths.extension(source.path) == "json" and "\\" in source.text:
        strings = (one for node in parse_json(source).root.walk() for one in (node.key, node) if one and one.string)
        for node in strings:
            if "\\" in node.span.text:
                yield from (node.locate(*found.span()) for found in pattern.finditer(node.string or ""))
