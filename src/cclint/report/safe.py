"""Makes a user's text fit to show."""

import re

from cclint.files.changes import saved_text
from cclint.finding import Edit
from cclint.source import Span
from cclint.syntax.secrets import masked, masked_at, masked_from

# Control characters, invisible and reordering ones, and bytes that were not UTF-8.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\U000e0000-\U000e007f]"
)


def safe(text: str) -> str:
    """One line with secrets masked and nothing that a terminal would obey. The length stays, and so do columns."""
    return _UNPRINTABLE.sub("\ufffd", masked(text))


def masked_edit(edit: Edit, fault: Span) -> str:
    """The text that `edit` puts in its file, to fix what is at `fault`."""
    return masked_from(fault, masked_from(edit.span, masked_at(edit.span, saved_text(edit))))
