"""An `@` that was meant to import a file, and does not."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cclint.claude.globs import matches_whole_path
from cclint.claude.memory.imports import MAX_MENTIONS, imports_in, imports_of_files, is_text_file
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence
from cclint.memo import remembered
from cclint.phrases import closest
from cclint.source import Source, Span
from cclint.syntax.markdown import blocks, code_spans, covers, fences

# An `@` with what may stand before its path: `@import "`, `@see `, `@(`.
_AT = r"(?<![A-Za-z0-9@/])@(?P<keyword>(?:import|include|file|see)[ :(]+@?| (?=\S+\.md\b))?(?P<quote>[\"'`<\[{]?)"
# A path up to white space or punctuation: `docs/a.md`, `C:\docs\a.md`, `my\ notes.md`.
_WORD = r"(?:[A-Z]:(?=[/\\]))?(?:[^\s`\"'|,;:()<>\[\]#!?\u2013-\u303f\uff00-\uffef]|(?<=\\) ){1,300}"
# A path with plain spaces in it: `Style Guide.md`.
_UP_TO_EXTENSION = r"[^@`\"|<>\r\n]{1,200}?\.[A-Za-z][A-Za-z0-9]{0,9}+(?![_/]|[.-][A-Za-z0-9])"
# A line in the syntax of another tool, or with a mistyped `@`: `!include a.md`, `![[a.md]]`, `@@a.md`.
_OTHER_INCLUDE = (
    r"(?m)^(?:[-*] )?(?P<whole>(?:(?:[!#]|\{[{%] ?)?(?i:include|import):?[ (]"
    r"|!\[\[|\uff20|@@|@\u200b|@\[[^\]\n]{0,99}\]\()"
    r"[\"']?(?P<path>[\w./-]{1,200}\.md)[\"']?(?: ?[%}]\}|\]\]|\))?)[ \t]*\r?$"
)
# All that precedes an import on a line of its own: `> - `.
_ALONE = r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?[`\\]?"
_SPELLINGS = (
    (r"\\ ", " ", ""),
    (r"\\", "/", "Folders are separated by `/`."),
    (r"%20", " ", "A space is written `\\ `."),
    (r"^(?:\$\{?HOME\}?|%USERPROFILE%)(?=/)", "~", "Variables are not expanded."),
    (r"^\$\{?(?:CLAUDE_PROJECT_DIR|PWD|workspaceFolder|PROJECT_ROOT)\}?/", "", "Variables are not expanded."),
)
_DATA = ("json", "yaml", "yml", "toml", "txt", "rst")
_PLACEHOLDER = r"path/to|\.\.\.|YYYY|NNN|XXX|(?i:(?:^|/)(?:file(?:name)?|example|foo|name|your[\w-]+)\.md$)"
# What stands before a command's argument: an option, or a program that reads its arguments from `@file`.
_TAKES_ARGUMENT = (
    r"(?:[\w\]]=|(?:\s--?[A-Za-z][\w-]*|\b(?:javac|java|jar|javadoc|kotlinc|gcc|clang|ld|csc|pytest|python3? \S+)) )$"
)
_GREETS = r"(?i)\b(?:ping|cc|dm|ask|contact|thanks(?: to)?|tag):? $"


class Mention(NamedTuple):
    """An `@` and the path after it."""

    evidence: Evidence  # that it is meant as an import
    span: Span  # from the `@`
    written: str
    meant: list[str]  # the files, where they can be told
    reason: str  # why the spelling fails, if it does
    base: str = ""  # the folder from which the path, spelt right, leads to the one file in `meant`

    @property
    def stands_alone(self) -> bool:
        """Whether its line holds nothing else but a list marker."""
        after = self.span.source.text[self.span.end : self.span.end + 80].partition("\n")[0]
        return re.fullmatch(_ALONE, self.before) is not None and not after.strip("` \t\r")

    @property
    def before(self) -> str:
        """The last of what precedes it on its line."""
        return self.span.source.text[max(self.span.start - 80, 0) : self.span.start].rpartition("\n")[2]

    @property
    def is_surely_a_file(self) -> bool:
        """Of a path that leads nowhere: as opposed to a decorator, a handle, or a file in a package."""
        if self.written.lower().endswith(".md"):
            # In a sentence, `@ion.md` may be a handle and `@scope/package/a.md` a file in a package.
            return self.stands_alone or not re.match(r"[a-z0-9]+\.md$|(?!docs?/|src/)[\w-]+/[\w-]+/", self.written)
        return self.stands_alone and (self.written[0] in "./~" or paths.extension(self.written) in _DATA)

    @property
    def is_fenced(self) -> bool:
        return covers(fences(self.span.source), self.span.start)

    @property
    def is_in_backticks(self) -> bool:
        return covers(code_spans(self.span.source), self.span.start)


@remembered
def failed_imports(workspace: Workspace, source: Source, *other_bases: str) -> list[Mention]:
    """`other_bases` are the folders that the author may have counted from."""
    working = {found.span.start for found in imports_of_files(workspace, source)}
    failed = [one for one in mentions_in(workspace, source, *other_bases) if one.span.start not in working]
    taken = [mention.span for mention in failed]
    return failed + [one for one in _other_includes(workspace, source) if not covers(taken, one.span.end - 2)]


def mentions_in(workspace: Workspace, source: Source, *other_bases: str) -> Iterator[Mention]:
    """Each `@` that names a file, or looks like nothing but an import, wherever it stands."""
    if source.is_utf16 or "@" not in source.text:
        return
    bases = list(dict.fromkeys([paths.parent(source.path), *other_bases]))
    for at in islice(re.compile(_AT).finditer(source.text, workspace.frontmatter(source).body_start), MAX_MENTIONS):
        rest = source.text[at.end() : at.end() + 300]
        word, long = re.match(_WORD, rest), re.match(_UP_TO_EXTENSION, rest)
        readings = dict.fromkeys(filter(None, (word and word[0].rstrip(".*_~}"), word and word[0], long and long[0])))
        mentions = [_mention(workspace, source, at, written, bases) for written in readings]
        mentions = [mention for mention in mentions if not _is_other_language(mention, at["keyword"] or "")]
        if mention := next((mention for mention in mentions if mention.meant), None):
            if mention.meant != [source.path]:
                yield mention
        elif mention := next((mention for mention in mentions if _looks_like_import(mention)), None):
            yield mention


def addresses_in(workspace: Workspace, source: Source) -> list[Mention]:
    """Web addresses that are written as imports."""
    found = imports_in(workspace, source) if "@http" in source.text else []
    addresses = (one for one in found if re.match("https?://", one.written))
    return [Mention(Evidence.SUSPECTED, one.span, one.written, [], "") for one in addresses]


def obstacle(workspace: Workspace, mention: Mention) -> str | None:
    """What keeps Claude Code from seeing the `@`: `backticks`, `code`, `comment`, `html`, `escaped` or `glued`."""
    source, at = mention.span.source, mention.span.start
    if mention.is_fenced or mention.is_in_backticks:
        return "code" if mention.is_fenced else "backticks"
    if at in _import_starts(workspace, source):
        return None
    if source.text.find("-->", (opener := source.text.rfind("<!--", 0, at))) > at and opener >= 0:
        return "comment"
    found = blocks(source, workspace.frontmatter(source).body_start)
    index = bisect_right(found, at, key=lambda block: block.span.end)
    kind = found[index].kind if index < len(found) else "text"
    if kind != "text":
        return kind
    before = source.text[at - 1 : at].strip()
    if before == "\\":
        return "escaped"
    return "glued" if before else None


def successor_of(workspace: Workspace, missing: str) -> list[str]:
    """The one file that has probably taken its place: with another extension, elsewhere, or with a like name."""
    folder, stem = paths.parent(missing), paths.stem(missing)
    beside = {paths.stem(name): paths.child(folder, name) for name in workspace.files.names(folder)}
    moved = [] if stem in beside or stem.isupper() else workspace.layout.files_named(paths.name(missing).lower())
    near = closest(stem, beside, cutoff=0.7)
    guesses = [path for path in moved or ([beside[near]] if near else []) if workspace.files.is_file(path)]
    return guesses if len(guesses) == 1 else []


def copy_in_project(workspace: Workspace, outside: str) -> list[str]:
    """The project's file whose path is the end of this one."""
    parts = outside.split("/")
    guesses = (paths.child(workspace.root, "/".join(parts[at:])) for at in range(1, len(parts)))
    return [path for path in guesses if workspace.files.is_file(path) and not paths.stem(path).isupper()][:1]


def _other_includes(workspace: Workspace, source: Source) -> Iterator[Mention]:
    if ".md" not in source.text:
        return
    for line in re.finditer(_OTHER_INCLUDE, source.text):
        if workspace.files.is_file(path := paths.join(paths.parent(source.path), line["path"])):
            reason = "An import is one `@` and then the path."
            yield Mention(Evidence.SUSPECTED, source.span(*line.span("whole")), line["path"], [path], reason)


@remembered
def _import_starts(workspace: Workspace, source: Source) -> set[int]:
    return {found.span.start for found in imports_in(workspace, source)}


def _mention(workspace: Workspace, source: Source, at: re.Match[str], written: str, bases: list[str]) -> Mention:
    end = at.end() + len(written)
    closed = bool(at["quote"] or "(" in (at["keyword"] or "")) and source.text[end : end + 1] in tuple("\"'`>]})")
    mention = Mention(Evidence.SUSPECTED, source.span(at.start(), end + closed), written, [], "")
    path, reasons = _respelt(written)
    if at["keyword"] or at["quote"]:
        reasons.insert(0, "The path must follow the `@` directly, with no keyword, space or quote.")
    for base in bases:
        for spelt in dict.fromkeys([path, path.lstrip("/") or path]):
            meant, reason = _files_meant(workspace, workspace.resolve(base, spelt), mention)
            if not meant:
                continue
            if spelt != path:
                reasons.append("A leading `/` means the top of the file system.")
            elif base != bases[0]:
                reasons.append("A path is relative to the folder of the file that holds it.")
            is_vague = _is_vague(mention, path, at["keyword"] or "", is_guessed=bool(reason))
            is_one_file = len(meant) == 1 and paths.name(meant[0]).lower() in _names(spelt)
            why = reasons[0] if reasons else reason
            return Mention(
                Evidence.proven_if(not is_vague), mention.span, written, meant, why, base if is_one_file else ""
            )
    return mention._replace(written=path)


def _names(path: str) -> tuple[str, str]:
    name = paths.name(path).lower()
    return name, f"{name}.md"


def _respelt(written: str) -> tuple[str, list[str]]:
    """The path that is meant, and why Claude Code reads another."""
    path, reasons = written, []
    for pattern, replacement, reason in _SPELLINGS:
        path, count = re.subn(pattern, replacement, path)
        if count and reason:
            reasons.append(reason)
    if re.search(r"(?<!\\) ", written):
        reasons.append("The path ends at the first space that is not written `\\ `.")
    if not written[0].isascii():
        reasons.append("A path that begins with a letter outside ASCII needs `./` in front.")
    return path, reasons


def _is_vague(mention: Mention, path: str, keyword: str, is_guessed: bool) -> bool:
    """`@docs/` may be a mere pointer, `@security` a team and `- @lib` an alias, whatever files there are."""
    is_word = not paths.extension(path) and not paths.name(path).isupper() and (is_guessed or path.islower())
    if mention.stands_alone and not keyword.startswith("see"):  # as in JSDoc, `@see` may only point
        is_alias = path[0] == "/" and paths.extension(path) not in ("md", *_DATA)
        return (is_alias or (is_word and is_guessed and "/" not in path)) and bool(mention.before.strip())
    return is_word or bool(keyword.strip())


def _is_other_language(mention: Mention, keyword: str) -> bool:
    """A command's argument, a path alias, or a directive of CSS or JSDoc."""
    if re.search(_TAKES_ARGUMENT, mention.before):
        return True
    extension = paths.extension(mention.written).lower()
    if "*" in mention.written and not extension:
        return not any(path.endswith(".md") for path in mention.meant)
    if keyword.strip() and extension != "md":
        return not mention.stands_alone or extension in ("css", "scss", "less")
    return mention.written[0] == "/" and extension not in ("md", *_DATA) and not mention.stands_alone


def _files_meant(workspace: Workspace, path: str, mention: Mention) -> tuple[list[str], str]:
    files, name = workspace.files, paths.name(path)
    if files.is_file(path):
        return [path], ""
    plainly_a_path = "/" in mention.written or mention.stands_alone
    if files.is_file(f"{path}.md") and (plainly_a_path or name.isupper()):
        return [f"{path}.md"], "Claude Code does not add `.md` to a path."
    if files.is_folder(path) and plainly_a_path and path != workspace.root:
        inside = f"{path}/**/*.md" if mention.stands_alone else f"{path}/*.md"
        return _matching_files(workspace, path, inside), "A folder cannot be imported."
    if "*" in path and (paths.extension(path) == "md" or mention.stands_alone):
        return _matching_files(workspace, paths.parent(path.partition("*")[0]), path), "Wildcards are not expanded."
    if paths.extension(path) and paths.is_within(path, workspace.root):
        real = workspace.root
        for part in paths.relative(path, real).lower().split("/"):
            real = paths.child(real, next((entry for entry in files.names(real) if entry.lower() == part), part))
        if files.is_file(real):
            return [real], "On Linux, letter case matters."
    return [], ""


@remembered
def _matching_files(workspace: Workspace, folder: str, glob: str) -> list[str]:
    """The project's files in `folder` that match."""
    root = workspace.root
    if paths.is_within(folder, root):
        prefix = paths.child(folder, "")[len(root) + 1 :]
        below: Iterator[str] = (
            paths.child(root, path) for path in workspace.layout.tree.paths if path.startswith(prefix)
        )
    else:
        below = (paths.child(folder, name) for name in workspace.files.names(folder) if workspace.includes_user)
    literal = max(re.split(r"[*?/]|[\[{(].*", glob.removeprefix(folder)), key=len)  # which rules most paths out quickly
    return [path for path in below if literal in path and is_text_file(path) and matches_whole_path(glob, path)]


def _looks_like_import(mention: Mention) -> bool:
    """As opposed to a package, a path alias, a decorator, a handle or a placeholder."""
    path, extension = mention.written, paths.extension(mention.written).lower()
    if not re.fullmatch(r"(?:[A-Z]:)?[\w.~/-]*\w", path) or re.search(_PLACEHOLDER, path) or not is_text_file(path):
        return False
    if re.search(r"\.local\.\w+$", path) or ("/" not in path and re.search(_GREETS, mention.before)):
        return False  # a file that each person may add, or a person
    is_data = extension in _DATA and "/" not in path
    return extension == "md" or is_data or bool(extension and (path.startswith(("./", "../")) or mention.stands_alone))
