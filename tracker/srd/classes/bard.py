"""Bardic music. A song is an effect on its singer, and what it gives lasts while it is heard."""

from collections.abc import Callable, Iterator

from msgspec import Struct, structs

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret, counted
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.creature import Creature
from tracker.model.dice import Dice
from tracker.model.effect import Effect, flagged
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.attacks.menace import FRAGILE
from tracker.rules.casting.components import NO_SPELLS, cannot_speak
from tracker.rules.casting.powers import UsePower
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.usables import Aimed, Usable, Use, usable
from tracker.rules.casting.zone_steps import SILENCED
from tracker.rules.creature.checks import SKILLS, percentile, skill_bonus
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    RAN_OUT,
    add_among_namesakes,
    add_effect,
    after_rounds,
    bonus,
    effects_on,
    end_openly,
    rounds_left,
)
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import HIT_DICE, Profile, own, profile
from tracker.rules.creature.sides import allied
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import SAVE_ROLLED, Peril, Saving, roll_saves
from tracker.rules.space.ground import near
from tracker.rules.space.perception import sees
from tracker.rules.space.threat import distance, threatened_by, threateners
from tracker.rules.turns.economy import ACTED, Cost, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.turns.timeline import FIGHT_ENDS
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.lasting import UNDISPELLABLE
from tracker.srd.classes.gifts import (
    DAY,
    MINUTE,
    class_feature,
    level_in,
    magical_feature,
    spell_origin,
)

BARDIC_MUSIC = magical_feature(
    "Bardic music",
    "One song at a time, once a day for each level. It casts no spell until it stops. What a song "
    "inspires lasts 5 rounds after it is last heard.",
)
PERFORMING = Feature("Performing", "It is making bardic music.", kind="effect")
class_feature("Bardic knowledge", "Recalls legends.", standing="no bearing")
class_feature(
    "Inspire courage",
    "One of the songs of its bardic music.",
    also=("countersong", "fascinate", "inspire competence", "inspire greatness", "inspire heroics"),
    standing="included",
)
gains("bard", 1, BARDIC_MUSIC)

_POOL, _SINGS, _HEARS, _RAPT = "bardic music", "sings", "hears a song", "concentrates on a song"
_COURAGE, _HEROICS, _COUNTERSONG = "inspire courage", "inspire heroics", "countersong"
_FASCINATE, _FREEDOM, _UNMOVED = "fascinate", "song of freedom", "unmoved by the song"
_LISTENING = "listening"
_ECHO, _NEAR, _FAR = 5, 30, 90
_BY_SOUND = frozenset({"sonic", "language-dependent"})


def _level(it: Profile) -> int:
    """A monster's printed uses tell its level."""
    has = it.having(BARDIC_MUSIC)
    return it.classes.get("bard") or (has and has.per_day) or level_in(it, "bard")


def _ranks(it: Profile) -> int:
    """Where none are entered, as many as its level allows."""
    return it.ranks("perform") or _level(it) + 3


def _perform(fight: Fight, id: Id) -> int:
    def total() -> Breakdown:
        it = profile(fight, id)
        assumed = Modifier(_ranks(it) - it.ranks("perform"), "ranks, assumed")
        listed = it.listed_skill("perform") is not None
        charisma = [] if listed or "perform" in SKILLS else [it.ability_term("cha")]
        return skill_bonus(it, "perform", *([] if listed else [assumed]), *charisma)

    result = fight.roll(Ask(id, "Perform check", bonus=total))
    fight.log("{} performs{}.", fight.creature(id), Secret(f": {result}"), working=result.working)
    return result.total


def _hears(it: Profile) -> bool:
    deaf = it.is_("deafened") or SILENCED in it.flags
    return bool(it.creature.at) and not (deaf or it.dead or it.is_("unconscious"))


def _can_be_moved(it: Profile) -> bool:
    return _hears(it) and not immunity(it, "mind")


def _song_of(fight: Fight, id: Id) -> Effect | None:
    return next((each for each in effects_on(fight, id) if _SINGS in each.flags), None)


def _heard(fight: Fight, bard: Id) -> list[Effect]:
    return [each for each in fight.filed(Effect, flagged(_HEARS)) if each.source == bard]


def _inspire(fight: Fight, bard: Id, id: Id, name: str, *modifiers: Modifier) -> None:
    """It takes the place of the echo of the same bard's earlier song."""
    for echo in effects_on(fight, id):
        if (echo.name, echo.source) == (name, bard) and _SINGS not in echo.flags:
            fight.remove(echo.id)
    origin = Origin.named(name, bard)
    heard = Effect(
        on=id, name=name, source=bard, modifiers=modifiers, flags=(_HEARS, UNDISPELLABLE)
    )
    add_among_namesakes(fight, structs.replace(heard, origin=origin))


def _encourage(fight: Fight, bard: Profile, ids: list[Id]) -> None:
    """Reach those of some creatures who are allies, and have not been reached yet."""
    stats = "attack", "damage", "saves against charm", "saves against fear"
    bonuses = [bonus(stat, max(1, (_level(bard) + 4) // 6), "morale") for stat in stats]
    reached = {each.on for each in _heard(fight, bard.id)}
    for it in (profile(fight, id) for id in ids if id not in reached and fight.exists(id)):
        if allied(fight, bard.creature, it.creature) and _can_be_moved(it):
            _inspire(fight, bard.id, it.id, _COURAGE, *bonuses)


def _courage(fight: Fight, use: Use) -> None:
    _encourage(fight, profile(fight, use.user), [each.id for each in fight.all(Creature)])


def _competence(fight: Fight, use: Use) -> None:
    for id in _moved(fight, use):
        _inspire(fight, use.user, id, use.power.name, bonus(use.choice, 2, "competence"))


def _greatness(fight: Fight, use: Use) -> None:
    name, bonuses = (
        use.power.name,
        (bonus("attack", 2, "competence"), bonus("fort", 1, "competence")),
    )
    for id in _moved(fight, use):
        dice = Dice(2, 10, 2 * profile(fight, id).modifier("con"))
        points = max(2, fight.roll(Ask(use.user, "temporary hit points", dice)).total)
        _inspire(fight, use.user, id, name, *bonuses, bonus(HIT_DICE, 2))
        heard = next(each for each in _heard(fight, use.user) if each.on == id)
        fight.put(structs.replace(heard, flags=(*heard.flags, Flag.TEMPORARY), amount=points))


def _listen(fight: Fight, use: Use) -> None:
    """For a song that does nothing until it has been heard for a while."""
    ends = after_rounds(fight, 1) if use.power.name == _HEROICS else None
    for id in _moved(fight, use) if ends else use.targets:
        waits = Effect(on=id, name=_LISTENING, source=use.user, flags=(_HEARS,), ends=ends)
        add_effect(fight, structs.replace(waits, quiet=True, secret=True))


@RAN_OUT.add
def _heroics(fight: Fight, heard: Effect) -> None:
    if heard.name == _LISTENING and fight.exists(heard.source):
        bonuses = bonus("saves", 4, "morale"), bonus("ac", 4, "dodge")
        _inspire(fight, heard.source, heard.on, _HEROICS, *bonuses)


def _moved(fight: Fight, use: Use) -> list[Id]:
    return [id for id in dict.fromkeys(use.targets) if _can_be_moved(profile(fight, id))]


def _fascinate(fight: Fight, use: Use) -> None:
    bard, kinds = use.user, ("enchantment", "compulsion", "mind", "spells")
    peril = Peril(_FASCINATE, "will", difficulty(_perform(fight, bard)), against=kinds, source=bard)
    for id, saved in roll_saves(fight, _moved(fight, use), peril).items():
        if saved:
            day = after_rounds(fight, DAY)
            memory = Effect(on=id, name=_UNMOVED, against=bard, secret=True, quiet=True, ends=day)
            add_effect(fight, memory)
        else:
            fight.log("{} is fascinated.", fight.creature(id))
            rapt = Effect(on=id, name="fascinated", source=bard, conditions=("fascinated",))
            add_effect(fight, structs.replace(rapt, flags=(_HEARS, FRAGILE)))


def _counter(fight: Fight, id: Id) -> None:
    """One round of countersong. Its check is kept as the song's amount."""
    check, bard = _perform(fight, id), profile(fight, id)
    if song := _song_of(fight, id):
        fight.put(structs.replace(song, amount=check))
    for it in near(fight, bard.space, _NEAR // 5):
        for effect in it.effects if _is_sheltered(fight, bard, it) else ():
            if effect.origin and _can_be_countered(effect.origin, check):
                end_openly(fight, effect)


def _can_be_countered(origin: Origin, check: int) -> bool:
    traits = traits_of(origin.spell)
    resisted = traits.throw and not traits.harmless and check >= origin.dc.total
    return bool(resisted and _BY_SOUND.intersection(traits.kinds))


def _is_sheltered(fight: Fight, bard: Profile, it: Profile) -> bool:
    friend = allied(fight, bard.creature, it.creature)
    return friend and _hears(it) and distance(bard, it) <= _NEAR


@SAVE_ROLLED.add
def _drown_out(fight: Fight, id: Id, saving: Saving) -> None:
    if saving.made or _BY_SOUND.isdisjoint(saving.peril.kinds):
        return
    for song in fight.filed(Effect, flagged(_SINGS)):
        bard, it = profile(fight, song.on), profile(fight, id)
        enough = song.note == _COUNTERSONG and song.amount >= saving.peril.dc.total
        if enough and not saving.made and _is_sheltered(fight, bard, it):
            saving.made = True
            fight.log("{} is saved by {}’s countersong.", it.creature, bard.creature)


class _Song(Struct, frozen=True):
    name: str
    level: int
    """The bard level that it needs. It needs 3 more ranks in Perform, or 3 at 1st level."""
    begin: Callable[[Fight, Use], None]
    feet: int = 0
    """How near its listeners must be, if they are named."""
    grows: bool = False
    """It takes one more listener for every three further levels."""
    others: bool = False
    rapt: bool = False
    """It ends when the bard spends a standard action on anything else."""
    rounds: int = 0

    def sing(self, fight: Fight, use: Use) -> None:
        it = profile(fight, use.user)
        if earlier := _song_of(fight, it.id):
            end_openly(fight, earlier)
        if it.is_("deafened") and percentile(fight, it.id, "chance of failure") <= 20:
            fight.log("{} is deaf, and loses the tune.", it.creature)
            return
        rounds = _level(it) if self.name == _FASCINATE else self.rounds
        song = Effect(
            on=it.id,
            name="bardic music",
            note=self.name,
            features=(PERFORMING.name,),
            flags=(_SINGS, NO_SPELLS, *[_RAPT] * self.rapt),
            ends=after_rounds(fight, rounds) if rounds else None,
        )
        add_effect(fight, song)
        self.begin(fight, use)

    def hindrances(self, fight: Fight, use: Use) -> Iterator[str]:
        it, named = profile(fight, use.user), set(use.targets)
        if why := cannot_speak(it):
            yield f"{it} {why}."
        most = 1 + self.grows * (_level(it) - self.level) // 3
        if self.feet and not 0 < len(named) <= most:
            yield f"Name up to {counted(most, 'creature')} for {self.name}."
        if self.others and it.id in named:
            yield f"{it} cannot be its own audience for {self.name}."
        for other in (profile(fight, id) for id in use.targets if self.name == _FASCINATE):
            if not (sees(fight, it, other) and sees(fight, other, it)):
                yield f"{it} and {other} must see each other."
            if threateners(fight, other) or threatened_by(fight, other):
                yield f"{other} is too close to the fighting to listen."
            if any((e.name, e.against) == (_UNMOVED, it.id) for e in other.effects):
                yield f"{other} has already resisted {it}’s song today."


_SONGS = (
    _Song(_COURAGE, 1, _courage),
    _Song(_COUNTERSONG, 1, lambda fight, use: _counter(fight, use.user), rounds=MINUTE),
    _Song(_FASCINATE, 1, _fascinate, _FAR, grows=True, others=True, rapt=True),
    _Song("inspire competence", 3, _competence, _NEAR, others=True, rapt=True, rounds=2 * MINUTE),
    _Song("inspire greatness", 9, _greatness, _NEAR, grows=True),
    _Song(_FREEDOM, 12, _listen, _NEAR, others=True, rapt=True, rounds=MINUTE),
    _Song(_HEROICS, 15, _listen, _NEAR, grows=True),
)


def _knows(it: Profile, level: int) -> bool:
    return _level(it) >= level and _ranks(it) >= (level + 3 if level > 1 else 3)


@usable(BARDIC_MUSIC)
def _songs(has: Has, it: Profile) -> Iterator[Usable]:
    for song in (each for each in _SONGS if _knows(it, each.level)):
        yield Usable(
            song.sing,
            name=song.name,
            pool=_POOL,
            per_day=_level(it),
            aimed="self" if not song.feet else "creatures" if song.grows else "creature",
            feet=song.feet,
            choices=tuple(sorted(SKILLS)) if song.begin is _competence else (),
            provokes=song.name in (_FASCINATE, _FREEDOM),
            hindrances=song.hindrances,
        )


def _suggest(it: Profile, spell: str) -> Usable:
    """It neither threatens its listeners nor ends the song."""
    dc = difficulty(10, Modifier(_level(it) // 2, "half its level"), it.ability_term("cha"))

    def perform(fight: Fight, use: Use) -> None:
        rapt = _heard(fight, it.id)
        resolve(fight, spell_origin(it, spell, _level(it), dc), Aim(use.targets))
        for effect in (each for each in rapt if fight.exists(each.on)):
            fight.put(effect)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        rapt = {each.on for each in _heard(fight, it.id)}
        for id in (each for each in use.targets if each not in rapt):
            yield f"{it} has not fascinated {fight.creature(id)}."

    aimed: Aimed = "creature" if spell == "suggestion" else "creatures"
    return Usable(perform, name=spell, cost=Cost.STANDARD, aimed=aimed, hindrances=hindrances)


@usable(PERFORMING, Cost.FREE)
def _while_performing(has: Has, it: Profile) -> Iterator[Usable]:
    if song := has.effect:
        yield Usable(lambda fight, use: end_openly(fight, song), name="stop singing")
        for spell, level in (("suggestion", 6), ("mass suggestion", 18)):
            if song.note == _FASCINATE and _knows(it, level):
                yield _suggest(it, spell)


@PERFORMING.on(ACTED, of_actor)
def _lose_the_thread(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    song = has.effect
    if song and _RAPT in song.flags and cost in (Cost.STANDARD, Cost.FULL_ROUND, Cost.ATTACK):
        part = isinstance(deed, UsePower) and deed.power.endswith((song.note, "suggestion"))
        if not part:
            end_openly(fight, song)


@PERFORMING.on(TURN_BEGINS, own, TurnStart.STANCES)
def _sing_on(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and has.effect.note == _COUNTERSONG:
        _counter(fight, id)


def _fade(fight: Fight, heard: Effect) -> None:
    if heard.name in (_COURAGE, _HEROICS, "inspire greatness"):
        flags = tuple(each for each in heard.flags if each != _HEARS)
        fight.put(structs.replace(heard, flags=flags, ends=after_rounds(fight, _ECHO)))
    elif heard.quiet:
        fight.remove(heard.id)
    else:
        end_openly(fight, heard)


@EFFECT_ENDED.add
def _song_over(fight: Fight, song: Effect) -> None:
    """A song of freedom works only if it is sung to its end."""
    if _SINGS not in song.flags:
        return
    finished = song.note == _FREEDOM and song.ends and rounds_left(fight, song.ends) <= 0
    for heard in _heard(fight, song.on):
        _fade(fight, heard)
        if finished:
            it = profile(fight, song.on)
            resolve(fight, spell_origin(it, "break enchantment", _level(it)), Aim((heard.on,)))


@FIGHT_ENDS.during(Phase.LATE)
def _fall_silent(fight: Fight) -> None:
    for effect in (*fight.filed(Effect, flagged(_HEARS)), *fight.filed(Effect, flagged(_SINGS))):
        end_openly(fight, effect)


@SETTLE.during(Settling.STANCES)
def _keep_in_tune(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for song in fight.filed(Effect, flagged(_SINGS)):
        bard = profile(fight, song.on)
        if bard.unable or cannot_speak(bard) or not bard.creature.at:
            end_openly(fight, song)
        elif song.note == _COURAGE:
            _encourage(fight, bard, touched)
    for heard in fight.filed(Effect, flagged(_HEARS)):
        if not fight.exists(heard.source) or (
            heard.on in touched and not _hears(profile(fight, heard.on))
        ):
            _fade(fight, heard)
