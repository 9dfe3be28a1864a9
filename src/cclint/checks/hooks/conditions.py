"""An `if`, which is one permission rule, that keeps its handler from ever running."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cclint.checks.hooks import loaded
from cclint.checks.hooks.commands import same_commands
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context, file_rule
from cclint.claude.facts.events import TOOL_EVENTS
from cclint.claude.facts.tools import TOOL_ALIASES, TOOLS
from cclint.claude.hooks.matchers import MAX_CHARACTERS, condition_rule, is_valid, matches
from cclint.claude.hooks.tables import Hook
from cclint.claude.permissions.rules import PATH_TOOLS, PermissionRule
from cclint.finding import Evidence, Finding, Fix
from cclint.phrases import closest, listed, misspelt_from, quoted

# What stands between the rules in `Bash(git *) || Bash(gh *)`, and in `Edit|Write(*.py)`.
_AFTER_A_RULE = r"(?<=\))\s*(?:\|\|?|,|&&|\bor\b|\s)\s*(?=!?\w+(?:\(|$))"
_OUTSIDE_PARENTHESES = r"\s*[|,]+\s*(?![^(]*\))"
# `command:git *`, `"git *"` or `!git *`
_WRAPPED_PATTERN = r"""(?:command|file_path) *[:=] *(.+)|"([^"]*\*[^"]*)"|'([^']*\*[^']*)'|!\S.*"""
# `*.py|*.js`, `src/*, docs` or `*.py *.js`
_LIST_OF_PATHS = r"[|,] ?[\w/]*\*|\*\S*[|,]|\*\.\w+ \*"


@file_rule("hook-if-never-true", ERROR, loaded.hooks, fix="unsafe")
def hook_if_never_true(hook: Hook, context: Context) -> Iterator[Finding]:
    node = hook.handler.get("if")
    if node is None or not node.string:
        return
    if hook.event not in TOOL_EVENTS:
        message = f"`if` is tested against a tool call, and {hook.event} has none, so this handler never runs."
        yield Finding(PROVEN, node.span, message, "Check the condition inside the script, and then remove `if`.")
    elif (finding := Condition(hook, node.string, context).fault()) and not _is_spare(hook, node.string, context):
        yield finding


def _is_spare(hook: Hook, text: str, context: Context) -> bool:
    """As `MultiEdit(*.py)` is beside a copy of the hook with `Edit(*.py)`."""
    copies = (other.handler.string_at("if") for other in same_commands(hook, context.project.hooks))
    return text.startswith("MultiEdit") and text.removeprefix("Multi") in copies


class Condition(NamedTuple):
    """The text of an `if` on a tool event: the one that the hook has, or one that a fix would give it."""

    hook: Hook
    text: str
    context: Context

    def fault(self) -> Finding | None:
        if len(self.text) > MAX_CHARACTERS:  # limit-reached says so
            return None
        rules = re.split(_AFTER_A_RULE, self.text.strip())
        if len(rules) == 1 and re.match(r"\w+\s*[|,]", self.text):
            rules = re.split(_OUTSIDE_PARENTHESES, self.text.strip())
        if len(rules) > 1:
            why = "`if` takes one rule, and cannot join several"
            return self._never(PROVEN, why, [] if "&&" in self.text else rules, fixable=True)
        rule = condition_rule(self.text)
        if rule and rule.tool.startswith("mcp__"):
            return None
        if rule is None or not _is_shaped_like_a_rule(rule):
            return self._never(PROVEN, "`if` must be a permission rule, such as `Bash(git *)`", self._as_rules())
        return self._tool_fault(rule) or self._pattern_fault(rule)

    def _pattern_fault(self, rule: PermissionRule) -> Finding | None:
        """What is wrong inside the parentheses."""
        if not rule.content:
            return None
        if rule.tool == "Agent":
            return self._never(PROVEN, "`if` cannot look into an Agent call", [])
        if rule.tool != "Bash" and rule.tool not in PATH_TOOLS:
            return None
        pattern = rule.content
        if wrapped := re.fullmatch(_WRAPPED_PATTERN, pattern):
            why = "a rule holds the bare pattern, with no field name, quotes or `!`"
            return self._bad_pattern(PROVEN, why, *filter(None, wrapped.groups()))
        if rule.tool == "Bash" and re.search(r"""['"$]""", pattern.rstrip("$")):
            return None  # within quotes, any character may be part of the command
        if braces := re.search(r"\{([^{}]*,[^{}]*)\}", pattern):
            choices = (pattern.replace(braces[0], choice.strip(), 1) for choice in braces[1].split(","))
            return self._bad_pattern(PROVEN, "braces are not expanded in a rule", *choices, fixable=True)
        return self._command_fault(pattern) if rule.tool == "Bash" else self._path_fault(pattern)

    @property
    def _matcher(self) -> str:
        return self.hook.group.string_at("matcher") or ""

    def _tool_fault(self, rule: PermissionRule) -> Finding | None:
        rest = self.text[len(rule.tool) :]
        if rule.tool not in TOOLS:
            same_letters = closest(rule.tool, [*TOOLS, *TOOL_ALIASES], cutoff=1)
            meant = same_letters or ("Edit" if rule.tool == "MultiEdit" else misspelt_from(rule.tool, TOOLS))
            evidence = Evidence.proven_if(same_letters)
            rules = [meant + rest] if meant else []
            return self._never(evidence, f"no tool is called `{rule.tool}`", rules, fixable=bool(same_letters))
        taken = [tool for tool in TOOLS if matches(self._matcher, tool)]
        if taken and rule.tool not in taken and is_valid(self._matcher):
            rules = [tool + rest for tool in taken if tool in PATH_TOOLS and rule.tool in PATH_TOOLS]
            return self._never(PROVEN, f"the matcher {quoted(self._matcher)} does not take {rule.tool} calls", rules)
        return None

    def _as_rules(self) -> list[str]:
        """`Bash (git *)`, `Bash: git *` or a bare `git *`, as a rule."""
        text = self.text.strip()
        if spaced := re.fullmatch(r"([A-Z]\w+)\s*[(:]\s*(.*?)\)?", text):
            return [f"{spaced[1]}({spaced[2]})"]
        if text in TOOLS:
            return [text]
        if re.search(r"[=!$'\"()]", text) or text == "*":
            return []
        tools = [tool for tool in ("Bash", "Read", "Edit", "Write") if matches(self._matcher, tool)]
        is_path = " " not in text and re.search(r"[./]", text) is not None
        return [f"{tool}({text})" for tool in tools if len(tools) == 1 or (tool != "Bash") == is_path]

    def _path_fault(self, path: str) -> Finding | None:
        if re.search(_LIST_OF_PATHS, path):
            choices = [] if "(" in path else re.split(r"\s*[|, ]\s*", path)
            return self._bad_pattern(PROVEN, "a rule holds one path, not a list", *choices)
        if root := re.match(rf"(?:\$\{{?CLAUDE_PROJECT_DIR\}}?|{re.escape(self.context.workspace.root)})(?=/)", path):
            why = "a path that begins with one `/` is already under the project"
            return self._bad_pattern(PROVEN, why, path[root.end() :])
        if extension := re.fullmatch(r"(?:\.\*)?\\\.(\w+)\$?", path):
            return self._bad_pattern(PROVEN, "a path is a glob here, not a regular expression", f"*.{extension[1]}")
        if re.search(r"^\^|\\\.\w+\$$", path):
            return self._bad_pattern(PROVEN, "a path is a glob here, not a regular expression")
        if re.fullmatch(r"\.(?:py|[jt]sx?|go|rs|rb|java|md|json)", path):
            return self._bad_pattern(SUSPECTED, f"only a file whose whole name is `{path}` matches", f"*{path}")
        if home := re.match(r"\$\{?HOME\}?(?=/)", path):
            return self._bad_pattern(PROVEN, "variables are not expanded in a rule", f"~{path[home.end() :]}")
        if re.search(r"\w\\[\w*]|:\*$", path):
            with_slashes = re.sub(r":\*$", "/**", path.replace("\\", "/"))
            return self._bad_pattern(PROVEN, "folders in a rule are divided by `/`", with_slashes)
        return None

    def _command_fault(self, command: str) -> Finding | None:
        if "|" in command or "&&" in command:
            choices = [] if re.search(r" \| |&&|\(", command) else command.split("|")
            why = "for `if`, a command line is first split at `|` and `&&`, so no part has them"
            return self._bad_pattern(PROVEN, why, *choices)
        if re.search(r"\*, *\w", command):
            return self._bad_pattern(PROVEN, "a rule holds one command, not a list", *re.split(r"(?<=\*), *", command))
        is_regex = command.startswith("^") or r"\s" in command
        if is_regex or re.search(r"^\.\*|[a-z ]\.\*", command):  # but `rm .*` may be about dot files
            glob = re.sub(r"\\s[+*]?", " ", command.lstrip("^")).replace(".*", "*").rstrip("*") + "*"
            globs = [] if re.search(r"[\\$\[(]", glob) else [glob]
            return self._bad_pattern(Evidence.proven_if(is_regex), "a rule is not a regular expression", *globs)
        if spaced := re.fullmatch(r"(.*\w)(?: :\*|: \*)", command):
            return self._bad_pattern(PROVEN, "there is a space beside the `:` of `:*`", f"{spaced[1]} *")
        if re.fullmatch(r"git(?: commit)?|rm|npm|npx|curl|sudo|docker", command):
            why = f"without a `*`, it matches `{command}` only when that has no arguments"
            return self._bad_pattern(SUSPECTED, why, f"{command} *")
        if ":* " in command or (command.endswith(":*") and "*" in command[:-2]):
            glob = re.sub(r"\*?:\*", "*", command.replace(":* ", " * "))
            return self._bad_pattern(PROVEN, "`:*` works only at the end of a rule that has no other `*`", glob)
        return None

    def _bad_pattern(self, evidence: Evidence, why: str, *patterns: str, fixable: bool = False) -> Finding:
        tool = self.text.partition("(")[0].strip()
        return self._never(evidence, why, [f"{tool}({pattern})" for pattern in patterns], fixable=fixable)

    def _never(self, evidence: Evidence, why: str, rules: Sequence[str], *, fixable: bool = False) -> Finding:
        """`rules` are what to write instead. They are `fixable` if they say no more and no less than the text."""
        message = f"This handler {'never runs' if evidence is PROVEN else 'may never run'}: {why}."
        help = "Write one rule for a tool that the matcher takes, such as `Bash(git *)` or `Write(*.py)`."
        if rules and not any(rule.startswith("!") for rule in rules):
            each = ", each on a copy of this handler" if len(rules) > 1 else ""
            help = f"Write {listed([quoted(rule) for rule in rules])}{each}."
        fix = partial(self._one_handler_for_each, rules) if fixable and rules else None
        return Finding(evidence, (self.hook.handler.get("if") or self.hook.handler).span, message, help, fix)

    def _one_handler_for_each(self, rules: Sequence[str]) -> Fix | None:
        from cclint.edits.data import fix_of, plain, rewrite

        if any(self._replace(text=rule).fault() for rule in rules):
            return None
        if len(rules) == 1:
            return fix_of(f"Write `{rules[0]}`", rewrite(self.hook.handler.fields["if"], rules[0]))
        handlers = self.hook.group.fields["hooks"]
        values, at = plain(handlers), handlers.items.index(self.hook.handler)
        values[at : at + 1] = [{**values[at], "if": rule} for rule in rules]
        return fix_of("Give each rule its own handler", rewrite(handlers, values))


def _is_shaped_like_a_rule(rule: PermissionRule) -> bool:
    """A bare word in lower case, such as `deploy`, is a command, unless it is a tool's name in the wrong case."""
    is_bare_word = rule.tool.islower() and rule.content is None and not closest(rule.tool, TOOLS, cutoff=1)
    return re.fullmatch(r"[\w-]+", rule.tool) is not None and not is_bare_word
