"""Placeholders for arguments, and text that is taken for one."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cclint.checks import subjects
from cclint.checks.rule import ADVICE, ERROR, PROVEN, REDUCED, SUSPECTED, WARNING, Context, file_rule
from cclint.checks.skills.examples import is_documentation, is_in_code
from cclint.claude.skills.body import is_looked_up, line_before, matches_in_body, positions
from cclint.claude.skills.files import Skill
from cclint.finding import Edit, Evidence, Finding, Fix, Impact
from cclint.memo import remembered
from cclint.phrases import closest, counted, listed, quoted
from cclint.source import Span
from cclint.syntax.markdown import covers, fences

# `/month`, `-20`, ` each` or `=¥150`
_AFTER_A_PRICE = re.compile(
    r"/(?:mo|month|yr|year|day|hr?|hour|user|seat|[MK]\w*|\d\w*|\w{2,4}\b(?![./]))\b|[-\N{EN DASH}]\$?\d\d"
    r"| (?:each|per|an? (?:day|month|year)|[mb]illion|USD|fee|off|budget|credit)\b"
    r"| ?[=≈] ?(?:[¥€£₹₩]|\d[\d.,]* ?[円元€])"
)
# `costs `, `price: ` or `~`
_BEFORE_A_PRICE = r"(?i)(?:\b(?:costs?|price[sd]?|pay|charges?|spend|under|worth|fee)\W{1,4}(?:is |of )?|[~≤≥] ?)\Z"
_AMOUNT = r"\$\d[\d.,]\d"
# Signs of code that numbers its own parameters: a shell function, a script, awk or SQL.
_HAS_OWN_PARAMETERS = r"\(\) *\{|\bfunction |#!/|\b(?:awk|sed|perl|rewrite|WHERE|VALUES)\b|\.replace"
_SHELL_OR_PROSE = r"\s*[`~]+(?:(?:ba|z)?sh|shell|console|text|markdown|md|!)?\s"  # the first line of a fence
_WITHOUT_DOLLARS = r"\s*[`~]+(?:python|py|yaml|json)\s"  # languages in which `$1` means nothing
_OTHER_SYNTAX = re.compile(r"\$(?:\{\w+\}|[A-Za-z]\w*|@)")
_TEMPLATE = re.compile(r"\{\{ ?[A-Za-z]\w* ?\}\}")
_INDEXED = re.compile(r"\$ARGUMENTS\[([0-9])\]")
# A hint of what may be several words.
_FREE_TEXT = r"(?i)prompt|descri|question|message|text|reason|requirement|title|query|request|topic|task|\.\.\."
_MEANS_ALL = ("args", "arguments", "argument", "@")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def _hinted(skill: Skill) -> list[str]:
    """The arguments that `argument-hint` shows."""
    hint = skill.fields.fields.get("argument-hint")
    written = "" if hint is None or hint.string == "" else hint.string or hint.span.text
    return re.findall(r"\[[^\]]*\]|<[^>]*>|[^\s\[<]+", written)


def _takes_arguments(skill: Skill) -> bool:
    is_shown_with_one = re.search(rf"/{re.escape(skill.name.rpartition(':')[2])} [a-z<\[-]", skill.description)
    is_declared = skill.fields.fields.keys() & {"argument-hint", "arguments"}
    return bool(is_declared or is_shown_with_one) or "$ARGUMENTS" in skill.source.text


@remembered
def _numbered(skill: Skill) -> list[Span]:
    """None in a skill that takes no arguments and has them only below an open fence, which spares a parse."""
    found, text = positions(skill), skill.source.text
    if not found or skill.is_command or _takes_arguments(skill):
        return found
    fence_lines = [line.start() for line in re.finditer(r"(?m)^ *```", text)]
    return [] if all(bisect(fence_lines, span.start) % 2 for span in found) else found


@remembered
def _accidents(skill: Skill) -> list[Span]:
    """The placeholders that are really a price, or a parameter of some code."""
    found = _numbered(skill)
    if not found:
        return []
    scripts = [fence for fence in fences(skill.source) if "$" in fence.text and _is_script(skill, fence.text)]
    in_prose = {span for span in found if not is_in_code(span)}
    prices = in_prose if _lists_prices(skill, in_prose) else set(filter(_is_price, in_prose))
    meant = {span.text for span in in_prose - prices}
    # Where the arguments come as a whole, and the prose never counts them, the code does not either.
    is_whole = "$ARGUMENTS" in skill.source.text and not meant and len(_hinted(skill)) < 2

    def is_parameter(span: Span) -> bool:
        is_own = covers(scripts, span.start) or re.search(_HAS_OWN_PARAMETERS, line_before(span))
        return bool(is_own or (is_whole and span.text != "$0")) and span.text not in meant

    return [span for span in found if span in prices or (span not in in_prose and is_parameter(span))]


def _is_script(skill: Skill, fence: str) -> bool:
    is_outline = re.match(_SHELL_OR_PROSE, fence) or (_hinted(skill) and re.match(_WITHOUT_DOLLARS, fence))
    return not is_outline or re.search(_HAS_OWN_PARAMETERS, fence) is not None


def _lists_prices(skill: Skill, in_prose: set[Span]) -> bool:
    numbers, hinted = {int(span.text[1]) for span in in_prose}, len(_hinted(skill))
    skips_numbers = len(numbers) < max(numbers, default=0) and hinted <= max(numbers)
    return skips_numbers or bool(not skill.is_command and not hinted and re.search(_AMOUNT, skill.source.text))


def _is_price(span: Span) -> bool:
    return bool(_AFTER_A_PRICE.match(span.source.text, span.end) or re.search(_BEFORE_A_PRICE, line_before(span)))


@file_rule("skill-text-taken-for-argument", WARNING, subjects.skills)
def skill_text_taken_for_argument(skill: Skill, context: Context) -> Iterator[Finding]:
    accidents = _accidents(skill)
    if not accidents or is_documentation(skill):
        return
    first = min(accidents, key=lambda span: span.text)
    index = int(first.text[1])
    hinted = _hinted(skill)
    if hinted:
        most = max(len(list(words)) for _, words in groupby(hinted, key="|".__eq__))  # `a | b` is one argument
        is_near_price = not is_in_code(first) and index <= most + 1
        is_likely = index < most or any(re.search(_FREE_TEXT, word) for word in hinted) or is_near_price
    elif skill.fields.string_at("argument-hint") == "" and "$ARGUMENTS" not in skill.source.text:
        is_likely = False  # it says that it takes none
    else:
        is_likely = _takes_arguments(skill) or (first.text == "$1" and not is_in_code(first))
    if not (is_likely or hinted or skill.is_command) and index > 1:
        return  # a skill that takes no arguments is seldom given that many
    message = (
        f"This `{first.text}` looks like {'part of the code' if is_in_code(first) else 'a price'}, but Claude Code "
        f"replaces it with the {_ORDINALS[index]} argument whenever the {skill.noun} is given one."
    )
    message += f" The same goes for {counted(len(accidents) - 1, 'other place')} here." if accidents[1:] else ""
    remedy = f"To keep it as it is, write `\\{first.text}`."
    remedy += " If it does stand for an argument, count from `$0`." if index else ""
    yield Finding(SUSPECTED, first, message, remedy, impact=Impact.FULL if is_likely else ADVICE)


@file_rule("skill-arguments-from-one", ERROR, subjects.skills)
def skill_arguments_from_one(skill: Skill, context: Context) -> Iterator[Finding]:
    accidents = set(_accidents(skill))
    digits = [span._replace(start=span.start + 1) for span in _numbered(skill) if span not in accidents]
    digits += (skill.source.span(*match.span(1)) for match in matches_in_body(skill, _INDEXED))
    numbers, hinted = {int(span.text) for span in digits}, len(_hinted(skill))
    if min(numbers, default=0) != 1 or skill.fields.get("arguments"):
        return
    in_prose = not all(map(is_in_code, digits))
    if not (in_prose or skill.is_command or _takes_arguments(skill)):
        return
    if hinted > max(numbers) and "$ARGUMENTS" in skill.source.text:
        return  # the first may be left to the model
    first = next(span for span in digits if span.text == "1")
    span = first._replace(start=first.start - 1) if line_before(first).endswith("$") else first
    message = "Claude Code counts arguments from 0, so this is the second argument, and not the first."
    remedy = "Write `$0` for the first word, `$1` for the second, or `$ARGUMENTS` for all that is typed."
    # Only the hint shows what the numbers stand for. Beside `$ARGUMENTS`, they may be anything.
    is_proven = hinted >= max(numbers) and "$ARGUMENTS" not in skill.source.text
    # A lone `$1` stays as it is when one word is typed, and the model finds that word appended.
    is_lost = len(numbers) > 1 or any(is_looked_up(skill, digit) for digit in digits)
    yield Finding(Evidence.proven_if(is_proven), span, message, remedy, impact=Impact.FULL if is_lost else REDUCED)


class _Placeholder(NamedTuple):
    """One that is not replaced."""

    span: Span
    name: str
    meant: str | None  # None for a name that is hinted, and not declared


@file_rule("skill-argument-not-replaced", ERROR, subjects.skills, fix="unsafe")
def skill_argument_not_replaced(skill: Skill, context: Context) -> Iterator[Finding]:
    if skill.argument_names and (misdeclared := _misdeclared(skill)):
        yield misdeclared
    elif found := list(_unreplaced(skill)):
        span, name, meant = max(found, key=lambda one: is_looked_up(skill, one.span))
        names = ", ".join("-".join(re.findall(r"\w+", word)) for word in _hinted(skill))
        respell = "" if span.text == f"${name.lower()}" else f", and write `${name.lower()}`"
        remedy = f"Write `{meant}`." if meant else f"Add `arguments: [{names}]` to the frontmatter{respell}."
        # Elsewhere the text may tell of another language's variables.
        uses_arguments = "$ARGUMENTS" in skill.source.text or positions(skill)
        awaits_arguments = (skill.is_command or _takes_arguments(skill)) and not uses_arguments
        evidence = Evidence.proven_if(awaits_arguments or name not in _MEANS_ALL)
        if is_looked_up(skill, span):
            effect, impact = "the command or path goes without the arguments", Impact.FULL
        else:
            effect, impact = "the model has to guess what belongs here", REDUCED
        fix = (lambda: _respelt(found)) if evidence is PROVEN else None
        yield Finding(evidence, span, f"`{span.text}` is not replaced, so {effect}.", remedy, fix, impact=impact)


def _unreplaced(skill: Skill) -> Iterator[_Placeholder]:
    declared, hinted = skill.argument_names, [word.strip("[]<>") for word in _hinted(skill)]
    for match in matches_in_body(skill, _OTHER_SYNTAX) + matches_in_body(skill, _TEMPLATE):
        name = match[0].strip("${} ")
        meant = _placeholder_for(name, declared)
        if meant == match[0] or (meant is None and (declared or name.lower() not in hinted)):
            continue
        span = skill.source.span(*match.span())
        if line_before(span).endswith("\\") or f"{name}=" in skill.source.text:
            continue
        is_unmistakable = (name == "ARGUMENTS" or name in declared) and not line_before(span).endswith("`")
        if is_unmistakable or not is_in_code(span):
            yield _Placeholder(span, name, meant)


def _respelt(found: list[_Placeholder]) -> Fix | None:
    """Only the braces and the letter case change. In code, the text may be a sample."""
    edits = []
    for span, name, meant in found:
        if meant is None or meant.strip("${}").lower() != name.lower() or name.isdigit():
            return None
        if is_in_code(span) or re.match(r"[\w\[]", span.source.text[span.end : span.end + 1]):
            return None
        edits.append(Edit(span, meant))
    return Fix("Write the placeholders as Claude Code reads them", edits)


def _placeholder_for(name: str, declared: list[str]) -> str | None:
    if own := next((argument for argument in declared if argument.lower() == name.lower()), None):
        return f"${own}"
    if name.isdigit():
        return f"${name}"
    if name == "CLAUDE_SESSION_ID":
        return f"${{{name}}}"
    is_misspelt = name.startswith("ARG") and not name.startswith("ARGUMENTS") and closest(name, ["ARGUMENTS"])
    return "$ARGUMENTS" if name.lower() in _MEANS_ALL or is_misspelt else None


def _misdeclared(skill: Skill) -> Finding | None:
    """Commas, brackets and dollar signs in `arguments` become part of the names."""
    field, declared = skill.fields.fields["arguments"], skill.argument_names
    words = [re.findall(r"[^\W\d][\w-]*", written) for written in declared]
    meant = [name for found in words for name in (found[:1] if field.items else found)]
    used = {match[0][1:] for match in matches_in_body(skill, _OTHER_SYNTAX)}
    lost = next((name for name in meant if name in used and name not in declared), None)
    if lost is None:
        return None
    message = f"`${lost}` is not replaced: the names that this declares are {listed(list(map(quoted, declared)))}."
    return Finding(PROVEN, field.span, message, f"Write a list of the names alone, such as `[{lost}]`.")
