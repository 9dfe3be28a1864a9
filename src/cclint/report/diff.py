"""A plan of fixes as a diff in git's form."""

import re
from collections.abc import Iterator
from difflib import unified_diff

from click import style

from cclint.engine.fixing import Plan
from cclint.files.overlay import Content
from cclint.report.safe import safe
from cclint.source import Source
from cclint.syntax.secrets import masked_versions

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def render_diff(plan: Plan) -> str:
    files = plan.before.workspace.files
    old = {path: Content.stored(files.store, path) for path in plan.contents}
    gone = {before.data: path for path, before in old.items() if before and plan.contents[path] is None}
    origins = {
        path: gone.pop(new.data) for path, new in plan.contents.items() if new and not old[path] and new.data in gone
    }
    lines: list[str] = []
    for path in sorted(plan.contents.keys() - set(origins.values())):
        origin = origins.get(path, path)
        names = (safe(plan.before.workspace.shown(one)) for one in (origin, path))
        lines += _file_diff(*names, old=old[origin], new=plan.contents[path])
    return "\n".join(lines)


def _file_diff(old_name: str, new_name: str, *, old: Content | None, new: Content | None) -> Iterator[str]:
    header = [f"diff --git a/{old_name} b/{new_name}"]
    if old and new:
        if _mode(old) != _mode(new):
            header += f"old mode {_mode(old)}", f"new mode {_mode(new)}"
        if old_name != new_name:
            header += f"rename from {old_name}", f"rename to {new_name}"
    elif only := old or new:
        header.append(f"{'deleted' if old else 'new'} file mode {_mode(only)}")
    sides = _lines(old), _lines(new)
    hunks = list(unified_diff(*sides))[2:]
    concealed = _concealed_lines(*sides) if hunks else {}
    if hunks:
        header += f"--- {f'a/{old_name}' if old else '/dev/null'}", f"+++ {f'b/{new_name}' if new else '/dev/null'}"
    yield from (style(line, bold=True) for line in header)
    for line in (hunk[0] + concealed.get(hunk[1:], hunk[1:]) for hunk in hunks):
        # A BOM and a CRLF are harmless, and a patch without them would not apply.
        text = line.removesuffix("\n").removesuffix("\r")
        lead = 2 if text[1:2] == "\ufeff" else 1
        yield style(text[:lead] + safe(text[lead:]), fg=_COLOURS.get(line[0])) + line[len(text) :].removesuffix("\n")
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"


def _concealed_lines(old: list[str], new: list[str]) -> dict[str, str]:
    """Files are masked whole, since what gives a secret away may stand on another line."""
    old_shown, new_shown = map(_split, masked_versions("".join(old), "".join(new)))
    pairs = zip([*new, *old], [*new_shown, *old_shown], strict=True)
    return {line: shown for line, shown in pairs if shown != line}


def _lines(content: Content | None) -> list[str]:
    source = Source.decode("", content.data if content else b"")
    return _split("\ufeff" * bool(source.bom) + source.text)


def _split(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _mode(content: Content) -> str:
    return "120000" if content.entry.kind == "link" else "100755" if content.entry.executable else "100644"
