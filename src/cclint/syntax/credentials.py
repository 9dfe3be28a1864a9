"""The forms that credentials take, and which of them look real enough to report."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cclint.memo import remembered
from cclint.source import Source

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

# A name tells of a secret by a word in it: `DB_PASSWORD`, `AccountKey`, `TOKEN_GITEA`, but not `TOKEN_FILE`.
_SECRET_WORD = (
    r"token|secret|passw(?:or)?d|passphrase|credentials?|authorization|[_?&-](?:key|pat|pass|pwd)"
    r"|(?:api|access|account|auth|license|master|private|secret|signing)key"
)
_ABOUT_A_SECRET = (
    "address|arn|budget|count|dir|endpoint|env|expiry|file|hash|header|helper|id|length|limit|mint|name|path|prefix|ref"
    "|sha|ttl|type|uri|url|usage|var|version"
)
_LATER_WORD = rf"(?![_a-z0-9]{{0,20}}?(?:{_SECRET_WORD})\b)_(?!(?:{_ABOUT_A_SECRET})s?(?![a-z]))[a-z0-9]{{1,20}}+"
_NAME = rf"(?i:(?:{_SECRET_WORD})(?:{_LATER_WORD}){{0,3}})"
_TELLING_WORDS = (
    "token",
    "secret",
    "pass",
    "credential",
    "authorization",
    "key",
    "pwd",
    "_pat",
    "-pat",
    "?pat",
    "&pat",
)

_IN_ESCAPED_QUOTES = r"""(?<=\\")[^"\\\r\n]{4,}"""  # \"two words\", inside a string of JSON
_IN_QUOTES = r"""(?<=")(?<!\\")(?:[^"\\\r\n]|\\.){4,}+|(?<=')[^'\r\n]{4,}"""
# `,`, `;` and `&` end a value only before a space, a quote or the next `name=`.
_BARE = r"""(?:[^\s"'`\\,;&]|[,;&](?![\s"'`\\&]|$|[\w-]{1,40}=[^=\s"'])){4,}+"""
_VALUE = rf"(?i:(?:bearer|basic|token) )?(?P<value>{_IN_ESCAPED_QUOTES}|{_IN_QUOTES}|{_BARE})"

# `API_KEY=value` and `"api_key": "value"`
_ASSIGNED = rf"""{_NAME}[\\"']{{0,2}}[ \t]{{0,9}}[:=][ \t]{{0,9}}[\\"']{{0,2}}{_VALUE}"""
# `--api-key value` and `"--api-key", "value"`
_OPTION = rf"""--[\w-]{{0,30}}{_NAME}(?:",\s{{0,99}}"| \\?["']?)(?!-){_VALUE}"""
# `npm config set _authToken value`
_SET = r"(?:config|configure|secrets) set (?:-\S{1,30} )?"
_CONFIGURED = rf"""{_SET}\S{{0,99}}?{_NAME}[\\"']{{0,2}} [\\"']{{0,2}}(?!-){_VALUE}"""
_BEARER = r"(?i:bearer) (?P<value>[\w+/=.~-]{12,})"
# Such a text holds one mark of each group.
_NAMED: dict[str, list[tuple[str, ...]]] = {
    _ASSIGNED: [(":", "="), _TELLING_WORDS],
    _OPTION: [("--",), _TELLING_WORDS],
    _CONFIGURED: [(" set ",), _TELLING_WORDS],
    _BEARER: [("bearer ",)],
}

# Programs that take a password after a short option, on a command line or in a list of `args`.
_ARGUMENT_TEXT = r"(?:[^\n;|&`]|(?<=[,\[\\\r])\n)"
_NO_ARGUMENT = r"(?:[^\w`]|args){1,200}?"
_DASH = r"""(?<=[\s"'])-"""
_GAP = r"""(?:",\s{0,99}"|[ =]?\\?["']?)"""
_PASSWORD = rf"""(?!-)(?P<value>{_IN_ESCAPED_QUOTES}|{_IN_QUOTES}|[^\s"'`]+?(?=\\?["'`]|\s|$))"""


def _command(program: str, option: str, subcommand: str = "") -> tuple[str, str]:
    """A text to look for first, and the pattern. It ends at the program's next mention, which keeps it quick."""
    start = rf"{program}(?<!\w{program})" + (rf"{_NO_ARGUMENT}{subcommand}\b" if subcommand else "")
    return subcommand or program, rf"{start}(?:(?!{program}){_ARGUMENT_TEXT}){{0,300}}?{_DASH}{option}{_PASSWORD}"


# Options with which a program reads a password from its input, each with a text to look for first.
_READ_FROM_INPUT = {
    "sudo -": r"sudo (?:-\w{1,9} )?-\w{0,9}S\b",
    "--password-stdin": "--password-stdin",
    "--with-token": "--with-token",
}
_PRINT = r"""(?:echo|printf) (?:-\w |\\?["']?%s\S{0,5} )?\\?["']?"""
# It ends at the next `echo`, which keeps it quick.
_PRINTED = _PRINT + r"""(?P<value>(?:(?!echo |printf )[^\n|"'`;]){1,200}?)\\?["']? ?\|[^\n|;&]{0,200}?"""

_LOGINS = (
    ("sshpass", rf"sshpass{_NO_ARGUMENT}{_DASH}p{_GAP}{_PASSWORD}"),  # a later `-p` is ssh's port
    _command("redis-cli", rf"a\b{_GAP}"),
    _command("mysql", r"""p(?!",)\\?["']?"""),  # with a space, what follows is the database
    _command("curl", rf"(?:u|-user){_GAP}[^\s:]{{0,99}}:"),
    *(_command(program, f"p{_GAP}", "login") for program in ("docker", "podman", "registry", "az", "oc")),
    _command("mariadb", r"""p(?!",)\\?["']?"""),
    _command("mongosh", rf"p\b{_GAP}"),
    _command("sqlcmd", f"P{_GAP}"),
    _command("curl", rf"(?:b|-cookie){_GAP}(?=[\w.-]{{1,99}}=)"),  # without a `=`, it names a file
    _command("gh", f"(?:b|-body){_GAP}", "secret set"),
    *((mark, _PRINTED + option) for mark, option in _READ_FROM_INPUT.items()),
    *((mark, rf"""{option}[^\n|;&<]{{0,200}}<<< ?\\?["']?{_PASSWORD}""") for mark, option in _READ_FROM_INPUT.items()),
)

# `://user:password@host` and `://token@host`. A password may hold an `@` or a `/`, but a port is no password.
_URL_PASSWORD = r"""(?!\d{1,5}[/?#]|\$\{\w+\}/)(?:[^\s"'`/]{1,300}|(?:(?!://)[^\s"'`@]){1,300}+)"""
_URL_USER = r"""(?:\$\{[^\s"'{}]{1,200}\}|[^\s"'`:/?#]){0,300}+(?=:)|[^\s"'`:/?#]{1,300}"""
_URL_LOGIN = rf"://(?P<user>{_URL_USER})(?::(?P<password>{_URL_PASSWORD})?)?@(?P<host>[\w.-]*)"

_VARIABLE_FIRST = r"\$[{(]|\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\d)(?:$|[\s/:.)\\])|%\w+%|%[sd]$"
_PLACE_FIRST = r"(?:~|\.{1,2})/|\w+://"
_PLACEHOLDER = r"(?i)example|your|xxxx|\.\.\.|\*\*\*|…|placeholder|change.?(?:me|this)|replace|redacted|dummy|[_-]here"
_TEACHING = r"(?i)12345|abcde|abc123|a1b2c3|fake|sample|test|secret|passw|(\w)\1{5}"
_PUBLIC = r"(?i)(?:publi|anon|cache|project|model|page|idempotency)[\w-]*\Z"  # at the start of a key's name
_LOCAL_HOST = r"localhost|127\.0\.0\.1|[\w-]*|.*\b(?:example|local|test|internal|invalid)\b.*"
_PUBLIC_HOST = r".*\bsentry\b.*"  # the key in its URLs is meant to be shipped
_LETTERS_AND_DIGITS = bytes(ord("a" if chr(code).isalnum() else " ") for code in range(256))


class Secret(NamedTuple):
    kind: str
    start: int  # of the text that gives it away, such as its key
    value_start: int
    end: int


def issued_tokens(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Those of well-known services, each with what it is."""
    for kind, mark, pattern in _ISSUED:
        if mark in text:
            yield from ((kind, match) for match in re.finditer(pattern, text))


def named_values(text: str) -> Iterator[re.Match[str]]:
    """Each `value` whose name tells of a secret."""
    lowered = text.lower()
    for pattern, groups in _NAMED.items():
        if all(any(mark in lowered for mark in marks) for marks in groups):
            yield from re.finditer(pattern, text)


def login_passwords(text: str) -> Iterator[re.Match[str]]:
    """Each `value` that a program takes for a password."""
    for mark, pattern in _LOGINS:
        if mark in text:
            yield from re.finditer(pattern, text)


def url_logins(text: str) -> Iterator[re.Match[str]]:
    """The `user`, `password` and `host` of each URL that has a user part."""
    return re.finditer(_URL_LOGIN, text) if "://" in text and "@" in text else iter(())


def inside_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """A value that ends a rule, as in `Bash(deploy --token VALUE)`, without the rule's own closing bracket."""
    if not text.endswith(")", start, end):
        return start, end
    line = text[max(start - 400, 0) : start].rpartition("\n")[2]
    return start, end - (line.count("(") > line.count(")"))


def stands_in(value: str) -> bool:
    """Whether it is a variable, a path, a URL or a blank to fill in. A generated password may begin like one."""
    if value.startswith(("${", "$(")) or re.match(_PLACE_FIRST, value):
        return True
    return bool(re.match(rf"{_VARIABLE_FIRST}|[<{{\[(/]", value)) and turns(value) < 3


def turns(value: str) -> int:
    """Names have a digit at the end of a word, if any. Generated values go back and forth."""
    return len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", value))


@remembered
def secrets_in(source: Source) -> list[Secret]:
    return find_secrets(source.text, prose=source.path.endswith(".md"))


def find_secrets(text: str, *, prose: bool = False) -> list[Secret]:
    """Credentials that look real. `prose` may run to megabytes, and may teach by example."""
    found: dict[int, Secret] = {}  # by where each ends
    for start, end in _likely_lines(text) if prose else [(0, len(text))]:
        for kind, match in _real_values(text[start:end], prose):
            value_start, value_end = (start + offset for offset in _value_span(match))
            found.setdefault(value_end, Secret(kind, start + match.start(), value_start, value_end))
    for secret in (*_real_url_logins(text, prose), *_real_login_passwords(text)):
        found.setdefault(secret.end, secret)
    return sorted(found.values(), key=lambda secret: secret.start)


def _real_values(text: str, prose: bool) -> Iterator[tuple[str, re.Match[str]]]:
    for kind, match in issued_tokens(text):
        value = match[match.lastgroup or 0]
        if not re.search(_PLACEHOLDER, value) and not (prose and re.search(_TEACHING, value)):
            yield kind, match
    for match in named_values(text):
        is_password = match[0].lower().lstrip("_-").startswith("pass")
        is_public = re.search(_PUBLIC, text[max(match.start() - 30, 0) : match.start()])
        if not is_public and _looks_random(text[slice(*_value_span(match))], 10 if is_password else 16):
            yield "a credential", match


def _real_url_logins(text: str, prose: bool) -> Iterator[Secret]:
    for match in url_logins(text):
        if re.fullmatch(f"{_LOCAL_HOST}|{_PUBLIC_HOST}", match["host"]):
            continue
        if _looks_chosen(match["password"] or "", 12 if prose else 6) and not _looks_random(match["user"], 20):
            yield Secret("a password", match.start(), *match.span("password"))
        elif _looks_random(match["user"], 16):
            yield Secret("a token", match.start(), *match.span("user"))


def _real_login_passwords(text: str) -> Iterator[Secret]:
    for match in login_passwords(text):
        start, end = _value_span(match)
        if _looks_random(text[start:end], 8):
            yield Secret("a password", match.start(), start, end)


def _value_span(match: re.Match[str]) -> tuple[int, int]:
    return inside_brackets(match.string, *match.span(match.lastgroup or 0))


def _likely_lines(text: str) -> list[tuple[int, int]]:
    """Each line that may hold a secret, with the line above. Quick passes find them."""
    lines: list[tuple[int, int]] = []
    passwords = (found.start() for word in ("assword", "ASSWORD") for found in re.finditer(word, text))
    for hint in sorted([*_long_words(text), *passwords]):
        if not lines or hint > lines[-1][1]:
            line_start, line_end = text.rfind("\n", 0, hint), text.find("\n", hint)
            lines.append((text.rfind("\n", 0, max(line_start, 0)) + 1, len(text) if line_end < 0 else line_end))
    return lines


def _long_words(text: str) -> Iterator[int]:
    """Where each long run of letters and digits starts, unless it is letters alone."""
    classes = text.encode("ascii", "replace").translate(_LETTERS_AND_DIGITS) + b" "
    end = 0
    while (start := classes.find(b"a" * 16, end)) >= 0:
        end = classes.find(b" ", start)
        if not text[start:end].isalpha():
            yield start


def _looks_chosen(value: str, shortest: int) -> bool:
    """Whether it is a value of someone's own, and no variable, path or example."""
    if len(value) < shortest or stands_in(value) or re.fullmatch(r"[A-Z_]+|[a-z_]{1,9}", value):
        return False
    return not re.search(_PLACEHOLDER, value) and not re.search(_TEACHING, value)


def _looks_random(value: str, shortest: int) -> bool:
    is_code_or_file = re.search(r"[\s()]|\$\{|\.[a-z]{2,4}$|^/\w+/", value)
    return turns(value) >= 3 and not is_code_or_file and _looks_chosen(value, shortest)
