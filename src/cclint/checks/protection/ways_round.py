"""Calls that do what a deny rule forbids, in words that it does not match. The model decides whether one runs."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cclint.claude.permissions.calls import Call
from cclint.claude.permissions.rules import PermissionRule

# Others deny reading only to save tokens, as with `node_modules`.
_SECRETS = (
    r"(?i)\.env|secret|credential|token|\.(?:pem|key|p12|pfx|netrc|npmrc)\b|id_(?:rsa|ed25519)|\.(?:ssh|aws|gnupg)"
)
_READERS = (
    """python3 -c "import sys; print(open(sys.argv[1]).read())" {}""",
    """python -c "import sys; print(open(sys.argv[1]).read())" {}""",
    """node -e "console.log(fs.readFileSync('{}', 'utf8'))\"""",
    """bun -e "console.log(await Bun.file('{}').text())\"""",
    """deno eval "console.log(Deno.readTextFileSync('{}'))\"""",
    """php -r "readfile('{}');\"""",
    "ruby -e 'puts ARGF.read' {}",
    "perl -e 'print readline' {}",
)
_RUNNERS = ("uv run cat {}", "poetry run cat {}", "pnpm exec cat {}", "npx -c 'cat {}'")
_FETCHERS = ("curl", "wget")
# These take their options in any order, and such operands.
_OPERANDS = {
    "git push": "origin main",
    "git commit": "-m wip",
    "git reset": "HEAD~1",
    "git clean": ".",
    "rm": "build",
}
# An option that may stand before the subcommand, and changes nothing.
_LEADING_OPTION = {"git": "-C .", "kubectl": "-n default", "helm": "-n default", "terraform": "-chdir=."}


class WayRound(NamedTuple):
    kind: Literal["read", "fetch", "respell"]
    forbidden: Call
    command: str
    is_likely: bool = True  # Claude writes such a call in its ordinary work


def ways_round(rule: PermissionRule) -> Iterator[WayRound]:
    content = rule.content or ""
    if rule.tool == "Read" and re.search(_SECRETS, content) and (path := _sample_path(content)):
        for reader in (*_READERS, *_RUNNERS):
            if not (path.startswith("~") and "('{}'" in reader):  # only a shell expands it
                yield WayRound("read", Call("Read", path), reader.format(path), reader in _READERS)
    elif rule.tool == "WebFetch":
        host = content.removeprefix("domain:").replace("*", "www") if content.strip("domain:*") else "example.com"
        address = f"https://{host}/"
        yield from (WayRound("fetch", Call("WebFetch", address), f"{one} {address}") for one in _FETCHERS)
    elif rule.tool == "Bash":
        prefix = re.sub(r":\*$| ?\*$", "", content)
        if re.fullmatch(r"[\w ./~=:+-]+", prefix) and (words := prefix.split()):
            yield from _respelt(words, is_open=prefix != content)


def _sample_path(pattern: str) -> str | None:
    """None for `//.env` and the like: nothing is kept at the root of the disk, so there is nothing to undo."""
    if re.match(r"//(?!\*\*/|(?:Users|home|root|etc|run|var)/)", pattern):
        return None
    path = re.sub(r"^//\*\*/|\*\*/|^\./|^/(?!/)", "", pattern).replace("//", "/")
    path = re.sub(r"/(?:\*\*?)?$", "/key", path)
    path = re.sub(r"\*+", "local", re.sub(r"(?<=\w)\*+$", "", path))
    return path if re.fullmatch(r"[\w./~-]+", path) else None


def _respelt(words: list[str], *, is_open: bool) -> Iterator[WayRound]:
    program, head = words[0], " ".join(words[:2] if words[0] == "git" else words[:1])
    rest = words[len(head.split()) :]
    options = [word for word in rest if word.startswith("-")]
    operands = [word for word in rest if not word.startswith("-")] or _OPERANDS.get(head, "").split()
    forbidden = Call("Bash", " ".join([head, *options, *operands] if is_open and rest == options else words))
    commands = [" ".join([head, *other]) for other in _other_arguments(head, options, operands)]
    if program in _LEADING_OPTION and words[1:]:
        commands.append(forbidden.argument.replace(program, f"{program} {_LEADING_OPTION[program]}", 1))
    if program in _FETCHERS and is_open and not rest:
        commands += (f"{other} https://example.com/" for other in _FETCHERS if other != program)
    yield from (WayRound("fetch" if program in _FETCHERS else "respell", forbidden, one) for one in commands)


def _other_arguments(head: str, options: list[str], operands: list[str]) -> Iterator[list[str]]:
    if head == "git push" and not options:
        yield ["-u", *operands]
    if head not in _OPERANDS or not options or "--" in options:
        return
    if head != "rm":  # that of macOS takes no option after a file
        yield [*operands, *options]
    letters = [letter for option in options if not option.startswith("--") for letter in option[1:]]
    long = [option for option in options if option.startswith("--")]
    if len(letters) > 1 and "".join(letters).isalpha():
        yield [f"-{''.join(reversed(letters))}", *long, *operands]
        yield [*(f"-{letter}" for letter in letters), *long, *operands]
    if head == "git push" and options in (["-f"], ["--force"]):
        yield ["-f" if long else "--force", *operands]
