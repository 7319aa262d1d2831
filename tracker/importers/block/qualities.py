"""The lists of a block: special qualities and the defenses among them, skills and feats."""

import re
from typing import Any

from tracker.importers.ability_text import with_figures
from tracker.importers.block.cells import Draft
from tracker.importers.block.labels import SENTENCE
from tracker.importers.printed import masked, number, one_line, split, unbracketed
from tracker.importers.riders import damage_type
from tracker.model.sheet import Reduction, ability_modifier
from tracker.patterns import regex
from tracker.rules.creature.ability_figures import read_figures
from tracker.rules.harm.damage import ENERGIES

_ENERGY = "|".join((*ENERGIES, "electrical"))
_HARMS = (
    rf"(?:{_ENERGY}|poison|disease|sleep|paralysis|petrification|polymorph\w*|stunning|charm|fear"
    r"|compulsion"
    r"|critical hits|mind-affecting|energy drain|ability (?:damage|drain)|death)(?: effects)?"
)
_RESISTED = regex(rf"\b({_ENERGY})\b(?=[a-z, ]*?(\d{{1,4}}))")
# How an item starts, and what after a comma is still part of it.
_CONTINUATIONS = [
    (regex(first), regex(rf"(?:and )?(?:{more}(?: and |$))+"))
    for first, more in (
        (r"(?:dr|damage reduction)\b", r"\d+/(?!day|round)[a-z -]+"),
        ("(?:energy )?resist", rf"(?:{_ENERGY})(?: \d+)?"),
        (r"immun\w+ to|vulnerab\w+ to", _HARMS),
        (rf"(?:(?:{_ENERGY})(?:, |$))+$", rf"(?:{_ENERGY})(?: resistance \d+| immunity)?"),
    )
]
_REDUCTION = regex(
    r"\b(?:dr|damage reduction):? ?(\d{1,4}) ?/ ?(-|\+\d|[a-z][a-z ]*?(?= and \d|$|[^a-z ]| \d))"
    r"|(?:(?<=and )|(?<=, ))(\d{1,4})/(-|(?!day)[a-z][a-z ]*)"
)
_RATINGS = {
    "spell_resistance": r"\b(?:sr|spell resistance):? (\d{1,4})",
    "fast_healing": r"\bfast healing:? (\d{1,4})",
    "regeneration": r"\bregeneration:? (\d{1,4})",
    "sneak_attack": r"\bsneak attack \(?\+? ?(\d{1,2})d6",
}
_DEFENSE = regex(
    r"\b(?:(?:dr|damage reduction):? ?\d+ ?/ ?[a-z-]*|(?:sr|spell resistance|fast healing"
    rf"|regeneration|resist(?:ance)?(?: to)? (?:{_ENERGY})|(?:{_ENERGY}) resistance):? \d+)"
)
_SOMEONE_ELSE = regex(
    r"\b(?:familiar|summon\w*|companion|mount|steed|cohort|eidolon|all(?:y|ies)|minion)s?\b"
)
_SOMETIMES = regex(r"/ ?day|\b(?:when|while|if|rounds?|minutes?|form)\b")
_BYPASSES = rf"\b({_ENERGY}|good|evil|lawful|chaotic|silver|cold iron|adamantine)(?! iron)"
_TWO_NEEDS = r"(?:(epic) )?(good|evil)-aligned (?:(silver)ed )?weapons"
_ONLY_BYPASSES = r"\(.*\b(bludgeoning|nothing)\b"
_SKILL = regex(r"([a-z][a-z' ]{1,40}?(?: ?\([^()]{1,80}\))?) ?([+-] ?\d{1,4})(?!\d*d\d)")
# Pathfinder's skills, and those of 3.5 that they stand for.
_STANDS_FOR = {
    "perception": ("listen", "spot"),
    "stealth": ("hide", "move silently"),
    "acrobatics": ("balance", "jump", "tumble"),
}
_ENDS_IN_B = regex(r"(?:gra|clim|sta|we|mo|bom|lim|ro|ja|bar|or|tom|num|super)b$")
_SMALL_WORDS = {"of", "the", "on", "and", "in", "to", "a", "with", "from"}


def read_qualities(draft: Draft) -> None:
    qualities: list[str] = []
    remarks: list[str] = []
    for cell in draft.cells:
        key = cell.label.key
        if key == "qualities":
            for clause in split(cell.take_all(), ";"):
                items = split(clause)
                # From its verb on, a clause is a sentence: `her imp has DR 5/good, SR 10`.
                verb = next((n for n, i in enumerate(items) if SENTENCE.search(masked(i))), None)
                qualities += items[:verb]
                remarks += [] if verb is None else [", ".join(items[verb:])]
        elif key in ("immune", "resist", "weak"):
            qualities += (_spelled(key, item) for item in split(cell.take_all()))
        elif key in ("ac", "saves") and (
            found := cell.take(r"(?:improved\s+)?(?:uncanny\s+dodge|evasion)")
        ):
            qualities.append(one_line(found[0]))
    # Senses carry the Listen and Spot checks.
    checks = [q for q in qualities if re.match(r"(?:listen|spot|perception) [+-]", q)]
    draft.fields["skills"] = _skills(", ".join(checks))
    qualities = [quality for quality in _rejoined(qualities) if quality not in checks]
    explained = [_explained(draft, quality) for quality in qualities]
    draft.fields["qualities"] = tuple(dict.fromkeys(explained + remarks))
    _read_defenses(draft, [_own(draft, quality) for quality in qualities])
    notes = [c.words() for c in draft.cells if c.label.key in ("note", "feats", "skills", "other")]
    for remark in remarks + notes:
        found = _DEFENSE.search(masked(remark))
        if found and not _SOMEONE_ELSE.search(remark, 0, found.start()):
            draft.doubts.append(f"“{found[0]}” is only mentioned, so it is not taken as its own.")


def _explained(draft: Draft, quality: str) -> str:
    """With the figures of its paragraph.

    One that several columns share gives the first's DC, so a greater creature's is worked out.
    """
    name, fields = re.split(r" ?[(\d]", quality)[0], draft.fields
    explained = with_figures(quality, draft.paragraph(name), fields.get("size", "medium"))
    figures = read_figures(explained)
    if not (draft.place and figures.dc and figures.based_on) or "dc" in quality:
        return explained
    half = sum(dice.count for dice in fields.get("hit_dice", ())) // 2
    dc = 10 + half + ability_modifier(fields.get("scores", {}).get(figures.based_on, 10))
    if dc <= figures.dc:
        return explained
    draft.doubts.append(f"The DC of its {name} is worked out from its Hit Dice, as {dc}.")
    return explained.replace(f"dc {figures.dc}", f"dc {dc}")


def _own(draft: Draft, quality: str) -> str:
    """The quality, less any bracket that gives the defenses of a familiar or of a spell."""
    found = "(" in quality and _DEFENSE.search(quality)
    if not found or _DEFENSE.search(masked(quality)):
        return "" if _SOMEONE_ELSE.match(quality) else quality
    if _SOMEONE_ELSE.search(quality):
        return unbracketed(quality)
    if SENTENCE.search(quality) or _SOMETIMES.search(quality):
        draft.doubts.append(f"“{found[0]}” is only mentioned, so it is not taken as its own.")
        return unbracketed(quality)
    draft.doubts.append(f"“{found[0]}” is in a bracket, and is taken to hold all the time.")
    return quality


def _spelled(key: str, item: str) -> str:
    """An item under Immune, Resist or Weaknesses, as the SRD would list it."""
    item = re.sub(r"^(?:and|to) ", "", item)
    if key == "weak":
        return f"vulnerability to {item}" if re.fullmatch(_ENERGY, item) else item
    if item == "none" or re.match(r"(?:sr|dr) \d", item):
        return item
    if key == "resist":
        return f"resistance to {item}" if re.match(_ENERGY, item) else item
    return f"immunity to {item}"


def _rejoined(items: list[str]) -> list[str]:
    """Puts `resistance to acid 5, cold 5, and fire 5` together again."""
    joined: list[str] = []
    for item in items:
        last = joined[-1] if joined else ""
        if any(first.match(last) and more.fullmatch(item) for first, more in _CONTINUATIONS):
            joined[-1] += f", {item}"
        elif item != "none":
            joined.append(item)
    return joined


def _read_defenses(draft: Draft, qualities: list[str]) -> None:
    _fill_defenses(draft.fields, qualities)
    if draft.fields.get("regeneration"):
        _read_regeneration(draft, qualities)


def defenses_in(qualities: list[str]) -> dict[str, Any]:
    """The fields of a sheet that some qualities give: `immunity to fire`, `dr 5/magic`."""
    fields: dict[str, Any] = {}
    _fill_defenses(fields, _rejoined(qualities))
    return {name: value for name, value in fields.items() if value}


def _fill_defenses(fields: dict[str, Any], qualities: list[str]) -> None:
    reductions: list[Reduction] = []
    resistances: dict[str, int] = {}
    immunities: list[str] = []
    vulnerabilities: list[str] = []
    for quality in qualities:
        if not re.search(r"\d|immun|vulnerab", quality):
            continue
        for name, pattern in _RATINGS.items():
            if found := re.search(pattern, quality):
                fields.setdefault(name, number(found[1]))
        if re.search(r"\b(?:dr|damage reduction)\b", quality):
            for found in _REDUCTION.finditer(quality):
                bypass = re.sub(r"\+\d", "magic", found[2] or found[4]).strip("- ")
                reductions.append(Reduction(number(found[1] or found[3]), bypass))
        elif "resist" in quality and "resist energy" not in quality:
            resistances |= {damage_type(e): number(n) for e, n in _RESISTED.findall(quality)}
        immunities += _objects(unbracketed(quality), "immun(?:e|ity|ities)")
        vulnerabilities += _objects(unbracketed(quality), "vulnerab(?:le|ility)")
    for subtype, opposite in ("fire", "cold"), ("cold", "fire"):
        if subtype in fields.get("subtypes", ()):
            immunities.append(subtype)
            vulnerabilities.append(opposite)
    fields["reductions"] = tuple(dict.fromkeys(reductions))
    fields["resistances"] = resistances
    fields["immunities"] = tuple(dict.fromkeys(immunities))
    fields["vulnerabilities"] = tuple(dict.fromkeys(vulnerabilities))


def _objects(quality: str, word: str) -> list[str]:
    """The things named by `immunity to fire and cold` or by `fire immunity`."""
    found = re.fullmatch(
        rf"{word} to (.+)|(?:and )?((?:{_HARMS}|magic|,? and |, )+) {word}", quality
    )
    items = split(found[1] or found[2], r",|\band\b") if found else []
    return [damage_type(re.sub(r"^all | effects$", "", item)) for item in items]


def _read_regeneration(draft: Draft, qualities: list[str]) -> None:
    texts = [quality for quality in qualities if "regeneration" in quality]
    for cell in draft.by_key["ability"]:
        if cell.label.word == "regeneration":
            texts.append(cell.words().split(". ")[0])
            cell.take(r"[^.]*")
            cell.noted = True
    bypass = dict.fromkeys(map(damage_type, re.findall(_BYPASSES, " ".join(texts))))
    bypass |= dict.fromkeys(re.findall(_ONLY_BYPASSES, texts[0]))
    if (both := re.search(_TWO_NEEDS, " ".join(texts))) and (both[1] or both[3]):
        aligned = both[2]
        bypass = dict.fromkeys([f"{aligned} and {both[1] or both[3]}", f"{aligned} and spell"])
    draft.fields["regeneration_bypass"] = tuple(each for each in bypass if each != "nothing")
    if not bypass:
        draft.doubts.append("The text does not say what overcomes its regeneration.")


def read_skills_and_feats(draft: Draft) -> None:
    skills = draft.fields.setdefault("skills", {})
    feats: list[str] = []
    for cell in draft.by_key["skills"]:
        text = cell.take_all()
        if "feats" in cell.label.word:
            parts = split(text, ";")
            feats += (f for part in parts if not _SKILL.search(masked(part)) for f in split(part))
        skills |= _skills(text)
        # Modifiers that hold only sometimes are left for the notes.
        done, end = 0, cell.taken.pop()[1] - cell.start
        for sometimes in re.finditer(r"\([+-][^()]*\)", cell.text[:end]):
            cell.mark(done, sometimes.start())
            done = sometimes.end()
        cell.mark(done, end)
    for cell in draft.by_key["feats"]:
        feats += split(cell.take_all())
    for cell in draft.by_key["spells"] + draft.by_key["spell-like"]:
        if found := cell.take(r"concentration\s+([+-]\d{1,4})"):
            skills.setdefault("concentration", number(found[1]))
    for skill, older in _STANDS_FOR.items():
        for name in older if skill in skills else ():
            skills.setdefault(name, skills[skill])
    draft.fields["feats"] = tuple(dict.fromkeys(filter(None, map(_feat, feats))))


def _skills(text: str) -> dict[str, int]:
    return {
        found[1].removeprefix("and ").strip(): number(found[2])
        for item in split(text)
        for found in _SKILL.finditer(re.sub(r"\([+-][^()]*\)?", "", item))
    }


def _feat(text: str) -> str:
    """`Weapon Focus (bite)`, without the B that marks a bonus feat."""
    name, _, choice = re.sub(r"(?<=\))b$| ?\(b\)|^and ", "", text).partition("(")
    name = re.sub(r"^imp\. ", "improved ", name.strip())
    if not _ENDS_IN_B.search(name) or name.endswith("armorb"):
        name = name.removesuffix("b").strip()
    if name == "none":
        return ""
    words = (word if word in _SMALL_WORDS else word.title() for word in name.split())
    name = " ".join(words).replace("'S", "'s")
    return f"{name} ({choice}" if name and choice else name
