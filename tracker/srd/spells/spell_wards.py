"""Spells that keep other magic out, or turn it back."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.casting.delivery import WARDS, deliver, singles_out
from tracker.rules.casting.resolution import DIVERTS
from tracker.rules.casting.zone_absence import take_off_the_map
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import add_effect, end_openly
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.features import Has
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.rules.vocabulary.entries import Behaviour, Entry, row_named, spell_key
from tracker.rules.vocabulary.figures import levels, traits_of, words_in
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, use_up
from tracker.rules.vocabulary.saving import Save

Entry("spell resistance", Save(Gives("SR {12 + 1/level}")))
Entry("protection from spells", Save(Gives("+8 resistance saves against spells")))

BLANK = Lasting("mind blank", flags=immune_to("mind", "scrying"))
Entry("mind blank", Save(BLANK))


@BLANK.on(WARDS, own)
def _unreadable(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    return has.title if impact.traits.school == "divination" and not impact.traits.harmless else ""


@BLANK.on(SUPPRESSES, own)
def _unswayed(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    return has.title if effect.origin and "mind" in traits_of(effect.origin.spell).kinds else ""


class _Immunity(Lasting):
    """Its choice names the spells, with commas between. It replaces any other."""

    def __init__(self, name: str, highest: int) -> None:
        super().__init__(name, flags=("spell immunity",))
        self.highest = highest
        self.on(WARDS, own)(_shrug_off)

    def objections(self, impact: Impact) -> Iterator[str]:
        names, most = words_in(impact.origin.choice), max(1, impact.origin.caster_level // 4)
        if not names:
            raise Refused(f'Name the spells for {self.name}, such as: choice="fireball, slow"')
        if len(names) > most:
            yield f"This {self.name} can be against at most {most} spells."
        for name in names:
            if (row := row_named(name)) is None:
                yield f"“{name}” is no shipped spell."
            elif min(levels(row.spell).values(), default=0) > self.highest:
                yield f"{name} is above level {self.highest}."

    def affect(self, impact: Impact, it: Profile) -> None:
        for earlier in it.effects:
            if "spell immunity" in earlier.flags:
                end_openly(impact.fight, earlier)
        super().affect(impact, it)


def _shrug_off(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    named = words_in(has.effect.origin.choice) if has.effect and has.effect.origin else []
    covered = spell_key(impact.origin.spell.name) in map(spell_key, named)
    return "spell immunity" * (covered and impact.traits.resistible and is_magic(impact.origin))


Entry("spell immunity", Save(_Immunity("spell immunity", 4)), asks="spells")
Entry("greater spell immunity", Save(_Immunity("greater spell immunity", 8)), asks="spells")


def is_magic(origin: Origin | None) -> bool:
    return origin is not None and origin.kind in ("spell", "item")


def _came_later(origin: Origin, than: Origin) -> bool:
    """An origin's id ends with a serial number."""
    serials = [int(each.id.rpartition(".")[2] or 0) for each in (origin, than)]
    return serials[0] > serials[1]


def _globe(name: str, highest: int) -> None:
    inside = Lasting(name)
    Entry(name, Zone(inside=inside))

    @inside.on(WARDS, own)
    def exclude(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
        """A zone that was there before the globe is not kept out."""
        origin, globe = impact.origin, has.effect.origin if has.effect else None
        earlier = impact.zone and origin.id and globe and not _came_later(origin, globe)
        return name * (is_magic(origin) and origin.level <= highest and not earlier)

    @inside.on(SUPPRESSES, own)
    def suppress(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
        origin, globe = effect.origin, has.effect.origin if has.effect else None
        weak = origin and globe and is_magic(origin) and origin.level <= highest
        return name if origin and globe and weak and _came_later(origin, globe) else ""


_globe("lesser globe of invulnerability", 3)
_globe("globe of invulnerability", 4)

PARTLY = Lasting("partly turned")
RESONATING = Lasting("resonating field")


def _charged(impact: Impact, it: Profile, effect: Effect) -> Effect:
    """The GM rolls its levels, so that its caster does not know them."""
    secretly = Impact(impact.fight, replace(impact.origin, caster=""))
    return replace(effect, amount=secretly.amount("1d4 + 6", "spell levels"))


TURNING = Lasting("spell turning", shape=_charged, dice=True)
Entry("spell turning", TURNING)


@RESONATING.on(SUPPRESSES, own)
def _out_of_order(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    return has.title if TURNING.feature.name in effect.features else ""


@PARTLY.on(SHARE, own)
def _its_part(has: Has, fight: Fight, id: Id, hazard: Hazard, saved: bool) -> float:
    origin = has.effect.origin if has.effect else None
    return has.effect.amount / origin.level if has.effect and origin else 1


def _of_targets(impact: Impact, behaviour: Behaviour, ids: list[Id]) -> list[Has]:
    return [has for id in dict.fromkeys(ids) for has in own(impact.fight, id)]


@TURNING.on(DIVERTS, _of_targets)
def _turn(has: Has, impact: Impact, behaviour: Behaviour, ids: list[Id]) -> str:
    fight, ward, caster, level = impact.fight, has.effect, impact.caster, impact.origin.level
    aimed = singles_out(impact) and "touch" not in impact.origin.spell.range.lower()
    if not (ward and caster and aimed and is_magic(impact.origin)) or ward.on == caster.id:
        return ""
    turned = min(level, ward.amount)
    use_up(fight, ward, turned)
    fight.log("{} turns the spell back.", fight.creature(ward.on))
    if caster.having(TURNING.feature):
        reached = [ward.on] * _resonate(impact, ward.on, caster.id)
        if reached:
            deliver(impact, behaviour.step, [caster.id])
    elif turned == level:
        reached = [caster.id]
    elif behaviour.step.forecast(impact, profile(fight, ward.on)).damage:
        reached = []
        for id, share in (ward.on, level - turned), (caster.id, turned):
            _deliver_a_part(impact, behaviour, id, share)
    else:
        back = percentile(fight, "", "spell turning") <= 100 * turned // level
        reached = [caster.id if back else ward.on]
    ids[:] = [each for id in ids for each in (reached if id == ward.on else [id])]
    return ""


def _deliver_a_part(impact: Impact, behaviour: Behaviour, id: Id, share: int) -> None:
    mark = Effect(on=id, name=PARTLY.name, features=PARTLY.features(), quiet=True, secret=True)
    mark = add_effect(impact.fight, replace(mark, origin=impact.origin, amount=share))
    deliver(impact, behaviour.step, [id])
    if impact.fight.get(Effect, mark.id):
        impact.fight.remove(mark.id)


def _resonate(impact: Impact, *both: Id) -> bool:
    """Two turnings meet. Returns whether the spell reaches both in full."""
    fight = impact.fight
    luck = percentile(fight, "", "resonating field")
    fight.log("The two turnings resonate (d% {}).", luck, secret=True)
    if luck > 97:
        for id in both:
            take_off_the_map(fight, id, "through a rift to another plane")
    elif luck > 80:
        rounds = impact.lasting("1d4 minutes", RESONATING)
        RESONATING.apply(Impact(fight, Origin.named(RESONATING.name), rounds), list(both))
    return 70 < luck <= 80
