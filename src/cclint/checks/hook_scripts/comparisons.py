"""Tests of a hook's input that can never be true."""

import re
from functools import partial

from cclint.checks.hook_scripts.edits import after, respell
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.hook_scripts.wording import without_comments
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, Context
from cclint.claude.facts.events import MATCHED_FIELDS, MATCHED_VALUES
from cclint.claude.facts.hook_io import event_fields
from cclint.claude.facts.tools import TOOL_ALIASES, TOOLS
from cclint.finding import Evidence, Finding, Fix
from cclint.phrases import closest
from cclint.scripts.model import Comparison, Site
from cclint.scripts.values import known

_TOOL_SPELLINGS = {tool.lower(): tool for tool in TOOLS}
_TEXT_FIELDS = ("tool_name", "command", "file_path", "prompt", "source")
_RELATIVE_PATH = r"[\w.][\w./-]*\.\w+|\.\w+"  # as `src/app.py` or `.env`
_RELATIVE_FOLDER = r"\.?\w[\w.-]*/.*"  # as `src/` or `.github/workflows`
_IGNORES_CASE = r"shopt .*nocasematch|(?:declare|typeset|local) -l"

_QUOTED_GLOB = r"""(["'])(?:\*[^"']+|[^"']*\w\*)\1"""  # as `"*.env"`
_ANY_GLOB = r"\*..*|.*[\w\"']\*"  # as `*"push"*`
_QUOTED_REGEX = r"""(["'])(?=\^|.*(?:\w\.[*+]|\\[s.]|\[\[:|\(\w+\|))[^"']*+\1"""  # as `"git.*push"`
_ALTERNATIVES = r"(?!.*\\\|)[^|]*[\w/$]\|(?!(?:ba|z)?sh\b)[\w\\^].*"  # as `rm -rf|sudo`, and not `curl.*|sh`
_GLOB = ("`*` is a wildcard only in `[[ ]]` and outside quotes", 'Write it as in `[[ $text == *"words"* ]]`.')
_SPACE_AFTER_COLON = r"""\b(?:grep|sed)(?: -\w+)* ["'][^"'\n]{0,20}"(\w+)\\?": (?:\\?"|true)"""  # as in `"prompt": "`
_SPREADS_JSON = r"""\bjq +["']?\.|json\.tool"""  # as `jq .` does, over lines and with spaces
# As in `grep -E 'kill \d+'` or `grep -E 'push (?!--dry-run)'`.
_PERL_PATTERN = r"""\be?grep(?: -[a-zE]+)* (?:'[^'\n]{0,200}?|"[^"\n]{0,200}?)(?<!\\)(\\d|\(\?[!=<i:])"""
# By the test: what looks like a pattern and is none there, why, and what to write.
_PLAIN_TEXT = {
    "[[": (_QUOTED_GLOB, *_GLOB),
    "[": (f"{_QUOTED_GLOB}|{_ANY_GLOB}", *_GLOB),
    "=~": (
        _QUOTED_REGEX,
        "In quotes, a pattern after `=~` is plain text",
        "Put the pattern in a variable, and write that variable after `=~` without quotes.",
    ),
    "grep": (_ALTERNATIVES, "Without `-E`, grep takes `|` for plain text", "Write `\\|`, or use `grep -E`."),
}


@script_rule("hook-comparison-never-true", ERROR, fix="unsafe")
def comparison_never_true(run: Run, context: Context) -> Found:
    compared = {known(comparison.text) or "" for comparison in run.does.comparisons}
    for comparison in run.does.comparisons:
        if finding := _still_quoted(comparison, compared) or _impossible_text(run, comparison, compared):
            yield comparison.site, finding
    for site, test, text in run.does.patterns:
        looks_like_pattern, why, remedy = _PLAIN_TEXT[test]
        if re.fullmatch(looks_like_pattern, text):
            message = f"{why}, so this matches only those very characters."
            yield site, Finding(SUSPECTED, site.place.span, message, remedy)
    yield from _impossible_prefixes(run)
    yield from _impossible_values(run)
    yield from _impossible_searches(run)


def _impossible_prefixes(run: Run) -> Found:
    """The first, since one cure serves them all."""
    for site, path, text, _ in run.does.prefixes:
        is_relative = path == ("tool_input", "file_path") and re.fullmatch(_RELATIVE_FOLDER, text.text)
        if is_relative and not run.mentions(rf"""[/*]["']?{re.escape(text.text.rstrip("/"))}\b"""):
            message = f"`file_path` is an absolute path, so it never starts with `{text.text}`."
            remedy = "Take the project's folder, `CLAUDE_PROJECT_DIR`, off its start first."
            yield site, Finding(SUSPECTED, site.place.span, message, remedy)
            return


def _impossible_searches(run: Run) -> Found:
    for site, match in run.find(_SPACE_AFTER_COLON):
        is_input = match[1] in (*event_fields(run.event), "command", "file_path") and run.reads_stdin
        if is_input and not run.mentions(rf"""{_SPREADS_JSON}|"{match[1]}\\?":(?! [\\"t])"""):
            message = "The input has no space after a colon, so this never matches."
            yield site, Finding(SUSPECTED, site.place.span, message, "Parse the JSON, as with `jq -r`.")
    for site, match in run.find(_PERL_PATTERN, "grep"):
        message = f"GNU grep knows `{match[1]}` only with `-P`, so on Linux this does not match what it is meant to."
        yield site, Finding(SUSPECTED, site.place.span, message, "Write `[0-9]` for a digit, and use no `(?`.")


def _impossible_values(run: Run) -> Found:
    """Of a field with a fixed set of values, such as `source`. A newer release may have more."""
    values, field = MATCHED_VALUES.get(run.event, ()), MATCHED_FIELDS.get(run.event)
    tests = {known(one.text) or "": one.site for one in run.does.comparisons if one.path == (field,)}
    for said, site in tests.items():
        meant = closest(said, values) or next((one for one in values if one.startswith(said)), None)
        if meant and meant not in tests:
            message = f"`{said}` is not a value that `{field}` has on {run.event}, so this is never true."
            yield site, Finding(SUSPECTED, site.place.span, message, f"Did you mean `{meant}`?")


def _still_quoted(comparison: Comparison, compared: set[str]) -> Finding | None:
    jq, path, said = comparison.quoted_by, comparison.path, known(comparison.text) or ""
    allows_for_quotes = said == "null" or '"' in said or f'"{said}"' in compared
    if jq is None or path[-1] not in _TEXT_FIELDS or allows_for_quotes:
        return None
    message = f"Without `-r`, jq prints `{path[-1]}` in quotes, so it never equals `{said}`."
    return Finding(PROVEN, jq.span, message, "Use `jq -r`.", partial(Fix, "Use `jq -r`", [after(jq, " -r")]))


def _impossible_text(run: Run, comparison: Comparison, compared: set[str]) -> Finding | None:
    """`compared` is all that the hook compares its input with, which may hold the right spelling too."""
    site, path, said = comparison.site, comparison.path, known(comparison.text) or ""
    place = comparison.text.pieces[0].place or site.place
    if path == ("stop_hook_active",) and said == "true" and _is_python_truth(run, site, compared):
        message = "Python reads `stop_hook_active` as `True`, and prints it so, which never equals the text `true`."
        remedy = "Write `True`." if site.language == "shell" else "Test the value itself, with no comparison."
        return Finding(PROVEN, place.span, message, remedy)
    if path == ("tool_name",) and (tool := _TOOL_SPELLINGS.get(said.lower(), said)) not in compared:
        has_spare_names = not compared.isdisjoint(TOOLS)  # beside real ones, as for another agent's tools
        if run.mentions(_IGNORES_CASE) or (has_spare_names and run.names_other_agents):
            return None
        message = f"The tool is called `{tool}`, so `tool_name` never equals `{said}`."
        is_written_here = place.span.source is site.place.span.source and said in site.place.text
        fix = partial(respell, place, said, tool) if is_written_here else None
        return Finding(Evidence.proven_if(not has_spare_names), place.span, message, f"Write `{tool}`.", fix)
    if path == ("tool_name",) and said in TOOL_ALIASES and TOOL_ALIASES[said] not in compared:
        message = (
            f"The tool is called `{TOOL_ALIASES[said]}`. A matcher takes `{said}` too, but `tool_name` never is that."
        )
        return Finding(SUSPECTED, place.span, message, f"Write `{TOOL_ALIASES[said]}`.")
    if path == ("tool_input", "file_path") and re.fullmatch(_RELATIVE_PATH, said):
        if any(said in other for other in compared - {said}) or run.mentions(re.escape(f"/{said}")):
            return None
        message = f"`file_path` is an absolute path, so it never equals `{said}`."
        return Finding(SUSPECTED, place.span, message, f"Test whether it ends in `/{said}`.")
    return None


def _is_python_truth(run: Run, site: Site, compared: set[str]) -> bool:
    """Whether Python alone reads the flag, and nothing allows for its spelling."""
    readers = [field.site for field in run.does.fields if field.path == ("stop_hook_active",)]
    if "True" in compared or any(reader.language != "python" for reader in readers):
        return False
    if site.language == "python":
        return not re.search(r"\b(?:in|or|True)\b|dumps", without_comments(site.place.line.text))
    return not run.mentions(_IGNORES_CASE) and not run.mentions(r"\bdumps?\(")
