"""Finds the settings file, and lays it over the files that it extends."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager

from cclint.config import FILE_NAME, Config, parse_config
from cclint.config.values import Table, strings_at, table_at
from cclint.errors import CclintError
from cclint.files import git, paths
from cclint.files.view import Files
from cclint.source import Source

_PYPROJECT = "pyproject.toml"
MAX_EXTENDED = 100


def load_config(files: Files, folder: str, root: str) -> Config:
    """The settings nearest to `folder`, up to `root`."""
    for above in reversed(paths.lineage(folder)):
        for name in (FILE_NAME, _PYPROJECT) if paths.is_within(above, root) else ():
            path = paths.child(above, name)
            source = files.read(path)
            if name == FILE_NAME and (reason := files.unreadable.get(files.real(path))):
                raise CclintError(f"{paths.relative(path, root)} cannot be read: {reason}")
            chain = _Chain(files, root, shown_from=root)
            if source and (table := chain.table_of(source, path)) is not None:
                return chain.config(source, table)._replace(path=path)
    return Config()


def load_imposed_config(written: str, root: str) -> Config:
    """The file that `--config` names. What it extends stays inside its own repository, or else its own folder."""
    path = paths.absolute(os.path.realpath(written))
    folder = paths.parent(path)
    top = root if paths.is_within(path, root) else git.find_root(folder) or folder
    files = Files(boundary=top, anchors=(top,))
    source = read_named(files, path, written)
    chain = _Chain(files, top, shown_from=root)
    table = chain.table_of(source, path)
    if table is None:
        raise CclintError(f"{written} has no [tool.cclint] table.")
    config = chain.config(source, table)
    baseline = config.baseline and paths.join(folder, config.baseline)
    return config._replace(path=path, baseline=baseline, is_imposed=True)


def read_named(files: Files, path: str, written: str) -> Source:
    """A file that has to be there."""
    source = files.read(path)
    if source is None:
        missing = "it is a folder" if files.is_folder(path) else "there is no such file"
        raise CclintError(f"{written} cannot be read: {files.unreadable.get(files.real(path), missing)}.")
    return source


class _Chain:
    """A settings file and all that it extends, none of which may lie outside `top`."""

    def __init__(self, files: Files, top: str, shown_from: str) -> None:
        self._files = files
        self._top = top
        self._shown_from = shown_from
        self._tables: dict[Source, Table] = {}  # weakest first

    def config(self, source: Source, table: Table) -> Config:
        self._add(source, table, [])
        merged: Table = {}
        for one in self._tables.values():
            merged = _merged(merged, one)
        with self._naming(source.path):
            return parse_config(merged)._replace(sources=tuple(self._tables))

    def table_of(self, source: Source, path: str) -> Table | None:
        """None for a `pyproject.toml` that has no settings of cclint."""
        is_pyproject = paths.name(path) == _PYPROJECT
        if is_pyproject and "cclint" not in source.text:
            return None
        if source.is_cut:
            raise CclintError(f"{self._shown(path)} is larger than cclint's limit of 1 MiB.")
        import tomllib

        with self._naming(path):
            try:
                document = tomllib.loads(source.text)
            except (ValueError, RecursionError) as error:
                raise CclintError(f"not valid TOML: {error}") from None
            if not is_pyproject:
                return document
            tools = table_at(document, "tool")
            return table_at(tools, "cclint") if "cclint" in tools else None

    def _add(self, source: Source, table: Table, extenders: list[Source]) -> None:
        way = [*extenders, source]
        with self._naming(source.path):
            parse_config(table)  # alone, so that a mistake is named with the file that has it
            bases = [self._base(written, way) for written in strings_at(table, "extends")]
        for base in bases:
            if base in self._tables:
                continue
            inherited = self.table_of(base, base.path)
            if inherited is None:
                raise CclintError(f"{self._shown(base.path)} is extended, and has no [tool.cclint] table.")
            self._add(base, inherited, way)
        self._tables[source] = table

    def _base(self, written: str, way: list[Source]) -> Source:
        path = paths.join(paths.parent(way[-1].path), written)
        subject = f"`{written}` in `extends`"
        if "://" in written or written.startswith("~/") or not paths.is_within(path, self._top):
            raise CclintError(f"{subject} lies outside the project. Copy it in, or pass it with `--config`.")
        if self._files.real(path) != path:
            raise CclintError(f"{subject} leads through a link. Name the file itself, inside the project.")
        base = read_named(self._files, path, subject)
        if base in way:
            cycle = " extends ".join(self._shown(one.path) for one in (*way[way.index(base) :], base))
            raise CclintError(f"`extends` makes a cycle: {cycle}.")
        if len(self._tables) + len(way) > MAX_EXTENDED:
            raise CclintError(f"`extends` leads to more than cclint's limit of {MAX_EXTENDED} files.")
        return base

    @contextmanager
    def _naming(self, path: str) -> Iterator[None]:
        try:
            yield
        except CclintError as error:
            raise CclintError(f"{self._shown(path)}: {error}") from None
        except RecursionError:
            raise CclintError(f"{self._shown(path)}: its tables are nested too deeply.") from None

    def _shown(self, path: str) -> str:
        return paths.relative(path, self._shown_from) if paths.is_within(path, self._shown_from) else path


def _merged(weaker: Table, stronger: Table) -> Table:
    """Lists add up, tables merge key by key, and any other value is replaced."""
    merged = dict(weaker)
    for key, value in stronger.items():
        earlier = merged.get(key)
        if isinstance(earlier, dict) and isinstance(value, dict):
            merged[key] = _merged(earlier, value)
        elif isinstance(earlier, list) and isinstance(value, list):
            merged[key] = list({repr(item): item for item in (*earlier, *value)}.values())
        else:
            merged[key] = value
    return merged
