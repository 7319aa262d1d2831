"""Monsters that slip between planes, lie in wait, or work a spell by their nature."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.model.breakdown import Modifier
from tracker.model.creature import Creature
from tracker.model.dice import Dice
from tracker.model.effect import Effect, flagged
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import STRUCK, Outcome
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.delivery import WARDS, reach
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import ANCHORED
from tracker.rules.creature.ability_figures import ROUNDS_IN, figures_of
from tracker.rules.creature.checks import ask_skill, meets, numbers, percentile, skill_bonus
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.effects import add_effect, after_rounds, effects_named, end_openly
from tracker.rules.creature.profile import DEATH, OWN_MODIFIERS, Profile, mine, own, profile
from tracker.rules.creature.sides import SWAYED, hostile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.damage import DIED, gain_temporary
from tracker.rules.movement.relocation import relocate
from tracker.rules.movement.walking import RAN_INTO
from tracker.rules.turns.arrivals import Arrival
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import UNDISPELLABLE, Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Do
from tracker.srd.abilities.printed import (
    Acts,
    LikeSpell,
    Printed,
    ability,
    aimed_square,
    closer_than,
    fits,
    harms,
    natural_weapon,
    power,
    printed_in,
)
from tracker.srd.abilities.swallowing import ENGULF, engulf
from tracker.srd.special_attacks.grapple.holds import automatic_hit

BLINK = ability("Blink", "Starts or stops blinking, as the spell, as a free action.")
DIMENSION_DOOR = ability("Dimension door", "Teleports once a round as a free action, and acts on.")
ETHEREAL_JAUNT = ability(
    "Ethereal jaunt", "Turns ethereal as a move action, and comes back as a free one."
)
INVISIBLE = ability(
    "Natural invisibility",
    "Always invisible, even as it attacks. With `at will`, it turns invisible as by the spell.",
    also=("greater invisibility",),
)
ENTANGLE = ability("Entangle", "Plants round it entangle, as by the spell.")
ENSLAVE = ability("Enslave", "Dominates a living creature that fails a Will save.", "dc", "range")
ENERVATION_RAY = ability("Enervation ray", "A ray of 1d4 negative levels.", "range")
VAMPIRIC_TOUCH = ability(
    "Vampiric touch", "What its touch deals, it gains as temporary hit points."
)
SHADOW_SHIFT = ability(
    "Shadow shift",
    "In shadow, it blurs itself for 1d4 rounds or makes mirror images.",
    left="It can also make a silent image. The GM judges whether there is shadow.",
)
SMOKE_FORM = ability("Smoke form", "Turns to smoke, as by gaseous form, or back, as a free action.")
SMOKE_CLAWS = ability(
    "Smoke claws",
    "As smoke, it enters a creature that fails a Fortitude save, and tears it each round until a "
    "new save is made.",
    "harm",
    "dc",
)
ANIMATE_TREES = ability(
    "Animate trees", "Wakes up to two trees, which move at 10 feet and fight as it does.", "range"
)
_LURKS = "Before a fight, `lie in wait` surprises those who fail a Spot check."
TRANSPARENT = ability("Transparent", f"{_LURKS} Whoever runs into it is engulfed, or else hit.")
LURKING = [
    TRANSPARENT,
    *(ability(name, _LURKS) for name in ("Camouflage", "Freeze", "Mimic shape")),
]
CARAPACE = ability(
    "Carapace", "Stops rays, lines, cones and magic missiles, and 30% of the time turns them back."
)
_REFLECTS, _TREES, _ROOTED_SPEED = 30, 2, 10


def _is_under(it: Profile, spell: str) -> list[Effect]:
    return [each for each in it.effects if each.origin and each.origin.spell.name == spell]


def _on_and_off(has: Has, it: Profile, spell: str, cost: Cost, **figures: str) -> Usable:
    """One power that starts a spell on its user, or ends it."""

    def end(fight: Fight, use: Use) -> None:
        for effect in _is_under(it, spell):
            end_openly(fight, effect)

    if _is_under(it, spell):
        return Usable(end, cost=Cost.FREE)
    return Usable(Printed(has, LikeSpell(spell, **figures)), cost=cost)


power(BLINK)(lambda has, it: _on_and_off(has, it, "blink", Cost.FREE, duration="1 day"))
power(SMOKE_FORM)(
    lambda has, it: _on_and_off(has, it, "gaseous form", Cost.FREE, duration="20 rounds")
)


@power(ETHEREAL_JAUNT, Cost.MOVE)
def _jaunt(has: Has, it: Profile) -> Usable:
    lasts = figures_of(has).lasts
    duration = str(lasts or "1 day")
    return _on_and_off(
        has, it, "ethereal jaunt", Cost.FREE if lasts else Cost.MOVE, duration=duration
    )


@power(DIMENSION_DOOR, Cost.FREE)
def _step_through(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if ANCHORED in it.flags:
            yield f"{it} cannot teleport."

    def vanish(impact: Impact, it: Profile) -> None:
        at = relocate(impact.fight, it.id, aimed_square(impact))
        impact.fight.log("{} reappears at {}.", it.creature, at)

    feet = 400 + 40 * (figures_of(has).caster_level or it.hit_dice)
    does = Does(Acts(vanish, HELPS))
    return Usable(does, aimed="square", feet=feet, recharge=Dice(flat=1), hindrances=hindrances)


@power(INVISIBLE)
def _go_dark(has: Has, it: Profile) -> Iterator[Usable]:
    if "at will" in figures_of(has).words:
        yield Usable(Printed(has, LikeSpell("invisibility")))


@SETTLE.during(Settling.STANCES)
def _stay_unseen(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for before, sheet in changes.values():
        if isinstance(sheet, Sheet) and sheet.of and not before and fight.exists(sheet.of):
            it = profile(fight, sheet.of)
            has = it.having(INVISIBLE)
            if has and "at will" not in figures_of(has).words and not it.is_("invisible"):
                unseen = Effect(on=it.id, name=has.key, conditions=("invisible",))
                add_effect(fight, replace(unseen, flags=(UNDISPELLABLE,)))


@INVISIBLE.on(DIED, own)
def _fade_into_view(has: Has, fight: Fight, id: Id) -> None:
    for effect in effects_named(fight, id, has.key):
        fight.put(replace(effect, ends=after_rounds(fight, ROUNDS_IN["minute"])))


@power(ENTANGLE, Cost.FREE)
def _wake_the_plants(has: Has, it: Profile) -> Iterator[Usable]:
    if has.dc and (feet := figures_of(has).range):
        spell = LikeSpell("entangle", area=f"{feet}-ft spread, centered on you", duration="1 day")
        yield Usable(Printed(has, spell), aimed="creatures")


@power(ENSLAVE)
def _enslave(has: Has, it: Profile) -> Usable:
    does = Printed(has, LikeSpell("dominate monster", range=f"{figures_of(has).range} ft"))
    return Usable(does, aimed="creature", feet=figures_of(has).range, hostile=True)


@ENSLAVE.on(DIED, own)
def _slaves_go_free(has: Has, fight: Fight, id: Id) -> None:
    for effect in fight.filed(Effect, flagged(SWAYED)):
        if effect.source == id:
            end_openly(fight, effect)


@power(ENERVATION_RAY)
def _enervate(has: Has, it: Profile) -> Usable:
    does = Printed(has, LikeSpell("enervation"))
    return Usable(does, aimed="creature", feet=figures_of(has).range, hostile=True)


@VAMPIRIC_TOUCH.on(STRUCK, of_attacker)
def _feed(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if attack.weapon.name == has.key and outcome.damage:
        before = fight.creature(attack.target).hp + outcome.damage
        ends = after_rounds(fight, ROUNDS_IN["hour"])
        gain_temporary(fight, attack.attacker, has.key, min(outcome.damage, before - DEATH), ends)


@power(SHADOW_SHIFT)
def _shadows(has: Has, it: Profile) -> Iterator[Usable]:
    yield Usable(Printed(has, Gives("20% concealment", "1d4 rounds")), name="obscure vision")
    yield Usable(Printed(has, LikeSpell("mirror image")), name="dancing images")


INHALED = Lasting(
    "smoke claws",
    holds=lambda impact, it: impact.caster and not impact.caster.dead,
    dispellable=False,
)


@power(SMOKE_CLAWS)
def _smoke_claws(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if GASEOUS not in it.flags:
            yield f"{it} is not in smoke form."
        if not fits(it, prey := profile(fight, use.targets[0]), figures.up_to):
            yield f"{prey} is too large."

    does = Printed(has, Save(*harms(figures.harm), INHALED))
    return Usable(does, aimed="creature", feet=5, hostile=True, hindrances=hindrances)


@INHALED.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _cough(has: Has, fight: Fight, id: Id) -> None:
    if effect := has.effect:
        impact = impact_of(fight, effect)
        out = Do(lambda *_: end_openly(fight, effect), HELPS)
        Save(*harms(printed_in(impact).harm), made=out).apply(impact, [id])


@power(ANIMATE_TREES)
def _animate_trees(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        awake = (each.effect for _, each in holders(fight, AWAKE.feature))
        if sum(bool(each and each.source == it.id) for each in awake) >= _TREES:
            yield f"{it} has woken {_TREES} trees already."

    does = Printed(has, Acts(_wake_a_tree, HELPS))
    return Usable(does, aimed="square", feet=figures_of(has).range, hindrances=hindrances)


AWAKE = Lasting(
    "animated",
    holds=lambda at, it: (
        at.caster and not at.caster.helpless and closer_than(printed_in(at).range)(at, it)
    ),
    then=Gives("no actions", name="rooted"),
    dispellable=False,
)


def _wake_a_tree(impact: Impact, it: Profile) -> None:
    own = (each for each in it.body.qualities if read_feature(each).feature is not ANIMATE_TREES)
    tree = replace(it.body, name="Animated Tree", speed=_ROOTED_SPEED, qualities=tuple(own))
    side, count = it.creature.side, it.creature.initiative
    waking = Arrival(sheet=tree, side=side, at=aimed_square(impact), initiative=count)
    ids = waking.bring_in(impact.fight)
    AWAKE.apply(impact, ids)
    Gives("no actions", "1 round", name="uprooting").apply(impact, ids)


def _lie_in_wait(has: Has, it: Profile) -> Usable:
    """With no DC, it is that of taking 10 on Disguise."""
    dc = difficulty(has.dc or 10 + skill_bonus(it, "disguise").total)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if fight.one(Clock).started:
            yield "The fight has started."

    def lurk(fight: Fight, use: Use) -> None:
        foes = [e for e in fight.all(Creature) if e.at and hostile(fight, it.creature, e)]
        for result in fight.roll_all([ask_skill(fight, each.id, "spot", dc) for each in foes]):
            if fight.exists(id := result.roll.roller):
                creature = fight.update(id, surprised=not meets(result))
                verb = "notices" if meets(result) else "does not notice"
                fight.log("{} {} {}{}.", creature, verb, it.creature, numbers(result), secret=True)

    return Usable(lurk, name="lie in wait", hindrances=hindrances)


for _feature in LURKING:
    power(_feature, Cost.FREE)(_lie_in_wait)


@TRANSPARENT.on(RAN_INTO, own)
def _walked_into(has: Has, fight: Fight, id: Id, other: Id) -> None:
    it = profile(fight, id)
    fight.update(id, hidden=False)
    if engulfs := it.having(ENGULF):
        engulf(Printed(engulfs).impact(fight, it), profile(fight, other))
    elif slam := natural_weapon(it, "slam"):
        automatic_hit(fight, id, other, slam)


def _blast_of(impact: Impact) -> Has | None:
    """A monster's own cone or line, such as its breath."""
    had = impact.caster.features if impact.caster and impact.area else ()
    name = impact.origin.spell.name
    pointed = (has for has in had if figures_of(has).shape in ("cone", "line"))
    return next((has for has in pointed if has.key == name), None)


@CARAPACE.on(WARDS, own)
def _turn_aside(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    spell, template = impact.origin.spell, template_of(impact.origin)
    ray = impact.traits.attack == "ranged" or spell.name == "magic missile"
    if not (ray or (template and template.pointed) or _blast_of(impact)):
        return ""
    known = impact.origin.kind == "spell" or _blast_of(impact)
    if known and impact.roller not in ("", id) and percentile(fight, "", "reflection") <= _REFLECTS:
        fight.log("It rebounds on {}.", fight.creature(impact.roller))
        blast = _blast_of(impact)
        step = Save(*harms(figures_of(blast).harm)) if blast else behaviour_of(impact.origin).step
        reach(impact, step, [impact.roller])
    return "its carapace"


@SMOKE_FORM.on(OWN_MODIFIERS, mine)
def _drift(has: Has, it: Profile) -> Iterator[Modifier]:
    for speed in map(read_feature, figures_of(has).words):
        if speed.key == "fly" and _is_under(it, "gaseous form"):
            yield Modifier(speed.amount, has.title, stat="fly")
