"""`@path` imports in memory files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.facts import releases
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.markdown import blocks

MAX_HOPS = 4

TEXT_EXTENSIONS = frozenset(
    "md txt text rst adoc org tex json yaml yml toml xml csv ini cfg conf env properties html css scss js mjs cjs ts "  # noqa: SIM905
    "tsx jsx mts vue svelte astro py pyi rb go rs java kt kts scala c h cpp cs swift sh bash zsh fish ps1 bat sql "
    "graphql gql proto lua php dart ex exs erl clj hs ml r lock log diff patch gradle cmake hbs ejs".split()
)

_MENTION = re.compile(r"(?<!\S)@((?:[^\s\\]|\\ )+)")
_POSSIBLE_MENTION = re.compile(r"@((?:[^\s\\`*\]<]|\\ ){1,1000})")
_PATH_START = re.compile(r"[A-Za-z0-9._]|~/|/.")
_NOT_TEXT = re.compile(r"(?<!`)(`+)(?!`).{1,2000}?(?<!`)\1(?!`)|<!--.{0,2000}?-->|</?[A-Za-z][^<>]{0,500}>", re.DOTALL)
_STYLED = re.compile(
    r"!?\[(?P<link>[^\[\]]{0,500})\]\([^()]{0,2000}\)"
    r"|(?P<stars>\*{1,3}|~~)(?=[^\s*])(?P<starred>.{1,500}?)(?<=\S)(?P=stars)"
    r"|(?<![^\W_])(?P<bars>_{1,3})(?=[^\s_])(?P<barred>.{1,500}?)(?<=\S)(?P=bars)(?![^\W_])"
)


class Import(NamedTuple):
    span: Span  # from the `@`
    written: str  # the path as Claude Code takes it
    target: str


def is_text_file(path: str) -> bool:
    extension = paths.extension(path).lower()
    return not extension or extension in TEXT_EXTENSIONS


@remembered
def imports_in(workspace: Workspace, source: Source) -> list[Import]:
    """All that Claude Code takes for an import, whether or not it leads to a file."""
    if source.is_utf16 or "@" not in source.text:
        return []
    found = {}
    for span in _mentions(source, workspace.frontmatter(source).body_start):
        written = _path_in(span.text[1:], workspace.release)
        if _PATH_START.match(written):
            target = workspace.resolve(paths.parent(source.path), written)
            found[span.start, written] = Import(span, written, target)
    return sorted(found.values(), key=lambda found_import: found_import.span.start)


def imports_of_files(workspace: Workspace, source: Source) -> list[Import]:
    """The imports that lead to a file. Markdown is parsed only if some `@word` names one."""
    folder = paths.parent(source.path)
    words = {word for found in _POSSIBLE_MENTION.findall(source.text) for word in (found, found.rstrip("_~"))}
    if not any(workspace.files.is_file(workspace.resolve(folder, _path_in(w, workspace.release))) for w in words):
        return []
    return [found for found in imports_in(workspace, source) if workspace.files.is_file(found.target)]


def _path_in(mention: str, release: releases.Release) -> str:
    path = mention.partition("#")[0].replace("\\ ", " ")
    trimmed = path.rstrip(".,:;!?)]}")
    return trimmed if trimmed.lower().endswith(".md") and releases.IMPORT_PUNCTUATION_TRIMMED.at(release) else path


@remembered
def _mentions(source: Source, start: int) -> list[Span]:
    return [
        source.span(block.span.start + mention.start(), block.span.start + mention.end())
        for block in blocks(source, start)
        if block.kind == "text" and "@" in block.span.text
        for text in _readings(block.span.text, block.in_list)
        for mention in _MENTION.finditer(text)
    ]


def _readings(raw: str, in_list: bool) -> Iterator[str]:
    """The block with its markup blanked, so that each run of text stands between white space."""
    text = _NOT_TEXT.sub(lambda markup: " " * len(markup[0]), raw)
    yield _STYLED.sub(_blank_delimiters, re.sub(r"(?m)^[ >]+", lambda quote: " " * len(quote[0]), text))
    if in_list:
        yield raw


def _blank_delimiters(styled: re.Match[str]) -> str:
    inner = next(name for name in ("link", "starred", "barred") if styled[name] is not None)
    before, after = styled.start(inner) - styled.start(), styled.end() - styled.end(inner)
    return " " * before + _STYLED.sub(_blank_delimiters, styled[inner]) + " " * after
