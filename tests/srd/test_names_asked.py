"""A rule that asks for a misspelt name never applies, and nothing else would show it."""

import ast
from pathlib import Path

import tracker
from tracker.engine.action import ACTIONS
from tracker.game.catalog import load_rules
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.features import FEATURES


def words_in(node):
    return [each.value for each in getattr(node, "elts", [node]) if isinstance(each, ast.Constant)]


def asked(node):
    """What some words are asked of, and the words: `deed.verb == "pin"`, `it.is_("prone")`."""
    if isinstance(node, ast.Compare):
        return ast.unparse(node.left), words_in(node.comparators[0])
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "is_":
        return "is_", [word for each in node.args for word in words_in(each)]
    return "", []


def test_every_verb_feature_and_condition_that_a_rule_names_exists():
    load_rules()
    verbs = {each.verb for each in ACTIONS.values()}
    known = {"deed.verb": verbs, "has.key": FEATURES, "is_": CONDITIONS}
    files = Path(tracker.__file__).parent.rglob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    found = [(of, word) for of, words in map(asked, nodes) if of in known for word in words]
    assert {of for of, _ in found} == set(known)
    assert [(of, word) for of, word in found if word not in known[of]] == []
