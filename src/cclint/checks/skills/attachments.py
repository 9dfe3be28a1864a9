"""An `@path` in a skill or command that is written so that Claude Code does not see it."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import PROVEN, SUSPECTED, WARNING, Context, file_rule
from cclint.checks.skills.examples import is_in_code
from cclint.claude.skills.body import line_before, matches_in_body, mentions, resolved_path
from cclint.claude.skills.files import Skill
from cclint.finding import Finding, Impact
from cclint.source import Span

_FROM_HOME = re.compile(r"@(?<!\S@)\$(?:HOME|\{HOME\})(?=/)")
# With backslashes or up to three spaces too: `@docs\my notes.md`.
_LOOSE_MENTION = re.compile(r"@(?<!\S@)([\w./\\-]{1,250}?(?: [\w./\\-]{1,99}?){0,3}?\.[a-z]{1,8})(?![\w/\\-]|\.\w)")


@file_rule("skill-file-not-attached", WARNING, subjects.skills)
def skill_file_not_attached(skill: Skill, context: Context) -> Iterator[Finding]:
    def is_file(written: str) -> bool:
        target = resolved_path(skill, written)
        return target is not None and context.workspace.files.is_file(target)

    for path in mentions(skill):
        mention = _after_punctuation(path)
        # Of one in backticks, the question is whether more code lies round them.
        if mention and is_file(path.text) and not is_in_code(mention._replace(start=mention.start - 1)):
            message = f"`@{path.text}` is not attached: the `@` must begin a line or follow a space."
            remedy = "To attach the file, put a space right before the `@`, with no backticks round it."
            # A skill is there to be read on demand, so backticks only name it.
            names_a_skill = mention.text.endswith("/SKILL.md`")
            yield Finding(SUSPECTED, mention, message, remedy, impact=Impact.ADVICE if names_a_skill else Impact.FULL)
            break  # it is the author's habit
    for match in matches_in_body(skill, _LOOSE_MENTION):
        meant, mention = match[1].replace("\\", "/").lstrip("/"), skill.source.span(*match.span())
        if (meant != match[1] or " " in meant) and is_file(meant) and not is_in_code(mention):
            yield _misspelt_mention(mention, meant)
    for match in matches_in_body(skill, _FROM_HOME):
        if not is_in_code(mention := skill.source.span(*match.span())):
            yield Finding(PROVEN, mention, "`$HOME` is not replaced here, so nothing is attached.", "Write `@~`.")


def _after_punctuation(path: Span) -> Span | None:
    """The path with its `@` and any backticks, if a mark stands right before the `@`."""
    before = line_before(path)[-2:-1]
    if before == "`" and path.source.text.startswith("`", path.end):
        return path.source.span(path.start - len("`@"), path.end + len("`"))
    return path._replace(start=path.start - len("@")) if before in tuple("([*:='") else None


def _misspelt_mention(mention: Span, path: str) -> Finding:
    if " " in path:
        why, path = "the path ends at the first space", f'"{path}"'
    elif "\\" in mention.text:
        why = "on Linux and macOS only `/` separates folders"
    else:
        why = "a path that begins with `/` starts at the root of the disk"
    return Finding(PROVEN, mention, f"`{mention.text}` is not attached: {why}.", f"Write `@{path}`.")
