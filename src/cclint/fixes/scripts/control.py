"""Makes a guard run and block, and a Stop hook stop."""

import re

from cclint.claude.hooks.tables import Hook
from cclint.edits import data as hook_edits
from cclint.edits import json as json_edits
from cclint.edits.data import fix_of
from cclint.finding import Edit, Fix
from cclint.fixes.scripts.edits import after, before, replace, replace_all
from cclint.scripts.model import Ending, Site
from cclint.syntax.code import Code, Place
from cclint.syntax.data import Node

_EXITS = {"shell": "exit 2", "python": "sys.exit(2)", "javascript": "process.exit(2)"}
_CALLS_OF_MAIN = {"shell": 'main "$@"', "python": "\nraise SystemExit(main())", "javascript": "main();"}
_GOVERNS_ONE = {"shell": r"[&|\\]$", "javascript": r"(?:\belse|^(?!\s*console\.).*\)|[&|?:]|=>)$"}
_ONCE = (
    """input=$(cat); printf '%s' "$input" | grep -q '"stop_hook_active": *true' && exit 0; printf '%s' "$input" | """
)


def exit_with_two(ending: Ending, site: Site) -> Fix | None:
    title, text, leave = "Exit with 2", site.place.text, _EXITS[site.language]
    if ending.site and re.fullmatch(r'-?\w+|"?\$\{?\w+\}?"?', text) and text != "exit":
        return fix_of(title, *replace_all([(site, "2")]))
    if site.language == "python" and text.startswith("assert"):
        from cclint.fixes.scripts.python import assertion_as_exit

        return fix_of(title, *replace_all([(site, assertion_as_exit(site.place))], ["sys"]))
    if site.language == "python":
        message = re.fullmatch(r"(?:raise \w+|[\w.]*exit)\((.+)\)", text, re.DOTALL)
        steps = [f"print({message[1]}, file=sys.stderr)"] if message else [] if ending.site else [text]
        return fix_of(title, *replace_all([(site, "; ".join([*steps, leave]))], ["sys"]))
    if thrown := re.fullmatch(r"throw new \w+\((.+)\);?", text, re.DOTALL):
        return fix_of(title, replace(site.place, f"{{ console.error({thrown[1]}); {leave}; }}"))
    if ending.site:
        return fix_of(title, replace(site.place, leave)) if re.fullmatch(r"exit|process\.exit\(\)", text) else None
    line = site.place.line
    above = line.code.text[: line.start].rstrip().rpartition("\n")[2]
    if re.search(_GOVERNS_ONE[site.language], above):  # a line added below would be run whatever the test says
        return None
    if line.text.lstrip().startswith(text) and not re.search(r"<<|;;|[&|\\]\s*$", line.text):
        line = line.part(0, len(line.text.rstrip()))
        indent = line.text[: len(line.text) - len(line.text.lstrip())]
        return fix_of(title, after(line, f"\n{indent}{leave}")) if line.code.is_file else None
    return None


def call_main(name: Site) -> Fix | None:
    code = name.place.code
    is_plain = re.match(r"main *(?:\(\)|\{)", code.text[name.place.start :]) and "async def" not in name.place.line.text
    if not is_plain:
        return None
    end = Place(code, 0, len(code.text.rstrip()))
    return fix_of("Call `main`", after(end, f"\n\n{_CALLS_OF_MAIN[name.language]}"))


def block_on_failure(site: Site) -> Fix | None:
    is_last = not site.place.line.text[site.place.end - site.place.line.start :].strip()
    return fix_of("Exit with 2 when it fails", after(site.place, " >&2 || exit 2")) if is_last else None


def let_exit_through(swallower: Site, block: Site) -> Fix | None:
    place, title = swallower.place, "Let the exit code through"
    if swallower.language != "shell" and place.text.startswith("main("):
        return fix_of(title, *replace_all([(swallower, _EXITS[swallower.language].replace("2", place.text))], ["sys"]))
    if swallower.language == "python":
        caught = place.find("BaseException")
        return fix_of(title, replace(caught, "Exception") if caught else replace(place, "except Exception"))
    line = block.place.line
    if block.language == "shell" and (group := re.search(r"(?:&&|\|\|) *(\() *[^()]*exit 2 *(\))", line.text)):
        return fix_of(title, replace(line.part(*group.span(1)), "{ "), replace(line.part(*group.span(2)), "; }"))
    if not re.fullmatch(r"&|(?:\|\||;)\s*(?:true|:|exit 0)", place.text):
        return None
    return fix_of(title, replace(place._replace(start=len(place.code.text[: place.start].rstrip())), ""))


def move_before_tool(hook: Hook) -> Fix | None:
    title, groups, handlers = "Move the hook to PreToolUse", hook.group.parent, hook.group.items_at("hooks")
    if groups is None or groups.parent is None:
        return None
    table, alone = groups.parent, len(handlers) == 1
    if alone and len(groups.items) == 1 and "PreToolUse" not in table.fields:
        return fix_of(title, hook_edits.rename(groups, "PreToolUse"))
    if not hook_edits.is_json(table):
        return None
    group = {**hook_edits.plain(hook.group), "hooks": [hook.handler.plain()]}
    target = table.get("PreToolUse")
    added = (
        json_edits.append_member(target, group) if target else json_edits.append_member(table, [group], "PreToolUse")
    )
    return fix_of(title, json_edits.remove_member(hook.group if alone else hook.handler), added)


def stop_once(handler: Node) -> Fix | None:
    """The test goes in the command, so the script still gets its input, whatever its language."""
    if "args" in handler.fields:
        return None
    code = Code.of_string(handler.fields["command"])
    whole = Place(code, 0, len(code.text.rstrip().rstrip(";")))
    edits: list[Edit] = [
        before(whole, f"{_ONCE}{{ "),
        after(whole, "\n}" if "\n" in whole.text or "#" in whole.text else "; }"),
    ]
    return fix_of("Exit with 0 when `stop_hook_active` is true", *edits)
