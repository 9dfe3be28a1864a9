import re

import pytest

from cclint.config import Thresholds
from conformance.cases import REPOSITORY
from scripts.make_reference import GENERATED

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_file_is_up_to_date(name):
    assert (REPOSITORY / name).read_text("utf-8") == GENERATED[name](), "run `make reference`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_the_thresholds_are_documented_with_their_defaults():
    rows = re.findall(r"(?m)^\| `([\w-]+)` \| (\d+) \|", (REPOSITORY / "docs/settings.md").read_text("utf-8"))
    assert {name.replace("-", "_"): int(value) for name, value in rows} == Thresholds()._asdict()
