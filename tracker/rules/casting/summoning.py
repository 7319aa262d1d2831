"""Steps that call creatures, or give one another's form."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import FINISHED, Fight
from tracker.engine.hook import Hook, Phase
from tracker.engine.table import touched_by
from tracker.grid.squares import Square
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import Alignment, Sheet
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    SUMMONED,
    add_effect,
    after_rounds,
    end_effect,
    end_effects,
)
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.land import land
from tracker.rules.turns.arrivals import Arrival, remove_creatures
from tracker.rules.turns.order import beside, move_to
from tracker.rules.vocabulary.entries import entry_named
from tracker.rules.vocabulary.impact import Formula, Impact, dice_of
from tracker.rules.vocabulary.steps import HELPS, All, Forecast, Step, within

HAS_SUMMONED: Hook[[Fight, Id, Impact, Id], None] = Hook()
"""A caster's spell has brought a creature."""


HALLOWED, UNHALLOWED = "consecrated", "desecrated"
"""The names of zones into which no undead is brought, and in which they come stronger."""
CANNOT_CONJURE = "cannot conjure"
"""The flag of a summoned creature, which can neither summon nor teleport."""


CONJURED, SERVANT = "conjured", "servant"
"""The names of the effects on what is made or called: for a time, and for good."""


class Summonable(Struct, frozen=True):
    """One thing that a spell can bring."""

    name: str
    """In the shipped bestiary."""
    number: Formula = 1
    template: str = ""
    alignment: Alignment | None = None
    aquatic: bool = False
    """It can be brought only into water."""


def shipped_sheet(name: str) -> Sheet:
    """With any template or Hit Dice that the name gives, as in `fiendish wolf`."""
    return replace(creature_named(name) or Sheet(name=name), id="")


def reality_of(traits: Iterable[str]) -> int:
    """How real a spell of shadow is, in percent. Any other is 100."""
    return next((int(each[:2]) for each in traits if re.fullmatch("[0-9]{2}% real", each)), 100)


def is_watery(fight: Fight, square: Square) -> bool:
    return land(fight).at(square).ground.endswith("water")


def zones_at(fight: Fight, square: Square, name: str) -> list[SpellArea]:
    return [area for area in fight.all(SpellArea) if area.kind == name and square in area.squares]


class Summon(Step):
    """Call the aim's creatures. They fight for the caster, just after it, and are as hidden.

    One that is on the spell's list comes with its template, and in its number unless the aim
    gives more than one. Any other comes as it is, and the GM is told.
    """

    pointing = "place"

    def __init__(
        self,
        *then: Step,
        calls: Callable[[Origin], Iterable[Summonable]] = lambda origin: (),
        shape: Callable[[Impact, Sheet], Sheet] | None = None,
        summoned: bool = True,
    ) -> None:
        """`then` is done to each newcomer, and `shape` is a last change to their sheet.

        What is made or called, and not `summoned`, can conjure and teleport.
        """
        self.then, self.calls, self.shape, self.summoned = All(*then), calls, shape, summoned

    def reaches(self, impact: Impact) -> bool:
        return False

    def _listed(self, origin: Origin, name: str) -> Summonable | None:
        names = ((call, (call.name, f"{call.template} {call.name}")) for call in self.calls(origin))
        return next((call for call, known in names if folded(name) in map(folded, known)), None)

    def objections(self, impact: Impact) -> Iterator[str]:
        fight, aim, caster = impact.fight, impact.aim, impact.caster
        if caster and CANNOT_CONJURE in caster.flags:
            yield f"{caster} is summoned, so cannot summon."
        if not (aim.point and aim.summon):
            return
        square = Square(int(aim.point[0]), int(aim.point[1]))
        call = self._listed(impact.origin, aim.summon.name)
        if call and call.aquatic and not is_watery(fight, square):
            yield f"{call.name} can be summoned only into water."
        if aim.summon.type == "undead" and zones_at(fight, square, HALLOWED):
            yield "No undead can be brought on to consecrated ground."
        for area in fight.all(SpellArea) if self.summoned else ():
            if square in area.squares and seals_against_summoning(area):
                yield f"Nothing can be summoned into the {area.origin.spell}."

    def once(self, impact: Impact) -> None:
        fight, aim, origin = impact.fight, impact.aim, impact.origin
        if not (aim.summon and aim.point):
            return
        sheet, count = aim.summon, aim.count
        if call := self._listed(origin, sheet.name):
            base = shipped_sheet(f"{call.template} {call.name}") if call.template else sheet
            sheet = replace(base, name=sheet.name, alignment=call.alignment or base.alignment)
            count = count if count > 1 else max(1, impact.amount(call.number, "number"))
        elif any(self.calls(origin)):
            fight.log("{} is not on the list of {}.", sheet.name, origin.spell, secret=True)
        self.bring(impact, sheet, count, Square(int(aim.point[0]), int(aim.point[1])))

    def bring(self, impact: Impact, sheet: Sheet, count: int, at: Square, alias: str = "") -> None:
        fight, caster = impact.fight, impact.caster
        if not caster:
            return
        sheet = self.shape(impact, sheet) if self.shape else sheet
        hp = sheet.hp * reality_of(impact.traits.words) // 100
        if sheet.type == "undead" and (unholy := zones_at(fight, at, UNHALLOWED)):
            each = 2 if any(area.origin.choice == "altar" for area in unholy) else 1
            hp += each * sum(dice.count for dice in sheet.hit_dice)
        summoner = caster.creature
        call = Arrival(
            sheet=replace(sheet, hp=max(1, hp)),
            count=count,
            side=summoner.side,
            at=at,
            hidden=summoner.hidden,
            initiative=summoner.initiative,
            group=summoner.group,
            alias=alias,
        )
        ends = None if impact.rounds is None else after_rounds(fight, impact.rounds)
        for id in reversed(call.bring_in(fight)):
            if summoner.place:
                move_to(fight, id, beside(fight, summoner.place, ahead=False))
            end_effects(fight, id, "flat-footed")
            bond = Effect(on=id, name=SUMMONED, source=caster.id, origin=impact.origin, ends=ends)
            if self.summoned:
                add_effect(fight, replace(bond, flags=(CANNOT_CONJURE,)))
            elif ends:
                add_effect(fight, replace(bond, name=CONJURED))
            else:
                add_effect(fight, replace(bond, name=SERVANT, quiet=True))
            fight.log("{} appears.", fight.creature(id))
            self.then.apply(impact, [id])
            if self.summoned:
                HAS_SUMMONED(fight, caster.id, impact, id)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """It does nothing to those who are there already."""

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS

    def rolls_dice(self, origin: Origin) -> bool:
        return any(dice_of(call.number, origin).count for call in self.calls(origin))


def seals_against_summoning(area: SpellArea) -> bool:
    entry = entry_named(area.origin.spell.name)
    return any(zone.seals == "summoning" for zone in within(entry.step, Zone)) if entry else False


def summon_options(origin: Origin) -> list[tuple[str, str]]:
    """What a casting can call, best first, each with a few words. Empty if it has no list."""
    entry = entry_named(origin.spell.name)
    steps = within(entry.step, Summon, origin) if entry else ()
    return [
        (
            call.name,
            " ".join([f"{dice_of(call.number, origin)} ×", call.template])
            .removeprefix("1 ×")
            .strip(),
        )
        for step in steps
        for call in step.calls(origin)
    ]


@FINISHED.during(Phase.LATE)
def _struck_down(fight: Fight, edit: bool) -> None:
    """A summoned creature goes at 0 hit points, once the action that felled it is over."""
    for id in filter(fight.exists, touched_by(fight.changes_since(0))):
        it = profile(fight, id)
        if it.dead or it.creature.hp <= 0:
            for effect in [each for each in it.effects if each.name == SUMMONED][:1]:
                end_effect(fight, effect)


@EFFECT_ENDED.during(Phase.LATE)
def _vanish(fight: Fight, effect: Effect) -> None:
    if effect.name in (SUMMONED, CONJURED) and fight.exists(effect.on):
        fight.log("{} vanishes.", fight.creature(effect.on))
        remove_creatures(fight, (effect.on,))
