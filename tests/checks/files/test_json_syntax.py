import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclint.checks.files.json_repair import repair
from cclint.files.changes import edited
from cclint.source import Source
from cclint.syntax.json import parse_json

SETTINGS = ".claude/settings.json"
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=12)
texts = st.builds(json.dumps, values, indent=st.sampled_from([None, 2, "\t"]), ensure_ascii=st.booleans())
SLIPS = [*"{}[],:\"'\\ \n\t#1.e-\xa0", "", "// a\n", "/* b */", "True", "key:", "\r\n"]


@st.composite
def damaged(draw):
    text = draw(texts)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(SLIPS)) + text[at + draw(st.integers(0, 1)) :]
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
def test_repair_gives_the_value_that_was_read(text):
    document = parse(text)
    if fix := repair(document):
        mended = json.loads(edited(document.source, fix.changes))
        if isinstance(mended, dict):
            mended = {key: value for key, value in mended.items() if key in document.root.fields or key.strip("/")}
        assert mended == document.root.plain()


@pytest.mark.parametrize(
    ("text", "blamed", "mended", "safe"),
    [
        ('{"model": "a",}', ",", '{"model": "a"}', True),
        ('{"model": "a",, "verbose": True}', ",", '{"model": "a", "verbose": true}', True),
        ("{model: 'it\"s'}", "model", '{"model": "it\\"s"}', True),
        ('{\u201cmodel\u201d:\xa0"日本"}', "\u201cmodel\u201d", '{"model": "日本"}', True),
        ('{\r\n"model": "a"\r\n"theme": "b"}', '"', '{\r\n"model": "a",\r\n"theme": "b"}', True),
        ('{"model": "C:\\Users\\new"}', '"C:\\Users\\new"', '{"model": "C:\\\\Users\\\\new"}', False),
        ('{"permissions": {"deny": ["Read"}', "{", '{"permissions": {"deny": ["Read"]}}', False),
        ('{"model": "a"}}\n', "}", '{"model": "a"}\n', False),
        ('{"permissions": {"allow": ["Read",]}}', ",", '{"permissions": {"allow": ["Read"]}}', False),
        ('{"model": "a" /* b */}', "/* b */", '{"//": ["model: b"], "model": "a"}', True),
        (
            '\ufeff{\r\n\t// cheap\r\n\t"model": "a"\r\n}',
            "// cheap",
            '\ufeff{\r\n\t"//": [\r\n\t\t"model: cheap"\r\n\t],\r\n\t"model": "a"\r\n}',
            True,
        ),
    ],
)
def test_slips_are_mended(sandbox, text, blamed, mended, safe):
    assert sandbox.write({SETTINGS: text}).found("json-invalid") == [("error", blamed)]
    assert [fix.safe for fix in sandbox.fix("json-invalid")] == [safe]
    assert sandbox.read(SETTINGS) == mended


@pytest.mark.parametrize("text", ['{"a": "say "hi" now"}', '{"a": "b\n}', "<<<<<<< HEAD\n{}", '{"a": 1} {"b": 2}'])
def test_what_has_no_plain_meaning_gets_no_fix(sandbox, text):
    (finding,) = sandbox.write({SETTINGS: text}).lint("json-invalid")
    assert (finding.level, finding.fix) == ("error", None)


def test_message_names_what_is_lost(sandbox):
    text = '{"permissions": {"deny": ["Read", "Edit"]}, "hooks": {"Stop": [{}]}, "model": "a",}'
    (finding,) = sandbox.write({SETTINGS: text}).lint("json-invalid")
    assert finding.message.endswith("with it 2 deny rules, its Stop hooks and 1 other setting.")


@pytest.mark.parametrize("path", [".mcp.json", ".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"])
def test_other_files_are_covered(sandbox, path):
    assert sandbox.write({path: '{"name": "a",}'}).found("json-invalid") == [("error", ",")]
