"""Draws an ability's figures from the paragraph that describes it.

They come out as the clauses that `rules.creature.ability_figures` reads. The shipped creatures'
brackets are in the same notation, so a pasted block behaves as they do.
"""

import re
from collections.abc import Iterator

from tracker.importers.printed import ABILITY, DICE, one_line, split
from tracker.importers.riders import CONDITION_STEMS, damage_type
from tracker.model.sheet import SIZES
from tracker.rules.creature.ability_figures import clauses_of, read_clause
from tracker.rules.creature.weapon_kinds import singular

DELIVERED = re.compile(
    r"improved grab|grab$|trip$|attach|disease|poison$|paraly[sz]is|energy drain|curse of|.* fever"
    r"|.* rot$|petrification|burn$|wounding"
)
"""Abilities that a hit delivers, so that their figures name the attacks."""

_PLAIN = re.compile(
    r"immun|resist|vulnerab|regenerat|fast healing|damage reduction|sneak|spell|psionic|traits"
    r"|^rage|empathy|familiar|glide|invisib|catching|berserk|dependent|endurance|speak|telepathy"
)
"""The numbers in these paragraphs are not figures of the ability."""
_SIZES = "|".join(SIZES)
_ROLL = rf"(?<![\w+-])(?<!dc )(?:{DICE}|\d{{1,4}})"
_UNIT = r"(round|minute|hour|day|week)s?\b"
_FEET = r"(\d{1,4})[- ]*(?:ft\b\.?|foot|feet)[- ]*"
_NUMBERS = {"once": 1, "twice": 2, "one": 1, "another": 1, "two": 2, "three": 3, "four": 4}
_NUMBERS |= {"five": 5, "six": 6, "seven": 7, "eight": 8}
_SAVE = r"(fort|ref|will)(?:itude|lex)?\b"
_SAVES = re.compile(
    rf"{_SAVE}(?: saves?| half| negates)?[ (,]*dc ?(\d{{1,3}})|dc ?(\d{{1,3}}),? {_SAVE}"
    rf"|dc is (\d{{1,3}})(?: for the {_SAVE})?|save dc ?(\d{{1,3}})|dc for all \w+ is (\d{{1,3}})"
)
_KINDS = (
    rf"{ABILITY}|acid|cold|electricity|electrical|fire|heat|sonic|nonlethal|bludgeoning|crushing"
    "|piercing|slashing"
)
_HURT = re.compile(
    rf"({_ROLL}) (?:points? of )?(?:extra |permanent |temporary )?(?:({_KINDS})\b( drain)?|damage)"
    rf"|(?:damage|damage of) ({DICE})(?![\d+-]| (?:{_KINDS}))|({DICE}) {_UNIT}"
)
_SAME_AS = {"heat": "fire", "crushing": "bludgeoning"}
_SAME_AS |= {"burst": "radius", "spread": "radius", "cloud": "cone"}
_ATTACKS = re.compile(
    r"\b(bite|claw|slam|tentacle|talon|gore|sting|pincer|tail slap|tail|arm|tendril|swarm"
    r"|incorporeal touch|tongue)s?\b"
)
_SMALLER = re.compile(
    rf"({_SIZES})(?: size)? or smaller(?! (?:opponents|creatures)\.)|up to ({_SIZES}) size"
    r"|(any size)|(\d|a) (?:size categor\w+ |sizes? )?(smaller|larger)"
)
_SIMPLE = {
    r"\(ac (\d{1,3})\)": "ac {}",
    r"cut its way out[^.]*? (\d{1,4}) points|web has (\d{1,4}) hit points": "{} hp",
    rf"can hold 2 ({_SIZES})": "room for 2 {}",
    r"dc (\d{1,3}) escape artist": "escape {}",
    r"dc (\d{1,3}) strength check": "burst {}",
    r"attack bonus ([+-]\d{1,3})|([+-]\d{1,3}) attack bonus": "attack {}",
    r"(\d{1,2}) negative levels?": "{} levels",
    r"caster level (\d{1,2})|(\d{1,2})\w\w[- ]?level caster": "cl {}",
    r"(\d{1,3}) ?(?:/ ?|(?:times )?(?:per|a) )(?:day|night)\b": "{}/day",
    rf"incubation(?: period)? ({_ROLL} (?:round|minute|hour|day|week)s?)": "incubation {}",
    r"dcs? (?:is|are) (str|dex|con|int|wis|cha)\w*[- ]+based": "{}-based",
    r"disease known as ([a-z ]{3,30}?) ?[(.,]|^:? ?([a-z]+ (?:fever|doom|ache)) ?[-;]": "{}",
}
_PECULIAR = {
    "acid spray": {rf"stream of acid that deals ({DICE})": "stream {}"},
    "blood drain": {r"it has dealt (\d)": "sated at {}"},
    "constrict": {"lose consciousness": "unconscious"},
    "cursed wound": {r"dc (\d{1,3}) caster level": "dc {}"},
    "freedom of movement": {"can be dispelled": "can be dispelled"},
    "heat": {"merely touching|anything touching": "touch"},
    "improved grab": {
        "automatically deal\\w+ bite damage": "bites",
        "bite attack as a primary": "tries a bite",
        "can tow a grabbed": "tows",
    },
    "jet": {rf"speed of {_FEET}": "range {} ft."},
    "rend": {"wins a grapple check": "held"},
    "roar": {"roars a third time": "three roars", "holy word": "holy word"},
    "rush": {rf"speed of {_FEET}": "range {} ft."},
    "scare": {r"will dc (\d{1,3})|dc (\d{1,3}) will": "will dc {}"},
    "spikes": {r"volley of (\d)": "x{}"},
    "web": {"create sheets": "sheets", "will not burn": "hard to burn"},
    "split": {"electricity attacks": "electricity"},
}
"""What only the paragraph of one ability says."""


def with_figures(quality: str, paragraph: str, size: str) -> str:
    """A listed ability, with the figures of its paragraph that it did not have. All lower case."""
    name = re.split(r" ?[(\d]", quality)[0]
    if name == "rage" and "that takes damage" in paragraph:
        return "wounded rage"  # A badger's, which is not a barbarian's.
    if _PLAIN.search(name):
        return quality
    known = {field for clause in clauses_of(quality) for field in read_clause(clause)} - {"words"}
    text = _in_digits(one_line(paragraph))
    found = dict.fromkeys(_calls(name, text) if "summon" in name else _clauses(name, text, size))
    new = [c for c in found if known.isdisjoint(read_clause(c.strip("."))) and c not in quality]
    if not new:
        return quality
    if quality.endswith(")"):
        return f"{quality[:-1]}, {', '.join(new)})"
    return f"{quality} ({', '.join(new)})"


def _in_digits(text: str) -> str:
    return re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS[word[0]]), text)


def _clauses(name: str, text: str, size: str) -> Iterator[str]:
    if re.search("sense$|sight$|scent$", name):
        if feet := re.search(_FEET, text):
            yield f"{feet[1]} ft."
        return
    for pattern, clause in _PECULIAR.get(name, {}).items():
        if found := re.search(pattern, text):
            yield clause.format(*filter(None, found.groups()))
    if name not in ("improved grab", "grab", "trip", "attach", "pounce"):
        yield from _area(text)
        yield from _harm(name, text)
        yield from _save(text)
        yield from _lasting(text)
        for pattern, clause in _SIMPLE.items():
            if found := re.search(pattern, text):
                yield clause.format(next(filter(None, found.groups()))).replace(
                    "1 levels", "1 level"
                )
    if name == "rake" and (claws := re.search(r"\b(\d) claws", text)):
        yield f"x{claws[1]}"
    if DELIVERED.match(name) or name == "rend":
        yield from _delivery(text)
    if re.search("grab|swallow|engulf|web|smoke claws", name):
        yield from _largest(text, size)
    if name in ("change shape", "alternate form"):
        yield from _shapes(name, text)
        if re.search(r"nor does [a-z ]+ revert", text):
            yield "kept in death"


def _shapes(name: str, text: str) -> Iterator[str]:
    """Those of the usual bodies that it names. A lycanthrope's are stat blocks of their own."""
    if name == "change shape":
        yield from dict.fromkeys(re.findall(r"\b(humanoid|goblin|wolf|hybrid)\b", text))
    elif state := re.search(r"\b(whirlwind|globe) form", text):
        yield state[1]
    elif "animal or humanoid form" in text:
        yield from ("animal", "humanoid", "up to medium")
    elif "hybrid" not in text:
        yield from dict.fromkeys(
            re.findall(r"\b(dire bat|dire wolf|bat|rat|raven|boar|toad|wolf)\b", text)
        )


def _area(text: str) -> Iterator[str]:
    shaped = re.search(rf"{_FEET}(?:long )?(cone|line|radius|burst|spread|cube)", text)
    long = re.search(rf"\b(cone|line|cloud|radius)\b(?:[^.;]*?(?=\d+ feet long)| of ){_FEET}", text)
    ranged = re.search(rf"(?:range(?: of)?|up to|,) {_FEET}(?!tall|wide|high)", text)
    within = re.search(rf"([^.]*)within {_FEET}", text)
    if shaped or long:
        feet, shape = shaped.groups() if shaped else long.groups()[::-1] if long else ("", "")
        yield f"{feet}-ft. {_SAME_AS.get(shape, shape)}"
    elif ranged:
        yield f"range {ranged[1]} ft."
    elif within and re.search(r"\b(?:all|anyone|\w+thing|those|creatures)\b", within[1]):
        yield f"{within[2]}-ft. radius"
    elif within:
        yield f"range {within[2]} ft."


def _harm(name: str, text: str) -> Iterator[str]:
    """From the first sentence that deals any."""
    for sentence in re.split(r"(?<!\bft)\. ", text):
        both = re.search(r"initial and secondary", sentence)
        first, _, later = (sentence,) * 3 if both else sentence.partition("secondary damage")
        hurts = [*_hurts(name, first), *(f"then {hurt}" for hurt in _hurts(name, later))]
        if hurts and "cut its way out" not in sentence:
            yield from hurts
            return


def _hurts(name: str, text: str) -> Iterator[str]:
    for found in _HURT.finditer(text):
        if roll := found[1] or found[4]:
            kind = damage_type(_SAME_AS.get(found[2], found[2] or ""))
            drain = found[3] or (" drain" if kind and f"{found[2]} drain" == name else "")
            words = kind + drain if kind else "" if "d" in roll else "damage"
            yield f"{roll.replace(' ', '')} {words}".strip()


def _save(text: str) -> Iterator[str]:
    if found := _SAVES.search(text):
        figures = sorted(filter(None, found.groups()), reverse=True)
        half = re.search(r"\bhal(?:f|ves)\b", text[found.start() : found.end() + 22])
        yield " ".join((*figures[:-1], "dc", figures[-1])) + " half" * bool(half)


def _lasting(text: str) -> Iterator[str]:
    stems = "|".join(CONDITION_STEMS)
    lead = r"\bor (?:be|become|fall|instantly) (?:\w+ )?|\bto be |damage |\), |^:? ?"
    if condition := re.search(rf"(?:{lead})({stems}|turn to stone)", text):
        yield CONDITION_STEMS.get(condition[1], "petrified")
    for lasts in re.finditer(rf"(?:for|duration of) (?:another )?({_ROLL}) {_UNIT}", text):
        if (lasts[1], lasts[2]) != ("24", "hour"):  # How long a save protects.
            yield f"{lasts[1]} {lasts[2]}{'s' * (lasts[1] != '1')}"
            break
    if every := re.search(
        rf"(?:every|again until) ({_ROLL}) {_UNIT}|\b1 per (minute|hour|week)", text
    ):
        count = every[1] or "1"
        if count != "24":
            yield f"every {count} {every[2] or every[3]}{'s' * (count != '1')}"


def _delivery(text: str) -> Iterator[str]:
    opening = text.split(". ")[0]
    if attacks := _ATTACKS.findall(opening):
        yield f"on {' or '.join(dict.fromkeys(attacks))}"
        if re.search(r"\bboth\b", opening):
            yield "both"


def _largest(text: str, size: str) -> Iterator[str]:
    found = _SMALLER.search(text)
    if found and found[4]:
        steps = int(found[4].replace("a", "1")) * (1 if found[5] == "larger" else -1)
        yield f"up to {SIZES[min(len(SIZES) - 1, max(0, SIZES.index(size) + steps))]}"
    elif found:
        yield f"up to {found[1] or found[2] or SIZES[-1]}"


def _calls(name: str, text: str) -> Iterator[str]:
    """`4d10 dretches or another hezrou with a 35% chance`: one clause for each creature."""
    if uses := re.search(r"(\d) (?:times )?per (?:day|night)", text):
        yield f"{uses[1]}/day"
    listed = re.search(r"\bsummon (?:undead creatures[^:]*: )?([^.]*)", text)
    parts = re.split(r"with (?:a|only a) (\d{1,3})% chance of success", listed[1]) if listed else []
    for names, chance in zip(parts[::2], [*parts[1::2], "100"], strict=False):
        count = ""
        for item in split(names, r",|\bor\b"):
            if called := re.fullmatch(rf"(?:({DICE}|\d+(?:-\d+)?) )?([a-z]+(?: [a-z]+)?)", item):
                count = _as_dice(called[1]) if called[1] else count
                kind = called[2] if called[2].endswith("yes") else singular(called[2])
                kind = re.sub("(?<=ou)s$", "", kind)
                yield from [f"{count} {kind} {chance}%"] * bool(count)


def _as_dice(count: str) -> str:
    """`9-16` is 1d8+8."""
    if not (span := re.fullmatch(r"(\d+)-(\d+)", count)):
        return count
    low, high = int(span[1]), int(span[2])
    return f"1d{high - low + 1}" + f"+{low - 1}" * (low > 1)
