"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable, Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 skill`, `1,200 skills`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def money(dollars: float) -> str:
    """`$1,200.50`. What rounds to nothing is still not free."""
    return "<$0.01" if 0 < dollars < 0.005 else f"${dollars:,.2f}"


def listed(items: Sequence[str], conjunction: str = "and", most: int = 5) -> str:
    """`a, b and c`, or `a, b and 7 more` past `most` items."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(text: str, most: int = 80) -> str:
    """A user's text on one line in backticks, shortened between words so that a secret stays whole and maskable."""
    line = " ".join(text.split())
    if len(line) > most:
        end = line.find(" ", most - 1, most + 200)
        line = line[: end if end > 0 else most + 200] + ("…" if end > 0 or len(line) > most + 200 else "")
    return f"`{line}`"


def closest(word: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    """The known name that `word` most likely means, whatever its letter case and separators."""
    return closest_among(word, shapes(known), cutoff)


def shapes(known: Iterable[str]) -> dict[str, str]:
    """The names, made ready for many words to be compared with them."""
    return {_shape(name): name for name in sorted(known, reverse=True)}


def closest_among(word: str, by_shape: dict[str, str], cutoff: float = 0.8) -> str | None:
    if _shape(word) in by_shape:
        return by_shape[_shape(word)]
    from difflib import get_close_matches

    return next((by_shape[match] for match in get_close_matches(_shape(word)[:200], by_shape, 1, cutoff)), None)


def misspelt_from(name: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    """Like `closest`, but another word is no misspelling: `ListPages` does not mean `ListAgents`."""
    guess = closest(name, known, cutoff)
    written, meant = (re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", one) for one in (name, guess or ""))
    pairs = zip(written, meant, strict=True) if len(written) == len(meant) > 1 else ()
    return guess if all(closest(word, [other], cutoff=0.75) for word, other in pairs) else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a complaint about `word`, or nothing."""
    guess = closest(word, known, cutoff=0.6)
    return f" Did you mean `{guess}`?" if guess else ""


def _shape(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "").replace(" ", "")
