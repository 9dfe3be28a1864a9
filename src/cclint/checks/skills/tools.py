"""The permission rules in `allowed-tools` and `disallowed-tools`."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from cclint.checks import subjects
from cclint.checks.frontmatter.tool_names import is_tool, meant_tools, misnamed_servers
from cclint.checks.rule import ERROR, WARNING, Context, file_rule
from cclint.claude.facts.tools import NEVER_ASK, RETIRED_TOOLS
from cclint.claude.permissions.rules import PATH_TOOLS, parse_rule
from cclint.claude.skills.files import Skill
from cclint.claude.skills.name_lists import Entry, entries
from cclint.edits.yaml import add_field
from cclint.finding import Edit, Finding, Fix, Level
from cclint.memo import remembered
from cclint.phrases import quoted

_KEYS = ("allowed-tools", "disallowed-tools", "disallowedTools")
_CHANGING = "Write, Edit, NotebookEdit, Bash"
_PROMISES_TO_READ = (
    r"(?i)\bread-only\b|\b(?:never|not|without|n't) (?:\w+ )?(?:chang|modif|edit|writ)\w* (?:any\w*|files|code)\b"
)


@remembered
def _rules(skill: Skill) -> list[tuple[str, list[Entry]]]:
    return [(key, entries(skill.fields.fields[key])) for key in _KEYS if key in skill.fields.fields]


@file_rule("skill-tool-rule-split", ERROR, subjects.skills, fix="safe", security=6.5)
def skill_tool_rule_split(skill: Skill, context: Context) -> Iterator[Finding]:
    for key, rules in _rules(skill):
        for tool, rest in pairwise(rules):
            if not rest.name and tool.text == tool.name and is_tool(tool.name) and tool.node is rest.node:
                yield _split(tool, rest, approves=key == "allowed-tools")


def _split(tool: Entry, rest: Entry, approves: bool) -> Finding:
    fix = Fix("Remove the space", [Edit(tool.span._replace(start=tool.span.end, end=rest.span.start), "")], approves)
    message = f"The space splits the rule, so it {'approves' if approves else 'refuses'} every use of {tool.text}."
    return Finding(
        ERROR, tool.span._replace(end=rest.span.end), message, f"Write {quoted(tool.text + rest.text)}.", lambda: fix
    )


@file_rule("skill-tool-rule-never-matches", ERROR, subjects.skills, fix="unsafe")
def skill_tool_rule_never_matches(skill: Skill, context: Context) -> Iterator[Finding]:
    for key, rules in _rules(skill):
        written = {entry.text for entry in rules}
        faults = []
        for entry in rules:
            if entry.text.startswith("#"):  # a comment that became part of the value
                break
            if entry.name and (fault := _fault(entry, key == "allowed-tools")) and fault[2] not in written:
                faults.append((entry, *fault))
        if faults:
            yield _never_matches(key, faults)
        elif key == "allowed-tools":
            yield from _too_exact(skill, rules)
        yield from misnamed_servers(rules, skill.folder, context.project)


def _too_exact(skill: Skill, rules: list[Entry]) -> Iterator[Finding]:
    """The first rule for a bare command that the body only ever shows with arguments."""
    if any(entry.text in ("Bash", "Bash(*)") for entry in rules):
        return
    for entry in rules:
        bare = re.fullmatch(r"Bash\(([a-z][\w -]*)\)", entry.text)
        if not bare:
            continue
        shown = set(re.findall(rf"(?<!!)`{re.escape(bare[1])}(`| (?=\S))", skill.frontmatter.body.text))
        has_other = any(one is not entry and one.text.startswith(f"Bash({bare[1].split()[0]}") for one in rules)
        if shown == {" "} and not has_other:
            meant = f"Bash({bare[1]} *)"
            fix = partial(Fix, "Allow arguments", [Edit(entry.span, meant)])
            message = f"{quoted(entry.text)} approves only `{bare[1]}` alone, and the text runs it with arguments."
            yield Finding(WARNING, entry.span, message, f"Write `{meant}`.", fix)
            return


def _never_matches(key: str, faults: list[tuple[Entry, Level, str, str | None]]) -> Finding:
    entry, level, why, meant = min(faults, key=lambda fault: fault[1].rank)
    edits = [Edit(one.span, mended) for one, _, _, mended in faults if mended]
    message = f"{quoted(entry.text)} {'approves' if key == 'allowed-tools' else 'refuses'} nothing: {why}."
    remedy = f"Write {quoted(meant)}." if meant else "Name each tool as Claude Code does, or remove it."
    return Finding(level, entry.span, message, remedy, lambda: Fix("Correct the rules", edits) if edits else None)


def _fault(entry: Entry, approves: bool) -> tuple[Level, str, str | None] | None:
    """How grave it is, why the rule matches nothing, and what to write."""
    name, text, rule = entry.name, entry.text, parse_rule(entry.text)
    if name == "*":
        return (ERROR, "there is no wildcard for all tools", None) if approves else None
    if name.startswith("Bash:"):
        return ERROR, "a command goes in parentheses", f"Bash({name[5:].removesuffix(':*')} *)"
    if not is_tool(name):
        meant, is_sure = meant_tools(name)
        if meant is None or name in RETIRED_TOOLS or (approves and meant in NEVER_ASK):
            return None
        return ERROR if is_sure else WARNING, "no tool has that name", meant + text[len(name) :]
    if rule is None and text.count("(") > text.count(")") and not text.endswith(")"):
        return ERROR, "its parenthesis is never closed", re.sub(r"(?=, *[A-Z]|\Z)", ")", text, count=1)
    content = rule.content or "" if rule else ""
    if swallowed := re.fullmatch(r"([^(]*?)(,? +[A-Z]\w+\([^()]*)", content):
        return ERROR, "its parenthesis is never closed", f"{name}({swallowed[1]}){swallowed[2]})"
    if name == "Bash" and len(parts := re.split(r"(?<=\*) *[,|] *", content)) > 1 and parts[-1].endswith("*"):
        return ERROR, "a rule holds one command", ", ".join(f"Bash({part})" for part in parts)
    if name == "Bash" and re.fullmatch(r"""(["'])[^"']* [^"']*\1""", content):
        return ERROR, "the quotes are taken as part of the command", f"Bash({content[1:-1]})"
    if content and PATH_TOOLS.get(name) == "Edit" != name:
        return ERROR, "only `Edit` rules are consulted for paths", f"Edit({content})"
    if content and name == "WebFetch" and not content.startswith("domain:"):
        host = re.sub(r"^\w+://|/.*", "", content)
        return ERROR, "it needs `domain:` and a host", f"WebFetch(domain:{host})"
    return None


@file_rule("skill-tools-not-restricted", WARNING, subjects.skills, fix="unsafe")
def skill_tools_not_restricted(skill: Skill, context: Context) -> Iterator[Finding]:
    """A list that approves nothing new can only have been meant as a limit."""
    rules = dict(_rules(skill))
    if list(rules) != ["allowed-tools"] or not rules["allowed-tools"] or skill.fields.get("agent"):
        return
    if all(entry.text in NEVER_ASK or entry.text in RETIRED_TOOLS for entry in rules["allowed-tools"]):
        opening = f"{skill.fields.string_at('description')} {skill.frontmatter.body.text[:400]}"
        if re.search(_PROMISES_TO_READ, opening) and not skill.is_documentation:
            fix = Fix("Add `disallowed-tools`", [add_field(skill.frontmatter, "disallowed-tools", _CHANGING)])
            message = f"`allowed-tools` approves tools and withholds none, so this {skill.noun} can still change files."
            span = skill.fields.fields["allowed-tools"].key_span
            yield Finding(WARNING, span, message, f"Add `disallowed-tools: {_CHANGING}`.", lambda: fix)
