"""The player window's text, built from an allow list."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from tracker.display.overlays import Overlay
from tracker.display.scene import Item
from tracker.display.view import Card, Countdown, Note, PlayerView, Result
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Phase, joined
from tracker.engine.performer import pending
from tracker.engine.wording import counted, listed
from tracker.model.battlefield import FogChunk
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock
from tracker.model.ongoing import Question, Roll
from tracker.model.record import Id, in_order_made
from tracker.model.spell import Casting
from tracker.projection.choices import choices, turn_card
from tracker.projection.feed import Feed
from tracker.projection.offers import offer_cards, party_offers
from tracker.projection.results import itemised, signed
from tracker.projection.stop import seen_offers, seen_rolls, stop_overlays
from tracker.projection.story import Log, Story
from tracker.projection.summary import summary
from tracker.projection.turn import stopped_clock
from tracker.rules.creature.cues import known_terms
from tracker.rules.space.fog import foggy
from tracker.rules.turns.rounds import round_heading
from tracker.rules.turns.timeline import END_HEADING

NOTES: Hook[[Fight], Iterable[Note]] = Hook()
"""What is at stake, such as who has the prize. They must be safe for players."""
CARD: Hook[[Fight], Card | None] = Hook()

_SORTED = msgspec.json.Encoder(order="deterministic", enc_hook=sorted)


def _stop(fight: Fight, question: Question) -> Result | None:
    """What is going on and which heroes must roll, if players may know why the action waits."""
    causes = [*party_offers(fight).values(), *seen_offers(fight).values()]
    told = question.trail[-1].public if question.trail else ""
    # The dice may belong to a later moment, which taking an offer would prevent.
    rolls = [it for it in seen_rolls(fight) if it.roller and told and causes[:1] in ([], [told])]
    if not causes and not rolls:
        return None
    ours = [it for it in rolls if fight.creature(it.roller).side == PARTY]
    names = [fight.public_name(fight.creature(it.roller)) for it in ours]
    foe = question.threat[-1] if question.threat and fight.exists(question.threat[-1]) else ""
    return Result(
        headline=causes[0] if causes else told,
        detail=_who_rolls(ours, names),
        roll=_dice(fight, ours, names, foe),
        icon="mdi6.dice-d20" if ours else "mdi6.timer-sand",
        tone="gold",
    )


def _who_rolls(rolls: list[Roll], names: list[str]) -> str:
    """`Kael and Mira roll Will save`."""
    alike: dict[str, dict[str, None]] = {}
    for roll, name in zip(rolls, names, strict=True):
        alike.setdefault(roll.purpose, {})[name] = None
    return " · ".join(
        f"{listed([*who])} roll{'s' * (len(who) == 1)} {purpose}" for purpose, who in alike.items()
    )


def _dice(fight: Fight, rolls: list[Roll], names: list[str], foe: Id) -> str:
    """What each hero throws and adds. A lone roll has its modifiers too."""
    found, same = [], len(rolls) > 2 and all(each.dice.thrown == "1d20" for each in rolls)
    for roll, name in zip(rolls, names, strict=True):
        terms = known_terms(fight, roll.roller, roll.bonus, foe)
        added = roll.dice.flat + sum(term.value for term in terms)
        dice = f"{roll.dice.thrown} {signed(added)}" if added else roll.dice.thrown
        if len(rolls) == 1:
            return " · ".join(filter(None, [dice, itemised(terms)]))
        found.append(f"{name} {signed(added) if same else dice}")
    return " · ".join(found)


@NOTES.during(Phase.EARLY)
def _castings(fight: Fight) -> Iterator[Note]:
    """Players count the rounds of anybody's casting, but learn the spell only of their own."""
    castings = [each for each in fight.all(Casting) if each.rounds and each.left]
    for casting in sorted(castings, key=lambda each: (each.left, in_order_made(each.of))):
        caster = fight.creature(casting.of)
        if name := fight.public_name(caster):
            what = "ritual" if casting.ritual else "spell"
            title = f"{name}’s {casting.recipe.spell.name if caster.side == PARTY else what}"
            text = f"{title}: {counted(casting.left, 'round')} left"
            yield Note(text, "mdi6.candle", "magic", Countdown(title, casting.left, casting.rounds))


def player_view(feed: Feed, story: Story) -> PlayerView:
    """Call it after each update of the feed."""
    if not (feed.held and feed.standstill):
        with stopped_clock(feed.fight, feed.round, feed.current):
            feed.standstill, feed.shades = _view(feed, story), None
    # The offers of an earlier stop have been answered.
    return replace(feed.standstill, offers=()) if feed.held else feed.standstill


def player_overlays(feed: Feed, fight: Fight) -> dict[str, Overlay | None]:
    """What the map shows of a stop or a hero's choices. Call it after `player_view`."""
    if feed.shades is None:
        over = feed.standstill and feed.standstill.summary
        with stopped_clock(feed.fight, feed.round, feed.current):
            feed.shades = choices(feed.fight, "" if over else feed.current)
    return stop_overlays(fight, players=True) | feed.shades


def _last_result(feed: Feed, story: Story) -> Result | None:
    """With how the foes that it hurt are now, if they are few."""
    result, hurt = story.result(skip_one=feed.untold)
    rows = filter(None, map(feed.listed().get, hurt if len(hurt) <= 3 else ()))
    foes = (row for row in rows if row.face and not row.face.party and row.face.state == "up")
    wounds = [f"{row.name} is {row.hp.lower()}." for row in foes]
    return result and replace(result, detail=" ".join([result.detail, *wounds]).strip())


def _view(feed: Feed, story: Story) -> PlayerView:
    fight, rows = feed.fight, feed.rows()
    round, current = feed.round, feed.current
    index = next((i for i, row in enumerate(rows) if row.current), None)
    turn = ""
    if index is not None:
        later = (row.name for row in (*rows[index + 1 :], *rows[:index]) if not row.dimmed)
        turn = ", then ".join(filter(None, [rows[index].name, next(later, "")]))
    focus, result = [current] if current else [], _last_result(feed, story)
    question = pending(fight)
    stop = _stop(fight, question) if question else None
    if question and stop:
        offered = (id for it in party_offers(fight) for id in (it.actor, it.target) if id)
        focus = [*reversed(question.threat), *offered, *focus]
    creatures = (fight.creature(id) for id in dict.fromkeys(focus) if fight.exists(id))
    started = fight.one(Clock).started
    heading = "Initiative" if question and not (current or round) else round_heading(round)
    if not current:
        creatures = (each for each in fight.all(Creature) if each.side == PARTY)
    if foggy(fight) and not fight.count(FogChunk) and not result:
        result = Result("Nothing has been explored yet")
    ended = summary(feed, story)
    if ended and result and result.headline == f"{END_HEADING}.":
        result = None  # The summary says it all.
    words = stop or result or Result()
    return PlayerView(
        round=heading if started else "",
        turn=turn,
        rows=tuple(rows),
        heroes=tuple(feed.heroes().values()),
        notes=tuple(joined(NOTES(fight))),
        headline=words.headline,
        detail=words.detail,
        stop=stop,
        result=result,
        turn_card=None if index is None else turn_card(fight, current, rows[index]),
        card=next(filter(None, CARD(fight)), None),
        offers=offer_cards(fight),
        summary=ended,
        focus=tuple(each.at for each in creatures if each.at and fight.in_sight(each)),
    )


def everything_players_get(fight: Fight, log: Log) -> tuple[PlayerView, list[Item | Overlay]]:
    """From scratch. The items are sorted, since their order would tell when each was made."""
    feed = Feed(fight, players=True)
    feed.whole()
    view, overlays = player_view(feed, Story(log)), player_overlays(feed, fight)
    items: list[Item | Overlay] = [*feed.items(), *filter(None, overlays.values())]
    return view, sorted(items, key=_SORTED.encode)
