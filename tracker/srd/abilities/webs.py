"""Webs and a roper's strands, and cutting a victim free."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.base_actions import AttackDeed, use_swing
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import roll_damage, touch
from tracker.rules.attacks.riders import on_hit
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.checks import percentile, skill_check
from tracker.rules.creature.conditions import FREE_MOVEMENT
from tracker.rules.creature.effects import add_effect, effects_named, end_openly
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence
from tracker.rules.movement.moves import Travel
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast
from tracker.srd.abilities.blood_drain import MOUTHS, sever_a_mouth
from tracker.srd.abilities.kit.blows import drag_towards, fits, limit_range
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import STRUGGLE, Printed, harms, its_maker_lives, printed_in

WEB = ability(
    "Web",
    "A ranged touch entangles, and unless it is vermin anchors, until `escape` or `cutfree`. "
    "Vermin, and those with `sheets`, also spin a sheet web, which "
    "catches whoever enters it and fails a DC 20 Spot check.",
    "escape",
    "burst",
    bodily=True,
)
DRAG = ability(
    "Drag",
    "A strand that hits pulls its victim 10 feet closer each round, until `escape` or `cutfree`. "
    "It bites at +4 once that is within 10 feet.",
    "escape",
    "burst",
)
STRANDS = ability("Strands", "Its strands reach this far, with no penalty for range.", "range")
WEAKNESS = ability(
    "Weakness",
    "Its strands, or else a touch, take Strength unless a Fortitude save is made.",
    "harm",
    "dc",
)
_NET_INCREMENT, _WEB_SPOT, _PULL, _STRAND_HP = 10, 20, 10, 10


def _web_terms(impact: Impact, it: Profile) -> str:
    loose = impact.caster and impact.caster.type == "vermin" and not impact.zone
    return "entangled" if loose else "entangled, immobile"


WEBBED = Lasting("webbed", _web_terms, escape=STRUGGLE, in_zone=False)
ON_A_STRAND = Lasting("on a strand", escape=STRUGGLE, holds=its_maker_lives)


def _throw_web(impact: Impact, prey: Profile) -> None:
    it = profile(impact.fight, impact.roller)
    net = replace(touch_attack(it, ranged=True), name="web", increment=_NET_INCREMENT)
    attack = plain_attack(it.id, prey.id, net)
    if touch(impact.fight, attack, "throws a web at"):
        _stick(impact, profile(impact.fight, attack.target))


def _stick(impact: Impact, it: Profile) -> None:
    if not (it.is_("incorporeal") or it.swarm or FREE_MOVEMENT in it.flags):
        WEBBED.apply(impact, [it.id])


def _blunder_in(impact: Impact, it: Profile) -> bool:
    """One that notices the web stops at its edge, and from then on is free to pick its way."""
    fight = impact.fight
    if it.having(WEB) or effects_named(fight, it.id, "wary of webs"):
        return False
    if skill_check(fight, it.id, "spot", difficulty(_WEB_SPOT)):
        fight.log("{} notices a web.", it.creature)
        add_effect(fight, Effect(on=it.id, name="wary of webs", quiet=True))
    else:
        _stick(impact, it)
    return True


_SHEET = Zone(name="sheet web", each_step=_blunder_in, unseen=True, look="web")


@power(WEB)
def _web(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if not fits(it, prey := profile(fight, use.targets[0]), figures.up_to, -1):
            yield f"{prey} is too large for {it}’s web."

    does = Printed(has, Do(_throw_web, Forecast(harm=0.7, conditions=("entangled",))))
    yield Usable(
        does,
        aimed="creature",
        feet=figures.range or 50,
        hostile=True,
        provokes=True,
        hindrances=hindrances,
    )
    if it.type != "vermin" and "sheets" not in figures.words:
        return
    sheet = Template("square", max(10, 10 * it.side))
    spin = Printed(has, _SHEET, lasts="1 day")
    yield Usable(spin, name="sheet web", cost=Cost.FULL_ROUND, aimed="area", template=sheet)


_MOUTH_HP = 2


@on_hit(DRAG)
def _latch_on(fight: Fight, attack: Attack, rider: Rider) -> None:
    it = profile(fight, attack.attacker)
    if has := it.having(DRAG):
        Printed(has, ON_A_STRAND).befall(fight, it, [attack.target])
    if has := it.having(WEAKNESS):
        Printed(has, Save(*harms(figures_of(has).harm))).befall(fight, it, [attack.target])


@DRAG.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _reel_in(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    for prey, strand in () if it.unable else holders(fight, ON_A_STRAND.feature):
        if strand.effect and strand.effect.source == id:
            drag_towards(fight, it, prey, _PULL)


@ON_A_STRAND.on(MODIFIERS, of_target)
def _drawn_to_the_maw(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if has.effect and has.effect.source == attack.attacker and attack.weapon.name == "bite":
        yield Modifier(4, "drawn in", stat="attack")


@ON_A_STRAND.on(FORBIDS, of_actor)
def _tethered(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, Travel) and has.effect and fight.exists(has.effect.source):
        it, holder = profile(fight, deed.actor), profile(fight, has.effect.source)
        if distance(holder, it, it.space.moved_to(deed.squares[-1])) > distance(holder, it):
            yield f"{it} is on a strand, so cannot move away."


limit_range(STRANDS, "strand")


@power(WEAKNESS)
def _weakening_touch(has: Has, it: Profile) -> Iterator[Usable]:
    if not it.having(DRAG):
        does = Printed(has, Save(*harms(figures_of(has).harm)), attack="melee touch")
        yield Usable(does, aimed="creature", feet=it.reach, hostile=True)


def _harm_to(web: Impact, parts: Sequence[Damage]) -> int:
    """A spider's sheet has damage reduction 5. Another's web takes double from fire."""
    fire = sum(each.amount for each in parts if "fire" in each.traits)
    rest, name = sum(each.amount for each in parts) - fire, web.origin.spell.name
    if "hard to burn" in printed_in(web).words:
        return rest + (fire if fire and percentile(web.fight, "", "chance to burn") > 75 else 0)
    if web.caster and web.caster.type == "vermin":
        return fire + max(0, rest - 5 * (name == "sheet web"))
    return rest + fire * (2 if name.endswith("web") else 1)


@WEBBED.on(INCOMING, own, Defence.REACTS)
def _singed(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    """Fire that reaches the victim reaches the web."""
    flames = [each for each in blow.parts if "fire" in each.traits]
    if has.effect and flames:
        impact = impact_of(fight, has.effect)
        web = fight.put(replace(has.effect, amount=has.effect.amount + _harm_to(impact, flames)))
        if web.amount >= (printed_in(impact).hp or _STRAND_HP):
            end_openly(fight, web)


class CutFree(AttackDeed, frozen=True, kw_only=True):
    """Spend an attack on the web, strand or mouth that holds you or a creature within reach.

    The blow cannot miss, and the damage adds up until the web's hit points are gone.
    """

    verb = "cutfree"
    title = "Cut free"
    menu = "Maneuver"

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(holders(fight, each.feature) for each in (WEBBED, ON_A_STRAND, MOUTHS))

    def _bond(self, fight: Fight) -> Effect:
        it = profile(fight, self.target)
        for effect in (*WEBBED.effects_on(it), *ON_A_STRAND.effects_on(it), *MOUTHS.effects_on(it)):
            return effect
        raise Refused(f"No web or strand holds {it}.")

    def hindrances(self, fight: Fight) -> Iterator[str]:
        self._bond(fight)
        return iter(()) if self.target == self.actor else super().hindrances(fight)

    def carry_out(self, fight: Fight) -> None:
        attack = use_swing(fight, self.actor, self.target)
        parts, damage = roll_damage(fight, attack, critical=False)
        bond = self._bond(fight)
        if bond.name == MOUTHS.name:
            cut = damage.total >= _MOUTH_HP
            text = "{} severs a mouth that holds {}." if cut else "{} hacks at what holds {}."
            fight.log(text, *map(fight.creature, (self.actor, self.target)), working=[damage])
            if cut:
                sever_a_mouth(fight, bond)
            return
        impact = impact_of(fight, bond)
        bond = fight.put(replace(bond, amount=bond.amount + _harm_to(impact, parts)))
        cut = bond.amount >= (printed_in(impact).hp or _STRAND_HP)
        pair = fight.creature(self.actor), fight.creature(self.target)
        text = "{} cuts {} free." if cut else "{} hacks at what holds {}."
        fight.log(text, *pair, working=[damage])
        if cut:
            end_openly(fight, bond)


ONLY_WITH = WEBBED.feature, ON_A_STRAND.feature, MOUTHS.feature
