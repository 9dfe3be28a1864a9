"""Turns a value that Claude Code refuses into the one that was meant."""

import json
import re
from typing import Any

from cclint.claude.facts.settings_keys import Key, keys_by_parent
from cclint.claude.settings.files import SettingsFile
from cclint.claude.settings.values import Misfit, fits
from cclint.edits.json import append_member, remove_member, replace_value
from cclint.finding import Edit, Fix
from cclint.phrases import closest

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1", "enabled"), True) | dict.fromkeys(
    ("false", "no", "off", "0", "disabled"), False
)
_SYNONYMS = {
    "default": ("ask", "prompt", "normal", "interactive", "askFirst"),
    "acceptEdits": ("accept", "autoEdit", "autoAccept", "autoAcceptEdits", "allowEdits", "edit"),
    "bypassPermissions": ("bypass",),
    "plan": ("planning", "planMode", "readOnly"),
    "dontAsk": ("deny",),
    "xhigh": ("max", "maximum", "extraHigh"),
    "disable": ("true", "disabled", "yes"),
    "off": ("false", "disabled", "hidden"),
    "on": ("true", "enabled"),
    "command": ("script", "shell", "custom"),
}


def mend_value(file: SettingsFile, misfit: Misfit) -> Fix | None:
    node, key = misfit.node, misfit.key
    if misfit.is_missing:
        name = key.path.rpartition(".")[2]
        return Fix(f"Add `{name}`", [append_member(node, key.choices[0], name)]) if key.choices else None
    value = node.plain()
    if value is None or (value is False and key.choices == ["disable"]) or value in ([], {}, ""):
        return Fix("Remove it", [remove_member(node)], file.is_inert)
    meant = _converted(value, key)
    if meant is None:
        # Any other limit is a guess, and leaving the key out puts the rest of the file in force.
        return Fix("Remove it", [remove_member(node)]) if misfit.cost == "file" and not node.members else None
    is_unquoted = node.string is not None and node.string == json.dumps(meant)
    is_wrapped = meant == [value] and not re.search(r"^[\[{]|,", str(value))
    edit = (
        Edit(node.span, json.dumps(meant, ensure_ascii=False))
        if "\n" not in node.span.text
        else replace_value(node, meant)
    )
    return Fix(f"Write {misfit.wanted}", [edit], file.is_inert and (is_unquoted or is_wrapped))


def unwrap(file: SettingsFile) -> Fix | None:
    """For settings that stand in a list of one."""
    items = file.root.items
    if len(items) != 1 or items[0].kind != "object":
        return None
    return Fix("Remove the brackets", [Edit(file.root.span, items[0].span.text)])


def _converted(value: Any, key: Key) -> object:
    if isinstance(value, dict) and "boolean" in key.takes and value.keys() == {"enabled"}:
        value = value["enabled"]
    word = value if isinstance(value, str) else json.dumps(value)
    if "boolean" in key.takes and word.lower() in _TRUTHS:
        return _TRUTHS[word.lower()]
    if key.choices and not isinstance(value, list | dict):
        names = {other: choice for choice in key.choices for other in (choice, *_SYNONYMS.get(choice, ()))}
        return names.get(closest(word, names, cutoff=0.75) or "")
    if "number" in key.takes:
        return _number(word, key)
    if "object" in key.takes:
        return _object(value, key)
    if "array" in key.takes:
        if isinstance(value, dict):
            is_switches = all(isinstance(wanted, bool) for wanted in value.values())
            return [name for name, wanted in value.items() if wanted] if is_switches else [value]
        return re.split(r",\s*(?![^(]*\))", value) if isinstance(value, str) else None
    if isinstance(value, list):
        if key.path.endswith("command") and all(isinstance(item, str) for item in value):
            return " ".join(value)
        return value[0] if len(value) == 1 else None
    if key.path.startswith("attribution.") and value is False:
        return ""
    if isinstance(value, dict):
        return next(
            (value[name] for name in ("command", "name", "id", "default") if isinstance(value.get(name), str)), None
        )
    return None if isinstance(value, bool) else word


def _number(word: str, key: Key) -> float | None:
    digits = re.fullmatch(r"\s*(\d{1,15}(?:\.\d+)?)\s*(%|d|days?)?", word)
    if digits is None:
        return None
    number = float(digits[1])
    if key.most == 1 and (number > 1 or digits[2] == "%"):
        number /= 100
    number = round(number) if key.whole or number.is_integer() else number
    return number if fits(number, "number", key) else None


def _object(value: Any, key: Key) -> object:
    inner = keys_by_parent().get(key.path, {})
    if isinstance(value, bool):
        return {"enabled": value} if "enabled" in inner else None
    if isinstance(value, str):
        if "command" in inner and "type" in inner:
            return {"type": "command", "command": value}
        if key.path == "permissions" and value in inner["defaultMode"].choices:
            return {"defaultMode": value}
        if "serverName" in inner:
            return {"serverName": value}
        return {"commit": value, "pr": value} if "pr" in inner else None
    if not isinstance(value, list):
        return None
    if all(isinstance(item, dict) for item in value):
        pairs = [
            pair
            for item in value
            for pair in ([(item["name"], item["value"])] if item.keys() == {"name", "value"} else item.items())
        ]
        names = {str(name) for name, _ in pairs}
        return {str(name): member for name, member in pairs} if len(names) == len(pairs) else None
    if not all(isinstance(item, str) for item in value):
        return None
    if key.path == "env":
        return dict(item.split("=", 1) for item in value) if all("=" in item for item in value) else None
    forms: dict[str, object] = {
        "permissions": {"allow": value},
        "enabledPlugins": dict.fromkeys(value, True),
        "spinnerVerbs": {"mode": "replace", "verbs": value},
    }
    return forms.get(key.path)
