"""What a script's own messages suggest about its author's intent. This may make or cancel a warning, never an error."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cclint.phrases import quoted
from cclint.scripts.model import Write
from cclint.scripts.values import HOLE

_REFUSED = r"(?:blocked|blocking|denied|forbidden|prohibited|refus(?:ed|ing)|rejected|disallowed)\b"
# As in "Blocked: no force pushes", or "[guard] Denied".
_OPENS_WITH_REFUSAL = rf"^\W*(?:\w+\]\W*)?{_REFUSED}"
# As in "Force pushes are blocked", and not in "Issues labelled blocked are hidden".
_REFUSAL = (
    rf"(?:(?:^|\n)\W*(?:\S+ ){{0,2}}|[.:!-] |\b(?:is|are|was|been) (?:\w+ly )?){_REFUSED}|\b{_REFUSED}(?! \w)"
    r"|\b(?:off.limits|not (?:allowed|permitted)|is (?:protected|read.only))\b"
)
# As in "Please run the tests before you finish".
_ORDER = (
    r"(?:^|[.:!\n] *)\W*(?:please |always |never |do not |don't |remember\b|reminder\b|make sure|be sure|ensure )"
    r"|\byou (?:must|should|need to)\b|\bbefore (?:you )?(?:finish|stop|continu|commit)|\binstead\b"
    r"|(?:^|[.:!] )\W*(?:run|update|add|use|fix|review|follow|consider) (?!complete|finish|pass|fail|done|succe|start)"
)
# As in "[guard] Warning: this file is generated".
_ADVICE = (
    r"^\W*(?:[\w -]{1,30}[]:]\W*)?(?:warn(?:ing)?\b|(?:caution|hint|tip|advisory|suggestion|important)[]:])"
    r"|^\s*[\N{WARNING SIGN}\N{ELECTRIC LIGHT BULB}]"
)
# As in "Claude: update the changelog".
_TO_CLAUDE = r"(?:^|\n)\W*(?:claude[:,]|(?:note|reminder) (?:to|for) claude)|<system-reminder>"
# As in "jq is required".
_OWN_TROUBLE = (
    r"not (?:installed|found|set|available)|(?:failed|unable) to|could ?n.t|could not|\busage:|invalid (?:json|input)"
    r"|\bpars(?:e|ing)\b|(?:jq|python3?|node|input|path|argument)\W* is required|no input|permission denied"
    r"|\bno (?:\w+ )?(?:key|token) found"
)
# As in "Warning: this would be blocked".
_LENIENCE = r"\bwarn|non.?blocking|not block|would (?:be|have)|dry.run|\ballow(?:ing)\b|\badvisory|bypassed|skipp"

# These serve every language at once, since one program is often written inside another.
_LONG_STRING = r"""(?s)(?<![ \t])([ \t]*+)("{3}|'{3}).*?(?:\2|\Z)"""
_BLOCK_COMMENT = r"(?ms)^[ \t]*+/\*[*\s].*?(?:\*/|\Z)"
_CODE_THEN_COMMENT = r"""(?m)^((?:"[^"\n]*+"|'[^'\n]*+'|(?<=\S)[#/]|/(?!/)|[^"'#/\n])*+)(?:#|//).*"""


@lru_cache(maxsize=256)
def without_comments(code: str) -> str:
    def unless_docstring(string: re.Match[str]) -> str:
        return "" if code[string.start() - 1 : string.start()] in ("", "\n") else string[0]

    rest = re.sub(_BLOCK_COMMENT, "", re.sub(_LONG_STRING, unless_docstring, code))
    return re.sub(_CODE_THEN_COMMENT, r"\1", rest)


def words_of(writes: Iterable[Write]) -> str:
    return "\n".join(write.text for write in writes if not write.foreign)


def excerpt(text: str) -> str:
    return quoted(text.replace(HOLE, "…"), 60)


def refuses(text: str) -> bool:
    is_hedged = is_lenient(text) or reports_own_trouble(text)
    return _says(_OPENS_WITH_REFUSAL, text) or (_says(_REFUSAL, text) and not is_hedged)


def gives_order(text: str) -> bool:
    return _says(_ORDER, text)


def warns(text: str) -> bool:
    return _says(_ADVICE, text)


def addresses_claude(text: str) -> bool:
    return _says(_TO_CLAUDE, text)


def reports_own_trouble(text: str) -> bool:
    """Such as a missing program."""
    return _says(_OWN_TROUBLE, text)


def may_report_own_trouble(text: str) -> bool:
    return _says(r"error|fail|missing|cannot|can.t|\bnot (?:a|in|inside|exist)\b|no such|require|install|unknown", text)


def is_lenient(text: str) -> bool:
    return _says(_LENIENCE, text)


def _says(pattern: str, text: str) -> bool:
    # Runs of punctuation are cut short, or `\W*` would be slow on a long banner.
    return re.search(pattern, re.sub(r"(\W{8})\W+(\W\W)", r"\1\2", text[:5_000]), re.IGNORECASE) is not None
