"""How much of a permission list cclint checks."""

from collections.abc import Iterator

from cclint.claude.settings.files import SettingsFile
from cclint.finding import Evidence, Finding

MAX_RULE_LENGTH = 2000
MAX_EXCEPTIONS = 100  # in one list, since each is compared with every rule


def unchecked_rules(file: SettingsFile) -> Iterator[Finding]:
    """For `limit-reached`."""
    for rules in file.root.fields_at("permissions").values():
        for rule in rules.items:
            if is_too_long(rule.string or ""):
                message = (
                    f"This rule is longer than cclint's limit of {MAX_RULE_LENGTH:,} characters, and was not checked."
                )
                yield Finding(Evidence.PROVEN, rule.span, message, "Split it into shorter rules.")
        exceptions = [rule for rule in rules.items if (rule.string or "").startswith(("Read(!", "Edit(!"))]
        if len(exceptions) > MAX_EXCEPTIONS:
            message = f"cclint checks the first {MAX_EXCEPTIONS} `!` exceptions in a list, and this list has more."
            yield Finding(Evidence.PROVEN, exceptions[MAX_EXCEPTIONS].span, message, "Join some with a wildcard.")


def is_too_long(rule: str) -> bool:
    """A long Bash rule is a command that Claude Code saved whole. It is sound, and takes no time to check."""
    return len(rule) > MAX_RULE_LENGTH and not is_saved_command(rule)


def is_saved_command(rule: str) -> bool:
    """Whether it is too long to be a pattern that someone wrote by hand."""
    return rule.startswith("Bash(") and rule.endswith(")") and (len(rule) > 306 or "\n" in rule)
