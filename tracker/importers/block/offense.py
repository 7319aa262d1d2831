"""What a creature can do to others: its attacks, their riders, its powers and its spells."""

import re
from typing import Literal, cast

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.importers.ability_text import DELIVERED
from tracker.importers.armory import look_up
from tracker.importers.attack_phrase import Phrase, with_damage
from tracker.importers.attacks import gather, read_alternatives
from tracker.importers.block.cells import Cell, Draft
from tracker.importers.block.labels import ATTACK_NUMBERS, ATTACKS, CASTERS
from tracker.importers.printed import DICE, brackets, number, one_line, split, unbracketed
from tracker.importers.riders import describe_rider, is_unclear, read_save
from tracker.model.dice import Dice, read_dice
from tracker.model.sheet import Power
from tracker.model.weapon import Rider, Weapon
from tracker.patterns import regex
from tracker.rules.creature.ability_figures import ROUNDS_IN, read_figures
from tracker.rules.creature.weapon_kinds import singular
from tracker.rules.harm.damage import ENERGIES

_ATTACK = regex(ATTACK_NUMBERS)
_QUOTES_ATTACKS = ("ability", "tactics", "other", "qualities", "spells", "spell-like", "heading")
_ALIGNMENTS = {"good", "evil", "lawful", "chaotic"}
_DAILY = regex(r"(\d{1,3}) ?/ ?day|\b(once|twice|three times|\d{1,2} times) (?:per|a) day")
_TIMES = {"once": 1, "twice": 2, "three": 3}
_RECHARGE = regex(
    rf"(?:(?:every|wait|again for) ({DICE}|\d{{1,4}}) "
    r"|\b(?:once|1) ?(?:/ ?|per |an? |every )(?!round))(round|minute|hour|week)"
)
_AREA = regex(
    r"(\d{1,4})[- ]*(?:ft|foot|feet)\.?[- ]*(?:long )?(cone|line|radius|burst|spread)"
    r"|\b(cone|line)\b[^.;]{0,50}?(\d{1,4})[- ]*(?:ft|foot|feet)\.? long"
)
_DAMAGE = regex(rf"\b({DICE})(?![\d+]| (?:rounds?|minutes?|hours?|days?))")
_ABBREVIATED = {"adp": "adept", "brd": "bard", "clr": "cleric", "drd": "druid", "pal": "paladin"}
_ABBREVIATED |= {"rgr": "ranger", "sor": "sorcerer", "wiz": "wizard"}
_HALF_CASTERS = ("paladin", "ranger", "pal", "rgr")
"""A sheet holds their class level, which is twice their caster level."""
_SPECIALISTS = "abjurer|conjurer|diviner|enchanter|evoker|illusionist|necromancer|transmuter"
_CLASS = f"({CASTERS}|{_SPECIALISTS}|{'|'.join(_ABBREVIATED)})"


def read_weapons(draft: Draft) -> None:
    def lines(key: str, ranged: bool | None = None) -> list[list[Phrase]]:
        return [found for cell in draft.by_key[key] for found in _line(draft, cell, ranged)]

    single = lines("attack")
    full = lines("full attack") + lines("melee", False) + lines("ranged", True)
    full += lines("weapon") + lines("loose")
    try:
        _read_damage_line(draft, [phrase for phrases in single + full for phrase in phrases])
    except Refused as error:
        draft.doubts.append(f"Its Damage line was not read. {error}")
    _doubt_unread_attacks(draft)
    singles = [phrase for phrases in single for phrase in phrases]
    weapons, routines = gather(full, singles) if full else gather(single)
    if not weapons and not any(draft.by_key[k] for k in ("attack", "full attack")):
        draft.doubts.append("No attacks were found.")
    weapons = tuple(_completed(draft, weapon) for weapon in weapons)
    for quality in draft.fields.get("qualities", ()):
        name, on = unbracketed(quality), read_figures(quality).on
        if name in ("improved grab", "trip", "attach") or (on and DELIVERED.match(name)):
            weapons = _with_rider(draft, weapons, name, on)
    draft.fields |= {"weapons": weapons, "routines": routines}


def _line(draft: Draft, cell: Cell, ranged: bool | None) -> list[list[Phrase]]:
    text = _loose_attacks(cell) if cell.label.key == "loose" else cell.take_all()
    doubts: list[str] = []
    try:
        alternatives = read_alternatives(text, ranged, None, doubts)
    except Refused as error:
        alternatives, doubts = [], [f"The attack “{text[:80]}” was not read. {error}"]
    if doubts:
        cell.taken.clear()
        cell.doubted = True
    draft.doubts += doubts
    return alternatives


def _loose_attacks(cell: Cell) -> str:
    """Attacks with no label: the text as far as the end of the last of them."""
    last = list(_ATTACK.finditer(cell.text))[-1:]
    if not last:
        return ""
    end = last[0].end()
    closed = (close for start, close in brackets(cell.text) if start < end <= close)
    rest = re.match(r"[^,;\n]*", cell.lines[end:])
    end = next(closed, end + (rest.end() if rest else 0))
    cell.mark(0, end)
    return cell.text[:end]


def _read_damage_line(draft: Draft, phrases: list[Phrase]) -> None:
    """`Damage: Claw 1d8+6, bite 2d6+3`, for attacks that were printed without theirs."""
    bare = [p for p in phrases if not (p.weapon.damage or p.weapon.riders)]
    for cell in draft.by_key["damage"] if bare else ():
        items = split(cell.take_all(), rf"(?:[,;]|\bor\b|\band\b)(?= [a-z+\d -]*?{DICE})")
        for place, item in enumerate(items):
            if not (dice := re.search(rf"\b{DICE}|\b\d+$", item)):
                continue
            name = item[: dice.start()].strip(" ,;").removeprefix("or ")
            named = [p for p in bare if _named(p.weapon, name)]
            in_order = bare[place : place + 1] if len(items) == len(bare) else []
            for phrase in named or in_order:
                if not phrase.weapon.damage:
                    phrase.weapon = with_damage(phrase.weapon, item[dice.start() :])
                    if any(map(is_unclear, phrase.weapon.riders)):
                        draft.doubts.append(f"The damage “{item[:80]}” is not wholly understood.")


def _doubt_unread_attacks(draft: Draft) -> None:
    """Whatever its place, a bonus with damage that no weapon came from is named."""
    for cell in draft.cells:
        key = cell.label.key
        if key in _QUOTES_ATTACKS or cell.doubted:
            continue
        for found in _ATTACK.finditer(cell.whole if key in ATTACKS else cell.text):
            at = cell.start + found.start()
            if key not in ATTACKS or not any(start <= at < end for start, end in cell.taken):
                around = one_line(cell.whole[max(0, found.start() - 20) : found.end() + 8])
                draft.doubts.append(f"“{around}” looks like an attack, and was not read as one.")
                break


def _completed(draft: Draft, weapon: Weapon) -> Weapon:
    """The weapon with what the rest of the block says about it."""
    fields = draft.fields
    traits = _ALIGNMENTS.intersection(fields.get("subtypes", ()))
    if weapon.grip == "natural":
        for reduction in fields.get("reductions", ()):
            traits |= {"magic"} if "magic" in reduction.bypass else set()
            traits |= {"magic", "epic"} if "epic" in reduction.bypass else set()
    weapon = _with_reach(draft, weapon)
    if not (weapon.damage or weapon.riders or weapon.touch):
        draft.doubts.append(f"No damage was found for its {weapon.name}.")
    riders = tuple(_explained(draft, rider) for rider in weapon.riders)
    return replace(weapon, traits=tuple(sorted(traits.union(weapon.traits))), riders=riders)


def _with_reach(draft: Draft, weapon: Weapon) -> Weapon:
    """`10 ft. (15 ft. with bite)`. A reach weapon has its own rule."""
    for cell in draft.by_key["space"] + draft.by_key["reach"]:
        for found in re.finditer(r"(\d{1,3})\s*ft\.?\s+(?:with|w/)([^,;()]+)", cell.text):
            if _named(weapon, found[2]) or weapon.name.startswith(found[2].strip()):
                cell.mark(*found.span())
                feet, natural = int(found[1]), draft.fields.get("reach", 0)
                if weapon.ranged:
                    return weapon
                if weapon.reach == "natural" and feet == 2 * natural:
                    return replace(weapon, reach="both")
                if weapon.reach == "natural":
                    return replace(weapon, further=feet - natural)
    return weapon


def _named(weapon: Weapon, text: str) -> bool:
    noun = singular(unbracketed(weapon.name).rpartition(" ")[2])
    return noun in map(singular, re.findall(r"[a-z]+", text))


def _details(draft: Draft, name: str) -> str:
    """A special attack with its figures, or else the paragraph that explains it."""
    texts = [q for q in draft.fields.get("qualities", ()) if q.startswith(f"{name} (")]
    return " ".join(texts) or draft.paragraph(name)


def _mark_used(draft: Draft, name: str) -> None:
    for cell in draft.by_key["ability"]:
        if cell.label.word == name:
            cell.take(r"\S[^\n]*(?:\n[^\n]+)*")
            cell.noted = True


def _explained(draft: Draft, rider: Rider) -> Rider:
    if rider.name == "grab":
        return Rider("improved grab")
    details = _details(draft, rider.name)
    if rider.name == "energy drain":
        return rider  # Its DC is for a day later.
    if rider.name == "acid" and rider.damage:
        return rider  # Its DC is for the armor that it dissolves.
    if rider.dc is None and read_save(details)[1] is not None:
        told = describe_rider(rider.name, details)
        rider = replace(rider, save=told.save, dc=told.dc) if rider.damage else told
        _mark_used(draft, rider.name)
    if rider.dc is None and rider.name in ("poison", "paralysis"):
        draft.doubts.append(f"The text gives no save DC for its {rider.name}.")
    return rider


def _with_rider(
    draft: Draft, weapons: tuple[Weapon, ...], name: str, on: tuple[str, ...]
) -> tuple[Weapon, ...]:
    """Gives a listed special attack to the weapons that its description names."""
    if any(rider.name == name for weapon in weapons for rider in weapon.riders):
        return weapons
    natural = [w for w in weapons if w.grip == "natural" and not w.ranged]
    chosen = [w for w in weapons if any(_named(w, each) for each in on)]
    if chosen:
        _mark_used(draft, name)
    elif natural and not on:
        chosen = [w for w in natural if look_up(w.name) is look_up(natural[0].name)]
        if len(chosen) < len(natural):
            draft.doubts.append(
                f"The text does not say which attack has {name}, so its {chosen[0].name} does."
            )
    rider = _explained(draft, Rider(name))
    return tuple(replace(w, riders=(*w.riders, rider)) if w in chosen else w for w in weapons)


def read_powers(draft: Draft) -> None:
    powers: dict[str, Power] = {}
    listed = [(power_name(quality), quality) for quality in draft.fields.get("qualities", ())]
    listed += [(cell.label.word, "") for cell in draft.by_key["ability"]]
    for name, text in listed:
        breath = "breath weapon" in name
        if name in powers or not (breath or "day" in text or _RECHARGE.search(text) or not text):
            continue
        power = read_power(name, f"{text} {_details(draft, name)}")
        if name and "spell" not in name and (breath or power.per_day or power.recharge):
            if breath and not (power.per_day or power.recharge):
                dragon = draft.fields.get("type") == "dragon"
                power = replace(power, recharge=Dice(1, 4) if dragon else None)
            if breath and power.dc is None:
                draft.doubts.append(f"The text gives no save DC for its {name}.")
            if breath and power.damage and power.dc and not power.save:
                power = replace(power, save="ref")
            powers[name] = power
            _mark_used(draft, name)
    draft.fields["powers"] = tuple(power for power in powers.values() if power.name)


def power_name(text: str) -> str:
    return re.split(r" ?\+?\d", unbracketed(text))[0].replace("b. weapon", "breath weapon")


def read_power(name: str, text: str) -> Power:
    daily, recharge, area = _DAILY.search(text), _RECHARGE.search(text), _AREA.search(text)
    times = (daily[1] or daily[2].split()[0]) if daily else ""
    save, dc = read_save(text)
    damage = _DAMAGE.search(text) if area else None
    energy = re.search(rf"\b(?:{'|'.join(ENERGIES)})\b", text) if damage else None
    shape = area and (area[2] or area[3])
    return Power(
        name,
        per_day=(_TIMES.get(times) or number(times)) if times else None,
        recharge=read_dice(recharge[1] or "1").times(ROUNDS_IN[recharge[2]]) if recharge else None,
        damage=read_dice(damage[1]) if damage else None,
        damage_type=energy[0] if energy else "",
        save=save,
        dc=dc,
        shape=cast(Literal["cone", "line"], shape)
        if shape in ("cone", "line")
        else area and "burst",
        feet=number(area[1] or area[4]) if area else 0,
    )


def read_caster(draft: Draft, text: str) -> None:
    """`text` is the block up to its first numbers, where a character's classes stand."""
    spells = draft.by_key["spells"]
    described = " ".join(
        c.words() for c in draft.cells if c.label.key in ("ability", "note") and "level" in c.text
    )
    levels = re.search(rf"\b{_CLASS} ?(\d{{1,2}})\b", text)
    ordinal = re.search(rf"(\d{{1,2}})(?:st|nd|rd|th)[- ]+level {_CLASS}\b", text)
    ordinal = ordinal or re.search(
        rf"spells as an? (\d{{1,2}})(?:st|nd|rd|th)[- ]+level {_CLASS}\b", described
    )
    kind, level = levels.groups() if levels else ordinal.groups()[::-1] if ordinal else ("", "0")
    caster_level = int(level)
    if kind in _HALF_CASTERS and caster_level < 4:
        caster_level = 0
    if spells:
        label = spells[0].title
        named = re.search(_CLASS, label)
        kind = named[1] if named else kind
        if printed := spells[0].take(r"\b(?:cl|caster\s+level)\s+(\d{1,2})(?:st|nd|rd|th)?"):
            doubled = caster_level or 2 * int(printed[1])
            caster_level = doubled if kind in _HALF_CASTERS else int(printed[1])
        if not kind and caster_level:
            divine = re.search(r"\b(?:cure|bless|domain)", spells[0].text)
            kind = "sorcerer" if "known" in label else "cleric" if divine else "wizard"
            draft.doubts.append(f"Its spells name no class, so it casts as a {kind}.")
        if not caster_level:
            draft.doubts.append("It has spells, but no caster level was found.")
    if kind and caster_level:
        kind = "wizard" if re.fullmatch(_SPECIALISTS, kind) else _ABBREVIATED.get(kind, kind)
        draft.fields |= {"caster_class": kind, "caster_level": caster_level}
