"""Reads files that are too large to hold."""

from collections.abc import Iterator

MAX_LINE_BYTES = 32 * 2**20  # the API takes no larger request


def stream_lines(path: str) -> Iterator[bytes]:
    """Split at the byte `\\n` alone. A line past the limit comes in pieces. Raises OSError."""
    with open(path, "rb", buffering=2**18) as file:
        while line := file.readline(MAX_LINE_BYTES):
            yield line
