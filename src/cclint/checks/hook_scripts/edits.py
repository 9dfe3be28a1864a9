"""Edits of code, however deep in strings it lies. None is safe, since each changes what a program does."""

from collections.abc import Sequence

from cclint.finding import Edit, Fix
from cclint.scripts.model import Site
from cclint.syntax.code import Place


def replace(place: Place, text: str) -> Edit:
    return Edit(place.span, place.code.escape(place.start, text))


def before(place: Place, text: str) -> Edit:
    return Edit(place.span._replace(end=place.span.start), place.code.escape(place.start, text))


def after(place: Place, text: str) -> Edit:
    return Edit(place.span._replace(start=place.span.end), place.code.escape(max(place.end - 1, 0), text))


def respell(place: Place, old: str, new: str) -> Fix | None:
    """Changes one word, if it is written right there and not put together from parts."""
    return Fix(f"Write `{new}`", [replace(place, new)]) if place.text == old else None


def rewrite(title: str, replacements: Sequence[tuple[Site, str]], needed_import: str | None = None) -> Fix | None:
    """Puts other expressions in the place of these, all in one program. `needed_import` is a statement of Python."""
    if replacements[0][0].language != "python":
        return Fix(title, [replace(site.place, text) for site, text in replacements])
    from cclint.checks.hook_scripts.python_edits import rewrite_python

    edits = rewrite_python([(site.place, text) for site, text in replacements], needed_import)
    return Fix(title, edits) if edits else None
