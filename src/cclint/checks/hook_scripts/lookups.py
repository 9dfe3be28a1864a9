"""Ways of getting a value to test that give nothing, a part of it, or more than it."""

import re

from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import SUSPECTED, WARNING, Context
from cclint.claude.commands import platforms
from cclint.claude.commands.started import is_personal
from cclint.claude.facts import hook_io
from cclint.finding import Finding
from cclint.scripts.model import Site

# The rest of a simple command in the shell, with its redirections.
_WORDS = r"""(?:'[^'\n]*+'|"(?:\\.|[^"\\\n])*+"|\\[\s\S]|[<>]&|&>|[^|;&()'"`#\\\n]){0,500}+"""
_QUIET_GREP = rf"(?:[ef]?grep|rg)(?: +-\w+){{0,4}}? +(?:-[a-df-zA-Z]*q[a-zA-Z]*|--quiet|--silent) {_WORDS}"
_QUIET_GREP_PIPED = rf"(?<![\w'\"-]){_QUIET_GREP}(?=\|(?!\|))"
_QUIET_GREP_CAPTURED = rf"(?m)(?:^[ \t]*(?:local )?\w+=|\[ (?:-[nz] )?)\"?\$\((?:{_WORDS}\| *){{0,4}}{_QUIET_GREP}\)"
_ASKS_FOR_STATUS = r"\"?\s*(?:&&|\|\||[^\n]*\$\?)"  # after it, so that the empty text does not matter
_BSD_STAT_FIRST = rf"""\bstat +-L?f +["']?%\w+["']?{_WORDS}\|\|(?=(\s*\\?\s*stat +-[-c])?)"""
_KNOWS_LINUX = r"(?i)uname|OSTYPE|darwin|stat +-[-c]"
_COUNT_OR_ZERO = rf"""(\w+)="?\$\((?:{_WORDS}\| *){{0,4}}grep +-\w*c\w* {_WORDS}\|\| *echo +["']?0["']?\)"""

# A pattern for a field of free text, as in `"command":"[^"]*"`, `"prompt": "(.*?)"` or `"command" | cut -d'"'`.
_CUT_AT_QUOTE = (
    r"""\\?"(command|prompt|content|new_string|old_string|last_assistant_message)\\?"(?:[^\n"]{0,40}"[\\()?<=K]{0,6}"""
    r"""(?:\[\^\\?"\]\\?[*+]|\.[*+]\?\)?\\?")|[^\n]{0,80}\| *(?:cut -d|awk -F) ?(?:'"'|\\"))"""
)

# A test of a key, as in `entry.get("type") == "tool_use"` or `select(.role == "user")`. The variable comes first.
_TESTS_KEY = (
    r"""(?<!\w)(\w*+)\??(?:\.get\(["']|\[["']|\.)(type|role)\b[^=!\n]{0,10}(?:[=!]==?|in) *[(\[]?\\?["'](\w+)"""
)
_ONLY_IN_MESSAGE = {"type": ("tool_use", "tool_result", "text", "thinking"), "role": ("user", "assistant")}
# Signs that a script gets below the top of a line, as in `entry["message"]` or jq's `..`.
_LOOKS_INSIDE = (
    r"""(?<!\be)(?<!\berr)(?<!\berror)\.message\b|["']message["'] *[]),]|[{,] *message *[,}]|\.\. *\||values\("""
)


@script_rule("hook-value-misread", WARNING)
def value_misread(run: Run, context: Context) -> Found:
    yield from _quiet_grep(run)
    yield from _count_printed_twice(run)
    yield from _cut_at_quote(run)
    yield from _top_of_transcript_line(run)
    if platforms.this_platform() == "linux" or not is_personal(context.workspace, run.handler.source):
        yield from _bsd_stat_first(run)


def _suspect(site: Site, message: str, remedy: str) -> tuple[Site, Finding]:
    return site, Finding(SUSPECTED, site.place.span, message, remedy)


def _quiet_grep(run: Run) -> Found:
    for site, _ in run.find(_QUIET_GREP_PIPED, "|"):
        message = "A quiet grep prints nothing, so the next command in the pipe gets no line."
        yield _suspect(site, message, "Keep `-q` only on the last command of the pipe.")
    for site, match in run.find(_QUIET_GREP_CAPTURED, "$("):
        if "[" in match[0].partition("$(")[0] or not re.compile(_ASKS_FOR_STATUS).match(match.string, match.end()):
            message = "A quiet grep prints nothing, so this text is always empty."
            yield _suspect(site, message, "Remove `-q`, or test grep itself, as in `if grep -q …`.")


def _count_printed_twice(run: Run) -> Found:
    for site, match in run.find(_COUNT_OR_ZERO, "grep"):
        name = match[1]
        tests_for_none = rf"""\$\{{?{name}\}}?"? +(?:-eq +"?0|==? +"?0|-l[te] )|\$\(\([^)\n]*\b{name}\b"""
        # It may be cleaned, or used only after `-gt`, which then fails as it should.
        is_harmless = rf"""\b{name}=\S{{0,12}} ?"?\$\{{?{name}\b|\$\{{?{name}\}}?"? +-gt +0"""
        if run.mentions(tests_for_none) and not run.mentions(is_harmless):
            message = f"With no match, `grep -c` prints 0 and fails, so `{name}` is two lines and no number."
            yield _suspect(site, message, "Write `|| true`.")


def _bsd_stat_first(run: Run) -> Found:
    for site, match in run.find(_BSD_STAT_FIRST, "stat "):
        is_discarded = re.search(r"(?<!2)> ?/dev/null", match[0])
        if not is_discarded and (match[1] or not run.mentions(_KNOWS_LINUX)):
            message = "On Linux, `stat -f` prints details of the file system before it fails, which spoils the value."
            yield _suspect(site, message, "Try `stat -c` first: on macOS that fails and prints nothing.")


def _cut_at_quote(run: Run) -> Found:
    fields = hook_io.event_fields(run.event)
    parsed = {field.path[-1] for field in run.does.fields}  # so that the pattern is only a fallback
    for site, match in run.find(_CUT_AT_QUOTE):
        name = match[1]
        is_input = name in fields or ("tool_input" in fields and name != "last_assistant_message")
        if is_input and name not in parsed and run.reads_stdin:
            message = f"This stops at the first quote inside `{name}`, so the hook never sees what follows it."
            yield _suspect(site, message, "Parse the JSON, as with `jq -r`.")


def _top_of_transcript_line(run: Run) -> Found:
    if not run.mentions("transcript_path"):
        return
    tests = [(site, match[1], match[2], match[3]) for site, match in run.find(_TESTS_KEY)]
    for site, _, key, said in tests:
        if (key, said) == ("type", "human") and not run.mentions(r"""["']user\b"""):
            yield _suspect(
                site, "No line of a transcript has the `type` `human`, so this is never true.", "Write `user`."
            )
    looks_inside = run.mentions(_LOOKS_INSIDE)
    for key, values in _ONLY_IN_MESSAGE.items():
        own = [(site, name, said) for site, name, tested, said in tests if tested == key and said in values]
        # Beside a test of the right place, one of the wrong place is only a fallback.
        has_right_test = key == "role" and any(tested == "type" and said in values for _, _, tested, said in tests)
        if own and not has_right_test and (not looks_inside or all(_is_line(run, name) for _, name, _ in own)):
            site, _, said = own[0]
            message = f"No line of a transcript has the `{key}` `{said}`, so this is never true."
            inside = "each block of `message.content`" if key == "type" else "`message.role`, or the line's `type`"
            yield _suspect(site, message, f"Test {inside}.")


def _is_line(run: Run, variable: str) -> bool:
    """Whether it is given what a JSON parser returns."""
    parsed = rf"\b{variable} *= *(?:json\.loads|JSON\.parse)\(|\bfor {variable} in map\(json\.loads"
    return bool(variable) and run.mentions(parsed) and not run.mentions(rf"\b{variable} *= *(?!json\.|JSON\.)\w+[.\[]")
