"""Programs that stop before they can answer, or never start their work."""

import re
from functools import partial

from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, WARNING, Context
from cclint.claude.facts import hook_io
from cclint.edits.data import fix_of
from cclint.finding import Finding, Fix
from cclint.fixes.scripts import control
from cclint.fixes.scripts.edits import after, replace, replace_all
from cclint.scripts.model import Site
from cclint.scripts.values import HOLE
from cclint.source import Fault, Source

_CONSTANTS = {"true": "True", "false": "False", "null": "None"}  # as JSON spells them, and Python


@script_rule("hook-program-syntax", ERROR)
def program_syntax(run: Run, context: Context) -> Found:
    for site in run.does.unparsed:
        if fault := _fault(site):
            message = f"This does not parse: {fault.detail}. No line of the program runs, and it exits with 1."
            span = site.place.code.locate(fault.span.start, fault.span.end)
            yield site, Finding(ERROR, span, message, "Correct it.")


def _fault(program: Site) -> Fault | None:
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


@script_rule("hook-name-undefined", ERROR, fix="unsafe")
def name_undefined(run: Run, context: Context) -> Found:
    for name, (site, is_sure) in {use[0].place.text: use for use in reversed(run.does.undefined)}.items():
        if spelt := _CONSTANTS.get(name):
            remedy, fix = f"Write `{spelt}`.", partial(fix_of, f"Write `{spelt}`", replace(site.place, spelt))
        else:
            remedy, fix = f"Add `{_import_of(site)}`.", partial(_add_import, site)
        message = f"`{name}` is never imported or defined, so Python raises NameError here."
        yield site, Finding(ERROR if is_sure else WARNING, site.place.span, message, remedy, fix)


def _import_of(site: Site) -> str:
    name = site.place.text
    is_class = name == "Path" or site.place.code.text.startswith(("datetime.now", "datetime.utcnow"), site.place.start)
    return f"from {'pathlib' if name == 'Path' else name} import {name}" if is_class else f"import {name}"


def _add_import(site: Site) -> Fix | None:
    statement = _import_of(site)
    return fix_of(f"Add `{statement}`", *replace_all([(site, site.place.text)], [statement.removeprefix("import ")]))


@script_rule("hook-code-never-runs", ERROR, fix="unsafe")
def code_never_runs(run: Run, context: Context) -> Found:
    for site, cause in run.does.unrun:
        place = site.place
        if cause == "wrong module name":
            message, remedy = "A script's `__name__` is `__main__`, so this block never runs.", 'Write `"__main__"`.'
            fix = partial(fix_of, "Write `__main__`", replace(place, '"__main__"'))
        elif cause == "early exit":
            message = "This ends the script before its input comes, so the listeners above never run."
            remedy = "Remove it: Node.js exits when the listeners are done."
            fix = partial(fix_of, "Remove the exit", replace(place, ""))
        else:
            message = "The script defines functions and calls none, so it does nothing."
            remedy = "Call it at the end. A hook is run as a program, with the event as JSON on standard input."
            fix = partial(control.call_main, site)
        yield site, Finding(ERROR, place.span, message, remedy, fix)


@script_rule("hook-search-ends-script", WARNING, fix="unsafe")
def search_ends_script(run: Run, context: Context) -> Found:
    for site, name in run.does.fatal_searches if run.event in hook_io.EVENT_INPUT else ():
        expects_none = re.search(rf'-[zn] "?\$\{{?{re.escape(name)}\b', site.place.code.text[site.place.end :])
        stays_on = run.mentions(r"(?m)^set +-[a-z]*e") and not run.mentions(r"\btrap\b.*\bERR\b|\bset \+")
        if expects_none and stays_on and not run.does.exit_intercepted:
            message = f"Under `set -e` the hook fails here when grep finds nothing, before it tests `{name}`."
            fix = partial(fix_of, "Add `|| true`", after(site.place, " || true"))
            yield site, Finding(WARNING, site.place.span, message, "Add `|| true`.", fix)
