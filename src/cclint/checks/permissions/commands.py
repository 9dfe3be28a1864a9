"""Flaws in the content of a `Bash(...)` rule."""

from __future__ import annotations

import re

from cclint.checks.permissions.diagnosis import CERTAIN, HARMLESS, LIKELY, PLAIN, Flaw, Place, dead, narrow
from cclint.claude.globs import expand_braces
from cclint.files import paths
from cclint.phrases import quoted
from cclint.syntax.json import parse_json

_PARAMETER = r"(run_in_background|timeout|description|dangerouslyDisableSandbox)\s*:"
_WITH_SUBCOMMANDS = "git|gh|npm|docker|kubectl|helm|terraform|cargo|go|pip3?|uv|brew|aws|gcloud|az"
# A program, with subcommands or options, and no operand yet. No colon or full stop follows that in a real command.
_BEFORE_OPERANDS = rf"(?:(?:{_WITH_SUBCOMMANDS}) [a-z-]+|gh [a-z]+ [a-z]+|[\w./~-]{{2,}})(?: -[\w-]+)*"
# These take names such as `test:unit` and `host:path`.
_TAKES_COLONS = r"\b(run|pnpm|yarn|bun|task|rake|rails|artisan|console|composer|gradlew?|mvnw?|scp|rsync|curl|wget)\b"
_TAKES_DOT_FILES = r"\b(rm|cat|ls|cp|mv|chmod|chown|find|grep|rg|head|tail|less|source|cd|add|checkout|restore)\b"
_READS_PIPES = r"(ba|z)?sh|grep|head|tail|wc|jq|sort|tee|xargs|less|base64|python3?|sudo|sed|awk|tr|cut|cat|nc|curl"
_NEEDS_ARGUMENTS = rf"{_WITH_SUBCOMMANDS}|npx|node|python3?|curl|wget|mkdir|touch|cp|mv|rm|sed|awk|chmod"
_ALTERNATIVES = r"(?<!\S)(?:\{([\w.: -]++(?:,[\w.: -]++)+)\}|\(([\w.:-][\w.: -]*+(?:\|[\w.:-][\w.: -]*+)+)\))(?![^ :*])"
_PLACEHOLDER = r"(?<= )(<[\w-]+>|\{[a-z_-]+\}|\.\.\.|\$ARGUMENTS|\[\w-\w\][*+]?)(?!\S)"
_WHOLE_ALONE = r"env|printenv|set|export|history|reboot|halt|poweroff|.* (install|ci|test|build)"


def command_flaw(tool: str, content: str, place: Place) -> Flaw | None:
    if re.match(_PARAMETER, content) or len(content) > 300 or "\n" in content:
        return None  # what is that long was saved from a real command
    # Quoted text is the command's own, whatever it holds.
    bare = re.sub(r""""[^"]*"|'[^']*'""", lambda text: "_" * len(text[0]), content)
    return (
        _wrapping(tool, content)
        or _not_a_command(tool, content, place)
        or _foreign_syntax(tool, content, bare)
        or _colon(tool, content, bare)
        or _prefix(tool, content, bare, place)
        or (_guard_reach(tool, content, bare) if place.is_guard else _allow_reach(tool, content, bare))
    )


def _wrapping(tool: str, content: str) -> Flaw | None:
    """Something around the command."""
    if label := re.match(r"(?:command|cmd)[:=](?!\*$)", content):
        return dead(tool, PLAIN, f"`{label[0]}` is taken as part of the command", content[label.end() :].strip())
    if re.fullmatch(r"""(["'`])(?![/$~]|\w:)[^"'`]*[ *][^"'`]*\1""", content):
        return dead(tool, PLAIN, "the quotes are taken as part of the command", content[1:-1])
    if inner := re.fullmatch(r"(?:Bash)?\(([^()&;|]+\*)\)|([^()]+\*)\)", content):
        return dead(tool, PLAIN, "a spare parenthesis is taken as part of the command", inner[1] or inner[2])
    if content != content.strip() and (content.strip().endswith(":*") or "*" not in content):
        return dead(tool, PLAIN, "the space at its edge is taken as part of the command", content.strip() or "*")
    if re.match(r"![\w./]", content):
        return dead(tool, CERTAIN, "`!` makes an exception only among files")
    if variable := re.match(r""""?\$\{?CLAUDE_PROJECT_DIR\}?"?/""", content):
        why = "variables are not expanded, so it matches only a command that is typed with that variable"
        return dead(tool, LIKELY, why, "./" + content[variable.end() :].replace('"', ""))
    return None


def _not_a_command(tool: str, content: str, place: Place) -> Flaw | None:
    program = re.split(r"[ :]", content)[0]
    why = "a rule is matched against the command from its first word"
    if program.istitle() and re.fullmatch(rf"{_NEEDS_ARGUMENTS}|sudo", program.lower()):
        return dead(tool, CERTAIN if place.is_guard else LIKELY, "letter case counts", content[0].lower() + content[1:])
    if place.is_guard and (option := re.fullmatch(r"(--?\w[\w-]*)(?::\*| ?\*)?", content)):
        return dead(tool, CERTAIN, why, f"* {option[1]}*")
    if place.is_guard and re.fullmatch(r"(\*\*/|\./)?\.env[\w.*]*(?<!sh)(?<!sh\*)", content):
        return Flaw("never-matches", CERTAIN, why, [f"Read({content})"])
    if re.fullmatch(r"[\w./~-]+/", content):
        return dead(tool, CERTAIN, "a folder alone is no command", f"{content}*")
    in_project = re.fullmatch(r"/(?!bin/|usr/|opt/|sbin/)[^*]+\.\w+", program)
    if in_project and place.session.workspace.files.is_file(place.session.cwd + program):
        return dead(tool, LIKELY, "in a command, a leading slash does not start at the project", f".{content}")
    return None


def _foreign_syntax(tool: str, content: str, bare: str) -> Flaw | None:
    if re.search(r"(:\*| \*), ?\w", bare) or re.fullmatch(r"[\w./-]+(, ?[\w./-]+)+", bare):
        return dead(tool, PLAIN, "a rule holds one command, not a list", *re.split(r", ?", content))
    loose_dot = re.search(r"(?<= )\.[*+](?![./])", bare) and not re.search(_TAKES_DOT_FILES, bare)
    joined_dot = re.match(rf"(?!mkfs|fsck|python){_BEFORE_OPERANDS}\.\*", bare) and "/" not in bare.split()[0]
    if loose_dot or joined_dot or re.search(r"^\^|^\.\*\w|^/\w+ .*\.\*/$|\\s[+*]", bare):
        pattern = re.sub(r"^/(.*)/$", r"\1", content).removeprefix("^").removesuffix("$")
        glob = re.sub(r"\.[*+]", "*", re.sub(r"\\s[+*]?", " ", pattern))
        return dead(tool, CERTAIN, "it is not a regular expression, and only `*` is special", glob.replace("\\", ""))
    if choice := re.search(_ALTERNATIVES, bare):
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
    if (blank := re.search(_PLACEHOLDER, bare)) and not re.match(r"(e?grep|rg|tr|ls|find|echo) ", bare):
        glob = f"{content[: blank.start()]}*{content[blank.end() :]}"
        return dead(tool, LIKELY, f"`{blank[0]}` is taken literally, and only `*` is special", glob)
    return None


def _colon(tool: str, content: str, bare: str) -> Flaw | None:
    """A colon anywhere but in a closing `:*`."""
    why = "`:*` is a wildcard only at the very end, and any other colon is taken literally"
    if head := re.match(rf"({_BEFORE_OPERANDS}):(?!\*$|//)", bare):
        if head[1].split()[-1].startswith("-") and not re.match(r"/?\*", content[head.end() :]):
            return None  # as in `lsof -ti:3000` and `awk -F:`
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
        wildcard = ":**" if re.match(r"lsof|\S*gradlew? |git push \S", prefix) else "*"  # their operands begin with `:`
        return dead(tool, CERTAIN, "`:*` must follow the command with no space between", prefix + wildcard)
    if "*" in bare[:-2]:
        # `rm -rf /*` and `ls *.py` are commands that may be typed just so.
        typed = re.search(r"\*\.|/\*", " ".join(words[1:])) or (words[-1] == "*" and re.search(_TAKES_DOT_FILES, bare))
        why = "before a closing `:*`, another `*` is taken literally"
        return dead(tool, LIKELY if typed else CERTAIN, why, prefix.removesuffix("*") + "*")
    if re.search(r"\w[/=:]$", prefix):
        sureness = LIKELY if len(words) > 1 and prefix.endswith("/") else CERTAIN
        glob = f"{prefix}**" if prefix.endswith(":") else f"{prefix}*"
        return dead(tool, sureness, f"`:*` needs the word to end at {quoted(prefix.split()[-1])}", glob)
    if script := re.fullmatch(r"(?:npm run|(?:pnpm|yarn|bun)(?: run)?) ([\w:-]+)", prefix):
        manifest = place.session.workspace.files.read(paths.child(place.session.cwd, "package.json"))
        scripts = parse_json(manifest).root.fields_at("scripts") if manifest else {}
        if missed := next((name for name in scripts if name.startswith(f"{script[1]}:")), None):
            why = f"`:*` needs the word to end, so it misses `{missed}`"
            if script[1] not in scripts:
                return dead(tool, CERTAIN, why, f"{prefix}:**")
            return narrow(tool, why, content, f"{prefix}:**", sureness=LIKELY if place.is_guard else HARMLESS)
    return None


def _allow_reach(tool: str, content: str, bare: str) -> Flaw | None:
    if re.fullmatch(_NEEDS_ARGUMENTS, bare):
        return narrow(tool, "without a `*` it matches only the command with no arguments", f"{content} *")
    if "*" in bare and bare == content and "(" not in bare and len(parts := re.split(r" (?:&&|\|\|?) ", bare)) > 1:
        why = "each command of a line must be allowed by a rule of its own"
        # Before `:*`, the very line still matches.
        return dead(tool, LIKELY, why, *parts) if "*" in bare.removesuffix(":*") else narrow(tool, why, *parts)
    return _spaces(tool, content, bare)


def _guard_reach(tool: str, content: str, bare: str) -> Flaw | None:
    exact = "without a `*` it matches that exact line only, and misses any argument"
    redirect = re.search(r"(?<![=<-])(>>?(?![(=])|<(?= )) *(\S*)", bare)
    if redirect and ("*" in bare.removesuffix(":*") or bare[0] == ">"):
        target = re.sub(r"^/(?!/)", "//", redirect[2].removesuffix(":*"))
        meant = [f"{'Read' if redirect[1] == '<' else 'Edit'}({target})"] if re.match(r"[\w./~]", target) else []
        why = "redirections are taken off a plain command before the rule is tried"
        if bare[0] in "*>":  # it still matches a loop, or a line that is nothing but a redirection
            return Flaw("partial", LIKELY, why, meant and [f"{tool}({content})", *meant])
        return Flaw("never-matches", CERTAIN, why, meant)
    if re.fullmatch(_BEFORE_OPERANDS, bare) and not re.fullmatch(_WHOLE_ALONE, bare):
        return narrow(tool, exact, f"{content} *")
    if pipe := re.fullmatch(r"(curl|wget|cat|echo) ?\| ?(\w+)(:\*| ?\*)?", bare):
        return dead(tool, LIKELY, f"it leaves no room for the arguments of `{pipe[1]}`", f"{pipe[1]} * | {pipe[2]}*")
    if flag := re.fullmatch(r"(git push|git commit|\S*/\S+) (--force|--no-verify)(?::\*| ?\*)", bare):
        why = f"words are matched in order, so it misses `{flag[2]}` after another argument"
        return narrow(tool, why, content, f"{flag[1]} * {flag[2]}*")
    return _spaces(tool, content, bare)


def _spaces(tool: str, content: str, bare: str) -> Flaw | None:
    is_spaced = "  " in bare and "*" not in bare
    return dead(tool, LIKELY, "each space is taken literally", " ".join(content.split())) if is_spaced else None
