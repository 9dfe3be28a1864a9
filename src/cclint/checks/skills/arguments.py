"""Placeholders for arguments, and text that is taken for one."""

import re
from collections.abc import Iterator

from cclint.checks import subjects
from cclint.checks.rule import ERROR, NOTE, WARNING, Context, file_rule
from cclint.claude.skills.body import is_in_code, line_before, matches_in_body, positions
from cclint.claude.skills.files import Skill
from cclint.edits.yaml import add_field, replace_value
from cclint.finding import Edit, Finding, Fix
from cclint.memo import remembered
from cclint.phrases import closest, counted, listed, quoted
from cclint.source import Span
from cclint.syntax.markdown import covers, fences

_AFTER_A_PRICE = re.compile(
    r"/(?:mo|month|yr|year|day|hr?|hour|user|seat|[MK]\w*|\d\w*|\w{2,4}\b(?![./]))\b|[-\N{EN DASH}]\$?\d\d"
    r"| (?:each|per|an? (?:day|month|year)|[mb]illion|USD|fee|off|budget|credit)\b"
)
_BEFORE_A_PRICE = r"(?i)(?:\b(?:costs?|price[sd]?|pay|charges?|spend|under|worth|fee)\W{1,4}(?:is |of )?|[~≤≥] ?)\Z"
_AMOUNT = r"\$\d[\d.,]\d"
_HAS_OWN_PARAMETERS = r"\(\) *\{|\bfunction |#!/|\b(?:awk|sed|perl|rewrite|WHERE|VALUES)\b|\.replace"
_SHELL_OR_PROSE = r"\s*[`~]+(?:(?:ba|z)?sh|shell|console|text|markdown|md|!)?\s"
_OTHER_SYNTAX = re.compile(r"\$(?:\{\w+\}|[A-Za-z]\w*|@)")
_TEMPLATE = re.compile(r"\{\{ ?[A-Za-z]\w* ?\}\}")
_INDEXED = re.compile(r"\$ARGUMENTS\[([0-9])\]")
_MEANS_ALL = ("args", "arguments", "argument", "@")


def _hinted(skill: Skill) -> list[str]:
    """The arguments that `argument-hint` shows."""
    hint = skill.fields.fields.get("argument-hint")
    written = "" if hint is None else hint.string or hint.span.text
    return re.findall(r"\[[^\]]*\]|<[^>]*>|[^\s\[<]+", written)


def _takes_arguments(skill: Skill) -> bool:
    return bool(skill.fields.fields.keys() & {"argument-hint", "arguments"}) or "$ARGUMENTS" in skill.source.text


@remembered
def _accidents(skill: Skill) -> list[Span]:
    """The placeholders that are really a price, or a parameter of some code."""
    found = positions(skill)
    if not found:
        return []
    holders = (fence for fence in fences(skill.source) if "$" in fence.text and re.search(r"\$\d", fence.text))
    scripts = [
        one for one in holders if not re.match(_SHELL_OR_PROSE, one.text) or re.search(_HAS_OWN_PARAMETERS, one.text)
    ]
    in_prose = {span for span in found if not is_in_code(span)}
    numbers = {int(span.text[1]) for span in in_prose}
    has_gap = len(numbers) < max(numbers, default=0) and len(_hinted(skill)) <= max(numbers)
    is_price_list = has_gap or (
        numbers and not skill.is_command and not _hinted(skill) and re.search(_AMOUNT, skill.source.text)
    )
    prices = {span for span in in_prose if is_price_list or _is_price(span)}
    meant = {span.text for span in in_prose - prices}
    # Where the arguments come as a whole, and the prose never counts them, the code does not either.
    is_whole = "$ARGUMENTS" in skill.source.text and not meant and len(_hinted(skill)) < 2

    def is_parameter(span: Span) -> bool:
        is_own = covers(scripts, span.start) or re.search(_HAS_OWN_PARAMETERS, line_before(span))
        return bool(is_own or (is_whole and span.text != "$0")) and span.text not in meant

    return [span for span in found if span in prices or (span not in in_prose and is_parameter(span))]


def _is_price(span: Span) -> bool:
    return bool(_AFTER_A_PRICE.match(span.source.text, span.end) or re.search(_BEFORE_A_PRICE, line_before(span)))


@file_rule("skill-text-taken-for-argument", ERROR, subjects.skills, fix="unsafe")
def skill_text_taken_for_argument(skill: Skill, context: Context) -> Iterator[Finding]:
    if (accidents := _accidents(skill)) and not skill.is_documentation:
        first = min(accidents, key=lambda span: span.text)
        number = int(first.text[1]) + 1
        if _takes_arguments(skill):
            level = ERROR if number <= 3 else WARNING
        else:
            is_near = first.text == "$1" and not is_in_code(first)  # any two words will do
            level = WARNING if skill.is_command or not skill.model_may_invoke or is_near else NOTE
        if level is NOTE and number > 2:
            return  # a skill that takes no arguments is seldom given that many
        message = (
            f"Given {counted(number, 'word')} or more as arguments, this `{first.text}` is replaced by word {number}."
        )
        message += f" The same goes for {counted(len(accidents) - 1, 'other')} here." if accidents[1:] else ""
        fix = Fix("Escape the dollar signs", [Edit(span, f"\\{span.text}") for span in accidents])
        yield Finding(level, first, message, f"Write `\\{first.text}`.", lambda: None if level is NOTE else fix)


@file_rule("skill-arguments-from-one", ERROR, subjects.skills, fix="unsafe")
def skill_arguments_from_one(skill: Skill, context: Context) -> Iterator[Finding]:
    accidents = set(_accidents(skill))
    used = [span._replace(start=span.start + 1) for span in positions(skill) if span not in accidents]
    used += (skill.source.span(*match.span(1)) for match in matches_in_body(skill, _INDEXED))
    numbers, hinted = {int(span.text) for span in used}, len(_hinted(skill))
    if min(numbers, default=0) != 1 or skill.fields.get("arguments"):
        return
    in_prose = not all(map(is_in_code, used))
    if not (in_prose or skill.is_command or _takes_arguments(skill)):
        return
    if hinted > max(numbers) and "$ARGUMENTS" in skill.source.text:
        return  # the first may be left to the model
    first = next(span for span in used if span.text == "1")
    fix = Fix("Count from 0", [Edit(span, str(int(span.text) - 1)) for span in used])
    message = "Arguments count from 0, so this is the second, and the first is never used."
    is_sure = hinted == max(numbers) or in_prose
    span = first._replace(start=first.start - 1) if line_before(first).endswith("$") else first
    yield Finding(
        ERROR if is_sure else WARNING, span, message, "Write `$0` for the first, `$1` for the second.", lambda: fix
    )


@file_rule("skill-argument-not-replaced", ERROR, subjects.skills, fix="unsafe")
def skill_argument_not_replaced(skill: Skill, context: Context) -> Iterator[Finding]:
    declared = skill.argument_names
    if declared and (misdeclared := _misdeclared(skill)):
        yield misdeclared
        return
    hinted = [word.strip("[]<>") for word in _hinted(skill)]
    edits, undeclared = [], []
    for match in matches_in_body(skill, _OTHER_SYNTAX) + matches_in_body(skill, _TEMPLATE):
        name = match[0].strip("${} ")
        meant = _placeholder_for(name, declared)
        if meant is None and name.lower() not in hinted:
            continue
        span = skill.source.span(*match.span())
        if meant == match[0] or (meant is None and declared) or line_before(span).endswith("\\"):
            continue
        is_unmistakable = (name == "ARGUMENTS" or name in declared) and not line_before(span).endswith("`")
        if f"{name}=" not in skill.source.text and (is_unmistakable or not is_in_code(span)):
            edits.append(Edit(span, meant or f"${name}"))
            undeclared += [name] * (meant is None)
    if edits:
        span, meant = edits[0]
        declares = undeclared and all(re.fullmatch(r"[\w-]+", word) for word in hinted)
        field = [add_field(skill.frontmatter, "arguments", f"[{', '.join(hinted)}]")] if declares else []
        remedy = f"Declare it: `arguments: [{', '.join(hinted)}]`." if undeclared else f"Write `{meant}`."
        fix = Fix("Write placeholders that are replaced", [*edits, *field]) if field or not undeclared else None
        # Elsewhere the text may tell of another language's variables.
        awaits_arguments = (skill.is_command or _takes_arguments(skill)) and not _uses_arguments(skill)
        is_sure = awaits_arguments or span.text.strip("${} ") not in _MEANS_ALL
        message = f"`{span.text}` is not replaced: the model gets it as it is written."
        yield Finding(ERROR if is_sure else WARNING, span, message, remedy, lambda: fix)


def _uses_arguments(skill: Skill) -> bool:
    return "$ARGUMENTS" in skill.source.text or bool(positions(skill))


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
    names = f"[{', '.join(meant)}]"
    message = f"`${lost}` is not replaced: the names that this declares are {listed(list(map(quoted, declared)))}."
    fix = Fix("Write the names alone", [replace_value(field, names)])
    return Finding(ERROR, field.span, message, f"Write {quoted(names)}.", lambda: fix)
