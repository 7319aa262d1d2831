from msgspec.structs import replace

from tracker.display.scene import Area, Link, Token, Wall
from tracker.model.zone import SpellArea
from tracker.projection.feed import Feed


def items(play, kind, *, players):
    return [
        each
        for each in Feed(play.fight, players=players).whole().put.values()
        if isinstance(each, kind)
    ]


def tokens(play, *, players=False):
    return {token.label: token for token in items(play, Token, players=players)}


def test_eight_heroes_have_eight_colours_alike_on_both_screens(play):
    play("add Spy side=party hidden=yes\nadd 2 Guard side=party")
    play("\n".join(f"add Hero{letter} side=party" for letter in "abcdefgh"))
    mine, theirs = tokens(play), tokens(play, players=True)
    assert sorted(token.hero for token in theirs.values()) == [0, 0, *range(1, 9)]
    assert all(mine[name].face == token.face for name, token in theirs.items())


def test_the_gm_sees_the_players_number_where_it_differs_and_can_type_their_name(play):
    play("add 3 orc hidden=yes\nOrc 3 reveal\nOrc 2 reveal\nadd Vampire alias=Stranger")
    assert (tokens(play)["Orc 2"].number, tokens(play)["Orc 2"].players_number) == ("2", "")
    play("Orc 1 reveal")
    assert (tokens(play)["Orc 1"].number, tokens(play)["Orc 1"].players_number) == ("1", "3")
    assert not any(token.players_number for token in tokens(play, players=True).values())
    play("show Stranger => name=Vampire")


def test_a_rider_sits_on_its_mount(play):
    play("add Steed side=party at=B2 size=large\nadd Kay side=party at=A2\nKay mount Steed")
    shown = tokens(play, players=True)
    assert (shown["Kay"].carrier, shown["Steed"].laden) == (2, True)
    play("Kay hide")
    assert not tokens(play, players=True)["Steed"].laden


def test_a_flank_is_a_pincer_and_a_word_as_it_forms_and_ends(play):
    play("add Tor $fighter at=C3 init=9\nadd Gar $grunt at=D3\nadd Bob $fighter at=H3\nstart alert")
    feed = Feed(play.fight, players=False)
    feed.whole()
    play.game.listeners.append(lambda update: feed.update(update.changes))

    def words():
        return {row.name: row.status for row in feed.rows() if "lank" in row.status}

    play("Bob place E3")
    assert words() == {"Tor": "Flanks Gar", "Bob": "Flanks Gar", "Gar": "Flanked"}
    assert [link.on for link in items(play, Link, players=True)] == [(3, 2, 1)]
    play("Bob place H3")
    assert not words()


def test_zones_and_walls_take_their_looks(play):
    play("add Ann $mage at=A1 init=9\nadd Gar $grunt at=Z20\nstart alert")
    play('force Ann cast web H8\nforce Ann cast "fog cloud" R8')
    assert {area.look for area in items(play, Area, players=True)} == {"web", "fog"}
    [web] = [each for each in play.fight.all(SpellArea) if each.origin.spell.name.lower() == "web"]
    play.fight.put(replace(web, wall=((2, 14), (7, 14))))
    assert {wall.look for wall in items(play, Wall, players=True)} == {"web"}
