"""Flaws in the content of a `Bash(...)` rule."""

from __future__ import annotations

import re

from cclint.claude.globs import expand_braces
from cclint.claude.permission_flaws import CERTAIN, HARMLESS, LIKELY, PLAIN, Flaw, Place, dead, narrow
from cclint.files import paths
from cclint.syntax.json import parse_json

_PARAMETER = r"(run_in_background|timeout|description|dangerouslyDisableSandbox)\s*:"
_WITH_SUBCOMMANDS = "git|gh|npm|docker|kubectl|helm|terraform|cargo|go|pip3?|uv|brew|aws|gcloud|az"
# A program, with subcommands or options, and no operand yet. No colon or full stop follows that in a real command.
_BEFORE_OPERANDS = rf"(?:(?:{_WITH_SUBCOMMANDS}) [a-z-]+|gh [a-z]+ [a-z]+|[\w./~-]{{2,}})(?: -[\w-]+)*"
# These take names such as `test:unit` and `host:path`.
_TAKES_COLONS = r"\b(run|pnpm|yarn|bun|task|rake|rails|artisan|console|composer|gradlew?|mvnw?|scp|rsync|curl|wget)\b"
_TAKES_DOT_FILES = r"\b(rm|cat|ls|cp|mv|chmod|chown|find|grep|rg|head|tail|less|source|cd|add|checkout|restore)\b"
_READS_PIPES = r"(ba|z)?sh|grep|head|tail|wc|jq|sort|tee|xargs|less|base64|python3?|sudo|sed|awk|tr|cut|cat|nc|curl"
_WHOLE_ALONE = r"env|printenv|set|export|history|reboot|halt|poweroff|.* (install|ci|test|build)"


def command_flaw(tool: str, content: str, place: Place) -> Flaw | None:
    if re.match(_PARAMETER, content) or len(content) > 300 or "\n" in content:
        return None  # what is that long was saved from a real command
    if content.startswith("command:") and content != "command:*":
        return dead(tool, PLAIN, "`command:` is taken as part of the command", content[8:].strip())
    if re.fullmatch(r"""(["'])(?![/$~]|\w:)[^"']*[ *][^"']*\1""", content):
        return dead(tool, PLAIN, "the quotes are taken as part of the command", content[1:-1])
    if content != content.strip() and (content.strip().endswith(":*") or "*" not in content):
        return dead(tool, PLAIN, "the space at its edge is taken as part of the command", content.strip() or "*")
    # Quoted text is the command's own, whatever it holds.
    bare = re.sub(r""""[^"]*"|'[^']*'""", lambda quoted: "_" * len(quoted[0]), content)
    return (
        _foreign_syntax(tool, content, bare)
        or _colon(tool, content, bare)
        or _prefix(tool, content, bare, place)
        or _reach(tool, content, bare, place)
    )


def _foreign_syntax(tool: str, content: str, bare: str) -> Flaw | None:
    if re.search(r"(:\*| \*), ?\w", bare) or re.fullmatch(r"[\w./-]+(, [\w./-]+)+", bare):
        return dead(tool, PLAIN, "a rule holds one command, not a list", *re.split(r", ?", content))
    loose_dot = re.search(r"(?<= )\.[*+](?![./])", bare) and not re.search(_TAKES_DOT_FILES, bare)
    joined_dot = re.match(rf"(?!mkfs|fsck|python){_BEFORE_OPERANDS}\.\*", bare) and "/" not in bare.split()[0]
    if loose_dot or joined_dot or bare.startswith("^") or re.search(r"\\s[+*]", bare):
        glob = re.sub(r"\.[*+]", "*", re.sub(r"\\s[+*]?", " ", content.removeprefix("^").removesuffix("$")))
        return dead(tool, CERTAIN, "it is not a regular expression, and only `*` is special", glob.replace("\\", ""))
    if choice := re.search(
        r"(?<!\S)(?:\{([\w.: -]++(?:,[\w.: -]++)+)\}|\(([\w.:-][\w.: -]*+(?:\|[\w.:-][\w.: -]*+)+)\))", bare
    ):
        braces = "{" + (choice[1] or choice[2].replace("|", ",")) + "}"
        options = expand_braces(content[: choice.start()] + braces + content[choice.end() :])
        is_shell = re.match(r"(mkdir|touch|for|echo) ", bare) or re.search(_TAKES_DOT_FILES, bare[: choice.start()])
        return (
            None if is_shell else dead(tool, CERTAIN, "a rule has no alternatives, and only `*` is special", *options)
        )
    if choice := re.search(rf"(?<![\w-])[\w-]++(?:\|(?!(?:{_READS_PIPES})\b)[\w-]++)+", bare):
        options = [content[: choice.start()] + word + content[choice.end() :] for word in choice[0].split("|")]
        return dead(tool, LIKELY, "`|` is taken as a pipe, not as a choice", *options)
    if re.search(rf"( |:)\*\|(?!(?:{_READS_PIPES})\b)\w", bare):
        return dead(tool, LIKELY, "`|` is taken as a pipe, not as a choice", *content.split("|"))
    return None


def _colon(tool: str, content: str, bare: str) -> Flaw | None:
    """A colon anywhere but in a closing `:*`."""
    why = "`:*` is a wildcard only at the very end, and any other colon is taken literally"
    if head := re.match(rf"({_BEFORE_OPERANDS}):(?!\*$|//)", bare):
        rest = re.sub(r"^\*[*:]*\*$", "*", content[head.end() :].strip()) or "*"
        return dead(tool, CERTAIN, why, f"{head[1]} {rest}")
    if re.search(r":\* ", bare) and not re.search(_TAKES_COLONS, bare):
        return dead(tool, LIKELY, why, content.replace(":* ", " * "))
    return None


def _prefix(tool: str, content: str, bare: str, place: Place) -> Flaw | None:
    if not content.endswith(":*"):
        return None
    prefix, words = content[:-2], bare[:-2].split()
    if prefix in ("", "*"):
        return dead(tool, CERTAIN, "`:*` needs a command before it", "*")
    if prefix.endswith(" "):
        return dead(tool, CERTAIN, "`:*` must follow the command with no space between", f"{prefix}*")
    if "*" in bare[:-2]:
        # `rm -rf /*` and `ls *.py` are commands that may be typed just so.
        typed = re.search(r"\*\.|/\*", " ".join(words[1:])) or (words[-1] == "*" and re.search(_TAKES_DOT_FILES, bare))
        why = "before a closing `:*`, another `*` is taken literally"
        return dead(tool, LIKELY if typed else CERTAIN, why, prefix.removesuffix("*") + "*")
    if re.search(r"\w[/=:]$", prefix):
        sureness = LIKELY if len(words) > 1 and prefix.endswith("/") else CERTAIN
        return dead(tool, sureness, f"`:*` needs the word to end at `{words[-1]}`", f"{prefix}*")
    if script := re.fullmatch(r"(?:npm run|(?:pnpm|yarn|bun)(?: run)?) ([\w:-]+)", prefix):
        manifest = place.session.workspace.files.read(paths.child(place.session.cwd, "package.json"))
        scripts = parse_json(manifest).root.fields_at("scripts") if manifest else {}
        if missed := next((name for name in scripts if name.startswith(f"{script[1]}:")), None):
            why = f"`:*` needs the word to end, so it misses `{missed}`"
            if script[1] not in scripts:
                return dead(tool, CERTAIN, why, f"{prefix}:**")
            return narrow(tool, why, content, f"{prefix}:**", sureness=LIKELY if place.is_guard else HARMLESS)
    return None


def _reach(tool: str, content: str, bare: str, place: Place) -> Flaw | None:
    if variable := re.match(r""""?\$\{?CLAUDE_PROJECT_DIR\}?"?/""", content):
        why = "variables are not expanded, so it matches only a command that is typed with that variable"
        return dead(tool, LIKELY, why, "./" + content[variable.end() :].replace('"', ""))
    if "  " in bare and "*" not in bare:
        return dead(tool, LIKELY, "each space is taken literally", " ".join(content.split()))
    if not place.is_guard:
        if re.fullmatch(_WITH_SUBCOMMANDS, bare):
            return narrow(tool, "without a `*` it matches only the command with no arguments", f"{content} *")
        if "*" in bare.removesuffix(":*") and bare == content and len(parts := re.split(r" (?:&&|\|\|?) ", bare)) > 1:
            return dead(tool, LIKELY, "each command of a line must be allowed by a rule of its own", *parts)
    elif re.fullmatch(_BEFORE_OPERANDS, bare) and not re.fullmatch(_WHOLE_ALONE, bare):
        return narrow(tool, "without a `*` it matches that exact line only, and misses any argument", f"{content} *")
    elif flag := re.fullmatch(r"(git push|git commit|\S*/\S+) (--force|--no-verify)(?::\*| ?\*)", bare):
        why = f"words are matched in order, so it misses `{flag[2]}` after another argument"
        return narrow(tool, why, content, f"{flag[1]} * {flag[2]}*")
    return None
