from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.game.game import Game
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Turn
from tracker.model.spell import Casting
from tracker.rules.casting.concentration import ABSORBED
from tracker.srd.spells import shipped_spells


def spell_command(player):
    dice, fight = player.dice, player.fight
    everyone = fight.all(Creature)
    caster = fight.get(Creature, fight.one(Turn).of) or dice.choice(everyone)
    spell = f'"{dice.choice(list(shipped_spells().values())).name}"'
    where = dice.choice(["", "C3", f'"{dice.choice(everyone).name}"'])
    feat = dice.choice(["empower", "extend", "maximize", "widen"])
    return dice.choice(
        [
            *[f'force "{caster}" cast {spell} {dice.choice(["", feat])} {where}'] * 3,
            f'force "{caster}" ritual {spell} {feat} prepared=quicken',
            f'force "{caster}" ritual {spell} {feat} left=1',
            f'force "{caster}" finish {where}',
            "force elapse 3",
        ]
    )


def test_spells_in_random_fights_never_fault_and_leave_no_caster_stuck():
    for seed in seeds(4):
        player = RandomPlayer(Game(seed=seed, ask_for_dice=bool(seed % 2)), seed)
        player.set_up()
        for _ in range(40):
            if player.fight.count(Creature):
                player.run(spell_command(player))
            player.play()
            fight = player.fight
            absorbed = sorted(each.on for each in fight.all(Effect) if each.name == ABSORBED)
            at_work = sorted(each.of for each in fight.all(Casting) if each.left and each.rounds)
            assert player.game.question or absorbed == at_work, player.script
