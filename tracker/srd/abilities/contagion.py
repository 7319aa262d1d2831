"""Diseases, curses and wounds that a monster's blow leaves behind."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracker.engine.action import Ally
from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.creature import FOES
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES
from tracker.model.spell import Origin
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import CONCEALMENT
from tracker.rules.attacks.resolve import RESOLVED, STRUCK, Outcome
from tracker.rules.attacks.riders import afflict, leave_to_gm, on_hit, rolled
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.delivery import TOOK_EFFECT, WARDS
from tracker.rules.casting.summoning import shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.checks import ability_check, skill_check
from tracker.rules.creature.effects import add_effect, bonus, end_openly
from tracker.rules.creature.gear import drop_everything
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.features import Feature, Has
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.damage import HEALED, Damage, Remains, deal, kill
from tracker.rules.space.threat import distance
from tracker.rules.turns.arrivals import Arrival
from tracker.rules.turns.economy import Cost, Deed, turn_of
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary import wounds
from tracker.rules.vocabulary.afflictions import DISEASES, MAGICAL, Disease, Infect
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, If, Step
from tracker.rules.vocabulary.who import all_of, in_condition, living, of_kind
from tracker.srd import diseases  # noqa: F401  The table must be declared.
from tracker.srd.abilities.printed import Printed, ability, leaves, maul, power
from tracker.srd.abilities.supernatural import supernatural

Disease("ghoul fever", 12, "1 day", {"con": "1d3", "dex": "1d3"}, flags=(MAGICAL,))
_ROT = Disease(
    "mummy’s rot",
    16,
    "1 minute",
    {"con": "1d6", "cha": "1d6"},
    recovery=0,
    flags=(MAGICAL, wounds.CURSE, wounds.INCURABLE),
)

DISEASE = ability(
    "Disease",
    "A wound calls for a Fortitude save against the disease that is named.",
    also=("ghoul fever", "filth fever", "demon fever", "devil chills"),
    bodily=True,
)
MUMMY_ROT = supernatural(
    "Mummy rot", "A cursed disease that strikes in a minute, and resists spells of healing.", "dc"
)
LYCANTHROPY = supernatural(
    "Curse of lycanthropy", "A humanoid or giant of about its size saves or is cursed.", "dc"
)
BEARD = ability("Beard", "When both claws hit one foe, so does its diseased beard.", "dc", "harm")
INFERNAL_WOUND = supernatural(
    "Infernal wound", "The wound bleeds 2 a round until it is tended or magically healed.", "dc"
)
QUILLS = ability(
    "Quills", "A quill that hits may lodge, for −1 on attacks, saves and checks.", "dc"
)
INSTABILITY = supernatural(
    "Corporeal instability",
    "A living creature that it hits saves or loses its shape, and Wisdom each round. "
    "At Wisdom 0 it becomes a chaos beast.",
    "dc",
)
KISS = supernatural(
    "Kiss", "A paralyzed creature that it touches saves, or turns into its like within a day.", "dc"
)
_ROT_DC, _QUILL_DC, _SHAPE_DC = 20, 20, 15


def hit_brings(
    feature: Feature, step: Callable[[Has], Step], *, needs_wound: bool = False, **figures: str
) -> None:
    """Declare a rider whose figures are those of its holder's quality."""

    @on_hit(feature, needs_wound=needs_wound)
    def bring(fight: Fight, attack: Attack, rider: Rider) -> None:
        it = profile(fight, attack.attacker)
        if (has := it.having(feature)) and not lacks_figures(has):
            Printed(has, step(has), **figures).befall(fight, it, [attack.target])
        elif not any(each.feature is feature for each in it.lapsed):
            afflict(fight, attack, rider)


def _disease_of(has: Has) -> Disease | None:
    names = has.key, *figures_of(has).words
    return next((DISEASES[name] for name in names if name in DISEASES), None)


def _infect(has: Has, disease: Disease) -> Step:
    against = wounds.DISEASE, *disease.flags[:1]
    return Save(Infect(disease, own_dc=True), save="Fortitude negates", against=against)


@on_hit(DISEASE, needs_wound=True)
def _pass_it_on(fight: Fight, attack: Attack, rider: Rider) -> None:
    it = profile(fight, attack.attacker)
    if (has := it.having(DISEASE)) and (disease := _disease_of(has)):
        has = has._replace(dc=has.dc or rider.dc)
        Printed(has, _infect(has, disease)).befall(fight, it, [attack.target])
    else:
        afflict(fight, attack, rider, wounds.DISEASE)
        leave_to_gm(fight, it.id, "disease, from day to day")


leaves(DISEASE, lambda has, _: not _disease_of(has), "its incubation and its daily saves.")
hit_brings(MUMMY_ROT, lambda has: _infect(has, _ROT), needs_wound=True)


def _of_like_size(impact: Impact, it: Profile) -> bool:
    user = impact.caster or it
    return abs(SIZES.index(user.size) - SIZES.index(it.size)) <= 1


def _uncursed(impact: Impact, it: Profile) -> bool:
    return not it.having(LYCANTHROPY) and all(each.name != "lycanthropy" for each in it.effects)


_CURSED = Gives(
    name="lycanthropy",
    flags=(wounds.CURSE,),
    dispellable=False,
    shape=lambda _, it, effect: replace(effect, secret=True),
)
hit_brings(
    LYCANTHROPY,
    lambda _: If(all_of(of_kind("humanoid", "giant"), _of_like_size, _uncursed), Save(_CURSED)),
    needs_wound=True,
    save="Fortitude negates",
)


def is_second_hit(fight: Fight, attack: Attack) -> bool:
    """Whether this is the turn's second hit on its target with that weapon."""
    return turn_of(fight, attack.attacker).hits.count((attack.weapon.name, attack.target)) == 2


@BEARD.on(RESOLVED, of_attacker, Phase.LATE)
def _scrape(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if outcome.hit and attack.weapon.name.startswith("claw") and is_second_hit(fight, attack):
        it = profile(fight, attack.attacker)
        maul(fight, it, attack.target, "beard", figures_of(has).harm)
        if disease := _disease_of(has):
            Printed(has, _infect(has, disease)).befall(fight, it, [attack.target])


BLEEDING = Lasting("infernal wound", dispellable=False, amount=1)
hit_brings(INFERNAL_WOUND, lambda _: If(living, BLEEDING), needs_wound=True)


@BLEEDING.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _bleed(has: Has, fight: Fight, id: Id) -> None:
    fight.log("{}’s wound bleeds.", fight.creature(id))
    deal(fight, id, [Damage(2)])


@BLEEDING.on(HEALED, own)
def _closes(has: Has, fight: Fight, id: Id, by: str) -> None:
    if has.effect and by == "positive":
        end_openly(fight, has.effect)


@WARDS.add
def _resists_healing(fight: Fight, id: Id, impact: Impact) -> str:
    """A spell of healing needs a caster level check."""
    if "healing" not in impact.traits.words:
        return ""
    it = profile(fight, id)
    dcs = [each.origin.dc.total for each in BLEEDING.effects_on(it) if each.origin]
    dcs += [_ROT_DC for each in it.effects if each.name == _ROT.name]
    if not dcs:
        return ""
    check = Ask(impact.roller, "caster level check", Dice(1, 20, impact.origin.caster_level))
    return "its affliction resists healing" * (fight.roll(check).total < max(dcs))


LODGED = Lasting("lodged quill", dispellable=False)


def _lodge(impact: Impact, it: Profile) -> None:
    penalties = tuple(bonus(stat, -1) for stat in ("attack", "saves", "checks"))
    name = f"lodged quill {len(LODGED.effects_on(it)) + 1}"
    add_effect(
        impact.fight, Effect(on=it.id, name=name, modifiers=penalties, features=LODGED.features())
    )
    impact.fight.log("A quill lodges in {}.", it.creature)


@QUILLS.on(STRUCK, of_attacker)
def _break_off(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if attack.weapon.name.startswith("quill"):
        does = Printed(has, Save(Do(_lodge, HARMS)), save="Reflex negates")
        does.befall(fight, profile(fight, attack.attacker), [attack.target])


def _tendable(it: Profile) -> list[Effect]:
    return [*BLEEDING.effects_on(it), *LODGED.effects_on(it)[-1:]]


class Tend(Deed, frozen=True, kw_only=True):
    """Close an infernal wound with a Heal check, or else draw a lodged quill.

    A quill comes out anyway, but for 1d6 damage unless a DC 20 check is made.
    """

    verb = "tend"
    title = "Tend a wound or a quill"
    menu = "Maneuver"
    cost = Cost.STANDARD

    target: Ally

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(holders(fight, each.feature) for each in (BLEEDING, LODGED))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, patient = profile(fight, self.actor), profile(fight, self.target)
        if not _tendable(patient):
            raise Refused(f"{patient} has no infernal wound and no quill.")
        if it.id != patient.id and distance(it, patient) > max(5, it.reach):
            yield f"{patient} is out of reach."

    def carry_out(self, fight: Fight) -> None:
        for effect in _tendable(profile(fight, self.target))[:1]:
            dc = effect.origin.dc if effect.origin else difficulty(_QUILL_DC)
            made = skill_check(fight, self.actor, "heal", dc)
            if made or not effect.origin:
                end_openly(fight, effect)
            if not (made or effect.origin):
                deal(fight, self.target, [Damage(rolled(fight, "", "quill", Dice(1, 6)))])


def _formless(impact: Impact, it: Profile) -> str:
    slowed = min(10, it.body.speed // 4 // 5 * 5) - it.body.speed
    return f"-4 attack, {slowed:+} land speed" + ", -4 Dex" * bool(it.armor)


FORMLESS = Lasting("corporeal instability", _formless, flags=(NO_SPELLS,), dispellable=False)
STEADY = Lasting("holding its shape", lasts="1 minute", dispellable=False)
_DROPS = Do(lambda impact, it: drop_everything(impact.fight, it.id), HARMS)
hit_brings(INSTABILITY, lambda _: If(living, Save(FORMLESS, _DROPS)))


@FORMLESS.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _shock(has: Has, fight: Fight, id: Id) -> None:
    weaken(fight, id, "wis", 1, drain=True)
    it = profile(fight, id)
    if has.effect and it.changed_score("wis") == 0 and not it.dead:
        maker = has.effect.source
        side = fight.creature(maker).side if fight.exists(maker) else FOES
        kill(fight, id, Remains.NONE)
        beast = Arrival(sheet=shipped_sheet("chaos beast"), side=side, at=it.creature.at)
        for other in beast.bring_in(fight):
            fight.log("{} becomes {}.", it.creature, fight.creature(other))


@FORMLESS.on(CONCEALMENT, of_attacker)
def _flails(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    return 50, has.title


@STEADY.on(SUPPRESSES, own)
def _holds_together(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    return has.title if FORMLESS.feature.name in effect.features else ""


@usable(FORMLESS.feature)
def _will_it_back(has: Has, it: Profile) -> Usable:
    def attempt(fight: Fight, use: Use) -> None:
        check = Dice(1, 20, ability_check(profile(fight, use.user), "cha").total)
        if fight.roll(Ask(use.user, "Charisma check", check)).total >= _SHAPE_DC:
            STEADY.apply(Impact(fight, Origin.named(STEADY.name)), [use.user])

    return Usable(attempt, name="regain shape")


@TOOK_EFFECT.add
def _restored(fight: Fight, impact: Impact) -> None:
    if impact.origin.spell.name in ("restoration", "greater restoration", "heal"):
        for it, has in holders(fight, FORMLESS.feature):
            if has.effect and it.id in impact.aim.targets:
                end_openly(fight, has.effect)


@power(KISS)
def _kiss(has: Has, it: Profile) -> Usable:
    change = Gives(lasts="4d6 hours", name="turning into a vargouille", flags=(wounds.DISEASE,))
    does = Printed(has, If(in_condition("paralyzed"), Save(change)), attack="melee touch")
    return Usable(does, aimed="creature", feet=5, hostile=True)
