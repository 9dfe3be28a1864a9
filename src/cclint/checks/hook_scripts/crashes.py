"""Programs that stop before they can answer, or never start their work."""

import re
from functools import partial

from cclint.checks.hook_scripts.edits import after, rewrite
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, PROVEN, SUSPECTED, WARNING, Context
from cclint.claude.facts import hook_io
from cclint.finding import Evidence, Finding, Fix
from cclint.scripts.model import Site
from cclint.scripts.values import HOLE
from cclint.source import Fault, Source

_CONSTANTS = {"true": "True", "false": "False", "null": "None"}  # as JSON spells them, and Python
_IMPORTS = {
    **{name: f"import {name}" for name in ("sys", "json", "os", "re", "subprocess", "shlex", "shutil", "pathlib")},
    "Path": "from pathlib import Path",
}
_MODULE_OR_MEMBER = ("datetime", "time")  # each is also the name of something in that module


@script_rule("hook-program-syntax", ERROR, rests_on="way there")
def program_syntax(run: Run, context: Context) -> Found:
    for site in run.does.unparsed:
        if fault := fault_in(site):
            message = f"This does not parse: {fault.detail}. No line of the program runs, and it exits with 1."
            span = site.place.code.locate(fault.span.start, fault.span.end)
            yield site, Finding(PROVEN, span, message, "Correct the syntax.")


def fault_in(program: Site) -> Fault | None:
    from cclint.syntax.javascript_faults import javascript_fault
    from cclint.syntax.python_faults import python_fault

    code, path = program.place.code, program.place.span.source.path
    is_put_together = not code.is_file and (HOLE in code.text or re.search(r"\$[\w{(]", program.place.span.text))
    if is_put_together or program.language == "shell" or "\0" in code.text:
        return None
    if program.language == "python":
        is_indented = code.text.lstrip("\n")[:1].isspace()  # which Python 3.14 takes after `-c`
        return None if code.is_file or is_indented else python_fault(Source("", code.text))
    is_javascript = path.endswith((".js", ".cjs", ".mjs")) and not re.match(r"#!(?!.*node)", code.text)
    return javascript_fault(Source("", code.text)) if is_javascript or not code.is_file else None


@script_rule("hook-name-undefined", ERROR, fix="unsafe", rests_on="way there")
def name_undefined(run: Run, context: Context) -> Found:
    first_uses = {use.site.place.text: use for use in reversed(run.does.undefined)}
    for name, (site, conditions) in first_uses.items():
        if spelt := _CONSTANTS.get(name):
            remedy, fix = f"Write `{spelt}`.", partial(rewrite, f"Write `{spelt}`", [(site, spelt)])
        elif statement := _IMPORTS.get(name):
            remedy, fix = f"Add `{statement}`.", partial(rewrite, f"Add `{statement}`", [(site, name)], statement)
        elif name in _MODULE_OR_MEMBER:
            remedy, fix = f"Add `import {name}` or `from {name} import {name}`, whichever this means.", None
        else:
            continue
        message = f"`{name}` is never imported or defined, so Python raises NameError here."
        input_leads_here = all(any(origin.startswith(".") for origin in condition) for condition in conditions)
        yield site, Finding(Evidence.proven_if(input_leads_here), site.place.span, message, remedy, fix)


@script_rule("hook-code-never-runs", ERROR)
def code_never_runs(run: Run, context: Context) -> Found:
    for site in run.does.wrong_module_names:
        message = "A script's `__name__` is `__main__`, so this block never runs."
        yield site, Finding(PROVEN, site.place.span, message, 'Write `"__main__"`.')
    for site in run.does.early_exits:
        message = "This ends the script before its input comes, so the listeners above never run."
        yield site, Finding(PROVEN, site.place.span, message, "Remove it: Node.js exits when the listeners are done.")
    for functions in run.does.uncalled:
        site = next((one for one in functions if one.place.text == "main"), functions[-1])
        message = "The script defines functions and calls none, so it does nothing."
        remedy = "Call one at the end. A hook is run as a program, with the event as JSON on standard input."
        yield site, Finding(PROVEN, site.place.span, message, remedy)


@script_rule("hook-search-ends-script", WARNING, fix="unsafe", rests_on="way there")
def search_ends_script(run: Run, context: Context) -> Found:
    if run.event not in hook_io.EVENT_INPUT or run.does.exit_intercepted:
        return
    for site, name in run.does.fatal_searches:
        tests_for_empty = re.search(rf'-[zn] "?\$\{{?{re.escape(name)}\b', site.place.code.text[site.place.end :])
        stays_strict = run.mentions(r"(?m)^set +-[a-z]*e") and not run.mentions(r"\btrap\b.*\bERR\b|\bset \+")
        if (tests_for_empty or run.event == hook_io.STATUS_LINE) and stays_strict:
            message = f"Under `set -e` the hook fails here when grep finds nothing, before it uses `{name}`."
            fix = partial(Fix, "Add `|| true`", [after(site.place, " || true")])
            yield site, Finding(SUSPECTED, site.place.span, message, "Add `|| true` after the assignment.", fix)
