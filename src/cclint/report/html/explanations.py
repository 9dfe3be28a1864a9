"""A rule's explanation as HTML. The text is cclint's own, and never a user's."""

from __future__ import annotations

import re
from collections.abc import Mapping

from markdown_it import MarkdownIt
from markupsafe import Markup

from cclint.engine.pages import page

_SECTION = r"(?ms)^## (What happens|Why it matters)\n(.*?)(?=^## |\Z)"


def explanation(rule: str, anchors: Mapping[str, str]) -> Markup:
    """`anchors` has the rules that are on the page. A link to anything else would be dead, so it becomes text."""
    text = "\n".join(f"#### {title}\n{body}" for title, body in re.findall(_SECTION, page(rule).text))
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)

    def link(found: re.Match[str]) -> str:
        anchor = anchors.get(found[1].removesuffix(".md"))
        return f'<a href="#{anchor}">{found[2]}</a>' if anchor else found[2]

    html = re.sub(r' style="text-align:\w+"', "", html)  # of a table's column. The page's policy would refuse it.
    return Markup(re.sub(r'(?s)<a href="([^"]*)">(.*?)</a>', link, html))
