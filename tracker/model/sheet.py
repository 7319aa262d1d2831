"""A creature's printed numbers. They change only when the GM edits them."""

from functools import lru_cache
from typing import Literal, get_args

from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id, Record, Value
from tracker.model.weapon import Routine, Save, Weapon

Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
SIZES: tuple[Size, ...] = get_args(Size)
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Alignment = Literal["LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE"]
Maneuverability = Literal["clumsy", "poor", "average", "good", "perfect"]

SIZE_MODIFIER = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
SPACE_FEET = dict(zip(SIZES, (0.5, 1, 2.5, 5, 5, 10, 15, 20, 30), strict=True))
TALL_REACH = dict(zip(SIZES, (0, 0, 0, 5, 5, 10, 15, 20, 30), strict=True))


def ability_modifier(score: int | None) -> int:
    """A creature with no score at all, such as an undead's Constitution, has no modifier."""
    return 0 if score is None else (score - 10) // 2


class Reduction(Value, frozen=True):
    """Damage reduction. `bypass` is as printed: `magic`, `good and silver`; empty for a dash."""

    amount: int
    bypass: str = ""


Period = Literal["round", "minute", "10 minutes", "hour", "day", "week", "tenday", "month", "year"]


class Power(Value, frozen=True):
    """A special ability with daily uses or a recharge, such as rage or a breath weapon."""

    name: str
    per_day: int | None = None
    recharge: Dice | None = None
    """Rounds until it can be used again."""
    damage: Dice | None = None
    damage_type: str = ""
    save: Save | None = None
    dc: int | None = None
    shape: Literal["burst", "cone", "line"] | None = None
    feet: int = 0


class SpellLike(Value, frozen=True):
    """A spell-like ability: a spell that it casts with no slot and no components."""

    name: str
    """The spell's, in lower case, after any metamagic: `quickened fireball`."""
    per_day: int | None = None
    """Its uses in each `period`. None is at will."""
    dc: int | None = None
    """Unless it is printed, 10 + the spell's level + Charisma."""
    caster_level: int = 0
    """Unless it is printed, its Hit Dice."""
    self_only: bool = False
    period: Period = "day"
    pool: str = ""
    """Of those that share their uses, the name of the first."""

    @property
    def counted_as(self) -> str:
        return self.pool or self.name


@lru_cache(maxsize=1024)
def _kind_words(*names: str) -> str:
    """Between spaces, as they are written and then as singulars."""
    words = "".join(c if c.isalpha() else " " for c in " ".join(names).lower()).split()
    return " ".join(("", *words, *(word.removesuffix("s") for word in words), ""))


class Sheet(Record, frozen=True, kw_only=True):
    """The numbers of the creature `of`, or of a bestiary entry when that is empty.

    A field that may be None is worked out from the others unless it is given.
    """

    id: Id = ""
    of: Id = ""
    name: str = ""
    species: str = ""
    """The name, in lower case, of the shipped or pasted block that it was made from."""
    type: str = ""
    """Lower case, like the subtypes: `giant`, `undead`."""
    subtypes: tuple[str, ...] = ()
    race: str = ""
    alignment: Alignment = "N"
    size: Size = "medium"
    space: float | None = None
    reach: int | None = None
    speed: int = 30
    other_speeds: dict[str, int] = {}
    """`fly`, `swim`, `climb` and `burrow`, in feet."""
    maneuverability: Maneuverability | None = None
    hp: int = 10
    hit_dice: tuple[Dice, ...] = ()
    initiative: int | None = None
    scores: dict[Ability, int | None] = {}
    """A missing score is 10. None is a dash."""

    ac: int | None = None
    """The total. What size, Dexterity and the parts below leave of it is armor."""
    shield: int = 0
    natural: int = 0
    deflection: int = 0
    dodge: int = 0
    other_ac: int = 0
    """Counts against touch attacks and when flat-footed, like a monk's Wisdom."""
    max_dex: int | None = None
    dex_in_flat_footed: bool = False
    """Its flat-footed AC is printed with uncanny dodge counted. Books differ on this."""
    armor: Literal["none", "light", "medium", "heavy"] = "none"

    bab: int = 0
    grapple: int | None = None
    weapons: tuple[Weapon, ...] = ()
    routines: tuple[Routine, ...] = ()
    sneak_attack: int = 0
    """How many d6."""

    fort: int | None = None
    ref: int | None = None
    will: int | None = None
    skills: dict[str, int] = {}
    """Check modifiers by lower-case name; `ritual` is the Ritual Casting check."""
    ranks: dict[str, int] = {}
    feats: tuple[str, ...] = ()
    qualities: tuple[str, ...] = ()
    """Special attacks and qualities as printed: `uncanny dodge`, `improved grab`, `evasion`."""
    senses: tuple[str, ...] = ()
    """Besides any among its qualities: `darkvision 60`."""
    items: tuple[str, ...] = ()
    """What it wears and carries that its other numbers do not include. Use rewrites an entry."""
    possessions: tuple[str, ...] = ()
    """The same for what they do include, as a stat block's do."""
    powers: tuple[Power, ...] = ()
    caster_class: str = ""
    caster_level: int = 0
    prepared: dict[str, int] = {}
    """How many of each spell, by lower-case name after any metamagic: `empowered fireball`."""
    known: tuple[str, ...] = ()
    spells_per_day: tuple[int, ...] = ()
    """As printed, for each spell level from 0. Otherwise its class gives them."""
    spell_dcs: dict[str, int] = {}
    """Those that are printed beside its spells."""
    spell_like: tuple[SpellLike, ...] = ()
    domains: tuple[str, ...] = ()
    enemies: dict[str, int] = {}
    """Favored enemies, with the bonus against each."""

    reductions: tuple[Reduction, ...] = ()
    resistances: dict[str, int] = {}
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    spell_resistance: int = 0
    fast_healing: int = 0
    regeneration: int = 0
    regeneration_bypass: tuple[str, ...] = ()

    classes: dict[str, int] = {}
    """Levels by lower-case class."""
    templates: tuple[str, ...] = ()
    """Those that its numbers already include."""
    forms: dict[str, "Sheet"] = {}
    """The whole of each form, by name, of a lycanthrope that a template has made."""
    advanced_from: int = 0
    """The racial Hit Dice that it had before it was advanced, if it was."""
    advancement: dict[Size, int] = {}
    """The Hit Dice from which it has each size when it is advanced."""
    wears: str = ""
    """Its armor and shield by name: `+1 chainmail, buckler`."""
    derived: tuple[str, ...] = ()
    """The fields that are worked out again whenever the sheet changes."""
    typed_attacks: dict[str, str] = {}
    """The `melee` and `ranged` lines as typed. Numbers that they leave out follow the sheet."""

    challenge: str = ""
    """As a fraction or a whole number: `1/2`, `3`."""
    environment: str = ""
    """Lower case: `warm hills`."""
    notes: str = ""
    icon: str = ""
    """A qtawesome name. Left empty, one is chosen from the name and type."""
    portrait: str = ""
    """The key of a picture in the encounter file."""

    def about(self) -> tuple[Id, ...]:
        return (self.of,) if self.of else ()

    def filed_under(self) -> tuple[str, ...]:
        return (self.of or "bestiary",)

    def pictures(self) -> tuple[str, ...]:
        return (self.portrait,) if self.portrait else ()

    def is_a(self, *kinds: str) -> bool:
        """Whether its species, race or a template has one of these whole words, as `grimlock`.

        Its name stands in only for a species that was never recorded.
        """
        known = _kind_words(self.species or self.name, self.race, *self.templates)
        return any(f" {kind} " in known for kind in kinds)

    def score(self, ability: Ability) -> int | None:
        return self.scores.get(ability, 10)

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.score(ability))

    def calling(self) -> str:
        """Its highest class, or the one that its numbers suggest. It picks a character's icon."""
        signs = {
            self.caster_class: self.caster_class,
            "rogue": self.sneak_attack,
            "archer": self.weapons and self.weapons[0].ranged,
            "fighter": self.weapons or self.shield or self.armor != "none",
        }
        likely = next((name for name, sign in signs.items() if sign), "")
        return max(self.classes, key=self.classes.__getitem__, default=likely)


def sheet_id(creature: Id) -> Id:
    return f"{creature}.sheet"


def ac_terms(sheet: Sheet) -> list[Modifier]:
    """The base of 10 and each part of the printed Armor Class that is not zero."""
    dexterity = sheet.modifier("dex")
    if sheet.max_dex is not None:
        dexterity = min(dexterity, sheet.max_dex)
    parts = [
        Modifier(sheet.shield, "shield", "shield"),
        Modifier(sheet.natural, "natural armor", "natural"),
        Modifier(SIZE_MODIFIER[sheet.size], "size", "size"),
        Modifier(dexterity, "Dex", "dex"),
        Modifier(sheet.deflection, "deflection", "deflection"),
        Modifier(sheet.dodge, "dodge", "dodge"),
        Modifier(sheet.other_ac, "other"),
    ]
    rest = 0 if sheet.ac is None else sheet.ac - 10 - sum(part.value for part in parts)
    # No armor lowers AC: a total below its parts is a penalty, which touch attacks meet too.
    armor = Modifier(rest, "armor", "armor") if rest > 0 else Modifier(rest, "penalty")
    return [Modifier(10, "base"), *(part for part in (armor, *parts) if part.value)]
