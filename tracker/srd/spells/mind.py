"""Spells that frighten, daze, hold, charm or put to sleep."""

from tracker.model.breakdown import Modifier
from tracker.model.encounter import Clock
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When
from tracker.rules.creature.gear import drop_everything
from tracker.rules.creature.profile import Profile
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, Stages
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, ByHitDice, Choice, Do
from tracker.rules.vocabulary.who import in_condition, type_of

_SHAKEN = Gives("shaken", "1 round")
_BLIND = Gives("blinded, stunned", "1d4 rounds")
_STUNNED = Gives("stunned", "1 round")
_MOVES_ONLY = Gives(flags=(Flag.MOVE_ONLY,))


def _humor_is_foreign(impact: Impact, it: Profile) -> Modifier:
    foreign = impact.caster is not None and type_of(impact.caster) != type_of(it)
    return Modifier(4 * foreign, "of another type")


def _under_attack(impact: Impact, it: Profile) -> Modifier:
    return Modifier(5 * (impact.fight.one(Clock).started and impact.is_foe(it)), "under attack")


def _is_witless(impact: Impact, it: Profile) -> bool:
    return (it.score("int") or 0) <= 2 or (it.type == "animal" and not it.score_given("int"))


Entry("bane", Save(Gives("-1 attack and saves against fear", opposes=("bless",))))
Entry("cause fear", Save(Gives("frightened"), made=_SHAKEN))
Entry(
    "charm person",
    Save(Gives(), bonus=_under_attack),
    left="Play it as the caster’s friend. End the effect if the caster’s side threatens it.",
)
Entry(
    "color spray",
    Save(
        ByHitDice(
            {
                2: Stages(Gives("unconscious, blinded, stunned", "2d4 rounds"), _BLIND, _STUNNED),
                4: Stages(_BLIND, _STUNNED),
            },
            otherwise=_STUNNED,
        )
    ),
    unaffected={"it cannot see": in_condition("blinded")},
)
Entry(
    "command",
    Save(
        Choice(
            {
                "halt": Gives("no actions"),
                "approach": _MOVES_ONLY,
                "drop": Do(lambda impact, it: drop_everything(impact.fight, it.id), HARMS),
                "fall": Gives("prone"),
                "flee": _MOVES_ONLY,
            }
        )
    ),
    left="On its turn move it, to approach or flee. It may not rise or pick things up that turn.",
)
Entry("confusion", Save(Gives("confused")))
Entry(
    "crushing despair",
    Save(Gives("-2 attack, damage, saves and checks", opposes=("good hope",))),
)
Entry("daze", Save(Gives("dazed")))
Entry(
    "dominate person",
    Save(Gives()),
    left="Play it as the caster orders. An order against its nature gives a new save at +2.",
)
Entry("doom", Save(Gives("shaken")))
Entry("fear", Save(Gives("panicked"), made=_SHAKEN))
Entry(
    "hideous laughter",
    Save(Gives("dazed, prone"), bonus=_humor_is_foreign),
    unaffected={"its Intelligence is 2 or less": _is_witless},
)
for _name in ("hold monster", "hold person"):
    Entry(_name, Save(Lasting(_name, "paralyzed", new_save=Cost.FULL_ROUND)))
for _name in ("deep slumber", "sleep"):
    Entry(
        _name,
        Save(Gives("unconscious", ends_on=(When.WOUNDED,))),
        left="If somebody spends a standard action to wake a sleeper, end its effect.",
    )
