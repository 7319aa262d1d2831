"""Spells that wound with an energy or a force."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, cycle, islice, pairwise

from msgspec import structs

from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.grid.paths import straight_line
from tracker.grid.segments import first_hit
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.battlefield import Wall
from tracker.model.effect import Effect, Until
from tracker.model.places import Prop
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.blasts import BreaksThrough
from tracker.rules.casting.cast_spell import range_of, template_of
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.keeping_up import Repeats
from tracker.rules.casting.picking import let_in, touches
from tracker.rules.casting.templates import SIDES, Template, feet_to_corner, lay, within
from tracker.rules.casting.zone_light import Burns
from tracker.rules.casting.zone_steps import SILENT, Clings, Zone
from tracker.rules.casting.zones import end_zone, occupants, strike, zone_of
from tracker.rules.creature import cues
from tracker.rules.creature.effects import When, add_effect, after_rounds, bonus, rounds_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import Remains, kill
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance
from tracker.rules.space.walls import make_opening
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, Choice, Do, Forecast, If, Step
from tracker.rules.vocabulary.who import all_of, any_of, foe, in_condition, none_of, of_kind
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.flames import Ignites
from tracker.srd.natures import crystalline, in_metal_armor, metallic, submerged
from tracker.srd.spells.stone_shape import Reshape

_WATER_ELEMENTAL = all_of(of_kind("elemental"), of_kind("water"))
_BLAST = Save(Harm(), save="Reflex half")


class _Bead(Ignites):
    """The map does not tell a glazed window from an arrow slit."""

    def objections(self, impact: Impact) -> Iterator[str]:
        caster, point, land = impact.caster, impact.aim.point, ground(impact.fight)
        if not (caster and caster.creature.at and point):
            return
        if land.line_of_effect(caster.space, Space(int(point[0]), int(point[1]))):
            return
        windows = (each for each in impact.fight.all(Wall) if each.kind == "window")
        panes = [(*a, *b) for each in windows for a, b in pairwise(each.points)]
        if first_hit(caster.space.centre, point, panes) is not None:
            yield (
                "The bead meets a window. If that is an open slit, overrule this after a ranged "
                "touch attack on it; on a miss, aim at its near side."
            )


_FIREBALL = All(_Bead(), BreaksThrough(_BLAST))

for _name in ("acid splash", "disrupt undead", "magic missile", "polar ray", "ray of frost"):
    Entry(_name, Harm())
for _name in ("cone of cold", "flame strike"):
    Entry(_name, _BLAST)
Entry("burning hands", Ignites(), _BLAST)
Entry("fireball", _FIREBALL)
Entry("lightning bolt", Ignites(), BreaksThrough(_BLAST))

Entry("acid arrow", Harm(), Clings(each_round=Harm()))
Entry("blight", Save(Harm()), unaffected={"it is no plant": none_of(of_kind("plant"))})


class _Shaped(All):
    """Creatures that are named stand for a shape of 10-ft cubes that covers just them."""

    def objections(self, impact: Impact) -> Iterator[str]:
        from networkx import Graph, minimum_spanning_tree

        named = [profile(impact.fight, id) for id in dict.fromkeys(impact.aim.targets)]
        gaps: Graph[Id] = Graph()
        gaps.add_weighted_edges_from(
            (a.id, b.id, distance(a, b)) for a, b in combinations(named, 2)
        )
        cubes = 1 + int(minimum_spanning_tree(gaps).size("weight")) // 10
        if cubes > (most := 2 * impact.origin.caster_level):
            yield f"It takes {cubes} cubes to join them up, and the spell has {most}."

    def once(self, impact: Impact) -> None:
        if impact.aim.targets:
            reach(replace(impact, area=True), All(*self.steps), list(impact.aim.targets))

    def reaches(self, impact: Impact) -> bool:
        return not impact.aim.targets


Entry(
    "fire storm",
    _Shaped(Choice(dict.fromkeys(SIDES, _BLAST))),
    unaffected={"it is a friendly plant": all_of(of_kind("plant"), none_of(foe))},
    or_target=True,
)
Entry(
    "horrid wilting",
    Save(
        If(
            any_of(_WATER_ELEMENTAL, of_kind("plant")),
            Harm("1d8/level (max 20d8)"),
            otherwise=Harm(),
        )
    ),
)
Entry("ice storm", Zone(appears=Harm(), inside=Gives("-4 Listen"), slows=True, lasts="1 round"))
Entry("scorching ray", Harm())
Entry(
    "sound burst",
    Harm(),
    If(none_of(in_condition("deafened")), Save(Gives("stunned", "1 round"))),
)


def _for_half_as_long(impact: Impact, it: Profile, effect: Effect) -> Effect:
    rounds = rounds_left(impact.fight, effect.ends) if effect.ends else 0
    return structs.replace(effect, ends=after_rounds(impact.fight, max(1, rounds // 2)))


def _noise(most: int) -> Step:
    return If(crystalline, Harm(f"1d6/level (max {most}d6) sonic"), otherwise=Harm())


def _beyond_a_silence(impact: Impact, it: Profile) -> bool:
    hushed = [each for each in impact.fight.all(SpellArea) if zone_of(each).inside is SILENT]
    if not (hushed and impact.caster and impact.caster.creature.at):
        return False
    way = set(straight_line(impact.caster.space.corner, it.space.corner))
    return any(way.intersection(each.squares) for each in hushed)


_MUFFLED = {"a silence stops the sound": _beyond_a_silence}
Entry("shout", Save(_noise(15), Gives("deafened", "2d6 rounds")), unaffected=_MUFFLED)
Entry(
    "greater shout",
    Save(
        _noise(20),
        Gives("deafened", "4d6 rounds"),
        Gives("stunned", "1 round", name="stunning shout"),
        made=Gives("deafened", "4d6 rounds", shape=_for_half_as_long),
        save="Fortitude half",
    ),
    unaffected=_MUFFLED,
)


class _Unmake(All):
    """What stands on a square is gone."""

    pointing = "square"

    def once(self, impact: Impact) -> None:
        for prop in impact.fight.all(Prop):
            if prop.square == impact.square:
                impact.fight.remove(prop.id)
                impact.fight.log("The {} is reduced to dust.", prop.kind, secret=True)


def _turn_to_dust(impact: Impact, it: Profile) -> None:
    if it.creature.hp <= 0:
        impact.fight.log("{} is reduced to dust.", it.creature)
        kill(impact.fight, it.id, Remains.DUST)


Entry(
    "disintegrate",
    Choice(
        {
            "creature": (Save(Harm(), made=Harm("5d6")), Do(_turn_to_dust, Forecast(), dead=True)),
            "wall or door": Reshape(10, make=make_opening),
            "object": _Unmake(),
        }
    ),
)


class _DrawnToMetal(All):
    def once(self, impact: Impact) -> None:
        fight, caster = impact.fight, impact.roller
        for id in filter(fight.exists, impact.aim.targets if caster else ()):
            if any_of(in_metal_armor, metallic)(impact, profile(fight, id)):
                until, aid = (Until(When.ATTACKS, caster),), (bonus("attack", 3),)
                pull = Effect(on=caster, name="against metal", against=id, modifiers=aid)
                add_effect(fight, structs.replace(pull, until=until, quiet=True))


Entry("shocking grasp", _DrawnToMetal(Harm()))


class _Bolt(All):
    """It also strikes whoever shares its target's square, up to 30 ft above or below."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        super().apply(impact, ids)
        for it in (profile(impact.fight, id) for id in filter(impact.fight.exists, ids)):
            column = within(impact.fight, [it.space.corner]) if it.creature.at else []
            near = (e for e in column if abs(e.creature.height - it.creature.height) < 30)
            others = let_in(impact, [each.id for each in near if each.id not in ids])
            super().apply(impact, others)


for _name, _dice, _most in (("call lightning", 3, 10), ("call lightning storm", 5, 15)):
    Entry(
        _name,
        _Bolt(Choice({"calm": _BLAST, "storm": Save(Harm(f"{_dice}d10 electricity"))})),
        Repeats(uses=f"1/level (max {_most})"),
        unaffected={"it is under water": submerged},
    )


class _Arcs(Save):
    def objections(self, impact: Impact) -> Iterator[str]:
        first, *others = (profile(impact.fight, id) for id in impact.aim.targets)
        for other in others:
            if (feet := distance(first, other)) > 30:
                yield f"{other} is {feet} ft from {first}, and the lightning arcs 30 ft."


def _secondary(impact: Impact, it: Profile) -> bool:
    return it.id in impact.aim.targets[1:] and it.id != impact.aim.targets[0]


Entry("chain lightning", _Arcs(If(_secondary, Harm(share=0.5), otherwise=Harm())))


def _detonate(impact: Impact, area: SpellArea) -> None:
    """A bead that is dispelled does nothing."""
    fight = impact.fight
    if area.ends and area.ends <= after_rounds(fight, 0):
        ids = [it.id for it in occupants(fight, area)]
        fight.log("A glowing bead bursts into flame.", secret=area.hidden and not ids)
        reach(replace(impact, zone="", area=True), _BLAST, ids)
        squares, name = frozenset(area.squares), impact.origin.spell.name
        cues.unleashed(fight, impact.roller, name, squares, area.centre, ids)


_DELAYS = [counted(rounds, "round") for rounds in range(1, 6)]
Entry(
    "delayed blast fireball",
    Choice(
        {"at once": _FIREBALL}
        | {delay: Zone(lasts=delay, ending=_detonate, unseen=True) for delay in _DELAYS}
    ),
    left="Picking up and throwing a bead that waits.",
)


class _Sphere(Burns):
    """One square, which is that of any creature at which it is aimed."""

    pointing = "square"

    def template(self, origin: Origin) -> Template:
        return Template("square", FEET_PER_SQUARE)

    def _square(self, impact: Impact) -> Square:
        if impact.square:
            return impact.square
        if not impact.aim.targets:
            raise Refused("Say where the flaming sphere appears.")
        return profile(impact.fight, impact.aim.targets[0]).space.corner

    def objections(self, impact: Impact) -> Iterator[str]:
        self._square(impact)
        return iter(())

    def once(self, impact: Impact) -> None:
        square = self._square(impact)
        area = self.leave(impact, squares=(square,), centre=square)
        strike(impact.fight, area, self.enters, occupants(impact.fight, area))

    def reaches(self, impact: Impact) -> bool:
        return False


def _wink_out(impact: Impact, area: SpellArea) -> None:
    caster, most = impact.caster, range_of(impact.origin)
    space = caster.space if caster and caster.creature.at else None
    if space and most and area.centre and feet_to_corner(space, area.centre) > most.feet:
        end_zone(impact.fight, area)


_SCORCH = Save(Harm())
Entry(
    "flaming sphere",
    _Sphere(
        enters=_SCORCH,
        each_round=_SCORCH,
        acts=_wink_out,
        moves=30,
        halts=True,
        steering=Cost.MOVE,
    ),
)

_SPHERES = 4


class _Meteors(All):
    """Aimed at creatures, the spheres go to each in turn. Spell resistance is rolled once."""

    def __init__(self, spheres: int) -> None:
        super().__init__(_BLAST)
        self.spheres = spheres

    def once(self, impact: Impact) -> None:
        fight, template, settled = impact.fight, template_of(impact.origin), dict[Id, bool]()
        assert template
        for mark in islice(cycle(impact.aim.targets or ("",)), self.spheres):
            sphere, aim = replace(impact, rolled={}, area=True), impact.aim
            if fight.exists(mark) and (at := fight.creature(mark).at):
                aim = Aim(point=at)
            elif mark:
                continue
            hit = [mark] if mark and touches(impact, mark) else []
            laid = lay(fight, template, aim, impact.caster)
            fresh = [it.id for it in laid.caught if it.id not in settled]
            settled |= dict.fromkeys(fresh, False) | dict.fromkeys(let_in(sphere, fresh), True)
            caught = [it.id for it in laid.caught if settled[it.id]]
            struck = [id for id in hit if id in caught]
            All(Harm("2d6 bludgeoning"), Harm()).apply(sphere, struck)
            _BLAST.apply(sphere, [id for id in caught if id not in struck])

    def reaches(self, impact: Impact) -> bool:
        return False

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return super().forecast(impact, it).weighted(self.spheres)


class _ThisRound(Repeats):
    def once(self, impact: Impact) -> None:
        super().once(replace(impact, rounds=1))


Entry(
    "meteor swarm",
    Choice(
        {
            "together": _Meteors(_SPHERES),
            "one by one": (_Meteors(1), _ThisRound(_SPHERES, Cost.FREE)),
        }
    ),
    or_target=True,
)
