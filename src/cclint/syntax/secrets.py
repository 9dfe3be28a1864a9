"""Recognises credentials, so that they can be reported and kept out of every output.

Masking is generous and reporting is strict: each secret that is found is also masked.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.memo import remembered
from cclint.source import Source, Span

# What it is, text that each one holds, and its form. Looking for the text first is far quicker than any pattern.
_ISSUED = (
    ("an API key", "sk-", r"sk-(?<![\w-]sk-)(?:ant-[\w-]{20,}|(?=[\w-]{0,200}\d)[\w-]{32,})"),
    ("a GitHub token", "_", r"gh(?<!\wgh)[pousr]_[A-Za-z0-9]{30,}"),
    ("a GitHub token", "github_pat_", r"github_pat_\w{30,}"),
    ("a GitLab token", "glpat-", r"glpat-[\w-]{20,}"),
    ("a Slack token", "xox", r"xox[abeprs]-[\w-]{20,}"),
    ("a Stripe key", "k_live_", r"[rs]k_live_[A-Za-z0-9]{20,}"),
    ("an AWS access key", "AKIA", r"AKIA[A-Z0-9]{16}\b"),
    ("a Google API key", "AIza", r"AIza[\w-]{35}"),
    ("an npm token", "npm_", r"npm_[A-Za-z0-9]{36}"),
    ("a Hugging Face token", "hf_", r"hf_(?<!\whf_)[A-Za-z0-9]{34}\b"),
    ("a Supabase token", "sbp_", r"sbp_[0-9a-f]{40}"),
    (
        "a Slack webhook",
        "hooks.slack.com",
        r"hooks\.slack\.com/services/T\w{1,20}/B\w{1,20}/(?P<value>[A-Za-z0-9]{24})",
    ),
    ("a private key", "PRIVATE KEY-", r"PRIVATE KEY-{5}(?:\s|\\[rn]){1,9}(?P<value>(?:[A-Za-z0-9+/=]|\\[rn]){60,})"),
)
_NAME = r"(?i:token|secret|passw(?:or)?d|passphrase|credentials?|authorization|[_?&-](?:key|pat|pass|pwd)|apikey)"
_TELLING_WORDS = ("token", "secret", "pass", "credential", "authorization", "key", "pat", "pwd")
_VALUE = r"""(?i:(?:bearer|basic|token) )?(?P<value>(?<=["'])[^"'\\\r\n]{4,}|[^\s"'`\\,;&]{4,})"""
_ASSIGNED = rf"""{_NAME}[\\"']{{0,2}}[ \t]{{0,9}}[:=][ \t]{{0,9}}[\\"']{{0,2}}{_VALUE}"""
_OPTION = rf"""--[\w-]{{0,30}}{_NAME}(?:",[ \t]{{0,9}}"| ["']?)(?!-){_VALUE}"""
_BEARER = r"(?i:bearer) (?P<value>[\w+/=.~-]{12,})"
_IN_URL = r"://[\w.%+-]{0,99}:(?P<value>[^\s@/\"'`]{1,200})@(?P<host>[\w.-]*)"
# An item of a list with a line to itself, as the value after `"--api-key",` may be.
_LONE = r"(?=[\w+/=.-]{0,200}\d)(?P<value>[\w+=-]{20,})"
_OPTION_ABOVE = rf'--[\w-]{{0,30}}{_NAME}",\s{{1,99}}"{_LONE}"(?=,?[ \t]*\]?,?\r?$)'
_LOGIN = (
    r"""(?:curl\b.{0,200}? (?:-u ?|--user[ =])["']?[^\s:]{0,99}:|mysql\w{0,5}\b.{0,200}? -p["']?)(?P<value>[^\s"'`]+)"""
)
_KEY_BLOCK = r"PRIVATE KEY-{5}(?P<value>(?:(?:\s|\\[rn]){1,20}[A-Za-z0-9+/=]{4,}+(?=\r?$|\\[rn]| [-A-Za-z0-9+/]))+)"
_LONG_WORD = r"[A-Za-z0-9]{20,}"
# A text that a pattern matches holds one mark of each group.
_MARKS: dict[str, list[tuple[str, ...]]] = {
    _ASSIGNED: [(":", "="), _TELLING_WORDS],
    _OPTION: [("--",), _TELLING_WORDS],
    _OPTION_ABOVE: [("--",), ('",',), _TELLING_WORDS],
    _BEARER: [("bearer ",)],
    _KEY_BLOCK: [("private key-",)],
    _IN_URL: [("://",)],
    _LOGIN: [("curl", "mysql")],
}

_NOT_LITERAL = r"[$%<{\[(~]|\.{0,2}/|\w+://"
_PLACEHOLDER = r"(?i)example|your|xxxx|\.\.\.|\*\*\*|…|placeholder|change.?(?:me|this)|replace|redacted|dummy|[_-]here"
_TEACHING = r"(?i)12345|abcde|abc123|a1b2c3|fake|sample|test|secret|passw|(\w)\1{5}"
_PUBLIC = r"(?i)(?:publi|anon|cache|project|model|page|idempotency)[\w-]*\Z"  # at the start of a key's name
_LOCAL_HOST = r"localhost|127\.0\.0\.1|[\w-]*|.*\b(?:example|local|test|internal|invalid)\b.*"
_LETTERS_AND_DIGITS = bytes(ord("a" if chr(code).isalnum() else " ") for code in range(256))
_KEY_REACH, _NAME_REACH = 4000, 250  # characters between a secret and what gives it away
_SHOWN = 4  # of an issued token, where they tell only its kind


class Secret(NamedTuple):
    kind: str
    start: int  # of the text that gives it away, such as its key
    value_start: int
    end: int


def find_secrets(text: str, *, prose: bool = False) -> list[Secret]:
    """Credentials that look real. `prose` may run to megabytes, and may teach by example."""
    found: dict[int, Secret] = {}  # by where each ends
    for start, end in _likely_lines(text) if prose else [(0, len(text))]:
        for kind, match in _matches(text[start:end], prose):
            value_start, value_end = (start + offset for offset in match.span(match.lastgroup or 0))
            found.setdefault(value_end, Secret(kind, start + match.start(), value_start, value_end))
    for match in re.finditer(_IN_URL, text):
        if _looks_chosen(match["value"], 12 if prose else 6) and not re.fullmatch(_LOCAL_HOST, match["host"]):
            found.setdefault(match.end("value"), Secret("a password", match.start(), *match.span("value")))
    return sorted(found.values(), key=lambda secret: secret.start)


@remembered
def secrets_in(source: Source) -> list[Secret]:
    return find_secrets(source.text, prose=source.path.endswith(".md"))


def masked(text: str) -> str:
    """`text` with whatever may be a secret starred out. Its lines and columns stay."""
    hidden = [
        match.span("value") if match.lastgroup else (match.start() + _SHOWN, match.end()) for _, match in _issued(text)
    ]
    for pattern in _worth_trying(text, _ASSIGNED, _OPTION, _OPTION_ABOVE, _BEARER, _KEY_BLOCK, _IN_URL, _LOGIN):
        matches = re.finditer(pattern, text, re.MULTILINE)
        hidden += (match.span("value") for match in matches if not re.match(_NOT_LITERAL, match["value"]))
    hidden += (match.span() for match in re.finditer(_LONG_WORD, text) if _is_generated(match[0]))
    if not hidden:
        return text
    characters = list(text)
    for start, end in hidden:
        characters[start:end] = re.sub(r"[^\r\n]", "*", text[start:end])
    return "".join(characters)


def masked_at(span: Span, text: str) -> str:
    """`text`, masked as it would be in place of `span`: what gives a secret away may stand before or after it."""
    if not text.strip():
        return text
    whole = span.source.text
    is_in_key = "PRIVATE KEY" in whole[max(span.start - _KEY_REACH, 0) : span.start]
    before = whole[max(span.start - (_KEY_REACH if is_in_key else _NAME_REACH), 0) : span.start]
    after = whole[span.end : span.end + _NAME_REACH]
    return masked(before + text + after)[len(before) : len(before) + len(text)]


def without_secrets_of(source: Source, text: str) -> str:
    """For text that quotes `source`, and may have left out the key that gives a value away."""
    for secret in secrets_in(source):
        value = source.text[secret.value_start : secret.end]
        text = text.replace(value, "*" * len(value))
    return text


def _issued(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for kind, mark, pattern in _ISSUED:
        if mark in text:
            yield from ((kind, match) for match in re.finditer(pattern, text))


def _matches(text: str, prose: bool) -> Iterator[tuple[str, re.Match[str]]]:
    for kind, match in _issued(text):
        value = match[match.lastgroup or 0]
        if not re.search(_PLACEHOLDER, value) and not (prose and re.search(_TEACHING, value)):
            yield kind, match
    for pattern in _worth_trying(text, _ASSIGNED, _OPTION, _OPTION_ABOVE, _BEARER):
        for match in re.finditer(pattern, text, re.MULTILINE):
            is_password = match[0].lower().lstrip("_-").startswith("pass")
            is_public = re.search(_PUBLIC, text[max(match.start() - 30, 0) : match.start()])
            if not is_public and _looks_random(match["value"], 10 if is_password else 16):
                yield "a credential", match


def _worth_trying(text: str, *patterns: str) -> list[str]:
    lowered = text.lower()
    return [one for one in patterns if all(any(mark in lowered for mark in marks) for marks in _MARKS[one])]


def _likely_lines(text: str) -> Iterator[tuple[int, int]]:
    """Each line that has a long run of letters and digits, with the line above. One quick pass finds them."""
    classes = text.encode("ascii", "replace").translate(_LETTERS_AND_DIGITS) + b" "
    done = 0
    while (start := classes.find(b"a" * 16, done)) >= 0:
        done = classes.find(b" ", start)
        if not text[start:done].isalpha():
            line_start, line_end = text.rfind("\n", 0, start), text.find("\n", done)
            done = len(text) if line_end < 0 else line_end
            yield text.rfind("\n", 0, max(line_start, 0)) + 1, done


def _looks_chosen(value: str, shortest: int) -> bool:
    """Whether it is a value of someone's own, and no variable, path or stand-in."""
    stands_in = re.match(_NOT_LITERAL, value) or re.search(_PLACEHOLDER, value) or re.search(_TEACHING, value)
    return len(value) >= shortest and not stands_in and not re.fullmatch(r"[A-Z_]+|[a-z_]{1,9}", value)


def _looks_random(value: str, shortest: int) -> bool:
    return _turns(value) >= 3 and not re.search(r"[\s()]|\$\{|\.[a-z]{2,4}$", value) and _looks_chosen(value, shortest)


def _is_generated(word: str) -> bool:
    """Hashes, which name commits and files, are in one letter case."""
    return not word.islower() and not word.isupper() and _turns(word) >= 3


def _turns(value: str) -> int:
    """Names have a digit at the end of a word, if any. Generated values go back and forth."""
    return len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", value))
