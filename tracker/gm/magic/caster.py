"""The dialog for a caster's numbers and feats."""

import re
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout

from tracker.commands.keys import described
from tracker.commands.parsing import as_one
from tracker.commands.words import whole_number
from tracker.editing.sheets import Edit
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.form import Field, LinesForm, ask
from tracker.house.rituals.plan import FEAT_NAMES
from tracker.importers.spell_lines import write_prepared, write_spell_like
from tracker.model.sheet import Sheet
from tracker.rules.casting.casters import caster_record, tradition, typed_caster
from tracker.rules.casting.slots import Slots, slot_lines
from tracker.rules.creature.profile import Profile
from tracker.rules.features import read_feature

_FEATS = (*sorted(FEAT_NAMES.values()), "Greater Spell Focus", "Greater Spell Penetration")
_FEATS += ("Combat Casting",)


def _key(feat: str) -> str:
    return read_feature(feat).key


def _schools(sheet: Sheet) -> str:
    focused = (each for each in sheet.feats if _key(each) == "spell focus")
    return ", ".join(school for each in focused for school in re.findall(r"\((.*)\)", each))


def with_feats(sheet: Sheet, ticked: list[str], schools: str) -> Sheet:
    """A feat that stays keeps its wording, unless its schools have been changed."""
    ours, wanted = {feat.lower() for feat in _FEATS}, {feat.lower() for feat in ticked}
    staying = wanted - ({"spell focus"} if schools != _schools(sheet) else set())
    kept = [each for each in sheet.feats if _key(each) in staying or _key(each) not in ours]
    named = [f" ({each.strip()})" for each in schools.split(",") if each.strip()] or [""]
    new = [feat for feat in ticked if feat.lower() not in map(_key, kept)]
    added = [feat + each for feat in new for each in (named if "Focus" in feat else [""])]
    return replace(sheet, feats=(*kept, *added))


def edit_caster(desk: Desk, it: Profile, typed: Callable[[Sheet], object]) -> LinesForm:
    """A creature's numbers change as one step. Those of a typed caster go to `typed`."""
    sheet, record = it.sheet, caster_record(desk.fight, it.id)
    boxes = {feat: QCheckBox(feat) for feat in _FEATS}
    grid = QGridLayout()
    for index, (feat, box) in enumerate(boxes.items()):
        box.setChecked(any(has.key == feat.lower() for has in it.features))
        grid.addWidget(box, index % 4, index // 4)
    level = f"{sheet.caster_class} {sheet.caster_level}".strip() if sheet.caster_level else ""
    score = sheet.scores.get(tradition(it).ability)
    left = "; ".join(slot_lines(desk.fight, it))
    fields = [
        Field("caster", "Class and level", level, "wizard 12"),
        Field("score", "Casting ability", str(score or ""), "the least that its spells need"),
        Field("ritual", "Ritual Casting", str(sheet.skills.get("ritual", "")), "from Constitution"),
        Field("schools", "Spell Focus in", _schools(sheet), "every school"),
    ]
    lists = {
        "prepared": write_prepared(sheet.prepared),
        "known": ", ".join(sheet.known),
        "domains": ", ".join(sheet.domains),
        "spelllike": write_spell_like(sheet.spell_like),
    }
    if it.id:
        fields += [
            Field("prepared", "Prepared", lists["prepared"], "any; or 2 fireball, haste"),
            Field("known", "Known", lists["known"], "any; or fireball, shield"),
            Field("domains", "Domains", lists["domains"], "war, strength"),
            Field("spelllike", "Spell-like", lists["spelllike"], "at will: blur; 1/day: fear"),
        ]
        slots = " ".join(map(str, record.slots))
        hint = f"For each level from 0, with spaces between. Left today: {left or 'none'}."
        fields.append(
            Field("slots", "Slots a day", slots, "from its class; or from 0: 4 5 5 3", hint)
        )

    def accept(given: dict[str, str]) -> None:
        keys = {"ritual": given["ritual"]} | (
            {"caster": given["caster"]} if given["caster"] != level else {}
        )
        keys |= {key: given[key] for key, text in lists.items() if given.get(key, text) != text}
        new = described(sheet, keys, {})[0]
        ability = tradition(typed_caster(new)).ability
        if given["score"]:
            new = described(new, {ability: given["score"]}, {})[0]
        elif score:
            new = replace(new, scores={k: v for k, v in new.scores.items() if k != ability})
        new = with_feats(
            new, [feat for feat in _FEATS if boxes[feat].isChecked()], given["schools"]
        )
        if not it.id:
            typed(new)
            return
        numbers = (
            whole_number(each, "A slot", 0) for each in re.findall(r"[^\s,/]+", given["slots"])
        )
        slots = Slots(actor=it.id, numbers=tuple(numbers))
        edit = Edit(actor=it.id, sheet=new)
        desk.game.act(as_one([edit, slots] if slots.numbers != record.slots else [edit]))

    return ask(desk.widget, f"{it} as a caster", fields, accept, grid)
