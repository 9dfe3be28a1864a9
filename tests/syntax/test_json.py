import json

from hypothesis import given
from hypothesis import strategies as st

from cclint.files.changes import edited
from cclint.finding import Edit
from cclint.source import Source
from cclint.syntax.json import parse_json

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=12)
texts = st.builds(json.dumps, values, indent=st.sampled_from([None, 2, "\t"]), ensure_ascii=st.booleans())
TYPOS = [*"{}[],:\"'\\ \n\t#1.e-\xa0", "", "// a\n", "/* b */", "True", "key:", "\r\n"]


@st.composite
def damaged(draw):
    text = draw(texts)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(TYPOS)) + text[at + draw(st.integers(0, 1)) :]
    return text


def parse(text):
    return parse_json(Source("/a.json", text))


@given(texts | damaged())
def test_scanner_agrees_with_the_standard_library(text):
    document = parse(text)
    try:
        expected = json.loads(text)
    except ValueError:
        assert document.faults
    else:
        assert (document.faults, document.root.plain()) == ([], expected)


@given(texts)
def test_spans_hold_the_text_of_their_values(text):
    for node in parse(text).root.walk():
        assert json.loads(node.span.text) == node.plain()
        assert node.key is None or json.loads(node.key_span.text) == node.name


@given(damaged())
def test_corrections_give_the_value_that_was_read(text):
    document = parse(text)
    if all(fault.kind == "typo" for fault in document.faults):
        corrected = edited(document.source, [Edit(span, new) for span, new in document.corrections])
        assert json.loads(corrected) == document.root.plain()
