"""Which shell a command is written for, and what this machine would give it.

A hook or a status line goes to `/bin/sh` on Linux and macOS. On Windows it goes to Git Bash, or to PowerShell where
there is none. A helper such as `apiKeyHelper` goes to `cmd` there.
"""

import os
import re
import sys
from functools import lru_cache
from typing import Literal

Platform = Literal["linux", "macos", "windows"]
Dialect = Literal["sh", "powershell", "cmd"]

_QUOTED = r"""'[^']*+'|"(?:\\.|[^"\\])*+\""""
_VERBS = "Add|Convert(?:From|To)|Copy|ForEach|Get|Import|Invoke|New|Out|Remove|Select|Set|Start|Test|Where|Write"
# `& script`, `| Out-Null`, `[console]::beep()` or `2>$null`
_POWERSHELL = rf"^& |(?:^|[;|&{{(]) *+(?:{_VERBS})-[A-Z]|(?:^|[;=]) *+\[[\w.]+\]::|> *\$null\b"
_CMD = r"(?i)(?:cmd(?:\.exe)? /c )?(?:@echo |if (?:not )?(?:exist|defined|errorlevel) |for /[fdlr] |set /[ap] |cd /d )"
# `C:\…`, `%APPDATA%`, `python tools\key.py`, `key.bat` or `cmd /c`
_WINDOWS_PATH = r"""^(?:\S+ )?"?(?:[A-Za-z]:[\\/]|[\w.-]+\\[\w.])|%[A-Z_]{3,}%|^\S+\.(?:bat|cmd)\b|^cmd(?:\.exe)? /"""
# As a later word, as in `pwsh -File tools\key.ps1`. Without a drive or an extension, `a\nb` may be text for printf.
_WINDOWS_FILE = r""" "?(?:[A-Za-z]:\\|(?:[\w.~-]++\\)++[\w.-]+\.\w{2,4}\b)"""


def this_platform() -> Platform:
    platforms: dict[str, Platform] = {"win32": "windows", "darwin": "macos"}
    return platforms.get(sys.platform, "linux")


def sh_is_dash() -> bool:
    return os.path.basename(os.path.realpath("/bin/sh")) == "dash"


@lru_cache(maxsize=256)  # an editor asks about every command on each keystroke
def dialect_of(command: str, *, is_helper: bool = False) -> Dialect:
    """`sh`, unless the text outside its quotes is plainly for another shell."""
    text = command.strip()
    if re.match(_CMD, text) or (is_helper and re.search(f"{_WINDOWS_PATH}|{_WINDOWS_FILE}", text)):
        return "cmd"
    if "<<" in text or re.search(r"\benv=", text):  # a here-document may hold anything, and `$env` may be sh's own
        return "sh"
    has_variable = re.search(r"(?<!\\)\$\{?env:[A-Za-z_]", without_single_quoted(text))
    return "powershell" if has_variable or re.search(_POWERSHELL, re.sub(_QUOTED, "''", text)) else "sh"


def without_single_quoted(text: str) -> str:
    """With spaces in the place of what single quotes hold, which neither sh nor PowerShell expands."""
    return re.sub(_QUOTED, lambda found: " " * len(found[0]) if found[0][0] == "'" else found[0], text)
