"""The names that people make up for the fields of a hook's input, and what they stand for."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.facts import hook_io
from cclint.claude.facts.hook_io import STATUS_OBJECTS, Path, event_fields, is_of_other_event, tool_fields
from cclint.claude.hooks.matchers import exact_names
from cclint.finding import Evidence
from cclint.phrases import closest

# By the field that is meant, in lower case and without underscores.
_OTHER_NAMES = {
    "tool_name": "tool name",
    "tool_input": "input params parameters arguments args toolargs toolparams toolparameters toolarguments",
    "tool_response": "toolresult tooloutput result output response",
    "prompt": "userprompt usermessage userinput message input text content query",
    "hook_event_name": "event eventname eventtype hookevent hookname hooktype",
    "transcript_path": "transcript",
    "cwd": "workingdirectory workingdir projectdir",
    "last_assistant_message": "response lastmessage assistantmessage",
    "error": "toolresponse toolerror",
    "source": "trigger matcher",
    "file_path": "path file filename filepaths targetfile",
    "notebook_path": "filepath path",
    "command": "cmd script bashcommand",
    "content": "contents text filetext newstring",
    "new_string": "newstr newtext newcontent content",
    "old_string": "oldstr oldtext oldcontent",
    "stdout": "output",
    "display_name": "name modelname",
    "current_dir": "cwd dir directory path currentdirectory",
    "total_cost_usd": "total usd totalcost costusd totalusd",
    "used_percentage": "percentage percent percentused usedpercent usagepercentage utilization",
    "context_window_size": "size maxtokens limit",
    "context_window": "context",
}
_EXIT_CODE = r"(?:exit|return|status)_?(?:code|status)|code|success"
# Variables that are made up, by the end of their name.
_VARIABLES: dict[str, Path] = {
    r"(?:TOOL_)?(?:(?:INPUT|ARGS?|PARAMS?)_)?(?:EDITED_|CHANGED_|MODIFIED_)?FILE(?:S|_?PATHS?|_?NAME)?": (
        "tool_input",
        "file_path",
    ),
    r"(?:TOOL_|BASH_)?(?:(?:INPUT|ARGS?|PARAMS?)_)?COMMAND": ("tool_input", "command"),
    r"TOOL(?:_NAME)?": ("tool_name",),
    r"TOOL_(?:INPUT|ARGS|ARGUMENTS|PARAMS|PARAMETERS)(?:_JSON)?": ("tool_input",),
    r"TOOL_(?:OUTPUT|RESULT|RESPONSE)": ("tool_response",),
    r"(?:USER_)?PROMPT|USER_MESSAGE": ("prompt",),
    r"NOTIFICATION(?:_MESSAGE)?": ("message",),
    r"HOOK_EVENT(?:_NAME)?|EVENT_TYPE": ("hook_event_name",),
    r"SESSION_ID": ("session_id",),
    r"TRANSCRIPT_PATH": ("transcript_path",),
    r"STOP_HOOK_ACTIVE": ("stop_hook_active",),
    r"(?:HOOK_)?(?:INPUT|PAYLOAD)|HOOK_DATA|ARGUMENTS": (),
}


class Absence(NamedTuple):
    """A field that the input does not have."""

    owner: str  # what lacks it, for people
    meant: Path | None
    evidence: Evidence  # a field that cclint merely does not know is only suspected


def absence(path: Path, event: str, matcher: str | None) -> Absence | None:
    """Judges the last key of `path`, if those before it are right."""
    if event not in hook_io.EVENT_INPUT:
        return None
    top, tools, name = event_fields(event), exact_names(matcher or "") or [], path[-1]
    if event == hook_io.STATUS_LINE:
        return _absence_in_status(path)
    own = tool_fields(tools)
    if len(path) == 1 and name not in top:
        meant = _meant(name, top)
        inner = "tool_input" in top and _meant(name, own or ["command", "file_path", "content"])
        found: Path | None = ("tool_input", inner) if inner else None
        found = (meant,) if meant else found
        return Absence(f"The input of {event}", found, Evidence.proven_if(found or is_of_other_event(name, event)))
    if len(path) != 2 or path[0] not in top:
        return None
    if path[0] == "tool_input" and own and name not in own:
        meant, elsewhere = _meant(name, own), name in tool_fields(list(hook_io.TOOL_INPUT))
        found = (path[0], meant) if meant else None
        return Absence(f"The input of {' or '.join(tools)}", found, Evidence.proven_if(meant or elsewhere))
    if path[0] == "tool_input" and not own and name == "filePath" and "mcp" not in (matcher or ""):
        return Absence("The input of a file tool", (path[0], "file_path"), Evidence.SUSPECTED)
    if path[0] == "tool_response" and tools == ["Bash"] and name not in hook_io.BASH_RESPONSE.split():
        meant = _meant(name, hook_io.BASH_RESPONSE.split())
        if meant or re.fullmatch(_EXIT_CODE, name, re.IGNORECASE):
            return Absence("The response of Bash", (path[0], meant) if meant else None, Evidence.PROVEN)
    return None


def _absence_in_status(path: Path) -> Absence | None:
    objects = {(): event_fields(hook_io.STATUS_LINE), **{at: text.split() for at, text in STATUS_OBJECTS.items()}}
    at, name = path[:-1], path[-1]
    if at not in objects or name in objects[at]:
        return None
    beside = _meant(name, objects[at])
    elsewhere = [(*other, name) for other, names in objects.items() if name in names]
    meant = (*at, beside) if beside else elsewhere[0] if len(elsewhere) == 1 else None
    # Releases often add fields here, so only a near miss at the top leaves no doubt.
    evidence = Evidence.proven_if(not at and (beside or is_of_other_event(name, hook_io.STATUS_LINE)))
    return Absence(f"`{'.'.join(at)}` in the status line's input" if at else "The status line's input", meant, evidence)


def field_behind(variable: str) -> Path | None:
    """The input field that a variable's name promises."""
    name = re.sub(r"^CLAUDE_(?:HOOK_(?=TOOL|FILE))?", "", variable.upper())
    found = next((path for pattern, path in _VARIABLES.items() if re.fullmatch(pattern, name)), None)
    member = re.fullmatch(r"TOOL_(?:INPUT|ARGS?|PARAMS?)_(\w+)", name)
    return ("tool_input", member[1].lower()) if found is None and member else found


def _meant(name: str, fields: list[str]) -> str | None:
    renamed = (field for field in fields if _shape(name) in _OTHER_NAMES.get(field, "").split())
    return closest(name, fields, 0.92) or next(renamed, None)


def _shape(name: str) -> str:
    return name.lower().replace("_", "")
