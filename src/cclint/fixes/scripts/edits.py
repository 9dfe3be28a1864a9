"""Edits of code, however deep in strings it lies."""

from collections.abc import Sequence

from cclint.finding import Edit
from cclint.scripts.model import Site
from cclint.syntax.code import Place


def replace(place: Place, text: str) -> Edit:
    return Edit(place.span, place.code.escape(place.start, text))


def before(place: Place, text: str) -> Edit:
    return Edit(place.span._replace(end=place.span.start), place.code.escape(place.start, text))


def after(place: Place, text: str) -> Edit:
    return Edit(place.span._replace(start=place.span.end), place.code.escape(max(place.end - 1, 0), text))


def replace_all(replacements: Sequence[tuple[Site, str]], imports: Sequence[str] = ()) -> list[Edit | None]:
    """Puts other code in the place of expressions. `imports` are the modules and statements that Python needs first."""
    distinct = list({site.place.span: (site, text) for site, text in replacements}.values())
    if not distinct or distinct[0][0].language != "python":
        return [replace(site.place, text) for site, text in distinct]
    from cclint.fixes.scripts import python

    return python.replace_all([(site.place, text) for site, text in distinct], imports)
