"""What a script's own messages say about its author's intent."""

import re
from collections.abc import Iterable

from cclint.phrases import quoted
from cclint.scripts.model import Write
from cclint.scripts.values import HOLE

# As in "Blocked: no force pushes".
_REFUSAL = (
    r"\b(?:blocked|blocking|denied|forbidden|prohibited|refus(?:ed|ing)|rejected|disallowed|off.limits"
    r"|not (?:allowed|permitted)|is (?:protected|read.only))\b"
)
# As in "Please run the tests before you finish".
_ORDER = (
    r"(?:^|[.:!\n] *)\W*(?:please |always |never |do not |don't |remember\b|reminder\b|make sure|be sure|ensure )"
    r"|\byou (?:must|should|need to)\b|\bbefore (?:you )?(?:finish|stop|continu|commit)|\binstead\b"
    r"|(?:^|[.:!] )\W*(?:run|update|add|use|fix|review|follow|consider) (?!complete|finish|pass|fail|done|succe|start)"
)
# As in "Claude: update the changelog".
_TO_CLAUDE = r"(?:^|\n)\W*(?:claude[:,]|(?:note|reminder) (?:to|for) claude)|<system-reminder>"
# As in "jq is required".
_OWN_TROUBLE = (
    r"not (?:installed|found|set|available)|(?:failed|unable) to|could ?n.t|could not|\busage:|invalid (?:json|input)"
    r"|\bpars(?:e|ing)\b|(?:jq|python3?|node|input|path|argument)\W* is required|no input|permission denied"
)
# As in "Warning: this would be blocked".
_LENIENCE = r"\bwarn|non.?blocking|not block|would (?:be|have)|dry.run|\ballow(?:ing)\b|\badvisory|bypass|overrid|skipp"


def words_of(writes: Iterable[Write]) -> str:
    return "\n".join(write.text for write in writes if not write.foreign)


def excerpt(text: str) -> str:
    return quoted(text.replace(HOLE, "…"), 60)


def refuses(text: str) -> bool:
    return _says(_REFUSAL, text) and not is_lenient(text) and not reports_own_trouble(text)


def gives_order(text: str) -> bool:
    return _says(_ORDER, text)


def warns(text: str) -> bool:
    return _says(r"^\W*warning\b|^\s*\N{WARNING SIGN}", text)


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
