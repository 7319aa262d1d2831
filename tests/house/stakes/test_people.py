from tracker.house.stakes.carry_over import carried
from tracker.model.record import Record


def go_on(play, *names):
    fight, ids = play.fight, [play.id(name) for name in names]
    kept = [record for id in ids for record in fight.filed(Record, id)]
    serials = fight.get(Record, "serials")
    play.game.new(20, 20, [serials, *kept, *carried(fight, ids)])


def test_a_persons_memories_show_when_they_return(play, told):
    play("""
        add Old Meg
        person old meg goal="Keep the inn open" attitude=friendly
        person Old Meg remembers="They burned the stable" attitude=hostile
        person Old Meg remembers="They tipped well"
        person Old Meg forgets=2
        person Old Meg forgets=2 => refused 1 thing
        players => view!~hostile
    """)
    go_on(play)
    play("add Old Meg => 'log~Old Meg remembers: They burned the stable' log~inn log!~tipped")
    play("show Old Meg => attitude=hostile memories#=1")
    assert told("Old Meg remove\nadd Old Meg") == ""


def test_a_person_follows_a_change_of_name(play):
    play("add Meg\nperson Meg attitude=helpful\nMeg set name=Margaret")
    play("show Margaret => attitude=helpful\nstakes => people#=1")


def test_factions_alliances_and_a_carried_prize_go_on(play):
    play("""
        add Tor side=party at=B2
        faction Crew wants=gold
        ally party crew
        prize Key holder=Tor gives="+2 luck attack"
        progression crew Mutiny round=2
        endgame hold
    """)
    before = play("odds Tor Tor")["attack"]
    go_on(play, "Tor")
    play(f"""
        stakes => 'alliances=crew and party' wants~gold 'where=with Tor' moves= endgames=
        odds Tor Tor => attack={before}
        save $tmp/next.encounter
    """)


def test_a_prize_whose_holder_stays_behind_is_off_the_map(play):
    play("add Tor side=party at=B2\nadd Zed at=C2\nprize Key holder=Zed visible gives='+1 ac'")
    go_on(play, "Tor")
    play("stakes => 'where=off the map' 'custody~it was with Zed' known_to=\nplayers => view!~Key")
