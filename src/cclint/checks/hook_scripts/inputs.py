"""Hooks that look for their input where there is none."""

import re
from functools import partial

from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.rule import ERROR, WARNING, Context
from cclint.claude.facts import hook_io
from cclint.claude.facts.tools import TOOLS
from cclint.claude.hooks.matchers import exact_names
from cclint.finding import Finding, Related
from cclint.fixes.scripts import inputs
from cclint.phrases import listed
from cclint.scripts.inputs import Path, absence, event_fields, field_behind, tool_fields
from cclint.scripts.model import NamedRead, Site
from cclint.scripts.values import known
from cclint.syntax.code import Code, Place

_HAS_FALLBACK = r"""^(?: if .* else| ?\|\|| ?\?\?) +(?!['"]{2}|None|null|undefined|['"]?\{\})"""
_CASE_OF_OPTIONS = r'"? in\s+(?:#.*\s+)*[\'"]?-'
_NAMES_INPUT = r"json|jq|payload|event|tool|file|path|cmd|command|prompt|input"
_PLAIN_PATTERNS = {
    "regex": ("In quotes, a pattern after `=~` is plain text", "Put the pattern in a variable, and use that unquoted."),
    "glob": ("`*` is a wildcard only in `[[ ]]` and outside quotes", 'Write `[[ $text == *"words"* ]]`.'),
    "grep": ("Without `-E`, grep takes `|` for plain text", "Use `grep -E`."),
}
_SHELL_OWN = ("BASH_COMMAND", "PROMPT")


@script_rule("hook-input-field-absent", ERROR, fix="unsafe", in_every_use=True)
def input_field_absent(run: Run, context: Context) -> Found:
    read = {field.path for field in run.does.fields}
    judged = {path: absence(path, run.event, run.matcher) for path in read - run.does.added_fields}
    sound = {path for path in read if not any(judged.get(path[:depth]) for depth in (1, 2))}
    for site, path in run.does.fields:
        if (absent := judged.get(path)) is None or absent.meant in read:  # a fallback, for another agent or release
            continue
        unfollowed = run.does.partial or run.does.may_read_any_field or run.serves_other_agents
        if unfollowed and (all(map(run.mentions, absent.meant)) if absent.meant else sound):
            continue
        dotted = "." + ".".join(path)
        decides = any(origin == dotted or origin.startswith(f"{dotted}.") for origin in run.does.tested)
        has_sibling = any(other[:-1] == path[:-1] for other in sound)
        if absent.meant is None and has_sibling and (path[0] != "tool_response" or not decides):
            continue
        message = f"{absent.owner} has no `{path[-1]}`, so the hook always finds it empty."
        if absent.meant is None:
            has = event_fields(run.event)[len(hook_io.COMMON_INPUT.split()) :] if len(path) == 1 else ()
            remedy = f"The event adds {', '.join(f'`{name}`' for name in has)}." if has else "Read a field that it has."
            if path[0] == "tool_response" and path[1:]:
                remedy = "A command that fails raises PostToolUseFailure instead. Declare the hook there."
            # Only a call that succeeded gets here, so a status that falls back on 0 is right by luck.
            copes = run.mentions("hook_event_name") or (path[0] == "tool_response" and _falls_back_on_zero(site))
            level = ERROR if absent.certain and decides and not copes else WARNING
            if absent.certain or decides:
                yield site, Finding(level, site.place.span, message, remedy)
            continue
        level = ERROR if absent.certain else WARNING
        fix = partial(inputs.read_field, site, path, absent.meant)
        yield site, Finding(level, site.place.span, message, f"Read `{'.'.join(absent.meant)}`.", fix)
    yield from _content_of_edit(run)


def _falls_back_on_zero(read: Site) -> bool:
    return re.search(r"""(?://|\?\?|\|\||\bor|,) *\\?["']?0\b""", read.place.line.text) is not None


def _content_of_edit(run: Run) -> Found:
    tools = exact_names(run.matcher or "") or []
    if {"Edit", "Write"} <= {*tools} and ".tool_input.content" in run.does.tested and not run.mentions("new_string"):
        site = next(field.site for field in run.does.fields if field.path == ("tool_input", "content"))
        message = "The input of Edit has no `content`, so the hook checks only what Write writes."
        yield site, Finding(WARNING, site.place.span, message, "Read `tool_input.new_string` as well.")


@script_rule("hook-variable-unset", ERROR, fix="unsafe", in_every_use=True)
def variable_unset(run: Run, context: Context) -> Found:
    settings = context.project.settings_files
    unset = [read for read in run.does.variables if not any(file.root.get("env", read.name) for file in settings)]
    for site, name, has_default in unset:
        if run.event not in hook_io.EVENT_VARIABLES.get(name, [run.event]) and not has_default:
            message = f"`{name}` is not set on {run.event}, so nothing that is written to it is kept."
            yield site, Finding(WARNING, site.place.span, message, "Use it from a SessionStart hook.")
            break
    uses = [(read, path) for read in unset if (path := _field_expected(run, read)) is not None]
    if uses:
        read, path = min(uses, key=lambda use: (use[0].site.doubtful, not _looks_official(use[0].name)))
        names = [f"`{name}`" for name in dict.fromkeys(use.name for use, _ in uses)]
        message = f"Claude Code sets no {listed(names, 'or')} for a hook, so {'each' if names[1:] else 'it'} is empty."
        remedy = _where_to_read(path)
        fix = partial(inputs.read_from_stdin, [(use.site, field) for use, field in uses], run.does)
        certain = _looks_official(read.name) and not run.reads_stdin and not run.mentions(f"{read.name}=")
        yield read.site, Finding(ERROR if certain else WARNING, read.site.place.span, message, remedy, fix)
    yield from _placeholders(run)


def _field_expected(run: Run, read: NamedRead) -> Path | None:
    """The input that a variable is taken to hold, unless the script has another way to get it."""
    path, official = field_behind(read.name), _looks_official(read.name)
    if path is None or read.name in _SHELL_OWN or any(field.path == path for field in run.does.fields):
        return None
    if run.reads_stdin:
        return path if official and path[1:] and not read.has_default else None
    if official:
        return None if read.has_default and path == ("session_id",) else path
    return None if read.has_default or run.does.partial else path


def _where_to_read(path: Path) -> str:
    field = f"`{'.'.join(path)}` from " if path else ""
    return f"Read {field}the JSON that Claude Code passes on standard input."


def _looks_official(variable: str) -> bool:
    return variable.upper().startswith(("CLAUDE_", "TOOL_"))


def _placeholders(run: Run) -> Found:
    command = run.handler.get("command")
    if command is None or "args" in run.handler.fields:
        return
    code = Code.of_string(command)
    matches = re.finditer(r"\{\{ ?([a-z][a-zA-Z_.]+) ?\}\}", code.text)
    named = [(match, field_behind(match[1].replace(".", "_"))) for match in matches]
    uses = [(Site(Place(code, *match.span()), "shell", False), path) for match, path in named if path]
    for site, path in uses[:1]:
        message = f"Claude Code fills in no `{site.place.text}`, so the command gets that very text."
        fix = None if "'" in code.text else partial(inputs.read_from_stdin, uses, run.does)
        yield site, Finding(ERROR, site.place.span, message, _where_to_read(path), fix)


@script_rule("hook-argument-missing", ERROR, fix="unsafe", in_every_use=True)
def argument_missing(run: Run, context: Context) -> Found:
    does = run.does
    if run.reads_stdin or does.partial or run.event not in hook_io.EVENT_INPUT:
        return
    for site, number, has_default in does.arguments:
        line = site.place.line
        onward = line.text[site.place.end - line.start :]
        picks_option = re.match(_CASE_OF_OPTIONS, site.place.code.text[site.place.end :][:300])
        is_optional = has_default or picks_option or re.search(_HAS_FALLBACK, onward) or '-n "$' in line.text
        if not is_optional and (path := _field_wanted(run, line.text)) is not None:
            message = f"The hook's command passes no argument {number}, and Claude Code adds none."
            fix = partial(inputs.pass_arguments, run.handler, _arguments_wanted(run), does)
            guessed = not does.blocks and not re.search(_NAMES_INPUT, line.text, re.IGNORECASE)
            level = WARNING if guessed or _may_do_without(site) else ERROR
            yield site._replace(doubtful=False), Finding(level, site.place.span, message, _where_to_read(path), fix)
            return


def _may_do_without(argument: Site) -> bool:
    """Whether the script tests for it, or gives the variable that takes it a value elsewhere too."""
    name = re.search(r"(\w+) ?=[^=]", argument.place.line.text)
    if name is None:
        return '-z "$' in argument.place.line.text
    return len(re.findall(rf"\b{name[1]}(?: ?=[^=]|:[-=])", argument.place.code.text)) > 1


def _arguments_wanted(run: Run) -> dict[int, tuple[Path, list[Site]]]:
    """By its number, the field that each argument is taken for, and where it is read."""
    wanted: dict[int, tuple[Path, list[Site]]] = {}
    for site, number, _ in run.does.arguments:
        if int(number) in wanted:
            wanted[int(number)][1].append(site)
        elif (path := _field_wanted(run, site.place.line.text)) is not None:
            wanted[int(number)] = path, [site]
    return wanted


def _field_wanted(run: Run, line: str) -> Path | None:
    """The input that an argument is taken for, judging by its line and by what the hook is matched to."""
    fields = event_fields(run.event)
    own = tool_fields(re.findall(r"\w+", run.matcher or "")) if "tool_input" in fields else []
    names: list[tuple[str, Path, bool]] = [
        (r"json|jq|payload|event", ("tool_input",) if "tool_input" in line.lower() else (), True),
        (r"tool(?:_name)?\W", ("tool_name",), "tool_name" in fields),
        (r"file|path", ("tool_input", "file_path"), "tool_input" in fields),
        (r"cmd|command", ("tool_input", "command"), "tool_input" in fields),
        (r"prompt", ("prompt",), "prompt" in fields),
        (r"input(?:_?data)?\b", (), True),
        (r"^(?!.*(?:\W--?[a-z]{2}|mode|flag|verbose|debug|dry|level|action|opt))", ("tool_input", *own[:1]), bool(own)),
    ]
    return next((path for pattern, path, fits in names if fits and re.search(pattern, line, re.IGNORECASE)), None)


@script_rule("hook-stdin-consumed", ERROR, fix="unsafe")
def stdin_consumed(run: Run, context: Context) -> Found:
    for site, first in () if run.does.reopened else run.does.empty_reads[:1]:
        # A `cat` may only drain the input, or take the lines that `read` has left.
        if site.place.text == "cat" and (first.text.startswith("read") or "/dev/null" in site.place.line.text):
            continue
        if re.match(r"input\(\W*\w|read\b.* -[a-z]*p\b", site.place.text):
            if run.mentions(r"tty|\[ -t "):
                continue
            message = "No one can answer this: a hook's standard input holds the event, and has been read to its end."
            remedy, fix = 'To ask the user, print a `permissionDecision` of "ask" from a PreToolUse hook.', None
        elif first.code is not site.place.code and site.language != "shell" and "<<" in first.line.text:
            message = "The here-document that holds this program is its standard input, so the hook's input is not."
            remedy, fix = "Pass the program with `-c`, or keep it in a file.", None
        else:
            message = "Standard input has already been read to its end, so this gets nothing."
            remedy, fix = "Read the input once, into a variable.", partial(inputs.read_once, run.does)
        yield site, Finding(ERROR, site.place.span, message, remedy, fix, [Related(first.span, "takes the input")])


@script_rule("hook-stream-opened-by-path", ERROR, fix="unsafe")
def stream_opened_by_path(run: Run, context: Context) -> Found:
    for site, path in run.does.reopened:
        # With a second way to read, the path may be only the first that is tried.
        if len({read.place for read in run.does.stdin_reads}) < 2 or path.endswith(("out", "err", "1", "2")):
            message = f"A hook's streams are sockets, so on Linux `{path}` cannot be opened and this fails."
            remedy = "Use the stream that is already open: plain `cat`, `>&2`, or descriptor 0."
            yield site, Finding(ERROR, site.place.span, message, remedy, partial(inputs.use_open_stream, site, path))


@script_rule("hook-comparison-never-true", ERROR, fix="unsafe")
def comparison_never_true(run: Run, context: Context) -> Found:
    spellings = {tool.lower(): tool for tool in TOOLS}
    compared = {known(comparison.text) for comparison in run.does.comparisons}
    for site, path, text, quoted_by in run.does.comparisons:
        said = known(text) or ""
        place = text.pieces[0].place or site.place
        in_words = path[-1:] in [("tool_name",), ("command",), ("file_path",), ("prompt",), ("source",)]
        if quoted_by and in_words and said != "null" and '"' not in said and f'"{said}"' not in compared:
            message = f"Without `-r`, jq prints `{path[-1]}` in quotes, so it never equals `{said}`."
            yield site, Finding(ERROR, quoted_by.span, message, "Use `jq -r`.", partial(inputs.raw_output, quoted_by))
        elif path == ("stop_hook_active",) and said == "true" and _is_python_truth(run, site, compared):
            message = "`stop_hook_active` is `True` in Python, so it never equals the text `true`."
            is_printed = site.language == "shell"
            fix = partial(inputs.respell, place, said, "True") if is_printed else None
            remedy = "Write `True`." if is_printed else "Test the value itself."
            yield site, Finding(ERROR, place.span, message, remedy, fix)
        elif path == ("tool_name",) and (tool := spellings.get(said.lower(), said)) not in compared:
            if run.mentions("nocasematch|(?:declare|typeset|local) -l") or run.serves_other_agents:
                continue
            message = f"The tool is called `{tool}`, so `tool_name` never equals `{said}`."
            yield (
                site,
                Finding(ERROR, place.span, message, f"Write `{tool}`.", partial(inputs.respell, place, said, tool)),
            )
        elif (
            path == ("tool_input", "file_path")
            and re.fullmatch(r"[\w.][\w./-]*\.\w+|\.\w+", said)
            and not any(said in (other or "") for other in compared - {said})
            and not run.mentions(re.escape(f"/{said}"))
        ):
            message = f"`file_path` is an absolute path, so it never equals `{said}`."
            yield site, Finding(WARNING, place.span, message, f"Test whether it ends in `/{said}`.")
    for site, kind in run.does.plain_patterns:
        why, remedy = _PLAIN_PATTERNS[kind]
        yield site, Finding(WARNING, site.place.span, f"{why}, so this matches only those very characters.", remedy)


def _is_python_truth(run: Run, site: Site, compared: set[str | None]) -> bool:
    """Whether Python alone reads the flag, and nothing allows for its spelling."""
    readers = [field.site for field in run.does.fields if field.path == ("stop_hook_active",)]
    if "True" in compared or any(reader.language != "python" for reader in readers):
        return False
    if site.language == "python":
        return not re.search(r"\b(?:in|or|True)\b|dumps", site.place.line.text)
    return not run.mentions("nocasematch| -l ") and not any("dump" in reader.place.code.text for reader in readers)
