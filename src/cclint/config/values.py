"""Takes values out of a table of settings, and says what is wrong with one that does not fit."""

from collections.abc import Collection, Mapping

from cclint.errors import CclintError
from cclint.phrases import did_you_mean

Table = Mapping[str, object]


def refuse_unknown(names: Collection[str], known: Collection[str], noun: str) -> None:
    for name in names:
        if name not in known:
            choices = did_you_mean(name, known) or f" Choose from {', '.join(known)}."
            raise CclintError(f"unknown {noun} `{name}`.{choices}")


def table_at(table: Table, key: str) -> Table:
    value = table.get(key, {})
    if not isinstance(value, dict):
        raise CclintError(f"`{key}` must be a table.")
    return value


def string_at(table: Table, key: str) -> str | None:
    value = table.get(key)
    if value is not None and not isinstance(value, str):
        raise CclintError(f"`{key}` must be a string in quotes.")
    return value


def strings_at(table: Table, key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise CclintError(f'`{key}` must be a list of strings, such as ["a", "b"].')
    return tuple(value)


def count_at(table: Table, key: str) -> int:
    value = table[key]
    if type(value) is not int or value < 1:
        raise CclintError(f"`{key}` must be a whole number above 0.")
    return value
