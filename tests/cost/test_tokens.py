import json
import statistics
import unicodedata
from pathlib import Path

import pytest

from cclint.cost.tokens import VOCABULARY, count_pieces, count_tokens
from support import SHARED, needs_shared


@pytest.fixture(scope="module")
def recorded():
    """Texts with the counts that the API gave for them."""
    rows = map(json.loads, (SHARED / "reference/token-counts.jsonl").read_bytes().splitlines())
    return {row["id"]: row for row in rows}


def test_vocabulary_is_as_the_generator_writes_it():
    pieces = [bytes.fromhex(line) for line in Path(VOCABULARY).read_text().split()]
    assert len(pieces) == 17_438
    assert pieces == sorted(set(pieces), key=lambda piece: (len(piece), piece))


@needs_shared
@pytest.mark.parametrize(("text", "pieces"), [("udhr-eng", 2987), ("udhr-deu_1996", 5143), ("udhr-fra", 4343)])
def test_check_values(recorded, text, pieces):
    assert count_pieces(recorded[text]["text"]) == pieces


@needs_shared
def test_error_against_recorded_counts(recorded):
    errors = {id: count_tokens(row["text"]) / row["tokens"] - 1 for id, row in recorded.items()}
    assert abs(errors["udhr-eng"]) < 0.02
    assert abs(statistics.median(errors.values())) < 0.03
    assert max(map(abs, errors.values())) < 0.105


def test_how_a_file_was_saved_changes_nothing():
    text = "Prüfe die Änderungen.\n\n- 한국어\n"
    assert count_tokens(text.replace("\n", "\r\n")) == count_tokens(text)
    assert count_tokens(unicodedata.normalize("NFD", text)) == count_tokens(text)


@pytest.mark.parametrize("text", [" " * 1_100_000, "\n" * 1_100_000, "<|endoftext|>", "a\udc80b"], ids=range(4))
def test_odd_text_is_counted(text):
    assert 0 < count_tokens(text) <= 3 * len(text)
