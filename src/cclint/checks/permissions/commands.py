"""What is wrong with the content of a `Bash(...)` rule.

`bare` is the content with its quoted text blanked out, since that is the command's own, whatever it holds.
"""

from __future__ import annotations

import re

from cclint.checks.permissions.diagnosis import Diagnosis, Place, never_matches, too_narrow
from cclint.checks.rule import ADVICE, PROVEN, SUSPECTED, FixKind
from cclint.claude.globs import expand_braces
from cclint.files import paths
from cclint.finding import Evidence
from cclint.phrases import quoted
from cclint.syntax.json import parse_json
from cclint.syntax.secrets import masked

_PARAMETER = r"(run_in_background|timeout|description|dangerouslyDisableSandbox)\s*:"
_WITH_SUBCOMMANDS = "git|gh|npm|docker|kubectl|helm|terraform|cargo|go|pip3?|uv|brew|aws|gcloud|az"
# A program, with subcommands or options, and no operand yet. No colon or full stop follows that in a real command.
_BEFORE_OPERANDS = rf"(?:(?:{_WITH_SUBCOMMANDS}) [a-z-]+|gh [a-z]+ [a-z]+|[\w./~-]{{2,}})(?: -[\w-]+)*"
# These take names such as `test:unit` and `host:path`.
_TAKES_COLONS = r"\b(run|pnpm|yarn|bun|task|rake|rails|artisan|console|composer|gradlew?|mvnw?|scp|rsync|curl|wget)\b"
_TAKES_DOT_FILES = r"\b(rm|cat|ls|cp|mv|chmod|chown|find|grep|rg|head|tail|less|source|cd|add|checkout|restore)\b"
# As in `lsof -i :3000`, `gradlew :app` and `git push origin :branch`.
_OPERAND_BEGINS_WITH_COLON = r"lsof|\S*gradlew? |git push \S"
_READS_PIPES = r"(ba|z)?sh|grep|head|tail|wc|jq|sort|tee|xargs|less|base64|python3?|sudo|sed|awk|tr|cut|cat|nc|curl"
_NEEDS_ARGUMENTS = rf"{_WITH_SUBCOMMANDS}|npx|node|python3?|curl|wget|mkdir|touch|cp|mv|rm|sed|awk|chmod"
_NEEDS_NO_ARGUMENTS = r"env|printenv|set|export|history|reboot|halt|poweroff|.* (install|ci|test|build)"
# `"npm test *"`, but not a quoted path such as `"/opt/my tool"`.
_IN_QUOTES = r"""(["'`])(?![/$~]|\w:)[^"'`]*[ *][^"'`]*\1"""
# `git {push,pull}` or `git (push|pull)`
_ALTERNATIVES = r"(?<!\S)(?:\{([\w.: -]++(?:,[\w.: -]++)+)\}|\(([\w.:-][\w.: -]*+(?:\|[\w.:-][\w.: -]*+)+)\))(?![^ :*])"
# `push|pull`, but not `log|head`
_WORDS_WITH_BARS = rf"(?<![\w-])[\w-]++(?:\|(?!(?:{_READS_PIPES})\b)[\w-]++)+"
# `<file>`, `{name}`, `...`, `$ARGUMENTS` or `[a-z]+`
_PLACEHOLDER = r"(?<= )(<[\w-]+>|\{[a-z_-]+\}|\.\.\.|\$ARGUMENTS|\[\w-\w\][*+]?)(?!\S)"
# `^git`, `.*push`, `/git .*/` or `git\s+push`
_REGEX_SYNTAX = r"^\^|^\.\*\w|^/\w+ .*\.\*/$|\\s[+*]"
# `> file`, `>> file` or `< file`, but not `=>`, `->` or `>(command)`
_REDIRECTION = r"(?<![=<-])(>>?(?![(=])|<(?= )) *(\S*)"


def diagnose_command(content: str, place: Place) -> Diagnosis | None:
    if re.match(_PARAMETER, content):
        return None
    bare = re.sub(r""""[^"]*"|'[^']*'""", lambda text: "_" * len(text[0]), content)
    return (
        _text_around_command(content)
        or _not_a_command(content, place)
        or _list_or_regex(content, bare)
        or _alternatives(content, bare)
        or _colon_inside(content, bare)
        or (_closing_colon(content, bare, place) if content.endswith(":*") else None)
        or (_restricts_too_little(content, bare) if place.restricts else _allows_too_little(content, bare))
        or _double_space(content, bare)
    )


def _dead(evidence: Evidence, why: str, *contents: str, fix: FixKind | None = None, help: str = "") -> Diagnosis:
    return never_matches("Bash", evidence, why, *contents, fix=fix, help=help)


def _text_around_command(content: str) -> Diagnosis | None:
    if label := re.match(r"(?:command|cmd)[:=](?!\*$)", content):
        return _dead(PROVEN, f"`{label[0]}` is taken as part of the command", content[label.end() :].strip())
    if re.fullmatch(_IN_QUOTES, content):
        return _dead(PROVEN, "the quotes are taken as part of the command", content[1:-1])
    if inner := re.fullmatch(r"(?:Bash)?\(([^()&;|]+\*)\)|([^()]+\*)\)", content):
        return _dead(PROVEN, "an extra parenthesis is taken as part of the command", inner[1] or inner[2], fix="safe")
    if content != content.strip() and (content.strip().endswith(":*") or "*" not in content):
        why = "a space at the start or end is taken as part of the command"
        return _dead(PROVEN, why, content.strip() or "*")
    if re.match(r"![\w./]", content):
        return _dead(PROVEN, "`!` makes an exception only in a Read or Edit rule")
    if variable := re.match(r""""?\$\{?CLAUDE_PROJECT_DIR\}?"?/""", content):
        why = "variables are not expanded, so it matches only a command that is typed with that variable"
        return _dead(SUSPECTED, why, "./" + content[variable.end() :].replace('"', ""))
    return None


def _not_a_command(content: str, place: Place) -> Diagnosis | None:
    program = re.split(r"[ :]", content)[0]
    why = "a rule is matched against the command from its first word"
    if program.istitle() and re.fullmatch(rf"{_NEEDS_ARGUMENTS}|sudo", program.lower()):
        return _dead(Evidence.proven_if(place.restricts), "letter case counts", content[0].lower() + content[1:])
    if place.restricts and (option := re.fullmatch(r"(--?\w[\w-]*)(?::\*| ?\*)?", content)):
        return _dead(PROVEN, why, f"* {option[1]}*")
    if place.restricts and re.fullmatch(r"(\*\*/|\./)?\.env[\w.*]*(?<!sh)(?<!sh\*)", content):
        return never_matches("Read", PROVEN, why, content)
    if re.fullmatch(r"[\w./~-]+/", content):
        return _dead(PROVEN, "a folder alone is not a command", f"{content}*")
    in_project = re.fullmatch(r"/(?!bin/|usr/|opt/|sbin/)[^*]+\.\w+", program)
    if in_project and place.session.workspace.files.is_file(place.session.cwd + program):
        return _dead(SUSPECTED, "in a command, a leading slash does not start at the project", f".{content}")
    return None


def _list_or_regex(content: str, bare: str) -> Diagnosis | None:
    if re.search(r"(:\*| \*), ?\w", bare) or re.fullmatch(r"[\w./-]+(, ?[\w./-]+)+", bare):
        commands = re.split(r", ?", content)
        are_whole = all(command.endswith("*") for command in commands)
        return _dead(PROVEN, "a rule holds one command, not a list", *commands, fix="unsafe" if are_whole else None)
    loose_dot = re.search(r"(?<= )\.[*+](?![./])", bare) and not re.search(_TAKES_DOT_FILES, bare)
    joined_dot = re.match(rf"(?!mkfs|fsck|python){_BEFORE_OPERANDS}\.\*", bare) and "/" not in bare.split()[0]
    if loose_dot or joined_dot or re.search(_REGEX_SYNTAX, bare):
        pattern = re.sub(r"^/(.*)/$", r"\1", content).removeprefix("^").removesuffix("$")
        glob = re.sub(r"\.[*+]", "*", re.sub(r"\\s[+*]?", " ", pattern))
        return _dead(PROVEN, "a rule is not a regular expression, and only `*` is special", glob.replace("\\", ""))
    return None


def _alternatives(content: str, bare: str) -> Diagnosis | None:
    if choice := re.search(_ALTERNATIVES, bare):
        before, after = content[: choice.start()], content[choice.end() :]
        if re.match(r"(mkdir|touch|for|echo) ", bare) or re.search(_TAKES_DOT_FILES, bare[: choice.start()]):
            return None  # braces that the shell expands
        options = expand_braces(before + "{" + (choice[1] or choice[2].replace("|", ",")) + "}" + after)
        return _dead(PROVEN, "a rule cannot list alternatives, and only `*` is special", *options)
    as_pipe = "`|` is taken as a pipe, not as a choice"
    if choice := re.search(_WORDS_WITH_BARS, bare):
        before, after = content[: choice.start()], content[choice.end() :]
        return _dead(SUSPECTED, as_pipe, *(before + word + after for word in choice[0].split("|")))
    if re.search(rf"( |:)\*\|(?!(?:{_READS_PIPES})\b)\w", bare):
        return _dead(SUSPECTED, as_pipe, *content.split("|"))
    if (blank := re.search(_PLACEHOLDER, bare)) and not re.match(r"(e?grep|rg|tr|ls|find|echo) ", bare):
        glob = f"{content[: blank.start()]}*{content[blank.end() :]}"
        return _dead(SUSPECTED, f"`{blank[0]}` is taken literally, and only `*` is special", glob)
    return None


def _colon_inside(content: str, bare: str) -> Diagnosis | None:
    """A colon anywhere but in a closing `:*`."""
    why = "`:*` is a wildcard only at the very end, and any other colon is taken literally"
    if head := re.match(rf"({_BEFORE_OPERANDS}):(?!\*$|//)", bare):
        if head[1].split()[-1].startswith("-") and not re.match(r"/?\*", content[head.end() :]):
            return None  # as in `lsof -ti:3000` and `awk -F:`
        if head[1].lower() in ("read", "write", "edit") and "/" in content:
            return _dead(
                PROVEN, why, help="Files have rules of their own, such as `Read(src/**)` and `Edit(//tmp/**)`."
            )
        rest = re.sub(r"^\*[*:]*\*$", "*", content[head.end() :].strip()) or "*"
        if re.search(r":(?!\*$|//)", rest):  # each further colon may stand for a space, or for itself
            return _dead(PROVEN, why, help="Write the command as it is typed, with spaces between its words.")
        is_cut_short = not content[head.end() :].strip()
        return _dead(PROVEN, why, f"{head[1]} {rest}", fix=None if is_cut_short else "unsafe")
    if re.search(r":\* ", bare) and not re.search(_TAKES_COLONS, bare):
        return _dead(SUSPECTED, why, content.replace(":* ", " * "))
    return None


def _closing_colon(content: str, bare: str, place: Place) -> Diagnosis | None:
    prefix = content.removesuffix(":*")
    if prefix in ("", "*"):
        return _dead(PROVEN, "`:*` needs a command before it", "*")
    if prefix.endswith(" "):
        why = "`:*` must follow the command with no space between"
        if re.match(_OPERAND_BEGINS_WITH_COLON, prefix):
            return _dead(PROVEN, why, f"{prefix}:**")
        return _dead(PROVEN, why, f"{prefix}*", fix="unsafe")
    if "*" in bare[:-2]:
        return _second_wildcard(prefix, bare, place)
    if re.search(r"\w[/=:]$", prefix):
        return _unfinished_word(prefix, bare, place)
    return _script_name_cut_short(prefix, place)


def _second_wildcard(prefix: str, bare: str, place: Place) -> Diagnosis:
    words = bare[:-2].split()
    # `rm -rf /*` and `ls *.py` are commands that may be typed just so.
    has_file_pattern = re.search(r"\*\.|/\*", " ".join(words[1:]))
    takes_all_files = words[-1] == "*" and re.search(_TAKES_DOT_FILES, bare)
    evidence = Evidence.proven_if(not has_file_pattern and not takes_all_files)
    why = "in a rule that ends in `:*`, any other `*` is not a wildcard"
    if place.restricts:
        return _dead(evidence, why, prefix.removesuffix("*") + "*", fix="unsafe")
    return _dead(evidence, why, *([prefix] if prefix.endswith("*") else [prefix, f"{prefix} *"]))


def _unfinished_word(prefix: str, bare: str, place: Place) -> Diagnosis:
    """As in `./scripts/:*` and `dd if=:*`."""
    has_arguments = len(bare[:-2].split()) > 1
    evidence = Evidence.proven_if(not (has_arguments and prefix.endswith("/")))
    why = f"`:*` means a space and then anything, so it misses text joined to {quoted(masked(prefix).split()[-1])}"
    if not place.restricts and re.fullmatch(r"(\w+=\S* )*\w+=", prefix):  # `NAME=*` would allow any command
        return _dead(evidence, why, help="Write the variable's value and the command that follows it.")
    return _dead(evidence, why, f"{prefix}**" if prefix.endswith(":") else f"{prefix}*", fix="unsafe")


def _script_name_cut_short(prefix: str, place: Place) -> Diagnosis | None:
    """`npm run test:*` looks as if it matched `npm run test:unit`."""
    script = re.fullmatch(r"(?:npm run|(?:pnpm|yarn|bun)(?: run)?) ([\w:-]+)", prefix)
    manifest = place.session.workspace.files.read(paths.child(place.session.cwd, "package.json")) if script else None
    if script is None or manifest is None:
        return None
    scripts = parse_json(manifest).root.fields_at("scripts")
    missed = next((name for name in scripts if name.startswith(f"{script[1]}:")), None)
    if missed is None:
        return None
    why = f"`:*` means a space and then anything, so it misses the script `{missed}`"
    is_subcommand = " run " not in prefix and script[1] in ("install", "add", "update", "publish", "audit", "test")
    if script[1] not in scripts and not is_subcommand:
        return _dead(SUSPECTED, why, f"{prefix}:**")  # a package below may have a script of that name
    diagnosis = too_narrow("Bash", why, f"{prefix}:*", f"{prefix}:**")
    return diagnosis if place.restricts else diagnosis._replace(impact=ADVICE)


def _allows_too_little(content: str, bare: str) -> Diagnosis | None:
    if re.fullmatch(_NEEDS_ARGUMENTS, bare):
        why = "without a `*` it matches only the command with no arguments"
        remedy = f"Add the subcommand or arguments that Claude needs. `Bash({content} *)` would allow all of them."
        return too_narrow("Bash", why, f"{content} *", help=remedy)
    commands = re.split(r" (?:&&|\|\|?) ", bare)
    if len(commands) == 1 or "*" not in bare or "(" in bare or bare != content:
        return None
    why = "each command of a line must be allowed by a rule of its own"
    remedy = "Remove it, or put the line in a script and allow that. A rule for each command would allow each alone."
    if "*" in bare.removesuffix(":*"):
        diagnosis = _dead(SUSPECTED, why, *commands)
    else:  # before `:*`, the very line still matches
        diagnosis = too_narrow("Bash", why, *commands)
    return diagnosis._replace(help=remedy)


def _restricts_too_little(content: str, bare: str) -> Diagnosis | None:
    redirection = re.search(_REDIRECTION, bare)
    if redirection and ("*" in bare.removesuffix(":*") or bare[0] == ">"):
        return _with_redirection(content, redirection[1], redirection[2])
    if re.fullmatch(_BEFORE_OPERANDS, bare) and not re.fullmatch(_NEEDS_NO_ARGUMENTS, bare):
        why = "without a `*` it matches that exact line only, and not the command with more arguments"
        return too_narrow("Bash", why, f"{content} *")
    if pipe := re.fullmatch(r"(curl|wget|cat|echo) ?\| ?(\w+)(:\*| ?\*)?", bare):
        return _dead(SUSPECTED, f"it leaves no room for the arguments of `{pipe[1]}`", f"{pipe[1]} * | {pipe[2]}*")
    if flag := re.fullmatch(r"(git push|git commit|\S*/\S+) (--force|--no-verify)(?::\*| ?\*)", bare):
        why = f"words are matched in order, so it misses `{flag[2]}` after another argument"
        return too_narrow("Bash", why, content, f"{flag[1]} * {flag[2]}*")
    return None


def _with_redirection(content: str, operator: str, target: str) -> Diagnosis:
    path = re.sub(r"^/(?!/)", "//", target.removesuffix(":*"))
    file_rules = [f"{'Read' if operator == '<' else 'Edit'}({path})"] if re.match(r"[\w./~]", path) else []
    why = "Claude Code removes redirections from a simple command before it tries the rule"
    if content[0] in "*>":  # it still matches a loop, or a line that is nothing but a redirection
        return Diagnosis("too-narrow", SUSPECTED, why, file_rules and [f"Bash({content})", *file_rules])
    return Diagnosis("never-matches", PROVEN, why, file_rules)


def _double_space(content: str, bare: str) -> Diagnosis | None:
    if "  " in bare and "*" not in bare:
        return _dead(SUSPECTED, "two spaces in a row match only two spaces", " ".join(content.split()))
    return None
