"""What a spell would do: its figures in words for the GM, and in numbers for a planner."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.model.spell import Origin, Spell
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import duration_of, range_of, template_of
from tracker.rules.casting.delivery import is_willing, resistance_to
from tracker.rules.casting.targets import needs, why_unaffected
from tracker.rules.casting.zone_walls import WallZone
from tracker.rules.creature.checks import SAVE_NAMES, chance_to_meet
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.saves import why_immune
from tracker.rules.space.threat import distance
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import entry_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.metamagic import Metamagic, metamagic_in
from tracker.rules.vocabulary.steps import Forecast, Step, SummaryLine, within
from tracker.rules.vocabulary.wounds import hazard_of


def forecast(fight: Fight, origin: Origin, target: Profile) -> Forecast:
    """What a spell is expected to do to a creature that it reaches, or that one missile hits.

    It allows for immunity, spell resistance and the save, but not for any attack roll.
    """
    step, duration = behaviour_of(origin).step, duration_of(origin)
    impact = Impact(fight, origin, duration.dice.average * duration.unit if duration else None)
    if why_unaffected(impact, target) or why_immune(fight, target.id, hazard_of(impact)):
        return Forecast()
    if is_willing(impact, step, target):
        impact.willing.add(target.id)
    elif impact.traits.resistible and (resistance := resistance_to(impact, target)):
        chance = chance_to_meet(origin.penetration, difficulty(resistance))
        return step.forecast(impact, target).weighted(chance)
    return step.forecast(impact, target)


def best_targets(fight: Fight, origin: Origin, among: list[Profile]) -> list[Id]:
    """Those of a crowd that a spell is for, the nearest first, and no more than it can take.

    What only helps is for the caster's allies, and anything else for its foes.
    """
    caster, impact = profile(fight, origin.caster), Impact(fight, origin)
    step = behaviour_of(origin).step

    def suits(it: Profile) -> bool:
        expected = step.forecast(impact, it)
        hurts = expected.damage or (expected.harm and not impact.traits.harmless)
        kind = impact.traits.harmless or expected.help or expected.healing
        friendly = needs(origin) == "square" or (kind and not hurts)
        return not it.dead and impact.is_foe(it) != bool(friendly)

    found = sorted(filter(suits, among), key=lambda it: distance(caster, it))
    found = [it for it in found if it.id != caster.id or needs(origin) != "square"]
    return [it.id for it in found[: figures.most_targets(origin.spell, origin.caster_level)]]


def idle_reason(origin: Origin, feat: Metamagic) -> str:
    """Why a feat would do nothing for a spell. A figure that is not known rules nothing out."""
    spell, behaviour = origin.spell, behaviour_of(origin)
    reach, traits = range_of(origin), figures.traits_of(spell)
    shipped = entry_named(spell.name) is not None
    if "range" in feat.times and (reach.kind != "growing" if reach else shipped):
        return "its range is fixed"
    own_time = not shipped or any(
        getattr(step, "lasts", "") for step in within(behaviour.step, Step)
    )
    timeless = (
        spell.duration and not duration_of(origin) and not (traits.vague_duration and own_time)
    )
    if "duration" in feat.times and timeless:
        return "no set duration"
    shapeless = not figures.area_of(spell, 1) if shipped else reach and not spell.area
    if "area" in feat.times and (shapeless or any(within(behaviour.step, WallZone))):
        return "its area has no radius or length" if spell.area else "it has no area"
    dice = (
        behaviour.dice
        or spell.summons
        or any(step.rolls_dice(origin) for step in within(behaviour.step, Step))
    )
    if (feat.half_again or feat.highest) and (shipped or behaviour.applied != "no") and not dice:
        return "it rolls no dice"
    return ""


def how_applied(spell: Spell) -> str:
    """In a line or two, what the tracker does for a spell and what it leaves."""
    behaviour, origin = behaviour_of(spell), Origin(spell)
    if not behaviour.bears_on_a_fight:
        return "It has no bearing on a fight. It takes its time and its slot."
    if behaviour.applied == "no":
        return f"Left to you: {behaviour.left}"
    steps = within(behaviour.step, Gives, origin)
    terms = next((each.terms for each in steps if each.terms and isinstance(each.terms, str)), "")
    gives = f" Effect: {terms}." if terms and not spell.effect else ""
    left = f" Left to you: {behaviour.left}" if behaviour.left else ""
    return f"Applied {behaviour.applied}.{gives}{left}"


def what_it_does(origin: Origin) -> list[tuple[str, str, str]]:
    """Each figure as its name, its value and its working."""
    spell, traits, rows = origin.spell, figures.traits_of(origin.spell), []
    feats = metamagic_in(origin.metamagic)

    def add(figure: SummaryLine, changed_by: list[Metamagic]) -> None:
        working = [f"{figure.printed or figure.value}, at caster level {origin.caster_level}"]
        working += [feat.word.title() for feat in changed_by]
        rows.append((figure.name, figure.value, "\n".join(working)))

    def changing(figure: str) -> list[Metamagic]:
        return [feat for feat in feats if figure in feat.times]

    usual: dict[str, list[SummaryLine]] = {}
    for step in within(behaviour_of(origin).step, Step, origin):
        own = list(step.figures(origin))
        usual |= {own[0].name: own} if own and own[0].name not in usual else {}
    for figure in (figure for own in usual.values() for figure in own):
        add(figure, [feat for feat in feats if feat.half_again or feat.highest])
    if spell.range:
        reach = range_of(origin)
        value = (f"{reach.feet:,} ft" if reach.feet else reach.kind) if reach else spell.range
        add(
            SummaryLine("Range", "0 ft" if value == "fixed" else value, spell.range),
            changing("range"),
        )
    if spell.area:
        add(
            SummaryLine("Area", str(template_of(origin) or spell.area), spell.area),
            changing("area"),
        )
    if spell.duration:
        lasts = str(duration_of(origin) or spell.duration.lower())
        add(SummaryLine("Duration", lasts, spell.duration), changing("duration"))
    if (throw := traits.throw) and not throw.harmless:
        value = f"{SAVE_NAMES[throw.save]} {throw.outcome}, DC {origin.dc.total}"
        rows.append(("Save", value, str(origin.dc)))
    elif not throw and not traits.no_save:
        rows.append(("Save", f"DC {origin.dc.total}, if any", str(origin.dc)))
    if not traits.irresistible:
        rows.append(("Penetration", f"{origin.penetration.total:+}", str(origin.penetration)))
    return rows


def payoff(before: Origin, after: Origin) -> list[tuple[str, str, str]]:
    """Each figure that metamagic or a ritual changes, with what it was and what it becomes."""
    was = {name: value for name, value, _ in what_it_does(before)}
    rows = [(name, was.get(name, ""), value) for name, value, _ in what_it_does(after)]
    rows = [row for row in rows if row[1] != row[2]]
    if before.level != after.level:
        rows.append(("Spell level", str(before.level), str(after.level)))
    names = {row[0] for row in rows}
    usual = {"Range", "Area", "Duration", "Save", "Penetration", "Spell level"}
    for feat in metamagic_in(after.metamagic):
        if feat.word in before.metamagic or idle_reason(before, feat):
            continue
        if (feat.half_again or feat.highest) and names <= usual:
            rows.append(("Its dice", "as rolled", "the highest" if feat.highest else "× 1½"))
        rows += (
            (figure.title(), "as listed", f"× {times}")
            for figure, times in feat.times.items()
            if figure.title() not in names
        )
    if before.dc.total != after.dc.total and "Save" not in names:
        rows.append(("Save", f"DC {before.dc.total}", f"DC {after.dc.total}"))
    return rows
