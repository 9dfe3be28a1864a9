"""Skills that approve every command."""

from collections.abc import Iterator

from cclint.checks.permissions.security import allows_any_command
from cclint.checks.rule import NOTE, PROVEN, Context, project_rule
from cclint.claude.permissions.rules import parse_rule
from cclint.claude.skills.files import Skill
from cclint.claude.skills.name_lists import Entry, entries
from cclint.finding import Finding, Related
from cclint.phrases import counted, quoted

_MOST_RELATED = 10


@project_rule("skill-allows-any-command", NOTE, security=5.5)
def skill_allows_any_command(context: Context) -> Iterator[Finding]:
    """It is a habit of the author's, so one finding stands for all."""
    project = context.project
    granting = [(skill, entry) for skill in project.skills if (entry := _grant(skill))]
    if not granting:
        return
    from cclint.claude.permissions.decisions import has_auto_mode

    (skill, entry), *others = granting
    more = f" The same goes for {counted(len(others), 'other file')}." if others else ""
    when = ", outside auto mode" if has_auto_mode(project.session_for(skill.folder)) else ""
    yield Finding(
        PROVEN,
        entry.span,
        f"`allowed-tools` approves and does not restrict: with {quoted(entry.text)}, any command runs without asking "
        f"while this {skill.noun} is at work{when}.{more}",
        "List the commands that it needs, such as `Bash(git log *)`, or leave Bash out so that they ask as usual.",
        related=[Related(other.span, "here too") for _, other in others[:_MOST_RELATED]],
    )


def _grant(skill: Skill) -> Entry | None:
    listed = entries(skill.fields.get("allowed-tools"))
    # `Bash (ls *)` is a bare `Bash` and a nameless rest, which is `skill-tool-rule-split`.
    whole = (entry for entry, after in zip(listed, [*listed[1:], None], strict=False) if after is None or after.name)
    return next((entry for entry in whole if (rule := parse_rule(entry.text)) and allows_any_command(rule)), None)
