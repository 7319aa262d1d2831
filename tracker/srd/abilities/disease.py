"""Diseases and curses that a monster's blow passes on."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.sheet import SIZES
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import RESOLVED, AttackOutcome
from tracker.rules.attacks.riders import afflict, leave_to_gm, on_hit
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Has
from tracker.rules.vocabulary import wounds
from tracker.rules.vocabulary.afflictions import DISEASES, MAGICAL, Disease, Infect
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If, Step
from tracker.rules.vocabulary.who import all_of, in_condition, of_kind
from tracker.srd.abilities.kit.blows import is_second_hit, maul
from tracker.srd.abilities.kit.declaring import ability, leaves, power, supernatural
from tracker.srd.abilities.kit.steps import Printed, hit_brings

Disease("ghoul fever", 12, "1 day", {"con": "1d3", "dex": "1d3"}, flags=(MAGICAL,))
ROT = Disease(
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
KISS = supernatural(
    "Kiss", "A paralyzed creature that it touches saves, or turns into its like within a day.", "dc"
)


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
hit_brings(MUMMY_ROT, lambda has: _infect(has, ROT), needs_wound=True)


def _of_like_size(impact: Impact, it: Profile) -> bool:
    user = impact.caster or it
    return abs(SIZES.index(user.size) - SIZES.index(it.size)) <= 1


def _uncursed(impact: Impact, it: Profile) -> bool:
    return not it.having(LYCANTHROPY) and all(each.name != "lycanthropy" for each in it.effects)


_CURSED = Gives(
    name="lycanthropy",
    flags=(wounds.CURSE,),
    shape=lambda _, it, effect: replace(effect, secret=True),
)
hit_brings(
    LYCANTHROPY,
    lambda _: If(all_of(of_kind("humanoid", "giant"), _of_like_size, _uncursed), Save(_CURSED)),
    needs_wound=True,
    save="Fortitude negates",
)


@BEARD.on(RESOLVED, of_attacker, Phase.LATE)
def _scrape(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if outcome.hit and is_one_of(attack.weapon.name, ["claw"]) and is_second_hit(fight, attack):
        it = profile(fight, attack.attacker)
        maul(fight, it, attack.target, "beard", figures_of(has).harm)
        if disease := _disease_of(has):
            Printed(has, _infect(has, disease)).befall(fight, it, [attack.target])


@power(KISS)
def _kiss(has: Has, it: Profile) -> Usable:
    change = Gives(lasts="4d6 hours", name="turning into a vargouille", flags=(wounds.DISEASE,))
    does = Printed(has, If(in_condition("paralyzed"), Save(change)), attack="melee touch")
    return Usable(does, aimed="creature", feet=5, hostile=True)
