"""Between cclint's spans and the protocol's positions and URIs."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import NamedTuple

from lsprotocol import types
from pygls import uris
from pygls.workspace import PositionCodec

from cclint.files import paths
from cclint.source import Source, Span


def real_path(uri: str) -> str | None:
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return paths.absolute(os.path.realpath(path)) if path else None


class Places(NamedTuple):
    """Lines are cclint's own, since pygls also breaks them at a form feed and at U+2028."""

    codec: PositionCodec
    opened_as: Mapping[str, str]  # a real path to the URI that the editor knows it by

    def uri(self, path: str) -> str:
        return self.opened_as.get(path) or uris.from_fs_path(path) or path

    def range(self, span: Span) -> types.Range:
        return types.Range(self._position(span.source, span.start), self._position(span.source, span.end))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.path), self.range(span))

    def offset(self, source: Source, position: types.Position) -> int:
        if position.line >= len(source.line_starts):
            return len(source.text)
        line, units = source.line(position.line + 1), 0
        for index, character in enumerate(line.text):
            if units >= position.character:
                return line.start + index
            units += self.codec.client_num_units(character)
        return line.end

    def _position(self, source: Source, offset: int) -> types.Position:
        line, column = source.position(offset)
        before = source.text[offset - column + 1 : offset]
        return types.Position(line - 1, len(before) if before.isascii() else self.codec.client_num_units(before))
