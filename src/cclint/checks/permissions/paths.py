"""Flaws in the content of a rule for files or for the web."""

from __future__ import annotations

import re

from cclint.checks.permissions.diagnosis import CERTAIN, HARMLESS, LIKELY, PLAIN, Flaw, Place, dead, narrow
from cclint.claude.globs import expand_braces
from cclint.claude.permissions.rules import PATH_TOOLS
from cclint.claude.workspace import Scope
from cclint.files import paths

_PARAMETER = r"(content|old_string|new_string|replace_all|offset|limit|pages|pattern|glob|type|output_mode|edit_mode):"
_SYSTEM_FOLDERS = ("Users", "home", "root", "etc", "usr", "proc", "sys", "mnt", "Volumes", "System", "Library")
_ALSO_IN_PROJECTS = ("tmp", "var", "opt", "srv")
_ALSO_AT_THE_TOP = ("app", "bin", "data", "dev", "lib", "private", "run", "workspace", "workspaces")
_IN_USER_CONFIG = r"\*.*|projects|skills|agents|commands|rules|hooks|plugins|plans|settings.*|CLAUDE.*|\.credentials.*"
_PROTECTED = (
    r"(?:\./|/|\*\*/|~/(?=\.claude/(?:\*|skills|agents|commands|hooks|plans|settings)))?"
    r"(\.(?:git|vscode|idea|husky|devcontainer|claude(?!/(?:agent-memory|worktrees))|mcp\.json|npmrc|envrc|bashrc"
    r"|gitconfig|gitmodules|pre-commit-config\.yaml))(?:/.*)?"
)
_KEPT_IN_HOME = r"(?:\./|/|\*\*/)?(\.(?:ssh|aws|gnupg|kube|azure)(?:/.*)?)"
_BARE_EXTENSION = r"(?:\./|\*\*/)?\.(?:pem|key|p12|pfx|crt|sql|log|lock|sqlite|db|md|py|js|ts|json)"


def path_flaw(tool: str, content: str, place: Place) -> Flaw | None:
    if place.is_guard and re.match(_PARAMETER, content):
        return None
    if PATH_TOOLS[tool] != tool:
        why = f"only `Read(path)` and `Edit(path)` are consulted for files, never `{tool}(path)`"
        flaw: Flaw | None = dead(PATH_TOOLS[tool], PLAIN, why, content)
    else:
        flaw = (
            _spelling(tool, content, place)
            or _slip(tool, content, place)
            or _anchor(tool, content, place)
            or _reach(tool, content, place)
        )
    # Reading in the project needs no approval, so a rule that fails to give it costs nothing.
    reads_inside = PATH_TOOLS[tool] == "Read" and not re.search(r"^[/~$%]|\.\.|^\w:", content.lstrip("\"' "))
    return flaw._replace(sureness=HARMLESS) if flaw and reads_inside and not place.is_guard else flaw


def _spelling(tool: str, content: str, place: Place) -> Flaw | None:
    if label := re.match(r"(?:file_path|notebook_path|path|file):(?://(?=/))? ?(?=[^*]|\*.)|@(?=\.)", content):
        return dead(tool, PLAIN, f"`{label[0].strip()}` is taken as part of the path", content[label.end() :])
    if ":*" in content:
        glob = re.sub(r":\*+", "*", content) if not content.endswith(":*") else content[:-2].removesuffix("/*") or "*"
        return dead(tool, CERTAIN, "`:*` belongs to commands, and a file rule that has it is skipped", glob)
    if content[0] == " " or re.fullmatch(r"""(["']).*\1""", content):
        return dead(
            tool, PLAIN, "quotes and leading spaces are taken as part of the path", content.strip("\"' ") or "*"
        )
    if content.startswith("!(") or "/!(" in content:
        return dead(tool, CERTAIN, "a path is a `.gitignore` pattern, which has no `!(…)`")
    content = re.sub(r"(?<=\.)\[(\w{2,}(?:,\w{2,})+)\]$", r"{\1}", content)
    if group := re.search(r"[@+]?\(([^()|]*+\|[^()]*+)\)", content):
        content = f"{content[: group.start()]}{{{group[1].replace('|', ',')}}}{content[group.end() :]}"
    if re.search(r"^\^|\w\$$|\.[*+]\\\.|/\.\+", content):
        glob = re.sub(r"(?<!\\)\.[*+]", "*", content.removeprefix("^").removesuffix("$")).replace("\\", "")
        return dead(tool, CERTAIN, "a path is a `.gitignore` pattern, not a regular expression", *expand_braces(glob))
    if re.search(r"\{[^{},]*+,[^{}]*+\}", content):
        return dead(tool, PLAIN, "a path pattern has no alternatives", *expand_braces(content))
    if re.search(r"[,;] |\*[,;]|[,; ](\.\w|\./|~/|\*[.*])|\|", content):
        parts = filter(None, map(str.strip, re.split(r"[,;|]| (?=[.*~])", content)))
        return dead(
            tool,
            CERTAIN if re.search(r"\*[^,;]{0,99}[,;]|\||, ?[.*~]", content) else LIKELY,
            "a rule holds one path",
            *parts,
        )
    if drive := re.match(r"([A-Za-z]):[\\/]", content):
        posix = f"//{drive[1].lower()}/{content[3:]}".replace("\\", "/")
        return dead(tool, LIKELY, "a Windows path is matched in the form `//c/folder`", posix)
    if re.search(r"\\[^\W_]|\\\*\*|\\\*\.|^[.~]\\|\\\*$", content):
        return dead(tool, CERTAIN, "a backslash escapes the next character", content.replace("\\", "/"))
    if variable := re.match(r"/{0,2}(?:\$\{(?:env:)?(\w+)\}|\$([A-Z_]+)|%(\w+)%)(?:/|$)", content):
        name, rest = variable[variable.lastindex or 0], content[variable.end() :] or "**"
        project = "./" if place.scope is Scope.USER else "/"
        starts = dict.fromkeys(("CLAUDE_PROJECT_DIR", "PWD", "workspaceFolder"), project)
        starts |= dict.fromkeys(("HOME", "USERPROFILE"), "~/")
        return dead(tool, PLAIN, "variables are not expanded", *([starts[name] + rest] if name in starts else []))
    return None


def _slip(tool: str, content: str, place: Place) -> Flaw | None:
    """A sound pattern that is a character away from the one that was meant."""
    files, literal = place.session.workspace.files, paths.join(place.session.cwd, content.lstrip("/").partition("*")[0])
    if home := re.match(r"~(?=\.\w)|\.?/+~/", content):
        return dead(tool, CERTAIN, "only a leading `~/` starts at the home folder", f"~/{content[home.end() :]}")
    if "/./" in content:
        return dead(tool, PLAIN, "`.` is not resolved inside a pattern", content.replace("/./", "/"))
    if re.fullmatch(_BARE_EXTENSION, content) and not files.exists(literal):
        return dead(tool, LIKELY, "it names a file, and not an ending", "*." + content.rpartition(".")[2])
    if content.startswith(".*.") and re.fullmatch(_BARE_EXTENSION, content[2:]):
        return dead(tool, LIKELY, "it is no regular expression, so it needs a name that begins with a dot", content[1:])
    if re.search(r"\[[^]/*]+\]", content.partition("*")[0]) and files.exists(literal):
        escaped = re.sub(r"(?<!\\)([][])", r"\\\1", content)
        return dead(tool, PLAIN, "brackets stand for one of the characters between them", escaped)
    if content.endswith("/") and "*" not in content and files.is_file(literal):
        return dead(tool, CERTAIN, "a closing slash matches only a folder", content.rstrip("/"))
    return None


def _anchor(tool: str, content: str, place: Place) -> Flaw | None:
    workspace, folder = place.session.workspace, place.session.cwd
    if content in (".", "./", "/", "~", "~/"):
        return dead(tool, CERTAIN, "a starting point alone names no file", content.removesuffix("/") + "/**")
    if content.startswith(("!./", "!/")):
        return dead(tool, CERTAIN, "an exception cannot begin with `./` or `/`", "!" + content.partition("/")[2])
    if content.startswith("!~/"):
        return dead(tool, CERTAIN, "an exception reaches only into the project")
    if ".." in content.split("/"):
        return dead(tool, CERTAIN, "`..` is not resolved", *_without_dots(content, place))
    first = content.lstrip("/").partition("/")[0]
    if not content.startswith("/") or not first or place.scope is Scope.MANAGED:
        return None
    in_project = workspace.files.exists(paths.child(folder, first))
    is_system = first in (*_SYSTEM_FOLDERS, *_ALSO_IN_PROJECTS)
    if content.startswith("//"):
        is_likely_meant = "." in first or (place.is_guard and first not in _ALSO_AT_THE_TOP)
        if in_project and not is_system and is_likely_meant and place.scope is not Scope.USER:
            return dead(tool, LIKELY, "`//` starts at the top of the file system, not of the project", content[1:])
        return None
    is_here = any(
        paths.is_within(content, top) for top in (workspace.root, workspace.home.folder) if top.count("/") > 1
    )
    if place.scope is Scope.USER:
        if re.fullmatch(_IN_USER_CONFIG, first) or workspace.files.exists(paths.child(workspace.home.config, first)):
            return None
        why = "in the user's settings, one leading slash starts at `~/.claude`"
        return dead(tool, CERTAIN, why, ("/" if is_here or is_system else ".") + content)
    why = "one leading slash starts at the project, not at the top of the file system"
    if is_here or (is_system and workspace.is_surely_absent(paths.child(folder, first))):
        return dead(tool, CERTAIN if is_here or first in _SYSTEM_FOLDERS else LIKELY, why, "/" + content)
    return None


def _without_dots(content: str, place: Place) -> list[str]:
    """The same path in a form that matches, and that names no folder of this machine in a shared file."""
    workspace, folder = place.session.workspace, place.session.cwd
    if content.startswith(("~", "//")):
        return []
    target = paths.join(folder, content.lstrip("/"))
    from_settings = paths.join(f"{folder}/.claude", content.lstrip("/"))
    if not paths.is_within(target, folder) and workspace.files.exists(from_settings.partition("*")[0].rstrip("/")):
        target = from_settings
    if paths.is_within(target, folder):
        return [f"/{paths.relative(target, folder)}"]
    if place.scope is Scope.LOCAL:
        return [f"/{target}"]
    tail = content.rpartition("../")[2]
    return [f"//**/{tail}"] if place.is_guard and tail.strip("*/.") else []


def _reach(tool: str, content: str, place: Place) -> Flaw | None:
    if tool == "Edit" and not place.is_guard and (protected := re.fullmatch(_PROTECTED, content)):
        return dead(tool, CERTAIN, f"Claude Code asks before it edits `{protected[1]}`, whatever the allow rules say")
    if re.search(r"[^.]/\*\*[^/*]", content):
        why = "`**` spans folders only between slashes, so it misses subfolders"
        return narrow(tool, why, re.sub(r"/\*\*(?=[^/*])", "/**/*", content))
    if place.is_guard and (kept := re.fullmatch(_KEPT_IN_HOME, content)):
        why = "without `~/` it reaches only into the project, and not into the home folder"
        return narrow(tool, why, content, f"~/{kept[1]}")
    if place.is_guard and re.fullmatch(r"(\./|/|\*\*/)?\.env\.\*", content):
        return narrow(tool, "it misses `.env` itself", content, content.removesuffix(".*"))
    return None


def domain_flaw(content: str, place: Place) -> Flaw | None:
    if place.is_guard and content.startswith("prompt:"):
        return None
    written = re.split(r"[,|]", content)
    found = (
        re.match(r"\s*(?:(?:domains?|url|host)\s*[:=]\s*)?(?:[\w*]+://)?(\[.*?\]|[^\s:/]*)", one, re.I)
        for one in written
    )
    hosts = [f"domain:{host[1]}" for host in found if host and host[1]]
    if hosts != [content]:
        why = "WebFetch takes `domain:` and one host name, with no scheme, port or path"
        return dead("WebFetch", CERTAIN, why, *hosts)
    if place.is_guard and re.fullmatch(r"domain:\*\.[^*.]+\.[^*]+", content):
        why = "`*.` covers the subdomains, and not the host itself"
        return narrow("WebFetch", why, content, content.replace("*.", ""))
    return None


def directory_flaw(written: str) -> Flaw | None:
    """Of an item of `additionalDirectories`."""
    folder = re.sub(r"^\$\{?CLAUDE_PROJECT_DIR\}?/", "", re.sub(r"^\$\{?HOME\}?(?=/|$)", "~", written))
    folder = re.sub(r"(/\*+)+/?$", "", folder)
    is_mended = not re.search(r"^\$[{A-Z]|\*", folder)
    if folder == written and is_mended:
        return None
    return Flaw("never-matches", CERTAIN, "variables and wildcards are taken literally", [folder] * is_mended)
