"""Templates that stay on the map, and what they do to those inside."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import Secret
from tracker.errors import Refused
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.spell import SpellArea, Weave
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import CONCEALMENT, TOTAL_CONCEALMENT
from tracker.rules.casting import figures
from tracker.rules.casting.cast_spell import duration_of
from tracker.rules.casting.impact import affect
from tracker.rules.casting.targets import caster_of, chosen_from, has_trait
from tracker.rules.casting.templates import Laid, within
from tracker.rules.casting.times import briefly
from tracker.rules.creature.effects import after_rounds, rounds_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.presets import namesakes
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart

_PARTIAL_CONCEALMENT = 20


def stays(weave: Weave) -> bool:
    """An area that has a duration and nothing to put on creatures can only be meant to stay."""
    spell = weave.spell
    lasts = duration_of(weave) or figures.is_open_ended(spell.duration)
    return bool(lasts) and (has_trait(spell, "stays") or not (spell.damage or spell.effect))


def leave_area(fight: Fight, weave: Weave, laid: Laid, rounds: int | None) -> None:
    """Players see nothing of an unseen caster's area, and are told the name only of their own."""
    caster = caster_of(fight, weave)
    theirs = caster is not None and caster.creature.side == PARTY
    if not laid.squares:
        return
    unseen = caster is not None and not fight.in_sight(caster.creature)
    fight.add(
        SpellArea(
            weave=weave,
            squares=tuple(sorted(laid.squares)),
            ends=None if rounds is None else after_rounds(fight, rounds),
            strikes=after_rounds(fight, 1) if has_trait(weave.spell, "each round") else None,
            hidden=unseen or (has_trait(weave.spell, "unseen") and not theirs),
            named=theirs or caster is None,
        )
    )


def cling(fight: Fight, weave: Weave, ids: list[Id], rounds: int | None) -> None:
    """A spell that strikes each round, and has no area, goes on against those that it hit."""
    if rounds and rounds > 1 and has_trait(weave.spell, "each round"):
        ends, strikes = after_rounds(fight, rounds), after_rounds(fight, 1)
        for id in filter(fight.exists, dict.fromkeys(ids)):
            fight.add(SpellArea(weave=weave, on=id, ends=ends, strikes=strikes))


def time_left(fight: Fight, area: SpellArea) -> str:
    return briefly(rounds_left(fight, area.ends)) if area.ends else "until dismissed"


def _end(fight: Fight, area: SpellArea) -> None:
    fight.remove(area.id)
    name = area.weave.spell.name
    fight.log("The {} ends.", name, secret=area.hidden or not area.named)


def fade(fight: Fight) -> None:
    now = after_rounds(fight, 0)
    for area in fight.all(SpellArea):
        if area.ends and area.ends <= now:
            _end(fight, area)


@TURN_BEGINS.during(TurnStart.ZONES)
def _fade_and_strike(fight: Fight, id: Id) -> None:
    fade(fight)
    now = after_rounds(fight, 0)
    for area in fight.all(SpellArea):
        if area.strikes and area.strikes <= now and fight.get(SpellArea, area.id):
            fight.put(replace(area, strikes=replace(area.strikes, round=area.strikes.round + 1)))
            _strike(fight, area)


def _strike(fight: Fight, area: SpellArea) -> None:
    """One that it already holds does not save again."""
    weave = area.weave
    if area.on:
        inside = [it for it in [profile(fight, area.on)] if not it.dead]
    else:
        inside = chosen_from(fight, weave, within(fight, area.squares), area.squares[0])
    if inside := [it for it in inside if weave.spell.damage or not namesakes(it, weave.spell.name)]:
        fight.log("The {} strikes again.", weave.spell, secret=area.hidden or not area.named)
        with fight.doing("{}", Secret(weave.spell.name, "A spell")):
            rounds = rounds_left(fight, area.ends) if area.ends else None
            affect(fight, weave, inside, rounds, again=True)


def _areas_over(fight: Fight, it: Profile, trait: str) -> Iterator[SpellArea]:
    """Those with a trait that hold the whole of a creature."""
    for area in fight.all(SpellArea) if it.creature.at else ():
        if has_trait(area.weave.spell, trait) and set(it.space.squares()) <= set(area.squares):
            yield area


def silenced(fight: Fight, it: Profile) -> bool:
    return any(_areas_over(fight, it, "silence"))


@CONCEALMENT.add
def _fog_and_darkness(fight: Fight, attack: Attack) -> tuple[int, str]:
    """Fog hides wholly beyond 5 feet, whichever of the two stands in it."""
    if not fight.count(SpellArea):
        return 0, ""
    attacker, target = profile(fight, attack.attacker), profile(fight, attack.target)
    chances = [(0, "")]
    if distance(attacker, target) > 5:
        fogs = (*_areas_over(fight, target, "fog"), *_areas_over(fight, attacker, "fog"))
        chances += [(TOTAL_CONCEALMENT, area.weave.spell.name) for area in fogs]
    for area in (*_areas_over(fight, target, "fog"), *_areas_over(fight, target, "darkness")):
        chances.append((_PARTIAL_CONCEALMENT, area.weave.spell.name))
    return max(chances)


class _OnArea(Action, frozen=True, kw_only=True):
    edit = True
    typed = False

    area: Id

    def found(self, fight: Fight) -> SpellArea:
        area = fight.get(SpellArea, self.area)
        if area is None:
            raise Refused("That area is no longer on the map.")
        return area


class Dismiss(_OnArea, frozen=True, kw_only=True):
    """Take a lasting area off the map."""

    verb = "dismiss area"
    title = "Dismiss area"

    def perform(self, fight: Fight) -> None:
        _end(fight, self.found(fight))


class ShowArea(_OnArea, frozen=True, kw_only=True):
    """Show a lasting area to the players, or keep it from them."""

    verb = "show area"
    title = "Show or hide area"

    shown: bool

    def perform(self, fight: Fight) -> None:
        fight.put(replace(self.found(fight), hidden=not self.shown))
