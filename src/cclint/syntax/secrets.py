"""Keeps secrets out of every output.

Masking is generous, where reporting (`credentials.py`) is strict: each secret that is reported is also masked.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from cclint.memo import remembered
from cclint.source import Source, Span
from cclint.syntax import credentials
from cclint.syntax.credentials import inside_brackets, secrets_in, stands_in, turns
from cclint.syntax.private_values import Range, option_values, tables, tables_in

# The lines of a private key, up to the last one that is whole.
_KEY_BLOCK = r"(?m)PRIVATE KEY-{5}((?:(?:\s|\\[rn]){1,20}[A-Za-z0-9+/=]{4,}+(?=\r?$|\\[rn]| [-A-Za-z0-9+/]))+)"
_LONG_WORD = r"[A-Za-z0-9]{20,}"
# What a value may hold besides literal text: `${NAME}`, the name in `${NAME:-default}`, `$NAME`, `%NAME%`, `{{name}}`.
_VARIABLE = (
    r"\$\{(?:\w{1,20}[:.])?\w[\w-]{0,99}(?:\}|:-\}?)|(?<![A-Za-z0-9])\$[A-Z_][A-Z0-9_]*+(?=$|[\s/:;*])"
    r"|%[A-Z_]{2,99}%|\{\{ ?[\w.]{1,99} ?\}\}"
)
_WORD = r"[^\W_]+"
_HARMLESS_START = r"(?i:bearer|basic|token) |~(?=[/*])"
_KEY_REACH, _NAME_REACH = 4000, 400  # characters between a secret and what gives it away
_SHOWN = 4  # of an issued token, where they tell only its kind
_SHORTEST = 6  # of a value that is looked for in other text

Words = dict[str, int]  # to hide, each with how many of its first characters may be shown


def masked(text: str) -> str:
    """`text` with whatever may be a secret starred out. Its lines and columns stay."""
    return _starred(text, list(_hidden(text)))


def masked_at(span: Span, text: str) -> str:
    """`text`, masked as it would be in place of `span`: what gives a secret away may stand before or after it."""
    if not text.strip():
        return text
    before, after = _surroundings(span)
    shown = masked(before + text + after)[len(before) : len(before) + len(text)]
    return _without_secrets_of(span.source, shown)


def masked_from(span: Span, text: str) -> str:
    """For text that a fix makes out of `span`. It may have moved a secret to where nothing gives it away."""
    return _without_secrets_of(span.source, _without_words(text, _hidden_words(span.source, span.start, span.end)))


def masked_versions(old: str, new: str) -> tuple[str, str]:
    """A whole file before and after a fix. What is masked before stays masked, wherever it has moved."""
    old_shown, new_shown = (_without_secrets_of(Source("", text), masked(text)) for text in (old, new))
    return old_shown, _without_words(new_shown, dict.fromkeys(_words(old) - _words(old_shown), 0))


def masked_about(span: Span, sentence: str) -> str:
    """For a sentence about `span`, which may quote a secret, or a piece of one, without what gives it away.

    A value may be a common word, so only what the sentence has in backticks is masked for that.
    """
    sentence = _without_secrets_of(span.source, sentence)
    if "`" not in sentence:
        return sentence
    known, words = _values_of(span.source), _hidden_words(span.source, span.start, span.end)
    hidden: list[Range] = []
    for quote in re.finditer(r"`([^`]+)`", sentence):
        hidden += _places_of(words, sentence, *quote.span(1))
        strings = re.compile(r'"([^"]+)"').finditer(sentence, *quote.span(1))
        hidden += (found.span(1) for found in (quote, *strings) if known.is_private(found[1]))
    return _starred(sentence, hidden)


def _without_secrets_of(source: Source, text: str) -> str:
    """Masks the secrets of `source` that no ordinary text would hold, wherever `text` repeats them."""
    lengths, values = _values_of(source).unmistakable
    if not values:
        return text
    starts = (start for start in range(len(text)) if text[start : start + _SHORTEST] in lengths)
    tried = ((start, start + length) for start in starts for length in lengths[text[start : start + _SHORTEST]])
    return _starred(text, [(start, end) for start, end in tried if text[start:end] in values])


class _Values:
    """The secrets of one file, and the literal values under its `env` and `headers`."""

    def __init__(self, source: Source) -> None:
        self._text = text = source.text
        self._secrets = [text[secret.value_start : secret.end] for secret in secrets_in(source)]
        values = (value for table in tables_in(source) for value in table.values)
        self._private = Counter(text[start:end] for value in values for start, end in _literal_parts(text, *value))

    @cached_property
    def unmistakable(self) -> tuple[dict[str, set[int]], set[str]]:
        """With their lengths by how they begin, so that one pass over a text finds them all."""
        generated = (value for value in self._private if turns(value) >= 2 and " " not in value)
        values = {value for value in (*self._secrets, *generated) if len(value) >= _SHORTEST}
        lengths: dict[str, set[int]] = {}
        for value in values:
            lengths.setdefault(value[:_SHORTEST], set()).add(len(value))
        return lengths, values

    @remembered
    def is_private(self, quote: str) -> bool:
        """Whether it is such a value, and neither a plain word nor text that the file also has elsewhere."""
        is_plain = len(quote) < (12 if quote.isalpha() else _SHORTEST)
        return quote in self._private and not is_plain and self._text.count(quote) <= self._private[quote]


@remembered
def _values_of(source: Source) -> _Values:
    return _Values(source)


@remembered
def _hidden_words(source: Source, start: int, end: int) -> Words:
    """The words of the masked values that a span touches, unless the span also has them in clear."""
    span = source.span(start, min(end, start + _KEY_REACH))
    before, after = _surroundings(span)
    text, first, last = before + span.text + after, len(before), len(before) + len(span.text)
    hidden = list(_hidden(text))
    touched = [(start, end) for start, end in hidden if start < last and first < end]
    if not touched:
        return {}
    words: Words = {}
    for start, end in touched:
        words |= dict.fromkeys(_words(text[start:end]), 0)
        # A value may be joined to its option, as in `-pSECRET`.
        if text[start - 1 : start].isalnum() and (joined := re.compile(_WORD).match(text, start - 1, end)):
            words.setdefault(joined[0], 1)
    in_clear = _words(_starred(text, hidden)[first:last])
    return {word: shown for word, shown in words.items() if word not in in_clear}


def _words(text: str) -> set[str]:
    return set(re.findall(_WORD, text))


def _without_words(text: str, words: Words) -> str:
    return _starred(text, _places_of(words, text, 0, len(text)))


def _places_of(words: Words, text: str, start: int, end: int) -> list[Range]:
    found = re.compile(_WORD).finditer(text, start, end) if words else ()
    return [(word.start() + words[word[0]], word.end()) for word in found if word[0] in words]


def _surroundings(span: Span) -> tuple[str, str]:
    """As much of the text before and after `span` as can give a secret in it away."""
    text, after = span.source.text, span.source.text[span.end : span.end + _NAME_REACH]
    is_in_key = "PRIVATE KEY" in text[max(span.start - _KEY_REACH, 0) : span.start]
    start = max(span.start - (_KEY_REACH if is_in_key else _NAME_REACH), 0)
    found = tables_in(span.source)
    index = bisect_right(found, span.start, key=lambda table: table.start) - 1
    if index < 0 or found[index].end <= span.start or found[index].start >= start:
        return text[start : span.start], after
    table = found[index]
    # From the middle of a long table, only its head and the last value that starts before the span are needed.
    earlier = bisect_right(table.values, span.start, key=lambda value: value[0]) - 1
    if earlier < 1:
        return text[table.start : span.start], after
    return text[table.start : table.values[0][0]] + text[table.values[earlier][0] : span.start], after


def _hidden(text: str) -> Iterator[Range]:
    for _, token in credentials.issued_tokens(text):
        yield token.span("value") if token.lastgroup else (token.start() + _SHOWN, token.end())
    if "PRIVATE KEY-" in text:
        yield from (block.span(1) for block in re.finditer(_KEY_BLOCK, text))
    yield from (word.span() for word in re.finditer(_LONG_WORD, text) if _is_generated(word[0]))
    for value in _values(text):
        yield from _literal_parts(text, *value)


def _values(text: str) -> Iterator[Range]:
    """Those that their name or their position gives away."""
    for match in (*credentials.named_values(text), *credentials.login_passwords(text)):
        if not stands_in(match["value"]) or re.match(r"\$\{\w+:-", match["value"]):
            yield inside_brackets(text, *match.span("value"))
    for login in credentials.url_logins(text):
        parts = [part for part in ("user", "password") if login[part] not in (None, "git")]  # as in `ssh://git@`
        yield from map(login.span, parts)
    yield from (value for table in tables(text) for value in table.values)
    yield from (inside_brackets(text, *value) for value in option_values(text))


def _literal_parts(text: str, start: int, end: int) -> Iterator[Range]:
    value = text[start:end]
    harmless = re.match(_HARMLESS_START, value)
    at = harmless.end() if harmless else 0
    for variable in re.compile(_VARIABLE).finditer(value, at):
        if turns(variable[0]) < 3:  # else it is a password that looks like one
            yield start + at, start + variable.start()
            at = variable.end()
    closes_default = value.endswith("}") and ":-" in value[:at]
    yield start + at, max(start + at, end - closes_default)


def _starred(text: str, hidden: list[Range]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in sorted(hidden):
        if end > done:
            start = max(start, done)
            pieces += text[done:start], re.sub(r"[^\r\n]", "*", text[start:end])
            done = end
    return "".join(pieces) + text[done:]


def _is_generated(word: str) -> bool:
    """Hashes, which name commits and files, are in one letter case."""
    return not word.islower() and not word.isupper() and turns(word) >= 3
