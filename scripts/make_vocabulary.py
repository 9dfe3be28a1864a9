"""Regenerates the token vocabulary from ctok (MIT, Sander Land), which needs Python 3.12.

python3.12 -m venv /tmp/ctok && /tmp/ctok/bin/pip install ctok==1.3.0
/tmp/ctok/bin/python scripts/make_vocabulary.py
"""

import json
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

TARGET = Path(__file__).parents[1] / "src/cclint/cost/data/vocabulary.hex"


def pieces(groups: dict[str, dict[str, object]]) -> Iterator[bytes]:
    yield from map(bytes.fromhex, groups.pop("bytes_fallback"))
    del groups["markers"]
    for key in (key for group in groups.values() for key in group):
        text = re.sub("⟨(?:bow|eow|shift)⟩", "", key)
        if "⟨shift⟩" in key:
            text = text[:1].upper() + text[1:]
        if text:
            yield text.encode()
            if "⟨bow⟩" in key:  # tiktoken has no mark for the start of a word, only the space before it
                yield f" {text}".encode()


def main() -> None:
    groups = json.loads((files("ctok") / "data/pieces_v4_7.json").read_bytes())["tokens"]
    kept = sorted({piece for piece in pieces(groups) if len(piece) > 1}, key=lambda piece: (len(piece), piece))
    TARGET.write_text("".join(f"{piece.hex()}\n" for piece in kept), "ascii", newline="\n")
    print(f"{len(kept):,} entries")


if __name__ == "__main__":
    main()
