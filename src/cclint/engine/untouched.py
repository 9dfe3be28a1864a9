"""Tells from git and the names of files, before any rule is loaded, that no configuration has changed."""

import re

from cclint.files import git, paths
from cclint.files.view import Files

_CONFIGURATION = (
    r"(?i)claude|cclint|agents\.md$|mcp\.json$|hooks\.json$|skill\.md$|(?:^|/)(?:agents|commands|skills)/.*\.md$"
)
# A file of any other kind may be read under a fixed name, as `package.json` and `.gitignore` are.
_SOURCE_CODE = r"[^/]\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|swift|rb|php|cs|[ch](?:pp)?|s?css|html|vue|svelte|sql)$"
_MAX_READS = 300  # past that, linting is hardly slower


def is_untouched(folder: str) -> bool:
    """Whether all that differs from HEAD is source code that no configuration leads to. In doubt, it is not."""
    root = git.find_root(folder)
    edited = git.edited(root) if root else None
    listing = git.listing(root, (), ()) if root and edited is not None else None
    if root is None or edited is None or listing is None:
        return False
    changed = {*edited, *listing.untracked}  # what git ignores is personal, and is not reported
    if any(re.search(_CONFIGURATION, path) or not re.search(_SOURCE_CODE, path) for path in changed):
        return False
    if any(re.search(r"[^\w.-]", paths.name(path)) for path in changed):  # its name is not found as one word
        return False
    return not changed or not _may_lead_to(changed, [*listing.tracked, *listing.untracked], root)


def _may_lead_to(changed: set[str], listed: list[str], root: str) -> bool:
    """Goes from the configuration to each file whose name it holds, and on from there."""
    files = Files(boundary=root, anchors=(root,))
    by_name: dict[str, list[str]] = {}
    for path in listed:
        for name in _names(path):
            by_name.setdefault(name, []).append(path)
    pending = list(filter(re.compile(_CONFIGURATION).search, listed))
    seen = set(pending)
    while pending and len(seen) <= _MAX_READS:
        path = paths.child(root, pending.pop())
        if files.is_folder(path):  # a link or a submodule
            return True
        source = files.read(path)
        words = _words(path, source.text) | {paths.name(source.path).lower()} if source else set()
        named = {found for word in words for found in by_name.get(word, ())} - seen
        if not changed.isdisjoint(named):
            return True
        pending += named
        seen |= named
    return bool(pending)


def _names(path: str) -> list[str]:
    """Its own name, and the one by which a script would import it."""
    folder, _, name = path.lower().rpartition("/")
    stem = name.rpartition(".")[0]
    return [name, f"module {folder.rpartition('/')[2] if stem in ('index', '__init__') else stem}"]


def _words(path: str, text: str) -> set[str]:
    if path.lower().endswith(".md"):  # prose loads and runs nothing
        text = "\n".join(line for line in text.split("\n") if re.search(r"@|!`|^[ \t]|^hooks", line))
    modules = re.findall(r"[\w-]+", text.lower()) if re.search(r"\b(?:import|require)\b", text) else []
    names = (name.rstrip(".") for name in re.findall(r"[\w.-]+", text.lower()))
    return {*names, *(f"module {module}" for module in modules)}
