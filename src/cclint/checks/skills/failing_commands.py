"""Inline commands that run, fail in ordinary use, and so end their skill."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import SUSPECTED, WARNING, Context, file_rule
from cclint.checks.skills.examples import is_example
from cclint.claude.commands.launch import launch
from cclint.claude.skills.body import InlineCommand, folders, inline_commands
from cclint.claude.skills.files import Skill
from cclint.claude.workspace import Workspace
from cclint.finding import Finding
from cclint.phrases import quoted
from cclint.syntax.data import Node
from cclint.syntax.grammar import operands

# Programs whose exit code is their answer. Claude Code overlooks a 1 only from grep, find, diff, test and their like.
_ANSWERS_BY_EXIT_CODE = (
    r"(?:(?:npx|bunx|uvx|uv run|poetry run|python3? -m) )?(?:eslint|tsc|pytest|jest|vitest|mypy|ruff check|flake8"
    r"|shellcheck|which|command -v|pgrep|cmp|jq -e|gh pr checks|(?:cargo|go) test"
    r"|(?:npm|pnpm|yarn|bun|make)(?: run)? (?:test|lint|typecheck|check|audit|outdated))"
    r"(?: (?!.*--(?:version|help)).*)?"
)
# Following a program takes long, so only a short one in one file is followed.
_SHORT_SCRIPT = 6_000
_LOADS_MORE = r"""(?m)^[ \t]*(?:source|\.) |(?:require\(|from )["']\."""
_GIVES_UP = r"(?i)usage|error|fatal|not (?:found|installed|set|a |in)|requir|unknown|invalid|must|cannot|could not"
_FREE_TEXT = r"(?i)question|description|message|\btext|prompt|request|\bidea|\bnotes?\b|comment|reason|summary"


@file_rule("skill-shell-fails", WARNING, subjects.skills, is_slow=True)
def skill_shell_fails(skill: Skill, context: Context) -> Iterator[Finding]:
    if skill.fields.string_at("shell") == "powershell":
        return
    stops = f"`/{skill.name}` then stops with an error, and Claude gets none of its text."
    for command in inline_commands(skill):
        if _splices_free_text(skill, command):
            why = "The arguments are pasted into this shell command as typed, so an apostrophe breaks it."
            remedy = "Leave `$ARGUMENTS` out of the command, and tell Claude to run what needs them."
        elif when := _fails_by_its_form(command) or _fails_by_its_script(skill, command, context.workspace):
            why, remedy = f"This shell command fails {when}.", "End it with `|| true`."
        else:
            continue
        if not is_example(command):
            yield Finding(SUSPECTED, command.span, f"{why} {stops}", remedy)
            return


def _splices_free_text(skill: Skill, command: InlineCommand) -> bool:
    hint = skill.fields.get("argument-hint")
    if not hint or not re.search(_FREE_TEXT, hint.span.text):
        return False
    parts = (part for one in command.shell.commands for word in one.words for part in word.parts)
    return any("$ARGUMENTS" in part.span.text and part.quote != '"' and part.kind != "computed" for part in parts)


def _fails_by_its_form(command: InlineCommand) -> str | None:
    shell, statements = command.shell, operands(command.shell.root)
    if not statements or shell.root.has_error or "||" in (last := shell.text_of(statements[-1])):
        return None
    if test := re.match(r"((?:test|\[\[?) [^&]*?) *&& (?!(?:test|\[) )", last):
        return f"whenever {quoted(test[1])} is false"
    final = last.rpartition("&&")[2].strip()
    if "|" in final or statements[-1].type not in ("command", "redirected_statement", "list"):
        return None
    if re.fullmatch(_ANSWERS_BY_EXIT_CODE, final):
        return f"whenever {quoted(final)} has bad news"
    if re.search(r"2> ?/dev/null$", final) and re.match(r"(?:ls|cat) ", final):
        return "if a file is absent, since `2>/dev/null` hides only the complaint"
    return None


def _fails_by_its_script(skill: Skill, command: InlineCommand, workspace: Workspace) -> str | None:
    """A script that prints a report, and then gives its verdict as an exit code."""
    if len(command.shell.commands) != 1 or not re.search(r"\.(?:sh|py|[cm]?js)\b|\./", command.shell.text):
        return None
    known = folders(skill)
    text = re.sub(r"\$\{(\w+)\}", lambda name: known.get(name[1], name[0]), command.shell.text)
    line = Node(command.shell.locate(0, len(command.shell.text)), text)
    started = launch(workspace, line, None, known.get("CLAUDE_PROJECT_DIR"), None)
    code = "".join(script.source.text for script in started.scripts if script.source)
    if "exit" not in code or len(code) > _SHORT_SCRIPT or re.search(_LOADS_MORE, code):
        return None
    from cclint.scripts.behaviour import command_behaviour  # slow to load

    for ending in command_behaviour(workspace, line, started, "", "inline commands").endings:
        has_report = any(write.stream == "stdout" for write in ending.maybe)
        gives_up = any(write.stream != "stdout" or re.search(_GIVES_UP, write.text) for write in ending.last_words)
        if ending.code and ending.site and has_report and not gives_up:
            place = ending.site.place.span
            return f"when {quoted(workspace.shown(place.path))} exits with {ending.code}, at line {place.position.line}"
    return None
