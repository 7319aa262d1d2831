"""Experience for the foes that were overcome. The SRD has no table, so a formula gives it."""

import ast
import math
import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from tracker.editing.encounter_level import character_level, rating_of
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.campaign import Experience
from tracker.model.dice import DASHES
from tracker.model.record import Id

USUAL_FORMULA = "300 * level * 2 ^ ((cr - level) / 2) / heroes"
MEANING = (
    "It gives one hero’s share for one foe, from the foe’s cr, the hero’s level and the number of "
    "heroes. A foe below CR 1 is worth that fraction of one of CR 1."
)
_LONGEST, _MOST_XP = 200, 10**7
_SIGNS = DASHES | str.maketrans({"×": "*", "÷": "/", "^": "**"})
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}


def _value(node: ast.expr, names: dict[str, float]) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(name) if name in names:
            return names[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, names)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, names), _value(right, names))
        case ast.Call(ast.Name("min" | "max" as name), terms, []) if terms:
            return (min if name == "min" else max)(_value(each, names) for each in terms)
    raise SyntaxError


def share(formula: str, rating: Fraction, level: int, heroes: int) -> float:
    """One hero's experience for one foe."""
    if len(formula) > _LONGEST:
        raise Refused(f"Keep the formula to {_LONGEST} characters.")
    names = {"cr": max(1.0, float(rating)), "level": float(level), "heroes": float(heroes)}
    try:
        tree = ast.parse(formula.lower().translate(_SIGNS).strip(), mode="eval")
        return max(0, min(_MOST_XP, _value(tree.body, names))) * min(1.0, float(rating))
    except SyntaxError:
        raise Refused(
            f"“{formula}” is no formula. Use numbers, cr, level, heroes, + - * / ^, brackets, "
            "min and max."
        ) from None
    except (ArithmeticError, ValueError):
        raise Refused(f"“{formula}” has no value for CR {rating} at level {level}.") from None


def formula_of(fight: Fight) -> str:
    return fight.one(Experience).formula or USUAL_FORMULA


def award(fight: Fight, heroes: list[Id], foes: list[Id]) -> tuple[dict[str, int], list[str]]:
    """Each hero's experience by name, and the working."""
    formula, sheets = formula_of(fight), map(fight.sheet, foes)
    kinds = Counter((sheet.name, rating_of(sheet)) for sheet in sheets)
    levels = {fight.creature(id).name: character_level(fight.sheet(id))[0] for id in heroes}
    totals, working = dict.fromkeys(sorted(levels.values()), 0.0), []
    for (name, rating), count in kinds.items():
        if rating is None:
            working.append(f"{count} × {name}: no challenge rating, so no experience")
            continue
        shares = {level: count * share(formula, rating, level, len(heroes)) for level in totals}
        totals = {level: totals[level] + shares[level] for level in totals}
        each = ", ".join(f"{points:,.0f} at level {level}" for level, points in shares.items())
        working.append(f"{count} × {name}, CR {rating}: {each or 'nobody to earn it'}")
    return {name: round(totals[level]) for name, level in levels.items()}, working
