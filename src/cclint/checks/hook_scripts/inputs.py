"""Hooks that look for their input where there is none."""

import re
from functools import partial
from itertools import islice
from typing import NamedTuple

from cclint.checks.hook_scripts import json_fields
from cclint.checks.hook_scripts.edits import replace, rewrite
from cclint.checks.hook_scripts.input_names import Absence, absence, field_behind
from cclint.checks.hook_scripts.runs import Found, Run, script_rule
from cclint.checks.hook_scripts.wording import without_comments
from cclint.checks.rule import ERROR, PROVEN, REDUCED, SUSPECTED, Context
from cclint.claude.facts import hook_io
from cclint.claude.facts.hook_io import Path
from cclint.claude.hooks.matchers import exact_names
from cclint.finding import Evidence, Finding, Fix, Impact, Related
from cclint.phrases import listed
from cclint.scripts.behaviour import hook_behaviour
from cclint.scripts.model import FieldRead, NamedRead, Site
from cclint.scripts.values import ARGUMENTS
from cclint.source import Span
from cclint.syntax.code import Code, Place

# What follows a read that has a real fallback, as in `argv[2] || "."`.
_HAS_FALLBACK = r"""^(?: if .* else| ?\|\|| ?\?\?) +(?!['"]{2}|None|null|undefined|['"]?\{\})"""
# A read with such a fallback inside it, as in `${NAME:-all}` or `get("NAME", "all")`.
_HAS_DEFAULT = r"""(?::?[-=]|, *+)(?!['"]{2}|None|['"]?\\?\{\\?\}|\})."""
_FALLS_BACK_ON_ZERO = r"""["'\])]* *(?://|\?\?|\|\||or|,) *\\?["']?0\b"""  # after the key, as in `.exit_code // 0`
_CASE_OF_OPTIONS = r'"? in\s+(?:#.*\s+)*[\'"]?-'  # what follows `$1` in `case "$1" in --help)`
_NAMES_NO_OPTION = r"^(?!.*(?:\W--?[a-z]{2}|mode|flag|verbose|debug|dry|level|action|opt))"  # unlike `mode=$1`
_TESTS_ARGUMENT = r"""-n "\$|(?:len\(|\.length).*(?: and |&&)|= *["']?--?[a-z]"""  # for being there, or an option
_ASKS_USER = r"input\(\W*\w|read\b.* -[a-z]*p\b"  # as in `read -p "Sure?"`
_THEN_OPEN_STREAM = r"^[^#;]*\|\|[^#;]*>&[12]"  # as in `|| echo "$why" >&2`
_SEARCHES_RAW_INPUT = r"""\b(?:grep|sed|awk|perl) .*"{}\\?"[^\s,]{{0,14}} ?\*?:"""  # as in `grep -o '"command":…'`
# As in `> /dev/tty` or `open("/dev/tty", "w")`.
_OPENS_TERMINAL = r"""(?:[<>] ?["']?|\btee (?:-a )?|(?i:open|write|append)\w{0,12}\(["'])/dev/tty\b(?![$\w])["']?"""
# Signs of another way to reach the user, as in `> /dev/tty || echo "$text" >&2`.
_DOES_WITHOUT_TERMINAL = r"terminalSequence|isatty|isTTY|\[ -t |\btty=|/dev/tty.{0,40}\|\| *(?:echo|printf).*>&2"
# As in `echo "$json" | jq .tool_name`, or the same with `<<<`.
_GOES_TO_JQ = r"""^(?=.*\.(?:tool_input|tool_name|prompt)\b).*(?:\$\{{?{0}\}}?"? *\| *jq |jq .*<<< *"?\$\{{?{0}\b)"""
_DESCRIPTORS = {"/dev/stdout": "1", "/dev/stderr": "2"}


class _EmptyRead(NamedTuple):
    field: FieldRead
    lack: Absence
    evidence: Evidence


@script_rule("hook-input-field-absent", ERROR, in_every_use=True)
def input_field_absent(run: Run, context: Context) -> Found:
    read = {field.path for field in run.does.fields}
    absent = {path: one for path in read - run.does.added_fields if (one := absence(path, run.event, run.matcher))}
    present = {path for path in read if not any(path[:depth] in absent for depth in (1, 2, 3))}
    found: dict[Path | None, _EmptyRead] = {}  # one for each field that is meant
    for field in run.does.fields:
        lack = absent.get(field.path)
        if lack is None or lack.meant in read:  # a fallback, for another agent or release
            continue
        if lack.meant and run.mentions(_SEARCHES_RAW_INPUT.format(lack.meant[-1])):
            continue
        evidence = _evidence_of_loss(run, field, lack, present)
        if evidence is None or field.site.behind_dispatch:
            continue
        if evidence is PROVEN and (run.does.may_read_any_field or _works_without_tool(run, field, context)):
            evidence = SUSPECTED
        may_read_more = run.does.partial or run.does.may_read_any_field
        may_be_fallback = may_read_more or (evidence is SUSPECTED and run.names_other_agents)
        if may_be_fallback and (all(map(run.mentions, lack.meant)) if lack.meant else present):
            continue
        if lack.meant not in found or (evidence is PROVEN and found[lack.meant].evidence is SUSPECTED):
            found[lack.meant] = _EmptyRead(field, lack, evidence)
    by_line: dict[Span, list[_EmptyRead]] = {}
    for empty in sorted(found.values(), key=lambda empty: empty.evidence is not PROVEN):
        by_line.setdefault(empty.field.site.place.line.span, []).append(empty)
    for empties in by_line.values():
        finding = _always_empty(run, empties, read)
        yield from ((empty.field.site, finding) for empty in empties)
    yield from _content_of_edit(run)


def _always_empty(run: Run, empties: list[_EmptyRead], read: set[Path]) -> Finding:
    """One finding for the reads of one line, at the first of them."""
    first = empties[0]
    alike = [empty for empty in empties if empty.lack.owner == first.lack.owner]
    names = listed([f"`{empty.field.path[-1]}`" for empty in alike], "or")
    message = f"{first.lack.owner} has no {names}, so {'each' if alike[1:] else 'this'} is always empty."
    remedy = _what_to_read(run, first.field.path, first.lack.meant, read)
    if len(meant := [f"`{'.'.join(empty.lack.meant)}`" for empty in alike if empty.lack.meant]) > 1:
        remedy = f"Read {listed(meant)}."
    return Finding(first.evidence, first.field.site.place.span, message, remedy)


def _evidence_of_loss(run: Run, field: FieldRead, lack: Absence, present: set[Path]) -> Evidence | None:
    """None where the hook seems to do well without the field."""
    path, dotted = field.path, "." + ".".join(field.path)
    decides = any(origin == dotted or origin.startswith(f"{dotted}.") for origin in run.does.tested)
    if not decides and _is_never_used(field.site.place):
        return None
    if lack.meant:
        knows_level = len(lack.meant) > len(path) and lack.meant[:1] in present  # so this may be for another agent
        return lack.evidence if (decides or not present) and not knows_level else SUSPECTED
    if run.event == hook_io.STATUS_LINE and lack.evidence is SUSPECTED:  # which shows what it reads
        return None if _has_real_alternative(run, field, present) else SUSPECTED
    is_response = path[0] == "tool_response"
    is_one_of_several = any(other[:-1] == path[:-1] for other in present) and not (is_response and decides)
    if is_one_of_several or not (lack.evidence is PROVEN or decides):
        return None
    # Only a call that succeeded gets here, so a status that falls back on 0 is right by luck.
    is_right_by_luck = is_response and re.match(_FALLS_BACK_ON_ZERO, _rest_of_line(field.site.place))
    serves_other_events = ("hook_event_name",) in present
    return lack.evidence if decides and not is_right_by_luck and not serves_other_events else SUSPECTED


def _has_real_alternative(run: Run, field: FieldRead, present: set[Path]) -> bool:
    """As in `.model.label // .model.id`."""
    line = field.site.place.line
    paths = {other.path for other in run.does.fields if other.site.place.line == line} & present
    return bool(paths - {*hook_io.STATUS_OBJECTS}) and re.search(r"// *\.|\?\?|\|\|| or ", line.text) is not None


def _works_without_tool(run: Run, field: FieldRead, context: Context) -> bool:
    """Whether a hook that tests `tool_name`, on an event that has none, still does something."""
    if field.path != ("tool_name",) or run.hook is None:
        return False
    rest = hook_behaviour(context.workspace, run.hook, "no tool", tool_name="")
    return bool(rest.writes or rest.blocks) or not (run.does.writes or run.does.blocks)


def _is_never_used(read: Place) -> bool:
    """Whether it goes into a variable that no other line of the file names."""
    span = read.span
    line = span.source.text[span.source.text.rfind("\n", 0, span.start) + 1 : span.start]
    variable = re.match(r"\s*(?:const |let |var |local )?(\w+) ?=[^=]", line)
    return (
        variable is not None
        and len(re.findall(rf"\b{variable[1]}\b(?!['\"] *[,)\]])", without_comments(span.source.text))) == 1
    )


def _what_to_read(run: Run, path: Path, meant: Path | None, read: set[Path]) -> str:
    if meant:
        is_taken_for_object = meant[-1] not in hook_io.OBJECT_INPUT and any(other[:-1] == path for other in read)
        return f"Read `{'.'.join(meant)}`." + " It is plain text, with no fields inside it." * is_taken_for_object
    if path[0] == "tool_response" and path[1:]:
        return "A command that fails raises PostToolUseFailure instead. To act on a failure, declare the hook there."
    if path[0].startswith("tool_") and not path[1:] and run.event != hook_io.STATUS_LINE:
        return "Declare the hook under PostToolUse, or get the changed files from `git diff --name-only`."
    names = hook_io.STATUS_OBJECTS.get(path[:-1], "") if path[1:] else hook_io.EVENT_INPUT[run.event]
    own = [f"`{name}`" for name in names.split()]
    examples = f", such as {listed(own, 'or')}" if own else ""
    return f"Read a field that it has{examples}."


def _content_of_edit(run: Run) -> Found:
    tools = exact_names(run.matcher or "") or []
    if {"Edit", "Write"} <= {*tools} and ".tool_input.content" in run.does.tested and not run.mentions("new_string"):
        site = next(field.site for field in run.does.fields if field.path == ("tool_input", "content"))
        message = "The input of Edit has no `content`, so the hook checks only what Write writes."
        yield site, Finding(PROVEN, site.place.span, message, "Read `tool_input.new_string` as well.", impact=REDUCED)


@script_rule("hook-variable-unset", ERROR, in_every_use=True)
def variable_unset(run: Run, context: Context) -> Found:
    settings = context.project.settings_files
    unset = [read for read in run.does.variables if not any(file.root.get("env", read.name) for file in settings)]
    for site, name, has_default in unset:
        if run.event not in hook_io.EVENT_VARIABLES.get(name, [run.event]) and not has_default:
            message = f"`{name}` is not set on {run.event}, so nothing that is written to it is kept."
            yield site, Finding(SUSPECTED, site.place.span, message, "Write to it from a SessionStart hook.")
            break
    uses = [(read, path) for read in unset if (path := _field_expected(run, read)) is not None]
    if uses:
        read, path = min(uses, key=lambda use: (use[0].site.behind_dispatch, not _looks_official(use[0].name)))
        names = [f"`{name}`" for name in dict.fromkeys(use.name for use, _ in uses)]
        message = f"Claude Code sets no {listed(names, 'or')} for a hook, so {'each' if names[1:] else 'it'} is empty."
        is_set_somewhere = run.mentions(rf"(?m)(?:^|[;&|(]|\b(?:export|env|then|else|do) )\s*{read.name}=")
        has_other_source = run.reads_stdin or is_set_somewhere or _has_own_value(read) or _is_one_attempt(read.site)
        # Where the event has no such input, `TOOL_ARGS` may well be a setting of the user's.
        is_for_input = read.name.upper().startswith("CLAUDE_") or "tool_name" in hook_io.event_fields(run.event)
        evidence = Evidence.proven_if(_looks_official(read.name) and is_for_input and not has_other_source)
        remedy = _where_to_read(run, () if len({path for _, path in uses}) > 1 else path)
        yield read.site, Finding(evidence, read.site.place.span, message, remedy)
    yield from _placeholder(run)


def _has_own_value(read: NamedRead) -> bool:
    """Whether the script falls back on something that is not empty."""
    place = read.site.place
    return bool(re.search(_HAS_DEFAULT, place.text) or re.search(_HAS_FALLBACK, _rest_of_line(place)))


def _rest_of_line(place: Place) -> str:
    return place.code.text[place.end : place.line.end]


def _field_expected(run: Run, read: NamedRead) -> Path | None:
    """The input that a variable is taken to hold, unless the script has another way to get it."""
    path, official = field_behind(read.name), _looks_official(read.name)
    if not (official or read.has_default) and re.search(
        _GOES_TO_JQ.format(re.escape(read.name)), read.site.place.line.text
    ):
        return ()
    # `PROMPT` is also the prompt of zsh and of cmd.
    is_shell_own = read.name == "BASH_COMMAND" or (read.name == "PROMPT" and run.event != "UserPromptSubmit")
    if path is None or is_shell_own or any(field.path == path for field in run.does.fields):
        return None
    if path and path[0] not in hook_io.event_fields(run.event) and _has_own_value(read):
        return None
    if run.reads_stdin:
        return path if official and path[1:] and not read.has_default else None
    if official:
        return None if (read.has_default or _has_own_value(read)) and path == ("session_id",) else path
    return None if read.has_default or run.does.partial else path


def _where_to_read(run: Run, path: Path) -> str:
    if path and run.event in hook_io.EVENT_INPUT and path[0] not in hook_io.event_fields(run.event):
        return f"A hook's input comes as JSON on standard input, but that of {run.event} has no `{path[0]}`."
    if path == ("session_id",):
        return "Read the variable `CLAUDE_CODE_SESSION_ID`."
    field = f"`{'.'.join(path)}` from " if path else ""
    return f"Read {field}the JSON on standard input. Standard input can be read only once, so keep it in a variable."


def _looks_official(variable: str) -> bool:
    return variable.upper().startswith(("CLAUDE_", "TOOL_"))


def _placeholder(run: Run) -> Found:
    """The first such as `{{file_path}}`."""
    command = run.handler.get("command")
    if command is None or "args" in run.handler.fields:
        return
    code = Code.of_string(command)
    for match in re.finditer(r"\{\{ ?([a-z][a-zA-Z_.]+) ?\}\}", code.text):
        if path := field_behind(match[1].replace(".", "_")):
            site = Site(Place(code, *match.span()), "shell", behind_dispatch=False)
            message = f"Claude Code does not fill in `{match[0]}`, so the command gets that very text."
            yield site, Finding(PROVEN, site.place.span, message, _where_to_read(run, path))
            return


@script_rule("hook-argument-missing", ERROR, in_every_use=True)
def argument_missing(run: Run, context: Context) -> Found:
    does = run.does
    if run.reads_stdin or does.partial or run.event not in hook_io.EVENT_INPUT:
        return
    judges_request = run.event in ("PreToolUse", "PostToolUse", "UserPromptSubmit") and _blocks_only_by_argument(run)
    for argument in (argument for argument in does.arguments if not _is_optional(argument)):
        site = argument.site
        path = _field_wanted(run, without_comments(site.place.line.text))
        is_proven = judges_request and not _is_one_attempt(site)
        if is_proven or path is not None:
            message = f"The hook's command passes no argument {argument.name}, and Claude Code adds none."
            finding = Finding(Evidence.proven_if(is_proven), site.place.span, message, _where_to_read(run, path or ()))
            yield site._replace(behind_dispatch=False), finding
            return


def _blocks_only_by_argument(run: Run) -> bool:
    """Without the argument the block may be out of reach, and then the hook does nothing at all."""
    if blocks := [*run.does.blocks, *filter(json_fields.blocks, run.does.endings)]:
        return all(ARGUMENTS in block.cause for block in blocks)
    return not run.does.writes and run.mentions(r"(?m)\bexit(?: +2 *(?:$|[;}])|\(2\))")


def _is_optional(argument: NamedRead) -> bool:
    place = argument.site.place
    picks_option = re.match(_CASE_OF_OPTIONS, place.code.text[place.end : place.end + 300])
    is_tested = re.search(_TESTS_ARGUMENT, without_comments(place.line.text))
    return bool(argument.has_default or picks_option or is_tested or _has_own_value(argument))


def _is_one_attempt(read: Site) -> bool:
    """Whether the variable that takes what is read gets a value elsewhere too."""
    variable = re.search(r"(\w+) ?=[^=]", without_comments(read.place.line.text))
    code = without_comments(read.place.code.text)
    return variable is not None and len(re.findall(rf"(?<![\w$]){variable[1]}(?:=[^=]| = |:[-=])", code)) > 1


def _field_wanted(run: Run, line: str) -> Path | None:
    """The input that an argument is taken for, judging by its line and by what the hook is matched to."""
    fields = hook_io.event_fields(run.event)
    own = hook_io.tool_fields(re.findall(r"\w+", run.matcher or "")) if "tool_input" in fields else []
    names: list[tuple[str, Path, bool]] = [
        (r"json|jq|payload|event", ("tool_input",) if "tool_input" in line.lower() else (), True),
        (r"tool(?:_name)?\W", ("tool_name",), "tool_name" in fields),
        (r"file|path", ("tool_input", "file_path"), "tool_input" in fields),
        (r"cmd|command", ("tool_input", "command"), "tool_input" in fields),
        (r"prompt", ("prompt",), "prompt" in fields),
        (r"input(?:_?data)?\b", (), True),
        (_NAMES_NO_OPTION, ("tool_input", *own[:1]), bool(own)),
    ]
    return next((path for pattern, path, fits in names if fits and re.search(pattern, line, re.IGNORECASE)), None)


@script_rule("hook-stdin-consumed", ERROR, rests_on="way there")
def stdin_consumed(run: Run, context: Context) -> Found:
    if run.does.reopened or not run.does.empty_reads:
        return
    site, first = run.does.empty_reads[0]
    # A `cat` may only drain the input, or take the lines that `read` has left.
    if site.place.text == "cat" and (
        re.match(r"(?:IFS=\S* +)?read", first.text) or "/dev/null" in without_comments(site.place.line.text)
    ):
        return
    if re.match(_ASKS_USER, site.place.text):
        if run.mentions(r"/dev/tty|isatty|\[ -t "):
            return
        message = "No one can answer this: a hook's standard input holds the event, and has been read to its end."
        remedy = 'To ask the user, have a PreToolUse hook print `hookSpecificOutput.permissionDecision` as "ask".'
    elif first.code is not site.place.code and site.language != "shell" and "<<" in first.line.text:
        message = "This program is itself passed on standard input, in a here-document, so it cannot read the event."
        remedy = "Keep the program in a file, or pass it as an argument, as in `python3 -c`."
    else:
        message = "Standard input has already been read to its end, so this gets nothing."
        remedy = "Read the input once, into a variable, and use that variable each time."
    evidence = Evidence.proven_if(not _is_one_attempt(site))
    yield site, Finding(evidence, site.place.span, message, remedy, related=[Related(first.span, "takes the input")])


@script_rule("hook-stream-opened-by-path", ERROR, fix="unsafe")
def stream_opened_by_path(run: Run, context: Context) -> Found:
    has_second_way = len({read.place for read in run.does.stdin_reads}) > 1  # the path may be only the first try
    for site, path in run.does.reopened:
        is_output = path.endswith(("out", "err", "1", "2"))
        if not (re.search(_THEN_OPEN_STREAM, _rest_of_line(site.place)) if is_output else has_second_way):
            message = f"A hook's streams are sockets, so on Linux `{path}` cannot be opened and this fails."
            remedy = "Use the open stream: plain `cat` or descriptor 0 to read, `>&1` or `>&2` to write."
            is_read_by_no_one = path.endswith(("err", "2")) and all(ending.code == 0 for ending in run.does.endings)
            fix, impact = partial(_use_open_stream, site, path), REDUCED if is_read_by_no_one else Impact.FULL
            yield site, Finding(PROVEN, site.place.span, message, remedy, fix, impact=impact)
    yield from _terminal(run)


def _terminal(run: Run) -> Found:
    if run.hook is None or run.mentions(_DOES_WITHOUT_TERMINAL):
        return
    reasons = (write for ending in run.does.endings if ending.code == 2 for write in ending.last_words)
    if any(write.diverted for write in reasons):  # for `hook-reason-lost`
        return
    for site, _ in islice(run.find(_OPENS_TERMINAL, "/dev/tty"), 1):
        message = "A hook has no terminal, so `/dev/tty` cannot be opened and this fails."
        remedy = (
            "Print JSON, with a bell or a title in `terminalSequence` and text for the user in `systemMessage`. "
            'To ask the user, answer "ask" on PreToolUse.'
        )
        yield site, Finding(SUSPECTED, site.place.span, message, remedy)


def _use_open_stream(site: Site, path: str) -> Fix | None:
    title, text = "Use the stream that is already open", site.place.text
    if site.language != "shell":
        changed = re.sub(r"""(['"])/dev/stdin\1""", "0", text)
        return rewrite(title, [(site, changed)]) if changed != text else None
    if path in _DESCRIPTORS and (redirection := re.fullmatch(rf"([12]?)>>? *{path}", text)):
        return Fix(title, [replace(site.place, f"{redirection[1]}>&{_DESCRIPTORS[path]}")])
    forms = {"cat/dev/stdin": "cat", "$(</dev/stdin)": "$(cat)"}
    changed = forms.get(text.replace(" ", ""), text)
    return Fix(title, [replace(site.place, changed)]) if changed != text else None
