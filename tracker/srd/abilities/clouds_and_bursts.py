"""Clouds, spores and blasts that a monster looses round itself."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import harm, rolled
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.casting.powers import UsePower
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import RAN_OUT, end_openly
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.space.ground import SWIMMING
from tracker.rules.space.perception import VEILS, Hiding, Look, Veil, of_viewed
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import ACTED, Cost, Deed
from tracker.rules.vocabulary.afflictions import DELAYS_POISON
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, If, Once
from tracker.rules.vocabulary.who import living, none_of, of_kind
from tracker.rules.vocabulary.wounds import DISEASE, POISON
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.exposure import others_within
from tracker.srd.abilities.kit.kinship import demon, is_kin
from tracker.srd.abilities.kit.steps import (
    Acts,
    Printed,
    around_it,
    harms,
    lasts,
    printed_condition,
    printed_in,
)
from tracker.srd.natures import sightless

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
    "Wounds those beside it, and again for 10 rounds. Bless, holy water or a cure for poison or "
    "disease ends that, and delay poison holds it off.",
    "harm",
    "then",
)
BLACK_CLOUD = ability(
    "Black cloud", "Wounds others near it, who save or are insane for hours.", "dc", "feet", "harm"
)
SMOKE = supernatural(
    "Smoke", "A cone that costs 2 on attacks and damage, and hides it for a round.", "dc", "feet"
)
DESICCATION = ability(
    "Desiccation", "Parches the living. Plants and the aquatic save at −2.", "dc", "feet", "harm"
)
BOILING_RAIN = ability("Boiling rain", "Scalds the living in a square.", "dc", "feet", "harm")
INK_CLOUD = ability(
    "Ink cloud",
    "A cloud round it that gives total concealment. With a DC, it can squirt the ink instead, "
    "out of water, to blind one foe.",
    "feet",
)


def _dancers(fight: Fight, it: Profile) -> list[Profile]:
    able = (each for each, _ in holders(fight, DANCE_OF_RUIN) if not each.unable)
    return [each for each in able if distance(it, each) <= 5]


def _still_dancing(impact: Impact, it: Profile) -> bool:
    return bool(it.creature.at) and len(_dancers(impact.fight, it)) >= 3 and not it.unable


GLOWING = Lasting("nimbus of unholy light", lasts="1 round")
DANCING = Lasting("dance of ruin", "immobile", lasts="3 rounds", holds=_still_dancing)


@GLOWING.on(RAN_OUT, of_effect)
@DANCING.on(RAN_OUT, of_effect)
def _burst(has: Has, fight: Fight, effect: Effect) -> None:
    if not fight.exists(effect.on) or (it := profile(fight, effect.on)).dead:
        return
    impact = impact_of(fight, effect)
    source, figures = read_feature(impact.origin.spell.notes), printed_in(impact)
    blast = Save(*harms(figures.harm)) if figures.harm else Save(printed_condition(source))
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


SPROUTING = Lasting("spores", flags=(POISON, DISEASE))


@SPROUTING.each_round
def _grow(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and DELAYS_POISON not in profile(fight, id).flags:
        for hurt in printed_in(impact_of(fight, has.effect)).then:
            harm(fight, id, rolled(fight, "", "spores", hurt.dice), hurt.kind, "")


@TOOK_EFFECT.add
def _blessed(fight: Fight, impact: Impact) -> None:
    for it, has in holders(fight, SPROUTING.feature):
        blessed = (each.origin == impact.origin for each in it.effects if each.name == "bless")
        if has.effect and any(blessed):
            end_openly(fight, has.effect)


@SPROUTING.on(ACTED, SPROUTING.anywhere)
def _sprinkled(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    holy = isinstance(deed, UsePower) and "holy water" in deed.power and deed.targets
    if has.effect and holy and has.effect.on in holy:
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


SMOKING = Lasting("wreathed in smoke", lasts="1 round")


@SMOKING.on(VEILS, of_viewed)
def _in_smoke(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    yield Veil("smoke", Hiding.FOG, 20 if look.feet <= 5 else 50)


class _Wreathe(Once):
    """The smoke hides its maker whether or not it catches anybody."""

    def once(self, impact: Impact) -> None:
        SMOKING.apply(impact, [impact.roller])


@power(SMOKE, Cost.FREE)
def _snort(has: Has, it: Profile) -> Usable:
    choked = Save(Gives("-2 attack and damage", "1d6 minutes"))
    does = Printed(has, _Wreathe(), choked)
    cone = Template("cone", figures_of(has).feet)
    return Usable(does, aimed="area", template=cone, hostile=True, recharge=Dice(flat=1))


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


_INK = Zone(name="ink cloud", hides="fog", look="darkness")


@power(INK_CLOUD, Cost.FREE)
def _ink(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)
    radius = figures.feet // 2 if figures.shape == "cube" else figures.feet
    cloud = Template("spread", radius, centred=True)
    does = Does(_INK, lasts="10 minutes/level" if figures.dc else "1 minute")
    yield Usable(does, aimed="area", template=cloud, pool=has.key)
    if figures.dc and SWIMMING not in it.flags:
        blind = Gives("blinded", lasts(has, "1 round"))
        does = Printed(has, If(none_of(sightless), Save(blind)))
        yield Usable(
            does, name="ink stream", aimed="creature", feet=figures.feet, hostile=True, pool=has.key
        )


ONLY_WITH = (SPROUTING.feature,)
