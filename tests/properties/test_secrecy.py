"""After any random play, changing only secrets leaves the players' data and pixels the same."""

from collections import Counter
from itertools import pairwise
from random import Random

from tests.support.battle import Battle
from tests.support.player import RandomPlayer
from tests.support.sharing import Share, players_data, players_log
from tests.support.soak import seeds
from tracker.commands.words import quoted
from tracker.editing.painting import label_at
from tracker.engine.performer import pending
from tracker.game.game import Game
from tracker.grid.squares import Space, Square
from tracker.model.battlefield import Trap, Wall
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Board, Turn
from tracker.model.light import Located, Vanished
from tracker.model.record import Record
from tracker.model.stakes import PRIZE, Endgame, Prize
from tracker.model.zone import SpellArea
from tracker.rules.casting.keeping_up import CONCENTRATING
from tracker.rules.creature.profile import profile
from tracker.rules.movement.routes import Going
from tracker.rules.movement.traps import trap_on
from tracker.rules.space.carrying import passengers
from tracker.rules.space.eyes import eyesight
from tracker.rules.space.fog import explored, party_of, shown
from tracker.rules.space.ground import near
from tracker.rules.space.light import lighting

NUMBERS = (
    "dr=10/magic sr=18 immune=fire",
    "fort=9 ref=9 will=9",
    "cr=12 fasthealing=3",
    'caster="wizard 9"',
    'powers="rage 2/day"',
)


def secret_edits(fight, dice):
    """By kind, a command that changes nothing that players may know."""
    board, everyone = fight.one(Board), fight.all(Creature)
    squares = [Square(x, y) for x in range(board.width) for y in range(board.height)]
    taken = [each.at for each in everyone if each.at]
    anywhere = dice.choice(dice.choice([squares, taken or squares]))
    name = quoted(dice.choice(everyone).name)
    edits = {"add hidden": f"add {name} hidden=yes at={anywhere} init={dice.randint(-5, 40)}"}
    if hidden := [each for each in everyone if each.hidden and each.id != fight.one(Turn).of]:
        who = quoted(dice.choice(hidden).name)
        edits["rename hidden"] = f"{who} set name=Secret{dice.randrange(999)}"
    if fresh := [each for each in hidden if untouched(fight, each)]:
        who = quoted(dice.choice(fresh).name)
        edits |= {
            "move hidden": f"{who} place {anywhere}",
            "hidden one's light": f"{who} light torch",
            "hurt hidden": f"{who} -3",
            "condition": f"{who} shaken 2",
            "remove hidden": f"{who} remove",
            "hold back hidden": f"{who} holdback",
            "hidden one's alias": f"{who} set alias=Shade{dice.randrange(999)}",
            "hidden one's side": f"{who} joins {dice.choice(['foes', 'cult', 'lurkers'])}",
            "hidden one's initiative": f"{who} init {dice.randint(-5, 40)}",
            "hidden one's size": f"{who} set size={dice.choice(['tiny', 'large'])}",
            "clone hidden": f"{who} clone" * (not pending(fight)),
        }
    if foes := [each for each in everyone if each.side != PARTY]:
        who = quoted(dice.choice(foes).name)
        edits |= {f"foe's {keys}": f"{who} set {keys}" for keys in NUMBERS}
        edits |= {
            "foe's AC": f"{who} set ac={dice.randint(5, 40)}",
            "foe's effect": f'{who} effect Ward{dice.randrange(99)} 5 "+2 luck saves"',
            "foe's slots": f"{who} slots 3 2 1",
            "foe's rest": f"{who} rest",
            "foe's cliché": f"cliche {who} Schemer 4",
        }
    if standing := [each for each in foes if each.hp > 0 and not each.nonlethal]:
        edits["foe's temporary hit points"] = f"{quoted(dice.choice(standing).name)} temporary 7"
    if aliased := [each for each in foes if each.alias]:
        who = quoted(dice.choice(aliased).name)
        edits["real name"] = f"{who} set name=Lich{dice.randrange(999)} label=Lich icon=wolf"
    edits |= {
        "reinforcement": f"add {name} held=yes init={dice.randint(-5, 40)}",
        "secret effect": f'{name} effect Curse{dice.randrange(99)} 5 "-1 saves" secret',
        "person": f"person {name} goal=revenge attitude=hostile remembers=fire",
        "faction's notes": "faction foes wants=blood aims=ruin steals=quietly guards=well",
        "secret faction": f"faction Cabal{dice.randrange(99)} front=foes",
        "progression": f"progression foes Howl round=99 do add Wolf at={anywhere}",
        "bestiary": "spell Doom level=1 damage=1d6 range=close",
    }
    if fight.get(Prize, PRIZE):
        edits["method"] = f"method Scry{dice.randrange(99)} automatic alerts=foes"
        edits["rival's knowledge"] = f"prize {dice.choice(['found', 'lost'])} foes"
        edits["endgame"] = f"endgame deliver side=lurkers at={anywhere}" * all(
            each.side != "lurkers" for each in (*everyone, *fight.all(Endgame))
        )
    else:
        edits["prize"] = f"prize Idol at={anywhere}"
    edits["manner"] = f"{name} manner {dice.choice(['reckless', 'guard', 'flee'])}"
    edits["target"] = f"{name} target {quoted(dice.choice(everyone).name)}"
    edits["suggestion"] = f"suggest {dice.randint(1, 3)}"
    edits["notes"] = f'{name} set notes="the butler did it"'
    if not trap_on(fight, anywhere):
        edits["trap"] = f"trap pit {anywhere}"
    # The party knows of its own glyphs, whatever the GM hides.
    theirs = {area.trap for area in fight.all(SpellArea) if not area.hidden}
    if unfound := [trap for trap in fight.all(Trap) if not (trap.known or trap.id in theirs)]:
        edits["disable trap"] = f"trap disable {dice.choice(unfound).squares[0]}"
    if not label_at(fight, anywhere):
        edits["label"] = f"label {anywhere} Treasure hidden=yes"
    # Scent or tremorsense rightly finds what the fog hides.
    sensing = any(eyesight(it).locates for it in party_of(fight))
    if not sensing and (fogged := [each for each in squares if not shown(fight, *each)]):
        edits["add under fog"] = f"add Ghoul at={dice.choice(fogged)} init=7" * all(
            not near(fight, Space(*each)) for each in fogged
        )
    # A hero feels the ground under it, and a big foe that is half in the fog is seen to rise.
    known = (it for it in everyone if it.at and (it.side == PARTY or fight.in_sight(it)))
    underfoot = {square for it in known for square in profile(fight, it.id).space.squares()}
    if unknown := [it for it in squares if not explored(fight, *it) and it not in underfoot]:
        spot = dice.choice(unknown)
        edits |= {"terrain": f"terrain difficult {spot}", "fogged label": f"label {spot} Vault"}
        brush = dice.choice(["road", "deep water", "rubble", "undergrowth", "raised", "chasm"])
        # A flame in the dark may light a square that the party sees.
        props = ["tree", "table", "stairs", *["brazier"] * lighting(fight).plain]
        edits |= {
            "paint": f"paint {brush} {spot}",
            "prop": f"prop {dice.choice(props)} {spot}",
        }
        dark = f"light dark {spot}" * (
            not lighting(fight).has_dark and not near(fight, Space(*spot))
        )
        edits |= {"light": f"light torch {spot}" * lighting(fight).plain, "dark square": dark}
        if (beside := Square(spot.x + 1, spot.y)) in unknown:
            edits["pen"] = f"pen {spot} {beside}"
    for wall in fight.all(Wall):
        for a, b in pairwise(wall.points):
            if wall.kind == "wall" and all(n % 1 == 0 for n in (*a, *b)):
                corners = (Square(int(x), int(y)) for x, y in (a, b))
                edits["secret door"] = "door {} {} secret".format(*corners)
    return {kind: line for kind, line in edits.items() if line}


def untouched(fight, creature):
    """It holds no prize, spell or creature, flanks nobody who has noticed, and stops no action.

    One that is only invisible is not out of reach of a party that has other senses.
    """
    if CONCENTRATING in profile(fight, creature.id).flags:
        return False
    if fight.filed(Vanished, creature.id) and any(eyesight(it).locates for it in party_of(fight)):
        return False
    if question := pending(fight):
        offered = (id for offer in question.offers for id in (offer.actor, offer.target))
        if creature.id in (*question.threat, *offered):
            return False
    if any(area.around == creature.id for area in fight.all(SpellArea)):
        return False
    if passengers(fight, creature.id) or fight.filed(Located, creature.id):
        return False
    records = fight.filed(Record, creature.id)
    return all(set(r.about()) == {creature.id} and not isinstance(r, Prize) for r in records)


def test_changing_only_secrets_changes_nothing_for_the_players(qapp, tmp_path):
    made, done = Counter(), Counter()
    for seed in seeds(15):
        game = Game(seed=seed, ask_for_dice=seed % 3 == 0)
        player = RandomPlayer(game, seed, done)
        player.set_up()
        for line in (
            "paint grass A1:F3",
            "room B2:D3",
            ["fog off", "fog sight 15", "fog cover D1:E5"][seed % 3],
            *(["light dark", "light candle B2"] if seed % 4 == 1 else []),
        ):
            player.run(line)
        player.run("add Vampire alias=Stranger at=A1")
        for _ in range(player.dice.randint(5, 60)):
            player.play()
        share = Share(game)
        (data, pixels), log = share.everything(), players_log(game, tmp_path)
        for _ in range(14):
            edits = secret_edits(game.fight, player.dice)
            kind = min(sorted(edits), key=lambda each: made[each] * player.dice.random())
            if not player.run(edits[kind]):
                made[kind] += 1
                assert not share.beat, "\n".join([f"seed {seed}", *player.script])
                assert players_data(game) == data, "\n".join([f"seed {seed}", *player.script])
        assert players_log(game, tmp_path) == log, "\n".join([f"seed {seed}", *player.script])
        assert share.window.picture() == pixels, "\n".join([f"seed {seed}", *player.script])
        game.close()
    assert len(made) >= 30, made


def routes(fight, id):
    going = Going(fight, profile(fight, id))
    search = going.search(30)
    found = {goal: search.to(goal) for goal in dict(search.reach())}
    return {goal: (route, going.provocations(route.squares)) for goal, route in found.items()}


def test_no_route_of_a_party_member_depends_on_a_hidden_creature(tmp_path):
    for seed in seeds(25):
        play, dice = Battle(tmp_path), Random(seed)

        def somewhere(dice=dice):
            return Square(dice.randrange(6), dice.randrange(6))

        play(f"new 8x8\nadd Tor $fighter at={somewhere()}\nadd Ugg $giant at={somewhere()}")
        play(f"add Pike $pikeman side=foes at={somewhere()}\nwall D1 D3\nstart alert")
        before = routes(play.fight, play.id("Tor"))
        for kind in ("$grunt", "$giant", "$fighter"):
            play(f"add Lurker {kind} at={somewhere()} hidden=yes init=1")
        assert routes(play.fight, play.id("Tor")) == before, seed
