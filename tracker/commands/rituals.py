"""Commands that plan and begin augmented rituals."""

from typing import Any

from tracker.commands.keys import described
from tracker.commands.recipes import AIM_KEYS, RECIPE_KEYS, phrase_of, take_aim, take_recipe
from tracker.commands.shell import Call, Reply, command
from tracker.commands.spells import FEATS, the_caster
from tracker.commands.words import Word, joined, whole_number
from tracker.errors import Objected, Refused
from tracker.house.rituals.actions import KeepPlans, Ritual, UnderWay, ritual_objections
from tracker.house.rituals.next_turn import Intend
from tracker.house.rituals.plan import Plan, augments_worded, plan_of, warnings, what_fits
from tracker.model.sheet import Sheet
from tracker.model.spell import Aim
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.casters import caster_record, typed_caster
from tracker.rules.casting.summary import what_it_does
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.times import ordinal, read_span, worded

_CASTER_KEYS = ("feats", "int", "wis", "cha", "ritual")


def _fields(plan: Plan) -> dict[str, Any]:
    return {
        "spell": plan.recipe.spell.name,
        "augments": augments_worded(plan),
        "added_levels": plan.added.total,
        "rounds": plan.rounds,
        "gold": plan.gold,
        "dc": plan.dc.total if plan.dc else None,
        "backlash": plan.backlash,
    }


def _line(plan: Plan) -> str:
    return (
        f"{plan.recipe.spell} with {augments_worded(plan)}: {worded(plan.rounds)}, {plan.gold} gp"
    )


def _listed(plans: list[Plan], none: str) -> Reply:
    return Reply({"plans": list(map(_fields, plans))}, "\n".join(map(_line, plans)) or none)


def _only_augments(words: list[Word]) -> None:
    if words:
        raise Refused(
            f"“{joined(words)}” is no augment. Use enlarge, extend, empower, maximize, widen, "
            "heighten=LEVEL, focus=N or penetration=N."
        )


def _planned(call: Call, caster: Profile, words: list[Word]) -> Reply:
    fight, phrase = call.fight, phrase_of(words, RECIPE_KEYS, *FEATS, *["keep"] * bool(caster.id))
    recipe = take_recipe(call, phrase, ritual=True)
    _only_augments(phrase.words)
    if (reasons := list(ritual_objections(fight, caster, recipe))) and not call.force:
        raise Objected(" ".join(reasons))
    if "keep" in phrase.flags:
        call.act(KeepPlans(actor=caster.id, plans=(*caster_record(fight, caster.id).plans, recipe)))
    plan = plan_of(caster, recipe)
    does = {name: value for name, value, _ in what_it_does(origin_of(fight, caster, recipe))}
    noted = list(warnings(fight, caster, plan))
    check = (
        f"{plan.bonus.total:+} against DC {plan.dc.total}, {plan.chance:.0%}; "
        f"a failure deals {plan.backlash}"
        if plan.dc
        else "none up to an hour"
    )
    lines = [
        _line(plan),
        f"Spell level {plan.level} + {plan.added.total} added, of {plan.limit}",
        f"Check: {check}",
        f"Slot: {ordinal(plan.slot)} level",
        *(f"{name}: {value}" for name, value in does.items()),
        *noted,
    ]
    more = {"limit": plan.limit, "slot": plan.slot, "chance": plan.chance, "warnings": noted}
    return Reply(_fields(plan) | more | {"does": does}, "\n".join(lines))


@command("NAME plan [SPELL AUGMENT…] [keep]")
def _plan(call: Call) -> Reply:
    """Work out a ritual without beginning it. `keep` stores it; with no spell, list those kept."""
    caster = the_caster(call)
    if call.words:
        return _planned(call, caster, call.words)
    kept = caster_record(call.fight, caster.id).plans
    return _listed([plan_of(caster, recipe) for recipe in kept], f"{caster} has no plan kept.")


@command("plan CLASS LEVEL SPELL AUGMENT…")
def _plan_for_a_class(call: Call) -> Reply:
    """Work out a ritual for a caster who is not in the encounter: `plan wizard 12 knock enlarge`.

    It knows every feat unless `feats` lists them.
    """
    words = call.words
    size = 1 if words and words[0].quoted else 2
    if len(words) <= size:
        raise Refused("Write: plan CLASS LEVEL SPELL AUGMENT…, or NAME plan SPELL AUGMENT…")
    own = [word for word in words if word.pair and word.pair[0] in _CASTER_KEYS]
    keys = dict(filter(None, (word.pair for word in own))) | {"caster": joined(words[:size])}
    caster = typed_caster(described(Sheet(), keys, {})[0])
    return _planned(call, caster, [word for word in words[size:] if word not in own])


@command("NAME fits SPELL [within=TIME] [gold=N]")
def _fits(call: Call) -> Reply:
    """Every ritual of a spell that fits a time and a purse: `Ran fits fireball within=10`."""
    caster, phrase = the_caster(call), phrase_of(call.words, (*RECIPE_KEYS, "within", "gold"))
    recipe, keys = take_recipe(call, phrase, ritual=True), phrase.keys
    _only_augments(phrase.words)
    rounds = read_span(keys["within"]) if "within" in keys else None
    gold = whole_number(keys["gold"], "gold", 0) if "gold" in keys else None
    return _listed(what_fits(call.fight, caster, recipe, rounds, gold), "Nothing fits.")


@command("NAME ritual SPELL AUGMENT… [key=value…]")
def _ritual(call: Call) -> None:
    """Begin an augmented ritual. It provokes, pays its gold, and takes every turn until it ends.

    An AUGMENT is enlarge, extend, empower, maximize, widen, heighten=LEVEL, focus=N or
    penetration=N. `prepared=quicken` names metamagic that the spell already has. `level` and `time`
    override the spell list. `left=N` sets the ritual as already under way, and `later` begins it
    on the caster's next turn.
    """
    caster, keys = the_caster(call), (*RECIPE_KEYS, *AIM_KEYS, "left")
    phrase = phrase_of(call.words, keys, *FEATS, "defensively", "later")
    recipe = take_recipe(call, phrase, ritual=True)
    _only_augments(phrase.words)
    aim = take_aim(call, phrase, origin_of(call.fight, caster, recipe), Aim())
    if "left" in phrase.keys:
        left = read_span(phrase.keys["left"])
        call.act(UnderWay(actor=caster.id, recipe=recipe, left=left, aim=aim))
    elif "later" in phrase.flags:
        call.act(Intend(actor=caster.id, recipe=recipe))
    else:
        careful = "defensively" in phrase.flags
        call.act(Ritual(actor=caster.id, recipe=recipe, aim=aim, defensively=careful))
