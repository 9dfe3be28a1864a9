"""Adds the comment that suppresses a finding."""

import re

from cclint.finding import Edit, Finding, Fix
from cclint.source import Source
from cclint.syntax.directives import MARK, comment_opener
from cclint.syntax.frontmatter import parse_frontmatter
from cclint.syntax.markdown import covers, fences


def suppress(finding: Finding) -> Fix | None:
    """The comment goes where it cannot change what the file means: never inside a value, a list or a command."""
    source, offset = finding.span.source, finding.span.start
    opener = comment_opener(source, offset)
    if opener is None or not source.text:
        return None
    block = parse_frontmatter(source).block
    if opener == "<!--":
        at = _paragraph_start(source, offset)
        wide = covers(fences(source), offset)
        text = f"<!-- {MARK} ignore{'-file' if wide else ''}[{finding.rule}] -->\n"
        at = fences(source)[0].start if wide else at
    elif block:
        keys = [key.start() for key in re.compile(r"(?m)^\w").finditer(source.text, block.start, offset + 1)]
        at, text = max([block.start, *keys]), f"# {MARK} ignore{'' if keys else '-file'}[{finding.rule}]\n"
    else:
        below_shebang = source.text.startswith("#!") and len(source.line_starts) > 1
        at, text = source.line_starts[below_shebang], f"{opener} {MARK} ignore-file[{finding.rule}]\n"
    return Fix(
        f"Suppress {finding.rule} {'in this file' if '-file[' in text else 'here'}", [Edit(source.span(at, at), text)]
    )


def _paragraph_start(source: Source, offset: int) -> int:
    body = parse_frontmatter(source).body_start
    number = source.position(offset).line
    while number > 1 and (above := source.line(number - 1)).start >= body and above.text.strip():
        if covers(fences(source), above.start):
            break
        number -= 1
    return source.line(number).start
