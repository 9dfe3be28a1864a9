"""Reads a case and lays it out on disk. docs/conformance.md describes the format."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
import zlib
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import yaml

FOLDER = Path(__file__).parent / "cases"
REPOSITORY = Path(__file__).resolve().parent.parent

Content = str | Mapping[str, Any] | None


class Mode(StrEnum):
    """A way to run Claude Code."""

    PRINT = "print"  # `claude -p`, in the permission mode `default`
    AUTO = "auto"  # `claude -p --permission-mode auto`
    INTERACTIVE = "interactive"  # `claude`, which starts in auto mode


class Case(NamedTuple):
    id: str
    verdict: str
    summary: str
    at: str | list[str]
    files: Mapping[str, Content]
    works_when: Mapping[str, list[Any]]
    twin: Mapping[str, Content] = {}
    run: Mapping[str, Any] = {}
    caught_by: Mapping[str, str] = {}  # rule to level
    missed: str = ""  # why no rule catches it
    release: str | None = None  # for a behaviour that only some releases have
    interactive: bool = False  # it is about something that only an interactive session has
    only_in: Sequence[str] = ()  # the modes in which the verdict holds, if not in all

    @property
    def modes(self) -> list[Mode]:
        """Those in which the verdict can be confirmed."""
        if self.interactive:
            return [Mode.INTERACTIVE]
        modes = [Mode(name) for name in self.only_in] or list(Mode)
        return [mode for mode in modes if mode is not Mode.AUTO or "--permission-mode" not in self.run.get("args", [])]

    @property
    def broken(self) -> bool:
        return self.verdict == "broken"

    @property
    def behind_an_error(self) -> bool:
        return "error" in self.caught_by.values()

    @property
    def places(self) -> list[str]:
        return [self.at] if isinstance(self.at, str) else self.at


class Tree(NamedTuple):
    """A scratch project and the scratch home folder that goes with it."""

    project: Path
    home: Path

    @classmethod
    def create(cls, root: Path) -> Tree:
        tree = cls(root.resolve() / "project", root.resolve() / "home")
        tree.home.mkdir(parents=True)
        subprocess.run(["git", "init", "--quiet", "--template=", str(tree.project)], check=True)
        return tree

    def expand(self, text: str) -> str:
        slug = re.sub(r"[^A-Za-z0-9]", "-", str(self.project))
        text = text.replace("@PROJECT@", self.project.as_posix()).replace("@HOME@", self.home.as_posix())
        text = text.replace("@PORT@", str(10_000 + zlib.crc32(slug.encode()) % 20_000))  # runs share one loopback
        return text.replace("@SLUG@", slug).replace("@BIN@", Path(sys.executable).parent.as_posix())

    def path(self, name: str) -> Path:
        name = self.expand(name)
        return self.home / name[2:] if name.startswith("~/") else self.project / name

    def write(self, files: Mapping[str, Content]) -> None:
        for name, content in files.items():
            if content is not None:
                self._write(self.path(name), {"text": content} if isinstance(content, str) else content)

    def _write(self, path: Path, content: Mapping[str, Any]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if "link" in content:
            path.symlink_to(self.expand(content["link"]))
            return
        text = (REPOSITORY / content["copy"]).read_text("utf-8") if "copy" in content else content.get("text", "")
        text += "".join(content["repeat"].replace("@N@", str(n + 1)) for n in range(content.get("times", 0)))
        text = self.expand(text + content.get("then", "")).replace("\n", content.get("newline", "\n"))
        path.write_bytes(text.encode(content.get("encoding", "utf-8")))
        path.chmod(0o755 if content.get("executable") else 0o644)
        if "days_old" in content:
            os.utime(path, (time.time() - content["days_old"] * 86_400,) * 2)
        if content.get("tracked"):
            subprocess.run(["git", "-C", str(self.project), "add", "--force", str(path)], check=True)


def load(path: Path) -> Case:
    return Case(path.stem, **yaml.load(path.read_text("utf-8"), yaml.CSafeLoader))


def all_cases() -> list[Case]:
    return [load(path) for path in sorted(FOLDER.glob("*.yaml"))]


def lay_out(case: Case, root: Path, *, twin: bool = False) -> Tree:
    """Writes the case's files, or its working twin's, under `root`."""
    tree = Tree.create(root)
    tree.write({**case.files, **(case.twin if twin else {})})
    return tree
