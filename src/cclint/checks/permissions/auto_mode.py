"""Allow rules that auto mode sets aside."""

from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.permissions.review import entries
from cclint.checks.rule import PROVEN, WARNING, Context, file_rule
from cclint.claude.permissions.modes import AUTO, opens_a_runner
from cclint.claude.permissions.rules import PermissionRule, parse_rule
from cclint.claude.session import Session
from cclint.claude.settings.files import SettingsFile
from cclint.claude.skills import name_lists
from cclint.claude.skills.body import inline_commands
from cclint.finding import Finding, Related
from cclint.phrases import quoted
from cclint.source import Span


@file_rule("permission-set-aside", WARNING, subjects.settings_files)
def permission_set_aside(file: SettingsFile, context: Context) -> Iterator[Finding]:
    """Only where an inline command counts on the rule. Claude's own calls go to the safety check, and mostly pass."""
    session = context.project.session_for(file.folder)
    allowed = [(entry.node, entry.rule) for entry in entries(file, context) if entry.rule and not entry.place.restricts]
    set_aside = [(node, rule) for node, rule in allowed if _is_set_aside(rule)]
    commands = list(_without_a_lasting_rule(session)) if set_aside and session.mode == AUTO else []
    for node, rule in set_aside:
        if found := next((one for one in commands if rule.matches("Bash", one[0])), None):
            text, span = found
            message = (
                f"Auto mode sets {quoted(node.string or '')} aside, so the inline command {quoted(text)} is not run"
                " beforehand: Claude is asked to run it."
            )
            remedy = "Allow that one command, here or in `allowed-tools` of the skill."
            yield Finding(PROVEN, node.span, message, remedy, related=[Related(span, "the inline command")])


def _is_set_aside(rule: PermissionRule) -> bool:
    return rule.tool == "Bash" and opens_a_runner(rule.content or "")


def _without_a_lasting_rule(session: Session) -> Iterator[tuple[str, Span]]:
    """The simple commands in skills that no rule allows in auto mode. A skill's own rules are not set aside."""
    shared = (parse_rule(node.string or "") for node in session.settings.items("permissions", "allow"))
    lasting = [rule for rule in shared if rule and rule.content and not _is_set_aside(rule)]
    for skill in session.skills.values():
        for inline in inline_commands(skill):
            own = (parse_rule(entry.text) for entry in name_lists.entries(skill.fields.get("allowed-tools")))
            rules = [*lasting, *filter(None, own)]
            for command in inline.shell.commands:
                text = inline.shell.text_of(command.node)
                may_only_read = command.name == "xargs" or text.endswith((" --version", " -v"))  # which needs no rule
                if not may_only_read and not any(rule.matches("Bash", text) for rule in rules):
                    yield text, inline.span
