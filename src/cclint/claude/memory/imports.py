"""`@path` imports in memory files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cclint.claude.facts import releases
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax.markdown import Block, blocks

MAX_HOPS = 4
MAX_MENTIONS = 2000  # in one file: cclint reads no further

TEXT_EXTENSIONS = frozenset(
    "md txt text rst adoc org tex json yaml yml toml xml csv ini cfg conf env properties html css scss js mjs cjs ts "  # noqa: SIM905
    "tsx jsx mts vue svelte astro py pyi rb go rs java kt kts scala c h cpp cs swift sh bash zsh fish ps1 bat sql "
    "graphql gql proto lua php dart ex exs erl clj hs ml r lock log diff patch gradle cmake hbs ejs "
    "asciidoc cc cljc cljs cmd config cts cxx edn elm erb f f90 f95 for hpp hrl htm hxx jade latex less lhs make "
    "makefile mli pl pm pug pyw rake sass sbt".split()
)

_MENTION = re.compile(r"(?<!\S)@((?:[^\s\\]|\\ )+)")
_POSSIBLE_MENTION = re.compile(r"@((?:[^\s\\`*<]|\\ ){1,1000})")
_PATH_START = re.compile(r"[A-Za-z0-9._]|~/|/.")
_PLAIN_MENTION = re.compile(r"^@([A-Za-z0-9.][A-Za-z0-9./-]*)(?=\r?$)", re.MULTILINE)
# Escapes, code spans, comments, tags and images, as Claude Code's own parser reads them. It is not CommonMark.
_NOT_TEXT = (
    r"(?s)\\[!-/:-@\[-`{-~]|(?<!`)(`++).{1,2000}?(?<!`)\1(?!`)|<!--.{0,2000}?-->|</?[A-Za-z][^<>]{0,500}>"
    r"|!\[[^\[\]]{0,500}\]\([^()]{0,2000}\)"
)
# Links and emphasis, whose text is read: `[@a.md](b)`, `**@a.md**`, `_@a.md_`.
_STYLED = (
    r"\[(?P<link>[^\[\]]{0,500})\]\([^()]{0,2000}\)"
    r"|(?P<stars>\*{1,3})(?=[^\s*])(?P<starred>.{1,500}?)(?<=\S)(?P=stars)"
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
    for span in _mentions(source, workspace.frontmatter(source).body_start)[:MAX_MENTIONS]:
        written = _path_in(span.text[1:], workspace.release)
        if _PATH_START.match(written):
            target = workspace.resolve(paths.parent(source.path), written)
            found[span.start, written] = Import(span, written, target)
    return sorted(found.values(), key=lambda found_import: found_import.span.start)


@remembered
def imports_of_files(workspace: Workspace, source: Source) -> list[Import]:
    """The imports that lead to a file. Markdown is parsed only if some `@word` names one."""
    folder = paths.parent(source.path)
    words = {word for found in _POSSIBLE_MENTION.findall(source.text) for word in _possible_paths(found)}
    if not any(workspace.files.is_file(workspace.resolve(folder, _path_in(w, workspace.release))) for w in words):
        return []
    return [found for found in imports_in(workspace, source) if workspace.files.is_file(found.target)]


def import_text(workspace: Workspace, source: Source, target: str) -> str:
    """How `source` has to write an import of `target`."""
    folder, root, home = paths.parent(source.path), workspace.root, workspace.home.folder
    near = paths.is_within(target, root if paths.is_within(folder, root) else folder)
    path = f"~/{paths.relative(target, home)}" if paths.is_within(target, home) and not near else None
    path = (path or paths.relative(target, folder)).replace(" ", "\\ ")
    return f"@{path}" if _PATH_START.match(path) else f"@./{path}"


def _possible_paths(word: str) -> Iterator[str]:
    """A `]` may end a link's text, or belong to a name such as `[id]`."""
    for end in [*(bracket.start() for bracket in islice(re.finditer("]", word), 8)), len(word)]:
        yield from (word[:end], word[:end].rstrip("_~"))


def _path_in(mention: str, release: releases.Release) -> str:
    path = mention.partition("#")[0].replace("\\ ", " ")
    trimmed = path.rstrip(".,:;!?)]}")
    return trimmed if trimmed.lower().endswith(".md") and releases.IMPORT_PUNCTUATION_TRIMMED.at(release) else path


@remembered
def _mentions(source: Source, start: int) -> list[Span]:
    # Most files have their imports on lines of their own, above any markup, and need no parser.
    plain = list(_PLAIN_MENTION.finditer(source.text, start))
    if plain and len(plain) == source.text.count("@") and not re.search(r"[`<\[~]", source.text[: plain[-1].end()]):
        return [source.span(*mention.span()) for mention in plain]
    return [
        source.span(block.span.start + mention.start(), block.span.start + mention.end())
        for block in blocks(source, start)
        if "@" in block.span.text and (block.kind == "text" or _has_text_after_comment(block))
        for text in _readings(block)
        for mention in _MENTION.finditer(text)
    ]


def _has_text_after_comment(block: Block) -> bool:
    return block.kind == "html" and block.span.text.lstrip().startswith("<!--") and "-->" in block.span.text


def _readings(block: Block) -> Iterator[str]:
    """The block with its markup blanked, so that each run of text stands between white space."""
    raw = block.span.text
    if block.kind == "html":
        yield re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda comment: " " * len(comment[0]), raw)
        return
    text = re.sub(_NOT_TEXT, lambda markup: " " * len(markup[0]), raw)
    yield re.sub(_STYLED, _blank_delimiters, re.sub(r"(?m)^[ >]+", lambda quote: " " * len(quote[0]), text))
    if block.in_list:
        yield raw


def _blank_delimiters(styled: re.Match[str]) -> str:
    inner = next(name for name in ("link", "starred", "barred") if styled[name] is not None)
    before, after = styled.start(inner) - styled.start(), styled.end() - styled.end(inner)
    return " " * before + re.sub(_STYLED, _blank_delimiters, styled[inner]) + " " * after
