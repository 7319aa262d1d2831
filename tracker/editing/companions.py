"""Gives an animal its master, and keeps what it gains in step with both of their sheets."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import joined
from tracker.errors import Refused
from tracker.model.effect import Effect, flagged
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.casting.targets import SHARES_SPELLS
from tracker.rules.creature.effects import add_effect, effects_on
from tracker.rules.creature.forms import BODIES
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.naming import Names, folded
from tracker.rules.creature.profile import profile
from tracker.rules.space.threat import distance
from tracker.srd.classes.companion_figures import COMPANION, FAMILIAR, MOUNT, Service, favor_of
from tracker.srd.classes.companions import BIRDS_EYE, BONDED, HAS_FAMILIAR, bonds_of, service_of
from tracker.srd.classes.gifts import arms_length


def _kind(animal: Sheet) -> str:
    """What it is, even under a name of its own, if its Hit Dice, scores and size tell."""
    if known := creature_named(animal.name):
        return known.name.lower()
    marks = animal.hit_dice, animal.scores, animal.size
    alike = (b for b in joined(BODIES()) if (b.hit_dice, b.scores, b.size) == marks)
    return next((body.name.lower() for body in alike), "")


def _set(fight: Fight, id: Id, flag: str, wanted: Effect | None) -> None:
    """Make a creature's one effect with a flag the wanted one. It writes only a difference."""
    had = next((each for each in effects_on(fight, id) if flag in each.flags), None)
    if wanted:
        named = (replace(each, source=wanted.name) for each in wanted.modifiers if each.value)
        wanted = replace(wanted, id=had.id if had else "", modifiers=tuple(named))
    if had and had != wanted:
        fight.write(had.id, wanted)
    elif wanted and not had:
        add_effect(fight, wanted)


def _bond(fight: Fight, animal: Sheet, edited: set[Id]) -> None:
    """A master that has been renamed keeps its animal, and one that is absent changes nothing."""
    named = next((each for each in animal.qualities if service_of(each)), "")
    if not (service := service_of(named)):
        _set(fight, animal.of, BONDED, None)
        return
    earlier = next((e.source for e in effects_on(fight, animal.of) if BONDED in e.flags), "")
    id = fight.view(Names).names.get(folded(named.partition(" of ")[2]), earlier)
    if not fight.exists(id) or edited.isdisjoint((id, animal.of)):
        return
    master, kind, bond = fight.sheet(id), _kind(animal), None
    if (level := service.level(master, kind)) > 0 and id != animal.of:
        modifiers, features, flags = service.gains(animal, master, level)
        bond = Effect(
            on=animal.of,
            name=service.name,
            source=id,
            note=kind,
            modifiers=tuple(modifiers),
            features=tuple(features),
            flags=(BONDED, SHARES_SPELLS, *flags),
        )
    _set(fight, animal.of, BONDED, bond)


def _favor(fight: Fight, master: Id) -> Effect | None:
    """What a living familiar gives its master, with Alertness when it is within reach."""
    for bond in bonds_of(fight, master, FAMILIAR):
        it, familiar = profile(fight, master), profile(fight, bond.on)
        if not familiar.dead:
            placed = it.creature.at and familiar.creature.at
            near = bool(placed) and distance(it, familiar) <= arms_length(it)
            eyes = (f"{BIRDS_EYE} ({bond.note})",)
            return Effect(
                on=master,
                name="familiar’s gift",
                modifiers=favor_of(bond.note),
                features=("Alertness",) * near + eyes * (bond.note in ("hawk", "owl")),
                flags=(HAS_FAMILIAR,),
                quiet=True,
            )
    return None


@SETTLE.during(Settling.GROUPS)
def _follow_the_master(fight: Fight, touched: list[Id], changes: Changes) -> None:
    edited = [new for _, new in changes.values() if isinstance(new, Sheet) and new.of]
    masters = any(each.classes or each.caster_class for each in edited)
    owners = {each.of for each in edited}
    bonded = {each.on for each in fight.filed(Effect, flagged(BONDED))}
    for sheet in fight.all(Sheet) if masters else edited:
        serves = sheet.of in bonded or any(map(service_of, sheet.qualities))
        if serves and fight.exists(sheet.of):
            _bond(fight, fight.sheet(sheet.of), owners)
    favored = [each.on for each in fight.filed(Effect, flagged(HAS_FAMILIAR))]
    favored += [e.source for e in fight.filed(Effect, flagged(BONDED)) if e.name == FAMILIAR.name]
    for master in filter(fight.exists, dict.fromkeys(favored)):
        _set(fight, master, HAS_FAMILIAR, _favor(fight, master))


class Serve(Action, frozen=True, kw_only=True):
    """Make an animal a hero's companion, familiar or special mount, as that one's class allows.

    Its Hit Dice, armor, scores and gifts then follow its master's level.
    """

    verb = "serve"
    title = "Make a companion of"
    menu = "GM"
    edit = True

    actor: Who
    master: Who
    role: Literal["", "companion", "familiar", "mount"] = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        it = profile(fight, actor)
        return it.type in ("animal", "magical beast") or it.size_rank < 0 < len(it.type)

    def _service(self, fight: Fight) -> Service:
        animal, master = fight.sheet(self.actor), fight.sheet(self.master)
        tiny = profile(fight, self.actor).size_rank <= -2
        for service in (FAMILIAR, COMPANION, MOUNT) if tiny else (MOUNT, COMPANION, FAMILIAR):
            if service.name.endswith(self.role) and service.level(master, _kind(animal)) > 0:
                return service
        it, hero = fight.creature(self.actor), fight.creature(self.master)
        raise Refused(
            f"{hero} lacks the class or the level to have {it} as a {self.role or 'companion'}."
        )

    def objections(self, fight: Fight) -> Iterator[str]:
        if self.master == self.actor:
            raise Refused("Name a master other than itself.")
        for bond in bonds_of(fight, self.master, self._service(fight)):
            if bond.on != self.actor and not profile(fight, bond.on).dead:
                hero, other = fight.creature(self.master), fight.creature(bond.on)
                yield f"{hero} already has {other} as a {bond.name}."

    def perform(self, fight: Fight) -> None:
        service, master = self._service(fight), fight.creature(self.master)
        _name_master(fight, self.actor, f"{service.name} of {master.name.lower()}")
        it = fight.update(self.actor, side=master.side)
        fight.log("{} is {}’s {}.", it, master, service.name, secret=True)


class Unbond(Action, frozen=True, kw_only=True):
    """Release a companion, a familiar or a special mount, which loses what it had gained."""

    verb = "setfree"
    title = "Release from its master"
    menu = "GM"
    edit = True

    actor: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(map(service_of, profile(fight, actor).qualities))

    def objections(self, fight: Fight) -> Iterator[str]:
        if not self.relevant(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} has no master.")
        return iter(())

    def perform(self, fight: Fight) -> None:
        _name_master(fight, self.actor)
        fight.log("{} serves nobody.", fight.creature(self.actor), secret=True)


def _name_master(fight: Fight, id: Id, *quality: str) -> None:
    animal = fight.sheet(id)
    others = (each for each in animal.qualities if not service_of(each))
    fight.put(replace(animal, qualities=(*others, *quality)))
