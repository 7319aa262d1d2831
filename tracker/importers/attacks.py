"""Attack lines, as a GM types them and as books print them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.importers.armory import look_up, standard_weapon
from tracker.importers.attack_line import divide
from tracker.importers.attack_phrase import FLAGS, REACHES, Phrase, read_phrase
from tracker.importers.printed import one_line, plain, spelled_out
from tracker.importers.riders import write_rider
from tracker.model import limits
from tracker.model.sheet import Sheet
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.patterns import regex
from tracker.rules.creature.profile import at_rest
from tracker.rules.creature.weapon_kinds import singular
from tracker.srd.feats.two_weapons import two_weapon_penalties

Attacks = tuple[tuple[Weapon, ...], tuple[Routine, ...]]

_LONGEST_LINE = 5_000
_SWARM = regex(r"\b(?:swarm|troop)\b")


def read_attacks(text: str, *, ranged: bool | None = None, sheet: Sheet | None = None) -> Attacks:
    """The weapons of a line, and one routine for each of its alternatives.

    `ranged` holds for attacks that do not say. Given a `sheet`, numbers that are left out of a
    standard weapon are worked out, so `longsword` alone is enough.
    """
    return gather(read_alternatives(text, ranged, sheet))


def read_melee_and_ranged(melee: str, ranged: str, *, sheet: Sheet | None = None) -> Attacks:
    """Two lines as one sheet's attacks. Either may be empty."""
    return gather(read_alternatives(melee, False, sheet) + read_alternatives(ranged, True, sheet))


def leaves_numbers_out(text: str, ranged: bool, sheet: Sheet) -> bool:
    """Whether a line that can be read takes any of its numbers from the sheet."""
    try:
        return read_attacks(text, ranged=ranged) != read_attacks(text, ranged=ranged, sheet=sheet)
    except Refused:
        return True


def read_alternatives(
    text: str, ranged: bool | None, sheet: Sheet | None, doubts: list[str] | None = None
) -> list[list[Phrase]]:
    """Given `doubts`, an attack that cannot be read is named there and the others are kept."""
    if len(text) > _LONGEST_LINE:
        raise Refused(f"An attack line has at most {_LONGEST_LINE:,} characters.")
    told = [] if doubts is None else doubts
    alternatives = []
    for attacks in divide(one_line(plain(spelled_out(text))), told):
        phrases = []
        for attack in attacks:
            try:
                phrase = read_phrase(attack, ranged)
                if not (phrase.bonuses or sheet or _SWARM.search(phrase.weapon.name)):
                    raise Refused(
                        f"“{phrase.weapon.name}” has no attack bonus. "
                        "Write it like longsword +5 (1d8+3)."
                    )
            except Refused as error:
                if doubts is None:
                    raise
                told.append(f"The attack “{attack[:80]}” was not read. {error}")
            else:
                phrases.append(phrase)
                told += (f"In the attack “{attack[:80]}”, {doubt}." for doubt in phrase.doubts)
        alternatives += [phrases] if phrases else []
    for phrases in alternatives:
        _complete(phrases, sheet, alone=len(alternatives) == 1)
    return alternatives


def _complete(phrases: list[Phrase], sheet: Sheet | None, *, alone: bool) -> None:
    """Mark the secondary attacks of one alternative, and work out what was not written."""
    first = phrases[0]
    derived = []
    for phrase in phrases:
        weapon = phrase.weapon
        natural = weapon.grip == "natural"
        if phrase is first:
            secondary = False
        elif natural and phrase.bonuses and first.bonuses:
            secondary = phrase.bonuses[0] <= first.bonuses[0] - 2
        else:
            secondary = natural or first.weapon.grip != "natural"
        phrase.weapon = weapon = replace(weapon, secondary=secondary)
        if not phrase.bonuses and _SWARM.search(weapon.name):
            phrase.weapon, phrase.bonuses = replace(weapon, automatic=True), [0]
        elif sheet and not phrase.bonuses:
            _derive(phrase, sheet, sole=alone and len(phrases) == phrase.count == 1)
            derived.append(phrase)
        elif sheet and not (weapon.damage or weapon.riders) and look_up(weapon.name):
            _derive(phrase, sheet, sole=False)
    held = [p for p in derived if p.weapon.grip != "natural"]
    if sheet and len(held) > 1:
        main, off = two_weapon_penalties(held[1].weapon, at_rest(sheet))
        for phrase in held:
            phrase.tags.setdefault("bonus", phrase.bonuses[0])
            phrase.bonuses = [b + (main if phrase is held[0] else off) for b in phrase.bonuses]


def _derive(phrase: Phrase, sheet: Sheet, *, sole: bool) -> None:
    typed = phrase.weapon
    name = f"{typed.name} (two-handed)" if phrase.tags.get("grip") == "two-handed" else typed.name
    weapon, routine = standard_weapon(
        name, sheet, ranged=typed.ranged, secondary=typed.secondary, sole=sole, dice=typed.damage
    )
    critical = typed if (typed.threat, typed.multiplier) != (20, 2) else weapon
    phrase.weapon = replace(
        typed,
        damage=typed.damage if typed.damage and typed.damage.flat else weapon.damage,
        threat=critical.threat,
        multiplier=critical.multiplier,
        nonlethal=typed.nonlethal or weapon.nonlethal,
        riders=typed.riders or weapon.riders,
    )
    phrase.bonuses = phrase.bonuses or [swing.bonus for swing in routine]


def gather(alternatives: Iterable[list[Phrase]], singles: Sequence[Phrase] = ()) -> Attacks:
    """One weapon for each distinct attack, named uniquely, and the routines that use them.

    `singles` are the attacks of an Attack line: they give the bonus for one swing, and the first
    is the usual attack, which comes first among the weapons.
    """
    weapons: dict[str, Weapon] = {}
    known: dict[Weapon, str] = {}
    usual = ""

    def enter(weapon: Weapon, phrase: Phrase) -> str:
        nonlocal usual
        weapon = replace(weapon, **{"bonus": max(phrase.bonuses)} | phrase.tags)
        key = replace(weapon, name=singular(weapon.name), bonus=0, secondary=False)
        if key not in known:
            known[key] = next(name for name in _names(weapon, weapons) if name not in weapons)
            weapons[known[key]] = replace(weapon, name=known[key])
        name = known[key]
        if "bonus" in phrase.tags or (name not in fixed and weapon.bonus > weapons[name].bonus):
            weapons[name] = replace(weapons[name], bonus=weapon.bonus)
        if "bonus" in phrase.tags:
            fixed.add(name)
        usual = usual or (name if phrase.usual else "")
        return name

    fixed: set[str] = set()
    alone = []
    for phrase in singles:
        phrase.tags.setdefault("bonus", phrase.bonuses[0])
        phrase.usual = phrase is singles[0]
        key = replace(phrase.weapon, name=singular(phrase.weapon.name), secondary=False)
        if key not in known:
            alone.append(Swing(enter(phrase.weapon, phrase), phrase.bonuses[0]))
    routines = []
    for phrases in alternatives:
        swings: list[Swing] = []
        for phrase in phrases:
            hands = [enter(phrase.weapon, phrase)] * phrase.count
            if phrase.off_hand:
                hands[1] = enter(replace(phrase.off_hand, secondary=True), phrase)
            if len(set(phrase.bonuses)) < len(phrase.bonuses) >= phrase.count:
                hands = hands[:1]  # `2 short swords +6/+6` lists every swing already.
            swings += (Swing(name, bonus) for bonus in phrase.bonuses for name in hands)
            if len(swings) > limits.SWINGS:
                raise Refused(f"A full attack has at most {limits.SWINGS} attacks.")
        routines.append(tuple(swings))
    used = {swing.weapon for routine in routines for swing in routine}
    routines += [(swing,) for swing in alone if swing.weapon not in used]
    order = dict.fromkeys([usual, *(swing.weapon for routine in routines for swing in routine)])
    return tuple(weapons[name] for name in order if name), tuple(routines)


def _names(weapon: Weapon, taken: dict[str, Weapon]) -> Iterator[str]:
    yield weapon.name
    if weapon.ranged != taken[weapon.name].ranged:
        use = "thrown" if weapon.thrown else "ranged" if weapon.ranged else "in melee"
        yield f"{weapon.name} ({use})"
    elif weapon.secondary:
        yield f"{weapon.name} ({'secondary' if weapon.grip == 'natural' else 'off hand'})"
    yield from (f"{weapon.name} (use {n})" for n in count(2))


def write_attacks(weapons: Sequence[Weapon], routines: Sequence[Routine]) -> str:
    """A line that `read_attacks` turns back into the same weapons and routines.

    What the printed form cannot say goes in square brackets: `[two-handed, single +11]`.
    """
    by_name = {weapon.name: weapon for weapon in weapons}
    used = {swing.weapon for routine in routines for swing in routine}
    routines = [*routines, *((Swing(w.name, w.bonus),) for w in weapons if w.name not in used)]
    best: dict[str, int] = {}
    for swing in (swing for routine in routines for swing in routine):
        best[swing.weapon] = max(swing.bonus, best.get(swing.weapon, swing.bonus))
    alternatives = []
    for routine in routines:
        runs = [
            (by_name[name], [swing.bonus for swing in swings])
            for name, swings in groupby(routine, lambda swing: swing.weapon)
        ]
        texts = [_write_phrase(weapon, bonuses) for weapon, bonuses in runs]
        phrases = [read_phrase(plain(text), None) for text in texts]
        _complete(phrases, None, alone=False)
        for index, ((weapon, _), phrase) in enumerate(zip(runs, phrases, strict=True)):
            tags = list(_tags(weapon, replace(phrase.weapon, bonus=best[weapon.name])))
            if weapon is weapons[0] and weapon.name != routines[0][0].weapon:
                tags.append("usual")
            texts[index] += f" [{', '.join(tags)}]" if tags else ""
        alternatives.append(" and ".join(texts))
    return " or ".join(alternatives)


def _write_phrase(weapon: Weapon, bonuses: list[int]) -> str:
    name = weapon.name
    plural = "hooves" if name == "hoof" else name + ("es" if name.endswith("h") else "s")
    if len(set(bonuses)) == 1 < len(bonuses) and name.isalpha() and singular(plural) == name:
        name, bonuses = f"{len(bonuses)} {plural}", bonuses[:1]
    hurt = "" if weapon.damage is None else str(weapon.damage)
    if weapon.nonlethal and hurt:
        hurt += " nonlethal"
    if weapon.threat != 20:
        hurt += f"/{weapon.threat}-20"
    if weapon.multiplier != 2:
        hurt += f"/×{weapon.multiplier}"
    hurt = " plus ".join(filter(None, (hurt, *map(write_rider, weapon.riders))))
    use = ("ranged" if weapon.ranged else "melee") + (" touch" if weapon.touch else "")
    return f"{name} {'/'.join(f'{b:+}' for b in bonuses)} {use}" + (f" ({hurt})" if hurt else "")


def _tags(weapon: Weapon, read: Weapon) -> Iterator[str]:
    """What has to be added so that `read` becomes `weapon`."""
    if weapon.grip != read.grip:
        yield weapon.grip
    if weapon.reach != read.reach:
        yield next(tag for tag, reach in REACHES.items() if reach == weapon.reach)
    if weapon.further != read.further:
        yield f"further {weapon.further:+}"
    for flag in FLAGS:
        if getattr(weapon, flag) != getattr(read, flag):
            yield flag if getattr(weapon, flag) else f"not {flag}"
    if weapon.increment != read.increment:
        yield f"range {weapon.increment}"
    if weapon.enhancement != read.enhancement:
        yield f"enhancement {weapon.enhancement:+}"
    if weapon.traits != read.traits:
        yield f"counts as {'/'.join(weapon.traits) or 'nothing'}"
    if weapon.bonus != read.bonus:
        yield f"single {weapon.bonus:+}"
