"""Saves, skill checks and opposed rolls."""

from collections.abc import Callable

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask, Result
from tracker.engine.wording import Secret, capital
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import D20, PERCENTILE, Dice
from tracker.model.record import Id
from tracker.model.sheet import Ability
from tracker.model.weapon import Save
from tracker.rules.creature import cues
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, profile
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.worn_armor import pieces_of

SAVE_NAMES: dict[Save, str] = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
_SAVE_ABILITY: dict[Save, Ability] = {"fort": "con", "ref": "dex", "will": "wis"}
_BY_ABILITY: dict[Ability, str] = {
    "str": "climb, jump, swim",
    "dex": "balance, escape artist, hide, move silently, open lock, ride, sleight of hand, "
    "tumble, use rope",
    "con": "concentration, ritual",
    "int": "appraise, craft, decipher script, disable device, forgery, knowledge, search, "
    "spellcraft",
    "wis": "heal, listen, profession, sense motive, spot, survival",
    "cha": "bluff, diplomacy, disguise, gather information, handle animal, intimidate, perform, "
    "use magic device",
}
SKILLS: dict[str, Ability] = {
    skill: ability for ability, skills in _BY_ABILITY.items() for skill in skills.split(", ")
}
FIELDS_OF_KNOWLEDGE = (
    *("arcana", "architecture and engineering", "dungeoneering", "geography", "history"),
    *("local", "nature", "nobility and royalty", "religion", "the planes"),
)
TRAINED_ONLY = {
    *("decipher script", "disable device", "handle animal", "knowledge", "open lock"),
    *("profession", "sleight of hand", "spellcraft", "tumble", "use magic device"),
}
TYPICAL_CHECK_PENALTY = {"none": 0, "light": -1, "medium": -4, "heavy": -6}
"""By the weight of the armor, where its name is not given."""
_HAMPERED = dict.fromkeys(("balance", "climb", "escape artist", "hide", "jump", "move silently"), 1)
_HAMPERED |= {"sleight of hand": 1, "tumble": 1, "swim": 2}


_SYNERGIES = {
    "balance": ("tumble",),
    "diplomacy": ("bluff", "knowledge (nobility and royalty)", "sense motive"),
    "gather information": ("knowledge (local)",),
    "intimidate": ("bluff",),
    "jump": ("tumble",),
    "knowledge (nature)": ("survival",),
    "ride": ("handle animal",),
    "sleight of hand": ("bluff",),
    "spellcraft": ("knowledge (arcana)",),
    "tumble": ("jump",),
}
"""The skills whose ranks help every check of another."""
TAKES_TEN = "takes 10 on "
"""The start of the stat of a creature that can take 10 on a skill even in a fight."""


def synergies(it: Profile, *skills: str) -> list[Modifier]:
    return [Modifier(2, f"5 ranks in {each.title()}") for each in skills if it.ranks(each) >= 5]


def armor_check_penalty(it: Profile, skill: str) -> list[Modifier]:
    """Of armor and shield together. That on Swim is double."""
    if not (times := _HAMPERED.get(skill)):
        return []
    if it.wears:
        penalty, source = sum(each.penalty for each in pieces_of(it.wears)), "armor check penalty"
    else:
        penalty, source = TYPICAL_CHECK_PENALTY[it.armor], f"typical {it.armor} armor"
    return [Modifier(times * penalty, source)] if penalty else []


def family(skill: str) -> str:
    """`knowledge` for `knowledge (arcana)`."""
    return skill.partition("(")[0].strip()


def _beside_printed(
    it: Profile, printed: int | None, rest: str, terms: Callable[[Profile], list[Modifier]]
) -> list[Modifier]:
    """The terms as they are now, after what a printed total has beyond them at rest."""
    if printed is None:
        return terms(it)
    return [Modifier(printed - stack(rest, terms(it.at_rest)).total, rest), *terms(it)]


def save_bonus(it: Profile, save: Save, *extra: Modifier) -> Breakdown:
    def terms(it: Profile) -> list[Modifier]:
        return [it.ability_term(_SAVE_ABILITY[save]), *it.modifiers("saves", save)]

    parts = _beside_printed(it, getattr(it.sheet, save), "base save", terms)
    return stack(SAVE_NAMES[save], [*parts, *extra])


def skill_bonus(it: Profile, skill: str, *extra: Modifier) -> Breakdown:
    printed, ability = it.listed_skill(skill), SKILLS.get(family(skill))
    stats = ["checks", "skills", skill, *(["physical skills"] if ability in ("str", "dex") else [])]

    def terms(it: Profile) -> list[Modifier]:
        key = [it.ability_term(ability)] if ability else []
        return [*key, *armor_check_penalty(it, skill), *it.modifiers(*stats)]

    learned = [Modifier(it.ranks(skill), "ranks"), *synergies(it, *_SYNERGIES.get(skill, ()))]
    parts = [*_beside_printed(it, printed, "skill", terms), *(learned if printed is None else ())]
    return stack(skill.title(), [*parts, *extra])


def ability_check(it: Profile, ability: Ability, *extra: Modifier) -> Breakdown:
    terms = [it.ability_term(ability), *it.modifiers("checks"), *extra]
    return stack(f"{ABILITY_NAMES[ability]} check", terms)


def initiative_bonus(it: Profile) -> Breakdown:
    def terms(it: Profile) -> list[Modifier]:
        return [it.ability_term("dex"), *it.modifiers("initiative", "checks")]

    return stack("Initiative", _beside_printed(it, it.sheet.initiative, "other", terms))


def grapple_bonus(it: Profile, *extra: Modifier) -> Breakdown:
    def terms(it: Profile) -> list[Modifier]:
        size = Modifier(4 * it.size_rank, "size")
        own = Modifier(it.bab, "base attack"), it.ability_term("str"), size
        return [*own, *it.modifiers("grapple", "checks")]

    return stack("Grapple", [*_beside_printed(it, it.sheet.grapple, "other", terms), *extra])


def chance_to_meet(bonus: Breakdown, against: Breakdown) -> float:
    """Of `meets`."""
    return min(20, max(0, 21 - against.total + bonus.total)) / 20


def chance_to_succeed(bonus: Breakdown, against: Breakdown) -> float:
    """Of `succeeds`: a 1 always fails and a 20 always succeeds."""
    return min(19 / 20, max(1 / 20, chance_to_meet(bonus, against)))


def meets(result: Result) -> bool:
    """For skills and ability checks, which have no automatic results."""
    return result.roll.against is not None and result.total >= result.roll.against.total


def succeeds(result: Result) -> bool:
    """For attacks and saves."""
    return result.natural == 20 or (result.natural != 1 and meets(result))


def numbers(result: Result) -> Secret:
    """The roll against its AC or DC, for the GM's line of the log."""
    against = result.roll.against
    return Secret(f": {result}" + (f" against {against.title} {against.total}" if against else ""))


def confirm(fight: Fight, ask: Ask) -> tuple[bool, str]:
    """Whether a threat is a critical hit, and the words for the GM's line of the log."""
    result = fight.roll(ask)
    made = succeeds(result)
    return made, f", {'confirmed' if made else 'not confirmed'} with {result}"


def percentile(fight: Fight, roller: Id, purpose: str) -> int:
    return fight.roll(Ask(roller, purpose, PERCENTILE)).total


def ask_save(fight: Fight, id: Id, save: Save, dc: Breakdown, *extra: Modifier) -> Ask:
    return Ask(
        id,
        f"{SAVE_NAMES[save]} save",
        bonus=lambda: save_bonus(profile(fight, id), save, *extra),
        against=lambda: dc,
        chance=chance_to_succeed,
    )


def skill_dice(it: Profile, skill: str, dc: Breakdown | None, *extra: Modifier) -> Dice:
    """A creature that can take 10 does so where that is enough."""
    may = dc and it.modifiers(TAKES_TEN + skill)
    return (
        Dice(flat=10)
        if dc and may and skill_bonus(it, skill, *extra).total + 10 >= dc.total
        else D20
    )


def ask_skill(fight: Fight, id: Id, skill: str, dc: Breakdown | None, *extra: Modifier) -> Ask:
    return Ask(
        id,
        f"{skill.title()} check",
        skill_dice(profile(fight, id), skill, dc, *extra),
        bonus=lambda: skill_bonus(profile(fight, id), skill, *extra),
        against=(lambda: dc) if dc else None,
    )


def skill_check(fight: Fight, id: Id, skill: str, dc: Breakdown, *extra: Modifier) -> bool:
    result = fight.roll(ask_skill(fight, id, skill, dc, *extra))
    log_outcome(fight, result, meets(result))
    return meets(result)


def log_outcome(fight: Fight, result: Result, made: bool) -> None:
    roller = fight.creature(result.roll.roller)
    fight.log(
        "{} {} the {}{}.",
        roller,
        "makes" if made else "fails",
        result.roll.purpose,
        numbers(result),
        working=result.working,
    )
    cues.checked(fight, result, made)


Contestant = tuple[Id, Callable[[], Breakdown]]


def opposed(
    fight: Fight, purpose: str, first: Contestant, second: Contestant, *, counter: bool = False
) -> int:
    """The first creature's margin of victory, or -1 when it loses.

    Totals decide. A tie goes to the higher modifier, and is otherwise rolled again. In a
    `counter` the second creature began the exchange, so its die still comes first.
    """
    return _margins(fight, purpose, first, [second], counter=counter)[0]


def beats_all(fight: Fight, purpose: str, first: Contestant, others: list[Contestant]) -> bool:
    """One roll against several."""
    return min(_margins(fight, purpose, first, others)) >= 0


def _margins(
    fight: Fight,
    purpose: str,
    first: Contestant,
    others: list[Contestant],
    *,
    counter: bool = False,
) -> list[int]:
    margins: list[int] = []
    order = -1 if counter else 1
    while others:
        asks = [Ask(id, purpose, bonus=it) for id, it in (first, *others)]
        mine, *rest = fight.roll_all(asks[::order])[::order]
        tied = []
        for other, theirs in zip(others, rest, strict=True):
            rank, rival = (mine.total, mine.added), (theirs.total, theirs.added)
            fight.log(
                "{}: {} {} {}{}.",
                capital(purpose),
                fight.creature(first[0]),
                "ties with" if rank == rival else "beats" if rank > rival else "loses to",
                fight.creature(other[0]),
                Secret(f", {mine} against {theirs}"),
                working=(*mine.working, *theirs.working),
            )
            if rank == rival:
                tied.append(other)
            else:
                margins.append(mine.total - theirs.total if rank > rival else -1)
        others = tied
    return margins
