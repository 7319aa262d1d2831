import re

import pytest

from tests.docs.reference import DOCS

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def links(page):
    """Those within the project, each as its file and its anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_an_index_links_to_every_page_and_every_file_of_rules():
    indexes = [*DOCS.rglob("README.md"), DOCS / "rules.md"]
    linked = {target for index in indexes for target, _ in links(index)}
    pages = [*DOCS.rglob("*.md"), *(ROOT / "resources" / "rules").iterdir()]
    assert {page.resolve() for page in pages} - linked <= {(DOCS / "README.md").resolve()}
