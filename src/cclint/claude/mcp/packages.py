"""The packages that a server's command fetches from a registry each time that it starts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.files import paths
from cclint.syntax.data import Node

Registry = Literal["npm", "PyPI"]

_RUNNERS: dict[Registry, str] = {
    "npm": r"npx|bunx|pnpx|npm (?:exec|x)|bun x|(?:pnpm|yarn) dlx",
    "PyPI": r"uvx|uv tool run|pipx run",
}
_WRAPPER = r"cmd|/[cCdDsS]|env|\w+=.*"
_NAMES_THE_PACKAGE = {"npm": ("-p", "--package"), "PyPI": ("--from", "--spec")}
_TAKES_A_VALUE = (
    "-c", "--call", "--registry", "--cache", "--prefix", "-w", "--workspace", "-p", "--python", "--with", "--index",
    "--index-url", "--default-index", "--extra-index-url", "--env-file", "--directory", "--project", "--prerelease",
    "--refresh-package", "--with-requirements", "--with-editable", "--constraints", "--loglevel", "--node-options",
)  # fmt: skip
_FETCHES_NOTHING = ("--no", "--no-install", "--offline")
_SPECIFIER = {
    "npm": r"(?P<name>(?:@[\w.-]+/)?\w[\w.-]*)(?:@(?P<version>[^:/$]+))?",
    "PyPI": r"(?P<name>\w[\w.-]*)(?:\[[\w,-]+\])?(?:(?:@|==)?(?P<version>(?<=[@=])[^:/$]+|[<>~!][^$]+))?",
}
_EXACT = {"npm": r"[=v]?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?", "PyPI": r"\d[\w.!+-]*"}


class Package(NamedTuple):
    registry: Registry
    name: str
    version: str  # as written: a number, a range, a tag, or nothing
    node: Node

    @property
    def is_pinned(self) -> bool:
        return re.fullmatch(_EXACT[self.registry], self.version) is not None


def fetched_packages(server: Node) -> list[Package]:
    """Not one that is given by a path, an address or a variable."""
    words = [word for word in (server.get("command"), *server.items_at("args")) if word and word.string]
    while words and re.fullmatch(_WRAPPER, _program(words[0]) if len(words[0].string or "") > 2 else _text(words[0])):
        words = words[1:]
    for length in (1, 2, 3) if words else ():
        runner = " ".join([_program(words[0]), *map(_text, words[1:length])])
        for registry, pattern in _RUNNERS.items():
            if re.fullmatch(pattern, runner):
                return list(_packages(registry, words[length:]))
    return []


def _packages(registry: Registry, arguments: list[Node]) -> Iterator[Package]:
    named: list[tuple[str, Node]] = []
    rest = iter(arguments)
    for argument in rest:
        option, has_value, value = _text(argument).partition("=")
        if option in _FETCHES_NOTHING:
            return
        if option in _NAMES_THE_PACKAGE[registry]:
            holder = argument if has_value else next(rest, argument)
            named.append((value or _text(holder), holder))
        elif option in _TAKES_A_VALUE and not has_value:
            next(rest, None)
        elif not option.startswith("-"):
            named = named or [(_text(argument), argument)]
            break
    for text, node in named:
        if found := re.fullmatch(_SPECIFIER[registry], text):
            yield Package(registry, found["name"], found["version"] or "", node)


def _text(word: Node) -> str:
    return word.string or ""


def _program(word: Node) -> str:
    return re.sub(r"(?i)\.(?:cmd|exe)$", "", paths.name(_text(word).replace("\\", "/")))
