"""A sheet laid out to be read."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from tracker.canvas.theme import colours
from tracker.engine.wording import capital
from tracker.gm.prepare.sheet_facts import armor_classes, as_creature
from tracker.importers.attacks import write_attacks
from tracker.importers.spell_lines import write_prepared, write_spell_like
from tracker.model.sheet import ABILITIES, Sheet
from tracker.rules.creature.checks import SAVE_NAMES, grapple_bonus, initiative_bonus, save_bonus
from tracker.rules.creature.left_to_gm import not_applied
from tracker.rules.creature.profile import Profile

_IN_THE_NUMBERS = re.compile(
    r"dr |damage reduction|sr \d|spell resistance|immun\w+ to|vulnerability to (?!sun)"
    r"|resistance to \w+ \d|\w+ resistance \d|fast healing|regeneration|\w+ legs"
)


def _typeset(text: str) -> str:
    """With the capitals that a sheet's lower case has lost, and without notes for the rules."""
    text = re.sub(r",? ?\b\w{3}-based|(?<=\d%)(?=\))|\(\)| \[[^]]*\]", "", text).replace(" ()", "")
    text = re.sub(r"\b(?:dc|ac|cl|hd)\b", lambda found: found[0].upper(), text)
    named = rf"\b(?:{'|'.join(ABILITIES)}|(?:fort|ref|will)(?= DC))\b"
    return re.sub(named, lambda found: found[0].title(), text)


def _listed(items: Iterable[str]) -> str:
    return ", ".join(filter(None, items))


def _defence(sheet: Sheet, creature: Profile) -> dict[str, str]:
    dice = " + ".join(map(str, sheet.hit_dice))
    bypass = " or ".join(sheet.regeneration_bypass)
    return {
        "Hit points": f"{sheet.hp} ({dice})" if dice else str(sheet.hp),
        "Armor Class": "{}, touch {}, flat-footed {}".format(
            *(f.value for f in armor_classes(creature))
        ),
        "Saves": _listed(f"{s.title()} {save_bonus(creature, s).total:+}" for s in SAVE_NAMES),
        "Reduction": _listed(f"{each.amount}/{each.bypass or '—'}" for each in sheet.reductions),
        "Resists": _listed(f"{kind} {amount}" for kind, amount in sheet.resistances.items()),
        "Immune": _listed(sheet.immunities),
        "Vulnerable": _listed(sheet.vulnerabilities),
        "Spell resistance": str(sheet.spell_resistance or ""),
        "Fast healing": str(sheet.fast_healing or ""),
        "Regeneration": _listed((str(sheet.regeneration or ""), bypass and f"except {bypass}")),
    }


def _offence(sheet: Sheet, creature: Profile) -> dict[str, str]:
    speeds = [
        f"{way} {feet} ft"
        + f" ({sheet.maneuverability})" * bool(sheet.maneuverability) * (way == "fly")
        for way, feet in sheet.other_speeds.items()
    ]
    further = (f"{creature.reach + w.further} ft with {w.name}" for w in sheet.weapons if w.further)
    attacks = write_attacks(sheet.weapons, sheet.routines).replace(" or ", "\nor ")
    abilities = [
        each for each in (*sheet.qualities, *sheet.senses) if not _IN_THE_NUMBERS.match(each)
    ]
    with_figures = [_typeset(each) for each in abilities if "(" in each]
    return {
        "Initiative": f"{initiative_bonus(creature).total:+}",
        "Speed": _listed((f"{sheet.speed} ft" * bool(sheet.speed), *speeds)),
        "Space, reach": _listed((f"{creature.space_feet:g} ft", f"{creature.reach} ft", *further)),
        "Attacks": _typeset(attacks),
        "Base, grapple": f"{sheet.bab:+}, {grapple_bonus(creature).total:+}",
        "Sneak attack": f"+{sheet.sneak_attack}d6" * bool(sheet.sneak_attack),
        "Abilities": "\n".join(map(capital, with_figures)),
        "Qualities": _listed(each for each in abilities if "(" not in each),
    }


def _sections(sheet: Sheet) -> Iterator[tuple[str, dict[str, str]]]:
    creature = as_creature(sheet)
    yield "Defence", _defence(sheet, creature)
    yield "Offence", _offence(sheet, creature)
    magic = {
        "Caster": f"{sheet.caster_class} {sheet.caster_level}" * bool(sheet.caster_level),
        "Prepared": write_prepared(sheet.prepared),
        "Known": _listed(sheet.known),
        "Domains": _listed(sheet.domains),
        "Spell-like": write_spell_like(sheet.spell_like).replace("; ", "\n"),
    }
    yield "Magic", magic
    scores = ((each, sheet.score(each)) for each in ABILITIES)
    statistics = {
        "Scores": _listed(f"{a.title()} {'—' if score is None else score}" for a, score in scores),
        "Feats": _listed(sheet.feats),
        "Skills": _listed(f"{name} {bonus:+}" for name, bonus in sheet.skills.items()),
        "Environment": sheet.environment,
        "Grows": _listed(f"{size} from {dice} HD" for size, dice in sheet.advancement.items()),
    }
    yield "Statistics", statistics
    left = "\n".join(capital(_typeset(each)) for each in not_applied(creature))
    yield "For the GM", {"Not applied": left or "Nothing", "Notes": sheet.notes}


def kind_in_full(sheet: Sheet) -> str:
    """`CE Large giant (fire), barbarian 4`."""
    subtypes = f" ({_listed(sheet.subtypes)})" * bool(sheet.subtypes)
    levels = (f"{name} {level}" for name, level in sheet.classes.items())
    return _listed((f"{sheet.alignment} {sheet.size.title()} {sheet.type}{subtypes}", *levels))


def as_html(sheet: Sheet) -> str:
    theme, rows = colours(), list[str]()
    for title, facts in _sections(sheet):
        if any(facts.values()):
            style = f"color:{theme.accent}; padding-top:{8 * bool(rows)}px"
            rows.append(f'<tr><td colspan="2" style="{style}"><b>{title}</b></td></tr>')
        for name, text in facts.items():
            words = escape(text).replace("\n", "<br>")
            cells = f'<td width="112" style="color:{theme.muted}">{name}</td><td>{words}</td>'
            rows += [f"<tr>{cells}</tr>"] * bool(text)
    return f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(rows)}</table>'
