"""The permission rules in `allowed-tools` and `disallowed-tools`."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from cclint.checks import subjects
from cclint.checks.frontmatter.tool_names import is_tool, meant_tool, misnamed_servers
from cclint.checks.permissions.commands import diagnose_command
from cclint.checks.permissions.diagnosis import Place
from cclint.checks.permissions.paths import diagnose_path
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule
from cclint.checks.skills.examples import is_documentation
from cclint.claude.facts.tools import NEVER_ASK, RETIRED_TOOLS
from cclint.claude.mcp.servers import name_in_tools
from cclint.claude.permissions.rules import PATH_TOOLS, RuleSet, parse_rule
from cclint.claude.skills.body import inline_commands
from cclint.claude.skills.files import Skill
from cclint.claude.skills.name_lists import Entry, entries
from cclint.claude.workspace import Scope
from cclint.finding import Edit, Evidence, Finding, Fix, Impact, Related
from cclint.memo import remembered
from cclint.phrases import quoted

_KEYS = ("allowed-tools", "disallowed-tools", "disallowedTools")
_COMMAND_PATTERN = r"[\w./][\w ./-]*[: ]\*"  # `git log *` or `git log:*`
# "read-only" or "never changes any files"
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
                yield _split(skill, tool, rest, approves=key == "allowed-tools")


def _split(skill: Skill, tool: Entry, rest: Entry, approves: bool) -> Finding:
    def join() -> Fix | None:
        """Not where less would be refused, nor for a remark such as `Bash (for git only)`."""
        if not approves or tool.name != "Bash" or not re.fullmatch(rf"\({_COMMAND_PATTERN}\)", rest.text):
            return None
        space = tool.span._replace(start=tool.span.end, end=rest.span.start)
        return Fix("Remove the space", [Edit(space, "")], safe=not inline_commands(skill))  # which may need the rest

    effect = f"approves every use of {tool.text} outside auto mode" if approves else f"refuses every use of {tool.text}"
    message = f"The space splits the rule, so it {effect}."
    remedy = f"Write {quoted(tool.text + rest.text)}. If the parentheses hold only a remark, remove them."
    return Finding(PROVEN, tool.span._replace(end=rest.span.end), message, remedy, join, impact=_impact(approves))


def _impact(approves: bool) -> Impact:
    """In auto mode the safety check decides on Claude's calls, whatever `allowed-tools` says."""
    return REDUCED if approves else Impact.FULL


class _Mismatch(NamedTuple):
    """Why a rule matches nothing."""

    evidence: Evidence
    why: str
    meant: str | None = None
    caveat: str = ""  # what `meant` covers beyond what is written


@file_rule("skill-tool-rule-never-matches", ERROR, subjects.skills)
def skill_tool_rule_never_matches(skill: Skill, context: Context) -> Iterator[Finding]:
    for key, rules in _rules(skill):
        written, mismatches = {entry.text for entry in rules}, {}
        for entry in takewhile(lambda entry: entry.text[0] != "#", rules):  # a comment that became part of the value
            mismatch = _mismatch(entry, approves=key == "allowed-tools") if entry.name else None
            mismatch = mismatch or _bare_mcp_name(entry, skill, context) or _as_in_settings(entry, key, skill, context)
            if mismatch and mismatch.meant not in written:
                mismatches[entry] = mismatch
        if mismatches:
            yield _never_matches(key, mismatches)
        elif key == "allowed-tools":
            yield from _too_exact(skill, rules)
            yield from _cancelled(skill, rules, context)
        yield from misnamed_servers(rules, skill.folder, context.project)


def _cancelled(skill: Skill, allowed: list[Entry], context: Context) -> Iterator[Finding]:
    """The first rule that the skill's own `disallowed-tools`, or a deny rule of its project, takes back."""
    refusing = {parse_rule(one.text): one.span for key, rules in _rules(skill) if key == _KEYS[1] for one in rules}
    if skill.scope is Scope.PROJECT and not inline_commands(skill):  # a denied one is another rule's finding
        denied = context.project.session_for(skill.folder).settings.items("permissions", "deny")
        refusing |= {parse_rule(node.string or ""): node.span for node in denied}
    # A rule for a path may have exceptions.
    stronger = RuleSet(rule for rule in refusing if rule and not (rule.content and rule.tool in PATH_TOOLS))
    for entry in allowed if refusing else ():
        if (rule := parse_rule(entry.text)) and (wide := stronger.covering(rule)):
            message = f"{quoted(entry.text)} approves nothing: another rule refuses the same calls, and wins."
            related = [Related(refusing[wide], "this one wins")]
            yield Finding(PROVEN, entry.span, message, "Remove one of the two.", related=related, impact=REDUCED)
            return


def _as_in_settings(entry: Entry, key: str, skill: Skill, context: Context) -> _Mismatch | None:
    """What keeps a command or a path from matching in settings does so here too."""
    rule = parse_rule(entry.text)
    if not rule or not rule.content or rule.tool not in ("Bash", "Read", "Edit") or "${CLAUDE_" in rule.content:
        return None
    place = Place(context.project.session_for(skill.folder), skill.scope, "allow" if key == _KEYS[0] else "deny")
    content = entry.text[len(entry.name) + 1 : -1]
    found = diagnose_command(content, place) if rule.tool == "Bash" else diagnose_path(rule.tool, content, place)
    if not found or not found.matches_nothing or found.impact is not Impact.FULL:
        return None
    # Several rules in place of one may approve more than was written.
    return _Mismatch(found.evidence, found.why, found.instead[0] if len(found.instead) == 1 else None)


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
            message = f"{quoted(entry.text)} approves only `{bare[1]}` alone, and the text runs it with arguments."
            remedy = "Write each command with its arguments. A closing ` *` would approve any arguments."
            yield Finding(SUSPECTED, entry.span, message, remedy)
            return


def _never_matches(key: str, mismatches: dict[Entry, _Mismatch]) -> Finding:
    entry, first = min(mismatches.items(), key=lambda found: found[1].evidence is not PROVEN)
    if key == "allowed-tools":
        message = f"{quoted(entry.text)} approves nothing: {first.why}. Outside auto mode, such a call needs approval."
    else:
        message = f"{quoted(entry.text)} refuses nothing: {first.why}."
    remedy = "Write a rule for each tool or command, such as `Edit(docs/**)` or `Bash(git log *)`."
    if first.meant:
        remedy = f"Did you mean {quoted(first.meant, 200)}? {first.caveat}".rstrip()
    return Finding(first.evidence, entry.span, message, remedy, impact=_impact(key == "allowed-tools"))


def _mismatch(entry: Entry, approves: bool) -> _Mismatch | None:
    name, text = entry.name, entry.text
    if name == "*":
        return _Mismatch(PROVEN, "there is no wildcard for all tools") if approves else None
    if name.startswith("Bash:"):
        command = name.removeprefix("Bash:").removesuffix(":*")
        return _Mismatch(PROVEN, "a command goes in parentheses", f"Bash({command} *)" if command.isalnum() else None)
    if square := re.fullmatch(r"(Bash|Read|Edit)\[(.*?)\]?", text):
        return _Mismatch(
            PROVEN, "a pattern goes in round parentheses", f"{square[1]}({square[2]})" if text[-1] == "]" else None
        )
    if not is_tool(name):
        return _unknown_tool(entry, approves)
    rule = parse_rule(text)
    if rule is None and text.count("(") > text.count(")") and not text.endswith(")"):
        return _Mismatch(PROVEN, "its parenthesis is never closed", re.sub(r"(?=, *[A-Z]|\Z)", ")", text, count=1))
    return _wrong_content(name, rule.content) if rule and rule.content else None


def _unknown_tool(entry: Entry, approves: bool) -> _Mismatch | None:
    tool, evidence = meant_tool(entry.name)
    if tool is None or entry.name in RETIRED_TOOLS or (approves and tool in NEVER_ASK):
        return None
    pattern = entry.text.removeprefix(entry.name)
    caveat = "That approves every use of the tool." if approves and not re.search(r"\w", pattern) else ""
    return _Mismatch(evidence, "no tool has that name", tool + pattern, caveat)


def _bare_mcp_name(entry: Entry, skill: Skill, context: Context) -> _Mismatch | None:
    """`search_issues`, `github:search_issues` or `github`, where there is a server that it may belong to."""
    written = re.fullmatch(r"(?:([\w-]+?)(?::|__|[./]))?([a-z][a-z\d_-]*|\*)", entry.text)
    if not written or is_tool(entry.name) or entry.text.startswith("mcp"):
        return None
    servers = [name_in_tools(one.name) for one in context.project.mcp_servers if one.folder == skill.folder]
    server, tool = written.groups()
    if not server and tool in servers:
        server, tool = tool, "*"
    if server not in servers and (server or not servers or "_" not in tool):
        return None
    server = server or (servers[0] if len(servers) == 1 else "SERVER")
    meant = None if skill.scope is Scope.PLUGIN else f"mcp__{server}__{tool}"
    return _Mismatch(SUSPECTED, "the name of an MCP tool begins with `mcp__` and its server", meant)


def _wrong_content(tool: str, content: str) -> _Mismatch | None:
    if swallowed := re.fullmatch(r"([^(]*?)(,? +[A-Z]\w+\([^()]*)", content):  # Bash(a *, Bash(b)
        return _Mismatch(PROVEN, "its parenthesis is never closed", f"{tool}({swallowed[1]}){swallowed[2]})")
    if tool == "Bash":
        return _wrong_command(content)
    if tool != "Edit" and PATH_TOOLS.get(tool) == "Edit":
        meant = None if re.match(r"\w+[=:]", content) else f"Edit({content})"  # not `file_path=x`
        return _Mismatch(PROVEN, "only `Edit` rules take a path", meant, "That covers every tool that changes files.")
    if tool == "WebFetch" and not content.startswith("domain:"):
        host = re.sub(r"^\w+://|/.*", "", content)
        why = "it needs `domain:` and a host"
        return _Mismatch(PROVEN, why, f"WebFetch(domain:{host})", "That covers every page on the host.")
    return None


def _wrong_command(content: str) -> _Mismatch | None:
    parts = re.split(r"(?<=\*) *[,|] *", content)
    if len(parts) > 1 and parts[-1].endswith("*"):
        rules = ", ".join(f"Bash({part})" for part in parts)
        caveat = "Each rule then covers its command alone, with any arguments."
        return _Mismatch(PROVEN, "a rule can hold only one command", rules, caveat)
    if re.fullmatch(r"""(["'])[^"']* [^"']*\1""", content):
        return _Mismatch(PROVEN, "the quotes are taken as part of the command", f"Bash({content[1:-1]})")
    return None


@file_rule("skill-tools-not-restricted", WARNING, subjects.skills)
def skill_tools_not_restricted(skill: Skill, context: Context) -> Iterator[Finding]:
    """A list that approves nothing new can only have been meant as a limit."""
    rules = dict(_rules(skill))
    if list(rules) != ["allowed-tools"] or not rules["allowed-tools"] or skill.fields.get("agent"):
        return
    if all(entry.text in NEVER_ASK or entry.text in RETIRED_TOOLS for entry in rules["allowed-tools"]):
        opening = f"{skill.fields.string_at('description')} {skill.frontmatter.body.text[:400]}"
        if re.search(_PROMISES_TO_READ, opening) and not is_documentation(skill):
            message = f"`allowed-tools` approves tools and withholds none, so this {skill.noun} can still change files."
            remedy = "Add `disallowed-tools: Write, Edit, NotebookEdit`, with `Bash` too if it needs no commands."
            yield Finding(SUSPECTED, skill.fields.fields["allowed-tools"].key_span, message, remedy)
