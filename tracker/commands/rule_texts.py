"""Reads resources/rules: the rules that apply by themselves, and the fine print of the others.

Each file has its section as a `#` heading, and each rule's name as a `##` heading. A first
paragraph of `Also: …` gives the rule's other names.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.locate import resource

_ALSO = "Also: "


class RuleText(NamedTuple):
    section: str
    name: str
    other_names: tuple[str, ...]
    text: str


def rule_texts() -> Iterator[RuleText]:
    for path in sorted(resource("rules").glob("*.md")):
        head, *rules = path.read_text("utf-8").split("\n## ")
        for rule in rules:
            name, *paragraphs = rule.strip().replace("\n- ", "\n• ").split("\n\n")
            others: list[str] = []
            if paragraphs[0].startswith(_ALSO):
                others = paragraphs.pop(0).removeprefix(_ALSO).split(", ")
            yield RuleText(head.strip("# \n"), name, tuple(others), "\n\n".join(paragraphs))
