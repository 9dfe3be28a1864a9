"""The commands that a Makefile, a justfile or a program holds. Read by pattern, so some are missed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.memo import remembered
from cclint.source import Source, Span

_RULE = r"(?m)^([\w./%-][\w./% -]*+)::?(?!=)([^\n=]*+)(?:\n|\Z)((?:\t.*+\n?|[ \r]*+\n|#.*+\n)*+)"
_STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+'|`[^`\n]*+`)"""
_SPAWN = (
    r"(?:\b(?:run|call|check_call|check_output|Popen|system|exec|execa|(?:exec|execFile|spawn)(?:Sync|Async)?)\("
    r"|\b(?:cmd|command|CMD|COMMAND) = (?=\[))"
    rf"""(?=\s*+\[?\s*+(?:f?["'`]|sys\.executable))((?:{_STRING}|[^"'`\]){{=]){{1,400}}+)"""
)


class Target(NamedTuple):
    prerequisites: list[str]
    recipe: str  # shell text; a variable that the Makefile does not set stays a variable
    span: Span


@remembered
def make_targets(source: Source) -> dict[str, Target]:
    """In the order written."""
    values: dict[str, str] = dict(re.findall(r"(?m)^(\w++) *+[:?]?= *+([^\r\n]*)", source.text))

    def expanded(reference: re.Match[str]) -> str:
        return values.get(reference[1], "make" if reference[1] == "MAKE" else f"${reference[1]}")

    targets: dict[str, Target] = {}
    for rule in re.finditer(_RULE, source.text):
        recipe = re.sub(r"\$[({](\w+)[)}]", expanded, re.sub(r"(?m)^\t[@+-]*|\r", "", rule[3]))
        for name in rule[1].split():
            if not name.startswith("."):
                targets[name] = Target(rule[2].partition("#")[0].split(), recipe, source.span(*rule.span(1)))
    return targets


def make_names(text: str) -> list[str]:
    """What stands before the colon of each rule: targets, but also patterns, variables and `.DEFAULT`."""
    heads = re.findall(r"(?m)^ *+((?:[^\s:=#$]|\$[({][^\n)}]*+[)}]|\$|[ \t](?<!^\t))++):(?!:{0,2}=)", _unfolded(text))
    return [name for head in heads for name in head.rstrip("&").split()]


def phony_names(text: str) -> list[str]:
    """Make takes these for targets even without a rule, and then does nothing."""
    return " ".join(re.findall(r"(?m)^\.PHONY *+:([^\n#]*+)", _unfolded(text))).split()


def just_names(text: str) -> list[str]:
    """Recipes, aliases and modules."""
    recipes = re.findall(r"(?m)^@?([A-Za-z_][\w-]*+)(?:[ \t](?:[^\n:'\"]|'[^\n']*+'|\"[^\n\"]*+\")*+)?:(?!=)", text)
    return recipes + re.findall(r"(?m)^(?:alias|mod\??) +([\w-]+)", text)


def included_files(text: str) -> list[str]:
    """What a Makefile includes or a justfile imports, as written."""
    lines = re.findall(r"(?m)^ *+(?:[-s]?include|import\??)[ \t]++([^\r\n#]++)", _unfolded(text))
    return [word.strip("'\"") for line in lines for word in line.split()]


def _unfolded(text: str) -> str:
    return re.sub(r"\\\r?\n", " ", text)


def spawned_commands(source: Source) -> Iterator[tuple[list[str | None], Span]]:
    """The words of each process that a Python or JavaScript program starts. None stands for a computed word."""
    for call in re.finditer(_SPAWN, source.text):
        span = source.span(*call.span(1))
        if source.line(source.position(call.start()).line).text.lstrip().startswith(("#", "//", "*")):
            continue
        words: list[str | None] = []
        for literal, name in re.findall(rf"f?({_STRING})|([\w.]++)", call[1]):
            if literal:
                words += (None if "{" in word else word for word in literal[1:-1].split())
            else:
                words.append("python" if name == "sys.executable" else None)
        if source.text.startswith("=", span.end):
            words.pop()  # the name of a keyword argument
        yield words, span
