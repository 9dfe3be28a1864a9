"""Sends a hook's text to where it is read."""

import json
import re
import shlex
from collections.abc import Sequence
from itertools import pairwise

from cclint.claude.facts.hook_io import MAX_CONTEXT_CHARACTERS
from cclint.claude.hooks.tables import Hook
from cclint.claude.workspace import Scope
from cclint.edits import data as hook_edits
from cclint.edits import json as json_edits
from cclint.edits.data import fix_of
from cclint.edits.json_moves import replace_member
from cclint.files import paths
from cclint.finding import Edit, Fix
from cclint.fixes.scripts.edits import after, before, replace, replace_all
from cclint.scripts.model import Ending, Site, Write
from cclint.scripts.values import HOLE
from cclint.source import utf16_length
from cclint.syntax.code import Place

_TO_STDERR = r"\s*1?>\s*&2"
_PART = MAX_CONTEXT_CHARACTERS * 9 // 10  # with room to grow
_MOST_PARTS = 10


def to_stderr(writes: Sequence[Write], *, safe: bool) -> Fix | None:
    title, sites = "Print it on standard error", list({write.site.place.span: write.site for write in writes}.values())
    if any(site.place.code is not sites[0].place.code for site in sites):
        return None
    if sites[0].language == "shell":
        return fix_of(title, *(after(site.place, " >&2") for site in sites), safe=safe)
    return _restream(title, sites, "stdout", "stderr", safe)


def to_stdout(write: Write) -> Fix | None:
    title = "Print it on standard output"
    if write.site.language != "shell":
        return _restream(title, [write.site], "stderr", "stdout", safe=False)
    return fix_of(title, _without_redirection(write.site.place))


def keep_stderr(redirection: Place) -> Fix | None:
    if not redirection.text.startswith("2>"):
        return None
    start = len(redirection.code.text[: redirection.start].rstrip())
    return fix_of("Remove the redirection", replace(redirection._replace(start=start), ""))


def aim_at_stderr(redirection: Place) -> Fix | None:
    is_plain = re.fullmatch(r"1?> *\S+", redirection.text)  # the grammar may take later words for targets
    return fix_of("Print it on standard error", replace(redirection, ">&2")) if is_plain else None


def exit_with_zero(ending: Ending) -> Fix | None:
    if ending.site is None or not re.fullmatch(r"\w+", ending.site.place.text):
        return None
    return fix_of("Exit with 0", *replace_all([(ending.site, "0")]))


def to_context(writes: Sequence[Write], event: str) -> Fix | None:
    title, site = "Print it as `additionalContext`", writes[0].site

    def answer(text: str) -> str:
        return f'{{"hookSpecificOutput": {{"hookEventName": "{event}", "additionalContext": {text}}}}}'

    if writes[1:]:
        return _grouped(title, writes, f" | jq -Rs '{answer('.')}'")
    if site.language == "shell":
        redirection = [_without_redirection(site.place)] if writes[0].stream == "stderr" else []
        if HOLE in writes[0].text or not site.place.text.startswith("echo") or "$" in site.place.text:
            piped = after(site.place, f" | jq -Rs '{answer('.')}'")
            return None if "<<" in site.place.line.text else fix_of(title, piped, *redirection)
        quoted = answer(json.dumps(writes[0].text, ensure_ascii=False)).replace("'", "'\\''")
        return fix_of(title, replace(site.place, f"printf '%s\\n' '{quoted}'"), *redirection)
    call = re.fullmatch(
        r"(?:print|console\.\w+|[\w.]+\.write)\((.+?)(?:,\s*file=sys\.stderr)?,?\s*\)", site.place.text, re.DOTALL
    )
    if call is None:
        return None
    printed = "print(json.dumps({}))" if site.language == "python" else "console.log(JSON.stringify({}))"
    return fix_of(title, *replace_all([(site, printed.format(answer(call[1])))], ["json"]))


def _grouped(title: str, writes: Sequence[Write], pipe: str) -> Fix | None:
    """Pipes shell commands as one, if nothing stands between them."""
    places = sorted((write.site.place for write in writes), key=lambda place: place.start)
    code = places[0].code
    if any(write.site.language != "shell" or write.site.place.code is not code for write in writes):
        return None
    gaps = (code.text[one.end : other.start] for one, other in pairwise(places))
    if any(gap.strip() not in ("", ";", "&&") for gap in gaps) or re.match(r" *[<>]", code.text[places[-1].end :]):
        return None
    return fix_of(title, before(places[0], "{ "), after(places[-1], f"; }}{pipe}"))


def print_in_parts(hook: Hook, write: Write) -> Fix | None:
    """The cap is on each handler, so several can print a file between them."""
    file, call = write.value.file, write.site.place
    if file is None or hook.scope is not Scope.PROJECT or not paths.is_within(file.path, hook.folder):
        return None
    starts, size = [1], 0
    for number, line in enumerate(file.text.split("\n"), 1):
        length = utf16_length(line) + 1
        if length > _PART:
            return None
        if size + length > _PART:
            starts, size = [*starts, number], 0
        size += length
    if len(starts) > _MOST_PARTS or not hook_edits.is_json(hook.handler) or "args" in hook.handler.fields:
        return None
    path = f'"$CLAUDE_PROJECT_DIR"/{shlex.quote(paths.relative(file.path, hook.folder))}'
    ranges = zip(starts, [*(start - 1 for start in starts[1:]), "$"], strict=True)
    handlers = [{**hook_edits.plain(hook.handler), "command": f"sed -n '{a},{b}p' {path}"} for a, b in ranges]
    title = f"Print the file from {len(handlers)} handlers"
    if call.text == hook.handler.string_at("command"):
        return Fix(title, [replace_member(hook.handler, handlers)])
    added = (json_edits.append_member(hook.group.fields["hooks"], handler) for handler in handlers)
    return Fix(title, [replace(call, "true"), *added])


def _restream(title: str, sites: Sequence[Site], old: str, new: str, safe: bool) -> Fix | None:
    methods = {"stdout": "console.log", "stderr": "console.error"}
    replacements = []
    for site in sites:
        text: str | None = re.sub(r"^console\.\w+", methods[new], site.place.text).replace(f".{old}", f".{new}", 1)
        if site.place.text.startswith("print("):
            from cclint.fixes.scripts.python import with_keyword

            text = with_keyword(site.place, "file", "sys.stderr" if new == "stderr" else None)
        if text is None or text == site.place.text:
            return None
        replacements.append((site, text))
    return fix_of(title, *replace_all(replacements, ["sys"]), safe=safe)


def _without_redirection(command: Place) -> Edit | None:
    found = re.compile(_TO_STDERR).match(command.code.text, command.end)
    return replace(Place(command.code, *found.span()), "") if found else None
