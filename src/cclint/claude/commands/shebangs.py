"""First lines that keep a script from starting when it is run directly."""

from __future__ import annotations

import re
from typing import NamedTuple

from cclint.claude.commands.launch import Language, language_by_extension, language_of, shebang_program
from cclint.files import paths
from cclint.phrases import closest
from cclint.source import Source

PROGRAMS: dict[Language | None, str] = {"shell": "bash", "python": "python3", "javascript": "node"}
_COMMON = ("bash", "python", "python3", "node")
_LOOK_ALIKES = r"dash|ash|rbash|bats|nodejs|[a-z]+ython[\d.]*|python[\d.]+\w*|pythonw"
_TELLS: dict[Language, str] = {
    "python": r"(?m)^(?:import [\w., ]+|from [\w.]+ import .+|def \w+\(.*\):)\r?$",
    "javascript": r"""(?m)^(?:const .+ = .+|import .+ from ["'].+)$""",
    "shell": r"(?m)^(?:fi|done|esac|exit \d+|set -[a-z]+( pipefail)?|(?:echo|touch|exec) [^=(].*)\r?$",
}


class BadShebang(NamedTuple):
    why: str
    better: str  # the whole line
    sure: bool = True


def language_in(source: Source) -> Language | None:
    """The language that the text is plainly in. A script may hold another, so the first sign decides."""
    signs = [(found.start(), name) for name, tell in _TELLS.items() if (found := re.search(tell, source.text[:4000]))]
    start, language = min(signs, default=(0, None))
    is_held = re.search(r"""<<|["'`]""", re.sub(r"(?m)^[ \t]*(?:#|//).*", "", source.text[:start]))
    return None if is_held else language


def bad_shebang(source: Source) -> BadShebang | None:
    """For a script that begins with `#!`."""
    program, *rest = source.head.text[2:].split() or [""]
    name, folder = shebang_program(source) or "", paths.parent(program)
    own = language_in(source)
    if own and language_of(name) not in (None, "other", own) and name not in ("uv", "bun"):
        return BadShebang(
            f"`{name}` cannot read this script, which is in another language", _through_env(PROGRAMS[own])
        )
    if paths.name(program) == "env" and not rest:
        return BadShebang("`env` is given no program, and starts the script again for ever", _usual(source))
    is_unknown = name and not language_of(name) and not re.fullmatch(_LOOK_ALIKES, name)
    if is_unknown and (meant := closest(name.removeprefix("env"), _COMMON, cutoff=0.75)):
        return BadShebang(f"`{name}` looks like a slip for `{meant}`", _through_env(meant), False)
    whole = " ".join(rest if paths.name(program) == "env" else [name, *rest])
    if re.fullmatch(r"(?:usr/)?(?:bin/)?\w+|[~$].*", program):
        return BadShebang(f"`{program}` is looked for, as written, in the current folder", _through_env(whole))
    if re.fullmatch(r"/(?:usr|user/bin|urs/bin|bin/usr|usr/bin/env|usr/bin/bin|)", folder) and name:
        return BadShebang(f"No system has `{program}`", _through_env(whole))
    if paths.name(program) == "env" and len(rest) > 1 and not rest[0].startswith("-") and "=" not in rest[0]:
        return BadShebang(f"On Linux `env` looks for one program called `{whole}`", _through_env(whole))
    if paths.name(program) in ("bash", "sh") and (len(rest) > 1 or whole.startswith(f"{name} #")):
        better = _through_env(whole.partition(" #")[0])
        return BadShebang(f"On Linux `{name}` gets `{' '.join(rest)}` as one argument", better)
    if re.match(r"/(?:Users|home|opt/homebrew)/", program):
        return BadShebang(f"Not every machine has `{program}`", _through_env(whole), False)
    return None


def _usual(source: Source) -> str:
    return _through_env(PROGRAMS.get(language_by_extension(source.path), "bash"))


def _through_env(command: str) -> str:
    return f"#!/usr/bin/env {'-S ' * (' ' in command and not command.startswith('-S'))}{command}"
