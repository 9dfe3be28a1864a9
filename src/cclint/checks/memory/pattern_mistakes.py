"""Why a pattern in `paths` does not match what it was meant to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cclint.claude.globs import PathList, matching, path_matcher
from cclint.claude.workspace import Workspace
from cclint.files import paths
from cclint.finding import Evidence
from cclint.memo import remembered
from cclint.phrases import closest_among, shapes

_ESCAPES = str.maketrans({"\a": "\\a", "\b": "\\b", "\t": "\\t", "\v": "\\v", "\f": "\\f", "\x1b": "\\e"})
_REGULAR_EXPRESSION = r"^\^|\$$|\.[*+]\\\."  # `^src/.*\.ts$`
_OUTSIDE = r"(?:\.\.|~|/Users|/home|[A-Za-z]:)/"


class _Rewrite(NamedTuple):
    wrong: str
    right: str | Callable[[re.Match[str]], str]
    reason: str
    is_exact: bool  # what is written can mean nothing else


# Spellings that match no ordinary file.
_MISSPELLINGS = (
    # “src/**”
    _Rewrite(r"^[`\"'\u2018\u201c]+|[`\"'\u2019\u201d]+$", "", "the quotes count as part of it", is_exact=True),
    # -src/**
    _Rewrite(
        r"(?:^|(?<=\s))-(?=\S*[*/])|^- +",
        "",
        "a list item needs a line of its own, with a space after the `-`",
        is_exact=False,
    ),
    # src/** # the code
    _Rewrite(r"\s+#.*", "", "a comment inside the value counts as part of it", is_exact=False),
    # **/!(*.test).ts
    _Rewrite(r"^([^!]+)!\(([^()]*)\)(.*)", r"\1*\3,!\1{\2}\3", "`!(…)` is not understood", is_exact=False),
    # *.@(js|ts)
    _Rewrite(
        r"(?:[@+?]?\(|\{)([^(){}|]*\|[^(){}]*)[)}]",
        lambda choices: f"{{{choices[1].replace('|', ',')}}}",
        "choices are written `{a,b}`",
        is_exact=True,
    ),
    # src/**; lib/**
    _Rewrite(r"([*/}]|\.\w+)[\s;|]++(?=\S*[*/.])", r"\1,", "only commas separate patterns", is_exact=True),
    _Rewrite(r"\{[^{}]*$", r"\g<0>}", "its brace is never closed", is_exact=False),
    _Rewrite(r"(?<!\\)\[[^\[\]/]*$", r"\g<0>]", "its bracket is never closed", is_exact=False),
    _Rewrite(r"\\+(?=[\w*])", "/", "folders are separated by `/`", is_exact=True),
    _Rewrite(r"(?:^|(?<=[!,]))(?:\./)+|(?<=/)(?:\.?/)+", "", "`./` and `//` are not resolved", is_exact=True),
    _Rewrite(r"^\$\{?\w+\}?/(?=.)", "", "variables are not expanded", is_exact=False),
    _Rewrite(r"^\.$", "**", "`.` is not resolved", is_exact=False),
    _Rewrite(r"\{(\w)\.\.(\w)\}", r"[\1-\2]", "ranges in braces are not expanded", is_exact=True),
)
# src/**.ts
_GLUED_STARS = _Rewrite(r"\*\*(?=[^/*])", "**/*", "`**` crosses folders only between slashes", is_exact=True)
# Spellings that could be right, and are judged by the files that there are.
_SUSPICIONS = (
    # app/[id]/**
    _Rewrite(
        r"(?<!\\)\[(\[?[\w.-]+\]?)\]",
        lambda name: re.sub(r"[\[\]]", r"\\\g<0>", name[0]),
        "brackets stand for any one of the letters in them",
        is_exact=True,
    ),
    _Rewrite(r"(\*\.\w+)/$", r"\1", "a final `/` matches only folders", is_exact=True),
    _GLUED_STARS,
)


class Mistake(NamedTuple):
    evidence: Evidence
    reason: str
    instead: str | None
    is_exact: bool = False  # `instead` is the same pattern spelt right, and no guess


@remembered
def files_below(workspace: Workspace, folder: str) -> PathList:
    """The project's files as a rule of `folder` sees them."""
    prefix = paths.child(folder, "")[len(workspace.root) + 1 :]
    return PathList(path[len(prefix) :] for path in workspace.layout.tree.paths if path.startswith(prefix))


def matches_any(pattern: str, files: PathList) -> bool:
    return any(matching([pattern.removeprefix("!")], files))


def without_brackets(text: str) -> str | None:
    """A list that reached Claude Code as one string, as patterns between commas."""
    is_list = text[:1] + text[-1:] == "[]" and (text.count("[") == 1 or text[1:2] in "*\"'")
    return re.sub(r"[\"']", "", text[1:-1]) if is_list else None


def mistake_in(pattern: str, files: PathList, folder: str, root: str) -> Mistake | None:
    """`folder` is what the pattern counts from."""
    if re.search(r"[^/]/.*\*\*[^/*]", pattern):
        deep = re.sub(_GLUED_STARS.wrong, _GLUED_STARS.right, pattern)
        if set(matching([deep], files)) - set(matching([pattern], files)):
            return Mistake(Evidence.PROVEN, _GLUED_STARS.reason, deep, is_exact=True)
    if matches_any(pattern, files):
        return None
    if misspelling := _misspelling(pattern, files, folder, root):
        return misspelling
    for wrong, right, reason, is_exact in _SUSPICIONS:
        if (corrected := re.sub(wrong, right, pattern)) != pattern and matches_any(corrected, files):
            return Mistake(Evidence.PROVEN, reason, corrected, is_exact)
    inside = pattern.lstrip("/").removeprefix(f"{paths.relative(folder, root)}/")
    if inside != pattern.lstrip("/"):
        reason = "it is relative to the folder that holds `.claude`, and not to the root"
        return Mistake(Evidence.PROVEN, reason, inside, is_exact="/" in inside.rstrip("/"))
    guess = next((guess for guess in _guesses(pattern, files) if matches_any(guess, files)), None)
    return Mistake(Evidence.SUSPECTED, "there is no such file", guess)


def _misspelling(pattern: str, files: PathList, folder: str, root: str) -> Mistake | None:
    corrected, reasons, is_exact = pattern.translate(_ESCAPES), [], True
    if re.search(_REGULAR_EXPRESSION, corrected):
        corrected, is_exact = _as_glob(corrected), False
        reasons.append("it is read as a glob, and not as a regular expression")
    for rewrite in _MISSPELLINGS:
        corrected, count = re.subn(rewrite.wrong, rewrite.right, corrected)
        if count:
            reasons.append(rewrite.reason)
            is_exact = is_exact and rewrite.is_exact
    if corrected.startswith(f"{root}/") or re.match(_OUTSIDE, corrected):
        inside = corrected.removeprefix(f"{folder}/") if corrected.startswith(f"{folder}/") else None
        tail = next((tail for tail in _tails(corrected) if matches_any(tail, files)), None)
        return Mistake(Evidence.PROVEN, "it must be relative to the folder that holds `.claude`", inside or tail)
    if pattern.startswith("./") and corrected and "/" not in corrected.rstrip("/"):
        corrected = f"/{corrected}"  # without a slash, it would match in every folder
    corrected = re.sub(r"\{([^{},]+)\}", r"\1", corrected) if reasons else corrected  # a choice of one
    return Mistake(Evidence.PROVEN, reasons[0], corrected or "**", is_exact and bool(corrected)) if reasons else None


def respelt(pattern: str, files: PathList) -> str:
    """With the likest names for the folders that the project does not have."""
    return "/".join(part if "*" in part else _likest_folder(files, part) for part in pattern.split("/"))


@remembered
def _likest_folder(files: PathList, name: str) -> str:
    by_shape, by_letters = _folder_names(files)
    return closest_among(name, by_shape) or by_letters.get("".join(sorted(name)), name)


@remembered
def _folder_names(files: PathList) -> tuple[dict[str, str], dict[str, str]]:
    parents = {path.rpartition("/")[0] for path in files if path[0] != "."}
    folders = {name for parent in parents for name in parent.split("/")}
    by_letters = {"".join(sorted(name)): name for name in sorted(folders)}  # for two letters swapped
    return shapes(folders), by_letters


def still_loading(patterns: list[str], at: int, files: PathList) -> str | None:
    """A file that the `!` pattern at that index should keep the rule from loading for, and does not."""
    loads, later = path_matcher(patterns), [pattern for pattern in patterns[at + 1 :] if pattern[0] != "!"]
    # A pattern further down may take files back in on purpose, unless it is the first to take any.
    taken_back = path_matcher(later if any(pattern[0] != "!" for pattern in patterns[:at]) else [])
    return next((path for path in matching([patterns[at][1:]], files) if loads(path) and not taken_back(path)), None)


def for_files_only(pattern: str, files: PathList) -> str:
    """The pattern in a form that `!` works with: a positive one takes no folder, a negative one reaches files."""
    head = re.sub(r"(?:^|/)(?:\*\*(?:/\*)?|\*|)$", "", pattern)
    if head == pattern and ("." in paths.name(head) or not matches_any(f"{head}/*", files)):
        return pattern
    return f"{head}/**/*".lstrip("/") + ("" if pattern[0] == "!" else ".*")


def _as_glob(expression: str) -> str:
    glob = re.sub(r"\.[*+]", "**/*", expression.removeprefix("^").removesuffix("$")).replace("\\.", ".")
    return re.sub(r"(\w*)(\w)\?", r"{\1,\1\2}", re.sub(r"^\.", "*.", glob))


def _tails(pattern: str) -> Iterator[str]:
    """The pattern without its first folders, as long as it still names one."""
    parts = pattern.split("/")
    return ("/".join(parts[at:]) for at in range(1, len(parts) - 1) if re.fullmatch(r"\w[\w.-]*", parts[at]))


def _guesses(pattern: str, files: PathList) -> Iterator[str]:
    if pattern.isalnum():
        yield f"*.{pattern}"
    if pattern.startswith("."):  # the name of a file, where an extension may be meant
        yield f"*{pattern}"
    yield re.sub(r"\[[!^][^\[\]]+\]", "?", pattern)  # `!` and `^` negate nothing in brackets
    if not pattern.startswith(("*", "!")):
        yield f"**/{pattern.lstrip('/')}"
    yield from (f"**/{tail}" for tail in _tails(pattern))
    if "/*." in pattern and "**/*." not in pattern:
        yield pattern.replace("/*.", "/**/*.")
    yield respelt(pattern, files)
