"""Where a setting is written. tomllib gives no positions, so this walks the tokens of a text that it has accepted."""

import re
import tomllib
from collections.abc import Sequence

from cclint.files import paths
from cclint.memo import remembered
from cclint.source import Source, Span

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"''' + r"""|'''.*?'{3,5}|'[^']*'"""
_TOKEN = re.compile(rf"""#[^\n]*|{_STRING}|[][{{}}=,]|[^][{{}}=,#"'\s]+(?: \d[\d:.+Zz-]*)?""", re.DOTALL)


def place_of(sources: Sequence[Source], key: str, item: str | None = None) -> Span:
    """The value under a dotted key, or that string in its list, in the strongest file that has it."""
    for source in reversed(sources):
        prefix = "tool.cclint." if paths.name(source.path) == "pyproject.toml" else ""
        if span := _places(source).get((prefix + key, item)):
            return span
    return sources[-1].head


@remembered
def _places(source: Source) -> dict[tuple[str, str | None], Span]:
    return _Walk(source).places


class _Walk:
    def __init__(self, source: Source) -> None:
        self.places: dict[tuple[str, str | None], Span] = {}
        self._source = source
        self._pending = [token for token in _TOKEN.finditer(source.text) if token[0][0] != "#"][::-1]
        heading = ""
        while self._pending:
            if self._take("["):
                self._take("[")  # a list of tables has two brackets
                heading = f"{self._key(until=']')}."
                self._take("]")
            else:
                self._value(heading + self._key(until="="), is_item=False)

    def _take(self, text: str) -> re.Match[str] | None:
        return self._pending.pop() if self._pending and self._pending[-1][0] == text else None

    def _key(self, until: str) -> str:
        written = ""
        while not self._take(until):
            written += self._pending.pop()[0]
        steps, table = [], tomllib.loads(f"{written} = 0")
        while table:
            ((step, table),) = table.items()
            steps.append(step)
        return ".".join(steps)

    def _value(self, key: str, is_item: bool) -> None:
        first = self._pending.pop()
        last = None if first[0] in ("[", "{") else first
        while last is None and not (last := self._take("]") or self._take("}")):
            if first[0] == "[":
                self._value(key, is_item=True)
            else:
                self._value(f"{key}.{self._key(until='=')}", is_item=False)
            self._take(",")
        item = tomllib.loads(f"item = {first[0]}")["item"] if is_item and first[0][0] in "\"'" else None
        self.places[key, item] = self._source.span(first.start(), last.end())
