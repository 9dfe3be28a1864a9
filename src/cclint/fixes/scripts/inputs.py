"""Makes a hook read its input where Claude Code puts it."""

import re
from collections.abc import Mapping, Sequence

from cclint.edits.data import fix_of
from cclint.finding import Edit, Fix
from cclint.fixes.scripts.edits import after, before, replace, replace_all
from cclint.scripts.inputs import Path
from cclint.scripts.model import Behaviour, Site
from cclint.syntax.code import Code, Place
from cclint.syntax.data import Node

_SAVED = "hook_input"
_REPLAY = f"""printf '%s' "${_SAVED}" | """
_READ_ALL = {"python": "sys.stdin.read()", "javascript": "require('fs').readFileSync(0, 'utf8')"}


def read_field(site: Site, path: Path, meant: Path) -> Fix | None:
    title, place = f"Read `{'.'.join(meant)}`", site.place
    if len(meant) == len(path):
        shorthand = site.language == "javascript" and re.search(r"[{,]\s*$", place.code.text[: place.start][-40:])
        named = re.match(r"\s*:", place.code.text[place.end :][:40])
        return fix_of(title, replace(place, meant[-1] + (f": {place.text}" if shorthand and not named else "")))
    opening = re.search(r"""(\.get\(|\[|\??\.)(['"]?)$""", place.code.text[: place.start][-10:])
    if opening is None:
        return None
    access, quote = opening.groups()
    step = {".get(": f"{quote}, {{}}).get({quote}", "[": f"{quote}][{quote}"}.get(access, f"{quote}{access}{quote}")
    return fix_of(title, replace(place, step.join(meant)))


def respell(place: Place, old: str, new: str) -> Fix | None:
    return fix_of(f"Write `{new}`", replace(place, new)) if place.text == old else None


def raw_output(jq: Place) -> Fix | None:
    return fix_of("Use `jq -r`", after(jq, " -r"))


def read_from_stdin(uses: Sequence[tuple[Site, Path]], does: Behaviour) -> Fix | None:
    """Replaces expressions with the input fields that they stand for."""
    title, first = "Read the input from standard input", uses[0][0]
    uses = list({site.place.span: (site, path) for site, path in uses if site.place.code is first.place.code}.values())
    if does.stdin_reads:
        return None
    if first.language == "shell":
        if len(uses) == 1 and "|" not in first.place.line.text[: first.place.start - first.place.line.start]:
            return fix_of(title, replace(first.place, f"$({_jq(uses[0][1])})"))
        return fix_of(
            title, _save_input(first.place.code), *(replace(s.place, f"$({_REPLAY}{_jq(p)})") for s, p in uses)
        )
    if first.language == "python":
        loaded = "json.load(sys.stdin)" if len(uses) == 1 else _SAVED
        texts = [(site, _python(loaded, path)) for site, path in uses]
        prelude = ["json", "sys", *[f"{_SAVED} = json.load(sys.stdin)"] * (len(uses) > 1)]
        return fix_of(title, *replace_all(texts, prelude))
    if re.search(r"^import ", first.place.code.text, re.MULTILINE) or not all("." in s.place.text for s, _ in uses):
        return None  # a module has no `require`
    loaded = f"JSON.parse({_READ_ALL['javascript']})"
    loaded = loaded if len(uses) == 1 else f"(globalThis.hookInput ??= {loaded})"
    texts = [(site, "?.".join([loaded, *path])) for site, path in uses]
    return fix_of(
        title,
        *(
            replace(s.place, f"JSON.stringify({t})" if _is_object(p) else t)
            for (s, t), (_, p) in zip(texts, uses, strict=True)
        ),
    )


def pass_arguments(handler: Node, wanted: Mapping[int, tuple[Path, list[Site]]], does: Behaviour) -> Fix | None:
    """The command passes them, so the script still works when a person runs it."""
    title, uses = "Pass the input as arguments", [(site, path) for path, sites in wanted.values() for site in sites]
    command = Code.of_string(handler.fields["command"])
    is_simple = "args" not in handler.fields and not re.search(r"[;&|<>\n]", command.text.strip())
    if not (is_simple and uses[0][0].place.code.is_file and max(wanted) == len(wanted)):
        return read_from_stdin(uses, does)
    whole, paths = Place(command, 0, len(command.text.rstrip())), [wanted[number][0] for number in sorted(wanted)]
    if len(paths) == 1:
        return fix_of(title, after(whole, f' "$({_jq(paths[0])})"'))
    return fix_of(title, _save_input(command), after(whole, "".join(f' "$({_REPLAY}{_jq(path)})"' for path in paths)))


def read_once(does: Behaviour) -> Fix | None:
    title, sites = "Read the input once", list({site.place.span: site for site in does.stdin_reads}.values())
    code, language = sites[0].place.code, sites[0].language
    if any(site.place.code is not code for site in sites):
        return None
    if language == "python":
        texts = [(s, f"json.loads({_SAVED})" if "load" in s.place.text else _SAVED) for s in sites]
        return fix_of(title, *replace_all(texts, ["sys", f"{_SAVED} = {_READ_ALL[language]}"]))
    if language == "javascript":
        cached = (replace(s.place, f"(globalThis.hookInput ??= {s.place.text})") for s in sites)
        return fix_of(title, *cached) if all("readFileSync" in site.place.text for site in sites) else None
    if any(site.place.text.startswith(("read", "$(")) for site in sites):
        return None
    saving, replays = _save_input(code), [before(site.place, _REPLAY) for site in sites]
    if saving.span == replays[0].span:
        return fix_of(title, saving._replace(text=saving.text + replays[0].text), *replays[1:])
    return fix_of(title, saving, *replays)


def use_open_stream(site: Site, path: str) -> Fix | None:
    title, text, written = "Use the stream that is already open", site.place.text, re.escape(path)
    number = {"in": "0", "ut": "1", "rr": "2"}.get(path[-2:], path[-1])
    if site.language != "shell":
        changed = re.sub(rf"(['\"]){written}\1", number, text)
        return fix_of(title, *replace_all([(site, changed)])) if changed != text else None
    if text.startswith("$("):
        return fix_of(title, replace(site.place, "$(cat)"))
    found = re.search(rf"(?:(?<!&)([<>])>?)? *(['\"]?){written}\2", text)
    if found is None or text.startswith("&") or not (found[1] or number == "0"):
        return None
    return fix_of(title, replace(site.place.part(*found.span()), f"{found[1]}&{number}" if found[1] else ""))


def _save_input(code: Code) -> Edit:
    """Before the first command."""
    head = re.match(r"(?:[ \t]*(?:#[^\n]*)?\r?\n)*", code.text)
    start = head.end() if head else 0
    return before(Place(code, start, start + 1), f"{_SAVED}=$(cat)" + ("\n" if code.is_file else "; "))


def _is_object(path: Path) -> bool:
    return path in ((), ("tool_input",), ("tool_response",))


def _jq(path: Path) -> str:
    return f"jq {'-c' if _is_object(path) else '-r'} .{'.'.join(path)}"


def _python(loaded: str, path: Path) -> str:
    if _is_object(path):
        return "json.dumps(" + loaded + "".join(f'.get("{key}", {{}})' for key in path) + ")"
    return loaded + "".join(f'.get("{key}", {{}})' for key in path[:-1]) + f'.get("{path[-1]}", "")'
