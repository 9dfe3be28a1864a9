"""Characters that a model reads and a reviewer does not see."""

import re
from collections.abc import Iterator

from cclint.source import Fault, Source

_ASCII = bytes(range(128))
_TAG_BASE = 0xE0000
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_TELLTALE = "[\u200b\u200c\u202a-\u202e\u2060-\u2068\ufe00-\ufe0e\ufeff\U000e0000-\U000e01ef]"  # not in common emoji
_RUNS = (
    "(?P<flag>\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f)"  # such as Scotland's
    "|(?P<tags>[\U000e0000-\U000e007f]+)"
    "|(?P<override>[\u202d\u202e]+)"
    "|(?P<direction>[\u202a\u202b\u2066-\u2068]+)"
    # Emoji and several scripts need a joiner or a selector, or two together, but never more.
    "|(?P<run>[\u200b-\u200d\u2060-\u2064\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]{3,})"
)


def invisible_text(source: Source) -> Iterator[Fault]:
    """Fault kinds: `tags`, whose detail is the text that they spell; `override`, `direction` and `run`."""
    if source.text.isascii():
        return
    beyond_ascii = source.text.encode(errors="ignore").translate(None, _ASCII).decode()  # a far shorter text to search
    if not re.search(_TELLTALE, beyond_ascii) and "\u200d\u200d" not in beyond_ascii:
        return
    needs_directions = re.search(_RIGHT_TO_LEFT, beyond_ascii)
    for match in re.finditer(_RUNS, source.text):
        kind = match.lastgroup or ""
        if kind != "flag" and not (kind == "direction" and needs_directions):
            spelt = "".join(chr(ord(tag) - _TAG_BASE) for tag in match[0]) if kind == "tags" else ""
            yield Fault(kind, source.span(*match.span()), spelt)
