"""Blasts, cries and music of outsiders, fey, ghosts and dragons, which each chooses to use."""

from collections.abc import Callable, Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.riders import harm, rolled
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import RAN_OUT, end_openly, rounds_left
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.space.perception import VEILS, Hiding, Look, Veil, of_viewed
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnStart
from tracker.rules.vocabulary.afflictions import DELAYS_POISON
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Choice, If, Step
from tracker.rules.vocabulary.who import (
    Test,
    all_of,
    any_of,
    in_condition,
    living,
    none_of,
    of_kind,
    up_to_hit_dice,
)
from tracker.rules.vocabulary.wounds import DISEASE, POISON
from tracker.srd.abilities.printed import (
    Acts,
    Printed,
    ability,
    around_it,
    harms,
    is_kin,
    others_within,
    power,
    printed_in,
)
from tracker.srd.abilities.supernatural import (
    FEAR,
    PROOF,
    AsSpell,
    archon,
    as_fear,
    demon,
    lasts,
    sprite,
    supernatural,
    unproven,
)

_DEAF = in_condition("deafened")


def _condition(has: Has) -> Step:
    return Gives(figures_of(has).condition, lasts(has), dispellable=False)


def _cry(name: str, help: str, step: Callable[[Has], Step], spares: Test, traits: str) -> None:
    @power(supernatural(name, help, "dc", "feet", "condition"))
    def cry(has: Has, it: Profile) -> Usable:
        does = Printed(has, If(all_of(unproven, none_of(spares)), step(has)), traits=traits)
        return around_it(does, figures_of(has).feet)


_cry(
    "Bay",
    "All but evil outsiders save or panic. Each hears it once a day.",
    lambda has: Save(_condition(has), PROOF, made=PROOF),
    any_of(_DEAF, all_of(of_kind("outsider"), of_kind("evil"))),
    f"sonic, {FEAR}",
)
_cry(
    "Frightful moan",
    "The living save or panic. One save lasts a day.",
    lambda has: Save(_condition(has), made=PROOF),
    any_of(_DEAF, none_of(living)),
    f"sonic, necromancy, {FEAR}",
)
for _name, _help, _spares, _traits in (
    ("Trumpet", "All but archons save or are paralyzed.", archon, "paralysis"),
    ("Stunning screech", "All but demons save or are stunned.", demon, "stun"),
):
    _cry(_name, _help, lambda has: Save(_condition(has)), _spares, _traits)

NIMBUS = supernatural(
    "Smite", "A round after it lights up, all but demons save or are dazed.", "dc", "feet"
)
DANCE_OF_RUIN = supernatural(
    "Dance of ruin",
    "Three that stand together dance for 3 rounds, and then blast all but demons. Stunning, "
    "paralyzing or slaying one stops it.",
    "dc",
    "feet",
    "harm",
)
SPORES = ability(
    "Spores",
    "Wounds those beside it, and again for 10 rounds. Bless, or a cure for poison or disease, "
    "ends that, and delay poison holds it off.",
    "harm",
    "then",
)
BLACK_CLOUD = ability(
    "Black cloud", "Wounds others near it, who save or are insane for hours.", "dc", "feet", "harm"
)
SMOKE = supernatural(
    "Smoke", "A cone that costs 2 on attacks and damage, and hides it for a round.", "dc", "feet"
)
PIPES = supernatural("Pipes", "A tune of charm, sleep or fear for all but satyrs.", "dc", "feet")
FIDDLE = supernatural(
    "Fiddle", "All but sprites save or dance, until it does not play on its turn.", "dc", "feet"
)
DESICCATION = ability(
    "Desiccation", "Parches the living. Plants and the aquatic save at −2.", "dc", "feet", "harm"
)
BOILING_RAIN = ability("Boiling rain", "Scalds the living in a square.", "dc", "feet", "harm")


def _dancers(fight: Fight, it: Profile) -> list[Profile]:
    able = (each for each, _ in holders(fight, DANCE_OF_RUIN) if not each.unable)
    return [each for each in able if distance(it, each) <= 5]


def _still_dancing(impact: Impact, it: Profile) -> bool:
    return len(_dancers(impact.fight, it)) >= 3 and not it.unable


GLOWING = Lasting("nimbus of unholy light", lasts="1 round", dispellable=False)
DANCING = Lasting(
    "dance of ruin", "immobile", lasts="3 rounds", holds=_still_dancing, dispellable=False
)


@GLOWING.on(RAN_OUT, of_effect)
@DANCING.on(RAN_OUT, of_effect)
def _burst(has: Has, fight: Fight, effect: Effect) -> None:
    if not fight.exists(effect.on) or (it := profile(fight, effect.on)).dead:
        return
    impact = impact_of(fight, effect)
    source, figures = read_feature(impact.origin.spell.notes), printed_in(impact)
    blast = Save(*harms(figures.harm)) if figures.harm else Save(_condition(source))
    caught = (each.id for each in others_within(fight, it, figures.feet) if not demon(impact, each))
    Printed(source, blast).befall(fight, it, caught)


@power(NIMBUS)
def _light_up(has: Has, it: Profile) -> Usable:
    return Usable(
        Printed(has, Acts(GLOWING.affect, HARMS)),
        template=Template("spread", figures_of(has).feet, centred=True),
    )


@power(DANCE_OF_RUIN, Cost.FULL_ROUND)
def _dance(has: Has, it: Profile) -> Usable:
    def too_few(fight: Fight, use: Use) -> Iterator[str]:
        dancers = _dancers(fight, profile(fight, use.user))
        if len(dancers) < 3:
            yield "The dance takes three, side by side."
        elif any(DANCING.effects_on(each) for each in dancers):
            yield "They are dancing already."

    return Usable(Printed(has, DANCING), hindrances=too_few)


SPROUTING = Lasting("spores", flags=(POISON, DISEASE), dispellable=False)


@SPROUTING.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _grow(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and DELAYS_POISON not in profile(fight, id).flags:
        for hurt in printed_in(impact_of(fight, has.effect)).then:
            harm(fight, id, rolled(fight, "", "spores", hurt.dice), hurt.kind, "")


@TOOK_EFFECT.add
def _blessed(fight: Fight, impact: Impact) -> None:
    for it, has in holders(fight, SPROUTING.feature):
        if has.effect and impact.given[it.id, "bless"]:
            end_openly(fight, has.effect)


@power(SPORES, Cost.FREE)
def _shed(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    does = Printed(has, *harms(figures.harm), SPROUTING.lasting(lasts(has, "10 rounds")))
    return around_it(does, figures.feet or 5)


@power(BLACK_CLOUD)
def _choke(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    insane = Save(Gives("confused", lasts(has, "3 hours"), name="insanity"), against=("mind",))
    return around_it(Printed(has, If(none_of(is_kin), *harms(figures.harm), insane)), figures.feet)


SMOKING = Lasting("wreathed in smoke", lasts="1 round", dispellable=False)


@SMOKING.on(VEILS, of_viewed)
def _in_smoke(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    yield Veil("smoke", Hiding.FOG, 20 if look.feet <= 5 else 50)


class _Wreathe(Step):
    """The smoke hides its maker whether or not it catches anybody."""

    def once(self, impact: Impact) -> None:
        SMOKING.apply(impact, [impact.roller])

    def affect(self, impact: Impact, it: Profile) -> None:
        """That is for the steps beside it."""


@power(SMOKE, Cost.FREE)
def _snort(has: Has, it: Profile) -> Usable:
    choked = Save(Gives("-2 attack and damage", "1d6 minutes", dispellable=False))
    does = Printed(has, _Wreathe(), choked)
    cone = Template("cone", figures_of(has).feet)
    return Usable(does, aimed="area", template=cone, hostile=True, recharge=Dice(flat=1))


@power(PIPES)
def _pipe(has: Has, it: Profile) -> Usable:
    charm = Save(AsSpell("charm person", "1 hour/level"), made=PROOF, against=("charm",))
    sleep = Save(AsSpell("sleep", "1 minute/level"), made=PROOF, against=("sleep",))
    tunes = Choice(
        {
            "charm": If(of_kind("humanoid"), charm),
            "sleep": If(up_to_hit_dice(4), sleep),
            "fear": as_fear("1 round/level", PROOF),
        }
    )
    heard = If(all_of(unproven, none_of(is_kin, _DEAF)), tunes)
    does = Printed(has, heard, traits="sonic, mind-affecting")
    return around_it(does, figures_of(has).feet, choices=(*tunes.options,))


@power(FIDDLE)
def _fiddle(has: Has, it: Profile) -> Usable:
    """A dance is given until just after the fiddler's next turn begins, and then renewed."""
    dance = AsSpell("irresistible dance", "2 rounds")
    heard = If(none_of(sprite, _DEAF), If(_is_dancing, dance, otherwise=Save(dance)))
    does = Printed(has, heard, traits="sonic, mind-affecting, compulsion")
    return around_it(does, figures_of(has).feet)


def _is_dancing(impact: Impact, it: Profile) -> bool:
    return any(each.name == "irresistible dance" for each in it.effects)


@FIDDLE.on(TURN_ENDS, own)
def _stop_playing(has: Has, fight: Fight, id: Id) -> None:
    for effect in fight.all(Effect):
        hers = (effect.name, effect.source) == ("irresistible dance", id)
        if hers and effect.ends and rounds_left(fight, effect.ends) < 2:
            end_openly(fight, effect)


@power(DESICCATION)
def _parch(has: Has, it: Profile) -> Usable:
    def thirst(impact: Impact, other: Profile) -> Modifier:
        return Modifier(-2 * bool(of_kind("plant", "aquatic")(impact, other)), "it needs water")

    does = Printed(has, If(living, Save(*harms(figures_of(has).harm), bonus=thirst)))
    return around_it(does, figures_of(has).feet, provokes=True)


@power(BOILING_RAIN)
def _scald(has: Has, it: Profile) -> Usable:
    does = Printed(has, If(living, Save(*harms(figures_of(has).harm))))
    square = Template("square", figures_of(has).feet)
    return Usable(does, aimed="area", template=square, hostile=True, provokes=True)
