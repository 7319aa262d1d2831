"""What a monster does to those that it holds, or has caught in a web or on a strand."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.grid.reach import away_from
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect, Link
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.base_actions import AttackDeed, use_swing
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import STRUCK, Outcome, roll_damage, touch
from tracker.rules.attacks.riders import harm, on_hit, rolled
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.ability_figures import Hurt, figures_of
from tracker.rules.creature.checks import (
    ability_check,
    chance_to_meet,
    log_outcome,
    meets,
    skill_check,
)
from tracker.rules.creature.conditions import FREE_MOVEMENT
from tracker.rules.creature.effects import add_effect, after_rounds, effects_named, end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapons import UNUSABLE, is_held, touch_attack
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence, deal
from tracker.rules.harm.saves import resists
from tracker.rules.movement.moves import Travel, of_the_actor
from tracker.rules.movement.relocation import room_along
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import ACTED, FORBIDS, Cost, Deed
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, Forecast
from tracker.srd.abilities.printed import (
    Printed,
    ability,
    fits,
    harms,
    is_bodily,
    maul,
    natural_weapon,
    peril_from,
    power,
    printed_in,
)
from tracker.srd.special_attacks.grapple.holds import (
    GRAPPLE,
    automatic_hit,
    draw_in,
    partners,
    take_hold,
)
from tracker.srd.special_attacks.grapple.starting import ATTACH, wins_check

BLOOD_DRAIN = ability(
    "Blood drain",
    "Takes Constitution from whoever it holds as its turn begins. `sated at 4` then lets go.",
    "harm",
    bodily=True,
)
PARALYTIC_TENTACLES = ability(
    "Paralytic tentacles",
    "Moves a foe that it holds to its tentacles, which paralyze and gnaw it each round.",
    "harm",
    "dc",
)
ADHESIVE = ability(
    "Adhesive",
    "Its slam holds a foe, who cannot escape while it lives. A weapon that hits it sticks, on a "
    "failed Reflex save, until its wielder uses `escape`. "
    "`dissolve glue` is for strong alcohol too.",
    "dc",
)
WEB = ability(
    "Web",
    "A ranged touch entangles, and unless it is vermin anchors, until `escape` or `cutfree`. A "
    "sheet web catches whoever enters it and fails a DC 20 Spot check.",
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


@BLOOD_DRAIN.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _drink(has: Has, fight: Fight, id: Id) -> None:
    figures = figures_of(has)
    fill = next((read_feature(each).amount for each in figures.words if "sated" in each), 0)
    elsewhere = figures.burst or "once pinned" in figures.words
    for link in () if elsewhere else GRAPPLE.made_by(fight, id):
        for hurt in figures.harm[:1]:
            amount = rolled(fight, id, "blood drain", hurt.dice)
            taken = harm(fight, link.target, amount, hurt.kind, id, drain=hurt.drain)
            fight.update(id, used=(*fight.creature(id).used, *[has.key] * taken * bool(fill)))
        if fill and fight.creature(id).used.count(has.key) >= fill and fight.get(Link, link.id):
            fight.log("{} is sated, and lets go.", fight.creature(id))
            fight.remove(link.id)


@ATTACH.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _gnaw(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    bite = None if it.having(BLOOD_DRAIN) else natural_weapon(it, "bite")
    for link in GRAPPLE.made_by(fight, id):
        if bite:
            automatic_hit(fight, id, link.target, replace(bite, riders=()))


def _of_its_holders(fight: Fight, deed: Deed, *_: object) -> list[Has]:
    return [has for link in GRAPPLE.made_on(fight, deed.actor) for has in own(fight, link.source)]


@ATTACH.on(FORBIDS, _of_its_holders)
def _only_a_pin(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if deed.verb == "escape":
        yield f"{fight.creature(deed.actor)} must pin what has attached itself, to be rid of it."


@ATTACH.on(ACTED, _of_its_holders)
def _pulled_off(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    for link in GRAPPLE.made_on(fight, deed.actor):
        if (it := profile(fight, link.source)).having(ATTACH) and it.is_("pinned"):
            fight.log("{} pulls {} off.", fight.creature(deed.actor), it.creature)
            fight.remove(link.id)


def _still_held(impact: Impact, it: Profile) -> bool:
    return it.id in partners(impact.fight, impact.roller)


IN_TENTACLES = Lasting("in its tentacles", holds=_still_held, dispellable=False)


@power(PARALYTIC_TENTACLES, Cost.MOVE)
def _to_the_tentacles(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if use.targets[0] not in partners(fight, it.id):
            yield f"{it} is not holding {fight.creature(use.targets[0])}."

    def transfer(impact: Impact, prey: Profile) -> None:
        IN_TENTACLES.apply(impact, [prey.id])
        _numb(has, impact.fight, it.id)

    does = Printed(has, Do(transfer, HARMS))
    return Usable(does, aimed="creature", hostile=True, hindrances=hindrances)


@PARALYTIC_TENTACLES.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _numb(has: Has, fight: Fight, id: Id) -> None:
    it, figures = profile(fight, id), figures_of(has)
    held = [each for each in partners(fight, id) if IN_TENTACLES.effects_on(profile(fight, each))]
    Printed(has, Save(Gives("paralyzed", str(figures.lasts or "6 rounds")))).befall(fight, it, held)
    for each in held:
        maul(fight, it, each, "mandibles", figures.harm)


def _struggle(impact: Impact, it: Profile, artist: bool) -> bool:
    """At the DCs of the monster that made it. A sheet web gives a foothold, which is +5."""
    fight, figures = impact.fight, printed_in(impact)
    foothold = Modifier(5 * (impact.origin.spell.name == "sheet web"), "a foothold")
    if artist and figures.escape:
        return skill_check(fight, it.id, "escape artist", difficulty(figures.escape), foothold)
    ask = Ask(
        it.id,
        "Strength check",
        bonus=lambda: ability_check(profile(fight, it.id), "str", foothold),
        against=lambda: difficulty(figures.burst),
        chance=chance_to_meet,
    )
    result = fight.roll(ask)
    log_outcome(fight, result, meets(result))
    return meets(result)


def _web_terms(impact: Impact, it: Profile) -> str:
    loose = impact.caster and impact.caster.type == "vermin" and not impact.zone
    return "entangled" if loose else "entangled, immobile"


_STRUGGLE = Escape(cost=Cost.STANDARD, attempt=_struggle)
WEBBED = Lasting("webbed", _web_terms, escape=_STRUGGLE, dispellable=False, in_zone=False)
ON_A_STRAND = Lasting(
    "on a strand",
    escape=_STRUGGLE,
    holds=lambda impact, it: impact.caster and not impact.caster.dead,
    dispellable=False,
)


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


_SHEET = Zone(name="sheet web", each_step=_blunder_in, unseen=True, look="web", dispellable=False)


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
    sheet = Template("square", max(10, 10 * it.side))
    spin = Printed(has, _SHEET, lasts="1 day")
    yield Usable(spin, name="sheet web", cost=Cost.FULL_ROUND, aimed="area", template=sheet)


def _tear_one_off(impact: Impact, it: Profile, artist: bool) -> bool:
    """True once the last is off."""
    if not _struggle(impact, it, artist):
        return False
    deal(impact.fight, it.id, [Damage(1)])
    mouths = MOUTHS.effects_on(it)[0]
    impact.fight.put(replace(mouths, amount=mouths.amount - 1))
    return mouths.amount == 1


MOUTHS = Lasting(
    "bitten fast",
    amount=1,
    escape=Escape(cost=Cost.STANDARD, attempt=_tear_one_off),
    holds=lambda impact, it: impact.caster and not impact.caster.dead,
    dispellable=False,
)


@BLOOD_DRAIN.on(STRUCK, of_attacker, Phase.LATE)
def _fasten(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    """Of a creature with many mouths, which a Strength check tears off one at a time."""
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    bites = figures_of(has).burst and attack.weapon.name == "bite" and not attack.crushing
    if bites and not foe.dead and wins_check(fight, "grapple", it.id, foe.id):
        if earlier := MOUTHS.effects_on(foe):
            fight.put(replace(earlier[0], amount=earlier[0].amount + 1))
        else:
            MOUTHS.apply(Printed(has).impact(fight, it), [foe.id])


_SEVERED = "severed mouth"
_MOUTH_HP = 2


def _sever_a_mouth(fight: Fight, mouths: Effect) -> None:
    """It goes on biting for a while, as an effect of its own."""
    rounds = rolled(fight, "", "rounds that it bites on", Dice(1, 4))
    loose = replace(mouths, id="", amount=1, ends=after_rounds(fight, rounds), note=_SEVERED)
    fight.add(replace(loose, name=_SEVERED, features=LOOSE_MOUTH.features()))
    if mouths.amount > 1:
        fight.put(replace(mouths, amount=mouths.amount - 1))
    else:
        end_openly(fight, mouths)


LOOSE_MOUTH = Lasting(_SEVERED, dispellable=False)


@MOUTHS.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _suck(has: Has, fight: Fight, id: Id) -> None:
    impact = impact_of(fight, has.effect) if has.effect else None
    if has.effect and impact and impact.caster:
        bite = natural_weapon(impact.caster, "bite")
        wounds = [Hurt(bite.damage)] * has.effect.amount if bite and bite.damage else []
        maul(fight, impact.caster, id, "mouths", wounds)
        for hurt in printed_in(impact).harm:
            amount = rolled(fight, "", "blood drain", hurt.dice.times(has.effect.amount))
            harm(fight, id, amount, hurt.kind, impact.roller)


LOOSE_MOUTH.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)(_suck)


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
        if not (strand.effect and strand.effect.source == id):
            continue
        (dx, dy), gap = away_from(it.space, prey.space)[0], distance(it, prey) - FEET_PER_SQUARE
        squares = room_along(fight, prey, (-dx, -dy), min(gap, _PULL) // FEET_PER_SQUARE)
        walk = Walk(prey.id, squares, "is dragged", provokes=False, voluntary=False, counted=False)
        if squares:
            walk_along(fight, walk)


@ON_A_STRAND.on(MODIFIERS, of_target)
def _drawn_to_the_maw(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if has.effect and has.effect.source == attack.attacker and attack.weapon.name == "bite":
        yield Modifier(4, "drawn in", stat="attack")


@ON_A_STRAND.on(FORBIDS, of_the_actor)
def _tethered(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, Travel) and has.effect and fight.exists(has.effect.source):
        it, holder = profile(fight, deed.actor), profile(fight, has.effect.source)
        if distance(holder, it, it.space.moved_to(deed.squares[-1])) > distance(holder, it):
            yield f"{it} is on a strand, so cannot move away."


@STRANDS.on(FORBIDS, of_the_actor)
def _strand_length(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed) and deed.planned(fight).weapon.name == "strand":
        feet = figures_of(has).range
        if distance(profile(fight, deed.actor), profile(fight, deed.target)) > feet:
            yield f"A strand reaches {feet} ft."


@power(WEAKNESS)
def _weakening_touch(has: Has, it: Profile) -> Iterator[Usable]:
    if not it.having(DRAG):
        does = Printed(has, Save(*harms(figures_of(has).harm)), attack="melee touch")
        yield Usable(does, aimed="creature", feet=it.reach, hostile=True)


def _harm_to(web: Impact, parts: Sequence[Damage]) -> int:
    """A spider's sheet has damage reduction 5. Another's web takes double from fire."""
    fire = sum(each.amount for each in parts if "fire" in each.traits)
    rest, name = sum(each.amount for each in parts) - fire, web.origin.spell.name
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
                _sever_a_mouth(fight, bond)
            return
        impact = impact_of(fight, bond)
        bond = fight.put(replace(bond, amount=bond.amount + _harm_to(impact, parts)))
        cut = bond.amount >= (printed_in(impact).hp or _STRAND_HP)
        pair = fight.creature(self.actor), fight.creature(self.target)
        text = "{} cuts {} free." if cut else "{} hacks at what holds {}."
        fight.log(text, *pair, working=[damage])
        if cut:
            end_openly(fight, bond)


_UNGLUED = "glue dissolved"


def _is_sticky(fight: Fight, id: Id) -> bool:
    return bool(profile(fight, id).having(ADHESIVE)) and not effects_named(fight, id, _UNGLUED)


@power(ADHESIVE, Cost.FREE)
def _dissolve_glue(has: Has, it: Profile) -> Iterator[Usable]:
    def dissolve(fight: Fight, use: Use) -> None:
        add_effect(fight, Effect(on=it.id, name=_UNGLUED))
        for _, stuck in holders(fight, STUCK_FAST.feature):
            if stuck.effect and stuck.effect.source == it.id:
                end_openly(fight, stuck.effect)

    if all(each.name != _UNGLUED for each in it.effects):
        yield Usable(dissolve, name="dissolve glue")


STUCK_FAST = Lasting(
    "weapon stuck",
    escape=_STRUGGLE,
    holds=lambda impact, it: impact.caster and not impact.caster.dead,
    dispellable=False,
)


@ADHESIVE.on(STRUCK, of_attacker)
def _glue(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    id, prey = attack.attacker, profile(fight, attack.target)
    if (
        _is_sticky(fight, id)
        and is_bodily(attack)
        and prey.id not in partners(fight, id)
        and not prey.is_("unconscious")
    ):
        draw_in(fight, prey.id, id)
        take_hold(fight, id, prey.id)


@ADHESIVE.on(FORBIDS, _of_its_holders)
def _no_escape(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    holds = GRAPPLE.made_on(fight, deed.actor)
    if deed.verb == "escape" and any(_is_sticky(fight, link.source) for link in holds):
        yield f"{fight.creature(deed.actor)} is glued fast."


@ADHESIVE.on(STRUCK, of_target)
def _keep_the_weapon(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    it, id = profile(fight, attack.target), attack.attacker
    in_hand = is_held(attack.weapon) and not (attack.weapon.ranged or it.dead)
    if in_hand and _is_sticky(fight, it.id) and not resists(fight, id, peril_from(fight, it, has)):
        STUCK_FAST.apply(Printed(has).impact(fight, it), [id])
        for effect in STUCK_FAST.effects_on(profile(fight, id))[-1:]:
            fight.put(replace(effect, note=attack.weapon.name))


@STUCK_FAST.on(UNUSABLE, own)
def _stuck(has: Has, fight: Fight, id: Id, weapon: str) -> str:
    return "stuck fast" if has.effect and has.effect.note == weapon else ""
