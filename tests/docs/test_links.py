import re

import pytest

from tests.docs.reference import DOCS

README = DOCS.parent / "README.md"
INDEX = DOCS / "README.md"
PAGES = sorted(DOCS.rglob("*.md"))


def links(page):
    """Those within the project, each as its file and its anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", [README, *PAGES], ids=["top", *(page.name for page in PAGES)])
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_index_links_to_every_page():
    linked = {target for target, _ in links(INDEX)}
    assert {page.resolve() for page in PAGES if page != INDEX} <= linked
