import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.syntax.sentences import sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["Reads files, e.g. CSV. ", "Then v1.2 stops!"],
        ['Use on "why? Tell me" and (a. B) too. ', "Next."],
        ["Steps:\n", "1. One\n", "2. Two\n\n", "End"],
        ["查询仓库。", "पहला वाक्य। ", "End"],
    ],
)
def test_sentence_ends(parts):
    assert list(sentences("".join(parts))) == parts


@given(st.text('aB .!"()。\n-1'))
def test_sentences_lose_nothing(text):
    assert "".join(sentences(text)) == text
