"""A rule's page: its documentation, its `explain` text and its SARIF help."""

import os
from typing import NamedTuple

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
# A wheel carries the pages in the package. In a checkout they lie beside `src`.
_FOLDERS = (os.path.join(_PACKAGE, "rules"), os.path.join(_PACKAGE, os.pardir, os.pardir, "rules"))


class Page(NamedTuple):
    text: str

    @property
    def summary(self) -> str:
        """The one sentence under the title."""
        return self._paragraph(1)

    @property
    def explanation(self) -> str:
        """The first paragraph under "What happens"."""
        return self._paragraph(3)

    def _paragraph(self, index: int) -> str:
        return " ".join(self.text.split("\n\n")[index].split())


def page(rule_id: str) -> Page:
    with open(os.path.join(next(filter(os.path.isdir, _FOLDERS)), f"{rule_id}.md"), encoding="utf-8") as file:
        return Page(file.read())
