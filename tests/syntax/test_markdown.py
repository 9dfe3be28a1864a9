import pytest

from cclint.source import Source
from cclint.syntax.markdown import code_blocks, code_spans, fences, is_code, links, sections


@pytest.fixture(params=["\n", "\r\n"], ids=["LF", "CRLF"])
def saved(request):
    return lambda text: Source("a.md", text.replace("\n", request.param))


def texts(spans):
    return [span.text.replace("\r", "") for span in spans]


@pytest.mark.parametrize(
    ("text", "fenced"),
    [
        ("a\n```sh\nx\n```\nb\n", ["```sh\nx\n```"]),
        ("````\n```\nx\n```\n````\n", ["````\n```\nx\n```\n````"]),
        ("> ~~~\n> x\n\nb\n", ["> ~~~\n> x"]),
        ("- ```\n  x\n  ```\n\nb\n", ["- ```\n  x\n  ```"]),
        ("<example>\n```\nx\n\ny\n```\n</example>\n", ["```\nx\n\ny\n```"]),
        ("```\nopen", ["```\nopen"]),
        ("```a``` is inline\n", []),
    ],
)
def test_fences(saved, text, fenced):
    assert texts(fences(saved(text))) == fenced


def test_indented_text_is_code_unless_it_belongs_to_a_list_item(saved):
    source = saved("Say:\n\n    [a](a.md)\n\n- item\n\n    [b](b.md)\n")
    assert texts(code_blocks(source)) == ["    [a](a.md)"]
    assert [is_code(source, source.text.index(name)) for name in ("Say", "a.md", "b.md")] == [False, True, False]
    assert [link.path for link in links(source)] == ["b.md"]


def test_code_spans(saved):
    source = saved("> - `a` and ``b ` c`` and `d\n>   e`\n\n\\`not\\` a ` lone\n\n| `f` |\n|---|\n| [`g`](h) |\n")
    assert texts(code_spans(source)) == ["`a`", "``b ` c``", "`d\n>   e`", "`f`", "`g`"]


def test_links_with_their_labels_and_targets(saved):
    source = saved(
        'x\n1. [a [b]]( a(1).md "T") `[no](no.md)` \\[no](no.md)\n   [![c `d`](c.png)](<e f.md#g>) [h]()\n\n'
        "[ref]: r.md 'T'\n[^1]: note\n"
    )
    assert [(link.label, link.target.text, link.is_definition) for link in links(source)] == [
        ("a [b]", "a(1).md", False),
        ("![c `d`](c.png)", "e f.md#g", False),
        ("c `d`", "c.png", False),
        ("h", "", False),
        ("ref", "r.md", True),
    ]
    assert links(source)[0].span.text == '[a [b]]( a(1).md "T")'


def test_sections_leave_out_frontmatter_code_and_quotes(saved):
    source = saved("---\na: b\n---\n# One #\n```\n# no\n```\n> # no\n\n## Two\nx\n# Three\n")
    assert [(section.level, section.title) for section in sections(source)] == [(1, "One"), (2, "Two"), (1, "Three")]
    assert texts([sections(source)[1].span]) == ["## Two\nx\n"]
