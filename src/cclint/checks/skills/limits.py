"""Where cclint stops reading a skill, a command or an agent."""

from collections.abc import Iterator

from cclint.checks.frontmatter.documents import definitions
from cclint.checks.rule import PROVEN
from cclint.claude.project import Project
from cclint.claude.skills.body import MAX_INLINE_COMMANDS, inline_commands
from cclint.claude.skills.name_lists import MAX_ENTRIES, entries
from cclint.finding import Finding


def unchecked_definitions(project: Project) -> Iterator[Finding]:
    for skill in project.skills:
        if len(commands := inline_commands(skill)) == MAX_INLINE_COMMANDS:
            message = (
                f"cclint checks {MAX_INLINE_COMMANDS} inline commands in a file, and any after those go unchecked."
            )
            yield Finding(PROVEN, commands[-1].span, message, "Move them into a script.")
    for document in definitions(project):
        for name, field in document.frontmatter.root.fields.items():
            is_list = name == "disallowedTools" or (name in document.keys and document.keys[name].type == "list")
            if is_list and len(field.span.text) > MAX_ENTRIES and len(entries(field)) == MAX_ENTRIES:
                message = f"cclint checks {MAX_ENTRIES:,} entries of `{name}`, and any after those go unchecked."
                yield Finding(PROVEN, field.key_span, message, "Make the list shorter.")
