"""A lasting effect turns on somebody else, as a fire shield does on whoever strikes it."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.does import begin
from tracker.rules.attacks.resolve import ATTACK_OVER, STRUCK, AttackOutcome
from tracker.rules.casting.delivery import reach
from tracker.rules.features import Has
from tracker.rules.vocabulary.lasting import Lasting, impact_of
from tracker.rules.vocabulary.steps import Step

Answer = Callable[[Fight, Effect, Attack], None]


def lash_out(fight: Fight, effect: Effect, id: Id, step: Step, **figures: str) -> None:
    """Bring a step to a creature as a touch that has hit, with the numbers of an effect's casting.

    The `figures` are those of a row, such as `save="Will negates"` and `duration="1 round"`.
    """
    origin = impact_of(fight, effect).origin
    plain = {"range": "touch", "attack": "melee touch", "area": "", "affects": "", "traits": ""}
    plain |= {"save": "none", "resistance": "no", "duration": "instantaneous"}
    spell = replace(origin.spell, **plain | figures)
    reach(begin(fight, replace(origin, spell=spell, id="")), step, [id])


def when_struck(lasting: Lasting) -> Callable[[Answer], Answer]:
    """Decorate what follows a melee hit on its bearer, whether by a weapon or by a mere touch."""

    def declare(answer: Answer) -> Answer:
        def hit(has: Has, fight: Fight, attack: Attack) -> None:
            melee = attack.landed and not attack.weapon.ranged
            if has.effect and melee and fight.exists(attack.attacker):
                answer(fight, has.effect, attack)

        @lasting.on(STRUCK, of_target)
        def wounded(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
            if not attack.touch:
                hit(has, fight, attack)

        @lasting.on(ATTACK_OVER, of_target)
        def touched(has: Has, fight: Fight, attack: Attack) -> None:
            if attack.touch:
                hit(has, fight, attack)

        return answer

    return declare
