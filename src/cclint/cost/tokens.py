"""Estimates token counts offline, for Claude's current tokenizer."""

from __future__ import annotations

import os
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import tiktoken

VOCABULARY = os.path.join(os.path.dirname(__file__), "data", "vocabulary.hex")

# Unbounded runs of white space make tiktoken panic.
_PIECES = r"'(?:s|t|re|ve|m|ll|d)\b| ?[\p{L}\p{M}]+|\p{N}{1,3}| ?[^\s\p{L}\p{M}\p{N}]+|\s{1,256}(?!\S)|\s{1,256}"
_OVERCOUNT = 1.03  # measured on English Markdown


@lru_cache(maxsize=4096)
def count_tokens(text: str) -> int:
    return round(count_pieces(text) / _OVERCOUNT)


def count_pieces(text: str) -> int:
    # Line ends are evened out so that a checkout on Windows gives the same figures.
    return len(_encoding().encode_ordinary(unicodedata.normalize("NFC", text.replace("\r\n", "\n")))) if text else 0


@cache
def _encoding() -> tiktoken.Encoding:
    import tiktoken

    with open(VOCABULARY, encoding="ascii") as file:
        pieces = [*(bytes([byte]) for byte in range(256)), *map(bytes.fromhex, file)]
    ranks = dict(zip(pieces, range(len(pieces)), strict=True))
    return tiktoken.Encoding("claude", pat_str=_PIECES, mergeable_ranks=ranks, special_tokens={})
