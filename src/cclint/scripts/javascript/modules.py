"""Finds the file that `require` or `import` names."""

import posixpath

from cclint.files.view import Files
from cclint.source import Source

_ENDINGS = ("", ".js", ".json", ".ts", "/index.js", "/index.ts")


def find_module(files: Files, folder: str | None, name: str) -> Source | None:
    """Only a file of the project. TypeScript names its own files by what they would be compiled to."""
    name = name.removeprefix("file://")
    if not (name.startswith("/") or (folder and name.startswith(("./", "../")))):
        return None
    path = posixpath.normpath(posixpath.join(folder or "/", name))
    choices = [*(path + ending for ending in _ENDINGS), *([f"{path[:-2]}ts"] if path.endswith("js") else [])]
    source = next((files.read(one) for one in choices if files.is_file(one)), None)
    return None if source is None or source.is_cut else source
