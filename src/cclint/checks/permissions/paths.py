"""What is wrong with the content of a rule for files or for the web."""

from __future__ import annotations

import re

from cclint.checks.permissions.diagnosis import Diagnosis, Place, never_matches, too_narrow
from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED
from cclint.claude.globs import expand_braces
from cclint.claude.permissions.rules import PATH_TOOLS
from cclint.claude.workspace import Scope
from cclint.files import paths
from cclint.finding import Evidence

_PARAMETER = r"(content|old_string|new_string|replace_all|offset|limit|pages|pattern|glob|type|output_mode|edit_mode):"
# `file_path:src/a.py`, `path=src/a.py`, `file:///etc/hosts` or `@.env`
_LABEL = r"(?:file_path|notebook_path|path|file)[:=](?://(?=/))? ?(?=[^*]|\*.)|@(?=\.)"
# `^src`, `key$`, `.*\.env` or `src/.+`
_REGEX_SYNTAX = r"^\^|\w\$$|\.[*+]\\\.|/\.\+"
# `a, b` or `.env .envrc`, which a file may be called
_MAY_BE_A_LIST = r"[,;] |\*[,;]|[,; ](\.\w|\./|~/|\*[.*])|\|"
# `*.pem,*.key` or `a|b`
_IS_A_LIST = r"\*[^,;]{0,99}[,;]|\||, ?[.*~]"
# `src\app`, `src\**`, `src\*.py` or `.\src`, but not the escape in `app/\[id\]`
_BACKSLASH_AS_SLASH = r"\\[^\W_]|\\\*\*|\\\*\.|^[.~]\\|\\\*$"
# `$HOME/`, `${env:HOME}/` or `%USERPROFILE%/`
_LEADING_VARIABLE = r"/{0,2}(?:\$\{(?:env:)?(\w+)\}|\$([A-Z_]+)|%(\w+)%)(?:/|$)"
_SYSTEM_FOLDERS = ("Users", "home", "root", "etc", "usr", "proc", "sys", "mnt", "Volumes", "System", "Library")
_ALSO_IN_PROJECTS = ("tmp", "var", "opt", "srv")
_ALSO_AT_THE_TOP = ("app", "bin", "data", "dev", "lib", "private", "run", "workspace", "workspaces")
_IN_USER_CONFIG = r"\*.*|projects|skills|agents|commands|rules|hooks|plugins|plans|settings.*|CLAUDE.*|\.credentials.*"
# `.git/**` or `~/.claude/skills/**`
_PROTECTED = (
    r"(?:\./|/|\*\*/|~/(?=\.claude/(?:\*|skills|agents|commands|hooks|plans|settings)))?"
    r"(\.(?:git|vscode|idea|husky|devcontainer|claude(?!/(?:agent-memory|worktrees))|mcp\.json|npmrc|envrc|bashrc"
    r"|gitconfig|gitmodules|pre-commit-config\.yaml))(?:/.*)?"
)
_KEPT_IN_HOME = r"(?:\./|/|\*\*/)?(\.(?:ssh|aws|gnupg|kube|azure)(?:/.*)?)"
_BARE_EXTENSION = r"(?:\./|\*\*/)?\.(?:pem|key|p12|pfx|crt|sql|log|lock|sqlite|db|md|py|js|ts|json)"
# The host in `domain:example.com`, `url=https://dana@example.com:8080/docs` or `example.com`, and what follows it
_HOST = r"(?is)\s*(?:(?:domains?|url|host)\s*[:=]\s*)?(?:[\w*]+://)?(?:[^/]*@)?(\[.*?\]|[^\s:/]*)(.*)"


def diagnose_path(tool: str, content: str, place: Place) -> Diagnosis | None:
    if place.restricts and re.match(_PARAMETER, content):
        return None
    found = (
        _tool_without_paths(tool, content)
        or _text_around_path(tool, content)
        or _other_pattern_syntax(tool, content)
        or _other_path_syntax(tool, content, place)
        or _wrong_character(tool, content, place)
        or _wrong_start(tool, content, place)
        or _covers_too_little(tool, content, place)
    )
    # Reading in the project needs no approval, so a rule that fails to give it costs nothing.
    reads_inside = PATH_TOOLS[tool] == "Read" and not re.search(r"^[/~$%]|\.\.|^\w:", content.lstrip("\"' "))
    if found and reads_inside and not place.restricts:
        return found._replace(
            impact=ADVICE, fix=None, help="Remove it. Claude reads the project's files without a rule."
        )
    return found


def _tool_without_paths(tool: str, content: str) -> Diagnosis | None:
    if PATH_TOOLS[tool] == tool:
        return None
    why = f"Claude Code checks files against `Read(path)` and `Edit(path)` only, never `{tool}(path)`"
    # To list a file is less than to read it, and to edit notebooks is less than to edit all files.
    can_do_as_much = tool in ("Write", "MultiEdit")
    return never_matches(PATH_TOOLS[tool], PROVEN, why, content, fix="unsafe" if can_do_as_much else None)


def _text_around_path(tool: str, content: str) -> Diagnosis | None:
    if label := re.match(_LABEL, content):
        why = f"`{label[0].strip()}` is taken as part of the path"
        # A folder may really be called `path=x`.
        is_label = not label[0].startswith(("path=", "file="))
        return never_matches(tool, Evidence.proven_if(is_label), why, content[label.end() :], fix="unsafe")
    if ":*" in content:
        glob = re.sub(r":\*+", "*", content) if not content.endswith(":*") else content[:-2].removesuffix("/*") or "*"
        return never_matches(tool, PROVEN, "`:*` is for commands, and Claude Code skips a file rule that has it", glob)
    if content[0] == " " or re.fullmatch(r"""(["']).*\1""", content):
        why = "quotes and leading spaces are taken as part of the path"
        return never_matches(tool, PROVEN, why, content.strip("\"' ") or "*")
    return None


def _other_pattern_syntax(tool: str, content: str) -> Diagnosis | None:
    if content.startswith("!(") or "/!(" in content:
        return never_matches(tool, PROVEN, "a path is a `.gitignore` pattern, which has no `!(…)`")
    # `*.[pem,key]` and `*.(pem|key)` stand for `*.{pem,key}`.
    content = re.sub(r"(?<=\.)\[(\w{2,}(?:,\w{2,})+)\]$", r"{\1}", content)
    if group := re.search(r"[@+]?\(([^()|]*+\|[^()]*+)\)", content):
        content = f"{content[: group.start()]}{{{group[1].replace('|', ',')}}}{content[group.end() :]}"
    if re.search(_REGEX_SYNTAX, content):
        glob = re.sub(r"(?<!\\)\.[*+]", "*", content.removeprefix("^").removesuffix("$")).replace("\\", "")
        why = "a path is a `.gitignore` pattern, not a regular expression"
        return never_matches(tool, PROVEN, why, *expand_braces(glob))
    if re.search(r"\{[^{},]*+,[^{}]*+\}", content):
        why = "a path pattern cannot list alternatives"
        return never_matches(tool, PROVEN, why, *expand_braces(content), fix="safe")
    if unclosed := re.search(r"(?<!\\)(?:\[[^\[\]/]*+|\{[^{}/]*+)$", content):
        mark, closing = ("bracket", "]") if unclosed[0][0] == "[" else ("brace", "}")
        return never_matches(tool, SUSPECTED, f"its {mark} is never closed", content + closing)
    if re.search(_MAY_BE_A_LIST, content):
        parts = filter(None, map(str.strip, re.split(r"[,;|]| (?=[.*~])", content)))
        evidence = Evidence.proven_if(re.search(_IS_A_LIST, content))
        return never_matches(tool, evidence, "a rule holds one path, not a list", *parts, fix="unsafe")
    return None


def _other_path_syntax(tool: str, content: str, place: Place) -> Diagnosis | None:
    if drive := re.match(r"([A-Za-z]):[\\/]", content):
        posix = f"//{drive[1].lower()}/{content[3:]}".replace("\\", "/")
        return never_matches(tool, SUSPECTED, "a Windows path is matched in the form `//c/folder`", posix)
    if re.search(_BACKSLASH_AS_SLASH, content):
        why = "a backslash escapes the next character, and does not separate folders"
        return never_matches(tool, PROVEN, why, content.replace("\\", "/"))
    if variable := re.match(_LEADING_VARIABLE, content):
        name, rest = variable[variable.lastindex or 0], content[variable.end() :] or "**"
        project = "./" if place.scope is Scope.USER else "/"
        starts = dict.fromkeys(("CLAUDE_PROJECT_DIR", "PWD", "workspaceFolder"), project)
        starts |= dict.fromkeys(("HOME", "USERPROFILE"), "~/")
        why = "variables are not expanded"
        if name not in starts:
            return never_matches(tool, PROVEN, why, help="Write the path without the variable.")
        return never_matches(tool, PROVEN, why, starts[name] + rest, fix="safe")
    return None


def _wrong_character(tool: str, content: str, place: Place) -> Diagnosis | None:
    """A sound pattern that is a character away from the one that was meant."""
    files, literal = place.session.workspace.files, paths.join(place.session.cwd, content.lstrip("/").partition("*")[0])
    if home := re.match(r"~(?=\.\w)|\.?/+~/", content):
        why = "only a leading `~/` starts at the home folder"
        return never_matches(tool, PROVEN, why, f"~/{content[home.end() :]}")
    if "/./" in content:
        why = "`/./` is taken literally inside a pattern"
        return never_matches(tool, PROVEN, why, content.replace("/./", "/"))
    if re.fullmatch(_BARE_EXTENSION, content) and not files.exists(literal):
        why = "it matches a file of exactly that name, not every file with that ending"
        return never_matches(tool, SUSPECTED, why, "*." + content.rpartition(".")[2])
    if content.startswith(".*.") and re.fullmatch(_BARE_EXTENSION, content[2:]):
        why = "a path is not a regular expression, so it matches only names that begin with a dot"
        return never_matches(tool, SUSPECTED, why, content[1:])
    if re.search(r"\[[^]/*]+\]", content.partition("*")[0]) and files.exists(literal):
        why = "brackets stand for one of the characters between them"
        return never_matches(tool, PROVEN, why, re.sub(r"(?<!\\)([][])", r"\\\1", content))
    if content.endswith("/") and "*" not in content and files.is_file(literal):
        return never_matches(tool, PROVEN, "a closing slash matches only a folder", content.rstrip("/"))
    return None


def _wrong_start(tool: str, content: str, place: Place) -> Diagnosis | None:
    if content in (".", "./", "/", "~", "~/"):
        why = "it names the folder alone, and none of the files in it"
        return never_matches(tool, PROVEN, why, content.removesuffix("/") + "/**")
    if content.startswith(("!./", "!/")):
        why = "an exception cannot begin with `./` or `/`"
        return never_matches(tool, PROVEN, why, "!" + content.partition("/")[2])
    if content.startswith("!~/"):
        return never_matches(tool, PROVEN, "an exception works only for files in the project")
    if ".." in content.split("/"):
        remedy = "Write the path without `..`: from the project (`/`), the home folder (`~/`) or the disk (`//`)."
        return never_matches(
            tool, PROVEN, "`..` is taken literally, and does not lead to the folder above", help=remedy
        )
    if not content.startswith("/") or not content.strip("/") or place.scope is Scope.MANAGED:
        return None
    return _two_slashes(tool, content, place) if content.startswith("//") else _one_slash(tool, content, place)


def _two_slashes(tool: str, content: str, place: Place) -> Diagnosis | None:
    first = content.lstrip("/").partition("/")[0]
    if place.scope is Scope.USER or first in (*_SYSTEM_FOLDERS, *_ALSO_IN_PROJECTS):
        return None
    is_unlikely_at_the_top = "." in first or (place.restricts and first not in _ALSO_AT_THE_TOP)
    if is_unlikely_at_the_top and place.session.workspace.files.exists(paths.child(place.session.cwd, first)):
        return never_matches(tool, SUSPECTED, "`//` starts at the root of the disk, not of the project", content[1:])
    return None


def _one_slash(tool: str, content: str, place: Place) -> Diagnosis | None:
    workspace, first = place.session.workspace, content.lstrip("/").partition("/")[0]
    is_system = first in (*_SYSTEM_FOLDERS, *_ALSO_IN_PROJECTS)
    is_full_path = any(
        paths.is_within(content, top) for top in (workspace.root, workspace.home.folder) if top.count("/") > 1
    )
    if place.scope is Scope.USER:
        if re.fullmatch(_IN_USER_CONFIG, first) or workspace.files.exists(paths.child(workspace.home.config, first)):
            return None
        why = "in the user's settings, one leading slash starts at `~/.claude`"
        if is_full_path or is_system:
            return never_matches(tool, PROVEN, why, f"/{content}", fix="unsafe")
        return never_matches(tool, PROVEN, why, f".{content}")
    if is_full_path or (is_system and workspace.is_surely_absent(paths.child(place.session.cwd, first))):
        why = "one leading slash starts at the project, not at the root of the disk"
        evidence = Evidence.proven_if(is_full_path or first in _SYSTEM_FOLDERS)
        return never_matches(tool, evidence, why, f"/{content}", fix="unsafe")
    return None


def _covers_too_little(tool: str, content: str, place: Place) -> Diagnosis | None:
    if tool == "Edit" and not place.restricts and (protected := re.fullmatch(_PROTECTED, content)):
        why = f"Claude Code asks before it edits `{protected[1]}`, whatever the allow rules say"
        return never_matches(tool, PROVEN, why, help="Remove it.")
    if re.search(r"[^.]/\*\*[^/*]", content):
        why = "`**` spans folders only between slashes, so it misses subfolders"
        return too_narrow(tool, why, re.sub(r"/\*\*(?=[^/*])", "/**/*", content))
    if place.restricts and (kept := re.fullmatch(_KEPT_IN_HOME, content)):
        why = "without `~/` it covers the project only, and not the home folder"
        return too_narrow(tool, why, content, f"~/{kept[1]}")
    if place.restricts and re.fullmatch(r"(\./|/|\*\*/)?\.env\.\*", content):
        return too_narrow(tool, "it misses `.env` itself", content, content.removesuffix(".*"))
    return None


def diagnose_domain(content: str, place: Place) -> Diagnosis | None:
    if place.restricts and content.startswith("prompt:"):
        return None
    addresses = [found for one in re.split(r"[,|]", content) if (found := re.match(_HOST, one)) and found[1]]
    hosts = [f"domain:{address[1]}" for address in addresses]
    if hosts != [content]:
        why = "WebFetch takes `domain:` and one host name, with no scheme, port or path"
        # With a port or a path, the rule was about less than the whole host.
        are_whole_hosts = all("." in address[1] and not address[2].strip("/* ") for address in addresses)
        may_fix = are_whole_hosts and "@" not in content  # `a.com@b.com` may be there to pass for `a.com`
        if not all(re.fullmatch(r"[\w.*-]+|\[.*\]", address[1]) for address in addresses):
            return never_matches("WebFetch", PROVEN, why, help="Write a host, as in `WebFetch(domain:example.com)`.")
        return never_matches("WebFetch", PROVEN, why, *hosts, fix="unsafe" if may_fix else None)
    if place.restricts and re.fullmatch(r"domain:\*\.[^*.]+\.[^*]+", content):
        why = "`*.` covers the subdomains, and not the host itself"
        return too_narrow("WebFetch", why, content, content.replace("*.", ""))
    return None
