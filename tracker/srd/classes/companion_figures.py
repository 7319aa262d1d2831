"""What a companion, a familiar and a special mount gain from their masters' levels."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.model.breakdown import Modifier
from tracker.model.sheet import Sheet, ability_modifier
from tracker.rules.creature.effects import bonus
from tracker.rules.creature.profile import HIT_DICE, MAGICAL_BEAST, at_rest
from tracker.srd.improving.refitting import SAVES, base_save, base_saves, hit_dice

_LATER = {
    3: "ape, black bear, bison, boar, cheetah, crocodile, dire badger, dire bat, dire weasel, "
    "leopard, monitor lizard, large shark, constrictor snake, large viper, wolverine",
    6: "brown bear, dire wolverine, giant crocodile, deinonychus, dire ape, dire boar, dire wolf, "
    "elasmosaurus, lion, rhinoceros, huge viper, tiger",
    9: "polar bear, dire lion, megaraptor, huge shark, giant constrictor snake, orca",
    12: "dire bear, elephant, giant octopus",
    15: "dire shark, dire tiger, giant squid, triceratops, tyrannosaurus",
}
_LEVELS_LOST = {name: lost for lost, names in _LATER.items() for name in names.split(", ")}
_FAVORS = {
    "bat": bonus("listen", 3),
    "cat": bonus("move silently", 3),
    "lizard": bonus("climb", 3),
    "rat": bonus("fort", 2),
    "raven": bonus("appraise", 3),
    "tiny viper": bonus("bluff", 3),
    "toad": bonus("hp", 3),
    "weasel": bonus("ref", 2),
}


class Gains(NamedTuple):
    modifiers: list[Modifier]
    features: list[str]
    flags: tuple[str, ...] = ()


class Service(NamedTuple):
    """One way of serving a master."""

    name: str
    level: Callable[[Sheet, str], int]
    """What the master's levels count as for a kind of animal. Under 1, it cannot have one."""
    gains: Callable[[Sheet, Sheet, int], Gains]
    """Given the animal, the master and that level."""


def favor_of(kind: str) -> tuple[Modifier, ...]:
    """What a kind of familiar gives its master."""
    return (_FAVORS[kind],) if kind in _FAVORS else ()


def _saves(animal: Sheet, others: dict[str, int]) -> list[Modifier]:
    """What raises its base saves to some others, where those are better."""
    return [bonus(save, max(0, others[save] - own)) for save, own in base_saves(animal).items()]


def _grown(animal: Sheet, more: int, master: Sheet | None = None) -> list[Modifier]:
    """Bonus Hit Dice. With a master, its base saves are no worse than the master's."""
    had = hit_dice(animal)
    own, shared = base_saves(animal), base_saves(master) if master else {}
    best: dict[str, int] = {}
    for save in SAVES:
        good = save != "will"
        grown = own[save] + base_save(had + more, good=good) - base_save(had, good=good)
        best[save] = max(grown, shared.get(save, 0))
    points = 9 * (had + more) // 2 - 9 * had // 2 + more * animal.modifier("con")
    return [
        bonus(HIT_DICE, more),
        bonus("hp", points),
        bonus("base attack", 3 * (had + more) // 4 - 3 * had // 4),
        *_saves(animal, best),
    ]


def _hide(animal: Sheet, more: int) -> Modifier:
    """The whole natural armor bonus, which outranks the printed one."""
    return bonus("ac", (animal.natural + more) * bool(more), "natural")


def _wits(animal: Sheet, score: int) -> Modifier:
    return bonus("int", max(0, score - (animal.score("int") or score)))


def _companion(animal: Sheet, master: Sheet, level: int) -> Gains:
    step = level // 3
    attacks = max(map(len, animal.routines), default=1)
    third = "Multiattack" if attacks >= 3 else "second natural attack"
    gifts = {"evasion": 3, "devotion": 6, third: 9, "improved evasion": 15}
    return Gains(
        [
            *_grown(animal, 2 * step),
            _hide(animal, 2 * step),
            bonus("str", step),
            bonus("dex", step),
        ],
        [name for name, first in gifts.items() if level >= first],
    )


def _familiar(animal: Sheet, master: Sheet, level: int) -> Gains:
    step, nimble = (level + 1) // 2, ability_modifier(animal.score("dex")) > animal.modifier("str")
    skills = [
        bonus(skill, max(0, ranks - animal.ranks.get(skill, 0)))
        for skill, ranks in master.ranks.items()
        if skill not in animal.skills
    ]
    modifiers = [
        bonus(HIT_DICE, max(0, at_rest(master).hit_dice - hit_dice(animal))),
        bonus("hp", max(1, master.hp // 2) - animal.hp),
        bonus("base attack", master.bab - animal.bab),
        *_saves(animal, {str(save): base for save, base in base_saves(master).items()}),
        _hide(animal, step),
        _wits(animal, 5 + step),
        bonus("sr", (level + 5) * (level >= 11)),
        *skills,
    ]
    gifts = {"improved evasion": True, "Weapon Finesse": nimble, "deliver touch spells": level >= 3}
    flags = (MAGICAL_BEAST,) * (animal.type == "animal")
    return Gains(modifiers, [name for name, has in gifts.items() if has], flags)


def _mount(animal: Sheet, master: Sheet, level: int) -> Gains:
    step = sum(level >= each for each in (5, 8, 11, 15))
    modifiers = [
        *_grown(animal, 2 * step, master),
        _hide(animal, 2 + 2 * step),
        bonus("str", step),
        _wits(animal, 5 + step),
        bonus("speed", 10 * (level >= 8)),
        bonus("sr", (level + 5) * (level >= 15)),
    ]
    dc = 10 + level // 2 + master.modifier("cha")
    command = [f"command its kind {level // 2}/day (DC {dc})"] * (level >= 11)
    flags = (MAGICAL_BEAST,) * (animal.type == "animal")
    return Gains(modifiers, ["improved evasion", *command], flags)


def _levels(master: Sheet, name: str) -> int:
    return master.classes.get(name) or master.caster_level * (master.caster_class == name)


def _druidic(master: Sheet, kind: str) -> int:
    ranger = _levels(master, "ranger")
    return _levels(master, "druid") + ranger // 2 * (ranger >= 4) - _LEVELS_LOST.get(kind, 0)


def _arcane(master: Sheet, kind: str) -> int:
    adept = _levels(master, "adept")
    return _levels(master, "wizard") + _levels(master, "sorcerer") + adept * (adept >= 2)


def _knightly(master: Sheet, kind: str) -> int:
    return level if (level := _levels(master, "paladin")) >= 5 else 0


COMPANION = Service("companion", _druidic, _companion)
FAMILIAR = Service("familiar", _arcane, _familiar)
MOUNT = Service("special mount", _knightly, _mount)
