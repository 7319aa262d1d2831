"""A chaos beast's touch, which takes away a creature's shape."""

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.model.creature import FOES
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import CONCEALMENT
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.casting.summoning import shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import ability_check
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.gear import drop_everything
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.features import Has
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.damage import Remains, kill
from tracker.rules.turns.arrivals import Arrival
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, If
from tracker.rules.vocabulary.who import living
from tracker.srd.abilities.kit.declaring import supernatural
from tracker.srd.abilities.kit.steps import hit_brings

INSTABILITY = supernatural(
    "Corporeal instability",
    "A living creature that it hits saves or loses its shape, and Wisdom each round. "
    "At Wisdom 0 it becomes a chaos beast.",
    "dc",
)
_SHAPE_DC = 15


def _formless(impact: Impact, it: Profile) -> str:
    slowed = min(10, it.body.speed // 4 // 5 * 5) - it.body.speed
    return f"-4 attack, {slowed:+} land speed" + ", -4 Dex" * bool(it.armor)


FORMLESS = Lasting("corporeal instability", _formless, flags=(NO_SPELLS,))
STEADY = Lasting("holding its shape", lasts="1 minute")
_DROPS = Do(lambda impact, it: drop_everything(impact.fight, it.id), HARMS)
hit_brings(INSTABILITY, lambda _: If(living, Save(FORMLESS, _DROPS)))


@FORMLESS.each_round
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


ONLY_WITH = (FORMLESS.feature,)
