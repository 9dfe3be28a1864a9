"""Why a pattern in `paths` does not match what it was meant to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.claude.globs import matching, path_matcher
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.memo import remembered
from cclint.phrases import closest

_ESCAPES = str.maketrans({"\a": "\\a", "\b": "\\b", "\t": "\\t", "\v": "\\v", "\f": "\\f", "\x1b": "\\e"})
_REGULAR_EXPRESSION = r"^\^|\$$|\.[*+]\\\."
# Spellings that match no ordinary file, what to write instead, and why.
_MISSPELLINGS = (
    (r"^[`\"'\u2018\u201c]+|[`\"'\u2019\u201d]+$", "", "the quotes count as part of it"),
    (r"(?:^|(?<=\s))-(?=\S*[*/])|^- +", "", "a list item needs a line of its own, with a space after the `-`"),
    (r"\s+#.*", "", "a comment inside the value counts as part of it"),
    (r"^([^!]+)!\(([^()]*)\)(.*)", r"\1*\3,!\1{\2}\3", "`!(…)` is not understood"),
    (r"(?:[@+?]?\(|\{)([^(){}|]*\|[^(){}]*)[)}]", lambda m: f"{{{m[1].replace('|', ',')}}}", "choices go in `{a,b}`"),
    (r"([*/}]|\.\w+)[\s;|]++(?=\S*[*/.])", r"\1,", "only commas separate patterns"),
    (r"\{[^{}]*$", r"\g<0>}", "its brace is never closed"),
    (r"\\+(?=[\w*])", "/", "folders are separated by `/`"),
    (r"(?:^|(?<=[!,]))(?:\./)+|(?<=/)(?:\.?/)+", "", "`./` and `//` are not resolved"),
    (r"^\$\{?\w+\}?/(?=.)", "", "variables are not expanded"),
    (r"^\.$", "**", "`.` is not resolved"),
    (r"\{(\w)\.\.(\w)\}", r"[\1-\2]", "ranges in braces are not expanded"),
)  # fmt: skip
# Spellings that could be right, and are judged by the files that there are.
_SUSPICIONS = (
    (r"(?<!\\)\[(\[?[\w.-]+\]?)\]", lambda m: re.sub(r"[\[\]]", r"\\\g<0>", m[0]), "brackets make a character class"),
    (r"^\.(?=[\w{])", "*.", "it names a file, and not an extension"),
    (r"(\*\.\w+)/$", r"\1", "a final `/` matches only folders"),
    (r"\*\*(?=[^/*])", "**/*", "`**` crosses folders only between slashes"),
)  # fmt: skip
_OUTSIDE = r"(?:\.\.|~|/Users|/home|[A-Za-z]:)/"


class Misfit(NamedTuple):
    reason: str
    instead: str | None
    certain: bool = True


@remembered
def files_below(workspace: Workspace, folder: str) -> list[str]:
    """The project's files as a rule of `folder` sees them."""
    prefix = paths.child(folder, "")[len(workspace.root) + 1 :]
    return [path[len(prefix) :] for path in workspace.layout.tree.paths if path.startswith(prefix)]


def matches_any(pattern: str, files: list[str]) -> bool:
    return any(matching([pattern.removeprefix("!")], files))


def without_brackets(text: str) -> str | None:
    """A list that reached Claude Code as one string, as patterns between commas."""
    is_list = text[:1] + text[-1:] == "[]" and (text.count("[") == 1 or text[1:2] in "*\"'")
    return re.sub(r"[\"']", "", text[1:-1]) if is_list else None


def misfit(pattern: str, files: list[str], folder: str, root: str) -> Misfit | None:
    """`folder` is what the pattern counts from."""
    if re.search(r"[^/]/.*\*\*[^/*]", pattern):
        deep = re.sub(*_SUSPICIONS[-1][:2], pattern)
        if set(matching([deep], files)) - set(matching([pattern], files)):
            return Misfit(_SUSPICIONS[-1][2], deep)
    if matches_any(pattern, files):
        return None
    mended, reasons = pattern.translate(_ESCAPES), []
    if re.search(_REGULAR_EXPRESSION, mended):
        mended, reasons = _as_glob(mended), ["it is read as a glob, and not as a regular expression"]
    for wrong, right, reason in _MISSPELLINGS:
        mended, count = re.subn(wrong, right, mended)
        reasons += [reason] * bool(count)
    if mended.startswith(f"{root}/") or re.match(_OUTSIDE, mended):
        inside = mended.removeprefix(f"{folder}/") if mended.startswith(f"{folder}/") else None
        tail = next((tail for tail in _tails(mended) if matches_any(tail, files)), None)
        return Misfit("it must count from the folder that holds `.claude`", inside or tail)
    if reasons:
        return Misfit(reasons[0], mended or "**")
    for wrong, right, reason in _SUSPICIONS:
        if (mended := re.sub(wrong, right, pattern)) != pattern and matches_any(mended, files):
            return Misfit(reason, mended)
    inside = pattern.lstrip("/").removeprefix(f"{paths.relative(folder, root)}/")
    if inside != pattern.lstrip("/"):
        return Misfit("it counts from the folder that holds `.claude`, and not from the root", inside)
    guess = next((guess for guess in _guesses(pattern, files) if matches_any(guess, files)), None)
    return Misfit("there is no such file", guess, certain=False)


def respelt(pattern: str, files: list[str]) -> str:
    """With the likest names for the folders that the project does not have."""
    parents = {path.rpartition("/")[0] for path in files if path[0] != "."}
    folders = {name for parent in parents for name in parent.split("/")}
    by_letters = {"".join(sorted(name)): name for name in sorted(folders)}  # for two letters swapped
    return "/".join(
        part if "*" in part else closest(part, folders) or by_letters.get("".join(sorted(part)), part)
        for part in pattern.split("/")
    )


def survivor(patterns: list[str], at: int, files: list[str]) -> str | None:
    """A file that the `!` pattern at that index should keep the rule from loading for, and does not."""
    loads, later = path_matcher(patterns), [pattern for pattern in patterns[at + 1 :] if pattern[0] != "!"]
    # A pattern further down may take files back in on purpose, unless it is the first to take any.
    taken_back = path_matcher(later if any(pattern[0] != "!" for pattern in patterns[:at]) else [])
    return next((path for path in matching([patterns[at][1:]], files) if loads(path) and not taken_back(path)), None)


def for_files_only(pattern: str, files: list[str]) -> str:
    """The pattern in a form that `!` works with: a positive one takes no folder, a negative one reaches files."""
    head = re.sub(r"(?:^|/)(?:\*\*(?:/\*)?|\*|)$", "", pattern)
    if head == pattern and ("." in paths.name(head) or not matches_any(f"{head}/*", files)):
        return pattern
    return f"{head}/**/*".lstrip("/") + ("" if pattern[0] == "!" else ".*")


def _as_glob(expression: str) -> str:
    glob = re.sub(r"\.[*+]", "**/*", expression.removeprefix("^").removesuffix("$")).replace("\\.", ".")
    return re.sub(r"(\w)\?", r"{\1,}", re.sub(r"^\.", "*.", glob))


def _tails(pattern: str) -> Iterator[str]:
    """The pattern without its first folders, as long as it still names one."""
    parts = pattern.split("/")
    return ("/".join(parts[at:]) for at in range(1, len(parts) - 1) if re.fullmatch(r"\w[\w.-]*", parts[at]))


def _guesses(pattern: str, files: list[str]) -> Iterator[str]:
    if pattern.isalnum():
        yield f"*.{pattern}"
    yield re.sub(r"\[[!^][^\[\]]+\]", "?", pattern)  # `!` and `^` negate nothing in brackets
    if not pattern.startswith(("*", "!")):
        yield f"**/{pattern.lstrip('/')}"
    yield from (f"**/{tail}" for tail in _tails(pattern))
    if "/*." in pattern and "**/*." not in pattern:
        yield pattern.replace("/*.", "/**/*.")
    yield respelt(pattern, files)
