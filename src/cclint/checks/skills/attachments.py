"""An `@path` in a skill or command that is written so that Claude Code does not see it."""

import re
from collections.abc import Iterator
from functools import partial

from cclint.checks import subjects
from cclint.checks.rule import WARNING, Context, file_rule
from cclint.claude.skills.body import (
    is_in_code,
    line_before,
    matches_in_body,
    mentions,
    resolved_path,
)
from cclint.claude.skills.files import Skill
from cclint.finding import Edit, Finding, Fix
from cclint.source import Span

_FROM_HOME = re.compile(r"@(?<!\S@)\$(?:HOME|\{HOME\})(?=/)")
_ODD_MENTION = re.compile(r"@(?<!\S@)([\w./\\-]{1,250}?(?: [\w./\\-]{1,99}?){0,3}?\.[a-z]{1,8})(?![\w/\\-]|\.\w)")


@file_rule("skill-file-not-attached", WARNING, subjects.skills, fix="unsafe")
def skill_file_not_attached(skill: Skill, context: Context) -> Iterator[Finding]:
    for path in mentions(skill):
        before = line_before(path)[-2:-1]
        is_quoted = before == "`" and skill.source.text.startswith("`", path.end)
        target = resolved_path(skill, path.text) if is_quoted or before in tuple("([*:='") else None
        if target and context.workspace.files.is_file(target):
            mention = path._replace(start=path.start - 1 - is_quoted, end=path.end + is_quoted)
            if not is_in_code(mention):
                yield _not_attached(mention, f"{' ' * (not is_quoted)}@{path.text}")
    for match in matches_in_body(skill, _ODD_MENTION):
        meant = match[1].replace("\\", "/").lstrip("/")
        target = resolved_path(skill, meant) if meant != match[1] or " " in meant else None
        mention = skill.source.span(*match.span())
        if target and context.workspace.files.is_file(target) and not is_in_code(mention):
            yield _misspelt_mention(mention, f'@"{meant}"' if " " in meant else f"@{meant}")
    for match in matches_in_body(skill, _FROM_HOME):
        if not is_in_code(mention := skill.source.span(*match.span())):
            fix = partial(Fix, "Write `@~`", [Edit(mention, "@~")])
            yield Finding(WARNING, mention, "`HOME` is not replaced here, so nothing is attached.", "Write `@~`.", fix)


def _misspelt_mention(mention: Span, mended: str) -> Finding:
    if '"' in mended:
        why = "the path ends at the first space"
    else:
        why = "on Linux and macOS only `/` separates folders" if "\\" in mention.text else "`/` makes the path absolute"
    fix = Fix(f"Write `{mended}`", [Edit(mention, mended)])
    return Finding(WARNING, mention, f"`{mention.text}` is not attached: {why}.", f"Write `{mended}`.", lambda: fix)


def _not_attached(mention: Span, mended: str) -> Finding:
    fix = Fix("Put a space before the `@`", [Edit(mention, mended)])
    message = f"`{mended.strip()}` is not attached: the `@` must begin a line or follow a space."
    return Finding(WARNING, mention, message, "Put a space right before the `@`.", lambda: fix)
